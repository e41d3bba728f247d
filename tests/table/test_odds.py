"""Readings that have a simple explanation and a true one. The table must weigh both."""

from jantaku.rules.tiles import parse_tiles
from jantaku.scoring.shapes import completions
from jantaku.sensors.figures import FULL_RIVER
from jantaku_protocol.layout import DORA_PAD, HAND, MELDS, RIVER, zone_of
from tests.houses import house
from tests.readings import Readings, answered, both_tables


def miss(readings, seat, name):
    """A turn whose tile no zone hears."""
    return readings.put(readings.next_in_wall(name), None, after=2000)


def test_a_ron_tile_that_no_river_heard_and_that_comes_down_with_the_hand_is_no_winning_draw():
    readings = Readings(flat=True).go_round().go_round("8m8m", first=0)
    readings.lay(2, "1z").lay(3, "2m")
    miss(readings, 0, "9s").put(readings.next_in_wall("6s"), zone_of(1, HAND)).press(1, "win").show(1)
    assert answered(readings, "E FROM?", "6S AGARI?") == "+1000 1H 30F"


def test_one_heard_discard_may_be_all_that_shows_of_the_round_that_spoils_an_ippatsu():
    readings = Readings("tenhou-3p").go_round("7z7z8s").turn(0, "6z")
    readings.table.state.scene.ever_heard.update(readings.faces)
    readings.press(1, "riichi").turn(1, "6z").turn(2, "7p")
    miss(miss(readings, 0, "8s"), 1, "8s").turn(2, "7p").turn(0, "6s").claim().indicate("5z")
    assert answered(readings, "E FROM?", "6S AGARI?") == "+3000 2H 30F"


def test_a_north_whose_tag_died_in_the_hand_may_have_been_extracted_since():
    readings = Readings("tenhou-3p").go_round("7z7z8s").turn(0, "6z").draw(1, "4z").wait()
    readings.table.state.scene.ever_heard.update(readings.faces)
    readings.put(readings.lying("4z", 1), None).turn(1, "8s").turn(2, "7p").turn(0, "6s").claim()
    assert answered(readings, "X1 NUKI?") == "+2000 2H 30F"


@both_tables
def test_paying_too_little_does_not_rule_out_a_north_that_has_never_been_heard(flat):
    readings = Readings("tenhou-3p", flat=flat, dead="4z", sticks=True).go_round("7z7z8s").turn(0, "6z")
    readings.draw(1, "4z").lay(1, "4z", MELDS).turn(1, "8s").turn(2, "7p").turn(0, "6s").show(1)
    readings.tray(0, -1000, after=3000).tray(1, 1000)
    assert (readings.wait().wait().line(1), readings.scores()) == ("X0 NUKI?", [35000] * 3)


def test_a_riichi_that_was_pressed_after_turns_that_full_rivers_missed_is_for_the_discard_that_follows():
    readings = Readings()
    for turn in range(4 * FULL_RIVER + 1):
        safe = (tag for tag in readings.wall if readings.faces[tag].name not in ("6s", "9s"))
        readings.put(next(safe), None if turn in (4, 12) else zone_of(turn % 4, RIVER), after=1500)
    readings.wait(5000).press(0, "riichi").put(readings.next_in_wall("6s"), zone_of(0, RIVER)).claim()
    assert answered(readings, "E FROM?", "6S AGARI?") == "+1000 1H 30F"


def test_a_win_is_not_false_for_want_of_its_indicators():
    readings = Readings(south="99m67p8s3333p4444z", dora="").turn(0, "7z")
    readings.draw(1, "8p").lay(1, "4444z", MELDS).draw(1, "7s").lay(1, "3333p", MELDS).draw(1, "7m")
    readings.press(1, "riichi").lay(1, "7m").turn(2, "8m").turn(3, "6s").claim()
    assert readings.line(1) == "AGARI DORA"


def test_a_deal_is_found_with_four_of_its_tiles_unheard():
    readings = Readings(dead="1m2p3p4p", dora="")
    assert readings.table.state.scene.in_play == 0


def test_two_quick_calls_with_a_dead_tag_in_the_first_are_no_wrong_meld():
    readings = Readings(south="99m234678p88s776z", dead="7z").go_round("7m7m7m")
    readings.put(readings.lying("7z", 2), None, after=0).turn(3, "7z").lay(1, "77z", MELDS).fetch(1, "7z", 3)
    readings.lay(1, "6z").turn(2, "8s").lay(1, "88s", MELDS, after=300).lay(1, "9m").wait()
    assert not any("FOUL" in line for line in readings.lines())


@both_tables
def test_the_next_player_may_discard_between_a_ron_and_its_press(flat):
    readings = Readings(flat=flat).go_round().go_round("7z6z8m").turn(3, "6s").turn(0, "8m").claim()
    assert answered(readings, "N FROM?", "6S AGARI?") == "+1000 1H 30F"
    assert readings.line(3) == "-1000 PAY"


def test_the_others_are_asked_about_a_ron_that_was_pressed_well_after_the_next_discard():
    readings = Readings(flat=True).go_round().go_round("7z6z8m")
    readings.turn(3, "6s").turn(0, "8m").wait(3000).claim()
    assert (answered(readings, "N FROM?", "6S AGARI?"), readings.line(0)) == ("S F5 FOUL", "S F5 FOUL?")
    readings.answer(0, False).answer(2, False).answer(3, False)
    assert answered(readings, "N FROM?", "6S AGARI?") == "+1000 1H 30F"


def test_a_tsumo_may_be_laid_down_tile_by_tile():
    readings = Readings(flat=True).go_round().turn(0, "7z").draw(1, "6s").press(1, "win")
    for tag in sorted(tag for tag, zone in readings.zone.items() if zone == zone_of(1, HAND)):
        readings.hear(tag, zone_of(1, HAND), after=200)
    assert answered(readings, "6S AGARI?") == "+1500 2H 20F"


def test_a_hand_may_lie_face_down_from_its_riichi_until_it_is_paid():
    readings = Readings(flat=True, sticks=True).go_round().turn(0, "7z").turn(1, "6z").tray(1, -1000).show(1)
    readings.go_round("3m3m8m", first=2).turn(1, "7z").turn(2, "8m", "6s").indicate("3z", after=2000)
    readings.tray(2, -2000, after=3000).tray(1, 3000).wait().wait()
    assert readings.scores() == [25000, 27000, 23000, 25000]


def test_a_hand_that_is_shown_at_a_draw_is_as_long_as_the_play_left_it():
    readings = Readings()
    for turn in range(readings.rules.draws_in_wall):
        readings.put(readings.wall[0], zone_of(turn % 4, RIVER), after=1500)
    readings.put(readings.lying("1s", 0), zone_of(0, RIVER), after=4000).lay(1, "23s", MELDS).fetch(1, "1s", 0)
    readings.lay(1, "4s").wait()
    for seat in readings.seats:
        readings.press(seat, "ok" if seat == 1 else "back")
    assert not readings.wait().table.state.notes.by_hand


def test_a_tile_that_the_pad_hears_for_a_moment_is_never_shown_as_an_ura():
    readings = Readings().go_round().turn(0, "7z").press(1, "riichi").turn(1, "6z").turn(2, "8m", "6s").press(1, "win")
    tag = readings.lying("6z", 1, RIVER)
    shown = [readings.hear(tag, DORA_PAD, 100).wait(900).line(1), readings.lose(tag, DORA_PAD, 100).wait(400).line(1)]
    assert [line for line in shown if "H " in line] == []


def test_completions_are_every_choice_that_makes_a_whole_hand():
    kinds = tuple(tile.kind for tile in parse_tiles("123m456p789s114z"))
    east, north = (tile.kind for tile in parse_tiles("14z"))
    assert completions(kinds, 2, house("tenhou-4p")) == {(east, north), (north, north)}
