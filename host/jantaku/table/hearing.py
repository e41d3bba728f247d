"""All that the table weighs at one moment of a hand. `verdict.py` says what follows from it."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property

from jantaku.referee import judge
from jantaku.referee.facts import Facts
from jantaku.referee.hand import Offence
from jantaku.referee.outcome import winners
from jantaku.referee.standing import PlayedHand
from jantaku.rules.fouls import Foul
from jantaku.sensors.figures import CLEARLY_MS, FAR_FETCHED, LASTING_MS, NEGLIGIBLE, WRONG_AMOUNT, WRONG_PAYER
from jantaku.table.candidates import Candidate, best_question
from jantaku.table.case import Case
from jantaku.table.claim import Claim, stop_of
from jantaku.table.drawn_hand import DrawnHand, may_have_ended
from jantaku.table.notes import Statement
from jantaku.table.suspicions import offences
from jantaku.table.weighing import Weighing
from jantaku.tracker.account import Account


@dataclass(eq=False)
class Hearing:
    account: Account
    case: Case
    weighing: Weighing | None = None  # the latest, which stands for as long as the tiles and the claims do
    _prices: dict[Candidate, PlayedHand] = field(default_factory=dict)

    @cached_property
    def claim(self) -> Claim | None:
        account, case, last = self.account, self.case, self.weighing
        if not (claims := [claim for claim in case.claims if claim.seat not in case.notes.withdrawn]):
            return None
        stop = stop_of(claims, account, case)
        self.weighing = last if last and last.account is account and last.stop == stop else Weighing(account, stop)
        return Claim(account, case, claims, self.weighing)

    @cached_property
    def _offences(self) -> dict[Offence, int]:
        return offences(self.account, self.case)

    @property
    def offences(self) -> dict[Offence, int]:
        """Those that no passing fault of the sensors could have caused, nor a hand that was laid down."""
        until = min([self.account.now - LASTING_MS, *(claim.at for claim in self.case.claims)])
        return {offence: at for offence, at in self._offences.items() if at <= until}

    @cached_property
    def drawn_hand(self) -> DrawnHand:
        return DrawnHand(self.account, self.case)

    def end(self, now: int) -> Claim | DrawnHand | None:
        """Return how the hand seems to have ended, or None while it is in play."""
        if self.claim and self.case.presses.wins:
            return self.claim
        if not may_have_ended(self.account, now):
            return self.claim
        is_half_paid = self.account.acting.hand.ending is not None and not self.case.is_balanced
        is_drawn = not self.claim or is_half_paid or (self._is_paid_as_a_draw and not self._plain_wins)
        return self.drawn_hand if is_drawn else self.claim

    def is_claim_plain(self, now: int) -> bool:
        """Sticks that only change hands declare nothing. A reply to them would say whether that hand can win."""
        case, claim = self.case, self.claim
        assert claim
        is_said = case.presses.wins or any(case.answer_to(case.was_it_a_win(each.seat)) for each in claim.claims)
        if is_said or any(map(self.is_paid, self._plain_wins)):
            return True
        return bool(self._plain_wins) and not (may_have_ended(self.account, now) and self._is_paid_as_a_draw)

    @cached_property
    def _plain_wins(self) -> list[Candidate]:
        """Those that wait for no answer, and for which nobody has paid who does not owe."""
        assert self.claim
        wins = self.claim.weighing.wins(self.case.notes.answers, NEGLIGIBLE, least=FAR_FETCHED)
        plain = (win for win in wins if win.facts and not win.to_confirm)
        return [win for win in plain if self.case.sticks.have_only_these_paid(win.payers)]

    @cached_property
    def _is_paid_as_a_draw(self) -> bool:
        facts = Facts(tenpai=tuple(self.drawn_hand.shown_seats or ()), riichi=judge.riichis(self.drawn_hand.hand))
        return self.case.sticks.have_paid(self.case.sheet.priced(facts))

    def beside_the_payment(self, claim: Claim, now: int) -> list[Candidate]:
        """A payment tells against some candidates. One that fits none, and stays so, brings in what would fit."""
        case, found = self.case, claim.candidates
        if not (case.is_being_paid and case.is_balanced) or case.notes.is_disputed:
            return found
        if not (paid := list(filter(self.is_paid, found))):
            wider = claim.wider_wins if now - case.sticks.moved_at >= CLEARLY_MS else ()
            return [
                *found,
                *(win for win in wider if self.is_paid(win) and not any(press.is_unshown for press in win.sticks)),
            ]

        def odds_of_the_payment(each: Candidate) -> float:
            """It neither supplies a tile nor rules one out, but it settles which payers' sticks were riichi."""
            if each not in paid and each.facts and (differing := set(each.sticks) ^ set(paid[0].sticks)):
                return all(press.seat not in each.payers for press in differing)
            if all(each.payers != win.payers for win in paid):
                return WRONG_PAYER if any(win.tile and win.tile.tag for win in paid) else 1
            is_all_heard = each.is_heard and any(win.is_heard for win in paid)
            return WRONG_AMOUNT if is_all_heard and each not in paid else 1

        least = max(each.odds for each in paid) * NEGLIGIBLE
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
        if candidate not in self._prices:
            assert candidate.facts
            facts = replace(candidate.facts, wareme=self.case.notes.wareme)
            self._prices[candidate] = self.case.sheet.priced(facts, facts.riichi, (), candidate.ura)
        return self._prices[candidate]

    def is_paid(self, candidate: Candidate) -> bool:
        return candidate.facts is not None and self.case.sticks.have_paid(self.priced(candidate))

    def needs_wareme(self, candidate: Candidate) -> bool:
        case = self.case
        is_unknown = case.rules.payments.wareme != "none" and case.notes.wareme is None
        return is_unknown and bool(winners(self.priced(candidate).outcome, case.rules))

    @cached_property
    def withdrawn_claim(self) -> Offence | None:
        seats = [claim.seat for claim in self.case.presses.wins if claim.seat in self.case.notes.withdrawn]
        turn = len(self.account.acting.hand.seats[seats[0]].river) if seats else 0
        return Offence(Foul.FALSE_WIN_SHOWN, seats[0], turn) if seats and not self.claim else None
