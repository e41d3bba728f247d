"""Wins that rest on a tile which no zone heard. The table may wait or ask, and neither accuses nor guesses."""

from jantaku.referee.moves import Act
from jantaku.rules.tiles import parse_tile
from jantaku.table.prompts import Ask
from jantaku_protocol.layout import HAND, zone_of
from tests.sticks_room import SticksRoom


def with_next_unheard(room, name):
    """The next of those tiles to leave the wall."""
    tiles, put = room.players.tiles, room.players.tiles._put
    silent = tiles._wall[parse_tile(name)][-1]
    tiles._put = lambda tag, zone: None if tag == silent else put(tag, zone)
    return room


def test_a_winner_may_hold_a_tile_that_went_unheard_though_its_tag_is_not_the_dead_one():
    room = SticksRoom.open()
    room.dead_tags = {tag for tag, face in room.table.state.scene.sets.faces[0].items() if face.name == "5z"}
    room.hear_every_tile().deal({1: "99m234678p2378s7z"}, keep="46s5555z", dora="1z").until(1)
    with_next_unheard(room, "4s").draw("4s").discard("7z").until(0).discard("6s").claim(1)
    assert room.suspected() is None
    assert room.pay(0, 1, 1000).wait().wins() == [(1, 0, 1, 30)]


def test_an_indicator_too_many_may_be_that_of_a_dead_tag_added_to_a_pon():
    room = SticksRoom.open().deal({1: "99m234678p78s177z"}, keep="6s77z8m", dora="2z").go_round().discard("7z")
    room.move(1, Act.CALL, "77z").discard("1z").until(1)
    with_next_unheard(room, "7z").draw("7z").declare(Act.ADDED_KAN, "7z")
    room.dora("8m").draw().discard().until(0).discard("6s").players.claim([1])
    assert room.wait().table.prompt.result is None
    assert room.wait(10_000).table.prompt.ask is Ask.ENTER


def test_indicators_that_were_swept_away_unheard_are_asked_about_whatever_is_paid():
    room = SticksRoom.open().deal({1: "111m99m234678p78s"}, keep="1m6s", dora="1z").go_round().until(1)
    room.draw("1m").declare(Act.CLOSED_KAN, "1111m").draw().discard().until(1).discard_with_stick()
    room.go_round().until(0).discard("6s").wait(2000).players.tiles.clear_table()
    # Riichi and a pair of dora, with 70 fu for the closed kan of terminals, is a mangan.
    assert room.put(0, -8000).put(1, 9000).wait().scores() == [25000] * 4
    while room.word(1) == "DORA?":
        room.answer(yes=room.panel(1).middle == "X2")
    assert room.wait().scores() == [17000, 33000, 25000, 25000]


def test_a_claim_after_the_tiles_have_gone_is_entered_and_no_foul():
    room = SticksRoom.open().deal({1: "99m234678p23478s"}, keep="6s", dora="1z").go_round()
    room.players.tiles.clear_table()
    assert room.claim_falsely(1).wait(10_000).table.prompt.ask is Ask.ENTER


def test_a_claimant_who_has_drawn_after_turns_that_full_rivers_missed_is_paid():
    room = SticksRoom.open().deal({2: "99m234678p23478s"}, keep="6s567z", dora="1z").run_out(leaving=22).until(0)
    with_next_unheard(room, "5z").discard("5z")
    with_next_unheard(room, "6z").discard("6z").draw("6s")
    overheard = room.players.tiles._wall[parse_tile("7z")][-1]
    room.rig.put(overheard, zone_of(room.players.places[1], HAND))
    assert room.claim(2).wait().word(2) == "FROM?"  # it may as well have fetched that tile from a full river
    while room.word(2) == "FROM?":
        room.answer(yes=False).wait()
    assert room.payments() == [-700, -400, 1500, -400]


def test_a_winner_whose_hand_overheard_a_pushed_wall_is_not_told_to_lay_it_down():
    room = SticksRoom.open().deal({1: "99m234678p23478s"}, keep="6s56777z", dora="1z").run_out(leaving=22).until(0)
    wall = [tag for name in ("5z", "6z", "7z") for tag in room.players.tiles._wall[parse_tile(name)]][-5:]
    for zone in (zone_of(room.players.places[1], HAND), None):
        for tag in wall:
            room.rig.put(tag, zone)
        room.wait(1500)
    assert room.discard("6s").claim(1).payments() == [-1000, 1000, 0, 0]
