"""Where each tag has been heard, and from when until when."""

from dataclasses import dataclass, field

from jantaku.sensors.figures import LASTING_MS, REJOIN_MS

MAX_STAYS = 12  # of one tag, so that a babbling board cannot fill memory


@dataclass(slots=True)
class Stay:
    """A time in which one zone heard one tag. Short silences are part of it."""

    zone: int
    since: int
    until: int | None = None  # None while the zone hears it

    def is_lasting(self, now: int) -> bool:
        return (now if self.until is None else self.until) - self.since >= LASTING_MS


@dataclass
class Sightings:
    stays: dict[bytes, list[Stay]] = field(default_factory=dict)  # of each tag, oldest first
    heard: dict[bytes, list[Stay]] = field(default_factory=dict)  # those that have not ended

    @classmethod
    def of(cls, stays: dict[bytes, list[Stay]]) -> "Sightings":
        unended = {tag: [stay for stay in own if stay.until is None] for tag, own in stays.items()}
        return cls(stays, {tag: own for tag, own in unended.items() if own})

    def arrive(self, tag: bytes, zone: int, now: int) -> bool:
        """Return whether the tile is new to that zone. One that was lifted or missed there has not moved."""
        stays = self.stays.setdefault(tag, [])
        for stay in reversed(stays):
            if stay.zone != zone:
                continue
            if stay.until is None:
                return False
            if now - stay.until <= REJOIN_MS or stay.is_lasting(now):
                stay.until = None
                self.heard.setdefault(tag, []).append(stay)
                return False
            break
        if len(stays) >= MAX_STAYS and (ended := [stay for stay in stays if stay.until is not None]):
            stays.remove(min(ended, key=lambda stay: (stay.until or 0) - stay.since))
        stays.append(stay := Stay(zone, now))
        self.heard.setdefault(tag, []).append(stay)
        return True

    def leave(self, tag: bytes, zone: int, now: int) -> None:
        hearing = self.heard.get(tag, [])
        for stay in hearing:
            if stay.zone == zone:
                stay.until = now
                hearing.remove(stay)
                if not hearing:
                    del self.heard[tag]
                return

    def count_at_rest(self, zone: int, now: int) -> int:
        """A zone is slow to say that a tag has gone, so while tiles are swept it seems to hear more than it can."""
        return sum(stay.zone == zone and stay.is_lasting(now) for stays in self.heard.values() for stay in stays)

    def forget_history(self, tag: bytes) -> None:
        """Keep only the zones that hear the tag now."""
        if tag in self.heard:
            self.stays[tag] = list(self.heard[tag])
        else:
            self.stays.pop(tag, None)

    def as_they_were(self, time: int) -> "Sightings":
        earlier = {
            tag: [
                Stay(stay.zone, stay.since, stay.until if stay.until is not None and stay.until <= time else None)
                for stay in stays
                if stay.since <= time
            ]
            for tag, stays in self.stays.items()
        }
        return Sightings.of({tag: stays for tag, stays in earlier.items() if stays})
