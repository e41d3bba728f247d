"""The alerts that say what a table needs staff to do. Routes and pages call them `needs`."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from jantaku.language import Text
from jantaku.referee.hand import Offence
from jantaku.rules.ruleset import SETTINGS
from jantaku.rules.tiles import WIND_LETTERS
from jantaku.rules.wording import tile_name
from jantaku.sensors.figures import PATIENCE_MS
from jantaku.table.ledger_view import tray_differences
from jantaku.table.prompts import Ask
from jantaku.table.table import Table
from jantaku.views.hand import WIND_NAMES
from jantaku.words import Words
from jantaku_protocol.layout import HAND, area_of, place_of

MOST_NEEDS = 12
JAM = Text("The table's machine is jammed", "自動卓が牌詰まりを起こしています")
HALT = Text("The board cannot start. Call the technician", "基板が起動できません。技術担当者に連絡してください")
NeedKind = Literal[
    "call",
    "foul",
    "chombo",
    "enter",
    "check",
    "tray",
    "stray",
    "warning",
    "offline",
    "part",
    "setup",
    "disk",
    "confirm",
    "choice",
    "paused",
    "seating",
    "repaired",
]


class Need(BaseModel):
    kind: NeedKind
    text: Words
    detail: Words | None = None  # for a technician

    @classmethod
    def of(cls, kind: NeedKind, text: Text, detail: Text | None = None) -> "Need":
        return cls(kind=kind, text=Words.of(text), detail=Words.of(detail) if detail else None)


def needs_of(table: Table) -> list[Need]:
    jam = [Need.of("part", JAM)] if table.state.is_jammed else []
    return [*jam, *_needs_of_players(table), *_needs_of_prompt(table), *_needs_of_sensors(table)][:MOST_NEEDS]


def needs_without_buttons(table: Table) -> Iterator[Need]:
    """Yield the questions that players would answer with buttons, which staff answer if there is no board."""
    ask = table.dialogue.prompt.ask
    if ask is Ask.RESULT:
        yield Need.of("confirm", Text("Confirm this hand's result", "この局の結果を確定してください"))
    elif ask is Ask.STOP:
        yield Need.of("choice", Text("Ask the last dealer whether to stop", "親に続行か終了かを確認してください"))
    elif ask is Ask.PASS:
        yield Need.of("choice", Text("Ask the dealer whether to pass the deal", "親に連荘か親流しかを確認してください"))


def _about(table: Table, seat: int | None, en: str, ja: str) -> Text:
    """Put the player's name and wind before a text."""
    sheet = table.state.sheet
    if seat is None or sheet is None:
        return Text(en, ja)
    wind, name = WIND_NAMES[WIND_LETTERS[sheet.game.standing.wind_of(seat)]], sheet.players[seat]
    if name:
        return Text(f"{name} ({wind.en}): {en}", f"{name}（{wind.ja}家）: {ja}")
    return Text(f"{wind.en}: {en}", f"{wind.ja}家: {ja}")


def _seat_at(table: Table, place: int | None) -> int | None:
    return table.state.places.index(place) if table.game_in_play and place in table.state.places else None


def _label(offence: Offence) -> Text:
    return SETTINGS[f"fouls.{offence.foul.key}"].label


def _needs_of_players(table: Table) -> Iterator[Need]:
    state = table.state
    if state.repaired:
        en = "What was saved of this table was damaged, and it has been rebuilt. Check the scores"
        yield Need.of("repaired", Text(en, "この卓の保存データが壊れていたため復旧しました。点数を確認してください"))
    for place in sorted(state.calling_staff):
        yield Need.of("call", _about(table, _seat_at(table, place), "Calling staff", "呼び出し"))
    if state.reported_chombo is not None:
        en, ja = "Chombo? A player's phone has reported it", "チョンボの確認（お客様のスマホから申告）"
        yield Need.of("chombo", _about(table, state.reported_chombo, en, ja))
    if state.paused:
        yield Need.of("paused", Text("Paused until staff resume it", "一時停止中です"))
    if not state.seated:
        yield Need.of(
            "seating", Text("The game is over: seat the next players", "終了しました。次の着席をお願いします")
        )
    for place, name in enumerate(state.names):
        if name and table.game_in_play and place not in state.places:
            text = Text(f"{name} is named at the empty place", f"空席に {name} さんの名前があります")
            yield Need.of("seating", text)


def _needs_of_prompt(table: Table) -> Iterator[Need]:
    prompt = table.dialogue.prompt
    if offence := prompt.offence:
        label = Text("False win", "誤ロン・誤ツモ") if prompt.ask is Ask.SHOWN else _label(offence)
        yield Need.of("foul", _about(table, offence.seat, f"{label.en}?", f"{label.ja}の確認"))
    elif prompt.ask is Ask.ENTER:
        yield Need.of("enter", Text("Enter this hand's result", "この局の結果を入力してください"))
    elif prompt.ask in (Ask.CHECK, Ask.LAY_DOWN, Ask.COUNT, Ask.FLOWER):
        seat = prompt.about[0] if len(prompt.about) == 1 else None
        yield Need.of("check", _about(table, seat, "A tile is missing or out of place", "牌の位置・枚数を確認"))
    elif prompt.ask is Ask.WHO_WON:
        yield Need.of("enter", Text("The tiles were cleared with no result", "結果が決まらないまま牌が落とされました"))
    elif prompt.ask is Ask.TILE_SET and (misfit := table.state.misfit):
        yield Need.of("setup", misfit)


def _needs_of_sensors(table: Table) -> Iterator[Need]:
    state, sets = table.state, table.state.scene.sets
    counted = state.in_play.counted if table.game_in_play else None
    if counted and counted.is_reset:
        yield Need.of(
            "seating", Text("The sticks have been put back: end the game", "点棒が原点に戻されました。精算してください")
        )
    elif counted and counted.has_bust:
        yield Need.of("seating", Text("A player is bust: end the game", "トビです。精算してください"))
    elif counted and (off := counted.sum_is_off_by):
        yield Need.of("tray", Text(f"The sticks add up to {off:+,} points", f"点棒の合計が {off:+,} 点ずれています"))
    for seat, off in tray_differences(table).items():
        yield Need.of("tray", _about(table, seat, f"Tray is {off:+} points", f"点棒が {off:+} 点"))
    for offence in table.follower.warnings() if table.game_in_play and state.follows_tiles else ():
        yield Need.of("warning", _about(table, offence.seat, *_label(offence)))
    for tag, stay in state.scene.strays():
        if state.now - stay.since < PATIENCE_MS:
            continue
        owner = _seat_at(table, place_of(stay.zone))
        if tag not in sets.set_of:
            unknown = _about(table, owner, "A tile that is not enrolled", "未登録の牌")
            yield Need.of("stray", unknown, Text(tag.hex(), tag.hex()))
        elif (
            owner is not None and area_of(stay.zone) == HAND
        ):  # even a stray tile may be part of what a player is hiding
            yield Need.of("stray", _about(table, owner, "A tile of the other set", "別セットの牌"))
        else:
            en, ja = tile_name(sets.faces[sets.set_of[tag]][tag])
            yield Need.of("stray", _about(table, owner, f"A tile of the other set ({en})", f"別セットの牌（{ja}）"))
