"""Where play may have stopped for a claim: on a discard or a draw, heard or not, and with which riichi."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import NamedTuple

from jantaku.referee.hand import Hand
from jantaku.referee.moves import Act, IllegalMoveError, Move
from jantaku.sensors import figures
from jantaku.sensors.figures import BURST_MS, FAR_FETCHED, SKEW_MS, UNHEARD_OF
from jantaku.tracker.account import Account
from jantaku.tracker.acting import shown
from jantaku.tracker.actions import Action, Play, Press
from jantaku.tracker.layout import Lying
from jantaku.tracker.riichi import may_be_a_payment, placings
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
        return self.play.with_action(len(self.play.actions) - 1, self.play.actions[-1]._replace(tiles=(tile,)))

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

    def with_false_tsumo_thrown(self, tile: Lying) -> "Ending":
        """Some houses let a ron be made on the tile of a false tsumo."""
        play, thrown = self.play.then_unheard(1), Action(self.play.next_seat, Act.DISCARD, (tile,), tile.since)
        return Ending(play.with_action(len(self.play.actions), thrown), False, self.odds)


def endings(account: Account, stop: Stop) -> list[Ending]:
    """Return those that are open to a claimant, with no riichi. The likeliest play is first, and has odds of 1."""
    heard, found = list(_heard_endings(account, stop)), []
    best = max(ending.odds for ending in heard) or 1
    for ending in heard:
        ending, count = replace(ending, odds=ending.odds / best), 0
        draws_left = account.acting.hand.draws_left + len(account.play.actions) - len(ending.play.actions)
        while ending.odds >= FAR_FETCHED and count <= min(figures.MOST_UNHEARD_TURNS, draws_left + 1):
            found += [ending] if ending.is_tsumo else [replace(ending, is_tsumo=True), ending]
            play, count = ending.play, count + 1
            odds = ending.odds * account.odds_of_a_miss(play.next_seat, stop.ended_at, count > play.players)
            odds *= figures.HASTY if play.last_at + count * figures.UNHEARD_TURN_MS > stop.ended_at - 2 * SKEW_MS else 1
            ending = Ending(play.then_unheard(1), False, odds, count, ending.is_overtaken)
    return sorted((each for each in found if any(map(each.is_open_to, stop.seats))), key=lambda each: -each.odds)


def _heard_endings(account: Account, stop: Stop) -> Iterator[Ending]:
    """Yield those at each of the latest arrivals: a ron on it if that can be, or else a tsumo after it."""
    turns, pressed_at = account.turns, stop.pressed_at
    count = sum(arrival.at <= stop.ended_at for arrival in turns.arrivals)
    likeliest = turns.likeliest(count)
    whole, after_it, played_with, is_overtaken = turns.play(likeliest, count), 1.0, set(), False
    for entry in range(count, max(0, count - MOST_SET_ASIDE) - 1, -1):
        last = turns.arrivals[entry - 1] if entry else None
        for path in turns.paths[entry]:
            if path.odds * after_it >= likeliest.odds * FAR_FETCHED:
                play = whole if path is likeliest else turns.play(path, entry)
                yield Ending(play, not last or bool(last.call), path.odds * after_it, 0, is_overtaken)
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


def with_riichi(ending: Ending, account: Account, stop: Stop) -> Iterator[Ending]:
    """Yield the ending with each riichi on each discard that it may belong to, or on none."""
    declared, seats = account.presses.riichi, account.acting.hand.seats
    closed = (seat for seat in stop.seats if seats[seat].is_closed and all(press.seat != seat for press in declared))
    presses = [*declared, *(Press(seat, 0, by_sticks=True) for seat in closed)]
    for chosen in product(*(_odds_of_riichi(press, ending, account, stop).items() for press in presses)):
        play = ending.play.with_riichi({index: press for press, (index, _) in zip(presses, chosen, strict=True)})
        yield replace(ending, play=play, odds=ending.odds * prod(odds for _, odds in chosen))


def _odds_of_riichi(press: Press, ending: Ending, account: Account, stop: Stop) -> dict[int | None, float]:
    """By the index of its discard. None is for no riichi."""
    found, seat = placings(press, ending.play, account.rules), press.seat
    if not found:  # play did not end before a riichi that was pressed had its discard
        return {None: UNHEARD_OF if not press.by_sticks and press.at < stop.ended_at - SKEW_MS else 1}
    if seat not in stop.seats and press.by_sticks:
        # All that matters of a loser's stick is whether its discard was won on. None goes out well after that.
        *earlier, latest = found
        is_won_on = earlier and seat == ending.source and latest == len(ending.play.actions) - 1
        is_prompt = press.at - ending.play.last_at < figures.TOGETHER_MS
        found = dict.fromkeys(earlier[-1:] + [latest] * is_prompt if is_won_on else [latest], 1)
    with_it, without_it = 1.0, 0.0
    if not (press.at or press.is_confirmed):
        hand, is_alone = account.acting.hand, all(each.seat not in stop.seats for each in account.presses.riichi)
        has_ura = len(account.layout.pad) > hand.indicators_due + hand.indicators_not_yet_due
        with_it, without_it = 1 if has_ura and is_alone and not stop.has_trays else UNHEARD_OF, 1
    elif seat not in stop.seats and may_be_a_payment(press, ending.play, len(ending.payers)):
        is_before_the_press = stop.pressed_at is not None and press.at < stop.pressed_at
        is_noten = stop.pressed_at is not None and not account.may_be_tenpai(seat)
        with_it = (
            figures.FALSE_CLAIM
            if is_noten and not is_before_the_press
            else figures.LAST_MOMENT
            if seat in ending.payers
            else 1
        )
        without_it = 1 if seat in ending.payers else figures.WRONG_PAYER * (not is_before_the_press)
    return {None: without_it, **{index: odds * with_it for index, odds in found.items()}}
