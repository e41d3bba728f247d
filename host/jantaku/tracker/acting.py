"""Acts the face-up play out on the referee's hand machine, which knows the turns, the wall and the rules."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy

from jantaku.referee.entry import can_afford_riichi
from jantaku.referee.hand import CALLED, DRAWN, Hand, Offence
from jantaku.referee.moves import CALLS, Act, IllegalMoveError, Move
from jantaku.referee.sanctions import Sanctions
from jantaku.referee.standing import Standing
from jantaku.rules.fouls import Foul
from jantaku.rules.ruleset import HAND_SIZE
from jantaku.rules.tiles import UNKNOWN, Tile
from jantaku.tracker.actions import Play, Press
from jantaku.tracker.layout import Lying

Step = tuple[Move, Press | None]  # with the riichi that was declared on it


class Acting:
    """A hand whose concealed tiles are unknown, unless `draws` gives each seat's deal and then its draws."""

    def __init__(
        self,
        standing: Standing,
        sanctions: Sanctions,
        indicators: Sequence[Tile] = (),
        draws: Mapping[int, Iterator[Tile]] | None = None,
    ) -> None:
        rules = sanctions.rules
        # A corrected tile may make a fifth of its kind.
        self.hand = standing.new_hand(rules, rules.tile_set + rules.tile_set)
        self.steps: list[Step] = []
        self.fouls: list[tuple[Offence, int]] = []  # each with the index of its step
        self.void_riichi: list[Press] = []
        self._sanctions, self._indicators, self._draws = sanctions, indicators, draws or {}
        for seat in range(rules.players):
            self.hand.play(Move(seat, Act.DEAL, tuple(self._next_tile(seat) for _ in range(HAND_SIZE))))
        self._turn_indicators()

    def copy(self) -> "Acting":
        twin = copy(self)
        twin.hand, twin.steps = self.hand.copy(), list(self.steps)
        twin.fouls, twin.void_riichi = list(self.fouls), list(self.void_riichi)
        return twin

    def act(self, steps: Sequence[Step]) -> bool:
        """Play as many as can be played, and return whether that is all. The rest came after the hand had ended."""
        for move, riichi in steps:
            known = len(self.hand.fouls)
            try:
                self._act(move, riichi)
            except IllegalMoveError:
                return False
            self.fouls += [(offence, len(self.steps)) for offence in self.hand.fouls[known:]]
            self.steps.append((move, riichi))
            self._turn_indicators()
        return True

    def draw(self, seat: int, supposed: Tile = UNKNOWN) -> None:
        self.hand.play(Move(seat, Act.DRAW, (self._next_tile(seat, supposed),)))
        self._turn_indicators()

    def _next_tile(self, seat: int, supposed: Tile = UNKNOWN) -> Tile:
        return next(self._draws[seat], supposed) if seat in self._draws else supposed

    def _turn_indicators(self) -> None:
        hand = self.hand
        while len(hand.indicators) < min(hand.indicators_due, len(self._indicators)):
            hand.play(Move(hand.turn, Act.DORA, (self._indicators[len(hand.indicators)],)))

    def _act(self, move: Move, riichi: Press | None) -> None:
        hand, (seat, act, tiles) = self.hand, move
        if act is Act.SWAP_FLOWER:
            tiles += (self._next_tile(seat),)
        elif act in CALLS:
            self._check_right_to_call(move)
        elif hand.state not in (DRAWN, CALLED):
            # A player in riichi may part only with the tile that they drew.
            self.draw(seat, tiles[0] if hand.seats[seat].riichi else UNKNOWN)
        hand.play(Move(seat, self._riichi_act(riichi) if riichi else act, tiles))

    def _riichi_act(self, press: Press) -> Act:
        hand, turn = self.hand, len(self.hand.seats[press.seat].river)
        is_open = press.held and hand.may_open_riichi
        is_allowed = hand.may_riichi(press.seat) and can_afford_riichi(hand.points[press.seat], is_open, hand.rules)
        if is_allowed and not self._sanctions.voids_riichi(press.seat, turn):
            rules = hand.rules
            is_short = rules.is_short_for_riichi(hand.points[press.seat], is_open)
            offence = Offence(Foul.FORBIDDEN_RIICHI, press.seat, turn)
            if is_short and rules.riichi.short_of_points == "ends-game" and rules.fouls.costs_anything(offence.foul):
                self.fouls.append((offence, len(self.steps)))
            return Act.OPEN_RIICHI if is_open else Act.RIICHI
        self.void_riichi.append(press)
        if not (is_allowed or press.by_sticks or hand.seats[press.seat].riichi):
            self.fouls.append((Offence(Foul.FORBIDDEN_RIICHI, press.seat, turn), len(self.steps)))
        return Act.DISCARD

    def _check_right_to_call(self, call: Move) -> None:
        turn = len(self.hand.seats[call.seat].river)
        if self._sanctions.was_dead_before(call.seat, turn):
            self.fouls.append((Offence(Foul.DEAD_HAND_CALL, call.seat, turn), len(self.steps)))
        elif self._sanctions.may_not_call(call.seat, turn):
            self.fouls.append((Offence(Foul.BARRED_CALL, call.seat, turn), len(self.steps)))


def steps_of(play: Play) -> tuple[Step, ...]:
    return tuple([(action.move, action.riichi) for action in play.actions])


def shown(hand: Hand, held: Mapping[int, Sequence[Lying]]) -> Hand:
    """Return the hand, once each of those seats has laid its tiles down."""
    for seat, tiles in held.items():
        hand.play(Move(seat, Act.SHOW, tuple(sorted(lying.tile for lying in tiles))))
    return hand
