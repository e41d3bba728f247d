"""The ways in which a hand may have ended, and the question that best tells them apart."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import log2

from jantaku.referee.facts import Facts
from jantaku.referee.hand import Offence
from jantaku.rules.tiles import Tile
from jantaku.scoring.payments import Win
from jantaku.table.notes import Statement
from jantaku.table.prompts import CIRCUMSTANCES, Ask, Prompt
from jantaku.tracker.actions import Play, Press
from jantaku.tracker.layout import Lying

_DORA = ("dora", "ura", "north-dora", "flower", "extracted-dora")
_ABOUT_THE_WIN = (Ask.DISCARDER, Ask.WINNING_TILE)  # all that a candidate with no price can be asked about
Answers = Sequence[tuple[Statement, bool]]


@dataclass(frozen=True, eq=False)
class Candidate:
    """With neither facts nor an offence, it stands for an ending that the table cannot price."""

    facts: Facts | None = None
    offence: Offence | None = None
    claimant: int | None = None
    tile: Lying | None = None  # the one that was claimed
    source: int | None = None
    held: Mapping[int, Sequence[Lying]] = field(default_factory=dict)  # the hands that are shown, with a winning draw
    play: Play | None = None
    payers: tuple[int, ...] = ()
    dora: tuple[Tile, ...] = ()
    ura: tuple[Tile, ...] = ()
    odds: float = 1  # of the readings, if the hand ended so
    share: float = 1  # of those odds, among the faces that an unheard indicator may have. It only orders questions
    is_heard: bool = True  # it supposes no tile
    to_confirm: tuple[Statement, ...] = ()  # these are asked even if no other candidate is left
    reminder: Prompt | None = None  # of the indicators that it lacks

    @property
    def likelihood(self) -> float:
        return self.odds * self.share

    @property
    def has_every_tile(self) -> bool:
        """Whether its winning tile and its hands were all heard."""
        tiles = (self.tile, *(lying for held in self.held.values() for lying in held))
        return all(lying and lying.tag for lying in tiles)

    @property
    def sticks(self) -> tuple[Press, ...]:
        """The riichi that nobody pressed, and whose deposits count."""
        if not (self.facts and self.play):
            return ()
        seats = set(self.facts.riichi.seats) - {self.facts.riichi.on_last_discard if self.facts.wins else None}
        return tuple(press for press in self.play.riichi if press.by_sticks and press.seat in seats)

    def statements(self) -> Iterator[Statement]:
        """Yield what a player could be asked, and would say yes to, if the hand ended so."""
        yield from (Statement(Ask.RIICHI, press.seat, number=press.at) for press in self.sticks)
        if self.claimant is not None and self.source is not None:
            yield Statement(Ask.DISCARDER, self.claimant, number=self.source)
        if self.claimant is not None and self.tile:
            yield Statement(Ask.WINNING_TILE, self.claimant, self.tile.tile)
        for win in self.facts.wins if self.facts else ():
            yield from _about_the_win(win)
            for tile, count in Counter(lying.tile for lying in self.held.get(win.seat, ())).items():
                yield Statement(Ask.HOLDS, win.seat, tile, count)
        for seat in self.facts.tenpai if self.facts else ():
            yield Statement(Ask.SURELY_TENPAI, seat)


def _about_the_win(win: Win) -> Iterator[Statement]:
    assert win.hand
    for number, flag in enumerate(CIRCUMSTANCES):
        if flag in win.hand.flags:
            yield Statement(Ask.YAKU, win.seat, number=number)
    yield Statement(Ask.EXTRACTED, win.seat, number=len(win.hand.extracted))
    yield Statement(Ask.DORA_HAN, win.seat, number=sum(han for name, han in win.value.yaku if name in _DORA))
    yield Statement(Ask.CHIPS, win.seat, number=win.value.chips)


def agreeing(candidates: Sequence[Candidate], answers: Answers) -> list[Candidate]:
    """A yes to a riichi or to a win is as good as a press, so every candidate has allowed for it."""
    said = [(each, yes) for each, yes in answers if not (yes and each.ask in (Ask.RIICHI, Ask.WON))]

    def agrees(candidate: Candidate) -> bool:
        true, is_unpriced = set(candidate.statements()), candidate.held and not candidate.facts
        telling = ((each, yes) for each, yes in said if each.ask in _ABOUT_THE_WIN or not (is_unpriced and yes))
        return all((each in true) == yes for each, yes in telling)

    return [candidate for candidate in candidates if not said or agrees(candidate)]


def best_question(
    candidates: Sequence[Candidate], outcome: Callable[[Candidate], Hashable], asked: Collection[Statement]
) -> Statement | None:
    """Return the statement that should leave the fewest questions to ask, or None if none tells any two apart."""
    true_of = {candidate: dict.fromkeys(candidate.statements()) for candidate in candidates}
    outcomes = {candidate: outcome(candidate) for candidate in candidates}
    ways = {candidate: (outcomes[candidate], frozenset(true)) for candidate, true in true_of.items()}
    statements = [each for each in dict.fromkeys(chain(*true_of.values())) if each not in asked]
    likeliest = max((each for each in candidates if each.held), key=lambda win: win.likelihood, default=Candidate())
    for no_win in (each for each in candidates if not (each.facts or (each.offence and each.held))):
        # Whether there was a win comes first. A false claimant is asked about no tile that was not heard.
        supposed = likeliest.to_confirm if no_win.offence else ()
        statements = [each for each in statements if each.ask in _ABOUT_THE_WIN or each in supposed]
        if no_win.offence and no_win.tile and not (likeliest.tile and likeliest.tile.tag):
            statements = [each for each in statements if each in true_of[no_win]]

    def questions_left(statement: Statement) -> float:
        """Each way that differs from the commonest outcome may need a question of its own."""
        total = 0.0
        for side in (True, False):
            left = [candidate for candidate, true in true_of.items() if (statement in true) == side]
            counts = Counter(outcome for outcome, _ in {ways[each] for each in left})
            total += sum(each.likelihood for each in left) * log2(1 + counts.total() - max(counts.values(), default=0))
        return total

    telling = [each for each in statements if any(each not in true for true in true_of.values())]
    # Players differ on whether they hold the tile that they won on.
    won_on = {candidate.tile.tile for candidate in candidates if candidate.tile}
    plain = [each for each in telling if each.ask is not Ask.HOLDS or each.tile not in won_on]
    return min(plain or telling, key=questions_left, default=None)
