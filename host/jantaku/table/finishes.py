"""The winning hands that a seat's tiles can make at an ending, with the odds of each."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from jantaku.scoring.shapes import is_complete
from jantaku.sensors import figures
from jantaku.table.endings import Ending
from jantaku.tracker.holding import Holding
from jantaku.tracker.layout import Lying


class Finish(NamedTuple):
    seat: int
    tile: Lying
    held: list[Lying]  # with the winning tile, if it was drawn
    odds: float  # of the others
    tile_odds: float

    @property
    def unheard(self) -> int:
        return sum(not lying.tag for lying in self.held)


def finishes(ending: Ending, holding: Holding, unheard: int) -> Iterator[Finish]:
    """Yield those in which that many of the seat's own tiles are unheard."""
    if ending.is_tsumo or ending.unheard_discards:  # the seat has drawn the winning tile, or may have fetched it
        for odds, heard in holding.choices(holding.size + 1 - unheard, unheard):
            for tiles in holding.completed(heard, unheard):
                yield from _won_on(tiles if ending.is_tsumo else heard, tiles, odds, ending, holding)
    if not ending.is_tsumo and unheard + bool(ending.unheard_discards) <= figures.MOST_UNHEARD_TILES:
        offered = [] if ending.unheard_discards else [ending.play.actions[-1].tiles[0]]
        for odds, heard in holding.choices(holding.size - unheard, unheard):
            for tiles in holding.completed([*heard, *offered], unheard + (not offered)):
                yield from _won_on(offered or tiles[len(heard) :], tiles, odds, ending, holding)


def _won_on(each: list[Lying], tiles: list[Lying], odds: float, ending: Ending, holding: Holding) -> Iterator[Finish]:
    """Yield the finish in which each of some of the tiles is the winning one."""
    roles, actions = holding.roles, ending.play.actions
    # A standing tile that came in one of the seat's own unheard turns may have been kept.
    has_had_a_turn = any(action.seat == holding.seat for action in actions[len(actions) - ending.unheard_discards :])
    kept = holding.drawn if has_had_a_turn and not holding.account.is_flat_only else ()
    timely = {lying: 1 if lying in kept else roles[lying].concealed for lying in tiles if lying in roles}
    for index in map(tiles.index, dict.fromkeys(each)):
        tile, concealed = tiles[index], tiles[:index] + tiles[index + 1 :]
        unheard = [holding.odds_of_unheard(lying.tile) for lying in concealed if not lying.tag]
        # Tiles that come out of time often do so together, so only the oddest of them counts.
        if_concealed = min([timely.get(lying, 1) for lying in concealed]) * prod(unheard)
        held, tile_odds = concealed + [tile] * ending.is_tsumo, _odds_of_winning_on(tile, concealed, ending, holding)
        yield Finish(holding.seat, tile, held, odds * if_concealed, tile_odds)


def _odds_of_winning_on(tile: Lying, concealed: list[Lying], ending: Ending, holding: Holding) -> float:
    account, play = holding.account, ending.play
    if roles := holding.roles.get(tile):
        turns_end = play.last_at + ending.unheard_discards * figures.UNHEARD_TURN_MS - figures.SKEW_MS
        if roles is figures.CAME_AS_A_DRAW and ending.unheard_discards and tile.came_at < turns_end:
            roles = figures.CAME_EARLIER
        return roles.drawn if ending.is_tsumo else roles.fetched
    if tile.tag:
        return 1
    if ending.source is None:
        offered = [action.tiles[0] for action in play.actions[-1:] if action.seat != holding.seat]
        has_passed = offered and is_complete(sorted(each.tile.kind for each in (*concealed, *offered)), account.rules)
        return holding.odds_of_unheard(tile.tile, figures.BESIDE_THE_ZONE) * (figures.PASSED if has_passed else 1)
    # The ending's odds allow for a discard going unheard, so these only say that it had this face.
    missed = account.odds_of_a_miss(ending.source, holding.ended_at)
    is_heard_late = any(lying.tag in holding.unheard[tile.tile] for lying in account.layout.rivers[ending.source])
    return 1 if is_heard_late else min(1, holding.odds_of_unheard(tile.tile, missed) / missed)
