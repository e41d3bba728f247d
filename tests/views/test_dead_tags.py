"""A tag that is never heard is named under Health."""

import pytest

from jantaku.parlour.settings import write_tile_sets
from jantaku.rules.tiles import parse_tile
from jantaku.sensors.figures import DEAD_AFTER_HANDS
from jantaku.sensors.tile_sets import TileSets
from jantaku.sim.rig import simulated_sets
from jantaku_protocol.layout import DORA_PAD, HAND, MELDS, zone_of
from tests.houses import house

SETS = simulated_sets(house("ariari-4p"))
SILENT = next(tag for tag, face in SETS.faces[0].items() if face == parse_tile("7z"))
NAME = {"en": f"Red dragon, set 1 ({SILENT.hex()})", "ja": f"セット1の中（{SILENT.hex()}）"}


def named(console):
    return [(dead["table"], dead["tile"]) for dead in console.staff.get("/api/health").json()["dead_tags"]]


def play(room, hands):
    """Every tile comes out in each, but for the silent one."""
    for _ in range(hands):
        room.deal({}, keep="7777z").wait().staff("by-hand")
        faces = SETS.faces[room.table.state.scene.in_play]
        in_wall = faces.keys() - room.table.state.scene.sightings.heard.keys() - {SILENT}
        for zone in (zone_of(0, MELDS), None):
            for tag in sorted(in_wall):
                room.rig.put(tag, zone)
            room.wait(1000)
        room.staff("enter", result={"abort": "redeal"}).players.tiles.clear_table()
    return room.wait()


@pytest.fixture
def room(console):
    return play(console.sit_down(), 2 * DEAD_AFTER_HANDS)


def test_it_is_named_after_six_hands_of_its_own_set(console):
    room = play(console.sit_down(), 10)
    assert named(console) == []
    play(room, 2)
    assert named(console) == named(console.restart()) == [("1", NAME)]


@pytest.mark.parametrize("language", NAME)
def test_the_health_page_names_it_in_each_language(console, room, language):
    assert NAME[language] in console.staff.get("/health", headers={"accept-language": language}).text


def test_being_heard_in_a_concealed_hand_changes_nothing_until_that_hand_is_over(console, room):
    room.deal({}, keep="7777z").wait()
    before = console.staff.get("/api/health").text
    room.rig.put(SILENT, zone_of(0, HAND))
    room.wait(30_000)
    assert console.staff.get("/api/health").text == before
    room.staff("by-hand").staff("enter", result={"abort": "redeal"})
    assert named(console) == []


def test_holding_it_on_the_dora_pad_clears_it(console, room):
    room.staff("abandon").rig.put(SILENT, DORA_PAD)
    room.wait(1000)
    assert named(console) == named(console.restart()) == []


@pytest.mark.parametrize("during_a_hand", [False, True])
def test_replacing_it_clears_it(console, room, during_a_hand):
    if during_a_hand:
        room.deal({}, keep="7777z").wait()
    first = {"e0040100000000ff" if tag == SILENT.hex() else tag: face for tag, face in SETS.sets[0].items()}
    write_tile_sets(console.parlour.data, "1", TileSets(sets=(first, SETS.sets[1])))
    console.parlour.reload()
    assert named(console) == []
