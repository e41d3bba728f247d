"""What the displays say while play goes on. A reminder names only a tile that everybody has seen."""

from jantaku.referee.moves import Act
from jantaku.sensors.figures import FETCH_MS, PATIENCE_MS
from jantaku.table.case import Case
from jantaku.table.prompts import PLAYING, Ask, Prompt
from jantaku.tracker.account import Account


def reminder(account: Account, case: Case) -> Prompt:
    hand, actions, pad, now = account.acting.hand, account.play.actions, account.layout.pad, account.now
    if len(pad) < hand.indicators_due and actions:
        declared = [action.at for action in actions if action.act not in (Act.DISCARD, Act.CALL, Act.EXTRACT)]
        if now - (declared[-1] if pad and declared else actions[0].at) >= PATIENCE_MS:
            return Prompt(Ask.DORA, about=case.everyone)
    for lying in pad[hand.indicators_due + hand.indicators_not_yet_due :]:
        if lying.is_heard and actions and actions[-1].at - lying.since >= PATIENCE_MS:
            return Prompt(Ask.CHECK, about=case.everyone, tile=lying.tile)
    in_rivers = {lying.tag for river in account.layout.rivers for lying in river if lying.is_heard}
    for call in account.melds:
        if call.called and call.called.tag in in_rivers and now - call.at >= FETCH_MS:
            return Prompt(Ask.CHECK, about=(call.seat,), tile=call.called.tile)
    return PLAYING
