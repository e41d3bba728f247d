"""A table that senses tiles, where the sticks declare and accept."""

import random

import pytest

from jantaku.views.staff_alerts import needs_of
from jantaku_protocol.layout import BACK, OK, RIICHI_LAMP
from tests.sticks_room import SticksRoom

PINFU = "99m234678p23478s"  # waits on 6s and 9s
OTHER_PINFU = "11m234678p12378s"
NOTEN = "468m468p4689s234z"
LEVEL = [25000] * 4


def dealt(hands=None, keep="6s", **options):
    """South holds a pinfu, and East is to draw."""
    return SticksRoom.open(**options).deal(hands or {1: PINFU}, keep=keep, dora="1z").go_round()


def in_riichi(room):
    return [seat for seat in room.seats if room.panel(seat).lamps & RIICHI_LAMP]


def deny_riichi(room):
    """A bystander who pays 1,000 may have been putting out a stick, and is asked."""
    return room.answer(yes=False).wait() if "RIICHI?" in room.words() else room


def riichi_ron(**options):
    """South's riichi and pinfu on East's discard, with no ura: 2,000 and the stick."""
    room = dealt(keep="6s2z", **options).wait(13_000).until(1).discard_with_stick().go_round().until(0).discard("6s")
    return room.dora_pad("2z")


def test_a_stick_with_its_owners_discard_is_a_riichi():
    room = dealt().until(1).discard_with_stick().go_round()
    assert (in_riichi(room), room.points(), room.words()) == ([1], [25000, 24000, 25000, 25000], [""] * 4)


def test_the_stick_may_come_before_the_discard():
    room = dealt().until(1).draw().put(1, -1000).discard().go_round()
    assert (in_riichi(room), room.points()[1]) == ([1], 24000)


def test_a_riichi_that_is_pressed_as_well_costs_one_stick():
    room = dealt().until(1).riichi().go_round().go_round()
    assert (in_riichi(room), room.points()[1], room.tray(1)) == ([1], 24000, 24000)


def test_a_stick_that_is_put_back_at_once_is_no_riichi():
    room = dealt().until(1).discard_with_stick().put(1, 1000).go_round()
    assert (in_riichi(room), room.points()) == ([], LEVEL)


@pytest.mark.parametrize(("button", "lit", "points"), [(OK, [1], 24000), (BACK, [], 25000)])
def test_without_the_setting_the_table_asks_about_a_stick(button, lit, points):
    room = dealt(speak=False).until(1).discard_with_stick().wait(3000)
    assert (room.words(), in_riichi(room)) == (["", "RIICHI?", "", ""], [])
    room.press(1, button).go_round()
    assert (in_riichi(room), room.points()[1], "RIICHI?" in room.words()) == (lit, points, False)


def test_a_stick_that_nobody_answered_for_is_asked_about_before_the_result():
    room = riichi_ron(speak=False).claim(1)
    assert (room.word(1), room.table.prompt.result) == ("RIICHI?", None)
    room.press(1, OK).wait()
    assert room.settle() == [-2000, 2000, 0, 0]


def test_a_stick_that_nobody_answered_for_is_still_asked_about_once_the_hand_is_paid():
    room = riichi_ron(speak=False).claim(1).pay_all([-2000, 3000, 0, 0]).wait(30_000)
    assert room.word(1) == "RIICHI?"
    assert room.press(1, OK).wait().settle() == [-2000, 2000, 0, 0]


def test_without_the_setting_paying_accepts_nothing():
    room = dealt(speak=False).discard("6s").claim(1).pay(0, 1, 1000).wait(40_000)
    assert (room.scores(), needs_of(room.table)) == (LEVEL, [])
    assert room.settle() == [-1000, 1000, 0, 0]


def test_paying_the_amounts_on_show_accepts_them():
    room = dealt().discard("6s").claim(1).wait()
    assert room.payments() == [-1000, 1000, 0, 0]
    assert room.pay(0, 1, 1000).wait(1500).scores() == [24000, 26000, 25000, 25000]


def test_some_may_press_ok_before_the_rest_pay():
    room = dealt().discard("6s").claim(1).press(2, OK).press(0, OK).pay(0, 1, 1000).wait()
    assert (room.scores(), len(room.game.hands)) == ([24000, 26000, 25000, 25000], 1)


def test_paying_a_result_that_all_have_accepted_declares_nothing_more():
    room = dealt().discard("6s").claim(1).wait()
    room.settle()
    room.deal({}).discard().pay(0, 1, 1000).go_round().wait(30_000)
    assert (len(room.game.hands), in_riichi(room), room.words()) == (1, [], [""] * 4)


@pytest.mark.parametrize("pause", [700, 6000, 20_000])
def test_a_ron_of_1000_is_not_the_discarders_riichi(pause):
    room = dealt().discard("6s").put(0, -1000, pause).put(1, 1000).wait()
    assert (room.scores(), room.wins()) == ([24000, 26000, 25000, 25000], [(1, 0, 1, 30)])
    assert room.game.hands[0].outcome.riichi == ()


@pytest.mark.parametrize("pause", [0, 8000])
def test_paying_a_tsumo_declares_it(pause):
    room = dealt().discard().draw("6s").pay(2, 1, 400).wait(pause).pay(0, 1, 700).wait(pause).pay(3, 1, 400).wait()
    assert (room.scores(), room.wins()) == ([24300, 26500, 24600, 24600], [(1, None, 2, 20)])


def test_a_payment_may_be_made_with_change():
    room = dealt().discard("6s").pay(0, 1, 5000).wait(3000).pay(1, 0, 4000).wait()
    assert room.scores() == [24000, 26000, 25000, 25000]


def test_a_win_may_be_paid_after_the_tiles_are_gone():
    room = dealt().discard("6s").wait(2000)
    room.players.tiles.clear_table()
    assert room.pay(0, 1, 1000).wait().scores() == [24000, 26000, 25000, 25000]


@pytest.mark.parametrize("pause", [700, 15_000])
def test_the_winner_may_take_their_stick_back_before_being_paid(pause):
    room = riichi_ron().put(1, 1000, pause).pay(0, 1, 2000).wait()
    assert (room.scores(), room.wins()) == ([23000, 27000, 25000, 25000], [(1, 0, 2, 30)])


def test_the_result_on_show_stays_when_the_winner_takes_their_stick_back():
    room = riichi_ron().claim(1)
    assert room.payments() == [-2000, 3000, 0, 0]
    assert room.put(1, 1000).wait().table.prompt.result.payments == (-2000, 3000, 0, 0)


def test_a_win_waits_for_the_stick_that_is_left_on_the_table():
    room = riichi_ron().pay(0, 1, 2000).wait()
    assert (room.scores(), room.lines()[1]) == (LEVEL, ("-1000", "TRAY"))
    assert room.put(1, 1000).wait().scores() == [23000, 27000, 25000, 25000]


def test_paying_a_double_ron_declares_both():
    room = dealt({1: PINFU, 2: OTHER_PINFU}).discard("6s").put(0, -2000).put(1, 1000).put(2, 1000).wait()
    assert (room.scores(), len(room.wins())) == ([23000, 26000, 26000, 25000], 2)


def test_a_double_ron_may_be_paid_to_one_winner_after_the_other():
    room = dealt({1: PINFU, 2: OTHER_PINFU}).discard("6s").pay(0, 1, 1000).wait(3000).pay(0, 2, 1000).wait(15_000)
    assert room.scores() == [23000, 26000, 26000, 25000]


def test_paying_a_draw_declares_it():
    room = dealt().run_out().pay_all([-1000, 3000, -1000, -1000]).wait()
    assert (room.scores(), room.game.hands[0].outcome.tenpai) == ([24000, 28000, 24000, 24000], (1,))


def test_a_player_who_pays_as_noten_has_kept_their_hand_hidden():
    room = dealt({1: PINFU, 2: OTHER_PINFU}).run_out().pay_all([-1000, 3000, -1000, -1000]).wait()
    assert room.game.hands[0].outcome.tenpai == (1,)


def test_a_draws_counter_and_deposit_go_with_the_next_win():
    room = dealt().until(1).discard_with_stick().run_out()
    room.pay(0, 1, 1000).pay(2, 1, 1000).pay(3, 1, 1000).wait()
    assert (room.scores(), room.game.standing.deposits) == ([24000, 27000, 24000, 24000], 1000)
    room.players.tiles.clear_table()
    room.deal({2: PINFU}, keep="6s", dora="1z").go_round().discard("6s").pay(1, 2, 1300).put(2, 1000).wait()
    assert (room.scores(), room.game.standing.deposits) == ([24000, 25700, 26300, 24000], 0)


@pytest.mark.parametrize(
    ("paid", "off"),
    [
        pytest.param((0, 1, 1300), {0: "-300", 1: "+300"}, id="too much"),
        pytest.param((0, 1, 700), {0: "+300", 1: "-300"}, id="too little"),
        pytest.param((2, 1, 1000), {0: "+1000", 2: "-1000"}, id="wrong payer"),
        pytest.param((0, 2, 1000), {1: "-1000", 2: "+1000"}, id="wrong payee"),
    ],
)
def test_a_wrong_payment_is_named_and_waits_to_be_mended(paid, off):
    payer, payee, amount = paid
    room = deny_riichi(dealt().discard("6s").claim(1).pay(payer, payee, amount).wait(60_000))
    assert room.scores() == LEVEL
    assert {seat: middle for seat, (middle, word) in enumerate(room.lines()) if word == "TRAY"} == off
    assert [need.text.en.split()[-2] for need in needs_of(room.table)] == list(off.values())
    assert room.pay(payee, payer, amount).pay(0, 1, 1000).wait().scores() == [24000, 26000, 25000, 25000]


def test_a_wrong_payment_for_a_win_that_nobody_pressed_is_named_too():
    room = dealt().discard("6s").pay(0, 1, 2000).wait()
    assert (room.scores(), room.lines()[:2]) == (LEVEL, [("-1000", "TRAY"), ("+1000", "TRAY")])
    assert room.pay(1, 0, 1000).wait().scores() == [24000, 26000, 25000, 25000]


def test_a_wrong_payment_for_a_draw_is_named():
    room = dealt().run_out().pay_all([-1500, 1500, 1500, -1500]).wait(30_000)
    assert room.scores() == LEVEL
    assert "TRAY" in room.words()


@pytest.mark.parametrize("seed", range(24))
def test_no_wrong_payment_is_ever_accepted(seed):
    chance, room = random.Random(seed), dealt()
    is_tsumo, is_pressed = seed % 2, seed // 2 % 2
    due = [-700, 1500, -400, -400] if is_tsumo else [-1000, 1000, 0, 0]
    room.discard().draw("6s") if is_tsumo else room.discard("6s")
    if is_pressed:
        room.claim(1)
    (short, over), amount = chance.sample(room.seats, 2), chance.choice([100, 300, 500, 1000, 2000, 5000])
    off = [amount * ((seat == over) - (seat == short)) for seat in room.seats]
    room.pay_all([right + wrong for right, wrong in zip(due, off, strict=True)]).wait(60_000)
    deny_riichi(room)
    assert room.scores() == LEVEL
    if is_pressed and any(room.tray(seat) != 25000 for seat in room.seats):
        assert [int(middle) if word == "TRAY" else 0 for middle, word in room.lines()] == off
    assert room.pay(over, short, amount).wait().scores() == [25000 + each for each in due]


@pytest.mark.parametrize("pause", [0, 4000])
@pytest.mark.parametrize("amounts", [[1000], [5000], [1000] * 5])
def test_making_change_in_mid_hand_ends_nothing(amounts, pause):
    room = dealt().discard()
    for amount in amounts:
        room.pay(0, 1, amount)
    room.wait(pause).pay(1, 0, sum(amounts)).go_round().wait(30_000)
    assert (room.points(), in_riichi(room), room.words()) == (LEVEL, [], [""] * 4)
    room.until(0).discard("6s").pay(0, 1, 1000).wait()
    assert (room.scores(), room.game.hands[0].outcome.riichi) == ([24000, 26000, 25000, 25000], ())


def test_change_that_the_winner_made_just_before_is_no_riichi():
    room = dealt().until(1).discard().pay(1, 2, 1000).pay(2, 1, 1000).until(0).discard("6s").pay(0, 1, 1000).wait()
    assert room.scores() == [24000, 26000, 25000, 25000]


def shown_over_time(hand, act):
    room = dealt({0: "147m147p147s1234z", 1: hand, 2: "258m258p258s5567z", 3: "1369m1359p1357s7z"}).discard("6s")
    act(room)
    return [room.wait(1000).displays() for _ in range(45)]


@pytest.mark.parametrize(
    "act",
    [
        pytest.param(lambda room: room, id="nothing"),
        pytest.param(lambda room: room.put(0, -1000), id="a stick"),
        pytest.param(lambda room: room.put(0, -5000), id="sticks in the hand"),
        pytest.param(lambda room: room.pay(0, 2, 1000), id="another is paid"),
        pytest.param(lambda room: room.put(1, 100), id="a stick is found"),
        pytest.param(lambda room: room.pay(0, 1, 5000).pay(1, 0, 5000), id="change"),
        pytest.param(lambda room: room.pay(2, 1, 5000), id="slow change with a bystander"),
        pytest.param(lambda room: room.players.tiles.clear_table(), id="the tiles go"),
    ],
)
def test_the_displays_are_the_same_whether_or_not_a_hand_could_win(act):
    assert shown_over_time(PINFU, act) == shown_over_time(NOTEN, act)


@pytest.mark.parametrize("after", range(1, 7))
def test_a_restart_of_the_host_in_the_middle_of_paying_loses_nothing(after):
    room = dealt(keep="6s2z").until(1).discard_with_stick().go_round().until(1).draw("6s").dora_pad("2z")
    for step, (seat, amount) in enumerate([(0, -1300), (1, 1300), (2, -700), (3, -700), (1, 1400), (1, 1000)], 1):
        room.put(seat, amount)
        if step == after:
            room.restart_host()
    assert (room.wait().scores(), room.wins()) == ([23700, 27700, 24300, 24300], [(1, None, 3, 20)])
    assert len(room.restart_host().wait().game.hands) == 1


def test_a_last_dealer_who_was_paid_sees_the_question():
    room = SticksRoom.open("ariari-4p")
    room.staff("abandon").staff("start", first_place=0, opening={"round": "S4"})
    room.deal({3: PINFU}, keep="6s", dora="1z").go_round().until(0).discard("6s").pay(0, 3, 1500).wait()
    assert room.word(3) == "END?"


def test_an_ok_that_was_meant_for_the_result_does_not_end_the_game():
    room = SticksRoom.open("ariari-4p")
    room.staff("abandon").staff("start", first_place=0, opening={"round": "S4"})
    room.deal({3: PINFU}, keep="6s", dora="1z").go_round().until(0).discard("6s").claim(3).pay(0, 3, 1500).wait(900)
    assert room.press(3, OK).word(3) == "END?"


@pytest.mark.parametrize(("stick", "riichi"), [(1000, (0,)), (0, ())], ids=["late for the one before", "taken back"])
def test_a_stick_that_follows_the_discard_that_was_won_on_is_settled_by_the_payment(stick, riichi):
    room = SticksRoom.open().deal({1: PINFU}, keep="6s", dora="5s").go_round().go_round()
    room.discard("6s").put(0, -1000, 100).claim(1).answer().wait()
    assert room.table.prompt.result is None
    room.put(0, -1000 - stick).put(1, 2000 + stick).wait()
    assert room.game.hands[0].outcome.riichi == riichi
