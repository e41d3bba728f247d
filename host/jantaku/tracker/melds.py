"""Sorts the tiles on a seat's meld zone into melds, by their faces and by which came together."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import combinations

from jantaku.referee.moves import Act
from jantaku.rules.ruleset import Ruleset
from jantaku.rules.tiles import Tile
from jantaku.rules.winning_hand import MeldKind, meld_kind
from jantaku.sensors.figures import CALL_PRESS_MS, CLEARLY_MS, FETCH_MS, SKEW_MS, TOGETHER_MS
from jantaku.tracker.actions import Action, Presses
from jantaku.tracker.layout import Layout, Lying, Origin
from jantaku_protocol.layout import RIVER


def find_melds(
    seat: int, layout: Layout, unheard: Sequence[Tile], presses: Presses, rules: Ruleset
) -> Iterator[Action]:
    """Yield the seat's calls, kans and extractions. A tile that fits none is left out."""
    left, groups = sorted(layout.melds[seat], key=_time), []
    while three := min(_sets_among(left, rules), key=_spread, default=None):
        groups.append(list(three))
        left = [lying for lying in left if lying not in three]
    for group in groups:
        kinds = {lying.tile.kind for lying in group}
        if fourth := next((lying for lying in left if kinds == {lying.tile.kind}), None):
            group.append(fourth)
            left.remove(fourth)
        yield from _actions(seat, sorted(group, key=_time), unheard, presses)

    for group in _clusters([lying for lying in left if lying.tile.kind not in rules.extractable]):
        if len(group) == 2:
            group += _third_tile(seat, group, layout, unheard)
        is_wrong_meld = len(group) == 4 or any(lying.origin for lying in group)
        if len(group) in (3, 4) and (is_wrong_meld or not group[-1].tag):
            yield from _actions(seat, group, unheard, presses)
    for lying in left:
        if lying.tile.kind in rules.extractable:
            yield Action(seat, Act.EXTRACT, (lying,), lying.since)


def _time(lying: Lying) -> int:
    """A called tile may be fetched late, so it counts from when it was discarded."""
    return lying.origin.since if lying.origin else lying.since


def _spread(tiles: Sequence[Lying]) -> int:
    return _time(tiles[-1]) - _time(tiles[0])


def _is_set(*tiles: Tile) -> bool:
    return meld_kind(tiles) is not MeldKind.WRONG


def _sets_among(tiles: list[Lying], rules: Ruleset) -> Iterator[tuple[Lying, ...]]:
    for three in combinations(tiles, 3):
        first, second, third = three
        if abs(first.tile.kind - third.tile.kind) > 2 or not _is_set(first.tile, second.tile, third.tile):
            continue
        own = [lying for lying in three if not lying.origin]
        were_extracted = first.tile.kind in rules.extractable and own and _spread(own) > TOGETHER_MS
        if len(own) >= 2 and not were_extracted:
            yield three


def _clusters(tiles: list[Lying]) -> list[list[Lying]]:
    clusters: list[list[Lying]] = []
    for lying in tiles:
        last = clusters[-1][-1] if clusters else None
        if last and _time(lying) - _time(last) <= (CALL_PRESS_MS if last.origin else CLEARLY_MS):
            clusters[-1].append(lying)
        else:
            clusters.append([lying])
    return clusters


def _third_tile(seat: int, pair: list[Lying], layout: Layout, unheard: Sequence[Tile]) -> list[Lying]:
    """It is a discard that has not been fetched yet, or else a tile that is not heard."""
    laid_at, faces = _time(pair[0]), [lying.tile for lying in pair]
    rivers = enumerate(layout.rivers)
    before = [(lying, other) for other, river in rivers for lying in river if lying.since <= laid_at + SKEW_MS]
    for offered, other in nlargest(1, before, key=lambda each: each[0].since):
        is_on_offer = other != seat and laid_at - offered.since <= FETCH_MS and not any(each.origin for each in pair)
        if is_on_offer and _is_set(*faces, offered.tile):
            return [offered._replace(origin=Origin(other, RIVER, offered.since))]
    return [Lying(tile, since=laid_at) for tile in unheard if _is_set(*faces, tile)][:1]


def _actions(seat: int, group: list[Lying], unheard: Sequence[Tile], presses: Presses) -> Iterator[Action]:
    # With no river to say which tile was called, it is one that the hand never held.
    called = min(group[:3], key=lambda lying: (not lying.origin, bool(lying.tag), lying.held_since is not None))
    called = next((lying for lying in group if lying.origin), called)
    own = [lying for lying in group if lying is not called]
    at, heard = min(_time(lying) for lying in own), [lying.tile for lying in group if lying.tag]
    faces = tuple(sorted({tile for tile in unheard if _is_set(*heard, tile)})) if len(heard) < len(group) else ()
    is_pressed = any(press.seat == seat and abs(press.at - at) <= CALL_PRESS_MS for press in presses.calls)
    is_alike = len({lying.tile.kind for lying in group}) == 1
    has_stayed_closed = any(press.seat == seat and press.at > at for press in presses.riichi)
    is_all_own = not called.origin and (called.held_since is not None or has_stayed_closed)
    if len(group) == 3 and is_alike and is_all_own:
        yield Action(seat, Act.CLOSED_KAN, (*group, Lying(Tile(called.tile.kind))), at, is_doubtful=True)
    elif len(group) == 4 and (is_all_own or not (called.origin or is_pressed)):
        is_together = group[-1].since - group[-2].since <= TOGETHER_MS
        yield Action(seat, Act.CLOSED_KAN, tuple(group), at, is_doubtful=not is_together)
    elif len(group) == 4 and is_alike and own[2].since - own[1].since > TOGETHER_MS:
        yield Action(seat, Act.CALL, tuple(own[:2]), at, called)
        yield Action(seat, Act.ADDED_KAN, (own[2],), own[2].since)
    else:
        act, is_supposed = Act.CALL if len(own) == 2 else Act.OPEN_KAN, not (called.origin or is_pressed)
        yield Action(seat, act, tuple(own), at, called, is_supposed, faces=faces)
