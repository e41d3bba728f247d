"""Finds the discards that a riichi may have been declared with."""

from collections.abc import Iterable
from math import inf

from jantaku.referee.moves import Act
from jantaku.rules.ruleset import Ruleset
from jantaku.sensors.figures import CLEARLY_MS, LATE_STICK_MS, MISPLACED, SKEW_MS, TOGETHER_MS, UNHEARD_OF
from jantaku.tracker.actions import Play, Press


def declared(play: Play, presses: Iterable[Press], rules: Ruleset) -> Play:
    """Return the play with each riichi on its likeliest discard."""
    found = ((placings(press, play, rules), press) for press in presses)
    return play.with_riichi({max(odds, key=lambda index: (odds[index], index)): press for odds, press in found if odds})


def may_be_a_payment(press: Press, play: Play, payers: int) -> bool:
    """A stick that leaves its tray after the last action. Where several pay, a tile was drawn or hands shown first."""
    return press.by_sticks and not press.is_confirmed and press.at - play.last_at >= TOGETHER_MS * (payers > 1)


def placings(press: Press, play: Play, rules: Ruleset) -> dict[int, float]:
    """Return the odds of each, by its index in the play. There are none while the discard has still to come."""
    own = list(play.discards_of(press.seat))
    if press.is_unshown:  # any but the first and the last pay alike
        return dict.fromkeys(own[:1], UNHEARD_OF) | dict.fromkeys(own[-2:], 1)
    options = _by_time(press, play, own)
    options = [index for index in options if _leaves_a_draw(index, play, rules)] or options
    # One that is late for the latest discard may as well be late for the one before.
    is_on_time = options and press.at - play.actions[options[-1]].at <= CLEARLY_MS
    is_on_time = is_on_time and not play.actions[options[-1]].is_supposed
    return {index: MISPLACED if is_on_time and index != options[-1] else 1 for index in options}


def _by_time(press: Press, play: Play, own: list[int]) -> list[int]:
    actions, before = play.actions, [index for index in own if play.actions[index].at <= press.at]
    # Nothing says when the last discards were made if no river heard them.
    untimed = [index for index in before if all(action.is_supposed for action in actions[index:])]

    def distance(index: int | None) -> tuple[int, bool]:
        """In what the others played meanwhile, and then in time. None is for a discard that has still to come."""
        first, last = sorted((press.at, inf if index is None else actions[index].at))
        others = (action for action in actions if action.seat != press.seat and not action.is_supposed)
        return sum(first < action.at <= last for action in others), last - first > CLEARLY_MS

    def is_too_late_for(index: int) -> bool:
        return press.at - actions[index].at > LATE_STICK_MS + SKEW_MS and index not in untimed

    following = next(iter(own[len(before) :]), None)
    is_surely_late = press.by_sticks and before and (following is None or distance(following)[0])
    beside: list[int | None] = [*before[-1:]] if is_surely_late else [*before[-1:], following]
    options = [index for index in beside if index is not None and distance(index) == min(map(distance, beside))]
    if not options or (may_be_a_payment(press, play, 1) and is_too_late_for(options[-1])):
        return []
    options[:0] = untimed[:1]
    # A stick may go out late, though not after a discard that changed the hand.
    for index in reversed([index for index in own if index < options[0]]) if press.by_sticks else ():
        if is_too_late_for(index) or (actions[options[0]].tiles[0].held_since or press.at) < actions[index].at:
            break
        options.insert(0, index)
    return options


def _leaves_a_draw(index: int, play: Play, rules: Ruleset) -> bool:
    acts = [action.act for action in play.actions[: index + 1]]
    draws_left = rules.draws_in_wall - len(acts) + 2 * acts.count(Act.CALL) + acts.count(Act.OPEN_KAN)
    return draws_left >= rules.players or rules.riichi.without_draw
