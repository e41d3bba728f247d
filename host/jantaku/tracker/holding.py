"""Which tiles a seat may hold at the end of a hand, with the odds of each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import combinations, islice, pairwise, product
from math import inf, prod
from operator import itemgetter
from typing import NamedTuple

from jantaku.referee.moves import Act
from jantaku.rules.ruleset import HAND_SIZE
from jantaku.rules.tiles import Tile
from jantaku.scoring.shapes import completions, is_complete, is_unrelated
from jantaku.sensors import figures
from jantaku.sensors.figures import ALONE_MS, BURST_MS, CLEARLY_MS, SKEW_MS, Roles
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Action, Play
from jantaku.tracker.layout import Lying

MOST_CHOICES = (60, 20, 6)  # of the heard tiles, with none, one and two unheard
MOST_TRIED = 500


class Place(NamedTuple):
    """The odds of a tile being heard where it was."""

    if_held: float
    if_not: float


@dataclass(eq=False)
class Holding:
    seat: int
    play: Play
    account: Account
    ended_at: int

    @cached_property
    def size(self) -> int:
        """Between turns."""
        melds = (Act.CALL, Act.OPEN_KAN, Act.CLOSED_KAN)
        return HAND_SIZE - 3 * sum(action.seat == self.seat and action.act in melds for action in self.play.actions)

    @cached_property
    def heard(self) -> list[Lying]:
        """The tiles on the seat's three zones that are no part of play."""
        layout, seat = self.account.layout, self.seat
        near = (*layout.hands[seat], *layout.rivers[seat], *layout.melds[seat])
        return [lying for lying in near if lying.tag not in self._played]

    @cached_property
    def in_hand(self) -> list[Lying]:
        """Those that the hand's zone hears."""
        hand = self.account.layout.hands[self.seat]
        return [lying for lying in hand if lying.is_heard and not lying.origin and lying.tag not in self._played]

    @cached_property
    def drawn(self) -> list[Lying]:
        return [lying for lying, roles in self.roles.items() if roles is figures.CAME_AS_A_DRAW]

    def choices(self, count: int, unheard: int) -> list[tuple[float, list[Lying]]]:
        """Return the likeliest ways to take `count` of the heard tiles, with their odds."""
        places = self._places
        if (surplus := sum(not place.if_not for place in places.values()) - count) > 0:
            if unheard or surplus > sum(not action.tags for action in self._discards):
                return []
            # A hand may go on hearing a discard that its river has missed.
            places = {lying: place._replace(if_not=place.if_not or figures.STRAY) for lying, place in places.items()}
        if_left_out = {lying: place.if_not / place.if_held for lying, place in places.items() if place.if_not}
        loose = sorted(if_left_out, key=if_left_out.__getitem__, reverse=True)
        ways = islice(combinations(loose, len(places) - count), MOST_TRIED) if count <= len(places) else ()
        weighed = ((prod(map(if_left_out.__getitem__, way)), way) for way in ways)
        best = nlargest(MOST_CHOICES[unheard], weighed, key=itemgetter(0))
        if_all_held = prod(place.if_held for place in places.values())
        return [(if_all_held * odds, [lying for lying in places if lying not in left_out]) for odds, left_out in best]

    def completed(self, heard: list[Lying], missing: int, waiting: int = 0) -> Iterator[list[Lying]]:
        """Yield the tiles with each choice of unheard ones that may leave them `waiting` short of a winning hand."""
        kinds, rules = sorted(lying.tile.kind for lying in heard), self.account.rules

        def lacking(kinds: list[int], count: int, spare: int) -> set[tuple[int, ...]]:
            if not count + spare:
                return {()} if is_complete(kinds, rules) or is_unrelated(kinds) else set()
            wholes = completions(tuple(kinds), count + spare, rules)
            return {some for whole in wholes for some in combinations(whole, count)}

        found = lacking(kinds, missing, waiting)
        for wild in () if waiting else rules.wild_tiles:  # heard or not, it stands for one that completes the shape
            if any(lying.tile is wild for lying in heard):
                found |= lacking(sorted((Counter(kinds) - Counter([wild.kind])).elements()), missing, 1)
            elif missing:
                found |= {tuple(sorted((wild.kind, *others))) for others in lacking(kinds, missing - 1, 1)}
        for wanted in sorted(found):
            for faces in product(*([face for face in self.unheard if face.kind == kind] for kind in wanted)):
                if list(faces) == sorted(faces) and all(len(self.unheard[f]) >= faces.count(f) for f in faces):
                    yield [*heard, *map(Lying, faces)]

    def odds_of_unheard(self, face: Tile, missed: float = figures.MISSED) -> float:
        """It must be the one that came from the wall, among all that are unheard, and its tag must have failed."""
        failed = sum(missed + self.account.dead_odds[tag] for tag in self.unheard[face])
        return failed / self._pool

    @cached_property
    def unheard(self) -> dict[Tile, list[bytes]]:
        """The tags of each face that are not plainly elsewhere."""
        layout, tags = self.account.layout, defaultdict(list)
        gone = self._played | {lying.tag for lying in (*self.heard, *layout.pad)}
        # A hand may go on hearing a discard that its river has missed.
        throwers = [action.seat for action in self.play.actions[-1:] if not action.tags]
        hands = (hand for seat, hand in enumerate(layout.hands) if seat not in throwers)
        gone |= {lying.tag for hand in hands for lying in hand if lying.is_heard}
        for tag, tile in self.account.faces.items():
            if tag not in gone:
                tags[tile].append(tag)
        return dict(tags)

    @cached_property
    def roles(self) -> dict[Lying, Roles]:
        """What each tile may be, by when it came."""
        came = {lying: lying.came_at for lying in self._places}
        last = next((action for action in reversed(self.play.actions) if not action.is_supposed), None)
        has_just_discarded = last is not None and last.seat == self.seat and last.act is Act.DISCARD
        after = 0 if last is None else last.at + CLEARLY_MS if has_just_discarded else last.at - BURST_MS
        laid = [at for at in sorted(came.values()) if at >= after]
        if last is None and not self.account.is_flat_only:  # a dealer's fourteen tiles come together
            return dict.fromkeys(came, figures.CAME_WITH_THE_HAND)
        if self.account.is_flat_only and 2 * len(laid) > len(self.heard):
            usual, (until, late) = figures.CAME_WITH_THE_HAND, _apart_from_the_rest(laid)
        else:  # it stands, or has lain face down since its riichi
            usual, until, late = figures.CAME_EARLIER, self.ended_at, self.ended_at + 1
        return {
            lying: figures.CAME_LATE if at >= late else figures.CAME_AS_A_DRAW if after <= at <= until else usual
            for lying, at in came.items()
        }

    @cached_property
    def _pool(self) -> int:
        return sum(map(len, self.unheard.values()))

    @cached_property
    def _played(self) -> set[bytes]:
        melds = (meld for meld in self.account.melds if meld.at <= self.ended_at)
        return {tag for action in (*self.play.actions, *melds) for tag in action.tags}

    @cached_property
    def _discards(self) -> list[Action]:
        return list(self.play.discards_of(self.seat).values())

    @cached_property
    def _places(self) -> dict[Lying, Place]:
        thrown = (action.tiles[0] for action in self._discards if action.tiles[0].is_also_in_hand)
        # If such a tile is still in the hand, the discard that it was taken for went unheard.
        twice_heard = dict.fromkeys(thrown, Place(figures.PLAYED_WITH * figures.UNHEARD_DISCARD, 1))
        return twice_heard | {lying: self._place(lying) for lying in self.heard}

    def _place(self, lying: Lying) -> Place:
        account, last_at = self.account, self._discards[-1].at if self._discards else 0
        if lying in self.in_hand:
            # A hand that has just been laid down is all fresh, and is not taken for a wall.
            return Place(1, figures.STRAY * (lying.is_fresh and lying in self.in_hand[self.size - 1 :]))
        may_be_thrown = 1 if any(not action.tags for action in self._discards) else figures.STRAY
        if lying.is_also_in_hand:  # its two zones would not have noticed if it was thrown later
            was_thrown = any(not action.tags and action.at > lying.since for action in self._discards)
            return Place(figures.UNHEARD_DISCARD, 1) if was_thrown else Place(1, figures.STRAY)
        if lying.origin:
            return Place(figures.PLAYED_WITH, figures.STRAY)
        if lying.until is not None and lying in account.layout.hands[self.seat]:
            was_lifted = lying.until > max(last_at + CLEARLY_MS, self.play.last_at - SKEW_MS)
            # If the river missed the last discard, a tile that left by itself was that.
            others = (each.until for each in self.heard if each.until is not None and each is not lying)
            is_alone = all(abs(until - lying.until) > CLEARLY_MS for until in others)
            was_lifted &= not (is_alone and any(not action.tags for action in self._discards[-1:]))
            return Place(1, figures.STRAY) if was_lifted else Place(figures.FELL_SILENT, may_be_thrown)
        # A hand that is laid down may fall onto the zones beside it. The ending's odds allow for a tile being there.
        return Place(1 if lying.since > last_at else figures.STRAY, 1)


def _apart_from_the_rest(laid: list[int]) -> tuple[float, float]:
    """Return when a tile came alone before a hand was laid down, and when the first came after a pause."""
    is_pause = [after - before >= ALONE_MS for before, after in pairwise(laid)]
    stragglers = (laid[index + 1] for index in range(len(laid) // 2, len(is_pause)) if is_pause[index])
    return laid[0] if is_pause[:2] in ([True], [True, False]) else -inf, next(stragglers, inf)
