"""What else may have been true of a win than the readings say: its circumstances and its extractions."""

from collections import defaultdict
from itertools import combinations, pairwise, product
from math import prod
from typing import NamedTuple

from jantaku.referee.hand import Hand
from jantaku.referee.moves import Act
from jantaku.rules.ruleset import HAND_SIZE
from jantaku.rules.tiles import Tile
from jantaku.rules.winning_hand import Flag, MeldKind
from jantaku.sensors import figures
from jantaku.sensors.figures import MISPLACED
from jantaku.table.endings import Ending
from jantaku.table.finishes import Finish
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Action, Play

_RIICHIS = frozenset((Flag.RIICHI, Flag.DOUBLE_RIICHI))


class Way(NamedTuple):
    extracted: tuple[Tile, ...]  # beyond those that were heard
    overturned: frozenset[Flag]
    odds: float


def ways(finish: Finish, ending: Ending, hand: Hand, account: Account) -> list[Way]:
    """Return what may have been true of a finish."""
    unheard, found = _unheard_extractions(finish, ending.play, account), []
    doubts = _doubts(finish, ending, hand, account, list(unheard.values()))
    extras: dict[tuple[Tile, ...], float] = defaultdict(float)
    for tags in (tags for count in range(len(unheard) + 1) for tags in combinations(unheard, count)):
        # It may have gone to any seat, or have stayed in the wall.
        extras[tuple(sorted(account.faces[tag] for tag in tags))] += prod(unheard[tag] / 2 for tag in tags)
    for extra, extra_odds in extras.items():
        may_follow_one = extra and ending.is_tsumo and not hand.rinshan
        in_doubt = doubts | {Flag.RINSHAN: figures.IN_THE_LAST_TURN} if may_follow_one else doubts
        for chosen in product(*([(), (flag,)] for flag in in_doubt)):
            flags = frozenset[Flag]().union(*chosen)
            odds = min(1, extra_odds) * prod(in_doubt[flag] for flag in flags)
            found.append(Way(extra, flags | _RIICHIS if flags & _RIICHIS else flags, odds))
    return found


def _unheard_extractions(finish: Finish, play: Play, account: Account) -> dict[bytes, float]:
    """A north with a dead tag is drawn and laid aside, and no reading shows it. So may one that is left over."""
    kinds, played = account.rules.extractable, {tag for action in play.actions for tag in action.tags}
    odds = {tag: account.dead_odds[tag] for tag, tile in account.unheard.items() if tile.kind in kinds}
    near = (*account.layout.hands[finish.seat], *account.layout.melds[finish.seat])
    spare = (lying for lying in near if lying.tile.kind in kinds and lying not in finish.held and not lying.origin)
    return odds | {lying.tag: 1 for lying in spare if lying.tag not in played}


def _doubts(
    finish: Finish, ending: Ending, hand: Hand, account: Account, extractions: list[float]
) -> dict[Flag, float]:
    """Return the odds that each circumstance was otherwise than the play says."""
    seat, players = finish.seat, len(hand.seats)
    play, player, left = ending.play, hand.seats[seat], hand.draws_left
    doubts: dict[Flag, float] = {}

    def interrupts(action: Action) -> bool:
        return action.seat == seat or action.act is not Act.DISCARD

    def lacks_a_move(since: int, draws: int) -> float:
        """A lost round, a move that is out of its place, or an unheard extraction of one of so many draws."""
        moves = (action for action in play.actions if action.act is not Act.DISCARD and action.is_supposed)
        melds = (account.may_hide_a_meld(other, play.last_at, since) for other in range(players))
        misplaced = MISPLACED * (any(action.at >= since for action in moves) or any(melds))
        return _lacks_a_round(play, since, account) + misplaced + sum(extractions) * draws / (1 + len(account.unheard))

    declared = next((index for index, action in play.discards_of(seat).items() if action.riichi), None)
    if player.riichi and declared is not None:
        if player.riichi.ippatsu or all(each.is_supposed for each in play.actions[declared + 1 :] if interrupts(each)):
            doubts[Flag.IPPATSU] = lacks_a_move(play.actions[declared].at, players)
        if not any(map(interrupts, play.actions[:declared])):
            doubts[Flag.DOUBLE_RIICHI] = sum(extractions) * players * HAND_SIZE / len(account.faces)
    if all(each.is_supposed for each in play.actions if interrupts(each)):
        doubts[Flag.FIRST_TURN] = lacks_a_move(0, players * HAND_SIZE)

    # A call that is not plainly heard may have been made on any seat, or taken for a turn.
    unsure = sum(not account.follows_its_discard(action) for action in play.actions if action.called)
    unsure += sum(action.is_doubtful for action in play.actions)
    unsure += sum(account.may_hide_a_meld(other, play.last_at) for other in range(players))

    def lacks_draws(count: int) -> float:
        extracted = prod(sorted(extractions, reverse=True)[:count]) * (count <= len(extractions))
        return extracted + MISPLACED * (count <= unsure * (players - 2))

    if left == 0:
        has_missed = any(action.is_supposed and account.has_full_river(action.seat) for action in play.actions)
        doubts[Flag.LAST_TILE] = MISPLACED * bool(unsure or has_missed)
    elif left <= figures.MOST_UNHEARD_TURNS:
        in_rounds = _lacks_a_round(play, 0, account) * lacks_draws(left % players) * (left >= players)
        doubts[Flag.LAST_TILE] = lacks_draws(left) + in_rounds

    if ending.is_tsumo and hand.rinshan:
        doubts[Flag.RINSHAN] = MISPLACED * play.actions[-1].is_supposed
    elif ending.source is not None and ending.unheard_discards:
        pons = (meld for meld in hand.seats[ending.source].melds if meld.kind is MeldKind.PON)
        if any(meld.tiles[0].kind == finish.tile.tile.kind for meld in pons):
            doubts[Flag.CHANKAN] = 1
    return {flag: min(1, odds + figures.UNHEARD_OF) for flag, odds in doubts.items()}


def _lacks_a_round(play: Play, since: int, account: Account) -> float:
    """A skipped seat shows an unheard discard, but only a pause shows a whole round of them."""
    if any(at >= since for at in account.restarts):
        return 1
    seats, times = range(account.rules.players), [each.at for each in play.actions if each.tags and each.at >= since]
    pauses = (after for before, after in pairwise(times) if after - before > len(seats) * figures.UNHEARD_TURN_MS)
    return max((prod(account.odds_of_a_miss(seat, at) for seat in seats) for at in pauses), default=0)
