"""A hand that someone says they have won, by pressing WIN or by being paid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_high

from jantaku.referee import judge
from jantaku.referee.facts import Facts
from jantaku.referee.hand import Offence
from jantaku.referee.moves import Act
from jantaku.rules.fouls import Foul
from jantaku.rules.ruleset import HAND_SIZE
from jantaku.rules.tiles import ORPHANS, Tile
from jantaku.scoring.value import NoWin
from jantaku.sensors.figures import FALSE_CLAIM, MOST_UNHEARD_TILES, NEGLIGIBLE, PATIENCE_MS, SKEW_MS
from jantaku.table.candidates import Candidate, agreeing
from jantaku.table.case import Case
from jantaku.table.endings import Ending, Stop
from jantaku.table.prompts import Ask, Prompt
from jantaku.table.weighing import Weighing
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Play, Press
from jantaku.tracker.holding import Holding
from jantaku.tracker.layout import Lying
from jantaku.tracker.riichi import declared


def stop_of(claims: Sequence[Press], account: Account, case: Case) -> Stop:
    (seat, at, _, by_sticks, _), paying_since = claims[0], case.sticks.paying_since
    pressed_at = None if by_sticks or (paying_since or at) < at else at
    laid = [lying.since for lying in account.layout.hands[seat]]
    if account.is_flat_only and pressed_at is None and len(laid) > MOST_UNHEARD_TILES:
        is_in_riichi, laid_at = any(press.seat == seat for press in account.presses.riichi), median_high(laid)
        may_lie_face_down = is_in_riichi and account.play.last_at > laid_at
        at = at if may_lie_face_down else min(laid_at, at)
    # A board that has just restarted reports a press before the tiles that it missed.
    ended_at = max([at + SKEW_MS, *(found for found in account.restarts if found - at <= PATIENCE_MS)])
    return Stop(tuple(claim.seat for claim in claims), ended_at, pressed_at, bool(case.sticks.trays))


@dataclass(eq=False)
class Claim:
    account: Account
    case: Case
    claims: Sequence[Press]
    weighing: Weighing

    @cached_property
    def wins(self) -> list[Candidate]:
        """The likeliest first."""
        notes = self.case.notes
        return self.wider_wins if notes.is_disputed else self.weighing.wins(notes.answers, NEGLIGIBLE)

    @cached_property
    def wider_wins(self) -> list[Candidate]:
        """With those that are negligible unless somebody disagrees."""
        return self.weighing.wins(self.case.notes.answers, NEGLIGIBLE**2)

    @cached_property
    def _is_won_as_heard(self) -> bool:
        return any(win.facts and win.has_every_tile for win in self.wins[:1])

    @cached_property
    def candidates(self) -> list[Candidate]:
        if self.declared_draw:
            return [self.declared_draw]
        if self._is_won_as_heard and not self.case.notes.is_disputed:
            return [replace(w, facts=None, offence=late) if (late := self._late_claim(w)) else w for w in self.wins]
        false = agreeing(self._false_claim(), self.case.notes.answers)
        # With no discard to ask about, any question would name a tile of a hand that may yet go on.
        return false if false and not false[0].tile else [*self.wins, *false]

    @cached_property
    def declared_draw(self) -> Candidate | None:
        """Nine terminals and, in some houses, nagashi are declared with WIN."""
        account, seat, hand = self.account, self.claims[0].seat, self.account.acting.hand
        if self._is_won_as_heard:
            return None
        if judge.may_claim_nagashi(hand, seat):
            return Candidate(Facts(nagashi=(seat,), riichi=judge.riichis(hand)), play=account.play)
        ending = next((each for each in self._endings if each.is_tsumo and each.is_open_to(seat)), None)
        if ending is None or ending.odds < NEGLIGIBLE or len(ending.play.actions) > 2 * account.rules.players:
            return None
        heard = sorted(self._holding(seat, ending.play).heard, key=lambda lying: lying.since)
        lacking = [Lying(Tile(kind)) for kind in sorted(ORPHANS - {lying.tile.kind for lying in heard})][:1]
        held = [*[*lacking, *[Lying()] * HAND_SIZE][: max(0, HAND_SIZE + 1 - len(heard))], *heard]
        at = ending.hand(held[-1], {seat: held}, account)
        if at and judge.may_declare_nine_terminals(at, seat):
            facts = judge.facts_of_draw(at, judge.NINE_TERMINALS)
            return Candidate(facts, tile=held[-1], held={seat: held}, play=ending.play)
        return None

    @cached_property
    def reminders(self) -> list[Prompt]:
        """What the players could put down that would spare them a question."""
        best = next(iter(self.candidates), Candidate())
        whole = best.held if best.has_every_tile else ()
        short = [c.seat for c in self.claims if c.seat not in whole and not (whole and self._may_pass_over(c))]
        # Ura that are turned for a false claim would spoil the hand, so a win that may be none is asked about first.
        unasked = {each.ask for each in best.to_confirm if self.case.answer_to(each) is None}
        may_be_none = any(each.offence for each in self.candidates) or unasked & {Ask.RIICHI, Ask.WINNING_TILE}
        lay_down = [Prompt(Ask.LAY_DOWN, about=tuple(short))] if short else []
        return [*lay_down, best.reminder] if best.reminder and not may_be_none else lay_down

    @cached_property
    def is_hopeless(self) -> bool:
        """Too little of a hand that was claimed is heard for any question to settle it."""
        if not self.wins:
            return not (self.declared_draw or all(self._as_it_lies(claim.seat) for claim in self.claims))
        return not all(claim.seat in self.wins[0].held or self._may_pass_over(claim) for claim in self.claims)

    def _may_pass_over(self, claim: Press) -> bool:
        """Only a hand that is heard whole is known not to win."""
        return claim.by_sticks or bool(self._as_it_lies(claim.seat) and self.account.has_plain_melds(claim.seat))

    @cached_property
    def _endings(self) -> list[Ending]:
        """Those that were heard or are not negligible, with the likeliest riichi."""
        presses, rules = self.account.presses.riichi, self.account.rules
        endings = (each for each in self.weighing.endings if each.odds >= NEGLIGIBLE or not each.unheard_discards)
        return [replace(each, play=declared(each.play, presses, rules)) for each in endings]

    def _holding(self, seat: int, play: Play) -> Holding:
        return Holding(seat, play, self.account, self.weighing.stop.ended_at)

    def _as_it_lies(self, seat: int) -> tuple[Ending | None, list[Lying]] | None:
        """Return the seat's tiles if all are heard, and the heard ending that they are the right number for, if any."""
        heard = (ending for ending in self._endings if not (ending.unheard_discards or ending.is_overtaken))
        for ending in (ending for ending in heard if ending.is_open_to(seat)):
            holding = self._holding(seat, ending.play)
            for odds, tiles in holding.choices(holding.size + ending.is_tsumo, 0)[:1]:
                if odds >= NEGLIGIBLE and (ending.is_tsumo or not set(holding.drawn) & set(tiles)):
                    return ending, tiles
        holding = self._holding(seat, self.account.play)
        return (None, holding.in_hand) if len(holding.in_hand) == holding.size and not holding.drawn else None

    def _false_claim(self) -> list[Candidate]:
        claim, account = self.claims[0], self.account
        lies = not (claim.by_sticks or self._is_won_as_heard) and self._as_it_lies(claim.seat)
        is_followed = account.acting.hand.ending or len(account.acting.steps) == len(account.play.actions)
        if not (lies and is_followed and account.has_plain_melds(claim.seat)):
            return []
        (ending, tiles), seat = lies, claim.seat
        offence = Offence(Foul.FALSE_WIN_SHOWN, seat, len(account.acting.hand.seats[seat].river))
        if not ending or ending.is_tsumo:
            is_unsure = any(action.at >= account.play.last_at for action in account.play.set_aside)
            may_be_won = any(win.odds >= FALSE_CLAIM * NEGLIGIBLE for win in self.wins)
            return [] if may_be_won or is_unsure else [Candidate(offence=offence)]
        ron, roles = ending.play.actions[-1].tiles[0], self._holding(seat, ending.play).roles
        odds = FALSE_CLAIM * ending.odds * min(roles[lying].concealed for lying in tiles)
        for win in self.wins:
            is_bare = win.tile == ron and not any(each.ask in (Ask.YAKU, Ask.RIICHI) for each in win.to_confirm)
            if is_bare or seat not in win.held or (odds < win.odds * NEGLIGIBLE and not win.to_confirm):
                return []  # a tile that is not heard would make that claim true, or somebody else's
        hand = ending.hand(ron, {seat: tiles}, account)
        refusal = hand and judge.judge_win(hand, seat, account.sanctions)
        if refusal is NoWin.FURITEN and any(action.is_supposed and action.tags for action in ending.play.actions):
            return []  # a discard that was heard late may have been put in the wrong turn
        if refusal is NoWin.CHECK_TILE and account.rules.fouls.ron_on_check_tile:
            offence = offence._replace(foul=Foul.RON_ON_CHECK_TILE)
        return [Candidate(offence=offence, claimant=seat, tile=ron, source=ending.source, odds=odds)]

    def _late_claim(self, win: Candidate) -> Offence | None:
        """A ron comes too late after the next discard or, in some houses, after the next draw or well after a call."""
        account, rules = self.account, self.account.rules
        if win.source is None or not win.play or not rules.fouls.late_claim or not win.facts:
            return None
        offered, too_late = win.play.actions[-1], []
        if offered.at in account.restarts or offered.is_supposed:
            return None
        if any(each.ask is Ask.DISCARDER for each in win.to_confirm):
            too_late += [each.at for each in account.play.actions if not each.is_supposed]
        if not rules.play.claim_after_draw and offered.act is Act.DISCARD and not account.is_flat_only:
            too_late += [each.since for each in account.layout.hands[win.play.next_seat] if each.is_heard]
        too_late = [at for at in too_late if at > offered.at]
        calls = account.presses.calls if rules.play.claims == "earlier-call" and rules.play.call_beats_ron else ()
        for claim in self.claims:
            beaten = [call.at for call in calls if call.seat != claim.seat and call.at >= offered.at - SKEW_MS]
            offence = Offence(Foul.LATE_CLAIM, claim.seat, len(account.acting.hand.seats[claim.seat].river))
            is_late = any(at < claim.at - rules.play.together_ms for at in (*too_late, *beaten))
            if is_late and claim.seat in win.held and not claim.by_sticks and offence not in self.case.overruled:
                return offence
        return None
