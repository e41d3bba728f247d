"""What was asked and answered is journalled, so nothing stored depends on how the tracker counts or waits."""

import pytest
from transitions import Event, Transition

from jantaku.journal import tables
from jantaku.journal.database import Database
from jantaku.journal.events import decode_event
from jantaku.journal.formats.checkpoint import StoredTable
from jantaku.journal.recorder import Recorder
from jantaku.journal.retrack import tracking_difference
from jantaku.journal.verify import difference
from jantaku.referee import game, hand
from jantaku.sim.hosts import DirectHost
from jantaku.table import dialogue, verdict
from jantaku.table.decisions import Answered
from jantaku.table.follower import Follower
from jantaku.table.prompts import Ask, Prompt
from jantaku_protocol.layout import BACK, CALL, OK, PRESSED
from jantaku_protocol.messages import Button
from tests.room import Room

PINFU, OTHER_PINFU = "99m234678p23478s", "11m234678p12378s"


@pytest.fixture
def journal():
    return Database(None)


def with_a_fine(journal):
    room = Room.open("ariari-4p", database=journal).deal({1: PINFU, 2: OTHER_PINFU}, keep="6s", dora="1z").go_round()
    return room.wait().discard().press(3, CALL).wait(2000).discard().wait().answer()


def restarted(room, journal):
    room.recorder = Recorder(journal, "1")
    room.rig.host = DirectHost(room.recorder)
    return room


def one_more_reminder(mocker):
    mocker.patch.object(verdict, "reminder", lambda account, case: Prompt(Ask.CHECK, about=(account.now // 1000 % 4,)))


def slower_to_settle(mocker):
    for module in ("sensors.figures", "table.follower"):
        mocker.patch(f"jantaku.{module}.REST_MS", 20_000)


@pytest.mark.parametrize(("change", "is_tracked_alike"), [(one_more_reminder, True), (slower_to_settle, False)])
def test_old_games_verify_after_the_trackers_timing_has_changed(journal, mocker, change, is_tracked_alike):
    assert with_a_fine(journal).until(0).discard("6s").claim(1).settle() == [-1000, 2000, 0, -1000]
    assert tracking_difference(journal, 1) is None
    change(mocker)
    assert difference(journal, 1) is None
    assert (tracking_difference(journal, 1) is None) == is_tracked_alike


def test_rulings_and_answers_outlast_a_restart_with_another_tracker(journal, mocker):
    room = with_a_fine(journal).run_out().answer(but=[2]).press(0, OK).press(1, OK)
    room.players.tiles.clear_table()
    one_more_reminder(mocker)
    restarted(room, journal).press(2, OK).press(3, OK)
    assert room.game.standing.scores == (24000, 28000, 24000, 23000)


def test_each_answer_is_stored_with_its_question(journal):
    with_a_fine(journal)
    with journal.reading() as connection:
        events = map(decode_event, tables.events_of(connection, 1))
    answers = [
        (e.question.ask, e.question.foul, e.question.offender, e.place, e.yes)
        for e in events
        if isinstance(e, Answered)
    ]
    assert answers == [("foul", "call-taken-back", 3, place, True) for place in (0, 1, 2)]


def test_an_ok_that_came_too_late_counts_neither_then_nor_after_a_restart(journal):
    room = with_a_fine(journal).run_out()
    asked = room.table.dialogue.number
    room.answer().wait(1000).rig.host.take(Button(room.table.state.board_clock, 0, OK, PRESSED, asked))
    assert room.table.dialogue.answers == restarted(room, journal).table.dialogue.answers == {}


def test_the_dialogue_goes_through_its_four_states():
    room = Room.open("ariari-4p").deal({1: PINFU}, keep="6s", dora="1z").go_round()
    states = [room.table.dialogue.state]
    for step in (
        lambda: room.discard().claim_falsely(2),
        lambda: room.staff("decide", upheld=False).claim_falsely(2),
        lambda: room.press(2, BACK).until(0).discard("6s").claim(1),
    ):
        states.append(step().table.dialogue.state)
    assert states == ["following", "asking", "entering", "proposed"]


def test_looking_at_the_tiles_changes_nothing_that_is_stored_and_needs_no_earlier_look():
    room = Room.open("ariari-4p").deal({1: PINFU}, keep="6s", dora="1z").go_round().until(1).draw("6s").claim(1)
    before = StoredTable.of(room.table)
    first, second = (Follower(room.table.state).look() for _ in range(2))
    assert first.result and first == second == room.table.prompt
    assert StoredTable.of(room.table) == before


@pytest.mark.parametrize("machine", [hand.MACHINE, game.MACHINE, dialogue.MACHINE])
def test_the_machines_are_the_librarys_own(machine):
    assert {type(event) for event in machine.events.values()} == {Event}
    steps = [step for event in machine.events.values() for steps in event.transitions.values() for step in steps]
    assert {type(step) for step in steps} == {Transition}
