"""Decides whether a table that follows its tiles waits, asks or proposes. `RULES`, at the end, is all of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from jantaku.referee import judge
from jantaku.referee.facts import Facts
from jantaku.referee.hand import Offence
from jantaku.rules.fouls import CONCEALED_FOULS, Foul
from jantaku.sensors import figures
from jantaku.table.candidates import Candidate
from jantaku.table.claim import Claim
from jantaku.table.declarations import awaits_a_stick, unpressed_stick
from jantaku.table.drawn_hand import DrawnHand, may_have_ended
from jantaku.table.hearing import Hearing
from jantaku.table.notes import Statement
from jantaku.table.prompts import ENTER, PLAYING, Ask, Prompt
from jantaku.table.record import moves_of
from jantaku.table.reminders import reminder
from jantaku.table.suspicions import COUNT_FOULS, false_win, foul_prompt, suspicion

MOST_QUESTIONS = 8  # about one hand. After so many, it is quicker entered
# To overrule one of these is to say that the tiles were misread.
_TILE_FOULS = (Foul.TOO_MANY_TILES, *CONCEALED_FOULS, Foul.RIICHI_HAND_CHANGED, Foul.SWAP_CALL, Foul.WRONG_MELD)


@dataclass
class Moment:
    hearing: Hearing
    now: int
    moved_at: int  # when a tile last came to a zone
    is_at_rest: bool
    is_swept: bool
    on_show: Prompt

    @cached_property
    def end(self) -> Claim | DrawnHand | None:
        return self.hearing.end(self.now)

    @cached_property
    def candidates(self) -> list[Candidate]:
        assert self.end
        return (
            self.hearing.beside_the_payment(self.end, self.now) if isinstance(self.end, Claim) else self.end.candidates
        )

    @cached_property
    def likeliest(self) -> Candidate:
        return max(self.candidates, key=lambda candidate: candidate.likelihood, default=Candidate())

    def confirming(self, candidates: list[Candidate], *asks: Ask) -> Prompt | None:
        """Ask the first of those things that one of them waits for."""
        supposed = (each for candidate in candidates for each in candidate.to_confirm if each.ask in asks)
        statement = next((each for each in supposed if self.hearing.case.answer_to(each) is None), None)
        return statement and self.unless_too_soon(_asking(statement))

    @cached_property
    def waited(self) -> int:
        """How long it is since anybody pressed, answered or paid."""
        case = self.hearing.case
        times = [
            *(claim.at for claim in case.claims),
            case.notes.answered_at,
            case.sticks.moved_at * case.is_being_paid,
        ]
        return self.now - max(times)

    def unless_too_soon(self, prompt: Prompt) -> Prompt:
        """A tile or a stick that is in the air may yet settle a question."""
        case = self.hearing.case
        if len(case.notes.answers) >= MOST_QUESTIONS:
            return ENTER
        is_asking = self.on_show.ask is prompt.ask or any(s.ask is not Ask.RIICHI for s, _ in case.notes.answers)
        is_still_owed = any(not set(each.payers) <= set(case.sticks.losers) for each in self.candidates[:1])
        paying = figures.SLOW_PAYER_MS if is_still_owed and prompt.ask is Ask.RIICHI else figures.PATIENCE_MS
        patience = paying if case.is_being_paid else figures.ASK_AFTER_MS
        is_still = self.now - self.moved_at >= figures.ASK_AFTER_MS and self.waited >= patience
        return prompt if is_asking or is_still or case.notes.is_disputed else PLAYING


def verdict(moment: Moment) -> Prompt:
    return next(prompt for rule in RULES if (prompt := rule(moment)))


def _chombo_was_ruled(moment: Moment) -> Prompt | None:
    case, account = moment.hearing.case, moment.hearing.account
    if not case.sanctions.seats("chombo") or (moment.hearing.claim and case.presses.wins):
        return None
    return _result(moment, Candidate(Facts(riichi=judge.riichis(account.acting.hand)), play=account.play))


def _foul_is_suspected(moment: Moment) -> Prompt | None:
    hearing = moment.hearing
    if hearing.withdrawn_claim:
        return _accusation(moment, hearing.withdrawn_claim)
    prompt = suspicion(hearing.offences, hearing.account, hearing.case)
    # At the end of a hand its tiles are laid down, and then they are counted anyway.
    is_urgent = prompt and prompt.offence and prompt.offence.foul not in COUNT_FOULS
    return prompt if is_urgent or not moment.end else None


def _stick_is_out_unpressed(moment: Moment) -> Prompt | None:
    statement = unpressed_stick(moment.hearing.account, moment.hearing.case, moment.now)
    return statement and _asking(statement)


def _play_goes_on(moment: Moment) -> Prompt | None:
    if moment.end:
        return None
    if not moment.is_swept:
        return reminder(moment.hearing.account, moment.hearing.case)
    gone_for = min(moment.now - moment.hearing.account.now, moment.waited)
    if gone_for >= figures.GIVE_UP_MS:
        return ENTER
    return Prompt(Ask.WHO_WON, about=moment.hearing.case.everyone) if gone_for >= figures.PATIENCE_MS else PLAYING


def _tiles_were_misread(moment: Moment) -> Prompt | None:
    return ENTER if any(offence.foul in _TILE_FOULS for offence in moment.hearing.case.overruled) else None


def _something_is_moving(moment: Moment) -> Prompt | None:
    case = moment.hearing.case
    is_half_paid = case.is_being_paid and not case.presses.wins and not case.is_balanced
    has_just_claimed = any(moment.now - claim.at < figures.REST_MS for claim in case.claims)
    if moment.is_at_rest and not (is_half_paid or has_just_claimed):
        return None
    is_outdated = (moment.on_show.answered_by and has_just_claimed) or case.notes.answered_at == moment.now
    return PLAYING if is_outdated else moment.on_show


def _nobody_has_shown_a_hand(moment: Moment) -> Prompt | None:
    is_unsaid = isinstance(moment.end, DrawnHand) and moment.end.shown_seats is None
    return Prompt(Ask.TENPAI, moment.hearing.case.everyone) if is_unsaid else None


def _payment_may_be_no_win(moment: Moment) -> Prompt | None:
    end, case = moment.end, moment.hearing.case
    if not isinstance(end, Claim) or moment.hearing.is_claim_plain(moment.now):
        return None
    may_be_a_draw = may_have_ended(moment.hearing.account, moment.now)
    if moment.waited < (figures.SLOW_PAYER_MS if may_be_a_draw else figures.INDICATOR_PATIENCE_MS):
        return Prompt(Ask.LAY_DOWN, about=tuple(claim.seat for claim in end.claims))
    return _asking(case.was_it_a_win(end.claims[0].seat))


def _a_tile_is_missing(moment: Moment) -> Prompt | None:
    assert moment.end
    is_hopeless, answered = moment.end.is_hopeless, {said.ask for said, _ in moment.hearing.case.notes.answers}
    patience = figures.GIVE_UP_MS if is_hopeless else figures.PATIENCE_MS
    # Each has its turn. The pad waits for a yes to a guessed win, so that question does not close it.
    for prompt in () if moment.is_swept or moment.on_show.result else moment.end.reminders:
        is_hand = prompt.ask is Ask.LAY_DOWN
        asked_before = {Ask.RIICHI, Ask.WON} | (set() if is_hand else {Ask.DISCARDER, Ask.WINNING_TILE})
        if moment.waited < (patience if is_hand else figures.INDICATOR_PATIENCE_MS) and answered <= asked_before:
            has_just_claimed = any(moment.now - claim.at < figures.ECHO_MS for claim in moment.hearing.case.claims)
            return PLAYING if has_just_claimed else prompt
    return ENTER if is_hopeless else None


def _a_riichi_is_supposed(moment: Moment) -> Prompt | None:
    return moment.confirming(moment.candidates, Ask.RIICHI)


def _the_winning_tile_is_supposed(moment: Moment) -> Prompt | None:
    """This comes early, as there may be no win. But a claim that may be false is asked only about what was heard."""
    may_be_false = any(candidate.offence for candidate in moment.candidates)
    return None if may_be_false else moment.confirming([moment.likeliest], Ask.WINNING_TILE)


def _candidates_differ(moment: Moment) -> Prompt | None:
    if moment.candidates and moment.hearing.are_alike(moment.candidates):
        return None
    statement = moment.hearing.question(moment.candidates)
    if statement is None and any(candidate.offence for candidate in moment.candidates):
        return None  # the question that is left is whether it was a foul
    return moment.unless_too_soon(_asking(statement) if statement else ENTER)


def _the_ending_is_a_foul(moment: Moment) -> Prompt | None:
    candidate = max(moment.candidates, key=lambda candidate: candidate.offence is not None)
    if candidate.offence is None:
        return None if candidate.facts else moment.unless_too_soon(ENTER)
    unconfirmed = (each for each in candidate.statements() if each.tile and not moment.hearing.case.answer_to(each))
    if candidate.offence.foul is Foul.FALSE_WIN_SHOWN and (statement := next(unconfirmed, None)):
        return _asking(statement)
    return _accusation(moment, candidate.offence)


def _all_suppose_something(moment: Moment) -> Prompt | None:
    """A yes to the winning tile is as true of a ron as of a tsumo, so it does not say who pays."""
    is_any_plain = not all(candidate.to_confirm for candidate in moment.candidates)
    return None if is_any_plain else moment.confirming([moment.likeliest], Ask.DISCARDER, Ask.YAKU)


def _a_stick_may_be_late(moment: Moment) -> Prompt | None:
    account, case, is_shown = moment.hearing.account, moment.hearing.case, moment.on_show.result is not None
    return PLAYING if not is_shown and awaits_a_stick(moment.likeliest, account, case, moment.now) else None


def _wareme_is_unknown(moment: Moment) -> Prompt | None:
    everyone = moment.hearing.case.everyone
    return Prompt(Ask.WAREME, everyone, everyone) if moment.hearing.needs_wareme(moment.candidates[0]) else None


def _all_pay_alike(moment: Moment) -> Prompt:
    return _result(moment, moment.likeliest)


def _asking(statement: Statement) -> Prompt:
    return Prompt(statement.ask, (statement.seat,), tile=statement.tile, number=statement.number)


def _accusation(moment: Moment, offence: Offence) -> Prompt:
    case, hand = moment.hearing.case, moment.hearing.account.acting.hand
    if offence.foul is not Foul.FALSE_WIN_SHOWN:
        return foul_prompt(offence, case)
    if (moment.is_swept or case.was_found_true(offence)) and not moment.hearing.withdrawn_claim:
        return ENTER
    if case.notes.shown is None:
        return Prompt(Ask.SHOWN, (offence.seat,), (offence.seat,), offence)
    foul = false_win(case.notes.shown, in_riichi=hand.seats[offence.seat].riichi is not None)
    return foul_prompt(offence._replace(foul=foul), case)


def _result(moment: Moment, candidate: Candidate) -> Prompt:
    hearing, case = moment.hearing, moment.hearing.case
    # A second winner may be paid next. To wait only if there is one would give that away.
    may_be_shared = candidate.source is not None and case.rules.payments.multiple_ron != "head-bump"
    patience = figures.SECOND_WINNER_MS if may_be_shared else figures.ECHO_MS
    patience = figures.REST_MS if case.presses.wins else patience
    is_paid = case.is_being_paid and hearing.is_paid(candidate) and moment.now - case.sticks.moved_at >= patience
    moves = partial(moves_of, candidate, hearing.account)
    return Prompt(Ask.RESULT, case.everyone, result=hearing.priced(candidate), is_paid=is_paid, moves=moves)


# fmt: off
# The first rule that gives a prompt wins.
RULES: tuple[Callable[[Moment], Prompt | None], ...] = (
    _chombo_was_ruled,              # propose it
    _foul_is_suspected,             # FOUL?, COUNT or HANA
    _stick_is_out_unpressed,        # RIICHI?
    _play_goes_on,                  # nothing, a reminder, or WHO WON once the tiles are gone
    _tiles_were_misread,            # ENTER
    _something_is_moving,           # wait
    _nobody_has_shown_a_hand,       # TENPAI?
    _payment_may_be_no_win,         # LAY HAND, and then WON?
    _a_tile_is_missing,             # LAY HAND, DORA or URA, for a while
    _a_riichi_is_supposed,          # RIICHI?
    _the_winning_tile_is_supposed,  # AGARI?
    _candidates_differ,             # the question that tells them apart, or ENTER if there is none
    _the_ending_is_a_foul,          # AGARI?, OPENED? and then FOUL?
    _all_suppose_something,         # FROM? or YAKU?
    _a_stick_may_be_late,           # wait
    _wareme_is_unknown,             # WAREME?
    _all_pay_alike,                 # propose it
)
# fmt: on
