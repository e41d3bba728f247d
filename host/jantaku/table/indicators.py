"""The pad at the end of a hand, beside what should lie on it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations_with_replacement, pairwise
from math import prod
from typing import NamedTuple

from jantaku.referee.hand import Hand
from jantaku.rules.tiles import Tile
from jantaku.scoring.bonuses import dora_after
from jantaku.sensors.figures import CLEARLY_MS, MISPLACED, MISSED, MOST_UNHEARD_INDICATORS, SKEW_MS, TOGETHER_MS
from jantaku.table.prompts import Ask, Prompt
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Play

Option = tuple[tuple[Tile, ...], tuple[Tile, ...], float]  # the dora, the ura, and their share of the odds


class Indicators(NamedTuple):
    options: list[Option]
    reminder: Prompt | None  # of those that are missing
    has_too_many: bool

    @classmethod
    def of(cls, hand: Hand, winners: list[int], play: Play, account: Account, ended_at: int) -> "Indicators":
        pad, due, last_at = account.layout.pad, hand.indicators_due, play.last_at
        in_play_until = max(last_at + SKEW_MS, min(ended_at - SKEW_MS, last_at + CLEARLY_MS))
        dora = tuple(lying.tile for lying in pad[:due] if lying.since <= in_play_until)
        # A kan's indicator that was turned before its time does not count, and is no ura either.
        early = [lying for lying in pad[due : due + hand.indicators_not_yet_due] if lying.since <= in_play_until]
        later = [lying for lying in pad[len(dora) :] if lying not in early]  # the dora still due, and then the ura
        in_riichi = tuple(seat for seat in winners if hand.seats[seat].riichi)
        tiles, short, ura_due = tuple(lying.tile for lying in later), due - len(dora), hand.ura_due * bool(in_riichi)
        is_missing = len(later) < short + ura_due

        # With no ura due, what comes to the pad after the hand may be a dora or only a look at the wall.
        options: list[Option] = []
        for turned in range(min(short, len(later)) + 1) if is_missing or not ura_due else [short]:
            options += _filled((*dora, *tiles[:turned]), tiles[turned:][:ura_due], ura_due, hand, winners, account)
        gaps = [after.since - before.since for before, after in pairwise(later)]
        if short and ura_due and not is_missing and gaps[ura_due - 1] > TOGETHER_MS:
            # The ura may have been put out first, and a forgotten dora fetched after them.
            options.append(((*dora, *tiles[ura_due:][:short]), tiles[:ura_due], MISPLACED))
        reminder = Prompt(Ask.DORA, about=tuple(winners)) if len(later) < short else Prompt(Ask.URA, about=in_riichi)
        return cls(options, reminder if is_missing else None, any(lying.since < last_at for lying in later))


def _filled(
    dora: tuple[Tile, ...], ura: tuple[Tile, ...], ura_due: int, hand: Hand, winners: list[int], account: Account
) -> Iterator[Option]:
    """Yield those indicators with each choice of the ones that they lack."""
    lacking = (hand.indicators_due - len(dora), ura_due - len(ura))
    faces = _worth_supposing(hand, winners, account) if 0 < sum(lacking) <= MOST_UNHEARD_INDICATORS else {}
    for more_dora in combinations_with_replacement(faces, lacking[0]):
        for more_ura in combinations_with_replacement(faces, lacking[1]):
            yield (*dora, *more_dora), (*ura, *more_ura), prod(faces[face] for face in (*more_dora, *more_ura))


def _worth_supposing(hand: Hand, winners: list[int], account: Account) -> dict[Tile, float]:
    """Return one unheard face for each worth that an indicator can have to the winners, with its share."""
    seats = [hand.seats[seat] for seat in winners]
    won = hand.drawn or hand.offer
    ron = [won] if won and not hand.drawn else []
    held = [Counter(t.kind for t in (*seat.concealed, *seat.meld_tiles, *seat.extracted, *ron)) for seat in seats]
    played = {tag for action in account.play.actions for tag in action.tags}
    near = {lying.tag for river in account.layout.rivers for lying in river} - played  # it may lie beside the pad
    unheard = account.unheard | {tag: account.faces[tag] for tag in near}
    firsts: dict[Hashable, Tile] = {}
    faces: dict[Tile, float] = defaultdict(float)
    for tag, face in sorted(unheard.items(), key=lambda each: each[1]):
        dora = dora_after(face.kind, hand.rules)
        # A wild tile stands for another, and an extraction may be unheard, so these faces are not worth the same.
        is_special = won in hand.rules.wild_tiles or dora is None or dora in hand.rules.extractable
        worth = face.kind if is_special else tuple(kinds[dora] for kinds in held if dora is not None)
        faces[firsts.setdefault(worth, face)] += MISSED + account.dead_odds[tag] + (tag in near)
    return {face: odds / sum(faces.values()) for face, odds in faces.items()}
