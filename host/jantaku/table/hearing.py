"""All that the table weighs at one moment of a hand. `verdict.py` says what follows from it."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property

from jantaku.referee import judge
from jantaku.referee.facts import Facts
from jantaku.referee.hand import Offence
from jantaku.referee.moves import Act
from jantaku.referee.outcome import winners
from jantaku.referee.standing import PlayedHand
from jantaku.rules.fouls import Foul
from jantaku.scoring.shapes import waits
from jantaku.sensors.figures import ECHO_MS, LATE_STICK_MS, NEGLIGIBLE, SKEW_MS, WRONG_AMOUNT, WRONG_PAYER
from jantaku.table.candidates import Candidate, agreeing, best_question
from jantaku.table.case import Case
from jantaku.table.claim import Claim
from jantaku.table.drawn_hand import DrawnHand, may_have_ended
from jantaku.table.notes import Statement
from jantaku.table.prompts import Ask, Prompt
from jantaku.table.sticks import SAME_PAYMENT_MS
from jantaku.table.suspicions import suspicion
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Press


@dataclass(eq=False)
class Hearing:
    account: Account
    case: Case
    earlier_claim: Claim | None = None  # of a moment ago, if that still stands
    _prices: dict[Candidate, PlayedHand] = field(default_factory=dict)

    @cached_property
    def claim(self) -> Claim | None:
        claims = [claim for claim in self.case.claims if claim.seat not in self.case.notes.withdrawn]
        return self.earlier_claim or (Claim(self.account, self.case, claims) if claims else None)

    @cached_property
    def suspicion(self) -> Prompt | None:
        return suspicion(self.account, self.case)

    @cached_property
    def drawn_hand(self) -> DrawnHand:
        return DrawnHand(self.account, self.case)

    def end(self, now: int) -> Claim | DrawnHand | None:
        """Return how the hand seems to have ended, or None while it is in play."""
        if self.claim and self.case.presses.wins:
            return self.claim
        is_drawn = may_have_ended(self.account, now) and (not self.claim or self._is_paid_as_a_draw)
        return self.drawn_hand if is_drawn else self.claim

    @cached_property
    def _is_paid_as_heard(self) -> bool:
        """A win is plain to see, and only those who owe for it have paid."""
        assert self.claim
        plain = (win for win in self.claim.wins if win.facts and win.has_every_tile and win.is_payer_sure)
        return any(self.case.sticks.have_only_these_paid(win.payers) for win in plain)

    @cached_property
    def _is_paid_as_a_draw(self) -> bool:
        assert self.claim
        drawn = self.drawn_hand
        facts = Facts(tenpai=tuple(drawn.shown_seats or ()), riichi=judge.riichis(drawn.hand))
        if self.case.sticks.have_paid(self.case.sheet.priced(facts)):
            return not (self._is_paid_as_heard and any(map(self.is_paid, self.claim.wins)))
        return self.account.acting.hand.ending is not None and not self.case.is_balanced

    @cached_property
    def is_claim_plain(self) -> bool:
        """Sticks that only change hands declare nothing. A reply to them would say whether that hand can win."""
        assert self.claim
        said = (self.case.answer_to(self.case.was_it_a_win(claim.seat)) for claim in self.claim.claims)
        return (
            bool(self.case.presses.wins)
            or self._is_paid_as_heard
            or any(map(self.is_paid, self.claim.wins))
            or any(said)
        )

    def candidates(self, end: Claim | DrawnHand) -> list[Candidate]:
        """Return the endings that the readings, the answers and the payment leave open."""
        case, found = self.case, agreeing(end.candidates, self.case.notes.answers)
        if isinstance(end, Claim) and case.is_being_paid and case.is_balanced and not case.notes.is_disputed:
            return self._beside_the_payment(found, end)
        return found

    def _beside_the_payment(self, found: list[Candidate], claim: Claim) -> list[Candidate]:
        """A payment tells against the other candidates. One that fits none brings in what could explain it."""
        if not (paid := list(filter(self.is_paid, found))):
            return [*found, *filter(self.is_paid, claim.wider_wins)]
        payers, least = {each.payers for each in paid}, max(each.odds for each in paid) * NEGLIGIBLE

        def odds_of_the_payment(each: Candidate) -> float:
            """Its amount neither supplies a tile nor rules one out."""
            if each.payers not in payers:
                return WRONG_PAYER
            return WRONG_AMOUNT if each not in paid and each.is_heard and any(win.is_heard for win in paid) else 1

        return [each for each in found if each.odds * odds_of_the_payment(each) >= least]

    def question(self, candidates: list[Candidate]) -> Statement | None:
        return best_question(candidates, self.outcome, dict(self.case.notes.answers))

    def are_alike(self, candidates: list[Candidate]) -> bool:
        return len(candidates) == 1 or len(set(map(self.outcome, candidates))) == 1

    def outcome(self, candidate: Candidate) -> Hashable:
        """Return what two candidates must share to count as one."""
        if candidate.facts is None:
            return candidate.offence
        hand = self.priced(candidate)
        values = tuple(
            (win.seat, win.source, win.value.han, win.value.fu, win.value.yakuman) for win in hand.outcome.wins
        )
        return hand.scores, hand.chips, hand.outcome.tenpai, hand.outcome.abort, values

    def priced(self, candidate: Candidate) -> PlayedHand:
        prices = self.claim.prices if self.claim else self._prices
        if candidate not in prices:
            assert candidate.facts
            facts = replace(candidate.facts, wareme=self.case.notes.wareme)
            prices[candidate] = self.case.sheet.priced(facts, facts.riichi, (), candidate.ura)
        return prices[candidate]

    def is_paid(self, candidate: Candidate) -> bool:
        return candidate.facts is not None and self.case.sticks.have_paid(self.priced(candidate))

    def needs_wareme(self, candidate: Candidate) -> bool:
        case = self.case
        is_unknown = case.rules.payments.wareme != "none" and case.notes.wareme is None
        return is_unknown and bool(winners(self.priced(candidate).outcome, case.rules))

    def riichi_in_doubt(self, end: Claim | DrawnHand, candidates: list[Candidate]) -> Statement | None:
        """Return a riichi that nobody pressed, and that a stick, an ura or a hand with no yaku points to."""
        case, account, hand = self.case, self.account, self.account.acting.hand
        if not isinstance(end, Claim):
            # A noten payment looks like a stick, so ask before it is called a foul. One who is tenpai pays nothing.
            seats = {candidate.offence.seat for candidate in candidates if candidate.offence}
            for facts in (candidate.facts for candidate in candidates if candidate.facts):
                seats |= {seat for seat in facts.tenpai if hand.seats[seat].is_closed} - set(facts.riichi.seats)
            sticks = (each for each in account.presses.riichi if each.by_sticks and not each.is_confirmed)
            return next((Statement(Ask.RIICHI, s.seat, number=s.at) for s in sticks if s.seat in seats), None)
        is_paid = any(candidate.is_heard and self.is_paid(candidate) for candidate in candidates)
        doubted = [
            Statement(Ask.RIICHI, stick.seat, number=stick.at)
            for stick in account.presses.riichi
            if any(self._may_be_either(stick, win, is_paid) for win in candidates)
        ]
        has_ura = not case.sticks.trays and len(account.layout.pad) > hand.indicators_due + hand.indicators_not_yet_due
        declared = {press.seat for press in account.presses.riichi}
        is_pointed_to = (
            (has_ura and declared.isdisjoint(end.may_lack_riichi)) or case.notes.is_disputed or end.lacks_a_yaku
        )
        if is_pointed_to and not is_paid:
            doubted += [Statement(Ask.RIICHI, seat) for seat in end.may_lack_riichi if seat not in declared]
        return next((statement for statement in doubted if case.answer_to(statement) is None), None)

    def _may_be_either(self, stick: Press, win: Candidate, is_paid: bool) -> bool:
        """Whether a stick that left its tray after the last discard may be a riichi as well as a payment."""
        case, account, seat = self.case, self.account, stick.seat
        if not (win.facts and win.play and account.acting.hand.seats[seat].is_closed):
            return False
        if not (account.is_late_stick(stick, win.play, win.payers) and account.may_be_riichi(stick, win.play)):
            return False
        if seat not in win.payers:
            return seat not in win.held
        cost, hand = case.rules.riichi_cost(stick.held), self.priced(win)
        is_its_share = hand.payments[seat] == -cost and all(press.at <= stick.at for press in case.presses.wins)
        has_paid_its_share = not case.sticks.excess(hand)[seat] if case.is_being_paid else is_its_share
        return not (is_paid or has_paid_its_share)

    def awaits_a_stick(self, candidate: Candidate, now: int) -> bool:
        """Whether a player may have declared riichi so lately that their stick has not yet left their tray."""
        case, account = self.case, self.account
        if not (case.sticks_speak and case.sticks.trays and candidate.play) or case.is_being_paid:
            return False
        passed = candidate.play.actions[:-1] if candidate.source is not None else candidate.play.actions
        seats = {action.seat for action in passed if action.act is Act.DISCARD and now - action.at < LATE_STICK_MS}
        seats -= {press.seat for press in account.presses.riichi}

        def may_be_tenpai(seat: int) -> bool:
            tiles = [lying.tile for lying in account.layout.hands[seat]]
            size = len(account.acting.hand.seats[seat].concealed)
            return seat in candidate.held or len(tiles) != size or bool(waits(tiles, case.rules))

        return any(account.acting.hand.seats[seat].is_closed and may_be_tenpai(seat) for seat in seats)

    def unpressed_stick(self, now: int) -> Statement | None:
        """Where the sticks do not speak, one that leaves a tray is asked about."""
        case = self.case
        for stick in () if case.sticks_speak else case.unpressed_sticks:
            statement, paying_since = Statement(Ask.RIICHI, stick.seat, number=stick.at), case.sticks.paying_since
            is_no_payment = paying_since is None or paying_since - stick.at >= SAME_PAYMENT_MS
            is_no_payment = is_no_payment and all(stick.at <= claim.at + SKEW_MS for claim in case.claims)
            may_riichi = self.account.acting.hand.seats[stick.seat].is_closed and is_no_payment
            if may_riichi and now - stick.at >= ECHO_MS and case.answer_to(statement) is None:
                return statement
        return None

    @cached_property
    def withdrawn_claim(self) -> Offence | None:
        seats = [claim.seat for claim in self.case.presses.wins if claim.seat in self.case.notes.withdrawn]
        turn = len(self.account.acting.hand.seats[seats[0]].river) if seats else 0
        return Offence(Foul.FALSE_WIN_SHOWN, seats[0], turn) if seats and not self.claim else None
