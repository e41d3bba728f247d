"""Finds the ways in which a claim may be a win, from the likeliest down to where the rest are negligible."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod

from jantaku.referee import judge
from jantaku.referee.hand import Hand
from jantaku.rules.tiles import Tile
from jantaku.scoring.value import NoWin
from jantaku.sensors import figures
from jantaku.sensors.figures import FALSE_BESIDE_TRUE, MOST_UNHEARD_TILES
from jantaku.table import doubts
from jantaku.table.candidates import UNFORESEEN, Candidate, agreeing
from jantaku.table.doubts import Indicators
from jantaku.table.endings import Ending
from jantaku.table.finishes import Finish, finishes
from jantaku.table.notes import Statement
from jantaku.tracker.account import Account
from jantaku.tracker.holding import Holding

MOST_WAYS = 600  # a win that is in more doubt than this is quicker entered than asked about
MOST_FOR_A_TILE = 0.1  # no unheard tile has better odds of being in a given hand


@dataclass(frozen=True)
class Showdown:
    """The complete hands of those claimants who have one on the same tile. That tile is the first one's."""

    finishes: tuple[Finish, ...]
    odds: float

    @property
    def seats(self) -> list[int]:
        return [finish.seat for finish in self.finishes]

    @property
    def is_a_guess(self) -> bool:
        """It supposes its winning tile, or two others."""
        unheard = (sum(not lying.tag for lying in finish.concealed) for finish in self.finishes)
        return not self.finishes[0].tile.tag or max(unheard) > 1

    @property
    def is_odd(self) -> bool:
        """It needs so many slips, beside its unheard tiles, that the table may be thinking of the wrong things."""
        first = self.finishes[0]
        odds = first.ending.odds * first.tile_odds * first.odds
        unheard = sum(not lying.tag for lying in (first.tile, *first.concealed))
        return first.ending.is_overtaken or odds < figures.ODD ** (1 + unheard)

    def hand(self, account: Account) -> Hand | None:
        first = self.finishes[0]
        return first.ending.hand(first.tile, {finish.seat: finish.held for finish in self.finishes}, account)


@dataclass(eq=False)
class Weighing:
    account: Account
    seats: Sequence[int]
    ended_at: int
    answers: Sequence[tuple[Statement, bool]]
    negligible: float
    wins: list[Candidate] = field(default_factory=list)  # those that agree with the answers, the likeliest first
    likeliest: Showdown | None = None  # whether or not it has a yaku
    _least: float = 0
    _holdings: dict[tuple[Ending, int], Holding] = field(default_factory=dict)

    def weigh(self, endings: Sequence[Ending]) -> "Weighing":
        self._least = figures.LEAST_ODDS * FALSE_BESIDE_TRUE ** (len(self.seats) - 1)
        for win in (win for showdown in self._showdowns(endings) for win in self._priced(showdown)):
            is_agreed = bool(agreeing([win], self.answers))
            if (least := win.odds * (self.negligible if is_agreed else figures.FAR_FETCHED)) > self._least:
                self._least, self.wins = least, [each for each in self.wins if each.odds >= least]
            if is_agreed and win.odds >= self._least:
                self.wins.append(win)
            if len(self.wins) > MOST_WAYS:
                self.wins = [UNFORESEEN]
                break
        self.wins.sort(key=lambda win: -win.likelihood)
        return self

    def holding(self, ending: Ending, seat: int) -> Holding:
        if (ending, seat) not in self._holdings:
            self._holdings[ending, seat] = Holding(seat, ending.play, self.account, self.ended_at)
        return self._holdings[ending, seat]

    def _showdowns(self, endings: Sequence[Ending]) -> Iterator[Showdown]:
        tries = [
            (ending.odds * MOST_FOR_A_TILE**unheard, ending, unheard)
            for ending in endings
            for unheard in range(MOST_UNHEARD_TILES + 1)
        ]
        for most, ending, unheard in sorted(tries, key=lambda each: -each[0]):
            if most < self._least or not ending.has_every_riichi(self.account, self.ended_at):
                continue
            for showdown in sorted(self._showdowns_at(ending, unheard), key=lambda each: -each.odds):
                if showdown.odds >= self._least:
                    self.likeliest = max(self.likeliest or showdown, showdown, key=lambda each: each.odds)
                    yield showdown

    def _showdowns_at(self, ending: Ending, unheard: int) -> Iterator[Showdown]:
        """Yield those in which the least heard hand lacks that many tiles."""
        by_tile: dict[Tile, dict[int, list[tuple[int, Finish]]]] = defaultdict(lambda: defaultdict(list))
        seats = list(filter(ending.is_open_to, self.seats))
        for seat, count in product(seats, range(unheard + 1) if len(seats) > 1 else [unheard]):
            for finish in finishes(ending, self.holding(ending, seat), count):
                by_tile[finish.tile.tile][seat].append((count, finish))
        for shared in (each for by_seat in by_tile.values() for each in product(*by_seat.values())):
            counts, hands = zip(*sorted(shared, key=lambda each: -each[1].tile_odds), strict=True)
            if max(counts) == unheard:
                odds = ending.odds * hands[0].tile_odds * prod(finish.odds for finish in hands)
                yield Showdown(hands, odds * FALSE_BESIDE_TRUE ** (len(self.seats) - len(hands)))

    def _priced(self, showdown: Showdown) -> Iterator[Candidate]:
        """Yield a candidate for each way in which its circumstances, extractions and indicators may have been."""
        account, first, seats = self.account, showdown.finishes[0], showdown.seats
        if (hand := showdown.hand(account)) is None:
            return
        ending, play = first.ending, first.ending.on(first.tile)
        pad = Indicators.of(hand, seats, ending, account, self.ended_at)
        base = Candidate(
            claimant=first.seat,
            tile=first.tile,
            source=ending.source,
            held={finish.seat: finish.held for finish in showdown.finishes},
            play=play,
            payers=ending.payers(first.seat),
            is_tile_sure=not (showdown.is_odd or showdown.is_a_guess),
            is_payer_sure=not showdown.is_odd,
        )
        # No question is about a meld's tiles, or about a kan that only its indicator shows.
        is_doubtful = any(action.is_doubtful and action.seat in seats for action in play.actions)
        is_doubtful |= not base.has_every_tile and any(account.may_hide_a_meld(seat, play) for seat in seats)
        pads = list(pad.options(hand, seats, account))
        if is_doubtful or pad.has_too_many or account.may_hide_a_kan or not pads:
            yield replace(base, odds=showdown.odds * (figures.UNHEARD_OF if pad.has_too_many else 1), is_heard=False)
            return
        if not base.has_every_tile and judge.judge_win(hand, first.seat, account.sanctions) is NoWin.FURITEN:
            yield replace(base, odds=showdown.odds * figures.STRAY, is_heard=False)  # a river may have been misread
        extracted = {seat: hand.seats[seat].extracted for seat in seats}
        for ways in product(*(doubts.ways(finish, hand, account) for finish in showdown.finishes)):
            if (odds := showdown.odds * prod(way.odds for way in ways)) < self._least:
                continue
            for seat, way in zip(seats, ways, strict=True):
                hand.seats[seat].extracted = [*extracted[seat], *way.extracted]
            overturned = {seat: way.overturned for seat, way in zip(seats, ways, strict=True)}
            is_heard = base.has_every_tile and not (pad.missing or any(way.extracted for way in ways))
            for dora, ura, share in pads:
                hand.indicators = list(dora)
                if wins := judge.judge_wins(hand, overturned, account.sanctions, ura):
                    facts, if_all_win = judge.facts_of_win(hand, wins), FALSE_BESIDE_TRUE ** (len(seats) - len(wins))
                    yield replace(
                        base, facts=facts, dora=dora, ura=ura, odds=odds * if_all_win, share=share, is_heard=is_heard
                    )
