"""The fouls that show while a hand is in play, and which of them the table must ask about."""

from collections.abc import Iterator
from itertools import pairwise

from jantaku.referee.hand import Offence
from jantaku.referee.moves import Act
from jantaku.referee.seat import Seat
from jantaku.rules.fouls import Foul, FoulRules
from jantaku.rules.tiles import FLOWER
from jantaku.sensors.figures import CALL_PRESS_MS, ECHO_MS, LASTING_MS, SHADOW_MS, SKEW_MS
from jantaku.table.case import Case
from jantaku.table.prompts import Ask, Prompt
from jantaku.tracker.account import Account
from jantaku.tracker.draws import fouls_inside

COUNT_FOULS = (Foul.TOO_MANY_TILES, Foul.TOO_FEW_TILES)


def offences(account: Account, case: Case) -> dict[Offence, int]:
    """Return each foul that shows, with its time."""
    inside = () if account.is_flat_only else fouls_inside(account)
    found = [*_in_the_moves(account), *_calls_taken_back(account), *_flowers_discarded(account), *inside]
    return {offence: at for offence, at in found if not case.sanctions.excuses(offence)}


def _in_the_moves(account: Account) -> Iterator[tuple[Offence, int]]:
    """A move is judged only if it and the two before it were plainly heard, in their order."""
    for offence, index in account.acting.fouls:
        *_, action = lately = account.play.actions[max(0, index - 2) : index + 1]
        is_heard = all(lying.tag and not lying.is_also_in_hand for lying in action.tiles) and not action.is_supposed
        is_in_order = all(before.at <= after.at for before, after in pairwise(lately))
        has_rival = any(a.seat == action.seat and abs(a.at - action.at) < LASTING_MS for a in account.play.set_aside)
        if is_heard and is_in_order and not has_rival and account.has_plain_melds(action.seat):
            yield offence, action.at


def _calls_taken_back(account: Account) -> Iterator[tuple[Offence, int]]:
    """A call that no meld has followed by the next discard was taken back."""
    actions = account.play.actions
    for press in account.presses.calls:
        if any(meld.at >= press.at - CALL_PRESS_MS and meld.at <= press.at + CALL_PRESS_MS for meld in account.melds):
            continue
        following = next((action for action in actions if action.at > press.at + ECHO_MS), None)
        if following and following.act is Act.DISCARD and not following.is_supposed:
            before = [action for action in actions if action.act is Act.DISCARD and action.at < following.at]
            offers = [
                action.tiles[0] for action in before if action.seat != press.seat and action.at <= press.at + SKEW_MS
            ]
            tile = offers[-1].tile if offers and offers[-1].tag else None
            turn = sum(action.seat == press.seat for action in before)
            is_called = actions[actions.index(following) + 1 :][:1] and following.at - press.at > CALL_PRESS_MS
            if not (is_called and actions[actions.index(following) + 1].seat == press.seat):
                yield Offence(Foul.CALL_TAKEN_BACK, press.seat, turn, tile), following.at


def _flowers_discarded(account: Account) -> Iterator[tuple[Offence, int]]:
    for seat, river in enumerate(account.layout.rivers):
        for lying in river:
            if lying.tile.kind == FLOWER and lying.is_heard and not lying.is_also_in_hand:
                yield Offence(Foul.FLOWER_DISCARDED, seat, len(account.acting.hand.seats[seat].river)), lying.since


def suspicion(lasting: dict[Offence, int], account: Account, case: Case) -> Prompt | None:
    fouls = case.rules.fouls
    for offence, at in (dict.fromkeys(case.notes.taken_back, 0) | lasting).items():
        offender = account.acting.hand.seats[offence.seat]
        has_discarded_since = len(offender.river) > offence.turn
        if offence.foul is Foul.WRONG_MELD and fouls.wrong_meld_mendable and not has_discarded_since:
            continue
        if not needs_ruling(offence, case) and offence.foul is not Foul.FLOWER_DISCARDED:
            continue
        # A tile may only be detuned, or be a neighbour's that is overheard, so its player is told first.
        if offence.foul in COUNT_FOULS and (account.now - at < SHADOW_MS or _may_mend_count(offence, offender, fouls)):
            return Prompt(Ask.COUNT, about=(offence.seat,))
        return foul_prompt(offence, case) if needs_ruling(offence, case) else Prompt(Ask.FLOWER, about=(offence.seat,))
    return None


def needs_ruling(offence: Offence, case: Case) -> bool:
    """A sensor can be wrong, so whatever costs a player anything waits for the others' word."""
    answered = (disposal.suspicion for _, disposal in case.disposals if disposal.suspicion)
    return case.rules.fouls.costs_anything(offence.foul) and not any(_is_same(offence, other) for other in answered)


def foul_prompt(offence: Offence, case: Case) -> Prompt:
    others = tuple(seat for seat in case.everyone if seat != offence.seat)
    return Prompt(Ask.FOUL, others, (offence.seat,), offence)


def false_win(shown: bool, in_riichi: bool) -> Foul:
    if shown:
        return Foul.FALSE_WIN_SHOWN
    return Foul.FALSE_WIN_IN_RIICHI if in_riichi else Foul.FALSE_WIN_CALLED


def _is_same(offence: Offence, other: Offence) -> bool:
    goes_on_every_turn = offence.foul in COUNT_FOULS
    return (
        offence.foul is other.foul and offence.seat == other.seat and (goes_on_every_turn or offence.turn == other.turn)
    )


def _may_mend_count(offence: Offence, offender: Seat, fouls: FoulRules) -> bool:
    is_short = offence.foul is Foul.TOO_FEW_TILES
    # A missing draw moves on with each turn, so whose replacement it was cannot be told any more.
    if is_short and fouls.flower_replacement_late and any(tile.kind == FLOWER for tile in offender.extracted):
        return True
    last_turn = fouls.mend_too_few_until if is_short else fouls.mend_too_many_until
    began_in_time, is_still_in_time = offence.turn < last_turn, len(offender.river) <= last_turn
    return began_in_time and is_still_in_time
