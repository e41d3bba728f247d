"""A hand that has ended with no claim: by an abort, at the end of the wall, or on a fourth kan."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from jantaku.referee import judge
from jantaku.referee.facts import Facts
from jantaku.referee.hand import Ending, Hand, Offence
from jantaku.referee.riichi_fouls import riichi_fouls_at_draw
from jantaku.rules.tiles import ORPHANS, UNKNOWN
from jantaku.scoring.payments import Win
from jantaku.sensors.figures import MOST_UNHEARD_TILES, MOST_UNHEARD_TURNS, NEGLIGIBLE, THINKING_MS, UNHEARD_TURN_MS
from jantaku.table.candidates import Candidate, agreeing
from jantaku.table.case import Case
from jantaku.table.notes import Statement
from jantaku.table.prompts import Ask, Prompt
from jantaku.table.record import acted_face_up, acted_in_full
from jantaku.table.suspicions import needs_ruling
from jantaku.tracker.account import Account
from jantaku.tracker.acting import shown
from jantaku.tracker.actions import Play
from jantaku.tracker.holding import Holding
from jantaku.tracker.layout import Lying
from jantaku.tracker.riichi import declared, may_be_a_payment


def may_have_ended(account: Account, now: int) -> bool:
    """Play has stopped, and for long enough that the wall's last tiles may have gone unheard."""
    hand, actions = account.acting.hand, account.play.actions
    unheard_turns = (now - actions[-1].at - THINKING_MS) // UNHEARD_TURN_MS if actions else -1
    return hand.ending is not None or hand.draws_left <= min(unheard_turns, MOST_UNHEARD_TURNS)


@dataclass(eq=False)
class DrawnHand:
    account: Account
    case: Case

    @property
    def is_hopeless(self) -> bool:
        return not self.candidates

    @cached_property
    def play(self) -> Play:
        """Up to its end, with any last discards that nothing heard. A loser's stick that went after it is a payment."""
        account, sticks, acting = self.account, self.case.sticks, self.account.acting
        play, presses = account.play.then_unheard(acting.hand.draws_left + 1), account.presses.riichi
        if acting.hand.ending:
            play = replace(play, actions=play.actions[: len(acting.steps)])
        if self.case.is_being_paid:
            unpaid = replace(play, actions=[each for each in play.actions if each.at <= (sticks.paying_since or 0)])
            losers = sticks.losers
            presses = tuple(p for p in presses if not (p.seat in losers and may_be_a_payment(p, unpaid, len(losers))))
        return declared(play, presses, account.rules)

    @cached_property
    def hand(self) -> Hand:
        return self.account.act_out(self.play).hand

    @cached_property
    def shown_seats(self) -> list[int] | None:
        """None until the players have said. The last discard may still be won on, so no hand is exposed before."""
        case, hand = self.case, self.hand
        in_riichi = [seat for seat, player in enumerate(hand.seats) if player.riichi]
        if hand.ending is Ending.FOUR_KANS_WIN:
            return [hand.turn]
        if hand.ending is not Ending.EXHAUSTED:
            return in_riichi if case.notes.hidden is not None or not in_riichi else None
        if case.notes.hidden is not None:
            return [seat for seat in case.everyone if seat in in_riichi or seat not in case.notes.hidden]
        is_told_by_sticks = case.is_being_paid and case.is_balanced and not judge.facts_of_draw(hand).nagashi
        return sorted({*in_riichi, *case.sticks.gainers}) if is_told_by_sticks else None

    @cached_property
    def readings(self) -> dict[int, list[list[Lying]]]:
        """The tiles of each hand that is shown: one way if it is tenpai or noten, and two if it may be either."""
        dead = self.case.sanctions.seats("dead-hand")
        return {seat: self._readings_of(seat) for seat in self.shown_seats or () if seat not in dead}

    @cached_property
    def reminders(self) -> list[Prompt]:
        """At an abort nothing is paid for a hand, so none is waited for."""
        unsure = tuple(seat for seat, ways in self.readings.items() if len(ways) != 1)
        is_abort = self.hand.ending not in (Ending.EXHAUSTED, Ending.FOUR_KANS_WIN)
        return [Prompt(Ask.LAY_DOWN, about=unsure)] if unsure and not is_abort else []

    @cached_property
    def candidates(self) -> list[Candidate]:
        if self.hand.ending is None or (self.hand.ending is Ending.EXHAUSTED and self._may_hide_nagashi()):
            return []
        is_count_unsure = any(action.is_supposed for action in self.play.actions)
        if is_count_unsure and any(not press.by_sticks for press in self.account.act_out(self.play).void_riichi):
            return []  # the wall may have been long enough for that riichi
        readings = {seat: ways for seat, ways in self.readings.items() if ways or self.reminders}
        found = [self._candidate(dict(zip(readings, held, strict=True))) for held in product(*readings.values())]
        found = [replace(each, to_confirm=self._sticks_in_doubt(each)) for each in found]
        return agreeing(found, self.case.notes.answers)

    def _sticks_in_doubt(self, candidate: Candidate) -> tuple[Statement, ...]:
        """A noten payment looks like a stick, so ask before it is called a foul or taken as a word for being tenpai."""
        facts, offence, sticks = candidate.facts or Facts(), candidate.offence, self.case.unpressed_sticks
        seats = {seat for seat in facts.tenpai if self.hand.seats[seat].is_closed} - set(facts.riichi.seats)
        seats |= {offence.seat} if offence else set()
        late = (stick.seat for stick in sticks if stick.at > self.play.last_at - THINKING_MS)
        seats |= {seat for seat in late if not all(lying.tag for lying in candidate.held.get(seat, ()))}
        return tuple(Statement(Ask.RIICHI, stick.seat, number=stick.at) for stick in sticks if stick.seat in seats)

    def _readings_of(self, seat: int) -> list[list[Lying]]:
        holding, player = Holding(seat, self.play, self.account, self.play.last_at), self.hand.seats[seat]
        for unheard in range(MOST_UNHEARD_TILES + 1):
            choices = holding.choices(len(player.concealed) - unheard, unheard)
            likely = (heard for odds, heard in choices if odds >= choices[0][0] * NEGLIGIBLE)
            for tiles in (tiles for heard in likely for tiles in holding.completed(heard, unheard, waiting=1)):
                if judge.is_tenpai(shown(self.hand.copy(), {seat: tiles}), seat):
                    # A player in riichi is taken at their word, as one who claims a win is.
                    return [tiles] if player.riichi or not unheard else [tiles, []]
            if choices and len(holding.in_hand) + unheard >= len(player.concealed):
                break
        noten = [[*heard, *[Lying()] * unheard] for _, heard in choices[:1]]
        # Nobody shows a hand that they think is noten, so the table says so only if it heard all that bears on it.
        has_every_discard = all(action.tags for action in self.play.actions if action.seat == seat)
        is_plain = has_every_discard and holding.heard == holding.in_hand and self.account.has_plain_melds(seat)
        return noten if is_plain or (player.riichi and all(each.tag for tiles in noten for each in tiles)) else []

    def _may_hide_nagashi(self) -> bool:
        rivers = [[discard.tile for discard in player.river] for player in self.hand.seats]
        may_be = (UNKNOWN in river and all(t is UNKNOWN or t.kind in ORPHANS for t in river) for river in rivers)
        return "nagashi" in self.hand.rules.worths and any(may_be)

    def _candidate(self, held: dict[int, list[Lying]]) -> Candidate:
        held = {seat: tiles for seat, tiles in held.items() if tiles}
        hand, dora = shown(self.hand.copy(), held), tuple(lying.tile for lying in self.account.layout.pad)
        hand.indicators = list(dora)
        candidate = Candidate(held=held, play=self.play, dora=dora)
        if hand.ending is Ending.FOUR_KANS_WIN:
            win = judge.four_kans_win(hand, self.case.sanctions)
            return replace(candidate, facts=judge.facts_of_win(hand, [win]) if isinstance(win, Win) else None)
        if offence := next(self._riichi_fouls(candidate, hand), None):
            return replace(candidate, offence=offence)
        return replace(
            candidate, facts=judge.facts_of_draw(hand, "" if hand.ending is Ending.EXHAUSTED else str(hand.ending))
        )

    def _riichi_fouls(self, candidate: Candidate, hand: Hand) -> Iterator[Offence]:
        """A riichi is judged only on tiles that were all heard. Some of its fouls show only in the draws."""
        sanctions = self.case.sanctions
        heard = {seat for seat, tiles in candidate.held.items() if all(lying.tag for lying in tiles)}
        if any(hand.seats[seat].riichi for seat in heard):
            acted = acted_in_full(candidate, self.account) or acted_face_up(candidate, self.account)
            for offence in riichi_fouls_at_draw(acted or hand, sanctions):
                if (
                    offence.seat in heard
                    and not sanctions.may_not_win(offence.seat)
                    and needs_ruling(offence, self.case)
                ):
                    yield offence
