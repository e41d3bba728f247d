"""Kans, their indicators and robbing them, acted out as tile movements."""

import pytest

from jantaku.referee.moves import Act
from jantaku.rules.fouls import Foul
from tests.houses import HOUSES, house
from tests.referee.playing import PINFU, WITH_A_TRIPLET, wins
from tests.room import Room

ORPHANS = "19m19p19s1234566z"  # waits on 7z


@pytest.mark.parametrize("name", HOUSES)
def test_an_open_kans_dora_is_due_before_its_rinshan_win(name):
    room = Room.open(name).deal({1: "777z123234p78s99p"}, keep="7z6s8p", dora="1z").go_round()
    room.discard("7z").move(1, Act.OPEN_KAN, "777z").draw("6s").claim(1)
    assert room.word(1) == "DORA"
    room.dora("8p").wait()
    while room.word(1) == "DORA?":  # what comes to the pad after a win may be only a look at the wall
        room.answer(yes=room.panel(1).middle == "X2")
    assert room.yaku() == {"chun": 1, "rinshan": 1, "dora": 2}
    assert (room.settle()[2] == 0) == (name in ("yuda-3p", "pocchi-4p", "sakizuke-3p"))


@pytest.mark.parametrize(
    ("name", "expected"),
    [("yuda-3p", True), ("pocchi-4p", True), ("rainbow-3p", False), ("sakizuke-3p", False), ("ariari-4p", False)],
)
def test_kokushi_robs_a_closed_kan(name, expected):
    room = Room.open(name).deal({0: "777z2346678p246s", 1: ORPHANS}, keep="7z2z").go_round()
    room.draw("7z").declare(Act.CLOSED_KAN, "7777z").dora("2z")
    assert wins(room.claim(1)) == expected


@pytest.mark.parametrize(("name", "turned", "han"), [("ariari-4p", "", 2), ("pocchi-4p", "8m", 4)])
def test_a_robbed_kan_opens_a_dora_only_where_it_opens_at_once(name, turned, han):
    room = Room.open(name).deal({0: "66s147m258p12347z", 1: PINFU}, keep="66s8m", dora="1z")
    room.until(3).discard("6s").move(0, Act.CALL, "66s").discard("7z").until(0).draw("6s").declare(Act.ADDED_KAN, "6s")
    room.dora(turned) if turned else None
    assert room.claim(1).word(1) == f"{han}H 30F"
    assert "chankan" in room.yaku()


def four_kans(name, kans=4):
    room = Room.open(name).deal({0: "111m999m111p999p1z"}, keep="19m19p2z", dora="3z").go_round()
    for tile in ("1m", "9m", "1p", "9p")[:kans]:
        room.draw(tile).declare(Act.CLOSED_KAN, tile * 4).dora()
    return room


def test_when_four_kans_win():
    assert wins(four_kans("pocchi-4p").wait())
    assert not wins(four_kans("ariari-4p").discard("2z").wait())
    room = four_kans("sakizuke-3p")
    assert not wins(room.wait())
    assert wins(room.discard("2z").wait())


def kans_by_two(name):
    room = Room.open(name).deal({0: "111m999m111p999p1z", 1: "111s999s2468p267z"}, keep="19m1p19s").go_round()
    for tile in ("1m", "9m", "1p"):
        room.draw(tile).declare(Act.CLOSED_KAN, tile * 4).dora()
    return room.discard().draw("1s").declare(Act.CLOSED_KAN, "1111s").dora()


def test_four_kans_by_two_players_abort_a_yuda_hand():
    assert kans_by_two("yuda-3p").discard().wait().words() == ["ABORT"] * 3


@pytest.mark.parametrize(("name", "foul"), [("ariari-4p", (Foul.FORBIDDEN_KAN, 1)), ("sakizuke-3p", None)])
def test_a_fifth_kan(name, foul):
    assert kans_by_two(name).draw("9s").declare(Act.CLOSED_KAN, "9999s").dora().wait().suspected() == foul


@pytest.mark.parametrize(("name", "foul"), [("yuda-3p", False), ("sakizuke-3p", True), ("ariari-4p", True)])
def test_a_kan_on_the_last_tile(name, foul):
    last = (house(name).draws_in_wall - 1) % house(name).players
    room = Room.open(name).deal({last: "111m147p258s1234z"}, keep="1m").run_out(leaving=1)
    room.draw("1m").declare(Act.CLOSED_KAN, "1111m").wait()
    assert (room.suspected(), room.word(last)) == (((Foul.FORBIDDEN_KAN, last), "FOUL") if foul else (None, "TENPAI?"))


def test_a_kan_may_turn_a_dora_and_no_ura():
    room = (
        Room.open("tenhou-4p", riichi__kan_ura=False).deal({0: WITH_A_TRIPLET}, keep="1m6s2z8m", dora="1z").go_round()
    )
    room.draw("1m").declare(Act.CLOSED_KAN, "1111m").dora("2z").riichi().discard("6s").claim(0, ura="8m")
    assert room.yaku() == {"riichi": 1, "ippatsu": 1, "ura": 2}
