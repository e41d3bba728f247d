"""Puts what lies face up into the order of play.

Arrivals are taken in order of time. A seat that is skipped made a discard that nothing heard, and a tile that comes out
of turn is set aside. Each has its odds, and the likeliest paths to each arrival are kept.
"""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from math import prod
from operator import attrgetter
from typing import NamedTuple

from jantaku.referee.moves import CALLS, Act
from jantaku.rules.ruleset import Ruleset
from jantaku.rules.tiles import FLOWER, Tile
from jantaku.sensors.figures import BURST_MS, HASTY, NEGLIGIBLE, SECOND_ZONE, STRAY, UNHEARD_TURN_MS
from jantaku.tracker.actions import Action, Play
from jantaku.tracker.layout import Layout, Lying
from jantaku_protocol.layout import RIVER

MOST_SET_ASIDE = 8  # in a row
Misses = Callable[[int, int], float]  # the odds that a seat's river missed a discard, just before a time
_time = attrgetter("at")


class Arrival(NamedTuple):
    """A discard, kan or extraction, with the call that took it."""

    action: Action | None  # None for a called discard that no river heard
    at: int
    call: Action | None = None
    is_weak: bool = False  # its tile may as well be in a hand
    is_timed: bool = True  # and not found by a snapshot
    is_flower: bool = False  # one from the deal is replaced out of turn

    @property
    def odds_if_set_aside(self) -> float:
        return 0 if self.call else SECOND_ZONE if self.is_weak else STRAY

    def seats_skipped(self, next_seat: int, players: int, is_after_a_call: bool = False) -> int:
        """Return how many must have discarded unheard before it. A caller can do nothing but discard."""
        if self.is_flower:
            return 0
        if self.action:
            skipped = (self.action.seat - next_seat) % players
            return skipped or players * (is_after_a_call and self.action.act is not Act.DISCARD)
        call = self.call
        assert call and call.called
        is_chi = call.called.tile.kind != call.tiles[0].tile.kind
        return (call.seat - 1 - next_seat) % players if is_chi else int(call.seat == next_seat and not call.is_supposed)

    def seat_after(self, next_seat: int, players: int) -> int:
        action = self.call or self.action
        assert action
        return next_seat if self.is_flower else (action.seat + (action.act is Act.DISCARD)) % players


class Path(NamedTuple):
    odds: float
    kept: tuple[int, ...]  # the indexes of the arrivals that are in turn
    next_seat: int
    discards: int  # heard or not


class Turns:
    def __init__(self, arrivals: list[Arrival], dealer: int, players: int, misses: Misses) -> None:
        self._dealer, self._players = dealer, players
        self.arrivals = _with_ties_in_turn(arrivals, dealer, players)
        self._aside = [arrival.odds_if_set_aside for arrival in self.arrivals]
        self.paths = [[Path(1, (), dealer, 0)]]  # entry 0 is the deal, and entry n ends with arrival n - 1
        for index in range(len(arrivals)):
            self.paths.append(self._paths_to(index, misses))

    def likeliest(self, count: int) -> Path:
        """Through that many of the arrivals."""
        entries = range(max(count - MOST_SET_ASIDE, 0), count + 1)
        return self.paths[max(entries, key=lambda last: self.paths[last][0].odds * prod(self._aside[last:count]))][0]

    def _paths_to(self, index: int, misses: Misses) -> list[Path]:
        """Return the likeliest of each length. A tile that is set aside may be all that was heard of a round."""
        arrival, players, between, best = self.arrivals[index], self._players, 1.0, 0.0
        is_discard, found = not arrival.action or arrival.action.act is Act.DISCARD, dict[int, Path]()
        for entry in range(index, max(index - MOST_SET_ASIDE, 0) - 1, -1):
            before = self.arrivals[entry - 1]
            time, is_after_a_call = arrival.at - before.at, bool(entry and before.call and before.call.act is Act.CALL)
            for odds, kept, seat, discards in self.paths[entry]:
                if odds * between > best * NEGLIGIBLE:
                    skipped = arrival.seats_skipped(seat, players, is_after_a_call)
                    odds *= between * prod([misses((seat + n) % players, arrival.at) for n in range(skipped)])
                    odds *= HASTY if entry and arrival.is_timed and time < skipped * UNHEARD_TURN_MS + BURST_MS else 1
                    discards, best = discards + skipped + is_discard, max(best, odds)
                    # A tag is heard late more often than early, so of two that disagree the later is set aside.
                    if discards not in found or odds >= found[discards].odds:
                        found[discards] = Path(odds, (*kept, index), arrival.seat_after(seat, players), discards)
            between *= self._aside[entry - 1]
        return sorted((path for path in found.values() if path.odds >= best * NEGLIGIBLE), reverse=True)

    def play(self, path: Path, count: int) -> Play:
        """Return what the path makes of that many of the arrivals."""
        play, kept = Play([], [], self._dealer, self._players), set(path.kept)
        early: list[Action] = []  # a kan or extraction stays on the table, so it waits for its seat's first turn
        for index, arrival in enumerate(self.arrivals[:count]):
            if index in kept:
                _add(play, arrival)
                early = [action for action in early if not _add_late(play, action, False)]
            elif (late := arrival.action) and not _add_late(play, late, arrival.is_weak):
                (play.set_aside if late.act is Act.DISCARD or arrival.is_weak else early).append(late)
        play.set_aside += early
        for index, (before, action) in enumerate(pairwise(play.actions), 1):
            if action.act is Act.CLOSED_KAN and not before.tags:  # it may as well be a call on that discard
                play.actions[index] = action._replace(is_doubtful=True)
        return play


def find_arrivals(layout: Layout, melds: Sequence[Action], restarts: Sequence[int], rules: Ruleset) -> list[Arrival]:
    def offer(taken: Lying, call: Action | None) -> Arrival:
        """A tile that was taken from melds in which it had no place was only an echo of the river beside them."""
        assert taken.origin
        (seat, area, at), kind, act = taken.origin, taken.tile.kind, Act.DISCARD
        if area != RIVER and kind in rules.extractable:
            act = Act.EXTRACT
        elif area != RIVER and sum(lying.tile.kind == kind for lying in layout.melds[seat]) == 3:
            act = Act.ADDED_KAN
        return Arrival(Action(seat, act, (taken,), at), at, call, is_weak=call is None)

    found = [offer(lying, None) for hand in layout.hands for lying in hand if lying.origin]  # a winner has fetched it
    for meld in melds:
        if meld.called:
            found.append(offer(meld.called, meld) if meld.called.origin else Arrival(None, meld.at, meld))
        else:
            is_flower = meld.act is Act.EXTRACT and meld.tiles[0].tile.kind in rules.like_flowers
            found.append(Arrival(meld, meld.at, is_timed=not is_flower, is_flower=is_flower))
    called = {meld.called.tag for meld in melds if meld.called}
    for seat, river in enumerate(layout.rivers):
        tiles = [lying for lying in river if lying.tag not in called and lying.tile.kind != FLOWER]
        pairs = pairwise(lying for lying in tiles if not lying.is_also_in_hand and lying.since not in restarts)
        fallen = {lying.tag for pair in pairs if pair[1].since - pair[0].since <= BURST_MS for lying in pair}
        found += [
            Arrival(Action(seat, Act.DISCARD, (lying,), lying.since), lying.since, None, lying.is_also_in_hand)
            for lying in tiles
            if lying.tag not in fallen
        ]
    return sorted((each._replace(is_timed=False) if each.at in restarts else each for each in found), key=_time)


def _with_ties_in_turn(arrivals: list[Arrival], seat: int, players: int) -> list[Arrival]:
    """A snapshot finds several tiles at once, and only the turns can say which came first."""
    ordered = []
    for _, group in groupby(arrivals, key=_time):
        tied = list(group)
        while tied:
            if len(tied) > 1:
                tied.sort(key=lambda a: (a.seats_skipped(seat, players), not a.action or a.action.act is Act.DISCARD))
            ordered.append(tied.pop(0))
            seat = ordered[-1].seat_after(seat, players)
    return ordered


def _add(play: Play, arrival: Arrival) -> None:
    action, call, last = arrival.action, arrival.call, play.actions[-1] if play.actions else None
    skipped = arrival.seats_skipped(play.next_seat, play.players, bool(last and last.act is Act.CALL))
    for step in range(skipped):
        play.add_unheard_discard(last.at + (arrival.at - last.at) * (step + 1) // (skipped + 1) if last else arrival.at)
    if action is None:
        assert call and call.called
        action = Action(play.next_seat, Act.DISCARD, (call.called,), call.at, is_supposed=True)
        if action.seat == call.seat:  # three alike in a player's own turn are a closed kan with a tile unheard
            tiles = (*call.tiles, call.called, Lying(Tile(call.called.tile.kind)))
            action, call = Action(call.seat, Act.CLOSED_KAN, tiles, call.at, is_doubtful=True), None
    elif arrival.is_flower and (action.seat != play.next_seat or (last and last.act in CALLS)):
        action = action._replace(act=Act.SWAP_FLOWER)
    play.actions += [action, call] if call else [action]
    play.next_seat = arrival.seat_after(play.next_seat, play.players)


def _add_late(play: Play, action: Action, is_weak: bool) -> bool:
    """A tile that is heard out of turn may belong to one of its seat's earlier turns. Return whether one took it."""
    for index, earlier in reversed(play.discards_of(action.seat).items()):
        if action.act is Act.DISCARD and earlier.tiles[0] == Lying() and not is_weak:
            play.actions[index] = earlier._replace(tiles=action.tiles)
            return True
        if action.act is not Act.DISCARD and (index == 0 or play.actions[index - 1].act is not Act.CALL):
            play.actions.insert(index, action._replace(at=earlier.at, is_supposed=True))
            return True
    return False
