"""Fouls that the tiles and buttons show, those that staff enter, and what each house does about them."""

import pytest

from jantaku.language import InputError
from jantaku.referee.moves import Act
from jantaku.referee.riichi_fouls import riichi_fouls_at_draw
from jantaku.rules.fouls import Foul
from jantaku.rules.tiles import parse_tile
from jantaku.sensors.figures import SHADOW_MS
from jantaku_protocol.layout import BACK, CALL, DIFFERENCE, HAND, OK, RIICHI, RIICHI_LAMP, RIVER, zone_of
from tests.houses import HOUSES
from tests.room import Room

PINFU = "99m234678p23478s"  # waits on 6s and 9s


def ready(name, keep="", **changes):
    """South is tenpai, and the dealer is to draw for the second time."""
    room = Room.open(name, **changes).hear_every_tile()
    return room.deal({1: PINFU}, keep="6s" + keep, dora="1z").go_round()


def may_ron(room):
    room.go_round().until(2).discard("6s").claim(1)
    return bool(room.table.prompt.result)


def at_the_draw(room):
    """Only South shows a hand."""
    return room.run_out().answer(yes=False, but=[1])


@pytest.mark.parametrize("name", HOUSES)
def test_a_false_win_that_was_shown_is_a_chombo_once_the_others_agree(name):
    room = ready(name).discard().claim_falsely(1).press(1, OK).wait()
    assert room.suspected() == (Foul.FALSE_WIN_SHOWN, 1)
    assert room.answer().word(1) == "CHOMBO"
    assert room.settle()[1] == {"yuda-3p": -16000, "pocchi-4p": -9000, "ariari-4p": -8000}.get(name, -12000)


@pytest.mark.parametrize(
    ("name", "word"),
    [("yuda-3p", "CHOMBO"), ("rainbow-3p", "NOTEN"), ("ariari-4p", "NOTEN"), ("sakizuke-3p", "NOTEN")],
)
def test_a_false_win_that_was_only_called(name, word):
    room = ready(name).discard().claim_falsely(1).press(1, BACK).wait()
    assert room.suspected() == (Foul.FALSE_WIN_CALLED, 1)
    assert at_the_draw(room.answer()).word(1) == word


def test_in_sakizuke_a_false_call_after_riichi_is_a_chombo_at_once():
    room = ready("sakizuke-3p").until(1).riichi().discard().claim_falsely(1).press(1, BACK).wait().answer()
    assert room.settle() == [6000, -12000, 6000]


def test_anyones_win_cancels_a_pending_chombo():
    room = ready("yuda-3p").discard().claim_falsely(2).press(2, BACK).wait().answer()
    assert room.until(0).discard("6s").claim(1).settle() == [-1000, 1000, 0]


@pytest.mark.parametrize("name", HOUSES)
def test_a_true_win_comes_before_a_false_one_on_the_same_tile(name):
    assert ready(name).discard("6s").claim(2, 1).settle()[:3] == [-1000, 1000, 0]


def test_in_sakizuke_a_ron_on_a_false_tsumos_tile_cancels_the_chombo():
    assert ready("sakizuke-3p").draw("6s").claim(0, 1).settle() == [-1000, 1000, 0]


def test_a_furiten_ron_is_a_false_win():
    room = ready("ariari-4p", "9s").until(1).discard("9s").discard("6s").claim_falsely(1)
    assert room.suspected() == (Foul.FALSE_WIN_SHOWN, 1)


def test_players_who_disagree_call_staff_and_nothing_is_paid():
    room = ready("ariari-4p").discard().claim_falsely(1).press(1, OK).wait().answer(but=[2])
    assert (room.table.state.calling_staff, room.table.prompt.result) == ({1}, None)
    assert room.staff("decide", upheld=True).word(1) == "CHOMBO"


@pytest.mark.parametrize("name", HOUSES)
def test_riichi_fouls_are_found_at_the_draw(name):
    strict = name in ("yuda-3p", "sakizuke-3p")
    furiten = ready(name).until(1).discard("6s").until(1).riichi()
    assert at_the_draw(furiten).suspected() == ((Foul.FURITEN_RIICHI, 1) if strict else None)
    passed = ready(name).until(1).riichi().discard("6s")
    assert at_the_draw(passed).suspected() == ((Foul.PASSED_WIN, 1) if strict else None)
    empty = Room.open(name).deal({1: "777z234678p234s1z"}, keep="11z", dora="1z").discard("1z").until(0).discard("1z")
    assert at_the_draw(empty.riichi()).suspected() == ((Foul.EMPTY_RIICHI, 1) if strict else None)
    noten = Room.open(name).deal({1: "19m147p268s12367z"}).until(1).riichi()
    assert at_the_draw(noten).suspected() == (Foul.NOTEN_RIICHI, 1)


@pytest.mark.parametrize(
    ("tiles", "drawn", "kan", "allowed_in"),
    [
        ("111m234678p23s77z", "1m", "1m", HOUSES),
        ("1112p111m678s777z", "1p", "1p", ()),  # the wait changes
        ("1112444p678s777z", "1p", "1p", ("yuda-3p", "ariari-4p")),  # the wait stays, but not its shape
        ("111222333p78s77z", "1p", "1p", ("yuda-3p", "pocchi-4p", "ariari-4p")),  # only the sets change
        ("111123p678s78s77z", "4p", "1p", ("yuda-3p",)),  # not with the tile drawn
    ],
)
@pytest.mark.parametrize("name", HOUSES)
def test_a_kan_after_riichi(name, tiles, drawn, kan, allowed_in):
    room = Room.open(name).deal({1: tiles}, keep=drawn).go_round().until(1).riichi().until(1)
    at_the_draw(room.draw(drawn).declare(Act.CLOSED_KAN, kan * 4).dora().discard())
    fouls = [offence.foul for offence in riichi_fouls_at_draw(room.hand)]
    assert (Foul.KAN_AFTER_RIICHI in fouls) == (name not in allowed_in)
    assert name in allowed_in or room.suspected() in [(foul, 1) for foul in fouls]


@pytest.mark.parametrize(("own", "thrown", "foul"), [("45m", "6m", True), ("45m", "3m", True), ("45m", "1z", False)])
def test_swap_calling(own, thrown, foul):
    room = Room.open("ariari-4p").deal({1: "3456m147p258s123z"}, keep="3m").draw("3m").discard()
    assert room.move(1, Act.CALL, own).discard(thrown).wait().suspected() == ((Foul.SWAP_CALL, 1) if foul else None)


@pytest.mark.parametrize(("name", "before_the_discard"), [("ariari-4p", None), ("pocchi-4p", (Foul.WRONG_MELD, 1))])
def test_a_wrong_meld(name, before_the_discard):
    room = Room.open(name).deal({1: "4579m147p258s123z"}, keep="3m").discard("3m").move(1, Act.CALL, "47m").wait(7000)
    assert room.suspected() == before_the_discard
    assert room.discard("1z").wait().suspected() == (Foul.WRONG_MELD, 1)


def test_in_sakizuke_a_wrong_pon_counts_only_once_the_discard_is_made():
    room = Room.open("sakizuke-3p").deal({1: "19m23479p258s123z"}, keep="2p").discard("2p").move(1, Act.CALL, "29p")
    assert room.wait(7000).suspected() is None
    assert room.discard("1z").wait().suspected() == (Foul.WRONG_MELD, 1)


@pytest.mark.parametrize(
    ("name", "fine", "ron"),
    [
        ("yuda-3p", 1000, True),
        ("ariari-4p", 1000, True),
        ("pocchi-4p", 1000, False),
        ("rainbow-3p", 1000, False),
        ("sakizuke-3p", 0, False),
    ],
)
def test_a_call_taken_back(name, fine, ron):
    room = ready(name, "6s").wait().discard("6s").press(1, CALL).wait(2000).discard().wait()
    assert room.suspected() == (Foul.CALL_TAKEN_BACK, 1)
    assert room.answer().points()[1] == room.rules.game.start_points - fine
    assert may_ron(room) == ron


def test_a_call_that_is_changed_to_ron_wins():
    assert ready("ariari-4p").discard("6s").press(1, CALL).claim(1).settle() == [-1000, 1000, 0, 0]


def test_in_sakizuke_a_ron_on_a_check_tile_is_a_chombo():
    room = ready("sakizuke-3p").staff("foul", foul="hesitation", seat=1, tile="6s").discard("6s").claim_falsely(1)
    assert room.suspected() == (Foul.RON_ON_CHECK_TILE, 1)
    assert room.answer().word(1) == "CHOMBO"


@pytest.mark.parametrize(("name", "word"), [("rainbow-3p", "NOTEN"), ("sakizuke-3p", "TENPAI"), ("yuda-3p", "TENPAI")])
def test_a_riichi_taken_back_after_its_discard(name, word):
    def taken_back():
        room = ready(name).until(1).riichi().press(1, BACK).wait()
        assert room.suspected() == (Foul.RIICHI_TAKEN_BACK_LATE, 1)
        assert room.answer().points()[1] == room.rules.game.start_points
        return room

    assert not may_ron(taken_back())
    assert at_the_draw(taken_back()).word(1) == word


def test_in_yuda_a_new_riichi_may_win():
    room = ready("yuda-3p").until(1).riichi().press(1, BACK).wait().answer()
    room.hand.seats[1].riichi = None
    assert may_ron(room.until(1).riichi())


@pytest.mark.parametrize(("name", "later_discards"), [("ariari-4p", 0), ("yuda-3p", 1)])
def test_a_riichi_that_can_no_longer_be_taken_back(name, later_discards):
    room = ready(name).until(1).riichi()
    room.discard() if later_discards else None
    assert room.press(1, BACK).wait().suspected() is None
    assert room.panel(1).lamps & RIICHI_LAMP


def test_a_riichi_with_an_open_hand_does_not_stand():
    room = Room.open("ariari-4p").deal({1: "99m11234p23478s1z"}, keep="1p").discard("1p").move(1, Act.CALL, "11p")
    room.discard("1z").until(1).draw().press(1, RIICHI).discard().wait()
    assert (room.points()[1], room.warnings()[0].foul) == (25000, Foul.FORBIDDEN_RIICHI)


def test_changing_the_hand_after_riichi():
    room = ready("ariari-4p", "2z").until(1).riichi().until(1).draw("2z").discard("9m").wait()
    assert room.suspected() == (Foul.RIICHI_HAND_CHANGED, 1)


def take_an_extra_tile(room):
    room.players.tiles.draw(1, parse_tile("2z"))
    return room


@pytest.mark.parametrize("name", HOUSES)
def test_too_many_tiles_kill_the_hand(name):
    room = ready(name, "2z").until(1).draw()
    take_an_extra_tile(room).discard().until(1).discard()
    assert (word_after_a_reminder_to_count(room), room.suspected()) == ("FOUL", (Foul.TOO_MANY_TILES, 1))
    assert at_the_draw(room.answer()).word(1) == "NOTEN"


def test_in_yuda_an_extra_tile_may_go_back_in_the_first_go_around():
    room = Room.open("yuda-3p").deal({1: PINFU}, keep="6s2z")
    take_an_extra_tile(room).wait().discard()
    room.players.tiles._put(room.players.tiles._concealed[1].pop(), None)
    assert may_ron(room.wait(8000))


def word_after_a_reminder_to_count(room):
    """A tile may only be detuned or overheard, so nobody is accused at once."""
    assert room.wait(14_000).word(1) == "COUNT"
    return room.wait(SHADOW_MS).press(0, DIFFERENCE).wait().word(1)


def test_in_yuda_a_missing_tile_may_be_taken_in_the_first_go_around():
    room = Room.open("yuda-3p").hear_every_tile().deal({1: PINFU}, keep="2z").until(1)
    room.players.tiles.play(1, parse_tile("9m"), RIVER)
    assert room.wait(14_000).word(1) == "COUNT"
    assert take_an_extra_tile(room).wait().words() == [""] * 3


@pytest.mark.parametrize(("name", "word"), [(name, "COUNT" if name == "rainbow-3p" else "FOUL") for name in HOUSES])
def test_too_few_tiles(name, word):
    room = ready(name).until(1)
    room.players.tiles.play(1, parse_tile("9m"), RIVER)
    assert word_after_a_reminder_to_count(room) == word


@pytest.mark.parametrize(("turn", "word"), [(6, "COUNT"), (7, "FOUL")])
def test_rainbows_last_turn_for_a_missing_tile(turn, word):
    room = ready("rainbow-3p")
    for _ in range(turn - 2):
        room.go_round()
    room.until(1).players.tiles.play(1, parse_tile("9m"), RIVER)
    assert word_after_a_reminder_to_count(room) == word


@pytest.mark.parametrize(("name", "word"), [("yuda-3p", "COUNT"), ("rainbow-3p", "FOUL")])
def test_a_flowers_forgotten_replacement_late_in_the_hand(name, word):
    room = ready(name, "f2z")
    for _ in range(7):
        room.go_round()
    room.until(1).draw("f").declare(Act.EXTRACT, "f")
    room.players.tiles.play(1, parse_tile("9m"), RIVER)
    assert word_after_a_reminder_to_count(room) == word
    assert take_an_extra_tile(room).wait().words() == [""] * 3


@pytest.mark.parametrize("name", HOUSES)
def test_a_discard_that_is_picked_up_and_put_back_is_still_the_discard(name):
    room = ready(name).draw("6s")
    tile = room.players.tiles._concealed[0][-1]
    room.discard().wait(2000).rig.put(tile, zone_of(0, HAND))
    room.wait(1500).rig.put(tile, zone_of(0, RIVER))
    assert room.wait().claim(1).settle()[:2] == [-1000, 1000]


@pytest.mark.parametrize("name", ["yuda-3p", "rainbow-3p"])
def test_a_discarded_flower_is_taken_back(name):
    room = ready(name, "f").until(1).draw("f")
    flower = room.players.tiles._concealed[1][-1]
    room.rig.put(flower, zone_of(1, RIVER))
    assert room.wait(7000).word(1) == "HANA"
    room.rig.put(flower, zone_of(1, HAND))
    assert may_ron(room.wait().declare(Act.EXTRACT, "f").discard())
    assert room.yaku()["flower"] == 1


@pytest.mark.parametrize(
    ("name", "suspected"), [(name, (Foul.EARLY_DRAW, 1) if name == "ariari-4p" else None) for name in HOUSES]
)
def test_drawing_out_of_turn(name, suspected):
    room = ready(name, "2z").draw()
    take_an_extra_tile(room).wait().discard()
    room.players.tiles.play(1, parse_tile("2z"), RIVER)
    assert room.wait().suspected() == suspected
    assert suspected or [offence.foul for offence in room.warnings()] == [Foul.EARLY_DRAW]


@pytest.mark.parametrize(
    ("name", "foul", "tile", "ron"),
    [
        ("yuda-3p", "shown-tile", "9s", False),
        ("yuda-3p", "hesitation", "9s", False),
        ("yuda-3p", "silent-call", None, False),
        ("yuda-3p", "silent-riichi", None, False),
        ("yuda-3p", "silent-win", None, False),
        ("yuda-3p", "misleading", None, False),
        ("pocchi-4p", "shown-tile", "9s", True),
        ("pocchi-4p", "shown-tile", "6s", False),
        ("pocchi-4p", "hesitation", "6s", False),
        ("pocchi-4p", "silent-call", None, True),
        ("rainbow-3p", "shown-tile", "6s", True),
        ("rainbow-3p", "hesitation", "6s", True),
        ("sakizuke-3p", "shown-tile", "6s", True),
        ("sakizuke-3p", "call-taken-back-late", "1p", False),
        ("ariari-4p", "shown-tile", "6s", True),
        ("ariari-4p", "hesitation", "6s", True),
        ("ariari-4p", "silent-call", None, True),
        ("ariari-4p", "misleading", None, False),
    ],
)
def test_fouls_that_staff_enter(name, foul, tile, ron):
    assert may_ron(ready(name).staff("foul", foul=foul, seat=1, tile=tile)) == ron


def test_in_ariari_a_silent_call_is_fined():
    assert ready("ariari-4p").staff("foul", foul="silent-call", seat=1).points() == [25000, 24000, 25000, 25000]


def test_in_yuda_a_tile_shown_after_riichi_does_not_count():
    assert may_ron(ready("yuda-3p").until(1).riichi().wait().staff("foul", foul="shown-tile", seat=1, tile="6s"))


@pytest.mark.parametrize(("name", "foul"), [("ariari-4p", "silent-win"), ("sakizuke-3p", "unplayable-hand")])
def test_a_chombo_that_staff_enter_is_paid_at_once(name, foul):
    room = ready(name).staff("foul", foul=foul, seat=1)
    assert (room.word(1), room.game.hands[0].outcome.chombo) == ("CHOMBO", (1,))


def test_a_silent_riichi_is_void_in_ariari():
    room = ready("ariari-4p").until(1).riichi().wait().staff("foul", foul="silent-riichi", seat=1)
    assert may_ron(room)
    assert room.yaku() == {"pinfu": 1}


def test_a_ruling_can_be_undone():
    room = ready("ariari-4p").staff("foul", foul="misleading", seat=1).staff("revoke", ruling=1)
    assert may_ron(room)
    with pytest.raises(InputError, match="not in force"):
        room.staff("revoke", ruling=1)


def test_a_misread_tile_is_corrected():
    room = ready("ariari-4p", "2z").discard("2z").wait()
    assert room.staff("correct-tile", area="river", seat=0, position=1, tile="6s").claim(1).payments()[1] == 1000


def test_a_sensing_table_falls_back_to_entry_for_one_hand():
    room = ready("ariari-4p").until(1).riichi().staff("by-hand")
    room.staff("enter", result={"wins": [{"seat": 2, "from": 3, "han": 1, "fu": 30}]}).players.tiles.clear_table()
    assert room.points() == [25000, 24000, 27000, 24000]
    assert room.deal({1: PINFU}, keep="6s", dora="1z").go_round().until(2).discard("6s").claim(1).word(1) == "1H 30F"


def test_a_stale_command_is_refused():
    room = Room.open("ariari-4p")
    step = room.table.state.step
    room.staff("enter", result={"tenpai": [0]}, step=step)
    with pytest.raises(InputError, match="moved on"):
        room.staff("enter", result={"tenpai": [0]}, step=step)
    assert len(room.game.hands) == 1


def test_tiles_that_the_players_say_were_misread_are_not_scored():
    room = ready("ariari-4p", "2z").until(3).riichi().until(3).draw("2z")
    room.discard(room.hand.seats[3].concealed[0].name).wait().answer(yes=False)
    assert room.discard("6s").claim(1).words() == ["ENTER"] * 4


def test_a_claim_that_was_overruled_and_comes_again_is_entered_or_withdrawn():
    room = ready("ariari-4p").discard().claim_falsely(1).staff("decide", upheld=False)
    assert room.claim_falsely(1).words() == ["ENTER"] * 4
    assert may_ron(room.press(1, BACK))
