"""All that a hand is judged on, beside where its tiles have been."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from jantaku.referee.entry import can_afford_riichi
from jantaku.referee.facts import Riichis
from jantaku.referee.hand import Offence
from jantaku.referee.sanctions import Ruling, Sanctions
from jantaku.referee.scoresheet import Scoresheet
from jantaku.referee.standing import PlayedHand, Standing
from jantaku.rules.ruleset import Ruleset
from jantaku.rules.tiles import Tile
from jantaku.table.notes import Disposal, HandNotes, Statement
from jantaku.table.paid_hands import paid_hands
from jantaku.table.prompts import Ask
from jantaku.table.sticks import Sticks
from jantaku.tracker.actions import Press, Presses


@dataclass(frozen=True, eq=False)
class Case:
    sheet: Scoresheet
    notes: HandNotes
    places: tuple[int, ...]  # of each seat
    corrections: dict[bytes, Tile]
    sticks_speak: bool = False

    @property
    def rules(self) -> Ruleset:
        return self.sheet.rules

    @cached_property
    def everyone(self) -> tuple[int, ...]:
        return tuple(range(self.rules.players))

    @cached_property
    def sanctions(self) -> Sanctions:
        return Sanctions.of(self.rules, self.sheet.rulings_in_play)

    @cached_property
    def disposals(self) -> list[tuple[Ruling, Disposal]]:
        in_force = {ruling.number: ruling for ruling in self.sheet.rulings_in_play}
        return [
            (in_force[disposal.ruling], disposal) for disposal in self.notes.disposals if disposal.ruling in in_force
        ]

    @cached_property
    def overruled(self) -> list[Offence]:
        return [ruling.offence for ruling in self.sheet.rulings_in_play if not ruling.upheld]

    @cached_property
    def presses(self) -> Presses:
        """Those that no ruling has disposed of."""
        gone = {(ruling.offence.seat, disposal.press_at) for ruling, disposal in self.disposals}

        def live(presses: tuple[Press, ...]) -> tuple[Press, ...]:
            return tuple(press for press in presses if (press.seat, press.at) not in gone)

        pressed = self.notes.presses
        return Presses(live(pressed.riichi + self._riichi_without_a_press), pressed.calls, live(pressed.wins))

    @cached_property
    def sticks(self) -> Sticks:
        now, fined = self.sheet.game.standing, self.sanctions.fined
        levels = tuple(score - fined[seat] for seat, score in enumerate(now.scores))
        return Sticks(self.notes.trays, levels, self.rules, self.notes.presses.wins)

    @cached_property
    def unpressed_sticks(self) -> list[Press]:
        """The sticks that are out with no press of riichi."""
        pressed = {press.seat for press in self.notes.presses.riichi}
        return [stick for stick in self.sticks.sticks_out if stick.seat not in pressed]

    def answer_to(self, statement: Statement) -> bool | None:
        return dict(self.notes.answers).get(statement)

    @property
    def _riichi_without_a_press(self) -> tuple[Press, ...]:
        """The sticks that count as riichi, and the riichi that a player has owned to when asked."""
        answers = {
            stick: self.answer_to(Statement(Ask.RIICHI, stick.seat, number=stick.at)) for stick in self.unpressed_sticks
        }
        sticks = [
            stick._replace(is_confirmed=bool(yes))
            for stick, yes in answers.items()
            if yes or (self.sticks_speak and yes is None)
        ]
        owned_to = [seat for seat in self.everyone if self.answer_to(Statement(Ask.RIICHI, seat))]
        return (*sticks, *(Press.unshown(seat, is_confirmed=True) for seat in owned_to))

    @cached_property
    def is_being_paid(self) -> bool:
        return self.sticks_speak and self.sticks.paying_since is not None

    @cached_property
    def is_balanced(self) -> bool:
        """Whether the sticks have stopped moving between trays. The house may lend to one that is empty."""
        sticks = self.sticks
        return sticks.is_balanced(self.standing.deposits) or (not all(sticks.trays) and bool(sticks.gainers))

    def was_it_a_win(self, seat: int) -> Statement:
        return Statement(Ask.WON, seat, number=self.sticks.paying_since or 0)

    @cached_property
    def claims(self) -> tuple[Press, ...]:
        """Where the sticks speak, whoever is being paid claims as surely as whoever presses."""
        pressed, since = self.presses.wins, self.sticks.paying_since
        if since is None or not self.sticks_speak:
            return pressed
        unpressed = (seat for seat in self.sticks.gainers if all(press.seat != seat for press in pressed))
        paid = (seat for seat in unpressed if self.answer_to(self.was_it_a_win(seat)) is not False)
        return (*pressed, *(Press(seat, since, by_sticks=True) for seat in paid))

    def was_found_true(self, claim: Offence) -> bool:
        """Whether the table has already heard that this claim is no foul."""
        true = (ruling.offence for ruling, disposal in self.disposals if not ruling.upheld and disposal.press_at)
        return any((earlier.seat, earlier.turn) == (claim.seat, claim.turn) for earlier in true)

    @cached_property
    def standing(self) -> Standing:
        """With the points that each seat has for a riichi. Nothing that came after one makes it unaffordable."""
        now, fined = self.sheet.game.standing, self.sanctions.fined
        in_hand = (score - fined[seat] for seat, score in enumerate(now.scores))
        scores = tuple(self.notes.points_at_riichi.get(seat, points) for seat, points in enumerate(in_hand))
        return replace(now, scores=scores)

    @cached_property
    def riichis_pressed(self) -> Riichis:
        """What the buttons alone say."""
        return self.riichis_without(self.notes.void_riichi)

    def riichis_without(self, void: Collection[Press]) -> Riichis:
        declared: dict[int, bool] = {}
        for press in self.presses.riichi:
            is_taken = self.rules.riichi.one_open_riichi and any(declared.values())
            is_open = press.held and "open-riichi" in self.rules.worths and not is_taken
            points = self.standing.scores[press.seat]
            if press not in void and can_afford_riichi(points, is_open, self.rules):
                declared[press.seat] = is_open
        seats = tuple(sorted(declared))
        return Riichis(seats, tuple(seat for seat in seats if declared[seat]))

    @cached_property
    def paid_hands(self) -> list[PlayedHand]:
        return paid_hands(self.sheet, self.sticks, self.riichis_pressed, self.notes.wareme)
