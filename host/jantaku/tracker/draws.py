"""The second pass: what each seat was dealt and drew, from when its tiles reached its hand.

It gives the full record and the fouls inside a hand. It needs standing tiles to be heard, and no payment rests on it.
"""

from bisect import bisect
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from jantaku.referee.hand import Offence
from jantaku.referee.moves import CALLS, Act
from jantaku.rules.fouls import Foul
from jantaku.rules.ruleset import HAND_SIZE
from jantaku.rules.tiles import Tile
from jantaku.sensors.figures import BURST_MS, CLEARLY_MS, LATE_STICK_MS
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Action, Play
from jantaku.tracker.layout import Lying
from jantaku_protocol.layout import HAND, MELDS, RIVER, zone_of


@dataclass(frozen=True)
class Turn:
    action: Action
    number: int  # of the seat's discards before it
    tiles_due: int  # how many the seat should have had from the wall by then
    after: Action | None  # the action before it, if the seat drew between the two


@dataclass(frozen=True)
class Draws:
    seat: int
    turns: list[Turn]
    tiles: list[Lying]  # all that the seat has had from the wall, as they came

    @classmethod
    def of(cls, seat: int, play: Play, held: Collection[Lying]) -> "Draws":
        turns: list[Turn] = []
        due, discards, tiles = HAND_SIZE, 0, list(held)
        for before, action in zip([None, *play.actions], play.actions, strict=False):
            if action.seat != seat:
                continue
            has_drawn = action.act not in CALLS and not (before and before.act is Act.CALL)
            due += has_drawn
            turns.append(Turn(action, discards, due, before if has_drawn else None))
            discards += action.act is Act.DISCARD
            tiles += action.tiles
        return cls(seat, turns, sorted(tiles, key=lambda lying: lying.came_at))

    def in_order(self, last: Lying | None = None) -> Iterator[Tile]:
        """Return the deal and then the draws. A tile that was heard late is moved up to the turn that played it."""
        tiles = [lying for lying in self.tiles if lying != last] + [last] * (last is not None)
        for turn in reversed(self.turns):
            limit = turn.tiles_due - (turn.action.act is Act.SWAP_FLOWER)
            for lying in turn.action.tiles:
                if tiles.index(lying) >= limit:
                    tiles.remove(lying)
                    tiles.insert(limit - 1, lying)
        return (lying.tile for lying in tiles if lying)


def lifted_with_hand(seat: int, account: Account) -> Iterator[Lying]:
    """Yield the draws that were heard only briefly, because the whole hand was then picked up."""
    zone = zone_of(account.places[seat], HAND)
    lifted_at = {lying.until for lying in account.layout.hands[seat] if lying.until is not None}
    for tag, tile in account.unheard.items():
        for stay in account.sightings.stays.get(tag, [])[-1:]:
            if stay.zone == zone and any(abs((stay.until or 0) - at) <= BURST_MS for at in lifted_at):
                yield Lying(tile, tag, stay.since, stay.until, stay.since)


def fouls_inside(account: Account) -> Iterator[tuple[Offence, int]]:
    """Yield each foul with its time. A seat that has a discard which was not plainly heard is not judged."""
    play = account.play
    in_riichi = {action.seat: action for action in play.actions if action.riichi and not action.riichi.by_sticks}
    for seat, hand in enumerate(account.layout.hands):
        own = [lying for action in play.actions if action.seat == seat for lying in action.tiles]
        played = {lying.tag for lying in own} | {action.called.tag for action in play.actions if action.called}
        draws = Draws.of(seat, play, [lying for lying in hand if lying.tag not in played and not lying.origin])
        if not any(action.is_supposed for action in play.actions if action.seat == seat) and all(
            lying.tag for lying in own
        ):
            yield from _wrong_count(draws, account)
            yield from _early_draws(draws, account)
        if seat in in_riichi and account.acting.hand.seats[seat].riichi:
            yield from _changed_hand(draws, in_riichi[seat])


def _wrong_count(draws: Draws, account: Account) -> Iterator[tuple[Offence, int]]:
    """The count is taken at each discard, and only one that has stayed wrong is a foul."""
    seat, turns = draws.seat, [turn for turn in draws.turns if turn.action.act is Act.DISCARD]
    # A tile that was set aside may be all that was heard of a round.
    aside = account.play.set_aside
    if not turns or any(action.seat == seat or not action.tiles[0].is_also_in_hand for action in aside):
        return
    played = {tag for turn in draws.turns for tag in turn.action.tags}
    sure = [lying.came_at for lying in draws.tiles if lying.is_heard or lying.tag in played]
    extra = [bisect(sure, turn.action.at) > turn.tiles_due for turn in turns]
    if extra[-1]:
        first = turns[extra.index(True)]
        yield Offence(Foul.TOO_MANY_TILES, seat, first.number), first.action.at

    # A draw that was left out looks just like one whose tag is dead.
    if len(draws.tiles) < turns[-1].tiles_due and not account.suspects:
        came = _every_arrival(draws, account)
        lacking = [max(0, turn.tiles_due - bisect(came, turn.action.at + CLEARLY_MS)) for turn in turns]
        # Of two tiles that were unheard at once, it may be the later that still is.
        short = [turn for turn, (before, after) in zip(turns, pairwise([0, *lacking]), strict=True) if after > before]
        if len(came) < turns[-1].tiles_due and not _may_have_drawn_a_dying_tag(short[-1], account):
            yield Offence(Foul.TOO_FEW_TILES, seat, short[-1].number), short[-1].action.at


def _may_have_drawn_a_dying_tag(turn: Turn, account: Account) -> bool:
    """However briefly a tag was heard at the time of that draw, it may have died there if it has not been since."""
    zone, since = zone_of(account.places[turn.action.seat], HAND), turn.after.at if turn.after and turn.number else 0
    stays = (stay for tag in account.unheard for stay in account.sightings.stays.get(tag, [])[-1:])
    return any(stay.zone == zone and since <= stay.since <= turn.action.at + CLEARLY_MS for stay in stays)


def _every_arrival(draws: Draws, account: Account) -> list[int]:
    """Return when each tile came that the seat may have had from the wall, wherever it is now."""
    zones = [zone_of(account.places[draws.seat], area) for area in (HAND, RIVER, MELDS)]
    called = {turn.action.called.tag for turn in draws.turns if turn.action.called}
    came = {lying.tag: lying.came_at for lying in draws.tiles}
    for tag, stays in account.sightings.stays.items():
        lasting = [stay.since for stay in stays if stay.zone in zones and stay.is_lasting(account.now)]
        if lasting and tag in account.faces and tag not in called:
            came[tag] = min(came.get(tag, lasting[0]), lasting[0])
    return sorted(came.values())


def _early_draws(draws: Draws, account: Account) -> Iterator[tuple[Offence, int]]:
    for turn in draws.turns:
        before = turn.after
        if before and before.act is Act.DISCARD and turn.tiles_due <= len(draws.tiles) and not before.is_supposed:
            drawn = draws.tiles[turn.tiles_due - 1]
            earlier = [other.action.at for other in draws.turns if other.action.at < before.at]
            is_early = max(earlier, default=0) + CLEARLY_MS < drawn.came_at < before.at - CLEARLY_MS
            if is_early and earlier and before.at not in account.restarts:
                yield Offence(Foul.EARLY_DRAW, draws.seat, turn.number), turn.action.at


def _changed_hand(draws: Draws, riichi: Action) -> Iterator[tuple[Offence, int]]:
    """A tile that was held at the riichi is thrown, and one of another kind that came since is kept."""
    played = {tag for turn in draws.turns for tag in turn.action.tags}
    kept = [lying for lying in draws.tiles if lying.tag not in played and lying.is_heard and not lying.is_fresh]
    for turn in draws.turns:
        action, thrown = turn.action, turn.action.tiles[0]
        if action.act is not Act.DISCARD or action.at <= riichi.at or action.is_supposed or thrown.is_also_in_hand:
            continue
        new = [lying for lying in kept if max(riichi.at + CLEARLY_MS, action.at - LATE_STICK_MS) < lying.since]
        new = [lying for lying in new if lying.since < action.at + CLEARLY_MS]
        if thrown.came_at < riichi.at and new and all(lying.tile.kind != thrown.tile.kind for lying in new):
            yield Offence(Foul.RIICHI_HAND_CHANGED, draws.seat, turn.number), action.at
