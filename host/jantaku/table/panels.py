"""What the displays and lamps show. docs/playing.md and its Japanese twin explain each word."""

from typing import NamedTuple

from jantaku.referee.game import Game
from jantaku.referee.outcome import winners
from jantaku.referee.standing import PlayedHand
from jantaku.rules.ruleset import Ruleset
from jantaku.rules.tiles import EAST, FLOWER, WIND_LETTERS, Tile
from jantaku.scoring.value import Value
from jantaku.sensors.figures import CLEARLY_MS, PATIENCE_MS
from jantaku.table.ledger_view import (
    deposits_on_table,
    last_result_on_show,
    points_in_hand,
    tray_differences,
    wrong_payments,
)
from jantaku.table.prompts import Ask
from jantaku.table.table import Table
from jantaku_protocol.layout import ATTENTION_LAMP, DEALER_LAMP, PLACES, RIICHI_LAMP, RIVER, area_of, place_of

COMPARE_MS = 3000
WORDS = {
    Ask.JOIN: "START?",
    Ask.TILE_SET: "TILE SET",
    Ask.DEAL: "DEAL",
    Ask.PLAY: "",
    Ask.DORA: "DORA",
    Ask.URA: "URA",
    Ask.LAY_DOWN: "LAY HAND",
    Ask.CHECK: "CHECK",
    Ask.COUNT: "COUNT",
    Ask.FLOWER: "HANA",
    Ask.SHOWN: "OPENED?",
    Ask.FOUL: "FOUL?",
    Ask.TENPAI: "TENPAI?",
    Ask.WINNING_TILE: "AGARI?",
    Ask.DISCARDER: "FROM?",
    Ask.HOLDS: "HAVE?",
    Ask.EXTRACTED: "NUKI?",
    Ask.DORA_HAN: "DORA?",
    Ask.RIICHI: "RIICHI?",
    Ask.WON: "WON?",
    Ask.CHIPS: "CHIPS?",
    Ask.YAKU: "YAKU?",
    Ask.SURELY_TENPAI: "TENPAI?",
    Ask.WHO_WON: "WHO WON",
    Ask.ENTER: "ENTER",
    Ask.STOP: "END?",
    Ask.PASS: "PASS?",
    Ask.WAREME: "WAREME?",
    Ask.PAUSED: "PAUSE",
}

CIRCUMSTANCE_WORDS = ("IPPATSU", "DABURI", "TENHOU", "RINSHAN", "CHANKAN", "HAITEI")
_HONOURS = dict(enumerate(("EAST", "SOUTH", "WEST", "NORTH", "HAKU", "HATSU", "CHUN"), EAST)) | {FLOWER: "HANA"}


class Panel(NamedTuple):
    top: str = ""
    middle: str = ""
    bottom: str = ""
    lamps: int = 0


def panels(table: Table) -> list[Panel]:
    """One for each place, then the centre's."""
    game = table.game_in_play
    return _during_game(table, game) if game else _between_games(table)


def tile_word(tile: Tile) -> str:
    """A coloured tile has its colour's letter in front."""
    return (tile.mark + _HONOURS[tile.kind] if tile.kind in _HONOURS else tile.name).upper()


def _between_games(table: Table) -> list[Panel]:
    state, game = table.state, table.state.game
    first = state.first_dealer(state.joined) if state.joined else None
    shown = []
    for place in range(PLACES):
        top = middle = ""
        if game and place in state.places:
            seat, settlement = state.places.index(place), game.standing.settlement
            top, middle = str(game.standing.scores[seat]), f"{settlement.results[seat]:+.6g}" if settlement else ""
        ready = place in state.joined
        shown.append(Panel(top, middle, "READY" if ready else WORDS[table.prompt.ask], DEALER_LAMP * (place == first)))
    return [*shown, Panel("END" if game else "JANTAKU")]


def _during_game(table: Table, game: Game) -> list[Panel]:
    state, standing, points = table.state, game.standing, points_in_hand(table)
    in_riichi, answers = table.riichi_lamps, table.dialogue.answers
    result = table.prompt.result or last_result_on_show(table)
    notices, claimants = _notices(table), {press.seat for press in state.case.presses.wins}
    shown, mispaid = [Panel()] * PLACES, wrong_payments(table)
    for seat, place in enumerate(state.places):
        wind = (seat - standing.dealer) % len(points)
        lamps = 1 << wind | DEALER_LAMP * (wind == 0) | RIICHI_LAMP * (seat in in_riichi)
        asked = seat in table.prompt.answered_by and seat not in answers
        lamps |= ATTENTION_LAMP * (asked or place in state.calling_staff)
        if state.now - state.comparing.get(place, -COMPARE_MS) < COMPARE_MS:
            others = [(seat + step) % len(points) for step in range(1, len(points))]
            gaps = [
                f"{WIND_LETTERS[(o - standing.dealer) % len(points)]}{points[seat] - points[o]:+7d}" for o in others
            ]
            shown[place] = Panel(gaps[0], gaps[1], "".join(gaps[2:]), lamps)
        elif seat in mispaid:
            shown[place] = Panel(str(points[seat]), f"{mispaid[seat]:+d}", "TRAY", lamps)
        elif result and (table.prompt.result or not _covers_last_result(table, seat, notices)):
            shown[place] = Panel(str(points[seat]), f"{result.payments[seat]:+d}", _verdict(result, seat, game), lamps)
        else:
            detail, word = _prompt_lines(table, seat) or notices.get(seat, ("", ""))
            detail = detail or "AGARI" * (seat in claimants) or "WAREME" * (seat == state.notes.wareme)
            shown[place] = Panel(str(points[seat]), detail, word, lamps)
    return [*shown, Panel(f"{standing.round_name(game.rules)}{standing.honba:>4} H", str(deposits_on_table(table)))]


def _covers_last_result(table: Table, seat: int, notices: dict[int, tuple[str, str]]) -> bool:
    return seat in table.prompt.answered_by or (table.state.sticks_speak and seat in notices)


def _verdict(result: PlayedHand, seat: int, game: Game) -> str:
    outcome = result.outcome
    for win in outcome.wins:
        if win.seat == seat:
            return _value_word(win.value, game.rules)
    if seat in outcome.chombo or seat in outcome.nagashi:
        return "CHOMBO" if seat in outcome.chombo else "NAGASHI"
    if outcome.chombo or outcome.nagashi or winners(outcome, game.rules):
        return "PAY" if result.payments[seat] < 0 else ""
    return "ABORT" if outcome.abort else "TENPAI" if seat in outcome.tenpai else "NOTEN"


def _value_word(value: Value, rules: Ruleset) -> str:
    if value.yakuman:
        return f"{value.mangans} MAN" if value.mangans else f"{value.yakuman} YAKU"
    han = rules.spoken_han(value.han)
    return f"{han}H {value.fu}F" if value.fu else f"{han}H"


def _prompt_lines(table: Table, seat: int) -> tuple[str, str] | None:
    prompt, state, answers = table.prompt, table.state, table.dialogue.answers
    if prompt.ask is Ask.PLAY or (
        prompt.ask is Ask.DEAL and (state.tray_off_since or state.calling_staff) and seat in _notices(table)
    ):
        return None
    if prompt.ask is Ask.FOUL and prompt.offence and state.game:
        wind = WIND_LETTERS[(prompt.offence.seat - state.game.standing.dealer) % len(state.places)]
        detail = f"{wind} F{list(type(prompt.offence.foul)).index(prompt.offence.foul) + 1}"
        return detail, WORDS[Ask.FOUL] if seat in prompt.answered_by and seat not in answers else "FOUL"
    if prompt.ask is Ask.RIICHI and seat not in prompt.answered_by:
        return None  # play goes on
    if prompt.answered_by and (seat not in prompt.answered_by or seat in answers):
        return "", "WAIT"
    if prompt.about and seat not in prompt.about:
        return None
    detail = tile_word(prompt.tile) if prompt.tile else ""
    if prompt.ask is Ask.DISCARDER and state.game:
        detail = WIND_LETTERS[state.game.standing.wind_of(prompt.number)]
    if prompt.ask in (Ask.YAKU, Ask.SURELY_TENPAI):
        detail = CIRCUMSTANCE_WORDS[prompt.number] if prompt.ask is Ask.YAKU else "SURE"
    if prompt.ask in (Ask.HOLDS, Ask.EXTRACTED, Ask.DORA_HAN, Ask.CHIPS):
        detail = f"{detail} X{prompt.number}".strip()
    return detail, WORDS[prompt.ask]


def _notices(table: Table) -> dict[int, tuple[str, str]]:
    """Lines for seats with no prompt. A later one here covers an earlier."""
    state = table.state
    notices = {seat: (f"{excess:+d}", "TRAY") for seat, excess in tray_differences(table).items()}
    for _, stay in state.scene.strays():
        if (place := place_of(stay.zone)) in state.places and state.now - stay.since >= PATIENCE_MS:
            notices[state.places.index(place)] = ("", "STRAY")
    if (caller := _first_caller(table)) is not None:
        notices[caller] = ("", "CALL")
    return notices | {seat: ("", "STAFF") for seat, place in enumerate(state.places) if place in state.calling_staff}


def _first_caller(table: Table) -> int | None:
    """Who has the tile when several call. Only the next in turn can chi, so the seats alone give the rank."""
    state = table.state
    calls = [press for press in state.notes.presses.calls[-PLACES:] if state.now - press.at < CLEARLY_MS]
    if not calls or not state.follows_tiles:
        return None
    play = state.case.rules.play
    if play.claims == "earlier-call":
        calls = [press for press in calls if press.at - calls[0].at <= play.together_ms]
    if len(calls) == 1:
        return calls[0].seat
    discards = (stay for stays in state.scene.sightings.heard.values() for stay in stays if area_of(stay.zone) == RIVER)
    last = max(discards, key=lambda stay: stay.since, default=None)
    discarder = last and place_of(last.zone)
    return min(calls, key=lambda press: state.places[press.seat - 1] == discarder).seat
