"""Readings in, and the moves that lie face up out."""

import pytest

from jantaku_protocol.layout import DORA_PAD, HAND, MELDS, RIVER, zone_of
from tests.readings import Readings

TWO_TURNS = "0 discard 1m, 1 discard 6z"


@pytest.mark.parametrize("flat", [False, True])
def test_the_rivers_give_the_turns_whether_or_not_the_draws_are_heard(flat):
    assert Readings(flat=flat).turn(0, "7z", "1m").turn(1, "6z").moves() == TWO_TURNS


@pytest.mark.parametrize("duration", [250, 4000])
@pytest.mark.parametrize("area", [HAND, RIVER])
@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("name", ["8s", "6z"], ids=["never drawn", "drawn later"])
def test_a_wall_tile_that_is_overheard_is_no_move(name, seat, area, duration):
    readings = Readings().overhear(name, zone_of(seat, area), duration).wait()
    assert readings.turn(0, "7z", "1m").turn(1, "6z").moves() == TWO_TURNS


def test_a_tile_that_is_carried_over_another_river_is_its_drawers():
    assert Readings().turn(0, "7z", "1m").overhear("6z", zone_of(2, RIVER), 400).turn(1, "6z").moves() == TWO_TURNS


def test_a_tile_that_is_knocked_and_put_back_has_not_moved():
    readings = Readings().turn(0, "7z", "1m")
    tag = readings.lying("3s", 2)
    assert readings.put(tag, zone_of(2, RIVER)).put(tag, zone_of(2, HAND)).turn(1, "6z").moves() == TWO_TURNS


def test_a_discard_that_its_owners_hand_also_hears_is_a_discard():
    readings = Readings().turn(0, "7z", "1m")
    readings.hear(readings.lying("1m", 0, RIVER), zone_of(0, HAND))
    assert (readings.turn(1, "6z").moves(), readings.wait(30_000).lines()) == (TWO_TURNS, [""] * 4)


def test_tiles_that_fall_into_a_river_together_are_no_discards():
    assert Readings().turn(0, "7z", "1m").lay(1, "234p").moves() == "0 discard 1m"


def test_a_seat_that_is_skipped_made_a_discard_that_nothing_heard():
    readings = Readings(dead="4m").turn(0, "7z").turn(1, "6z").turn(2, "5z").turn(3, "7m", "4m").turn(0, "8m")
    assert readings.moves().split(", ")[-2:] == ["3 discard x", "0 discard 8m"]


def test_a_discard_that_is_heard_only_much_later_is_put_in_its_turn():
    readings = Readings().draw(0, "7z")
    tag = readings.lying("1m", 0)
    readings.put(tag, None).turn(1, "6z").turn(2, "5z").turn(3, "7m").turn(0, "8m").turn(1, "3m")
    assert readings.put(tag, zone_of(0, RIVER)).turn(2, "3m").moves().startswith(TWO_TURNS)


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("delay", [500, 5000, 9000])
def test_a_called_tile_may_be_fetched_after_the_callers_discard(delay, flat):
    readings = Readings(flat=flat).turn(0, "6z").lay(2, "66z", MELDS).lay(2, "7z").fetch(2, "6z", 0, after=delay)
    assert readings.turn(3, "7m").moves() == "0 discard 6z, 2 call 66z, 2 discard 7z, 3 discard 7m"
    assert readings.lines() == [""] * 4


def test_a_called_tile_that_is_left_in_its_river_is_named():
    readings = Readings().turn(0, "6z").lay(2, "66z", MELDS).lay(2, "7z").wait(13_000)
    assert readings.lines() == ["", "", "HATSU CHECK", ""]
    assert readings.fetch(2, "6z", 0).wait().lines() == [""] * 4


def test_a_chi_shows_who_threw_a_tile_that_no_river_heard():
    readings = Readings().turn(0, "7z").turn(1, "6z")
    readings.deaf = {zone_of(2, RIVER)}
    readings.turn(2, "8p").lay(3, "67p", MELDS).fetch(3, "8p", 2).lay(3, "2m")
    assert readings.moves().split(", ")[2:] == ["2 discard 8p", "3 call 67p", "3 discard 2m"]


def test_three_alike_that_one_hand_held_are_a_kan_with_a_tile_unheard():
    readings = Readings(south="444z234678p2378s", dead="4z").turn(0, "7z").draw(1, "4z").press(2, "call")
    assert readings.lay(1, "4444z", MELDS).turn(1, "6z").moves() == "0 discard 7z, 1 closed-kan 4444z, 1 discard 6z"


@pytest.mark.parametrize("over_ms", [0, 1500, 5000])
def test_clearing_the_table_keeps_the_tiles_as_they_lay(over_ms):
    readings = Readings().turn(0, "7z", "1m").turn(1, "6z").wait()
    for tag in list(readings.zone):
        readings.put(tag, None, after=over_ms // len(readings.zone))
    assert readings.moves() == TWO_TURNS


def test_an_indicator_that_no_kan_explains_is_named():
    readings = Readings().indicate("8m").go_round().wait()
    assert readings.lines() == ["8M CHECK"] * 4
    tag = next(tag for tag, zone in reversed(readings.zone.items()) if zone == DORA_PAD)
    assert readings.put(tag, None).wait().lines() == [""] * 4


@pytest.mark.parametrize("is_heard_there", [True, False])
def test_a_called_tile_that_echoes_in_the_discarders_melds_came_from_the_river(is_heard_there):
    readings = Readings()
    readings.deaf = set() if is_heard_there else {zone_of(0, RIVER)}
    readings.turn(0, "6z")
    tag = readings.lying("6z", 0, RIVER)
    readings.hear(tag, zone_of(0, MELDS), 100).lose(tag, zone_of(0, MELDS), 200)
    assert readings.lay(2, "66z", MELDS).fetch(2, "6z", 0).moves() == "0 discard 6z, 2 call 66z"


def test_four_alike_that_one_hand_held_are_a_closed_kan_whatever_its_player_presses():
    readings = Readings(south="444z234678p2378s").turn(0, "7z").draw(1, "4z").lay(1, "4444z", MELDS).press(1, "call")
    assert readings.turn(1, "6z").moves() == "0 discard 7z, 1 closed-kan 4444z, 1 discard 6z"


def test_a_north_that_is_heard_aside_before_its_turn_is_extracted_in_it():
    readings = Readings("tenhou-3p", south="4z9m234678p23478s").lay(1, "4z", MELDS).turn(0, "7z").turn(1, "6z")
    assert readings.turn(2, "7z").moves() == "0 discard 7z, 1 extract 4z, 1 discard 6z, 2 discard 7z"


def test_of_discards_that_are_found_at_once_the_last_in_turn_is_the_one_won_on():
    readings = Readings().go_round("7m7m7m").wait(5000)
    for seat, name in enumerate(["3m", "3m", "6s", "3m"]):
        readings.put(readings.next_in_wall(name), zone_of(seat, RIVER), after=0)
    [win] = readings.claim(1).table.prompt.result.outcome.wins
    assert (win.seat, win.source) == (1, 2)


def test_a_discard_that_is_heard_only_after_the_next_one_keeps_its_place():
    readings = Readings().go_round().draw(0, "7z")
    faint = readings.lying("7z", 0)
    readings.put(faint, None).turn(1, "6z").put(faint, zone_of(0, RIVER)).turn(2, "5z").turn(3, "4z")
    assert readings.moves().split(", ")[4:] == ["0 discard 7z", "1 discard 6z", "2 discard 5z", "3 discard 4z"]


def test_a_north_that_is_heard_between_a_call_and_its_discard_was_extracted_earlier():
    readings = Readings("tenhou-3p", south="99m234678p2388s4z").go_round("7z7z8s")
    readings.lay(1, "88s", MELDS).fetch(1, "8s", 2).lay(1, "4z", MELDS, after=3000).lay(1, "9m").turn(2, "7p")
    assert readings.moves().split(", ")[1:6] == [
        "1 extract 4z",
        "1 discard 7z",
        "2 discard 8s",
        "1 call 88s",
        "1 discard 9m",
    ]
