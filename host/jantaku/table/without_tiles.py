"""What a table asks or proposes when it follows no tiles. With trays whose sticks speak, it keeps the score."""

from dataclasses import replace
from itertools import count

from jantaku.referee.facts import Facts
from jantaku.referee.outcome import winners
from jantaku.referee.standing import PlayedHand, Standing
from jantaku.sensors.figures import ECHO_MS
from jantaku.table.case import Case
from jantaku.table.notes import Statement
from jantaku.table.prompts import ENTER, PLAYING, Ask, Prompt

# Nothing checks these payments, and half of a draw's can look like a whole ron. So the result stays on show this long.
ACCEPTED_AFTER_MS = 12_000
GIVE_UP_MS = 30_000
MOST_CHIP_STEPS = 30


def without_tiles(case: Case) -> Prompt:
    if case.sanctions.seats("chombo"):
        seen = case.riichis_pressed
        return Prompt(Ask.RESULT, case.everyone, result=case.sheet.priced(Facts(riichi=seen), seen))
    return ENTER if case.presses.wins else PLAYING


def by_sticks_alone(case: Case, now: int) -> Prompt:
    sticks, claims = case.sticks, case.presses.wins
    if case.sanctions.seats("chombo") or not sticks.trays:
        return without_tiles(case)
    quiet_for = now - max([sticks.moved_at, *(claim.at for claim in claims)])
    is_over = claims or sticks.paying_since is not None
    waiting = ENTER if is_over and quiet_for >= GIVE_UP_MS else PLAYING
    if sticks.paying_since is None or quiet_for < ECHO_MS or sticks.is_half_paid(case.standing.deposits):
        return waiting
    if case.answer_to(Statement(Ask.RESULT, 0, number=sticks.moved_at)) is False:
        return ENTER
    hands = [hand for hand in case.paid_hands if _fits(hand, case)]
    if not hands:
        return waiting
    won = [set(winners(hand.outcome, case.rules)) for hand in hands]
    if in_doubt := set.union(*won) - set.intersection(*won):
        return Prompt(Ask.WON, (min(in_doubt),))
    if won[0] and case.rules.payments.wareme != "none" and case.notes.wareme is None:
        return Prompt(Ask.WAREME, case.everyone, case.everyone)
    if len({_standing_after(hand, case) for hand in hands}) > 1:
        return ENTER
    return _with_chips(hands[0], case, is_paid=now - sticks.moved_at >= ACCEPTED_AFTER_MS)


def _fits(hand: PlayedHand, case: Case) -> bool:
    won = winners(hand.outcome, case.rules)
    said = {each.seat: yes for each, yes in case.notes.answers if each.ask is Ask.WON}
    said |= {claim.seat: True for claim in case.presses.wins if claim.seat in case.sticks.gainers}
    return all((seat in won) == yes for seat, yes in said.items())


def _standing_after(hand: PlayedHand, case: Case) -> Standing:
    assert hand.facts is not None
    return case.sheet.record(hand.facts).game.standing


def _with_chips(hand: PlayedHand, case: Case, is_paid: bool) -> Prompt:
    """Each winner is asked for no chips, then for one, and so on until they agree."""
    assert hand.facts is not None
    step, wins = case.rules.chip_step, []
    for win in hand.facts.wins:
        chips = 0
        if step and not (win.value.yakuman and case.rules.chips.yakuman_replaces and any(hand.chips)):
            chips = next(
                n for n in count(0, step) if case.answer_to(Statement(Ask.CHIPS, win.seat, number=n)) is not False
            )
            if chips > step * MOST_CHIP_STEPS:
                return ENTER
            if case.answer_to(Statement(Ask.CHIPS, win.seat, number=chips)) is None:
                return Prompt(Ask.CHIPS, (win.seat,), number=chips)
        wins.append(replace(win, value=replace(win.value, chips=chips)))
    result = case.sheet.priced(replace(hand.facts, wins=tuple(wins)), hand.seen)
    return Prompt(Ask.RESULT, case.everyone, result=result, is_paid=is_paid)
