"""Where play may have stopped for a claim: on a discard or a draw, heard or not."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from jantaku.referee.hand import Hand
from jantaku.referee.moves import Act, IllegalMoveError, Move
from jantaku.sensors import figures
from jantaku.sensors.figures import BURST_MS, MOST_UNHEARD_TURNS, NEGLIGIBLE, SKEW_MS, UNHEARD_TURN_MS
from jantaku.tracker.account import Account
from jantaku.tracker.acting import shown
from jantaku.tracker.actions import Action
from jantaku.tracker.layout import Lying
from jantaku.tracker.riichi import declaration_of
from jantaku.tracker.turns import MOST_SET_ASIDE, Arrival, Play


@dataclass(frozen=True, eq=False)
class Ending:
    """The play up to a claim. A ron is on its last action, and a tsumo on the draw after it."""

    heard: Play
    is_tsumo: bool
    odds: float
    unheard_discards: int  # after those that were heard
    players: int
    is_overtaken: bool = False  # the next player had discarded by the time that WIN was pressed

    @cached_property
    def play(self) -> Play:
        return self.heard.then_unheard(self.unheard_discards, self.players)

    @property
    def seat(self) -> int:
        """Who drew or threw the winning tile."""
        next_seat = self.heard.next_seat + self.unheard_discards
        if self.is_tsumo or self.unheard_discards:
            return (next_seat - (not self.is_tsumo)) % self.players
        return self.heard.actions[-1].seat

    @property
    def source(self) -> int | None:
        return None if self.is_tsumo else self.seat

    def is_open_to(self, seat: int) -> bool:
        return (seat == self.seat) == self.is_tsumo

    def payers(self, winner: int) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.players) if seat != winner and self.source in (None, seat))

    def has_every_riichi(self, account: Account, ended_at: int) -> bool:
        """Play did not end before a riichi that was pressed had its discard."""
        pressed = (press for press in account.presses.riichi if not press.by_sticks and press.at < ended_at - SKEW_MS)
        return all(declaration_of(press, self.play.actions) for press in pressed)

    def on(self, tile: Lying) -> Play:
        """Return the play with that tile as its last discard, if that was not heard."""
        if self.is_tsumo or not self.unheard_discards:
            return self.play
        *earlier, last = self.play.actions
        return Play([*earlier, last._replace(tiles=(tile,))], self.play.set_aside, self.play.next_seat)

    def hand(self, tile: Lying, held: dict[int, list[Lying]], account: Account) -> Hand | None:
        """Return the hand as it stood at the claim, with the claimants' tiles laid down."""
        play, first = self.on(tile), min(held)
        acting = account.act_out(play, self.payers(first))
        if len(acting.steps) < len(play.actions) or (self.is_tsumo and acting.hand.ending):
            return None
        hand = acting.hand
        try:
            if self.is_tsumo:
                hand = hand.copy()
                hand.play(Move(first, Act.DRAW, (tile.tile,)))
            for seat, tiles in held.items():
                hand = shown(hand, seat, [lying.tile for lying in tiles])
        except IllegalMoveError:
            return None
        return hand

    def with_false_tsumo_thrown(self, tile: Lying) -> "Ending":
        """Some houses let a ron be made on the tile of a false tsumo."""
        play, thrown = self.play, Action(self.seat, Act.DISCARD, (tile,), tile.since)
        play = Play([*play.actions, thrown], play.set_aside, (self.seat + 1) % self.players)
        return Ending(play, False, self.odds, 0, self.players)


def endings(account: Account, seats: Collection[int], ended_at: int, pressed_at: int | None) -> list[Ending]:
    """Return those that are open to one of the seats. Their odds are beside those of the likeliest play."""
    heard, players = list(_heard_endings(account, ended_at, pressed_at)), account.rules.players
    best, found = max(ending.odds for ending in heard) or 1, []
    for ending in heard:
        play, odds = ending.heard, ending.odds / best
        for count in range(MOST_UNHEARD_TURNS + 1):
            if odds < figures.FAR_FETCHED:
                break
            tsumo = replace(ending, is_tsumo=True, odds=odds, unheard_discards=count)
            found += [tsumo] if ending.is_tsumo and not count else [tsumo, replace(tsumo, is_tsumo=False)]
            seat = (play.next_seat + count) % players
            # A long river that has just missed a discard is full, whatever it was thought to hold.
            is_full = count >= players and len(account.layout.rivers[seat]) >= figures.FULL_RIVER
            odds *= figures.UNHEARD_IF_FULL if is_full else account.odds_of_a_miss(seat, ended_at)
            odds *= figures.HASTY if play.last_at + (count + 1) * UNHEARD_TURN_MS > ended_at - 2 * SKEW_MS else 1
    return [ending for ending in found if any(map(ending.is_open_to, seats))]


def _heard_endings(account: Account, ended_at: int, pressed_at: int | None) -> Iterator[Ending]:
    """Yield one at each of the latest arrivals: a ron on it if that can be, or else a tsumo after it."""
    arrivals, players = [arrival for arrival in account.arrivals if arrival.at <= ended_at], account.rules.players
    whole = account.play if len(arrivals) == len(account.arrivals) else account.play_of(arrivals)
    after_it, played_with, is_overtaken = 1.0, set(), False
    for count in range(len(arrivals), max(0, len(arrivals) - MOST_SET_ASIDE), -1):
        last = arrivals[count - 1]
        is_in_play = bool(last.action and last.action in whole.actions)
        is_last = is_in_play and last.action == whole.actions[-1]
        likeliest = whole if is_last else account.play_of(arrivals[:count], [last.action])
        # A tile that was set aside may have been a discard after all, in a round of which little else was heard.
        aside = likeliest.set_aside[-MOST_SET_ASIDE:] if after_it >= NEGLIGIBLE else []
        for play in (likeliest, *(account.play_of(arrivals[:count], {*likeliest.actions, each}) for each in aside)):
            is_on_offer = not last.call and last.action == play.actions[-1]
            yield Ending(play, not is_on_offer, play.odds * after_it, 0, players, is_overtaken)
        if not last.action or last.call:
            return
        seat = last.action.seat
        may_be_heard_late = any(action.seat == seat and not action.tags for action in likeliest.actions)
        may_be_over = pressed_at is None or last.at > pressed_at - SKEW_MS
        if is_in_play and pressed_at is not None and last.at <= pressed_at and not may_be_heard_late:
            if is_overtaken and _is_plainly_in_turn(last, whole):
                return
            is_overtaken |= _is_plainly_in_turn(last, whole)
        # After a hand tiles are played with, and by one player often several.
        if not (may_be_over and seat in played_with):
            after_it *= max(last.odds_if_set_aside, figures.PLAYED_WITH * (may_be_over or may_be_heard_late))
        played_with.add(seat)
    if len(arrivals) <= MOST_SET_ASIDE:
        yield Ending(account.play_of([]), True, after_it, 0, players, is_overtaken)


def _is_plainly_in_turn(arrival: Arrival, play: Play) -> bool:
    assert arrival.action
    index = play.actions.index(arrival.action)
    before = play.actions[index - 1]
    is_in_turn = index == 0 or (not before.is_supposed and arrival.at - before.at > BURST_MS)
    return is_in_turn and arrival.is_timed and not arrival.is_weak
