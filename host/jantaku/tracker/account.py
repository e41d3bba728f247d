"""One look at a table: where its tiles lie, and the play that they show."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from jantaku.referee.moves import Act
from jantaku.referee.sanctions import Sanctions
from jantaku.referee.standing import Standing
from jantaku.rules.ruleset import Ruleset
from jantaku.rules.tiles import Tile
from jantaku.sensors.figures import (
    DEAD_AFTER_HANDS,
    FETCH_MS,
    FULL_RIVER,
    LATE_STICK_MS,
    NEVER_HEARD,
    ONCE_HEARD,
    SILENT_HAND,
    SKEW_MS,
    TOGETHER_MS,
    UNHEARD_DISCARD,
    UNHEARD_IF_FULL,
)
from jantaku.sensors.sightings import Sightings
from jantaku.tracker.acting import Acting, Step
from jantaku.tracker.actions import Action, Press, Presses
from jantaku.tracker.layout import Layout, lay_out
from jantaku.tracker.melds import find_melds
from jantaku.tracker.riichi import Declaration, declaration_of
from jantaku.tracker.turns import MOST_SET_ASIDE, Arrival, Play, find_arrivals, put_in_order


@dataclass(eq=False)
class Account:
    sanctions: Sanctions
    standing: Standing
    places: tuple[int, ...]  # of each seat
    faces: Mapping[bytes, Tile]  # of the set in play
    sightings: Sightings
    presses: Presses
    now: int
    is_flat_only: bool = False
    restarts: Sequence[int] = ()
    paying_since: int | None = None
    suspects: frozenset[bytes] = frozenset()  # tags that may be dead
    silent_hands: Mapping[bytes, int] = field(default_factory=dict)
    fullest_river: int = 0
    acted_before: Mapping[tuple[Step, ...], Acting] = field(default_factory=dict)  # at the last look
    acted: dict[tuple[Step, ...], Acting] = field(default_factory=dict)
    _declared: dict[tuple[Play, tuple[int, ...]], list[Declaration]] = field(default_factory=dict)

    @property
    def rules(self) -> Ruleset:
        return self.sanctions.rules

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.sightings, self.faces, self.places, self.now)

    @cached_property
    def unheard(self) -> dict[bytes, Tile]:
        """The tiles that lie nowhere. They are in the wall or in an unheard hand, or their tags have failed."""
        layout = self.layout
        lying = {each.tag for row in (*layout.hands, *layout.rivers, *layout.melds, layout.pad) for each in row}
        return {tag: tile for tag, tile in self.faces.items() if tag not in lying}

    @cached_property
    def melds(self) -> list[Action]:
        seats = [seat for seat, tiles in enumerate(self.layout.melds) if tiles]
        unheard = list(self.unheard.values()) if seats else []
        # A tag that died in the hand may have been melded since.
        silent = {seat: [each.tile for each in self.layout.hands[seat] if not each.is_heard] for seat in seats}
        found = [find_melds(seat, self.layout, silent[seat] + unheard, self.presses, self.rules) for seat in seats]
        # Four tiles that came together while nobody was watching may have been called.
        return [
            meld._replace(is_doubtful=True) if meld.act is Act.CLOSED_KAN and meld.at in self.restarts else meld
            for meld in chain(*found)
        ]

    @cached_property
    def arrivals(self) -> list[Arrival]:
        return find_arrivals(self.layout, self.melds, self.restarts, self.standing.dealer, self.rules)

    @cached_property
    def play(self) -> Play:
        """The likeliest order of all that lies face up."""
        return self.play_of(self.arrivals)

    @cached_property
    def acting(self) -> Acting:
        return self.act_out(self.play)

    @cached_property
    def _full_since(self) -> dict[int, int]:
        most = max(FULL_RIVER, self.fullest_river)
        return {seat: river[most - 1].since for seat, river in enumerate(self.layout.rivers) if len(river) >= most}

    def has_full_river(self, seat: int) -> bool:
        """Whether its antenna may have no power for another discard."""
        return seat in self._full_since

    def odds_of_a_miss(self, seat: int, before: int) -> float:
        return UNHEARD_IF_FULL if self._full_since.get(seat, before) < before else UNHEARD_DISCARD

    def odds_of_being_dead(self, tag: bytes) -> float:
        silent_hands = min(self.silent_hands.get(tag, 0), DEAD_AFTER_HANDS)
        return min(1, (NEVER_HEARD if tag in self.suspects else ONCE_HEARD) * SILENT_HAND**silent_hands)

    @property
    def may_have_gone_on(self) -> bool:
        """Whether turns may have followed the last one that was heard."""
        last_at = self.play.last_at
        return self.has_full_river(self.play.next_seat) or any(action.at > last_at for action in self.play.set_aside)

    @property
    def may_hide_a_kan(self) -> bool:
        """Whether three alike that no river gave may be a kan with a dead tag, which is due another indicator."""
        dead = {tile.kind for tag, tile in self.unheard.items() if tag in self.suspects}
        sets = ([*action.tiles, action.called] for action in self.melds if action.is_supposed and action.called)
        return any(
            len(kinds := {each.tile.kind for each in own}) == 1 and kinds <= dead and own[-1].tag for own in sets
        )

    def may_hide_a_meld(self, seat: int, play: Play) -> bool:
        """Whether a tile that is in no meld came to its melds' zone while the hand was still in play."""
        melded = {lying.tag for meld in self.melds for lying in (*meld.tiles, meld.called) if lying}
        return any(lying.tag not in melded and lying.since < play.last_at for lying in self.layout.melds[seat])

    def has_plain_melds(self, seat: int) -> bool:
        """Whether its melds are just what lies on their zone. Nobody is accused on a meld that is partly supposed."""
        own = [action for action in self.play.actions if action.seat == seat and action.act is not Act.DISCARD]
        tags = {lying.tag for action in own for lying in (*action.tiles, action.called) if lying}
        was_each_call_heard = all(self.follows_its_discard(action) for action in own if action.called)
        return was_each_call_heard and tags == {lying.tag for lying in self.layout.melds[seat]}

    def follows_its_discard(self, call: Action) -> bool:
        """A tile that a river heard turns before its call was an echo there. A wait alone, as for a ruling, is not."""
        origin = call.called.origin if call.called else None
        if origin is None:
            return False
        has_play_gone_on = any(origin.since < action.at < call.at for action in self.play.actions)
        return call.at - origin.since <= FETCH_MS or not has_play_gone_on

    def play_of(self, arrivals: Sequence[Arrival], sure: Collection[Action | None] = ()) -> Play:
        """The actions that are `sure` are in play, whatever that needs."""
        arrivals = [each._replace(is_sure=True) if each.action in sure else each for each in arrivals]
        return put_in_order(arrivals, self.standing.dealer, self.rules, self.odds_of_a_miss)

    def is_late_stick(self, press: Press, play: Play, payers: Collection[int]) -> bool:
        """A stick that leaves a tray after the last action may be a late riichi, or it may be a payment."""
        is_too_soon_for_a_tsumo = len(payers) > 1 and 0 <= press.at - play.last_at < TOGETHER_MS
        if not press.by_sticks or press.is_confirmed or is_too_soon_for_a_tsumo:
            return False
        until = self.now if self.paying_since is None else self.paying_since
        return not any(press.at <= action.at <= until and not action.is_supposed for action in play.actions)

    def may_be_riichi(self, stick: Press, play: Play) -> bool:
        own = [a.at for a in play.actions if a.seat == stick.seat and a.act is Act.DISCARD and a.at <= stick.at]
        return bool(own) and stick.at - own[-1] <= LATE_STICK_MS + SKEW_MS

    def declarations(self, play: Play, payers: Collection[int] = ()) -> list[Declaration]:
        presses = (
            press
            for press in self.presses.riichi
            if not self.is_late_stick(press, play, payers)
            or (press.seat not in payers and self.may_be_riichi(press, play))
        )
        if (key := (play, tuple(payers))) not in self._declared:
            found = (declaration_of(press, play.actions) for press in presses)
            self._declared[key] = [self._placed(declaration, play, payers) for declaration in found if declaration]
        return self._declared[key]

    def _placed(self, declaration: Declaration, play: Play, payers: Collection[int]) -> Declaration:
        """No stick is put out for a discard that was won on, or that came too late in the wall for a riichi."""
        if declaration.earliest == declaration.latest:
            return declaration
        acts = [action.act for action in play.actions[: declaration.latest + 1]]
        draws_left = self.rules.draws_in_wall - len(acts) + 2 * acts.count(Act.CALL) + acts.count(Act.OPEN_KAN)
        press = declaration.press
        is_won_on = press.by_sticks and len(acts) == len(play.actions) and tuple(payers) == (press.seat,)
        is_too_late = draws_left < self.rules.players and not self.rules.riichi.without_draw
        return declaration._replace(latest=declaration.earliest) if is_won_on or is_too_late else declaration

    def steps_of(self, play: Play, payers: Collection[int] = ()) -> list[Step]:
        riichi = {declaration.latest: declaration.press for declaration in self.declarations(play, payers)}
        return [(action.move, riichi.get(index)) for index, action in enumerate(play.actions)]

    def act_out(self, play: Play, payers: Collection[int] = ()) -> Acting:
        """Return the hand after as much of the play as can be played. Callers copy it before they change it."""
        steps = tuple(self.steps_of(play, payers))
        # Plays differ near their ends, so they share a stem.
        self._acted(steps[: max(0, len(steps) // MOST_SET_ASIDE - 1) * MOST_SET_ASIDE])
        return self._acted(steps)

    def _acted(self, steps: tuple[Step, ...]) -> Acting:
        """Go on from the longest that has been acted already."""
        if steps not in self.acted:
            known = {**self.acted_before, **self.acted}
            stem = max((each for each in known if each == steps[: len(each)]), key=len, default=())
            acting = known.get(stem) or Acting(self.standing, self.sanctions)
            if stem != steps:
                acting = acting.copy()
                acting.act(steps[len(acting.steps) :])
            self.acted[steps] = acting
        return self.acted[steps]
