"""Two slips at once, which together look like something else."""

import pytest

from jantaku.sensors.figures import DEAD_AFTER_HANDS, FULL_RIVER
from jantaku_protocol.layout import HAND, MELDS, RIVER, zone_of
from tests.readings import PINFU, Readings, answered, both_tables

NO_YAKU = "99m234678p44478s"  # waits on 6s and 9s


def play_on(readings, turns, unheard=()):
    """Each of those turns throws its draw, which is none that South waits on."""
    for turn in turns:
        safe = next(tag for tag in readings.wall if readings.faces[tag].name not in ("6s", "9s"))
        readings.put(safe, None if turn in unheard else zone_of(turn % 4, RIVER), after=1500)
    return readings


def is_anyone_accused(readings):
    return any(word in line for line in readings.lines() for word in ("FOUL", "OPENED?"))


@pytest.mark.parametrize("dead", ["", "7p"])
def test_round_sums_for_a_tsumo_on_the_last_tile_are_no_noten_payments(dead):
    readings = play_on(Readings(sticks=True, dead=dead), range(69))
    readings.put(readings.next_in_wall("6s"), zone_of(1, MELDS)).wait(3000)
    readings.tray(0, -1000).tray(2, -1000).tray(3, -1000).tray(1, 3000).wait(4000)
    assert readings.scores() == [25000] * 4
    answered(readings.tray(0, -300).tray(2, 300).tray(3, 300).tray(1, -300), "6S AGARI?", "7P X1 HAVE?", "HAITEI YAKU?")
    assert readings.scores() == [23700, 27700, 24300, 24300]


def test_a_slow_payer_at_a_draw_leads_to_no_question():
    readings = play_on(Readings(sticks=True), range(70)).tray(0, -1000, after=3000).tray(2, -1000).tray(1, 2000)
    assert not readings.wait(12_000).line(1).endswith("?")
    assert readings.tray(3, -1000).tray(1, 1000).wait().scores() == [24000, 28000, 24000, 24000]


def test_a_riichi_that_follows_the_last_heard_discard_counts_at_the_draw():
    readings = play_on(Readings(sticks=True), range(61), unheard=range(4 * FULL_RIVER, 70)).tray(1, -1000)
    for seat in play_on(readings, range(61, 70), unheard=range(70)).wait(20_000).seats:
        readings.press(seat, "ok" if seat == 1 else "back")
    assert readings.wait().table.prompt.result.scores == (24000, 27000, 24000, 24000)


def test_a_look_at_the_wall_is_not_taken_for_the_indicator_of_a_kan_in_the_last_turn():
    readings = Readings().go_round().go_round("8m8m4m").draw(3, "9p")
    for tag in [tag for tag in readings.wall if readings.faces[tag].name == "4z"]:
        readings.put(tag, zone_of(3, MELDS), after=50)
    readings.turn(3, "6s").press(1, "win").indicate("3m", after=3000)
    assert readings.wait().line(1).endswith("DORA?")


def test_a_tile_that_two_zones_hear_may_have_been_thrown_since():
    readings = Readings(south="99m23567p23478s1z", dead="4p", dora="3p").turn(0, "7z")
    strong = readings.next_in_wall("1p")
    readings.lay(1, "1z", after=2000).put(strong, zone_of(1, HAND), after=500).hear(strong, zone_of(1, RIVER))
    readings.go_round("7m7m7m", first=2).wait(2000).turn(2, "8m", "6s").claim()
    assert answered(readings, "W FROM?", "6S AGARI?", "4P X1 HAVE?", "X1 DORA?") == "+2000 2H 30F"


def test_a_hand_may_go_on_hearing_a_discard_that_its_river_missed():
    readings = Readings().go_round().turn(0, "7z").draw(1, "6z").wait(2000).turn(2, "8m", "6s").claim()
    assert answered(readings, "W FROM?", "6S AGARI?") == "+1000 1H 30F"


def test_a_ron_tile_that_no_river_heard_may_be_fetched_before_the_press():
    readings = Readings().go_round().wait(2000).draw(1, "6s").claim()
    assert answered(readings, "E FROM?", "6S AGARI?") == "+1000 1H 30F"


@both_tables
def test_a_call_of_which_one_tile_was_heard_may_have_broken_an_ippatsu(flat):
    readings = Readings(flat=flat).go_round().turn(0, "7z").press(1, "riichi").turn(1, "6z").turn(2, "5p")
    readings.lay(3, "6p", MELDS).lay(3, "2m").turn(0, "6s").claim().indicate("3z")
    assert answered(readings) == "+3000 2H 30F"


def test_a_tile_that_falls_after_a_ron_is_no_swap_call():
    readings = Readings(south="99m234678p23478s").go_round("7m7m").turn(2, "8p")
    readings.lay(3, "67p", MELDS).fetch(3, "8p", 2).turn(3, "6s")
    tag = readings.lying("6s", 3, RIVER)
    readings.lose(tag, zone_of(3, RIVER), 1000).hear(tag, zone_of(1, HAND), 300)
    assert not is_anyone_accused(readings.put(readings.next_in_wall("5p"), zone_of(3, RIVER)).wait())


def test_a_winning_draw_is_not_a_tile_that_was_kept_after_riichi():
    readings = Readings().go_round().turn(0, "7z")
    glimpsed = readings.next_in_wall("4z")
    readings.hear(glimpsed, zone_of(1, HAND)).lose(glimpsed, zone_of(1, HAND), 6000)
    readings.press(1, "riichi").turn(1, "6z").go_round("3m3m8m", first=2).put(glimpsed, zone_of(1, RIVER))
    assert not is_anyone_accused(readings.go_round("4m4m8m", first=2).draw(1, "6s").claim())


def test_a_tag_that_dies_as_it_is_dealt_is_no_tile_too_few():
    readings = Readings(dead="7p")
    readings.table.state.scene.ever_heard.update(readings.faces)
    [dying] = readings.dead
    readings.hear(dying, zone_of(1, HAND)).lose(dying, zone_of(1, HAND), 2000)
    assert readings.go_round().go_round("8m8m4m4m").wait(60_000).lines() == [""] * 4


def test_a_hand_with_no_yaku_is_not_given_the_last_tile_unasked():
    readings = play_on(Readings(south=NO_YAKU, flat=True), range(66)).turn(2, "6s").claim()
    asked = []
    while (line := readings.wait().wait().line(1)) != "AGARI OPENED?" and line.endswith("?"):
        asked.append(line)
        readings.answer(1, line in ("W FROM?", "6S AGARI?"))
    assert (line, "HAITEI YAKU?" in asked, "9S AGARI?" in asked) == ("AGARI OPENED?", True, False)


def test_a_riichi_that_nobody_pressed_is_not_given_an_ippatsu_unasked():
    readings = Readings(south=NO_YAKU, flat=True).go_round().go_round("7z6z3m3m").go_round("8m8m4m4m")
    readings.wait(15_000).turn(0, "6s").claim()
    assert readings.line(1) == "AGARI RIICHI?"
    assert answered(readings.answer(1, True).indicate("3z"), "6S AGARI?", "E FROM?") == "+2300 1H 40F"


def test_a_red_five_that_a_flat_table_has_not_heard_lately_is_not_paid_unasked():
    readings = Readings(south="99m234456p23478s", flat=True).go_round().go_round("5p6z3m3m")
    readings.dead = {readings.lying("5p", 1)}
    scene = readings.table.state.scene
    scene.ever_heard.update(readings.faces)
    scene.silent_hands = {readings.next_in_wall("r5p"): DEAD_AFTER_HANDS}
    assert answered(readings.turn(0, "6s").claim(), "5P X1 HAVE?", "X0 DORA?") == "+1000 1H 30F"


def test_a_payment_does_not_say_who_threw_a_tile_that_no_river_heard():
    readings = play_on(Readings(sticks=True), range(4 * FULL_RIVER + 7), unheard=(2, *range(4 * FULL_RIVER, 70)))
    readings.press(1, "win", after=3000).tray(0, -1000, after=3000).tray(1, 1000)
    answered(readings, "6S AGARI?", "W FROM?")
    assert readings.wait(30_000).scores() == [25000] * 4


def test_a_tile_that_a_winning_hand_drops_on_its_river_changes_no_riichi():
    readings = Readings().go_round().turn(0, "7z").press(1, "riichi").turn(1, "6z").go_round("3m3m8m", first=2)
    readings.draw(1, "6s").press(1, "win").lay(1, "2p", after=100)
    assert not is_anyone_accused(readings.wait(5500))


def test_a_call_on_a_dead_tag_is_not_taken_for_one_on_a_discard_of_some_turns_before():
    readings = Readings().turn(0, "5p").turn(1, "6z").wait(2000)
    assert readings.lay(3, "67p", MELDS).lay(3, "2m").moves().startswith("0 discard 5p, 1 discard 6z, 2 discard ")


@pytest.mark.parametrize(("dora", "shown"), [("2z", "+1000 1H 30F"), ("8p", "+2000 2H 30F")])
def test_a_chi_whose_called_tile_is_dead_is_priced_with_either_face(dora, shown):
    readings = Readings(south="99m23478p78s1777z", dora=dora).go_round().wait(2000)
    readings.lay(1, "78p", MELDS).lay(1, "1z").turn(2, "8m", "6s").claim()
    assert answered(readings, "X1 DORA?") == shown


def test_paying_a_han_too_many_does_not_make_an_ippatsu_of_a_stick_that_is_late_either_way():
    readings = Readings(sticks=True).go_round().turn(0, "7z").turn(1, "6z").go_round("3m3m8m", first=2)
    readings.turn(1, "7z").turn(2, "8m", "6s").tray(1, -1000, after=1500).indicate("3z")
    readings.tray(2, -3900, after=3000).tray(1, 4900)
    assert (answered(readings), readings.scores()) == ("+1900 TRAY", [25000] * 4)


@pytest.mark.parametrize("payer", [0, 2, 3])
def test_change_that_equals_what_a_hand_would_win_shows_none_of_its_tiles(payer):
    def shown(south):
        readings = Readings(south=south, sticks=True).go_round().wait(15_000).tray(payer, -1000).tray(1, 1000)
        return [readings.wait(1000).lines() for _ in range(20)], readings.answer(1, False).lines()

    assert shown(PINFU) == shown("468m468p4689s234z")


@both_tables
@pytest.mark.parametrize("late", [500, 1500, 3000])
def test_a_stick_that_may_be_for_the_discard_that_was_won_on_is_not_made_a_deposit(flat, late):
    readings = Readings(flat=flat, sticks=True).go_round().turn(0, "6s").tray(0, -1000, after=late).claim()
    assert readings.wait().answer(0, True).wait().table.prompt.result is None
    assert readings.tray(1, 1000).wait().scores() == [24000, 26000, 25000, 25000]


def test_a_false_tsumo_is_asked_about_none_of_its_waits():
    readings = Readings().go_round().turn(0, "7z").wait(5000).draw(1, "4z").wait(5000).claim()
    assert readings.wait().line(1) == "AGARI OPENED?"


def test_two_tiles_that_are_unheard_one_after_the_other_are_no_tile_too_few():
    readings = Readings().go_round().turn(0, "7z")
    readings.table.state.scene.ever_heard.update(readings.faces)
    first = readings.next_in_wall("4z")
    readings.put(first, None).lay(1, "9m").go_round("3m3m8m", first=2).wait(20_000)
    readings.put(readings.next_in_wall("4z"), None).lay(1, "9m").wait(3000).hear(first, zone_of(1, HAND))
    assert not is_anyone_accused(readings.wait(30_000))


def test_a_last_stick_is_asked_about_before_it_makes_a_hand_with_an_unheard_tile_tenpai():
    readings = play_on(Readings(dead="7p", sticks=True), range(66)).tray(1, -1000)
    for seat in play_on(readings, range(66, 70)).wait(3000).seats:
        readings.press(seat, "back")
    assert readings.wait().line(1) == "RIICHI?"


def test_an_indicator_that_comes_just_before_the_last_discard_may_be_that_of_an_unheard_kan():
    readings = Readings(sticks=True).go_round().draw(0, "6s").indicate("3p").lay(0, "6s", after=400).claim()
    assert readings.wait().wait().table.prompt.result is None
