"""What else may have been true of a win than the readings say: its circumstances, extractions and indicators."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, pairwise, product
from math import prod
from typing import NamedTuple

from jantaku.referee.hand import Hand
from jantaku.referee.moves import Act
from jantaku.rules.ruleset import HAND_SIZE
from jantaku.rules.tiles import Tile
from jantaku.rules.winning_hand import Flag, MeldKind
from jantaku.scoring.bonuses import dora_after
from jantaku.sensors import figures
from jantaku.sensors.figures import CLEARLY_MS, MISPLACED, MOST_UNHEARD_INDICATORS, SKEW_MS, TOGETHER_MS
from jantaku.table.endings import Ending
from jantaku.table.finishes import Finish
from jantaku.tracker.account import Account
from jantaku.tracker.layout import Lying
from jantaku.tracker.turns import Play

_KANS = frozenset((Act.OPEN_KAN, Act.ADDED_KAN, Act.CLOSED_KAN))
_RIICHIS = frozenset((Flag.RIICHI, Flag.DOUBLE_RIICHI))


class Way(NamedTuple):
    extracted: tuple[Tile, ...]  # beyond those that were heard
    overturned: frozenset[Flag]
    odds: float


def ways(finish: Finish, hand: Hand, account: Account) -> list[Way]:
    """Return what may have been true of a finish."""
    unheard, found = _unheard_extractions(finish, account), []
    doubts = _doubts(finish, hand, account, list(unheard.values()))
    extras: dict[tuple[Tile, ...], float] = defaultdict(float)
    for tags in (tags for count in range(len(unheard) + 1) for tags in combinations(unheard, count)):
        # It may have gone to any seat, or have stayed in the wall.
        extras[tuple(sorted(account.faces[tag] for tag in tags))] += prod(unheard[tag] / 2 for tag in tags)
    for extra, extra_odds in extras.items():
        may_follow_one = extra and finish.ending.is_tsumo and not hand.rinshan
        in_doubt = doubts | {Flag.RINSHAN: figures.IN_THE_LAST_TURN} if may_follow_one else doubts
        for chosen in product(*([(), (flag,)] for flag in in_doubt)):
            flags = frozenset[Flag]().union(*chosen)
            odds = min(1, extra_odds) * prod(in_doubt[flag] for flag in flags)
            found.append(Way(extra, flags | _RIICHIS if flags & _RIICHIS else flags, odds))
    return found


def _unheard_extractions(finish: Finish, account: Account) -> dict[bytes, float]:
    """A north with a dead tag is drawn and laid aside, and no reading shows it. So may one that is left over."""
    kinds, played = account.rules.extractable, {tag for action in finish.ending.heard.actions for tag in action.tags}
    odds = {tag: account.odds_of_being_dead(tag) for tag, tile in account.unheard.items() if tile.kind in kinds}
    near = (*account.layout.hands[finish.seat], *account.layout.melds[finish.seat])
    spare = (lying for lying in near if lying.tile.kind in kinds and lying not in finish.held and not lying.origin)
    return odds | {lying.tag: 1 for lying in spare if lying.tag not in played}


def _doubts(finish: Finish, hand: Hand, account: Account, extractions: list[float]) -> dict[Flag, float]:
    """Return the odds that each circumstance was otherwise than the play says."""
    ending, seat, players = finish.ending, finish.seat, len(hand.seats)
    play, player, left = ending.play, hand.seats[seat], hand.draws_left
    heard = [action for action in play.actions if not action.is_supposed]
    doubts: dict[Flag, float] = {}

    def lacks_a_move(since: int, draws: int) -> float:
        """A lost round, a move that is out of its place, or an unheard extraction of one of so many draws."""
        moves = (action for action in play.actions if action.act is not Act.DISCARD and action.is_supposed)
        misplaced = MISPLACED * any(action.at >= since for action in moves)
        return _lacks_a_round(play, since, account) + misplaced + sum(extractions) * draws / (1 + len(account.unheard))

    declared = next((each for each in account.declarations(play) if each.press.seat == seat), None)
    if player.riichi and declared:
        at, is_supposed = play.actions[declared.latest].at, play.actions[declared.latest].is_supposed
        unplaced = 0 if declared.earliest == declared.latest else 1 if is_supposed else MISPLACED
        breaks = [each for each in heard if each.at > at and (each.seat == seat or each.act is not Act.DISCARD)]
        if player.riichi.ippatsu or not breaks:
            doubts[Flag.IPPATSU] = unplaced + lacks_a_move(at, players)
        if all(each.seat != seat and each.act is Act.DISCARD for each in play.actions[: declared.earliest]):
            doubts[Flag.DOUBLE_RIICHI] = unplaced + sum(extractions) * players * HAND_SIZE / len(account.faces)
    if all(action.seat != seat and action.act is Act.DISCARD for action in heard):
        doubts[Flag.FIRST_TURN] = lacks_a_move(0, players * HAND_SIZE)

    # A call that is not plainly heard may have been made on any seat, or taken for a turn.
    unsure = sum(not account.follows_its_discard(action) for action in play.actions if action.called)
    unsure += sum(action.is_doubtful for action in play.actions)
    unsure += sum(account.may_hide_a_meld(other, play) for other in range(players))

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
    elif not ending.is_tsumo and ending.unheard_discards:
        pons = (meld for meld in hand.seats[ending.seat].melds if meld.kind is MeldKind.PON)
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


@dataclass(frozen=True)
class Indicators:
    """The pad at the end of a hand, beside what should lie on it."""

    dora: list[Lying]  # that were there before the end
    later: list[Lying]  # the dora that were still due, and then the ura
    dora_due: int
    ura_due: int
    is_overdue: bool  # play went on with an indicator not heard, so what comes at its end may be none
    has_too_many: bool

    @classmethod
    def of(cls, hand: Hand, winners: Sequence[int], ending: Ending, account: Account, ended_at: int) -> "Indicators":
        pad, due = account.layout.pad, hand.indicators_due
        last_at = ending.play.last_at
        dora = [lying for lying in pad[:due] if lying.since <= last_at + SKEW_MS]
        # A kan's indicator that was turned before its time does not count, and is no ura either.
        not_yet_due = pad[due : due + hand.indicators_not_yet_due]
        early = [lying for lying in not_yet_due if lying.since < min(ended_at - SKEW_MS, last_at + CLEARLY_MS)]
        later = [lying for lying in pad[len(dora) :] if lying not in early]
        ura_due = hand.ura_due if any(hand.seats[seat].riichi for seat in winners) else 0
        acts = [action.act for action in ending.play.actions]
        has_played_on = not dora or _KANS.isdisjoint(acts[-2:])  # past the last kan's own discard
        is_overdue = len(dora) < due and has_played_on and len(acts) > 2 * len(hand.seats)
        return cls(dora, later, due, ura_due, is_overdue, any(lying.since < last_at - SKEW_MS for lying in later))

    @property
    def missing(self) -> int:
        return max(0, self.dora_due + self.ura_due - len(self.dora) - len(self.later))

    @property
    def lacks_dora(self) -> bool:
        return len(self.dora) + len(self.later) < self.dora_due

    def options(
        self, hand: Hand, winners: Sequence[int], account: Account
    ) -> Iterator[tuple[tuple[Tile, ...], tuple[Tile, ...], float]]:
        """Yield the dora and ura that the pad allows, and the share of each."""
        dora, later = [lying.tile for lying in self.dora], [lying.tile for lying in self.later]
        short = self.dora_due - len(dora)
        is_open = self.missing or (self.is_overdue and not self.ura_due)
        for turned in range(min(short, len(later)) + 1) if is_open else [short]:
            ura = later[turned : turned + self.ura_due]
            lacking = (short - turned, self.ura_due - len(ura))
            if sum(lacking) > MOST_UNHEARD_INDICATORS:
                continue
            faces = _worth_supposing(hand, winners, account) if any(lacking) else {}
            for more_dora in combinations_with_replacement(faces, lacking[0]):
                for more_ura in combinations_with_replacement(faces, lacking[1]):
                    share = prod(faces[face] for face in (*more_dora, *more_ura))
                    yield (*dora, *later[:turned], *more_dora), (*ura, *more_ura), share
        gaps = [after.since - before.since for before, after in pairwise(self.later)]
        if short and self.ura_due and not self.missing and gaps[self.ura_due - 1] > TOGETHER_MS:
            # The ura may have been put out first, and a forgotten dora fetched after them.
            yield (*dora, *later[self.ura_due :][:short]), tuple(later[: self.ura_due]), MISPLACED


def _worth_supposing(hand: Hand, winners: Sequence[int], account: Account) -> dict[Tile, float]:
    """Return one unheard face for each worth that an indicator can have to the winners, with its share."""
    seats = [hand.seats[seat] for seat in winners]
    won = hand.drawn or hand.offer
    ron = [won] if won and not hand.drawn else []
    held = [Counter(t.kind for t in (*seat.concealed, *seat.meld_tiles, *seat.extracted, *ron)) for seat in seats]
    near = {lying.tag for river in account.layout.rivers for lying in river} - {
        tag for action in account.play.actions for tag in action.tags
    }
    unheard = account.unheard | {tag: account.faces[tag] for tag in near}
    firsts: dict[Hashable, Tile] = {}
    faces: dict[Tile, float] = defaultdict(float)
    for tag, face in sorted(unheard.items(), key=lambda each: each[1]):
        dora = dora_after(face.kind, hand.rules)
        # A wild tile stands for another, and an extraction may be unheard, so these faces are not worth the same.
        is_special = won in hand.rules.wild_tiles or dora is None or dora in hand.rules.extractable
        worth = face.kind if is_special else tuple(kinds[dora] for kinds in held if dora is not None)
        faces[firsts.setdefault(worth, face)] += figures.MISSED + account.odds_of_being_dead(tag) + (tag in near)
    return {face: odds / sum(faces.values()) for face, odds in faces.items()}
