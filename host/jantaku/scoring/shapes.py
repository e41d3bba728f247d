"""The ways in which concealed tiles fall into sets, and the tiles that would complete them."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple

from jantaku.rules.ruleset import Ruleset
from jantaku.rules.tiles import EAST, FLOWER, ORPHANS, Tile

NO_PAIR = -1


class Split(NamedTuple):
    """Concealed tiles divided into sets and a pair. A run is named by its lowest kind."""

    runs: tuple[int, ...]
    triplets: tuple[int, ...]
    pair: int


_SuitSplit = tuple[tuple[int, ...], tuple[int, ...], int]  # as a Split, but quicker to make


@lru_cache(maxsize=1 << 14)
def _split_suit(kinds: tuple[int, ...]) -> tuple[_SuitSplit, ...]:
    """Return every split of one suit's sorted kinds. The lowest tile must start a triplet, the pair or a run."""
    if not kinds:
        return (((), (), NO_PAIR),)
    low = kinds[0]
    found: list[_SuitSplit] = []
    copies = kinds.count(low)
    if copies >= 3:
        found += [(runs, (low, *triplets), pair) for runs, triplets, pair in _split_suit(kinds[3:])]
    if copies >= 2 and len(kinds) % 3 == 2:
        found += [(runs, triplets, low) for runs, triplets, _ in _split_suit(kinds[2:])]
    if low < EAST and low + 1 in kinds and low + 2 in kinds:
        rest = list(kinds[1:])
        rest.remove(low + 1)
        rest.remove(low + 2)
        found += [((low, *runs), triplets, pair) for runs, triplets, pair in _split_suit(tuple(rest))]
    return tuple(dict.fromkeys(found)) if len(found) > 1 else tuple(found)


def splits(kinds: list[int]) -> Iterable[Split]:
    """Return every way to divide sorted kinds into sets and one pair."""
    whole = tuple(kinds)
    pinzu, souzu, honours = bisect_left(whole, 9), bisect_left(whole, 18), bisect_left(whole, EAST)
    if pinzu % 3 + (souzu - pinzu) % 3 + (honours - souzu) % 3 + (len(whole) - honours) % 3 != 2 or whole[-1] == FLOWER:
        return ()
    # Just one suit has the pair, and NO_PAIR is -1 in each of the other three.
    return [
        Split(a[0] + b[0] + c[0], a[1] + b[1] + c[1] + d[1], a[2] + b[2] + c[2] + d[2] + 3)
        for a in _split_suit(whole[:pinzu])
        for b in _split_suit(whole[pinzu:souzu])
        for c in _split_suit(whole[souzu:honours])
        for d in _split_suit(whole[honours:])
    ]


def is_seven_pairs(kinds: list[int], rules: Ruleset) -> bool:
    return (
        len(kinds) == 14
        and kinds[::2] == kinds[1::2]
        and kinds[-1] != FLOWER
        and "chiitoitsu" in rules.worths
        and (rules.scoring.seven_pairs_four_alike or len(set(kinds)) == 7)
    )


def is_thirteen_orphans(kinds: list[int], rules: Ruleset) -> bool:
    return len(kinds) == 14 and kinds[0] == 0 and set(kinds) == ORPHANS and "kokushi" in rules.worths


def is_unrelated(kinds: list[int]) -> bool:
    """Return whether no two of the sorted kinds could begin a run, and at most two are alike."""
    distinct = sorted(set(kinds))
    could_run = (high < EAST and low // 9 == high // 9 and high - low < 3 for low, high in pairwise(distinct))
    return len(kinds) == 14 and len(distinct) >= 13 and kinds[-1] != FLOWER and not any(could_run)


def waits(concealed: Iterable[Tile], rules: Ruleset) -> frozenset[int]:
    """Return the kinds that complete the shape, whether or not any are left and whether or not they give a yaku."""
    return _waits([tile.kind for tile in concealed], rules)


@lru_cache(maxsize=1 << 8)
def completions(kinds: tuple[int, ...], missing: int, rules: Ruleset) -> frozenset[tuple[int, ...]]:
    """Return each sorted choice of that many more kinds, at least one, that completes the shape."""
    choices = combinations_with_replacement(sorted(rules.kinds), missing - 1)
    return frozenset(tuple(sorted((*more, last))) for more in choices for last in _waits([*kinds, *more], rules))


def is_complete(kinds: list[int], rules: Ruleset) -> bool:
    return bool(splits(kinds)) or is_seven_pairs(kinds, rules) or is_thirteen_orphans(kinds, rules)


def _waits(kinds: list[int], rules: Ruleset) -> frozenset[int]:
    held = set(kinds)
    near = ORPHANS if held <= ORPHANS else held | {k + step for k in held if k < EAST for step in (-1, 1)}
    return frozenset(kind for kind in near.intersection(rules.kinds) if is_complete(sorted([*kinds, kind]), rules))
