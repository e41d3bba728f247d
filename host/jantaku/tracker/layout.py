"""Where each tile has come to rest.

Tiles only move forward: wall, hand, river, melds. So a tile is in the furthest place that hears it, and one that has
fallen silent has not moved. A tag that was heard briefly and is gone was only overheard in the wall.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from jantaku.rules.tiles import UNKNOWN, Tile
from jantaku.sensors.figures import LASTING_MS, LEAVING_MS, PASSING_MS, SHADOW_MS, SKEW_MS, TOGETHER_MS
from jantaku.sensors.sightings import Sightings, Stay
from jantaku_protocol.layout import DORA_PAD, HAND, MELDS, RIVER, ZONES, area_of, place_of, zone_of

PAD = MELDS + 1  # the area that is furthest forward


class Origin(NamedTuple):
    """The other seat's river or melds from which a tile was taken."""

    seat: int
    area: int
    since: int


class Lying(NamedTuple):
    """A tile at rest. One with no tag stands for a tile that nothing heard."""

    tile: Tile = UNKNOWN
    tag: bytes = b""
    since: int = 0
    until: int | None = 0  # None while it is heard
    held_since: int | None = None  # when it reached this seat's hand, if that heard it
    is_also_in_hand: bool = False  # a river's tile that its owner's hand hears too
    origin: Origin | None = None
    is_fresh: bool = False  # it has only just come to a hand, and may yet prove to be in the wall

    @property
    def is_heard(self) -> bool:
        return self.until is None

    @property
    def came_at(self) -> int:
        """When it reached its seat."""
        return self.since if self.held_since is None else self.held_since


@dataclass
class Layout:
    """Each list is in order of arrival."""

    hands: list[list[Lying]]
    rivers: list[list[Lying]]
    melds: list[list[Lying]]
    pad: list[Lying] = field(default_factory=list)


def lay_out(sightings: Sightings, faces: Mapping[bytes, Tile], places: tuple[int, ...], now: int) -> Layout:
    layout = Layout([[] for _ in places], [[] for _ in places], [[] for _ in places])
    rows = {DORA_PAD: layout.pad}
    for seat, place in enumerate(places):
        for area, row in ((HAND, layout.hands), (RIVER, layout.rivers), (MELDS, layout.melds)):
            rows[zone_of(place, area)] = row[seat]
    for tag, stays in sightings.stays.items():
        rest = _rest(stays, now) if tag in faces else None
        if rest and rest.zone in rows:
            rows[rest.zone].append(_lying(faces[tag], tag, rest, stays, places, now))
    for tiles in rows.values():
        tiles.sort(key=lambda lying: lying.since)
    return layout


_AREAS = [PAD if (area := area_of(zone)) is None else area for zone in range(ZONES)]


def _rest(stays: list[Stay], now: int) -> Stay | None:
    """A tile that has gone backwards is believed to have done so only once that has lasted."""
    is_heard = any(stay.until is None for stay in stays)
    rest = None
    for stay in stays:
        is_current = stay.until is None or (stay.is_lasting(now) and not (is_heard and now - stay.until >= LASTING_MS))
        if is_current and (rest is None or _AREAS[stay.zone] >= _AREAS[rest.zone]):
            rest = stay
    return rest


def _lying(tile: Tile, tag: bytes, rest: Stay, stays: list[Stay], places: tuple[int, ...], now: int) -> Lying:
    place, area = place_of(rest.zone), _AREAS[rest.zone]
    until = rest.until if rest.until is not None and now - rest.until >= LEAVING_MS else None  # a sweep may miss it
    is_fresh = area == HAND and now - rest.since < LASTING_MS
    if len(stays) == 1 or place is None:
        return Lying(tile, tag, rest.since, until, rest.since if area == HAND else None, False, None, is_fresh)
    held, origin = None, None
    for stay in stays:
        if stay.zone == zone_of(place, HAND):
            # An earlier, short stay that did not lead on to here was a glimpse of the wall.
            if stay.is_lasting(now) or (stay.until or now) >= rest.since - LASTING_MS:
                held, origin = held or stay, origin if stay is rest else None
        elif (other := place_of(stay.zone)) != place and other in places and _was_taken(stay, rest, now):
            is_echo = origin is not None and origin.area == RIVER and _AREAS[stay.zone] == MELDS
            origin = origin if is_echo else Origin(places.index(other), _AREAS[stay.zone], stay.since)
    is_also_in_hand = area == RIVER and held is not None and held.until is None
    return Lying(tile, tag, rest.since, until, held.since if held else None, is_also_in_hand, origin, is_fresh)


def _was_taken(earlier: Stay, rest: Stay, now: int) -> bool:
    """A called tile goes from a river to melds, and a ron's tile may go to a hand. A draw only passes over a river."""
    area, unheard_for = _AREAS[rest.zone], rest.since - (earlier.until or now)
    if _AREAS[earlier.zone] == HAND or area == RIVER:
        return False
    if area == MELDS:
        return earlier.since <= rest.since + SKEW_MS and (earlier.is_lasting(now) or unheard_for <= SHADOW_MS)
    return rest.since - earlier.since >= PASSING_MS and (earlier.is_lasting(now) or unheard_for <= TOGETHER_MS)
