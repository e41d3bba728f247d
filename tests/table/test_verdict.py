"""Readings in, and what the table waits for, asks or proposes out."""

import gc
import weakref

from jantaku.sensors.figures import DEAD_AFTER_HANDS, LASTING_MS
from jantaku.table.panels import panels
from jantaku_protocol.layout import HAND, MELDS, RIVER, zone_of
from tests.readings import Readings, answered, both_tables

RON = ["-1000 PAY", "+1000 1H 30F", "+0", "+0"]
TSUMO = ["-700 PAY", "+1500 2H 20F", "-400 PAY", "-400 PAY"]


@both_tables
def test_a_result_shows_within_a_second_of_the_last_tile(flat):
    readings = Readings(flat=flat).go_round().turn(0, "6s").press(1, "win").show(1)
    assert readings.wait(1000).lines() == RON


@both_tables
def test_a_winning_draw_that_lies_beside_the_zone_is_asked_for(flat):
    readings = Readings(flat=flat).go_round().turn(0, "7z")
    tag = readings.next_in_wall("6s")
    assert readings.put(tag, None).press(1, "win").show(1).wait(1500).line(1) == "AGARI LAY HAND"
    assert readings.hear(tag, zone_of(1, HAND), 1000).wait().lines() == TSUMO


@both_tables
def test_a_winning_draw_may_lie_on_the_melds_zone(flat):
    readings = Readings(flat=flat).go_round().turn(0, "7z")
    assert readings.put(readings.next_in_wall("6s"), zone_of(1, MELDS)).claim().lines() == TSUMO


@both_tables
def test_the_winner_may_fetch_the_tile_of_a_ron(flat):
    readings = Readings(flat=flat).go_round().turn(0, "6s").press(1, "win").show(1)
    tag = readings.lying("6s", 0, RIVER)
    assert readings.lose(tag, zone_of(0, RIVER), 500).hear(tag, zone_of(1, HAND), 500).wait().lines() == RON


@both_tables
def test_what_the_losers_do_with_their_tiles_afterwards_changes_nothing(flat):
    readings = Readings(flat=flat).go_round().turn(0, "6s").press(1, "win").show(1).lay(2, "136s", after=300)
    readings.put(readings.next_in_wall("9s"), zone_of(3, RIVER), after=300)
    assert readings.wait().lines() == RON


@both_tables
def test_a_ron_on_a_dead_tag_is_paid_only_once_its_winner_has_named_it(flat):
    readings = Readings(flat=flat, dead="6s").go_round().turn(0, "7z").turn(1, "6z").turn(2, "7z", "6s").claim()
    truth, asked = {"W FROM?", "6S AGARI?"}, []
    while (line := readings.wait().line(1)).endswith("?"):
        asked.append(line)
        readings.answer(1, line in truth)
    assert (truth & set(asked) != set(), readings.lines()) == (True, ["+0", "+1000 1H 30F", "-1000 PAY", "+0"])


@both_tables
def test_a_yes_to_the_winning_tile_does_not_say_who_pays(flat):
    readings = Readings(flat=flat).go_round()
    readings.deaf = {zone_of(0, RIVER), zone_of(1, HAND)} if flat else {zone_of(0, RIVER)}
    readings.turn(0, "7z").put(readings.next_in_wall("6s"), None).claim()
    asked = []
    while (line := readings.wait().line(1)).endswith("?"):
        asked.append(line)
        readings.answer(1, line == "6S AGARI?")
    assert ("E FROM?" in asked, readings.lines()) == (True, TSUMO)


def test_a_draw_whose_tag_dies_as_it_arrives_is_no_foul():
    readings = Readings().go_round().turn(0, "7z")
    tag = readings.next_in_wall("6z")
    readings.put(tag, zone_of(1, HAND)).lose(tag, zone_of(1, HAND), 1500).lay(1, "9m")
    readings.dead = {tag}
    for unheard in readings.wall:  # so that no other tag is suspected
        readings.table.state.scene.ever_heard.add(unheard)
    assert readings.go_round("8m8m4m4m", first=2).wait(60_000).lines() == [""] * 4


@both_tables
def test_a_furiten_ron_is_asked_about_before_it_is_accused(flat):
    readings = Readings(flat=flat).turn(0, "7z").turn(1, "9s").go_round("7m7m", first=2).turn(0, "6s").claim().wait()
    asked = set()
    while (line := readings.line(1)) in ("6S AGARI?", "E FROM?"):
        asked.add(line)
        readings.answer(1, True)
    assert ("6S AGARI?" in asked, line) == (True, "AGARI OPENED?")


def three_players(**options):
    return Readings("tenhou-3p", **options).go_round("7z7z8s")


@both_tables
def test_a_north_that_has_never_been_heard_is_asked_about(flat):
    readings = three_players(flat=flat, dead="4z").turn(0, "6z").draw(1, "4z").lay(1, "4z", MELDS).turn(1, "8s")
    assert readings.turn(2, "7p").turn(0, "6s").claim().line(1) == "X0 NUKI?"
    assert readings.answer(1, False).line(1) == "X1 NUKI?"
    assert readings.answer(1, True).line(1) == "+2000 2H 30F"


@both_tables
def test_a_payment_supplies_no_north(flat):
    readings = three_players(flat=flat, sticks=True).turn(0, "6s").show(1).tray(0, -2000).tray(1, 2000).wait()
    assert (readings.scores(), readings.line(1)) == ([35000] * 3, "X0 NUKI?")
    assert readings.answer(1, True).wait().lines()[:2] == ["-1000 TRAY", "+1000 TRAY"]


@both_tables
def test_a_stick_that_is_put_out_a_turn_late_does_not_lose_its_ippatsu(flat):
    readings = Readings(flat=flat, sticks=True).go_round().turn(0, "7z").turn(1, "6z").go_round("3m3m8m", first=2)
    readings.tray(1, -1000, after=200)
    tag = readings.next_in_wall("6s")
    readings.put(tag, zone_of(1, HAND)).hear(tag, zone_of(1, HAND)).claim().indicate("3z").wait().wait()
    assert readings.line(1) == "+6200 4H 20F"


@both_tables
def test_after_a_ron_on_a_riichi_discard_the_points_on_show_add_up(flat):
    readings = Readings(flat=flat).go_round().draw(0, "6s").press(0, "riichi").lay(0, "6s").claim()
    shown = [int(panel.top) + int(panel.middle) for panel in panels(readings.table)[:4]]
    for seat in readings.seats:
        readings.press(seat, "ok")
    assert shown == readings.scores() == [24000, 26000, 25000, 25000]


@both_tables
def test_back_at_a_result_leads_to_the_riichi_that_nobody_pressed(flat):
    readings = Readings(flat=flat).go_round().go_round("7z6z3m3m").turn(0, "6s").claim()
    assert readings.answer(1, False).line(1) == "AGARI RIICHI?"
    readings.answer(1, True).indicate("3z")
    while (line := readings.wait().line(1)).endswith("?"):
        readings.answer(1, line in ("6S AGARI?", "E FROM?", "X0 DORA?"))
    assert readings.line(1) == "+3000 2H 30F"


def test_ura_that_come_before_a_forgotten_dora_are_asked_about_where_that_changes_the_chips():
    readings = Readings(south="444z22m234p23478s", chips__ura=1).turn(0, "7z").draw(1, "4z").lay(1, "4444z", MELDS)
    readings.draw(1, "6z").press(1, "riichi").lay(1, "6z").go_round("7m7m7m3m", first=2).turn(2, "7z", "6s")
    readings.press(1, "win").indicate("1m8m").wait(3000).indicate("8m").wait()
    assert readings.line(1) == "X0 CHIPS?"
    assert readings.answer(1, False).table.prompt.result.outcome.wins[0].value.chips > 0


def test_a_player_may_think_over_the_last_tile():
    readings = Readings()
    for turn in range(readings.rules.draws_in_wall - 1):
        readings.turn(turn % 4, readings.faces[readings.wall[0]].name)
    assert readings.wait(8000).lines() == [""] * 4
    assert readings.wait(8000).lines() == ["TENPAI?"] * 4


def test_a_tile_that_is_heard_late_in_a_hand_in_riichi_is_no_foul():
    readings = Readings(south="99m234678p2347s1z").turn(0, "7z")
    shadowed = readings.next_in_wall("8s")
    readings.put(shadowed, None).press(1, "riichi").lay(1, "1z")
    for turn in range(2, readings.rules.draws_in_wall):
        safe = (tag for tag in readings.wall if turn % 4 != 1 or readings.faces[tag].name not in ("6s", "9s"))
        readings.turn(turn % 4, readings.faces[next(safe)].name)
        if turn == 6:
            readings.hear(shadowed, zone_of(1, HAND))
    readings.wait()
    for seat in readings.seats:
        readings.press(seat, "ok" if seat == 1 else "back")
    assert readings.wait().line(1) == "+3000 TENPAI"


@both_tables
def test_a_north_that_is_fetched_from_the_melds_was_won_by_ron(flat):
    readings = Readings("tenhou-3p", south="223344678p789s4z", flat=flat).go_round("7z7z8s")
    north = readings.draw(0, "4z").lay(0, "4z", MELDS).lying("4z", 0, MELDS)
    readings.press(1, "win").show(1).lose(north, zone_of(0, MELDS), 500).hear(north, zone_of(1, HAND), 500).wait()
    while (line := readings.line(1)).endswith("?"):
        readings.answer(1, line == "X0 NUKI?")
    assert [win.source for win in readings.table.prompt.result.outcome.wins] == [0]


def test_a_hand_with_two_unheard_tiles_is_not_paid_until_its_winner_has_said_yes():
    readings = Readings(dead="2p7p").go_round().turn(0, "6s").claim().wait()
    assert (readings.table.prompt.result, readings.line(1)[-1]) == (None, "?")


def test_nine_terminals_may_be_declared_with_one_of_them_unheard():
    readings = Readings(south="1456m19p19s12346z", dead="4z", dora="8m").turn(0, "7z").draw(1, "3m").claim().wait()
    assert readings.lines() == ["+0 ABORT"] * 4


def test_a_win_with_an_unheard_tile_comes_before_a_false_claim_on_the_same_discard():
    readings = Readings(dead="7p").go_round().turn(0, "6s").press(2, "win").claim().wait()
    assert readings.lines() == RON


def test_a_dealer_whose_river_overhears_a_tile_may_still_declare_nine_terminals():
    readings = Readings()
    readings.hear(readings.lying("9m", 0), zone_of(0, RIVER)).draw(0, "7z").claim(0)
    assert readings.lines() == ["+0 ABORT"] * 4


def test_nobody_is_accused_on_a_called_tile_that_is_only_supposed():
    readings = Readings().turn(0, "7z").turn(1, "8p")
    readings.deaf = {zone_of(2, RIVER)}
    readings.turn(2, "8p").lay(3, "67p", MELDS).lay(3, "2m")
    assert readings.wait(8000).lines() == [""] * 4


@both_tables
def test_a_stick_that_may_be_late_leaves_the_ippatsu_to_be_asked_about(flat):
    readings = Readings(flat=flat, sticks=True).go_round().turn(0, "7z").turn(1, "6z").go_round("3m3m8m", first=2)
    readings.turn(1, "7z").tray(1, -1000, after=500).turn(2, "8m", "6s").claim().indicate("3z").wait()
    assert readings.line(1) == "IPPATSU YAKU?"
    assert readings.answer(1, False).wait().line(1) == "+3000 2H 30F"


def test_paying_a_result_that_lacks_a_tile_does_not_ask_for_that_tile_again():
    readings = Readings(dead="7p", sticks=True).go_round().turn(0, "6s").claim().wait().wait()
    assert readings.lines() == readings.tray(0, -1000).wait(1000).lines() == RON


def test_back_answers_only_the_question_that_was_on_show_as_it_went_down():
    readings = Readings().go_round().turn(0, "6s").press(1, "win").send(500, place=2, button="back", down=True)
    assert readings.send(900, place=2, button="back", down=False).wait().lines() == RON


def test_a_hand_with_an_unheard_tile_wins_on_a_discard_that_its_owners_hand_also_hears():
    readings = Readings(dead="7p").go_round().turn(0, "6s")
    assert readings.hear(readings.lying("6s", 0, RIVER), zone_of(0, HAND)).claim().wait().lines() == RON


def test_a_hand_with_a_dead_tag_is_still_told_to_put_out_its_ura():
    readings = Readings(dead="7p").go_round().turn(0, "7z").press(1, "riichi").turn(1, "6z").go_round("3m3m8m", first=2)
    readings.turn(1, "7z").turn(2, "8m", "6s").press(1, "win").show(1)
    assert [readings.wait(after).line(1) for after in (2000, 5000)] == ["AGARI LAY HAND", "AGARI URA"]


def test_a_river_is_not_taken_to_be_full_below_what_one_has_been_heard_to_hold():
    readings = Readings()
    for count, seat in ((16, 0), (14, 1)):
        for tag in readings.wall[:count]:
            readings.put(tag, zone_of(seat, RIVER)).wait(LASTING_MS * (seat == 0))
    account = readings.wait().table.follower.account
    assert [account.has_full_river(seat) for seat in (0, 1)] == [True, False]


def test_tiles_that_are_swept_over_a_river_say_nothing_of_how_many_it_can_hear():
    readings = Readings()
    for tag in readings.wall[:20]:
        readings.put(tag, zone_of(0, RIVER), after=50)
    assert readings.table.state.scene.fullest_river == 0


def test_a_meld_whose_tag_died_in_the_hand_is_not_given_a_red_five_from_the_wall():
    readings = Readings(south="22m234678p45s88s9m").go_round()
    for tag in [tag for tag in readings.wall if readings.faces[tag].name == "5s"]:
        readings.put(tag, zone_of(3, HAND), after=10)
    dying = readings.lying("5s", 1)
    readings.dead = {dying}
    readings.lose(dying, zone_of(1, HAND), 500).turn(0, "6s")
    readings.put(readings.lying("4s", 1), zone_of(1, MELDS)).fetch(1, "6s", 0).lay(1, "9m").turn(2, "8s").claim().wait()
    assert readings.table.prompt.result is None


def test_a_tile_that_comes_to_the_pad_after_the_hand_is_not_taken_for_a_kans_overdue_indicator():
    readings = Readings(south="99m234678p7s4444z").go_round().go_round("8m8m4m4m").turn(0, "7z").draw(1, "8s")
    readings.lay(1, "4444z", MELDS).turn(1, "6z").go_round("3m3m4m", first=2).draw(1, "6s").press(1, "win")
    assert readings.indicate("8m").wait().wait().line(1).endswith("DORA?")


def test_three_alike_that_no_river_gave_may_be_a_kan_with_a_dead_tag():
    readings = Readings().go_round().turn(0, "7z").turn(1, "6z")
    for tag in [tag for tag in readings.wall if readings.faces[tag].name == "4z"][:3]:
        readings.put(tag, zone_of(3, MELDS), after=50)
    assert readings.lay(3, "2m").turn(0, "6s").claim().wait().line(1) == "AGARI ENTER"


def test_a_ron_is_not_too_late_if_what_followed_may_be_an_earlier_discard_that_was_heard_late():
    readings = Readings()
    readings.deaf = {zone_of(3, RIVER)}
    readings.go_round().deaf = set()
    readings.turn(0, "7z").turn(1, "6z").turn(2, "7z", "6s").turn(3, "8m").claim()
    assert readings.lines() == ["+0", "+1000 1H 30F", "-1000 PAY", "+0"]


def test_a_tile_that_came_after_the_last_discard_may_be_a_winning_draw():
    readings = Readings().go_round().turn(0, "7z").press(1, "riichi").turn(1, "6z").turn(2, "7z").turn(3, "9m")
    readings.deaf = {zone_of(0, RIVER)}
    readings.put(readings.lying("2z", 0), zone_of(0, RIVER), after=700).put(readings.lying("9m", 1), None, after=0)
    readings.put(readings.next_in_wall("9s"), zone_of(1, HAND), after=700).press(1, "win").indicate("4z")
    assert answered(readings, "9S AGARI?") == "+6200 4H 20F"


def test_one_tile_of_a_pon_on_the_melds_zone_is_never_priced_as_concealed():
    readings = Readings(south="44m222334p888s77z").go_round("7m7m7m").turn(3, "7z")
    readings.lay(1, "7z", MELDS).put(readings.lying("7z", 1), None, after=0).lay(1, "4p").turn(2, "4m").claim()
    asked = []
    while (line := readings.wait(30_000).line(1)).endswith("?"):
        asked.append(line)
        readings.answer(1, line in ("W FROM?", "4M AGARI?"))
    assert "ENTER" in line, asked


def test_a_hand_with_an_unheard_tile_may_have_won_on_the_discard_before_the_last():
    readings = Readings(south="99m234678p78s777z", dead="7s").go_round("7m7m7m3m3m3m").turn(2, "9s").turn(3, "7s")
    readings.table.state.scene.silent_hands = dict.fromkeys(readings.dead, DEAD_AFTER_HANDS)
    assert readings.claim().wait().wait().line(1) in ("N FROM?", "W FROM?")


def test_what_was_worked_out_for_a_hand_is_freed_without_the_collector():
    """The service collects seldom, since every table stops for that."""
    readings = Readings(dead="6s").go_round().turn(0, "7z").turn(1, "6z").turn(2, "7z", "6s")
    gc.disable()
    try:
        account = weakref.ref(readings.claim().table.follower.account)
        readings.table.follower.forget()
        assert account() is None
    finally:
        gc.enable()
