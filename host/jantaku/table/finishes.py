"""The winning hands that a seat's tiles can make at an ending, with the odds of each."""

from collections.abc import Iterator
from itertools import combinations
from math import prod
from typing import NamedTuple

from jantaku.rules.ruleset import Ruleset
from jantaku.scoring.shapes import completions, is_complete, is_unrelated
from jantaku.sensors import figures
from jantaku.sensors.figures import MOST_UNHEARD_TILES
from jantaku.table.endings import Ending
from jantaku.tracker.holding import Holding
from jantaku.tracker.layout import Lying


class Finish(NamedTuple):
    ending: Ending
    seat: int
    tile: Lying
    concealed: list[Lying]  # without the winning tile
    odds: float  # of those
    tile_odds: float

    @property
    def held(self) -> list[Lying]:
        return [*self.concealed, self.tile] if self.ending.is_tsumo else self.concealed


def finishes(ending: Ending, holding: Holding, unheard: int) -> Iterator[Finish]:
    """Yield those in which that many of the seat's own tiles are unheard."""
    size, rules = holding.size, holding.account.rules
    if ending.is_tsumo or ending.unheard_discards:  # the seat has drawn the winning tile, or may have fetched it
        for odds, heard in holding.choices(size + 1 - unheard, unheard):
            for tiles in _made_whole(heard, unheard, holding, rules):
                yield from _won_on(tiles if ending.is_tsumo else heard, tiles, odds, ending, holding)
    if not ending.is_tsumo and unheard + bool(ending.unheard_discards) <= MOST_UNHEARD_TILES:
        offered = [] if ending.unheard_discards else [ending.heard.actions[-1].tiles[0]]
        for odds, heard in holding.choices(size - unheard, unheard):
            for tiles in _made_whole([*heard, *offered], unheard + (not offered), holding, rules):
                yield from _won_on(offered or tiles[len(heard) :], tiles, odds, ending, holding)


def _made_whole(heard: list[Lying], missing: int, holding: Holding, rules: Ruleset) -> Iterator[list[Lying]]:
    """Yield the tiles with each choice of unheard ones that may make a winning hand of them."""
    kinds = sorted(lying.tile.kind for lying in heard)
    if missing:
        found = set(completions(tuple(kinds), missing, rules))
    else:
        found = {()} if is_complete(kinds, rules) or is_unrelated(kinds) else set()
    # A wild tile, heard or not, stands for one of the kinds that complete the shape.
    for wild in rules.wild_tiles:
        if any(lying.tile is wild for lying in heard):
            index = kinds.index(wild.kind)
            wholes = completions((*kinds[:index], *kinds[index + 1 :]), missing + 1, rules)
            found |= {rest for whole in wholes for rest in combinations(whole, missing)}
        elif missing:
            wholes = completions(tuple(kinds), missing, rules)
            found |= {
                tuple(sorted((wild.kind, *rest))) for whole in wholes for rest in combinations(whole, missing - 1)
            }
    for wanted in sorted(found):
        yield from ([*heard, *map(Lying, faces)] for faces in holding.faces_of(wanted))


def _won_on(each: list[Lying], tiles: list[Lying], odds: float, ending: Ending, holding: Holding) -> Iterator[Finish]:
    """Yield the finish in which each of some of the tiles is the winning one."""
    roles = holding.roles
    # A standing tile that came in one of the seat's own unheard turns may have been kept.
    has_had_a_turn = ending.unheard_discards > (holding.seat - ending.heard.next_seat) % ending.players
    kept = holding.drawn if has_had_a_turn and not holding.account.is_flat_only else ()
    timely = {lying: 1 if lying in kept else roles[lying].concealed for lying in tiles if lying in roles}
    for index in map(tiles.index, dict.fromkeys(each)):
        tile, concealed = tiles[index], tiles[:index] + tiles[index + 1 :]
        # Tiles that come out of time often do so together, so only the oddest of them counts.
        if_concealed = min([timely.get(lying, 1) for lying in concealed])
        if_concealed *= prod([holding.odds_of_unheard(lying.tile) for lying in concealed if not lying.tag])
        tile_odds = _odds_of_winning_on(tile, concealed, ending, holding)
        yield Finish(ending, holding.seat, tile, concealed, odds * if_concealed, tile_odds)


def _odds_of_winning_on(tile: Lying, concealed: list[Lying], ending: Ending, holding: Holding) -> float:
    account = holding.account
    if roles := holding.roles.get(tile):
        turns_took = ending.unheard_discards * figures.UNHEARD_TURN_MS - figures.SKEW_MS
        if (
            roles is figures.CAME_AS_A_DRAW
            and ending.unheard_discards
            and tile.came_at < ending.heard.last_at + turns_took
        ):
            roles = figures.CAME_EARLIER
        return roles.drawn if ending.is_tsumo else roles.fetched
    if tile.tag:
        return 1
    if ending.is_tsumo:
        offered = [action.tiles[0] for action in ending.play.actions[-1:] if action.seat != holding.seat]
        kinds = sorted(lying.tile.kind for lying in (*concealed, *offered))
        has_passed = offered and is_complete(kinds, account.rules)
        return holding.odds_of_unheard(tile.tile, figures.BESIDE_THE_ZONE) * (figures.PASSED if has_passed else 1)
    # The ending's odds allow for a discard going unheard, so these only say that it had this face.
    missed = account.odds_of_a_miss(ending.seat, holding.ended_at)
    is_heard_late = any(lying.tag in holding.unheard[tile.tile] for lying in account.layout.rivers[ending.seat])
    return 1 if is_heard_late else min(1, holding.odds_of_unheard(tile.tile, missed) / missed)
