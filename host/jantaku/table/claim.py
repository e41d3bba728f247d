"""A hand that someone says they have won, by pressing WIN or by being paid."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median_high

from jantaku.referee import judge
from jantaku.referee.facts import Facts
from jantaku.referee.hand import Offence
from jantaku.referee.moves import Act
from jantaku.referee.standing import PlayedHand
from jantaku.rules.fouls import Foul
from jantaku.rules.ruleset import HAND_SIZE
from jantaku.rules.tiles import ORPHANS, Tile
from jantaku.scoring.value import NoWin
from jantaku.sensors.figures import FALSE_CLAIM, MOST_UNHEARD_TILES, NEGLIGIBLE, PATIENCE_MS, SKEW_MS
from jantaku.table.candidates import Candidate, agreeing
from jantaku.table.case import Case
from jantaku.table.doubts import Indicators
from jantaku.table.endings import Ending, endings
from jantaku.table.prompts import Ask, Prompt
from jantaku.table.weighing import Weighing
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Press
from jantaku.tracker.holding import Holding
from jantaku.tracker.layout import Lying

_FOR_WANT_OF_HAN = (NoWin.NO_YAKU, NoWin.TOO_FEW_HAN)


@dataclass(eq=False)
class Claim:
    account: Account
    case: Case
    claims: Sequence[Press]
    prices: dict[Candidate, PlayedHand] = field(default_factory=dict)  # kept for as long as the claim stands

    @cached_property
    def pressed_at(self) -> int | None:
        """When the hand surely ended. A press that follows the payment says nothing of that."""
        first, paying_since = self.claims[0], self.case.sticks.paying_since
        return None if first.by_sticks or (paying_since or first.at) < first.at else first.at

    @cached_property
    def ended_at(self) -> int:
        """What arrives after this is no part of play."""
        account, (seat, at, *_) = self.account, self.claims[0]
        laid = [lying.since for lying in account.layout.hands[seat]]
        if account.is_flat_only and self.pressed_at is None and len(laid) > MOST_UNHEARD_TILES:
            is_in_riichi, laid_at = any(press.seat == seat for press in account.presses.riichi), median_high(laid)
            may_lie_face_down = is_in_riichi and account.play.last_at > laid_at
            at = at if may_lie_face_down else min(laid_at, at)
        # A board that has just restarted reports a press before the tiles that it missed.
        return max([at + SKEW_MS, *(found for found in self.account.restarts if found - at <= PATIENCE_MS)])

    @cached_property
    def endings(self) -> list[Ending]:
        """The likeliest first."""
        account, seats = self.account, [claim.seat for claim in self.claims]
        found = endings(account, seats, self.ended_at, self.pressed_at)
        if account.rules.fouls.false_tsumo_is_discarded and len(seats) > 1:
            tsumos = [ending for ending in found if ending.is_tsumo and not ending.unheard_discards]
            for ending in tsumos:
                drawn = Holding(ending.seat, ending.play, account, self.ended_at).drawn
                found += map(ending.with_false_tsumo_thrown, drawn[-1:])
        return sorted(found, key=lambda ending: -ending.odds)

    @property
    def wins(self) -> list[Candidate]:
        return self._weighing.wins

    @cached_property
    def wider_wins(self) -> list[Candidate]:
        """With those that would be negligible if nobody disagreed."""
        return self._weigh(NEGLIGIBLE**2).wins

    @cached_property
    def _weighing(self) -> Weighing:
        return self._weigh(NEGLIGIBLE**2 if self.case.notes.is_disputed else NEGLIGIBLE)

    def _weigh(self, negligible: float) -> Weighing:
        seats = [claim.seat for claim in self.claims]
        return Weighing(self.account, seats, self.ended_at, self.case.notes.answers, negligible).weigh(self.endings)

    @cached_property
    def _is_won_as_heard(self) -> bool:
        return any(win.facts and win.has_every_tile for win in self.wins[:1])

    @cached_property
    def candidates(self) -> list[Candidate]:
        if self.declared_draw:
            return [self.declared_draw]
        if self._is_won_as_heard and not self.case.notes.is_disputed:
            return [
                replace(win, facts=None, offence=late) if (late := self._late_claim(win)) else win for win in self.wins
            ]
        return [*self.wins, *self._false_claim]

    @cached_property
    def declared_draw(self) -> Candidate | None:
        """Nine terminals and, in some houses, nagashi are declared with WIN."""
        account, seat, hand = self.account, self.claims[0].seat, self.account.acting.hand
        if self._is_won_as_heard:
            return None
        if judge.may_claim_nagashi(hand, seat):
            return Candidate(Facts(nagashi=(seat,), riichi=judge.riichis(hand)), play=account.play)
        ending = next((each for each in self.endings if each.is_tsumo and each.seat == seat), None)
        if ending is None or ending.odds < NEGLIGIBLE or len(ending.play.actions) > 2 * account.rules.players:
            return None
        heard = sorted(self._weighing.holding(ending, seat).heard, key=lambda lying: lying.since)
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
        return [prompt for prompt in (self._hand_reminder(), self._pad_reminder()) if prompt]

    def _hand_reminder(self) -> Prompt | None:
        won = self.wins[0].held if self._is_won_as_heard else {}
        short = (claim.seat for claim in self.claims if not claim.by_sticks and not self._as_it_lies(claim.seat))
        seats = [seat for seat in short if seat not in won] if won else [claim.seat for claim in self.claims]
        is_plain_abort = self.declared_draw and self.declared_draw.has_every_tile
        return Prompt(Ask.LAY_DOWN, about=tuple(seats)) if seats and not is_plain_abort else None

    def _pad_reminder(self) -> Prompt | None:
        # Ura that are turned for a false claim would spoil the hand, so a win that may be none is asked about first.
        answers, showdown = self.case.notes.answers, self._weighing.likeliest
        if showdown is None or (hand := showdown.hand(self.account)) is None:
            return None
        is_a_guess = showdown.is_a_guess and not any(yes for each, yes in answers if each.ask is Ask.WINNING_TILE)
        may_be_none = not self._is_won_as_heard and (is_a_guess or agreeing(self._false_claim, answers))
        pad = Indicators.of(hand, showdown.seats, showdown.finishes[0].ending, self.account, self.ended_at)
        if may_be_none or not pad.missing:
            return None
        in_riichi = tuple(seat for seat in showdown.seats if hand.seats[seat].riichi)
        return Prompt(Ask.DORA, about=tuple(showdown.seats)) if pad.lacks_dora else Prompt(Ask.URA, about=in_riichi)

    @property
    def is_hopeless(self) -> bool:
        """Too little of a hand that was claimed is heard for any question to settle it."""
        if self.declared_draw:
            return False
        if (showdown := self._weighing.likeliest) is None:
            return not all(self._as_it_lies(claim.seat) for claim in self.claims)
        # A claim is passed over only if its hand, as it lies, does not win on the others' tile.
        passed_over = (claim.seat for claim in self.claims if not claim.by_sticks and claim.seat not in showdown.seats)
        return not all(self._as_it_lies(seat) and self.account.has_plain_melds(seat) for seat in passed_over)

    @cached_property
    def _refusals(self) -> dict[int, NoWin | None]:
        """Why each of the likeliest complete hands does not win, if its winning tile was heard."""
        showdown = self._weighing.likeliest
        if not (showdown and showdown.finishes[0].tile.tag and (hand := showdown.hand(self.account))):
            return {}
        verdicts = {seat: judge.judge_win(hand, seat, self.account.sanctions) for seat in showdown.seats}
        return {seat: verdict if isinstance(verdict, NoWin) else None for seat, verdict in verdicts.items()}

    @property
    def may_lack_riichi(self) -> list[int]:
        """The claimants who would win if they had declared one."""
        seats = self.account.acting.hand.seats
        complete = (seat for seat, refusal in self._refusals.items() if refusal in (None, *_FOR_WANT_OF_HAN))
        return [seat for seat in complete if seats[seat].is_closed and seats[seat].river]

    @property
    def lacks_a_yaku(self) -> bool:
        return any(refusal in _FOR_WANT_OF_HAN for refusal in self._refusals.values())

    def _as_it_lies(self, seat: int) -> tuple[Ending | None, list[Lying]] | None:
        """Return the seat's tiles if all are heard, and the heard ending that they are the right number for, if any."""
        heard = (ending for ending in self.endings if not (ending.unheard_discards or ending.is_overtaken))
        for ending in (ending for ending in heard if ending.is_open_to(seat)):
            holding = self._weighing.holding(ending, seat)
            for odds, tiles in holding.choices(holding.size + ending.is_tsumo, 0)[:1]:
                if odds >= NEGLIGIBLE and (ending.is_tsumo or not set(holding.drawn) & set(tiles)):
                    return ending, tiles
        holding = Holding(seat, self.account.play, self.account, self.ended_at)
        return (None, holding.in_hand) if len(holding.in_hand) == holding.size and not holding.drawn else None

    @cached_property
    def _false_claim(self) -> list[Candidate]:
        """Only a hand that is heard whole is ever accused."""
        seat, account = self.claims[0].seat, self.account
        lies = not (self.claims[0].by_sticks or self._is_won_as_heard) and self._as_it_lies(seat)
        if not lies or not account.has_plain_melds(seat):
            return []
        (ending, tiles), hand = lies, account.acting.hand
        ron = ending.play.actions[-1].tiles[0] if ending and not ending.is_tsumo else None
        if any(win.held and (seat not in win.held or (ron and win.tile == ron)) for win in self.wins):
            return []  # a tile that is not heard would make that claim true, or somebody else's
        offence = Offence(Foul.FALSE_WIN_SHOWN, seat, len(hand.seats[seat].river))
        if not (ending and ron):
            is_unsure = any(action.at >= account.play.last_at for action in account.play.set_aside)
            return [] if self.wins or is_unsure else [Candidate(offence=offence)]
        refusal = self._refusals.get(seat)
        if refusal is NoWin.FURITEN and any(action.is_supposed and action.tags for action in ending.play.actions):
            return []  # a discard that was heard late may have been put in the wrong turn
        if refusal is NoWin.CHECK_TILE and hand.rules.fouls.ron_on_check_tile:
            offence = offence._replace(foul=Foul.RON_ON_CHECK_TILE)
        roles = self._weighing.holding(ending, seat).roles
        odds = FALSE_CLAIM * ending.odds * min(roles[lying].concealed for lying in tiles)
        if any(odds < win.odds * NEGLIGIBLE and win.is_tile_sure for win in self.wins[:1]):
            return []
        return [Candidate(offence=offence, claimant=seat, tile=ron, source=ending.source, odds=odds)]

    def _late_claim(self, win: Candidate) -> Offence | None:
        """A ron comes too late after the next discard or, in some houses, after the next draw or well after a call."""
        account, rules = self.account, self.account.rules
        if win.source is None or not win.play or not rules.fouls.late_claim or not win.facts:
            return None
        offered, drawer = win.play.actions[-1], win.play.next_seat
        if offered.at in account.restarts or offered.is_supposed:
            return None
        heard = (each.at for each in account.play.actions if each.at > offered.at and not each.is_supposed)
        too_late = [] if win.is_payer_sure else list(heard)
        if not rules.play.claim_after_draw and offered.act is Act.DISCARD and not account.is_flat_only:
            too_late += [
                each.since for each in account.layout.hands[drawer] if each.is_heard and each.since > offered.at
            ]
        for claim in self.claims:
            calls = [
                call.at for call in account.presses.calls if call.seat != claim.seat and call.at >= offered.at - SKEW_MS
            ]
            beaten = calls if rules.play.claims == "earlier-call" and rules.play.call_beats_ron else []
            offence = Offence(Foul.LATE_CLAIM, claim.seat, len(account.acting.hand.seats[claim.seat].river))
            is_late = any(at < claim.at - rules.play.together_ms for at in (*too_late, *beaten))
            if is_late and claim.seat in win.held and not claim.by_sticks and offence not in self.case.overruled:
                return offence
        return None
