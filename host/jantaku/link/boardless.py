"""A table with no board: does for other sensors' lines what the firmware does for its own readings.

The host has no clock but readings, so the time between two lines becomes the readings that a board would have sent.
BACK goes down at 1000, and the next line is at 5000. Before that line, the table is given:

    1650 still    2200 BACK is held    2850 still    3500 still
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from jantaku.journal.fold import fold_reading, set_aside
from jantaku.language import InputError
from jantaku.link.sensor_lines import BUTTON_NUMBERS, INPUT_BITS, SensorLine
from jantaku.table import staff
from jantaku.table.commands import Command, Configure, TimeUp
from jantaku.table.panels import panels
from jantaku.table.readings import LONGEST_STEP_MS
from jantaku.table.table import Table
from jantaku_protocol import layout
from jantaku_protocol.layout import HELD, HOLD_MS, PRESSED, RELEASED, STILL_MS
from jantaku_protocol.messages import Button, Machine, Reading, Snapshot, SnapshotEnd, Still, Tray, Zone
from jantaku_protocol.ticks import TICKS_MASK

_PARTS = layout.HAS_TILES | layout.HAS_BUTTONS | layout.HAS_DISPLAYS | layout.HAS_TRAYS
_MINUTE_MS = 60_000


class BoardlessTable:
    def __init__(self, setup: Configure, is_flat_only: bool = False) -> None:
        self._parts = _PARTS | layout.FLAT_ONLY * is_flat_only
        self.table = Table()
        staff.apply(self.table, setup)
        self._now: int | None = None  # the sender's time, which may start anywhere
        self._board_clock = 0
        self._stills_due: list[int] = []
        self._down: set[tuple[int, int]] = set()  # by place and button
        self._holds_due: dict[tuple[int, int], int] = {}
        self._time_up_at: int | None = None
        self._games_started = 0

    def take(self, line: SensorLine) -> None:
        """Feed one line to the table.

        Raise InputError for a line from the past, and for a command that the table refuses.
        """
        at = line.at
        if self._now is None:
            self._report(at, lambda ticks: Snapshot(ticks, self._parts))
            self._report(at, SnapshotEnd)
        elif at < self._now:
            raise InputError(f"at: {at} is before the last line's {self._now}")
        self._pass_time(at)
        if (zone := line.zone) is not None:
            arrived, left = ([bytes.fromhex(tag) for tag in tags] for tags in (line.arrived, line.left))
            self._report(at, lambda ticks: Zone(ticks, zone, arrived, left))
        elif line.button is not None:
            self._move_button(at, (line.place, BUTTON_NUMBERS[line.button]), line.down)
        elif (points := line.tray) is not None:
            self._report(at, lambda ticks: Tray(ticks, line.place, points))
        elif (names := line.machine) is not None:
            self._report(at, lambda ticks: Machine(ticks, sum(INPUT_BITS[name] for name in names)))
        else:
            self._fold(at, Still)
            if line.command:
                self._obey(at, line.command)

    def shown(self) -> dict[str, Any]:
        state = self.table.state
        return {
            "panels": [panel._asdict() for panel in panels(self.table)],
            "game": state.game.report() if state.game else None,
            "prompt": self.table.prompt.ask,
            "step": state.step,
        }

    def _pass_time(self, until: int) -> None:
        while due := [event for event in self._timers() if event[0] <= until]:
            at, happen = min(due, key=lambda event: event[0])
            happen(at)

    def _timers(self) -> list[tuple[int, Callable[[int], None]]]:
        timers: list[tuple[int, Callable[[int], None]]] = [(at, self._note_still) for at in self._stills_due[:1]]
        timers += [(at, partial(self._note_hold, key)) for key, at in self._holds_due.items()]
        if self._time_up_at is not None:
            timers.append((self._time_up_at, self._call_time))
        return timers

    def _note_still(self, at: int) -> None:
        del self._stills_due[0]
        self._fold(at, Still)

    def _note_hold(self, key: tuple[int, int], at: int) -> None:
        del self._holds_due[key]
        self._report_edge(at, key, HELD)

    def _call_time(self, at: int) -> None:
        self._time_up_at = None
        self._fold(at, Still)
        if self.table.game_in_play:
            self._obey(at, TimeUp())

    def _move_button(self, at: int, key: tuple[int, int], down: bool) -> None:
        if down:
            self._down.add(key)
            self._holds_due[key] = at + HOLD_MS
            self._report_edge(at, key, PRESSED)
        elif key in self._down:
            self._down.remove(key)
            self._holds_due.pop(key, None)
            self._report_edge(at, key, RELEASED)
        else:  # BACK acts when it is let go, so one that was never down must not be reported
            self._fold(at, Still)

    def _report_edge(self, at: int, key: tuple[int, int], edge: int) -> None:
        on_show = self.table.dialogue.number
        self._report(at, lambda ticks: Button(ticks, *key, edge, on_show))

    def _report(self, at: int, reading: Callable[[int], Reading]) -> None:
        """Fold a reading that changes something, and start counting the stillness afresh."""
        self._stills_due = [at + wait for wait in STILL_MS]
        self._fold(at, reading)

    def _fold(self, at: int, reading: Callable[[int], Reading]) -> None:
        gap = 0 if self._now is None else at - self._now
        # The table takes a longer step for a board's reboot, and shortens it. Here the time has really passed.
        step = min(gap, LONGEST_STEP_MS)
        self.table.state.now += gap - step
        self._now, self._board_clock = at, (self._board_clock + step) & TICKS_MASK
        fold_reading(self.table, reading(self._board_clock))
        self._after_event(at)

    def _obey(self, at: int, command: Command) -> None:
        try:
            staff.apply(self.table, command)
        except InputError:
            raise
        except Exception as error:
            set_aside(self.table, error)
            raise InputError("a fault in Jantaku stopped this command. Enter this hand's result") from error
        finally:
            self._after_event(at)

    def _after_event(self, at: int) -> None:
        state = self.table.state
        state.decisions.clear()  # no journal takes them
        if state.game and state.games_started != self._games_started:
            self._games_started, minutes = state.games_started, state.game.rules.game.time_limit_minutes
            self._time_up_at = at + minutes * _MINUTE_MS if minutes else None
