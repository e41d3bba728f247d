"""A hand that someone says they have won, by pressing WIN or by being paid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import prod
from statistics import median_high

from jantaku.referee import judge
from jantaku.referee.facts import Facts
from jantaku.referee.hand import Hand, Offence
from jantaku.referee.moves import Act
from jantaku.rules.fouls import Foul
from jantaku.rules.ruleset import HAND_SIZE
from jantaku.rules.tiles import ORPHANS, Tile
from jantaku.scoring.value import NoWin
from jantaku.sensors import timings
from jantaku.sensors.timings import MOST_UNHEARD_TILES, NEGLIGIBLE, PATIENCE_MS, SKEW_MS
from jantaku.table import doubts
from jantaku.table.candidates import UNFORESEEN, Candidate, agreeing
from jantaku.table.case import Case
from jantaku.table.doubts import Indicators
from jantaku.table.endings import Ending, endings
from jantaku.table.finishes import Finish, finishes
from jantaku.table.prompts import ABOUT_A_WIN, Ask, Prompt
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Press
from jantaku.tracker.holding import Holding
from jantaku.tracker.layout import Lying
from jantaku.tracker.riichi import declaration_of

MOST_WAYS = 600  # a win that is in more doubt than this is quicker entered than asked about
MOST_FOR_A_TILE = 0.1  # no unheard tile has better odds of being in a given hand
LEAST_ODDS = 1e-9  # then it is likelier that the table has misread something
FAR_FETCHED = 1e-6  # answers do not bring in an ending with less than this of the likeliest one's odds
SURE_PAYER = 1e-4  # with worse odds of its winning tile, an ending that nobody thought of may be the true one
_FOR_WANT_OF_HAN = (NoWin.NO_YAKU, NoWin.TOO_FEW_HAN)
Together = tuple[Finish, ...]  # of the claimants who win on one tile


@dataclass(eq=False)
class Claim:
    account: Account
    case: Case
    claims: Sequence[Press]
    negligible: float = NEGLIGIBLE
    _holdings: dict[tuple[Ending, int], Holding] = field(default_factory=dict, init=False)
    _complete: list[tuple[float, Together]] = field(default_factory=list, init=False)  # that `wins` came upon

    @cached_property
    def pressed_at(self) -> int | None:
        """When the hand surely ended. A press that follows the payment says nothing of that."""
        first, paying_since = self.claims[0], self.case.sticks.paying_since
        return None if first.by_sticks or (paying_since or first.at) < first.at else first.at

    @cached_property
    def ended_at(self) -> int:
        """What arrives after this is no part of play."""
        laid = [lying.since for lying in self.account.layout.hands[self.claims[0].seat]]
        is_laid = self.account.is_flat_only and self.pressed_at is None and len(laid) > MOST_UNHEARD_TILES
        at = min(median_high(laid), self.claims[0].at) if is_laid else self.claims[0].at
        # A board that has just restarted reports a press before the tiles that it missed.
        return max([at + SKEW_MS, *(found for found in self.account.restarts if found - at <= PATIENCE_MS)])

    @cached_property
    def endings(self) -> list[Ending]:
        """The likeliest first."""
        account, seats = self.account, [claim.seat for claim in self.claims]
        found = endings(account, seats, self.ended_at, self.pressed_at)
        if account.rules.fouls.false_tsumo_is_discarded and len(seats) > 1:
            tsumos = [ending for ending in found if ending.is_tsumo and not ending.unheard_discards]
            drawn = [(ending, tile) for ending in tsumos for tile in self._holding(ending, ending.seat).drawn[-1:]]
            found += [ending.with_false_tsumo_thrown(tile) for ending, tile in drawn]
        return sorted(found, key=lambda ending: -ending.odds)

    @cached_property
    def wins(self) -> list[Candidate]:
        """The likeliest that agrees with the answers, and then the others that are not negligible beside it."""
        tries = [(end.odds * MOST_FOR_A_TILE**n, end, n) for end in self.endings for n in range(MOST_UNHEARD_TILES + 1)]
        found: list[Candidate] = []
        least = LEAST_ODDS * timings.FALSE_BESIDE_TRUE ** (len(self.claims) - 1)
        for most, ending, unheard in sorted(tries, key=lambda each: -each[0]):
            if most < least:
                break
            for odds, together in sorted(self._finishes(ending, unheard), key=lambda each: -each[0]):
                if odds < least:
                    break
                self._complete.append((odds, together))
                for win in self._priced_ways(together, odds, least):
                    is_agreed = bool(agreeing([win], self.case.notes.answers))
                    least = max(least, win.odds * (self.negligible if is_agreed else FAR_FETCHED))
                    found += [win] * is_agreed
                    if (
                        len(found) > MOST_WAYS
                        and len(found := [each for each in found if each.odds >= least]) > MOST_WAYS
                    ):
                        return [UNFORESEEN]
        return sorted((win for win in found if win.odds >= least), key=lambda win: -win.likelihood)

    @cached_property
    def wider_wins(self) -> list[Candidate]:
        return replace(self, negligible=NEGLIGIBLE**2).wins

    @cached_property
    def likeliest(self) -> Together:
        """The likeliest complete hands, whether or not they have a yaku."""
        _ = self.wins
        return max(self._complete, key=lambda each: each[0], default=(0, ()))[1]

    @cached_property
    def _is_won_as_heard(self) -> bool:
        return any(win.facts and win.has_every_tile for win in self.wins[:1])

    @cached_property
    def candidates(self) -> list[Candidate]:
        if self.declared_draw:
            return [self.declared_draw]
        if self._is_won_as_heard and self.negligible == NEGLIGIBLE:
            late = map(self._late_claim, self.wins)
            return [
                replace(win, facts=None, offence=foul) if foul else win
                for win, foul in zip(self.wins, late, strict=True)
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
        heard = sorted(self._holding(ending, seat).heard, key=lambda lying: lying.since)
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
        answers, together = self.case.notes.answers, self.likeliest
        is_a_guess = _is_a_guess(together) and not any(yes for each, yes in answers if each.ask in ABOUT_A_WIN)
        if not together or (not self._is_won_as_heard and (is_a_guess or agreeing(self._false_claim, answers))):
            return None
        hand, winners = self._hand(together), [finish.seat for finish in together]
        pad = hand and Indicators.of(hand, winners, together[0].ending, self.account, self.ended_at)
        if not (hand and pad and pad.missing):
            return None
        in_riichi = tuple(seat for seat in winners if hand.seats[seat].riichi)
        return Prompt(Ask.DORA, about=tuple(winners)) if pad.lacks_dora else Prompt(Ask.URA, about=in_riichi)

    @property
    def is_hopeless(self) -> bool:
        """Too little of a hand that was claimed is heard for any question to settle it."""
        if self.declared_draw:
            return False
        if not self.likeliest:
            return not all(self._as_it_lies(claim.seat) for claim in self.claims)
        # A claim is passed over only if its hand, as it lies, does not win on the others' tile.
        winners = [finish.seat for finish in self.likeliest]
        passed_over = (claim.seat for claim in self.claims if not claim.by_sticks and claim.seat not in winners)
        return not all(self._as_it_lies(seat) and self.account.has_plain_melds(seat) for seat in passed_over)

    @cached_property
    def _refusals(self) -> dict[int, NoWin | None]:
        """Why each of the likeliest complete hands does not win, if its winning tile was heard."""
        hand = self._hand(self.likeliest) if self.likeliest and self.likeliest[0].tile.tag else None
        seats = [finish.seat for finish in self.likeliest]
        verdicts = {seat: judge.judge_win(hand, seat, self.account.sanctions) for seat in seats} if hand else {}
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

    def _holding(self, ending: Ending, seat: int) -> Holding:
        if (ending, seat) not in self._holdings:
            self._holdings[ending, seat] = Holding(seat, ending.play, self.account, self.ended_at)
        return self._holdings[ending, seat]

    def _as_it_lies(self, seat: int) -> tuple[Ending | None, list[Lying]] | None:
        """Return the seat's tiles if all are heard, and the heard ending that they are the right number for, if any."""
        for ending in (each for each in self.endings if each.is_open_to(seat) and not each.unheard_discards):
            holding = self._holding(ending, seat)
            for odds, tiles in holding.choices(holding.size + ending.is_tsumo, 0)[:1]:
                if odds >= NEGLIGIBLE and (ending.is_tsumo or not set(holding.drawn) & set(tiles)):
                    return ending, tiles
        holding = Holding(seat, self.account.play, self.account, self.ended_at)
        return (None, holding.in_hand) if len(holding.in_hand) == holding.size and not holding.drawn else None

    def _hand(self, together: Together) -> Hand | None:
        first = together[0]
        return first.ending.hand(first.tile, {finish.seat: finish.held for finish in together}, self.account)

    def _finishes(self, ending: Ending, unheard: int) -> Iterator[tuple[float, Together]]:
        """Yield the ways in which the most claimants win on one tile, where the least heard lacks that many."""
        pressed = (
            each for each in self.account.presses.riichi if not each.by_sticks and each.at < self.ended_at - SKEW_MS
        )
        if not all(declaration_of(press, ending.play.actions) for press in pressed):
            return  # play did not end before a riichi had its discard
        by_tile: dict[Tile, dict[int, list[tuple[int, Finish]]]] = defaultdict(lambda: defaultdict(list))
        seats = [claim.seat for claim in self.claims if ending.is_open_to(claim.seat)]
        for seat, count in product(seats, range(unheard + 1) if len(seats) > 1 else [unheard]):
            for finish in finishes(ending, self._holding(ending, seat), count):
                by_tile[finish.tile.tile][seat].append((count, finish))
        for shared in (each for by_seat in by_tile.values() for each in product(*by_seat.values())):
            counts, together = zip(*sorted(shared, key=lambda each: -each[1].tile_odds), strict=True)
            if max(counts) == unheard:
                odds = ending.odds * together[0].tile_odds * prod(finish.odds for finish in together)
                yield odds * timings.FALSE_BESIDE_TRUE ** (len(self.claims) - len(together)), together

    def _priced_ways(self, together: Together, odds: float, least: float) -> Iterator[Candidate]:
        account, first, winners = self.account, together[0], [finish.seat for finish in together]
        if (hand := self._hand(together)) is None:
            return
        ending, pad = first.ending, Indicators.of(hand, winners, first.ending, account, self.ended_at)
        base = Candidate(
            claimant=first.seat,
            tile=first.tile,
            source=ending.source,
            held={finish.seat: finish.held for finish in together},
            play=(play := ending.on(first.tile)),
            payers=ending.payers(first.seat),
            odds=odds,
            is_a_guess=_is_a_guess(together),
            is_payer_heard=ending.odds * (first.tile_odds if first.tile.tag else 1) >= SURE_PAYER,
        )
        # No question is about a meld's tiles, or about a kan that only its indicator shows.
        is_doubtful = any(action.is_doubtful and action.seat in winners for action in play.actions)
        is_doubtful |= any(each.unheard and account.may_hide_a_meld(each.seat, play) for each in together)
        if is_doubtful or pad.has_too_many or account.may_hide_a_kan:
            yield replace(base, odds=odds * (timings.UNHEARD_OF if pad.has_too_many else 1), is_heard=False)
            return
        extracted = {seat: hand.seats[seat].extracted for seat in winners}
        pads = list(pad.options(hand, winners, account))
        for ways in product(*(doubts.ways(finish, hand, account) for finish in together)):
            if (odds := base.odds * prod(way.odds for way in ways)) < max(least, base.odds * FAR_FETCHED):
                continue
            for seat, way in zip(winners, ways, strict=True):
                hand.seats[seat].extracted = [*extracted[seat], *way.extracted]
            overturned = {seat: way.overturned for seat, way in zip(winners, ways, strict=True)}
            is_heard = base.has_every_tile and not (pad.missing or any(way.extracted for way in ways))
            for dora, ura, share in pads:
                hand.indicators = list(dora)
                if not (wins := judge.judge_wins(hand, overturned, account.sanctions, ura)):
                    continue
                facts, false = judge.facts_of_win(hand, wins), timings.FALSE_BESIDE_TRUE ** (len(winners) - len(wins))
                yield replace(base, facts=facts, dora=dora, ura=ura, odds=odds * false, share=share, is_heard=is_heard)
                least = max(least, odds * false * self.negligible * (not self.case.notes.answers))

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
        roles = self._holding(ending, seat).roles
        odds = timings.FALSE_CLAIM * ending.odds * prod(roles[lying].concealed for lying in tiles)
        is_negligible = any(odds < win.odds * NEGLIGIBLE and not win.is_a_guess for win in self.wins[:1])
        return (
            []
            if is_negligible
            else [Candidate(offence=offence, claimant=seat, tile=ron, source=ending.source, odds=odds)]
        )

    def _late_claim(self, win: Candidate) -> Offence | None:
        """A ron comes too late after the next draw or, in some houses, well after a call."""
        account, rules = self.account, self.account.rules
        if win.source is None or not win.play or not rules.fouls.late_claim or not win.facts:
            return None
        offered, drawer = win.play.actions[-1], win.play.next_seat
        if offered.at in account.restarts or offered.is_supposed:
            return None
        too_late = []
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


def _is_a_guess(together: Together) -> bool:
    """It supposes its winning tile, or two others."""
    return bool(together) and (
        not together[0].tile.tag or any(each.unheard - (not each.tile.tag) > 1 for each in together)
    )
