"""Finds the discard that each riichi was declared with."""

from collections.abc import Sequence
from typing import NamedTuple

from jantaku.referee.moves import Act
from jantaku.sensors.figures import CLEARLY_MS, LATE_STICK_MS, SKEW_MS
from jantaku.tracker.actions import Action, Press


class Declaration(NamedTuple):
    press: Press
    latest: int  # the index of the last action that may be its discard
    earliest: int


def declaration_of(press: Press, actions: Sequence[Action]) -> Declaration | None:
    """Return None while its discard has still to come."""
    own = [index for index, action in enumerate(actions) if action.seat == press.seat and action.act is Act.DISCARD]
    before = [index for index in own if actions[index].at <= press.at]
    following = own[len(before)] if len(before) < len(own) else None

    def played_by_others(start: int, end: int | None, is_after_press: bool) -> int:
        others = (action for action in actions[start:end] if action.seat != press.seat and not action.is_supposed)
        return sum((action.at > press.at) == is_after_press for action in others)

    since = played_by_others(before[-1], None, False) if before else len(actions) + 1
    until = played_by_others(0, following, True)
    options = []
    if before and (since <= until or (press.by_sticks and (until or following is None))):
        options.append(before[-1])
    if following is not None and (until <= since) and not (press.by_sticks and options and until):
        options.append(following)
    if len(options) == 2 and actions[options[1]].at - press.at > CLEARLY_MS > press.at - actions[options[0]].at:
        options.pop()  # a call has brought the turn straight back
    if not options:
        return None
    # Nothing says when the last discards were made if no river heard them.
    options[:0] = [index for index in before if all(action.is_supposed for action in actions[index:])][:1]
    # A stick may go out late, though not after a discard that changed the hand.
    for index in reversed([index for index in own if index < options[0]]) if press.by_sticks else ():
        held_since = actions[options[0]].tiles[0].held_since
        if press.at - actions[index].at > LATE_STICK_MS + SKEW_MS or (held_since or press.at) < actions[index].at:
            break
        options.insert(0, index)
    return Declaration(press, options[-1], options[0])
