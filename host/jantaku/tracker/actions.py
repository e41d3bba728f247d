"""What players do face up: discards, calls, kans and extractions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from jantaku.referee.moves import Act, Move
from jantaku.rules.tiles import Tile
from jantaku.tracker.layout import Lying


class Press(NamedTuple):
    seat: int
    at: int
    held: bool = False
    by_sticks: bool = False  # nobody pressed
    is_confirmed: bool = False  # its player has said that it was a riichi

    @classmethod
    def unshown(cls, seat: int, is_confirmed: bool = False) -> "Press":
        """A riichi that neither a button nor a tray showed, and so has no time."""
        return cls(seat, 0, by_sticks=True, is_confirmed=is_confirmed)

    @property
    def is_unshown(self) -> bool:
        return self.by_sticks and not self.at


class Presses(NamedTuple):
    riichi: tuple[Press, ...] = ()
    calls: tuple[Press, ...] = ()
    wins: tuple[Press, ...] = ()


class Action(NamedTuple):
    seat: int
    act: Act
    tiles: tuple[Lying, ...]  # for a call, the caller's own
    at: int
    called: Lying | None = None
    is_supposed: bool = False  # only the order of turns shows that it happened then
    is_doubtful: bool = False  # it could be read as another kind of meld
    faces: tuple[Tile, ...] = ()  # that the tile of a meld which nothing heard may have
    riichi: Press | None = None  # that was declared with it

    @property
    def move(self) -> Move:
        return Move(self.seat, self.act, tuple([lying.tile for lying in self.tiles]))

    @property
    def tags(self) -> list[bytes]:
        return [lying.tag for lying in self.tiles if lying.tag]


@dataclass(eq=False)
class Play:
    actions: list[Action]
    set_aside: list[Action]  # they came out of turn
    next_seat: int
    players: int

    @property
    def last_at(self) -> int:
        return max((action.at for action in self.actions[-self.players :]), default=0)

    def add_unheard_discard(self, at: int) -> None:
        self.actions.append(Action(self.next_seat, Act.DISCARD, (Lying(),), at, is_supposed=True))
        self.next_seat = (self.next_seat + 1) % self.players

    def then_unheard(self, discards: int) -> "Play":
        play = replace(self, actions=list(self.actions))
        for _ in range(discards):
            play.add_unheard_discard(self.last_at)
        return play

    def with_last(self, action: Action) -> "Play":
        return replace(self, actions=[*self.actions[:-1], action])

    def with_face(self, meld: Action, face: Tile) -> "Play":
        """Return the play with that face on the meld's unheard tile, and on the discard if it was called."""
        unheard = next(lying for lying in (*meld.tiles, meld.called) if lying and not lying.tag)
        swap = {unheard: unheard._replace(tile=face)}
        actions = [each._replace(tiles=tuple(swap.get(lying, lying) for lying in each.tiles)) for each in self.actions]
        return replace(self, actions=actions)

    def with_riichi(self, presses: Mapping[int | None, Press]) -> "Play":
        """By the index of each one's discard."""
        actions = [
            action._replace(riichi=presses.get(index)) if action.riichi or index in presses else action
            for index, action in enumerate(self.actions)
        ]
        return replace(self, actions=actions)

    @property
    def riichi(self) -> list[Press]:
        return [action.riichi for action in self.actions if action.riichi]

    def discards_of(self, seat: int) -> dict[int, Action]:
        """By index."""
        return {index: each for index, each in enumerate(self.actions) if each.seat == seat and each.act is Act.DISCARD}
