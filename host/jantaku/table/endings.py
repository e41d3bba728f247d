"""Where play may have stopped for a claim: on a discard or a draw, heard or not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from jantaku.referee.hand import Hand
from jantaku.referee.moves import Act, IllegalMoveError, Move
from jantaku.sensors import figures
from jantaku.sensors.figures import BURST_MS, FAR_FETCHED, SKEW_MS
from jantaku.tracker.account import Account
from jantaku.tracker.acting import shown
from jantaku.tracker.actions import Action, Play
from jantaku.tracker.holding import Holding
from jantaku.tracker.layout import Lying
from jantaku.tracker.turns import MOST_SET_ASIDE, Arrival


class Stop(NamedTuple):
    """What stopped play."""

    seats: tuple[int, ...]  # that claim
    ended_at: int  # what arrives after this is no part of play
    pressed_at: int | None  # unless the sticks spoke first
    has_trays: bool


@dataclass(frozen=True, eq=False)
class Ending:
    """The play up to a claim. A ron is on its last action, and a tsumo on the draw after it."""

    play: Play
    is_tsumo: bool
    odds: float
    unheard_discards: int = 0  # at the end of that play
    is_overtaken: bool = False  # the next player had discarded by the time that WIN was pressed

    @property
    def source(self) -> int | None:
        return None if self.is_tsumo else self.play.actions[-1].seat

    def is_open_to(self, seat: int) -> bool:
        return seat == self.play.next_seat if self.is_tsumo else seat != self.source

    @property
    def payers(self) -> tuple[int, ...]:
        seats = range(self.play.players)
        return tuple(seat for seat in seats if not self.is_open_to(seat))

    def on(self, tile: Lying) -> Play:
        """Return the play with that tile as its last discard, if that was not heard."""
        if self.is_tsumo or not self.unheard_discards:
            return self.play
        return self.play.with_last(self.play.actions[-1]._replace(tiles=(tile,)))

    def hand(self, tile: Lying, held: dict[int, list[Lying]], account: Account) -> Hand | None:
        """Return the hand as it stood at the claim, with the claimants' tiles laid down."""
        acting = account.act_out(self.on(tile))
        if len(acting.steps) < len(self.play.actions):
            return None
        hand = acting.hand.copy()
        try:
            if self.is_tsumo:
                hand.play(Move(self.play.next_seat, Act.DRAW, (tile.tile,)))
            return shown(hand, held)
        except IllegalMoveError:
            return None


def endings(account: Account, stop: Stop) -> list[Ending]:
    """Return those that are open to a claimant, with no riichi. The likeliest play is first, and has odds of 1."""
    heard = list(_heard_endings(account, stop))
    best = max(ending.odds for ending in heard) or 1
    found = [each for ending in heard for each in _going_on(replace(ending, odds=ending.odds / best), account, stop)]
    if account.rules.fouls.false_tsumo_is_discarded and len(stop.seats) > 1:
        found += [each for ending in found for each in _with_false_tsumo_thrown(ending, account, stop)]
    return sorted((each for each in found if any(map(each.is_open_to, stop.seats))), key=lambda each: -each.odds)


def _going_on(ending: Ending, account: Account, stop: Stop) -> Iterator[Ending]:
    """Yield a heard ending, the tsumo after it, and the same after each further discard that nothing heard."""
    draws_left = account.acting.hand.draws_left + len(account.play.actions) - len(ending.play.actions)
    while ending.odds >= FAR_FETCHED and ending.unheard_discards <= min(figures.MOST_UNHEARD_TURNS, draws_left + 1):
        yield from [ending] if ending.is_tsumo else [replace(ending, is_tsumo=True), ending]
        play, count = ending.play, ending.unheard_discards + 1
        odds = ending.odds * account.odds_of_a_miss(play.next_seat, stop.ended_at, count > play.players)
        odds *= figures.HASTY if play.last_at + count * figures.UNHEARD_TURN_MS > stop.ended_at - 2 * SKEW_MS else 1
        ending = Ending(play.then_unheard(1), False, odds, count, ending.is_overtaken)


def _with_false_tsumo_thrown(ending: Ending, account: Account, stop: Stop) -> Iterator[Ending]:
    """Some houses let a ron be made on the tile of a false tsumo."""
    play, seat = ending.play, ending.play.next_seat
    if ending.is_tsumo and not ending.unheard_discards and seat in stop.seats:
        for tile in Holding(seat, play, account, stop.ended_at).drawn[-1:]:
            thrown = Action(seat, Act.DISCARD, (tile,), tile.since)
            yield Ending(play.then_unheard(1).with_last(thrown), False, ending.odds)


def _heard_endings(account: Account, stop: Stop) -> Iterator[Ending]:
    """Yield those at each of the latest arrivals: a ron on it if that can be, or else a tsumo after it."""
    turns, pressed_at = account.turns, stop.pressed_at
    count = sum(arrival.at <= stop.ended_at for arrival in turns.arrivals)
    likeliest, best = turns.likeliest(count), 0.0
    whole, after_it, played_with, is_overtaken = turns.play(likeliest, count), 1.0, set(), False
    for entry in range(count, max(0, count - MOST_SET_ASIDE) - 1, -1):
        last = turns.arrivals[entry - 1] if entry else None
        for path in turns.paths[entry]:
            best = max(best, odds := path.odds * after_it)
            if odds >= best * FAR_FETCHED:
                play = whole if path is likeliest else turns.play(path, entry)
                yield Ending(play, not last or bool(last.call), odds, 0, is_overtaken)
        if not last or not last.action or last.call:
            return
        seat = last.action.seat
        may_be_heard_late = any(action.is_supposed for action in whole.discards_of(seat).values())
        may_be_over = pressed_at is None or last.at > pressed_at - SKEW_MS
        if pressed_at is not None and last.at <= pressed_at and not may_be_heard_late:
            is_overtaken |= _is_plainly_in_turn(last, whole)
        # After a hand tiles are played with, and by one player often several.
        if not (may_be_over and seat in played_with):
            after_it *= max(last.odds_if_set_aside, figures.PLAYED_WITH * (may_be_over or may_be_heard_late))
        played_with.add(seat)


def _is_plainly_in_turn(arrival: Arrival, play: Play) -> bool:
    if arrival.action not in play.actions or arrival.is_weak or not arrival.is_timed:
        return False
    before = play.actions[: play.actions.index(arrival.action)][-1:]
    return all(not action.is_supposed and arrival.at - action.at > BURST_MS for action in before)
