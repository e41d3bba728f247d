"""Everything that a table remembers, and the changes that buttons and commands share."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from jantaku.language import InputError, Text
from jantaku.referee.facts import NO_RIICHI, Facts, Riichis
from jantaku.referee.game import Game
from jantaku.referee.hand import Offence
from jantaku.referee.sanctions import Ruling
from jantaku.referee.scoresheet import Scoresheet
from jantaku.referee.standing import Standing
from jantaku.rules.fouls import Foul
from jantaku.rules.ruleset import Ruleset
from jantaku.rules.tiles import Tile
from jantaku.sensors.figures import CLEARLY_MS
from jantaku.sensors.scene import Scene
from jantaku.sensors.tile_sets import TileSets
from jantaku.table.case import Case
from jantaku.table.decisions import Decision
from jantaku.table.notes import Disposal, HandNotes
from jantaku.table.sticks import MAX_READINGS, TrayReading
from jantaku.tracker.actions import Press
from jantaku_protocol.layout import FLAT_ONLY, HAS_BUTTONS, HAS_TILES, HAS_TRAYS, JAMMED, PLACES

PLAYERS = "table"  # who a decision is by, when the buttons made it
_CLAIM_FOULS = (Foul.FALSE_WIN_SHOWN, Foul.FALSE_WIN_CALLED, Foul.FALSE_WIN_IN_RIICHI, Foul.RON_ON_CHECK_TILE)
_TAKEN_BACK = (Foul.RIICHI_TAKEN_BACK, Foul.RIICHI_TAKEN_BACK_LATE)


@dataclass
class StickWatch:
    """What a table that reads only its scores knows of its sticks, beside the counts on its sheet."""

    are: Literal["unknown", "shared-out", "left-over"] = "unknown"  # the last is as a game that has ended left them
    moved_at: int = 0
    has_paused: bool = False  # this and the next are since the last count
    has_gap: bool = False


@dataclass
class TableState:
    now: int = 0  # milliseconds; unlike the board's clock it never wraps or restarts
    board_clock: int | None = None
    parts: int = 0
    machine: int = 0  # what the table's own machine is doing
    next_rules: Ruleset = field(default_factory=Ruleset)
    next_sets: TileSets = field(default_factory=TileSets)
    sticks_speak: bool = False  # a stick declares a riichi, and a payment declares and accepts a result
    scene: Scene = field(default_factory=Scene)
    corrections: dict[bytes, Tile] = field(default_factory=dict)  # for this game; replaced, never changed

    sheet: Scoresheet | None = None  # the last game's stays until the next starts
    games_started: int = 0
    places: tuple[int, ...] = ()  # of each seat
    names: tuple[str, ...] = ("",) * PLACES  # at each place
    seated: bool = True  # staff have seen to the names since the last game ended
    joined: list[int] = field(default_factory=list)  # places, in the order that they pressed OK
    notes: HandNotes = field(default_factory=HandNotes)
    step: int = 0  # counts changes to the sheet, so that a form sent twice acts once
    rulings_made: int = 0
    result_on_show: bool = False  # a result from the console stays on the displays until a button is pressed
    paused: bool = False
    reported_chombo: int | None = None  # the seat that a player's phone has named, until staff decide
    repaired: bool = False  # what was stored of this table was damaged, and staff have not yet been told

    last_press: dict[int, int] = field(default_factory=dict)  # the time, by place and button
    held: set[int] = field(default_factory=set)
    comparing: dict[int, int] = field(default_factory=dict)  # places that show the differences, and since when
    calling_staff: set[int] = field(default_factory=set)
    last_game_calls: set[int] = field(default_factory=set)
    trays: dict[int, int] = field(default_factory=dict)
    tray_off_since: dict[int, int] = field(default_factory=dict)
    stick_watch: StickWatch = field(default_factory=StickWatch)

    decisions: list[Decision] = field(default_factory=list)  # until the journal takes them
    seen_at_press: dict[int, int] = field(default_factory=dict, compare=False)  # each button's last prompt number
    _case: Case | None = field(default=None, repr=False, compare=False)

    @property
    def game(self) -> Game | None:
        return self.sheet.game if self.sheet else None

    @property
    def in_play(self) -> Scoresheet:
        if self.sheet is None or self.sheet.game.is_over:
            raise InputError("no game is in play at this table", "この卓は対局中ではありません")
        return self.sheet

    @property
    def case(self) -> Case:
        """The same object for as long as nothing in it changes."""
        assert self.sheet is not None
        last = self._case
        if last and last.sheet is self.sheet and last.notes is self.notes and last.corrections is self.corrections:
            return last
        self._case = Case(self.sheet, self.notes, self.places, self.corrections, self.sticks_speak)
        return self._case

    @property
    def misfit(self) -> Text | None:
        return self.next_sets.misfit(self.next_rules) if self.parts & HAS_TILES else None

    @property
    def is_flat_only(self) -> bool:
        """Whether the antennas hear no standing tile, so that a hand is first heard when it is laid down."""
        return bool(self.parts & FLAT_ONLY)

    @property
    def reads_only_scores(self) -> bool:
        return self.parts & (HAS_TRAYS | HAS_TILES | HAS_BUTTONS) == HAS_TRAYS

    @property
    def is_jammed(self) -> bool:
        return bool(self.machine & JAMMED)

    @property
    def follows_tiles(self) -> bool:
        return self.scene.in_play is not None and not self.notes.by_hand

    @property
    def swept_at(self) -> int | None:
        """When the tiles last lay at rest. What went just before WIN was pressed was still play, and no clearing."""
        if (began := self.scene.swept_at) is None:
            return None
        return max([began, *(press.at for press in self.notes.presses.wins if press.at - began <= CLEARLY_MS)])

    def first_dealer(self, places: list[int]) -> int:
        """The next in turn where the deal rotates; otherwise whoever joined first."""
        if self.next_rules.game.first_dealer == "rotates" and self.places:
            return min(places, key=lambda place: (place - self.places[0] - 1) % PLACES)
        return places[0]

    def start_game(self, places: list[int], first: int, opening: Standing | None = None) -> None:
        self.places = tuple(sorted(places, key=lambda place: (place - first) % PLACES))
        self.revise(Scoresheet.start(self.next_rules, tuple(self.names[place] for place in self.places), opening))
        self.end_hand()
        self.scene.sets, self.corrections = self.next_sets, {}
        self.games_started += 1
        self.last_game_calls, self.paused = set(), False

    def revise(self, sheet: Scoresheet) -> None:
        was_in_play = self.sheet is not None and not self.sheet.game.is_over
        if self.sheet is None or sheet.game.standing != self.sheet.game.standing:
            self.tray_off_since, self.result_on_show = {}, False
        if self.sheet is None or sheet.game.is_over or len(sheet.game.hands) != len(self.sheet.game.hands):
            self.reported_chombo = None  # It was about another hand.
        if not sheet.game.is_over:
            self.joined, self.seated = [], True
            if self.sheet and not was_in_play:  # the next game's players may have been named since
                self.seat_its_players(sheet)
        elif was_in_play:
            self.seated, self.paused = False, False
            if sheet.counted:
                is_even = sheet.counts[-1].scores == Standing.opening(sheet.rules).scores
                self.stick_watch.are = "shared-out" if is_even else "left-over"
        points = self.case.standing.scores if was_in_play and self.case.presses.riichi else ()
        self.sheet = sheet
        self.step += 1
        if points:
            at_riichi = {press.seat: points[press.seat] for press in self.case.presses.riichi}
            self.notes = replace(self.notes, points_at_riichi=at_riichi)

    def seat_its_players(self, sheet: Scoresheet) -> None:
        seated = dict(zip(self.places, sheet.players, strict=True))
        self.names = tuple(seated.get(place, "") for place in range(len(self.names)))

    def record(
        self, facts: Facts, seen: Riichis = NO_RIICHI, moves: tuple[str, ...] = (), ura: tuple[Tile, ...] = ()
    ) -> None:
        sheet = self.in_play
        self.revise(sheet.record(facts, seen, moves, ura))
        if sheet.undone is None:
            self.end_hand()

    def end_hand(self) -> None:
        self.scene.end_hand()
        self.notes = HandNotes()
        self.take_up_sets()

    def take_up_sets(self) -> None:
        """A lost tile may be replaced during a game, but not under a hand that is being played."""
        is_between_hands = self.sheet and self.scene.in_play is None and self.scene.sets is not self.next_sets
        if self.sheet and is_between_hands and not self.next_sets.misfit(self.sheet.rules):
            self.scene.sets = self.next_sets

    def next_ruling_number(self) -> int:
        self.rulings_made += 1
        return self.rulings_made

    def rule(self, offence: Offence, upheld: bool, by: str, suspicion: Offence | None = None) -> None:
        """`suspicion` is what the table had asked about, if it had."""
        sheet, notes = self.in_play, self.notes
        ruling = Ruling(self.next_ruling_number(), offence, upheld, by)
        if sheet.undone is None:
            pressed = [press for press in self._presses_ended_by(ruling, suspicion) if press.seat == offence.seat]
            # The same riichi may be taken back again, so that question is never closed.
            closed = None if suspicion in notes.taken_back else suspicion
            self.notes = replace(
                notes,
                disposals=(*notes.disposals, Disposal(ruling.number, closed, pressed[-1].at if pressed else None)),
                taken_back=tuple(waiting for waiting in notes.taken_back if waiting != suspicion),
                shown=None,
                withdrawn=notes.withdrawn - {offence.seat},
                answers=notes.answers_about_sticks,
            )
        self.revise(sheet.with_rulings((*sheet.rulings, ruling)))

    def note_trays(self, places: Iterable[int]) -> None:
        seated = (place for place in places if place in self.places and place in self.trays)
        readings = [TrayReading(self.places.index(place), self.now, self.trays[place]) for place in seated]
        kept = self.notes.trays
        if readings:  # a tray that flickers loses the middle of its history
            self.notes = replace(
                self.notes,
                trays=(*kept[: MAX_READINGS // 2], *kept[MAX_READINGS // 2 :][-MAX_READINGS // 2 :], *readings),
            )

    def keep_tiles(self) -> None:
        if self.notes.judged_at is None and self.follows_tiles:
            self.notes = replace(self.notes, judged_at=self.now if self.swept_at is None else self.swept_at)

    def release_tiles(self) -> None:
        if self.notes.judged_at is not None:
            self.notes = replace(self.notes, judged_at=None)

    def _presses_ended_by(self, ruling: Ruling, suspicion: Offence | None) -> tuple[Press, ...]:
        foul, presses = ruling.offence.foul, self.case.presses
        is_void = "void" in self.case.rules.fouls.penalties(foul)
        if foul in _TAKEN_BACK:
            return presses.riichi if ruling.upheld and not is_void else ()
        if foul is Foul.SILENT_RIICHI and not self.follows_tiles:  # with tiles, the tracker knows which riichi is meant
            return presses.riichi if ruling.upheld and is_void else ()
        voids_claim = ruling.upheld and is_void and suspicion is not None
        return presses.wins if foul in _CLAIM_FOULS or voids_claim else ()
