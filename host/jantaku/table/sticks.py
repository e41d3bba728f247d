"""What the trays say of a hand: whose stick is out, and what has been paid."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from jantaku.referee.standing import PlayedHand
from jantaku.rules.ruleset import Ruleset
from jantaku.tracker.actions import Press

SAME_PAYMENT_MS = 10_000  # trays that change within this of each other are paying each other
LONGEST_PAYMENT_MS = 60_000  # from the first stick that is moved at the end of a hand to the last
MAX_READINGS = 200  # in one hand


class TrayReading(NamedTuple):
    seat: int
    at: int
    points: int


@dataclass(frozen=True)
class Sticks:
    readings: tuple[TrayReading, ...]  # from the deal on
    levels: tuple[int, ...]  # what each tray should hold until its riichi or the payments
    rules: Ruleset
    claims: tuple[Press, ...] = ()  # of WIN

    @cached_property
    def trays(self) -> tuple[int, ...]:
        """Empty unless every seat has one."""
        latest = {reading.seat: reading.points for reading in self.readings}
        return tuple(latest[seat] for seat in range(len(self.levels))) if len(latest) == len(self.levels) else ()

    @property
    def moved_at(self) -> int:
        return self.readings[-1].at if self.readings else 0

    @cached_property
    def sticks_out(self) -> tuple[Press, ...]:
        """A tray that is short of just one deposit has put out a stick, unless it has had that back."""
        out: dict[int, Press] = {}
        last: dict[int, int] = {}
        for seat, at, points in self.readings:
            missing = self.levels[seat] - points
            if last.get(seat) == self.levels[seat] and missing in self._deposits:
                out.setdefault(seat, Press(seat, at, missing != self.rules.riichi.deposit, by_sticks=True))
            elif not missing and seat in out and not self._is_refilled_by_payment(out[seat], at):
                del out[seat]
            last[seat] = points
        return tuple(sorted(out.values(), key=lambda stick: stick.at))

    @cached_property
    def paying_since(self) -> int | None:
        """When the trays began to hold what no riichi explains. Trays that were wrong from the deal say nothing."""
        since, latest, were_level = None, {}, False
        for seat, at, points in self.readings:
            latest[seat] = points
            if all(self.levels[each] - held in (0, *self._deposits) for each, held in latest.items()):
                since, were_level = None, len(latest) == len(self.levels)
            elif were_level and since is None:
                since = at
        return since

    @property
    def gainers(self) -> list[int]:
        return [seat for seat, held in enumerate(self.trays) if held > self.levels[seat]]

    @property
    def losers(self) -> list[int]:
        return [seat for seat, held in enumerate(self.trays) if held < self.levels[seat]]

    def have_only_these_paid(self, payers: tuple[int, ...]) -> bool:
        """Whether no other tray is short, but for a riichi stick."""
        return set(self.losers) - {stick.seat for stick in self.sticks_out} <= set(payers)

    def last_moved(self, seat: int) -> int:
        return max(reading.at for reading in self.readings if reading.seat == seat)

    def is_balanced(self, deposits: int) -> bool:
        """Whether all that has left a tray has reached another, or lies on the table as riichi."""
        out = {stick.seat: self.rules.riichi_cost(stick.held) for stick in self.sticks_out}
        is_anyone_paid = any(held > self.levels[seat] - out.get(seat, 0) for seat, held in enumerate(self.trays))
        return is_anyone_paid and -deposits <= sum(self.levels) - sum(self.trays) <= sum(out.values())

    def is_half_paid(self, deposits: int) -> bool:
        """Sticks are still on their way. With an empty tray that cannot be told, as the house may lend."""
        return self.paying_since is not None and all(self.trays) and not self.is_balanced(deposits)

    def excess(self, hand: PlayedHand) -> list[int]:
        """How much more each tray holds than it should once that hand is paid.

        A player who goes below zero pays what they have. The rest may be lent by the house, or left owing.
        """
        over = [held - max(0, due) for held, due in zip(self.trays, hand.scores, strict=False)]
        owing = -sum(min(0, due) for due in hand.scores)
        is_owed = [gain > 0 and -owing <= amount < 0 for gain, amount in zip(hand.payments, over, strict=False)]
        return [0 if owed else amount for owed, amount in zip(is_owed, over, strict=True)]

    def have_paid(self, hand: PlayedHand, in_full: bool = False) -> bool:
        if in_full:
            return self.trays == tuple(max(0, due) for due in hand.scores)
        return bool(self.trays) and not any(self.excess(hand))

    @cached_property
    def _deposits(self) -> tuple[int, ...]:
        opened = (self.rules.riichi.open_deposit,) * ("open-riichi" in self.rules.worths)
        return tuple(deposit for deposit in (self.rules.riichi.deposit, *opened) if deposit)

    def _is_refilled_by_payment(self, stick: Press, at: int) -> bool:
        """A tray in riichi is level again on its way to a gain. A winner may take their own stick well beforehand."""
        if any(claim.seat == stick.seat and claim.at <= at for claim in self.claims):
            return True
        if self.paying_since is None or self._was_change(stick, min(at, self.paying_since - 1)):
            return False
        return at >= self.paying_since - (LONGEST_PAYMENT_MS if stick.seat in self.gainers else SAME_PAYMENT_MS)

    def _was_change(self, stick: Press, until: int) -> bool:
        """It went straight into another tray."""
        until = min(until, stick.at + SAME_PAYMENT_MS)
        soon = (reading for reading in self.readings if stick.at <= reading.at <= until)
        return any(points > self.levels[seat] for seat, _, points in soon)
