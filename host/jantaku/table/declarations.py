"""What is in doubt about a riichi: its discard, whether a stick was one at all, and whether one went unshown."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import prod

from jantaku.referee.moves import Act
from jantaku.sensors import figures
from jantaku.sensors.figures import ECHO_MS, LATE_STICK_MS, SKEW_MS, UNHEARD_OF
from jantaku.table.candidates import Candidate
from jantaku.table.case import Case
from jantaku.table.endings import Ending, Stop
from jantaku.table.notes import Statement
from jantaku.table.prompts import Ask
from jantaku.table.sticks import SAME_PAYMENT_MS
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Press
from jantaku.tracker.riichi import may_be_a_payment, placings


def with_riichi(ending: Ending, account: Account, stop: Stop) -> Iterator[Ending]:
    """Yield the ending with each riichi on each discard that it may belong to, or on none."""
    declared, seats = account.presses.riichi, account.acting.hand.seats
    closed = (seat for seat in stop.seats if seats[seat].is_closed and all(press.seat != seat for press in declared))
    presses = [*declared, *(Press.unshown(seat) for seat in closed)]
    for chosen in product(*(_odds(press, ending, account, stop).items() for press in presses)):
        if (in_all := ending.odds * prod(odds for _, odds in chosen)) >= figures.FAR_FETCHED:
            placed = {index: press for press, (index, _) in zip(presses, chosen, strict=True)}
            yield replace(ending, play=ending.play.with_riichi(placed), odds=in_all)


def _odds(press: Press, ending: Ending, account: Account, stop: Stop) -> dict[int | None, float]:
    """By the index of its discard. None is for no riichi."""
    found, with_it, without_it = placings(press, ending.play, account.rules), 1.0, 0.0
    if not found:  # play did not end before a riichi that was pressed had its discard
        without_it = UNHEARD_OF if not press.by_sticks and press.at < stop.ended_at - SKEW_MS else 1
    elif press.is_unshown and not press.is_confirmed:
        with_it, without_it = 1 if _ura_point_to_one(account, stop) else UNHEARD_OF, 1
    elif press.by_sticks and press.seat not in stop.seats:
        # All that matters of a loser's stick is whether its discard was won on, since then it is no deposit.
        may_be_won_on = not ending.is_tsumo and max(found) == len(ending.play.actions) - 1
        found = dict.fromkeys(sorted(found)[-2 if may_be_won_on else -1 :], 1)
        if may_be_a_payment(press, ending.play, len(ending.payers)):
            with_it, without_it = _as_riichi_and_as_payment(press, ending, account, stop)
    return {None: without_it, **{index: odds * with_it for index, odds in found.items()}}


def _ura_point_to_one(account: Account, stop: Stop) -> bool:
    """Where there are trays, a riichi would have shown in them."""
    hand, is_explained = account.acting.hand, any(press.seat in stop.seats for press in account.presses.riichi)
    has_ura = len(account.layout.pad) > hand.indicators_due + hand.indicators_not_yet_due
    return has_ura and not (is_explained or stop.has_trays)


def _as_riichi_and_as_payment(stick: Press, ending: Ending, account: Account, stop: Stop) -> tuple[float, float]:
    is_after_the_press = stop.pressed_at is not None and stick.at >= stop.pressed_at
    if stick.seat in ending.payers:
        as_riichi, as_payment = figures.LAST_MOMENT, 1.0
    else:
        as_riichi, as_payment = 1, figures.WRONG_PAYER * (is_after_the_press or stop.pressed_at is None)
    is_noten = is_after_the_press and not account.may_be_tenpai(stick.seat)
    return figures.FALSE_CLAIM if is_noten else as_riichi, as_payment


def awaits_a_stick(candidate: Candidate, account: Account, case: Case, now: int) -> bool:
    """Whether a player may have declared riichi so lately that their stick has not yet left their tray."""
    if not (case.sticks_speak and case.sticks.trays and candidate.play) or case.is_being_paid:
        return False
    passed = candidate.play.actions[:-1] if candidate.source is not None else candidate.play.actions
    seats = {action.seat for action in passed if action.act is Act.DISCARD and now - action.at < LATE_STICK_MS}
    seats -= {press.seat for press in account.presses.riichi}
    closed = (seat for seat in seats if account.acting.hand.seats[seat].is_closed)
    return any(seat in candidate.held or account.may_be_tenpai(seat) for seat in closed)


def unpressed_stick(account: Account, case: Case, now: int) -> Statement | None:
    """Where the sticks do not speak, one that leaves a tray is asked about."""
    for stick in () if case.sticks_speak else case.unpressed_sticks:
        statement, paying_since = Statement(Ask.RIICHI, stick.seat, number=stick.at), case.sticks.paying_since
        is_no_payment = paying_since is None or paying_since - stick.at >= SAME_PAYMENT_MS
        is_no_payment = is_no_payment and all(stick.at <= claim.at + SKEW_MS for claim in case.claims)
        may_riichi = account.acting.hand.seats[stick.seat].is_closed and is_no_payment
        if may_riichi and now - stick.at >= ECHO_MS and case.answer_to(statement) is None:
            return statement
    return None
