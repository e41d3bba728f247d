"""The ledger as it stands in the middle of a hand, with riichi deposits and fines already on the table."""

from jantaku.referee.outcome import Outcome, stakes
from jantaku.referee.standing import PlayedHand
from jantaku.sensors.figures import CLEARLY_MS
from jantaku.table.prompts import Ask
from jantaku.table.table import Table

TRAY_PATIENCE_MS = 20_000
_LEAVE_A_RESULT_ON_SHOW = (Ask.PLAY, Ask.DEAL, Ask.STOP, Ask.PASS, Ask.JOIN, Ask.TILE_SET)


def points_in_hand(table: Table) -> list[int]:
    sheet, riichi = table.state.sheet, table.deposits_made
    if sheet is None:
        return []
    so_far = Outcome(riichi=riichi.seats, open_riichi=riichi.open, fines=sheet.fines, fines_to_each=sheet.fines_to_each)
    staked = stakes(so_far, sheet.rules)
    return [score - stake for score, stake in zip(sheet.game.standing.scores, staked, strict=True)]


def deposits_on_table(table: Table) -> int:
    game = table.state.game
    return game.standing.deposits + sum(game.standing.scores) - sum(points_in_hand(table)) if game else 0


def last_result_on_show(table: Table) -> PlayedHand | None:
    """Where the sticks speak nobody presses a button to clear it, so the next hand's first stick does."""
    state = table.state
    if not (state.result_on_show and state.game and state.game.hands and table.prompt.ask in _LEAVE_A_RESULT_ON_SHOW):
        return None
    sticks = state.case.sticks
    has_play_gone_on = state.sticks_speak and (sticks.sticks_out or sticks.paying_since is not None)
    return None if has_play_gone_on else state.game.hands[-1]


def tray_differences(table: Table) -> dict[int, int]:
    """For each seat whose tray has stayed different: how much more it holds than the ledger says.

    Once a result on show is being paid, the trays are held against that.
    """
    state = table.state
    if not state.tray_off_since or not table.game_in_play:
        return {}
    if table.prompt.result and state.case.sticks.paying_since is not None:
        return _excess(table, TRAY_PATIENCE_MS)
    return {
        seat: state.trays[place] - due
        for seat, (place, due) in enumerate(zip(state.places, points_in_hand(table), strict=True))
        if state.now - state.tray_off_since.get(place, state.now) >= TRAY_PATIENCE_MS and state.trays[place] != due
    }


def wrong_payments(table: Table) -> dict[int, int]:
    """Once the result on show has been paid, but wrongly: how much too much each such tray holds."""
    return _excess(table, CLEARLY_MS) if table.state.sticks_speak else {}


def _excess(table: Table, still_for: int) -> dict[int, int]:
    state, result = table.state, table.prompt.result
    if result is None:
        return {}
    sticks = state.case.sticks
    if sticks.paying_since is None or state.now - sticks.moved_at < still_for:
        return {}
    return {seat: amount for seat, amount in enumerate(sticks.excess(result)) if amount}
