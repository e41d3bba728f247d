"""Where a table's tiles lie, and the play that they show. Two accounts are equal if they rest on the same readings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from jantaku.referee.moves import Act
from jantaku.referee.sanctions import Sanctions
from jantaku.referee.standing import Standing
from jantaku.rules.ruleset import Ruleset
from jantaku.rules.tiles import Tile
from jantaku.scoring.shapes import waits
from jantaku.sensors.figures import FETCH_MS, FULL_RIVER, NEVER_HEARD, UNHEARD_DISCARD, UNHEARD_IF_FULL
from jantaku.sensors.sightings import Sightings
from jantaku.tracker.acting import Acting, Step, steps_of
from jantaku.tracker.actions import Action, Play, Presses
from jantaku.tracker.layout import Layout
from jantaku.tracker.melds import find_melds
from jantaku.tracker.riichi import declared
from jantaku.tracker.turns import Turns, find_arrivals

STEM = 6  # steps


@dataclass
class Account:
    layout: Layout
    presses: Presses
    sanctions: Sanctions
    standing: Standing
    places: tuple[int, ...]  # of each seat
    faces: Mapping[bytes, Tile]  # of the set in play
    is_flat_only: bool
    restarts: Sequence[int]
    dead_odds: Mapping[bytes, float]  # of each tag
    fullest_river: int
    sightings: Sightings = field(compare=False)
    now: int = field(compare=False)
    acted_before: Mapping[tuple[Step, ...], Acting] = field(compare=False)  # by the last account
    acted: dict[tuple[Step, ...], Acting] = field(default_factory=dict, compare=False)

    @property
    def rules(self) -> Ruleset:
        return self.sanctions.rules

    @cached_property
    def unheard(self) -> dict[bytes, Tile]:
        """The tiles that lie nowhere. They are in the wall or in an unheard hand, or their tags have failed."""
        layout = self.layout
        lying = {each.tag for row in (*layout.hands, *layout.rivers, *layout.melds, layout.pad) for each in row}
        return {tag: tile for tag, tile in self.faces.items() if tag not in lying}

    @cached_property
    def suspects(self) -> list[Tile]:
        """Those of them whose tags may well be dead."""
        return [tile for tag, tile in self.unheard.items() if self.dead_odds[tag] >= NEVER_HEARD]

    @cached_property
    def melds(self) -> list[Action]:
        found: list[Action] = []
        for seat in (seat for seat, tiles in enumerate(self.layout.melds) if tiles):
            # A tag that died in the hand may have been melded since.
            silent = [each.tile for each in self.layout.hands[seat] if not each.is_heard]
            found += find_melds(seat, self.layout, [*silent, *self.unheard.values()], self.presses, self.rules)
        # Four tiles that came together while nobody was watching may have been called.
        return [
            meld._replace(is_doubtful=True) if meld.act is Act.CLOSED_KAN and meld.at in self.restarts else meld
            for meld in found
        ]

    @cached_property
    def turns(self) -> Turns:
        arrivals = find_arrivals(self.layout, self.melds, self.restarts, self.rules)
        return Turns(arrivals, self.standing.dealer, self.rules.players, self.odds_of_a_miss)

    @cached_property
    def play(self) -> Play:
        """The likeliest order of all that lies face up."""
        count = len(self.turns.arrivals)
        return declared(self.turns.play(self.turns.likeliest(count), count), self.presses.riichi, self.rules)

    @cached_property
    def acting(self) -> Acting:
        return self.act_out(self.play)

    def odds_of_a_miss(self, seat: int, before: float, has_just_missed: bool = False) -> float:
        """An antenna has power for only so many tags. A long river that has just missed a discard has no more."""
        river, most = self.layout.rivers[seat], max(FULL_RIVER, 0 if has_just_missed else self.fullest_river)
        return UNHEARD_IF_FULL if len(river) >= most and river[most - 1].since < before else UNHEARD_DISCARD

    def has_full_river(self, seat: int) -> bool:
        return len(self.layout.rivers[seat]) >= max(FULL_RIVER, self.fullest_river)

    def may_be_tenpai(self, seat: int) -> bool:
        tiles = [lying.tile for lying in self.layout.hands[seat]]
        return len(tiles) != len(self.acting.hand.seats[seat].concealed) or bool(waits(tiles, self.rules))

    @property
    def may_have_gone_on(self) -> bool:
        """Whether turns may have followed the last one that was heard."""
        last_at = self.play.last_at
        return self.has_full_river(self.play.next_seat) or any(action.at > last_at for action in self.play.set_aside)

    @cached_property
    def may_hide_a_kan(self) -> bool:
        """Whether three alike that no river gave may be a kan with a dead tag, which is due another indicator."""
        dead = {tile.kind for tile in self.suspects}
        sets = ([*action.tiles, action.called] for action in self.melds if action.is_supposed and action.called)
        return any(len(kinds := {t.tile.kind for t in own}) == 1 and kinds <= dead and own[-1].tag for own in sets)

    def may_hide_a_meld(self, seat: int, until: int, since: int = 0) -> bool:
        """Whether a tile that is in no meld came to its melds' zone in that time."""
        melded = {lying.tag for meld in self.melds for lying in (*meld.tiles, meld.called) if lying}
        return any(lying.tag not in melded and since <= lying.since < until for lying in self.layout.melds[seat])

    def has_plain_melds(self, seat: int) -> bool:
        """Whether its melds are just what lies on their zone. Nobody is accused on a meld that is partly supposed."""
        own = [action for action in self.play.actions if action.seat == seat and action.act is not Act.DISCARD]
        tags = {lying.tag for action in own for lying in (*action.tiles, action.called) if lying}
        was_each_call_heard = all(self.follows_its_discard(action) for action in own if action.called)
        return was_each_call_heard and tags == {lying.tag for lying in self.layout.melds[seat]}

    def follows_its_discard(self, call: Action) -> bool:
        """A tile that a river heard turns before its call was an echo there. A wait alone, as for a ruling, is not."""
        if not (origin := call.called and call.called.origin):
            return False
        return call.at - origin.since <= FETCH_MS or not any(origin.since < a.at < call.at for a in self.play.actions)

    def act_out(self, play: Play) -> Acting:
        """Return the hand after as much of the play as can be played. Callers copy it before they change it."""
        steps = steps_of(play)
        self._acted(steps[: (len(steps) - 1) // STEM * STEM])  # so that the next account has it too
        return self._acted(steps)

    def _acted(self, steps: tuple[Step, ...]) -> Acting:
        """Plays differ near their ends, so each goes on from a stem that others share."""
        if (acting := self.acted.get(steps) or self.acted_before.get(steps)) is None:
            stem = steps[: (len(steps) - 1) // STEM * STEM]
            acting = self._acted(stem).copy() if steps else Acting(self.standing, self.sanctions)
            if len(acting.steps) == len(stem):
                acting.act(steps[len(stem) :])
        self.acted[steps] = acting
        return acting
