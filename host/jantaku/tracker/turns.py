"""Puts what lies face up into the order of play.

Arrivals are taken in order of time. A seat that is skipped made a discard that nothing heard, and a tile that comes out
of turn is set aside. Of the ways to do that, the likeliest is kept.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import prod
from typing import NamedTuple

from jantaku.referee.moves import CALLS, Act
from jantaku.rules.ruleset import Ruleset
from jantaku.rules.tiles import FLOWER, UNKNOWN, Tile
from jantaku.sensors.figures import BURST_MS, HASTY, SECOND_ZONE, STRAY, UNHEARD_TURN_MS
from jantaku.tracker.actions import Action
from jantaku.tracker.layout import Layout, Lying, Origin
from jantaku_protocol.layout import RIVER

MOST_SET_ASIDE = 8  # in a row
Misses = Callable[[int, int], float]  # the odds that a seat's river missed a discard, just before a time


class Arrival(NamedTuple):
    """A discard, kan or extraction, with the call that took it."""

    action: Action | None  # None for a called discard that no river heard
    at: int
    call: Action | None = None
    is_weak: bool = False  # its tile may as well be in a hand
    is_timed: bool = True  # and not found by a snapshot
    is_sure: bool = False  # it is taken to be in play, whatever that needs

    @property
    def odds_if_set_aside(self) -> float:
        return 0 if self.call or self.is_sure else SECOND_ZONE if self.is_weak else STRAY


@dataclass(eq=False)
class Play:
    actions: list[Action]
    set_aside: list[Action]
    next_seat: int
    odds: float = 1  # of the readings up to its last action

    @property
    def last_at(self) -> int:
        return max((action.at for action in self.actions), default=0)

    def then_unheard(self, discards: int, players: int) -> "Play":
        """Return the play after that many more discards, which nothing heard."""
        seats = [(self.next_seat + step) % players for step in range(discards + 1)]
        at = self.actions[-1].at if self.actions else 0
        return Play([*self.actions, *(_unheard_discard(seat, at) for seat in seats[:-1])], self.set_aside, seats[-1])


def find_arrivals(
    layout: Layout, melds: Sequence[Action], restarts: Sequence[int], dealer: int, rules: Ruleset
) -> list[Arrival]:
    calls = [meld for meld in melds if meld.called]
    called = {call.called.tag for call in calls if call.called}
    arrivals = [Arrival(meld, meld.at) for meld in melds if not meld.called]
    for call in calls:
        assert call.called
        if origin := call.called.origin:
            arrivals.append(Arrival(_offer_of(call.called, origin, layout, rules), origin.since, call))
        else:
            arrivals.append(Arrival(None, call.at, call))
    for seat, river in enumerate(layout.rivers):
        tiles = [lying for lying in river if lying.tag not in called and lying.tile.kind != FLOWER]
        fallen = _fallen([lying for lying in tiles if not lying.is_also_in_hand and lying.since not in restarts])
        arrivals += [
            Arrival(Action(seat, Act.DISCARD, (lying,), lying.since), lying.since, None, lying.is_also_in_hand)
            for lying in tiles
            if lying.tag not in fallen
        ]
    for lying in (lying for hand in layout.hands for lying in hand):
        if origin := lying.origin:  # a winner has fetched it
            arrivals.append(Arrival(_offer_of(lying, origin, layout, rules), origin.since, None, True))
    arrivals = [arrival._replace(is_timed=False) if arrival.at in restarts else arrival for arrival in arrivals]
    flowers = [arrival for arrival in arrivals if arrival.action and _is_flower(arrival.action, rules)]
    turns = sorted((arrival for arrival in arrivals if arrival not in flowers), key=lambda arrival: arrival.at)
    return sorted([*_with_ties_in_turn(turns, dealer, rules.players), *flowers], key=lambda arrival: arrival.at)


def _offer_of(taken: Lying, origin: Origin, layout: Layout, rules: Ruleset) -> Action:
    """A tile that was taken from melds in which it had no place was only an echo of the river beside them."""
    kind, act = taken.tile.kind, Act.DISCARD
    if origin.area != RIVER and kind in rules.extractable:
        act = Act.EXTRACT
    elif origin.area != RIVER and sum(lying.tile.kind == kind for lying in layout.melds[origin.seat]) == 3:
        act = Act.ADDED_KAN
    return Action(origin.seat, act, (taken,), origin.since)


def _fallen(river: list[Lying]) -> set[bytes]:
    """Return the tags that came several at once, as from a hand that is tipped over or a wall that is pushed."""
    pairs = pairwise(river)
    return {lying.tag for pair in pairs if pair[1].since - pair[0].since <= BURST_MS for lying in pair}


def put_in_order(arrivals: Sequence[Arrival], dealer: int, rules: Ruleset, misses: Misses) -> Play:
    players = rules.players
    flowers = [arrival.action for arrival in arrivals if arrival.action and _is_flower(arrival.action, rules)]
    arrivals = [arrival for arrival in arrivals if not (flowers and arrival.action in flowers)]
    kept, odds = _likeliest(arrivals, dealer, players, misses)
    play = Play([], [], dealer, odds)
    early: list[Action] = []  # a kan or extraction stays on the table, so it waits for its seat's first turn
    for index, arrival in enumerate(arrivals):
        if index in kept:
            while flowers and flowers[0].at < arrival.at:
                _add_flower(play, flowers.pop(0))
            _add(play, arrival, players)
            early = [action for action in early if not _add_late(play, action, False)]
        elif (late := arrival.action) and not _add_late(play, late, arrival.is_weak):
            (play.set_aside if late.act is Act.DISCARD or arrival.is_weak else early).append(late)
    play.set_aside += early
    for flower in flowers:
        _add_flower(play, flower)
    for index, (before, action) in enumerate(pairwise(play.actions), 1):
        if action.act is Act.CLOSED_KAN and not before.tags:  # it may as well be a call on that discard
            play.actions[index] = action._replace(is_doubtful=True)
    return play


def _is_flower(action: Action, rules: Ruleset) -> bool:
    return action.act is Act.EXTRACT and action.tiles[0].tile.kind in rules.like_flowers


def _skipped(next_seat: int, arrival: Arrival, players: int) -> int:
    """Return how many seats must have discarded unheard before this arrival."""
    if arrival.action:
        return (arrival.action.seat - next_seat) % players
    call = arrival.call
    assert call and call.called
    is_chi = call.called.tile.kind != call.tiles[0].tile.kind
    return (call.seat - 1 - next_seat) % players if is_chi else int(call.seat == next_seat and not call.is_supposed)


def _seat_after(arrival: Arrival, players: int) -> int:
    action = arrival.call or arrival.action
    assert action
    return (action.seat + (action.act is Act.DISCARD)) % players


def _with_ties_in_turn(arrivals: list[Arrival], dealer: int, players: int) -> list[Arrival]:
    """A snapshot finds several tiles at once, and only the turns can say which came first."""
    ordered: list[Arrival] = []
    for _, group in groupby(arrivals, key=lambda arrival: arrival.at):
        tied = list(group)
        while len(tied) > 1:
            seat = _seat_after(ordered[-1], players) if ordered else dealer
            tied.sort(key=lambda a: (_skipped(seat, a, players), not a.action or a.action.act is Act.DISCARD))
            ordered.append(tied.pop(0))
        ordered += tied
    return ordered


def _likeliest(arrivals: list[Arrival], dealer: int, players: int, misses: Misses) -> tuple[set[int], float]:
    """Return the indexes of the arrivals that are in turn, and the odds. This is a best path from the deal."""
    # Entry 0 is the deal, and entry n the likeliest play that ends with arrival n - 1.
    odds, befores, seats = [1.0], [0], [dealer]
    aside = [arrival.odds_if_set_aside for arrival in arrivals]
    for index, arrival in enumerate(arrivals):
        best, before, between = 0.0, index, 1.0
        for earlier in range(index, max(index - MOST_SET_ASIDE, 0) - 1, -1):
            if (option := odds[earlier] * between) >= best:
                skipped = range(seats[earlier], seats[earlier] + _skipped(seats[earlier], arrival, players))
                option *= prod([misses(seat % players, arrival.at) for seat in skipped])
                if earlier and arrival.is_timed:
                    time = arrival.at - arrivals[earlier - 1].at
                    option *= HASTY if time < len(skipped) * UNHEARD_TURN_MS + BURST_MS else 1
                # A tag is heard late more often than early, so of two that disagree the later is set aside.
                best, before = (option, earlier) if option >= best else (best, before)
            between *= aside[earlier - 1]
            if between < best:
                break
        odds.append(best)
        befores.append(before)
        seats.append(_seat_after(arrival, players))
    lasts = range(max(len(arrivals) - MOST_SET_ASIDE, 0), len(arrivals) + 1)
    entry = max(lasts, key=lambda last: odds[last] * prod(aside[last:]))
    kept, found = set(), odds[entry]
    while entry:
        kept.add(entry - 1)
        entry = befores[entry]
    return kept, found


def _unheard_discard(seat: int, at: int) -> Action:
    return Action(seat, Act.DISCARD, (Lying(),), at, is_supposed=True)


def _add(play: Play, arrival: Arrival, players: int) -> None:
    action, call, skipped = arrival.action, arrival.call, _skipped(play.next_seat, arrival, players)
    last_at = play.actions[-1].at if play.actions else arrival.at
    for step in range(skipped):
        at = last_at + (arrival.at - last_at) * (step + 1) // (skipped + 1)
        play.actions.append(_unheard_discard((play.next_seat + step) % players, at))
    if action is None:
        assert call and call.called
        action = Action((play.next_seat + skipped) % players, Act.DISCARD, (call.called,), call.at, is_supposed=True)
        if action.seat == call.seat:  # three alike in a player's own turn are a closed kan with a tile unheard
            tiles = (*call.tiles, call.called, Lying(Tile(call.called.tile.kind)))
            action, call = Action(call.seat, Act.CLOSED_KAN, tiles, call.at, is_doubtful=True), None
    play.actions += [action, call] if call else [action]
    play.next_seat = _seat_after(arrival, players)


def _add_flower(play: Play, flower: Action) -> None:
    """A flower from the deal is replaced out of turn."""
    is_in_turn = flower.seat == play.next_seat and not (play.actions and play.actions[-1].act in CALLS)
    play.actions.append(flower if is_in_turn else flower._replace(act=Act.SWAP_FLOWER))


def _add_late(play: Play, action: Action, is_weak: bool) -> bool:
    """A tile that is heard out of turn may belong to one of its seat's earlier turns. Return whether one took it."""
    for index in reversed(range(len(play.actions))):
        earlier = play.actions[index]
        if earlier.seat != action.seat or earlier.act is not Act.DISCARD:
            continue
        if action.act is Act.DISCARD and earlier.tiles[0].tile is UNKNOWN and not is_weak:
            play.actions[index] = earlier._replace(tiles=action.tiles)
            return True
        if action.act is not Act.DISCARD and (index == 0 or play.actions[index - 1].act is not Act.CALL):
            play.actions.insert(index, action._replace(at=earlier.at, is_supposed=True))
            return True
    return False
