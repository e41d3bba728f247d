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
            for held in _made_whole(heard, unheard, holding, rules):
                for index, tile in enumerate(held):
                    if tile.tag or ending.is_tsumo:
                        yield _finish(ending, holding, tile, held[:index] + held[index + 1 :], odds)
    if not ending.is_tsumo and unheard + bool(ending.unheard_discards) <= MOST_UNHEARD_TILES:
        offered = [] if ending.unheard_discards else [ending.heard.actions[-1].tiles[0]]
        for odds, heard in holding.choices(size - unheard, unheard):
            for held in _made_whole([*heard, *offered], unheard + (not offered), holding, rules):
                for index, tile in enumerate(held):
                    if tile in offered or not (offered or tile.tag):
                        yield _finish(ending, holding, tile, held[:index] + held[index + 1 :], odds)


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


def _finish(ending: Ending, holding: Holding, tile: Lying, concealed: list[Lying], odds: float) -> Finish:
    roles, account = holding.roles, holding.account
    # A tile that came in one of the seat's own unheard turns may have been kept.
    kept = holding.drawn if ending.unheard_discards > (holding.seat - ending.heard.next_seat) % ending.players else ()
    odds *= prod(roles[lying].concealed for lying in concealed if lying.tag and lying not in kept)
    odds *= prod(holding.odds_of_unheard(lying.tile) for lying in concealed if not lying.tag)
    if tile in roles:
        tile_odds = roles[tile].drawn if ending.is_tsumo else roles[tile].fetched
    elif tile.tag:
        tile_odds = 1
    elif ending.is_tsumo:
        tile_odds = holding.odds_of_unheard(tile.tile, figures.BESIDE_THE_ZONE)
        offered = [action.tiles[0] for action in ending.play.actions[-1:] if action.seat != holding.seat]
        if offered and is_complete(sorted(lying.tile.kind for lying in (*concealed, *offered)), account.rules):
            tile_odds *= figures.PASSED
    else:  # the ending's odds allow for its going unheard, so these only say that it had this face
        missed = account.odds_of_a_miss(ending.seat, holding.ended_at)
        is_heard_late = any(lying.tag in holding.unheard[tile.tile] for lying in account.layout.rivers[ending.seat])
        tile_odds = 1 if is_heard_late else min(1, holding.odds_of_unheard(tile.tile, missed) / missed)
    return Finish(ending, holding.seat, tile, concealed, odds, tile_odds)
