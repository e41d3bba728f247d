"""The tiles on a table from hand to hand: which set is in play, when it was cleared away, and which tags are silent."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from jantaku.rules.ruleset import HAND_SIZE
from jantaku.sensors import figures
from jantaku.sensors.figures import DEAD_AFTER_HANDS, ECHO_MS, LEAVING_MS, MOST_LEFT_BEHIND, NEVER_HEARD, SWEEP_PAUSE_MS
from jantaku.sensors.sightings import Sightings, Stay
from jantaku.sensors.tile_sets import TileSets
from jantaku_protocol.layout import DORA_PAD, HAND, MELDS, RIVER, ZONES, area_of, zone_of

MAX_TAGS = 600  # more than any table holds, so that a babbling board cannot fill memory
MAX_RESTARTS = 50


@dataclass
class Scene:
    sets: TileSets = field(default_factory=TileSets)
    sightings: Sightings = field(default_factory=Sightings)  # only the set in play has a history
    snapshot: list[tuple[bytes, int]] | None = None  # tag and zone, while a snapshot comes in
    restarts: list[int] = field(default_factory=list)  # when a snapshot found tiles that had moved unwatched
    in_play: int | None = None
    swept_at: int | None = None  # when the tiles last lay at rest, if they were cleared with the hand unsettled
    spent: set[int] = field(default_factory=set)  # sets whose hand is over, and which are still on the table
    silent_hands: dict[bytes, int] = field(default_factory=dict)  # of its own set, since each tag was heard
    ever_heard: set[bytes] = field(default_factory=set)  # since enrolment
    fullest_river: int = 0  # the most tags that a river has been heard to hold. The four have one design of antenna
    moved_at: int = field(default=0, compare=False)  # when a tile in play last came, or a spent one went
    changes: int = field(default=0, compare=False)  # counts the readings about that set

    def sense(self, zone: int, arrived: list[bytes], left: list[bytes], now: int) -> None:
        if zone >= ZONES:
            return
        if self.snapshot is not None:
            self.snapshot += [(tag, zone) for tag in arrived if len(self.snapshot) < MAX_TAGS]
            return
        sightings, set_of = self.sightings, self.sets.set_of
        for tag in left:
            sightings.leave(tag, zone, now)
            if set_of.get(tag, -1) == self.in_play:
                self.changes += 1
            else:
                sightings.forget_history(tag)
        for tag in arrived:
            number = set_of.get(tag, -1)
            if number >= 0:
                self.ever_heard.add(tag)
            elif len(sightings.heard) >= MAX_TAGS:
                continue
            has_moved = sightings.arrive(tag, zone, now)
            if number == self.in_play:
                self.changes += 1
                self.moved_at = now if has_moved else self.moved_at
            elif number in self.spent or self.in_play is None:
                # A count that fell during a hand would tell staff of a concealed tile.
                self.silent_hands.pop(tag, None)
        if arrived and area_of(zone) == RIVER:
            self.fullest_river = max(self.fullest_river, sightings.count_at_rest(zone, now))
        if self.swept_at is not None or (left and 2 * len(sightings.heard) <= len(sightings.stays) + MOST_LEFT_BEHIND):
            self.notice_sweep(now)
        if self.spent and left:
            lying = Counter(map(set_of.get, sightings.heard))
            self.spent = {number for number in self.spent if lying[number] > MOST_LEFT_BEHIND}
            self.moved_at = now

    def end_snapshot(self, now: int) -> None:
        """Whatever differs from the last picture happened while nobody was watching."""
        if self.snapshot is None:
            return
        present, self.snapshot = set(self.snapshot), None
        known = {(tag, stay.zone) for tag, stays in self.sightings.heard.items() for stay in stays}
        new_in_hands = Counter(self.sets.set_of.get(tag) for tag, zone in present - known if area_of(zone) == HAND)
        # Such a set was cleared and dealt again. Some of its tiles lie where they did before, but only by chance.
        dealt_again = {number for number in self.spent if new_in_hands[number] >= HAND_SIZE}
        kept = {(tag, zone) for tag, zone in known & present if self.sets.set_of.get(tag) not in dealt_again}
        for tag, zone in sorted(known - kept):
            self.sense(zone, [], [tag], now)
        for tag, zone in sorted(present - kept):
            self.sense(zone, [tag], [], now)
        if present != known:
            self.restarts = [*self.restarts[-MAX_RESTARTS:], now]

    def find_deal(self, places: tuple[int, ...], now: int, is_flat_only: bool) -> bool:
        """Put a set in play once the hands are dealt or, where they cannot be heard, once play shows."""
        set_of, heard = self.sets.set_of, self.sightings.heard
        if len(heard) < HAND_SIZE and not is_flat_only:
            return False
        lying = [(set_of.get(tag), stays[0]) for tag, stays in heard.items()]
        if is_flat_only:  # one tile is all there is to go by, so it must be new, and have stayed
            lying = [(number, stay) for number, stay in lying if self.moved_at <= stay.since <= now - ECHO_MS]
        counts = Counter([(number, stay.zone) for number, stay in lying])
        for number in set(range(len(self.sets.sets))) - self.spent:
            # Melds count, since the board may have missed the start of play.
            hands = [counts[number, zone_of(place, HAND)] + counts[number, zone_of(place, MELDS)] for place in places]
            has_begun = counts[number, DORA_PAD] or any(counts[number, zone_of(place, RIVER)] for place in places)
            # One hand may be in its owner's fingers, and the others short of their flowers.
            is_nearly_dealt = sum(size >= HAND_SIZE - 4 for size in hands) >= len(places) - 1
            is_dealt = min(hands) >= HAND_SIZE - 3 and sum(hands) >= (HAND_SIZE - 1) * len(places)
            if (has_begun or max(hands) >= HAND_SIZE) if is_flat_only else is_dealt or (has_begun and is_nearly_dealt):
                self.in_play, self.spent, self.moved_at = number, set(), now
                return True
        return False

    def notice_sweep(self, now: int, is_machine_open: bool = False) -> None:
        """The table has been cleared when three tiles in four have gone, or half of them if the machine says so."""
        if self.in_play is None:
            return
        faces, heard = self.sets.faces[self.in_play], self.sightings.heard
        until = now if self.swept_at is None else self.swept_at
        lasting = [
            (tag, stays)
            for tag, own in self.sightings.stays.items()
            if tag in faces and (stays := [stay for stay in own if stay.since <= until and stay.is_lasting(now)])
        ]
        goings = sorted(max(stay.until or 0 for stay in stays) for _, stays in lasting if all(s.until for s in stays))
        if self.swept_at is not None:
            self.swept_at = None if 2 * len(goings) < len(lasting) else self.swept_at  # they are back
        elif len(lasting) <= MOST_LEFT_BEHIND:
            if faces.keys().isdisjoint(heard):  # it was no deal
                self._put_set_away()
        elif 4 * len(goings) >= (2 if is_machine_open else 3) * len(lasting):
            began = goings.pop()
            while goings and began - goings[-1] <= SWEEP_PAUSE_MS:
                began = goings.pop()
            self.swept_at = began - LEAVING_MS

    def raise_walls(self, now: int) -> None:
        """A new hand begins, unless the last still lies there. Some machines raise the walls after they have dealt."""
        heard = self.sightings.heard.items()
        in_hands = Counter(self.sets.set_of.get(tag) for tag, stays in heard if area_of(stays[0].zone) == HAND)
        self.spent = {number for number in self.spent if in_hands[number] >= HAND_SIZE}
        self.notice_sweep(now, is_machine_open=True)

    def end_hand(self) -> None:
        if self.in_play is None:
            return
        faces, heard = self.sets.faces[self.in_play], self.sightings.heard
        if sum(tag in heard for tag in faces) > MOST_LEFT_BEHIND:
            self.spent.add(self.in_play)
        for tag in faces:
            if tag in self.sightings.stays:
                self.silent_hands.pop(tag, None)
            else:
                self.silent_hands[tag] = self.silent_hands.get(tag, 0) + 1
        self._put_set_away()

    def _put_set_away(self) -> None:
        for tag in list(self.sightings.stays):
            self.sightings.forget_history(tag)
        self.in_play, self.swept_at, self.restarts = None, None, []

    def dead_tags(self, number: int) -> frozenset[bytes]:
        return frozenset(tag for tag in self.sets.faces[number] if self.silent_hands.get(tag, 0) >= DEAD_AFTER_HANDS)

    def dead_odds(self, number: int, is_flat_only: bool) -> dict[bytes, float]:
        """Return the odds that each tag of a set is dead, if it is not heard in this hand either."""
        odds = dict.fromkeys(self.sets.faces[number], figures.ONCE_HEARD)
        odds |= dict.fromkeys(odds.keys() - self.ever_heard, NEVER_HEARD)
        for tag in odds.keys() & self.silent_hands:
            hands = min(self.silent_hands[tag], 3 * DEAD_AFTER_HANDS)
            silence = (figures.SILENT_FLAT_HAND if is_flat_only else figures.SILENT_HAND) ** hands
            odds[tag] = min(1, max(odds[tag] * silence, NEVER_HEARD * (hands >= DEAD_AFTER_HANDS)))
        return odds

    def strays(self) -> Iterator[tuple[bytes, Stay]]:
        """Yield the tags on the table during a hand that are not of the set in play."""
        if self.in_play is not None:
            for tag, stays in self.sightings.heard.items():
                if self.sets.set_of.get(tag) != self.in_play:
                    yield tag, stays[0]
