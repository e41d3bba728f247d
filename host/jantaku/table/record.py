"""Writes a hand's moves down, once its result has been accepted."""

from jantaku.defects import report_defect
from jantaku.referee import judge
from jantaku.referee.hand import Hand
from jantaku.referee.moves import IllegalMoveError
from jantaku.rules.fouls import Foul
from jantaku.rules.tiles import FLOWER, UNKNOWN, Tile
from jantaku.rules.winning_hand import Flag
from jantaku.table.candidates import Candidate
from jantaku.tracker.account import Account
from jantaku.tracker.acting import Acting, shown, steps_of
from jantaku.tracker.draws import Draws, lifted_with_hand


def moves_of(candidate: Candidate, account: Account) -> tuple[str, ...]:
    """Return every move if the draws can be worked out, or else those that lay face up. The result stands either way.

    A result that rests on an answer which the moves do not bear out is stored without them, as if entered by its tiles.
    """
    try:
        hands = (act(candidate, account) for act in (acted_in_full, acted_face_up))
        hand = next((hand for hand in hands if hand and _bears_out(hand, candidate, account)), None)
    except Exception as error:
        report_defect(error, "writing down a hand's moves")
        return ()
    return tuple(map(str, hand.moves)) if hand else ()


def acted_in_full(candidate: Candidate, account: Account) -> Hand | None:
    """Return the hand with its deal and draws, unless a tile is unaccounted for."""
    play = candidate.play
    if play is None or account.is_flat_only:
        return None
    played = {tag for action in play.actions for tag in action.tags}
    drawer = _drawer(candidate)
    draws = {}
    for seat, heard in enumerate(account.layout.hands):
        unplayed = [lying for lying in (*heard, *lifted_with_hand(seat, account)) if lying.tag not in played]
        held = candidate.held.get(seat) or unplayed
        own = Draws.of(seat, play, held)
        draws[seat] = own.in_order(candidate.tile if seat == drawer else None)
    hand = _acted(
        candidate, account, Acting(account.standing, account.sanctions, _indicators(candidate, account), draws)
    )
    is_whole = hand and not any(UNKNOWN in move.tiles for move in hand.moves)
    # A tile that was heard late looks like a draw, and then a hand in riichi seems to change.
    is_whole = is_whole and hand and all(offence.foul is not Foul.RIICHI_HAND_CHANGED for offence in hand.fouls)
    return hand if is_whole and all(next(left, None) is None for left in draws.values()) else None


def acted_face_up(candidate: Candidate, account: Account) -> Hand | None:
    hand = _acted(candidate, account, Acting(account.standing, account.sanctions, _indicators(candidate, account)))
    return hand and shown(hand, candidate.held)


def _indicators(candidate: Candidate, account: Account) -> tuple[Tile, ...]:
    return candidate.dora or tuple(lying.tile for lying in account.layout.pad)


def _drawer(candidate: Candidate) -> int | None:
    return min(candidate.held) if candidate.tile and candidate.source is None else None


def _acted(candidate: Candidate, account: Account, acting: Acting) -> Hand | None:
    if candidate.play is None:
        return None
    if not (acting.act(steps_of(candidate.play)) or acting.hand.ending):
        return None
    try:
        if candidate.tile and (drawer := _drawer(candidate)) is not None:
            acting.draw(drawer, candidate.tile.tile)
    except IllegalMoveError:
        return None
    return acting.hand


def _bears_out(hand: Hand, candidate: Candidate, account: Account) -> bool:
    assert candidate.facts
    wins = [win for win in candidate.facts.wins if win.hand and win.hand.tile.kind != FLOWER]
    claims = dict.fromkeys((win.seat for win in wins), frozenset[Flag]())
    return judge.judge_wins(hand, claims, account.sanctions, candidate.ura) == wins
