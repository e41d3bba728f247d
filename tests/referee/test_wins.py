"""Double rons, late rons, wild tiles and other special wins, acted out as tile movements."""

from contextlib import nullcontext

import pytest

from jantaku.language import InputError
from jantaku.referee.moves import Act, Move
from jantaku.rules.fouls import Foul
from jantaku.rules.local_yaku import local_yaku
from jantaku_protocol.layout import HAND, HOLD_MS, OK, WIN, zone_of
from tests.houses import HOUSES
from tests.referee.playing import NO_YAKU, OTHER_PINFU, PINFU, WITH_A_TRIPLET, verifies
from tests.room import Room


def test_a_double_ron_gives_the_deposits_to_the_first_in_turn():
    room = Room.open("yuda-3p").deal({1: PINFU, 2: OTHER_PINFU}, keep="6s11z", dora="1z").go_round().until(2).riichi()
    assert room.until(0).go_round().discard("6s").claim(2, 1, ura="1z").settle() == [-3000, 2000, 1000]


@pytest.mark.parametrize(
    ("name", "foul"), [(name, None if name in ("yuda-3p", "sakizuke-3p") else (Foul.LATE_CLAIM, 1)) for name in HOUSES]
)
def test_a_ron_after_the_next_tile_is_drawn(name, foul):
    room = Room.open(name).deal({1: PINFU}, keep="6s").go_round().until(2).discard("6s").draw().wait(2000)
    assert room.claim(1).wait().suspected() == foul


def test_the_table_asks_which_tile_won_when_it_could_not_see():
    room = Room.open("tenhou-4p").deal({1: "99m234678p2347s1z"}, keep="98s", dora="2z").go_round().until(1)
    for tile in ("9s", "8s"):
        room.hand.play(Move.parse(f"1 draw {tile}"))
        room.players.tiles.draw(1, room.hand.drawn, unseen=True)
        room.discard("1z").until(1) if tile == "9s" else None
    for tag in room.players.tiles._concealed[1]:
        room.rig.put(tag, zone_of(1, HAND))
    _, tile, word, _ = room.press(1, WIN).wait().panel(1)
    assert word == "AGARI?"
    assert room.answer(yes=tile == "8S").yaku() == {"menzen-tsumo": 1}


def test_thirteen_unrelated_tiles_win_on_the_first_draw():
    room = Room.open("wareme-4p").deal({1: "147m258p369s1234z"}, keep="4z").press(3, OK, HOLD_MS + 200)
    assert room.discard().draw("4z").claim(1).settle() == [-4000, 10000, -2000, -4000]
    assert verifies(room)


def test_a_double_ron_does_not_decide_whether_a_hand_wins():
    alone = {"name": "単独", "value": 1, "when": ["ron"], "unless": ["double-ron"]}
    room = Room.open("tenhou-4p", house__yaku=[alone]).deal({1: NO_YAKU, 2: "11m234678p12379s"}, keep="8s", dora="1z")
    assert room.go_round().discard("8s").claim(1, 2).settle() == [-2600, 1300, 1300, 0]


def test_a_ron_on_a_riichi_discard_and_after_a_kan():
    rows = [local_yaku()[name].model_dump() for name in ("燕返し", "槓振り")]
    room = Room.open("tenhou-4p", house__yaku=rows).deal(
        {0: WITH_A_TRIPLET, 2: "22m234678p23479s"}, keep="1m8s2z", dora="2z"
    )
    room.go_round().draw("1m").declare(Act.CLOSED_KAN, "1111m").dora("2z").riichi("8s").claim(2)
    assert room.yaku() == {"燕返し": 1, "槓振り": 1}


def in_riichi_with_a_pocchi(**settings):
    room = Room.open("tenhou-4p", **{"tiles__pocchi": "wild-after-riichi"} | settings)
    return room.deal({1: PINFU}, keep="w5z", dora="1z").go_round().until(1).riichi().until(1)


@pytest.mark.parametrize("was_seen", [True, False])
def test_a_pocchi_that_was_seen_is_not_wild(was_seen):
    room = in_riichi_with_a_pocchi(fouls__wild_seen=["void"])
    if was_seen:
        room.staff("foul", foul="wild-seen", seat=3)
    assert room.draw("w5z").claim(1).suspected() == ((Foul.FALSE_WIN_SHOWN, 1) if was_seen else None)
    with pytest.raises(InputError, match="complete hand") if was_seen else nullcontext():
        room.staff("enter", result={"wins": [{"seat": 1, "tiles": {"hand": PINFU, "win": "w5z"}}]})


@pytest.mark.parametrize(
    ("pocchi", "turn", "was_seen", "is_foul"),
    [
        ("wild-after-riichi", 2, False, True),
        ("wild-after-riichi", 2, True, False),
        ("wild-on-ippatsu", 1, False, True),
        ("wild-on-ippatsu", 2, False, False),
    ],
)
def test_a_win_on_a_pocchi_may_be_compulsory(pocchi, turn, was_seen, is_foul):
    room = in_riichi_with_a_pocchi(tiles__pocchi=pocchi, fouls__passed_wild=["dead-hand"], fouls__wild_seen=["void"])
    if was_seen:
        room.staff("foul", foul="wild-seen", seat=3, tile="w5z")
    if turn == 2:
        room.go_round()
    assert room.draw("w5z").discard().wait().suspected() == ((Foul.PASSED_WILD, 1) if is_foul else None)
