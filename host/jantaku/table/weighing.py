"""Finds the ways in which a claim may be a win, the likeliest first, and only as far down as they are asked for."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from heapq import nlargest
from itertools import product
from math import prod
from operator import attrgetter
from typing import NamedTuple

from jantaku.referee import judge
from jantaku.referee.hand import Hand
from jantaku.rules.tiles import Tile
from jantaku.rules.winning_hand import Flag
from jantaku.scoring.payments import Win
from jantaku.scoring.value import NoWin
from jantaku.sensors import figures
from jantaku.sensors.figures import FALSE_BESIDE_TRUE
from jantaku.table.candidates import Answers, Candidate, agreeing
from jantaku.table.declarations import with_riichi
from jantaku.table.doubts import Way, ways
from jantaku.table.endings import Ending, Stop, endings
from jantaku.table.finishes import Finish, finishes
from jantaku.table.indicators import Indicators
from jantaku.table.notes import Statement
from jantaku.table.prompts import CIRCUMSTANCES, Ask
from jantaku.tracker.account import Account
from jantaku.tracker.holding import Holding

MOST_WAYS = 600  # a win that is in more doubt than this is quicker entered than asked about
_odds = attrgetter("odds")


class Lead(NamedTuple):
    odds: float  # which nothing that it leads to can better
    follow: Callable[[], Iterator["Lead | Candidate"]]


class Weighing:
    """An ending leads to its plays, those to the claimants' tiles, and those to the circumstances and indicators."""

    def __init__(self, account: Account, stop: Stop) -> None:
        self.account, self.stop, self.endings = account, stop, endings(account, stop)
        self._leads = sorted(
            (Lead(each.odds, partial(_plays, account, stop, each)) for each in self.endings), key=_odds
        )
        self._found: list[Candidate] = []

    def wins(self, answers: Answers, negligible: float, least: float = 0) -> list[Candidate]:
        """Return those that agree with the answers, and are not negligible beside the likeliest that does."""
        wins, new = [], self._found
        while True:
            wins += (agreed := agreeing(new, answers))
            least = max([least, *(w.odds * figures.FAR_FETCHED for w in new), *(w.odds * negligible for w in agreed)])
            wins = [win for win in wins if win.odds >= least]
            if len(wins) > MOST_WAYS or not self._leads or self._leads[-1].odds < least:
                break
            new = self._follow_the_best_lead()
        wins.sort(key=lambda win: -win.likelihood)
        if len(wins) > MOST_WAYS:  # one with no price stands for them all, and leads to ENTER
            return [replace(wins[0], facts=None, to_confirm=())]
        return wins

    def _follow_the_best_lead(self) -> list[Candidate]:
        found = []
        for each in self._leads.pop().follow():
            if isinstance(each, Lead):
                insort(self._leads, each, key=_odds)
            else:
                found.append(each)
        self._found += found
        return found


def _plays(account: Account, stop: Stop, heard: Ending) -> Iterator[Lead]:
    endings = list(with_riichi(heard, account, stop))
    for meld in (action for action in heard.play.actions if action.faces and action.seat in stop.seats):
        endings = [replace(each, play=each.play.with_face(meld, face)) for each in endings for face in meld.faces]
    dead = (account.dead_odds[tag] + figures.BESIDE_THE_ZONE for tag in account.unheard)
    most_for_a_tile = sum(nlargest(4, dead)) / (len(account.unheard) + 1)  # of any one face being unheard
    for ending in endings:
        holdings = {seat: Holding(seat, ending.play, account, stop.ended_at) for seat in stop.seats}
        for unheard in range(figures.MOST_UNHEARD_TILES + 1):
            yield Lead(
                ending.odds * most_for_a_tile**unheard, partial(_tiles, account, stop, ending, holdings, unheard)
            )


def _tiles(account: Account, stop: Stop, ending: Ending, holdings: dict[int, Holding], unheard: int) -> Iterator[Lead]:
    """Yield the complete hands that share a winning tile, of which the least heard lacks that many tiles."""
    by_tile: dict[Tile, dict[int, list[Finish]]] = defaultdict(lambda: defaultdict(list))
    seats = list(filter(ending.is_open_to, stop.seats))
    for seat, count in product(seats, range(unheard + 1) if len(seats) > 1 else [unheard]):
        for finish in finishes(ending, holdings[seat], count):
            by_tile[finish.tile.tile][seat].append(finish)
    for shared in (each for by_seat in by_tile.values() for each in product(*by_seat.values())):
        hands = sorted(shared, key=lambda finish: -finish.tile_odds)
        odds = ending.odds * hands[0].tile_odds * prod(finish.odds for finish in hands)
        if max(finish.unheard for finish in hands) == unheard and odds >= figures.LEAST_ODDS:
            odds *= FALSE_BESIDE_TRUE ** (len(stop.seats) - len(hands))
            yield Lead(odds, partial(_circumstances, account, stop, ending, hands, odds))


def _circumstances(
    account: Account, stop: Stop, ending: Ending, hands: list[Finish], odds: float
) -> Iterator[Lead | Candidate]:
    first, held = hands[0], {finish.seat: finish.held for finish in hands}
    if (hand := ending.hand(first.tile, held, account)) is None:
        return
    play, pad = ending.on(first.tile), Indicators.of(hand, list(held), ending.play, account, stop.ended_at)
    win = Candidate(claimant=first.seat, tile=first.tile, source=ending.source, held=held, play=play, odds=odds)
    win = replace(
        win, payers=ending.payers, to_confirm=_to_confirm(ending, hands), reminder=pad.reminder, is_heard=False
    )
    # No question is about a meld's kind, or about a kan that only its indicator shows.
    is_doubtful = any(action.is_doubtful and action.seat in held for action in play.actions)
    is_doubtful |= not win.has_every_tile and any(account.may_hide_a_meld(seat, play.last_at) for seat in held)
    if is_doubtful or pad.has_too_many or account.may_hide_a_kan or not pad.options:
        yield replace(win, odds=odds * (figures.UNHEARD_OF if pad.has_too_many else 1))
        return
    if not win.has_every_tile and judge.judge_win(hand, first.seat, account.sanctions) is NoWin.FURITEN:
        yield replace(win, odds=odds * figures.STRAY)  # a river may have been misread
    for chosen in product(*(ways(finish, ending, hand, account) for finish in hands)):
        in_all = odds * prod(way.odds for way in chosen)
        if in_all >= odds * figures.FAR_FETCHED:
            yield Lead(in_all, partial(_judged, account, win, in_all, hand, dict(zip(held, chosen, strict=True)), pad))


def _judged(
    account: Account, win: Candidate, odds: float, hand: Hand, chosen: dict[int, Way], pad: Indicators
) -> Iterator[Candidate]:
    hand, overturned = hand.copy(), {seat: way.overturned for seat, way in chosen.items()}
    for seat, way in chosen.items():
        hand.seats[seat].extracted += way.extracted
    is_heard = win.has_every_tile and not (pad.reminder or any(way.extracted for way in chosen.values()))
    for dora, ura, share in pad.options:
        hand.indicators = list(dora)
        if wins := judge.judge_wins(hand, overturned, account.sanctions, ura):
            yield replace(
                win,
                facts=judge.facts_of_win(hand, wins),
                dora=dora,
                ura=ura,
                odds=odds * FALSE_BESIDE_TRUE ** (len(chosen) - len(wins)),
                share=share,
                is_heard=is_heard,
                to_confirm=(*win.to_confirm, *_supposed_yaku(wins, overturned)),
            )


def _supposed_yaku(wins: list[Win], overturned: dict[int, frozenset[Flag]]) -> Iterator[Statement]:
    for win, (number, flag) in product(wins, enumerate(CIRCUMSTANCES)):
        if win.hand and flag in win.hand.flags & overturned[win.seat]:
            yield Statement(Ask.YAKU, win.seat, number=number)


def _to_confirm(ending: Ending, hands: list[Finish]) -> tuple[Statement, ...]:
    """A win that needs many slips may be the wrong thing to be thinking of."""
    seat, tile, _, odds, tile_odds = hands[0]
    least = figures.ODD if tile.tag and not hands[0].unheard else figures.ODD**2
    is_odd = ending.is_overtaken or ending.odds * tile_odds * odds < least
    is_a_guess = not tile.tag or any(finish.unheard > 1 for finish in hands)
    unshown = (press for press in ending.play.riichi if press.is_unshown and not press.is_confirmed)
    return (
        *(Statement(Ask.RIICHI, press.seat) for press in unshown),
        *[Statement(Ask.WINNING_TILE, seat, tile.tile)] * (is_odd or is_a_guess),
        *(Statement(Ask.DISCARDER, seat, number=payer) for payer in ending.payers if is_odd),
    )
