"""What the seat buttons mean."""

from dataclasses import replace

from jantaku.referee.hand import Offence
from jantaku.referee.moves import Act
from jantaku.rules.fouls import Foul
from jantaku.sensors.figures import CLEARLY_MS
from jantaku.table.decisions import Answered
from jantaku.table.prompts import Ask
from jantaku.table.state import PLAYERS, TableState
from jantaku.table.table import Table
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Press
from jantaku_protocol.layout import (
    BACK,
    BUTTONS,
    CALL,
    DIFFERENCE,
    HELD,
    OK,
    PLACES,
    PRESSED,
    RELEASED,
    RIICHI,
    WIN,
)
from jantaku_protocol.messages import Button

REPEAT_MS = 400  # a second press this soon is the same press
MAX_PRESSES = 200  # of one button in one hand


def apply(table: Table, event: Button) -> None:
    state, place, button = table.state, event.place, event.button
    if place >= PLACES or button >= BUTTONS:
        return
    key = place * BUTTONS + button
    if event.edge == HELD:
        if button != OK or key not in state.held:
            _hold(table, place, button)
        state.held.add(key)
        return
    if event.edge == PRESSED:
        state.seen_at_press[key] = event.prompt
    was_held = key in state.held
    state.held.discard(key)
    # Back acts when it is let go, since holding it means something else.
    if event.edge != (RELEASED if button == BACK else PRESSED) or (was_held and button == BACK):
        return
    repeated = state.now - state.last_press.get(key, -REPEAT_MS) < REPEAT_MS
    state.last_press[key] = state.now
    # An OK that was meant for a result, which the sticks have just accepted, must not end the game or start another.
    repeated |= state.result_on_show and 0 < state.notes.answered_at > state.now - CLEARLY_MS
    if button == DIFFERENCE:
        state.comparing[place] = state.now
    elif not repeated:
        state.comparing.pop(place, None)
        state.result_on_show = False
        if button == OK and table.prompt.question():
            state.held.add(key)  # an answer, however long it is held
        if button not in (OK, BACK):
            _declare(table, place, button)
        elif state.seen_at_press.pop(key, event.prompt) == table.dialogue.number:  # what its player was looking at
            _answer(table, place, yes=button == OK)


def _seat_in_play(table: Table, place: int) -> int | None:
    state = table.state
    return state.places.index(place) if table.game_in_play and place in state.places and not state.paused else None


def _hold(table: Table, place: int, button: int) -> None:
    state = table.state
    if button == BACK:
        state.calling_staff.add(place)
    elif button == OK and (seat := _seat_in_play(table, place)) is not None:
        if state.in_play.rules.payments.wareme != "none" and not table.prompt.question():
            state.notes = replace(state.notes, wareme=seat)
    elif button == RIICHI and place in state.places:
        begun = Press(state.places.index(place), state.last_press.get(place * BUTTONS + RIICHI, -1))
        if begun in (riichi := state.notes.presses.riichi):
            _note_presses(
                state, riichi=tuple(press._replace(held=True) if press == begun else press for press in riichi)
            )


def _note_presses(state: TableState, **changed: tuple[Press, ...]) -> None:
    state.notes = replace(state.notes, presses=state.notes.presses._replace(**changed))


def _declare(table: Table, place: int, button: int) -> None:
    state, seat = table.state, _seat_in_play(table, place)
    # Where hands are not heard, nothing may show of a deal before its first riichi.
    may_be_dealt = table.prompt.ask is not Ask.DEAL or (state.is_flat_only and not state.scene.spent)
    if seat is None or not may_be_dealt or table.prompt.ask in (Ask.STOP, Ask.PASS):
        return
    press, presses = Press(seat, state.now), state.notes.presses
    if button == CALL and len(presses.calls) < MAX_PRESSES:
        _note_presses(state, calls=(*presses.calls, press))
    elif button == RIICHI and len(presses.riichi) < MAX_PRESSES and seat not in table.riichi_lamps:
        _note_presses(state, riichi=(*presses.riichi, press))
    elif button == WIN and len(presses.wins) < MAX_PRESSES and all(p.seat != seat for p in state.case.presses.wins):
        _note_presses(state, wins=(*presses.wins, press))
        state.release_tiles()


def _answer(table: Table, place: int, yes: bool) -> None:
    state, prompt, seat = table.state, table.prompt, _seat_in_play(table, place)
    answered = Answered(question=table.dialogue.question, place=place, yes=yes)
    if prompt.ask is Ask.JOIN:
        state.decisions.append(answered)
        _join(state, place, yes)
    elif seat is not None and seat in prompt.answered_by:
        state.decisions.append(answered)
        table.dialogue.answer(seat, yes)
    elif seat is not None and not yes and not prompt.answered_by:
        state.decisions.append(answered)
        _take_back(table, seat)


def _join(state: TableState, place: int, joins: bool) -> None:
    if not joins and place in state.joined:
        state.joined.remove(place)
    elif joins and place not in state.joined:
        state.joined.append(place)
        if len(state.joined) == state.next_rules.players:
            state.start_game(state.joined, state.first_dealer(state.joined))


def _take_back(table: Table, seat: int) -> None:
    state, live = table.state, table.state.case.presses
    riichi = next((press for press in reversed(live.riichi) if press.seat == seat), None)
    has_claimed = any(claim.seat == seat for claim in live.wins)
    # With no tiles to judge by, back only corrects a slip of the finger.
    if has_claimed and (not state.follows_tiles or table.prompt.ask is Ask.ENTER):
        _note_presses(state, wins=tuple(claim for claim in state.notes.presses.wins if claim.seat != seat))
        state.notes = replace(state.notes, answers=state.notes.answers_about_sticks)
    elif has_claimed and table.prompt.ask is Ask.LAY_DOWN:
        state.notes = replace(state.notes, withdrawn=state.notes.withdrawn | {seat})
    elif riichi and not state.follows_tiles:
        _note_presses(state, riichi=tuple(press for press in state.notes.presses.riichi if press != riichi))
    elif riichi and seat in table.riichi_lamps and not state.in_play.undone:
        _take_riichi_back(state, table.follower.account, riichi)


def _take_riichi_back(state: TableState, account: Account, press: Press) -> None:
    seat, hand, fouls = press.seat, account.acting.hand, account.rules.fouls
    discards = [action.riichi for action in account.play.actions if action.act is Act.DISCARD]
    declared, has_play_gone_on = press in discards, press in discards[:-1]
    foul = Foul.RIICHI_TAKEN_BACK_LATE if declared else Foul.RIICHI_TAKEN_BACK
    offence = Offence(foul, seat, len(hand.seats[seat].river))
    if has_play_gone_on or "void" in fouls.penalties(foul) or offence in state.notes.taken_back:
        return
    if fouls.costs_anything(foul):
        state.notes = replace(state.notes, taken_back=(*state.notes.taken_back, offence))
    else:
        state.rule(offence, True, PLAYERS)
