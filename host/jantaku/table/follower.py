"""Looks at the tiles when that may change the prompt. It keeps only what saves it looking again."""

from jantaku.referee.hand import Hand, Offence
from jantaku.referee.moves import Act
from jantaku.sensors.figures import ASK_AFTER_MS, ECHO_MS, LASTING_MS, LOOK_EVERY_MS, REST_MS
from jantaku.table.hearing import Hearing
from jantaku.table.prompts import PLAYING, Prompt
from jantaku.table.state import TableState
from jantaku.table.verdict import Moment, verdict
from jantaku.tracker.account import Account
from jantaku.tracker.actions import Action, Play, Press
from jantaku.tracker.layout import Lying, lay_out


class Follower:
    def __init__(self, state: TableState) -> None:
        self._state = state
        self.forget()

    def forget(self) -> None:
        self._hearing: Hearing | None = None
        self._heard_at: tuple[int, int] = (-1, -1)  # the scene's count of changes, and the time
        self._looked_at = self._laid_at = 0
        self._prompt = PLAYING
        self.void_riichi: list[Press] = []  # those that the last look found not to stand

    def look(self) -> Prompt:
        state, scene, case = self._state, self._state.scene, self._state.case
        still_for, since_look = state.now - scene.moved_at, state.now - self._looked_at
        is_quiet = self._prompt is PLAYING and not case.claims and scene.swept_at is None
        patience, longest = (ASK_AFTER_MS, LOOK_EVERY_MS) if is_quiet else (REST_MS, ECHO_MS)
        if self._hearing and self._hearing.case is case and still_for < patience and since_look < longest:
            return self._prompt
        is_kept = case.notes.judged_at is not None or scene.swept_at is not None
        is_at_rest = is_kept or still_for >= (ECHO_MS if self._has_an_echo() else REST_MS)
        hearing = self._hear()
        moved_at = min(scene.moved_at, hearing.account.now)
        self._looked_at, self.void_riichi = state.now, hearing.account.acting.void_riichi
        self._prompt = verdict(
            Moment(hearing, state.now, moved_at, is_at_rest, scene.swept_at is not None, self._prompt)
        )
        return self._prompt

    @property
    def account(self) -> Account:
        """As the tiles lie now, or lay when they were judged."""
        return self._hear().account

    def warnings(self) -> list[Offence]:
        return [
            each for each in self._hear().offences if "warning" in self._state.case.rules.fouls.penalties(each.foul)
        ]

    def face_up_play(self) -> Play:
        """Return the play as anybody may see it. A river may also hear a tile that is in a hand or in the wall."""
        account = self.account

        def is_public(action: Action) -> bool:
            lying = action.tiles[0]
            is_settled = account.now - lying.since >= (LASTING_MS if lying.held_since is None else ECHO_MS)
            return action.act is not Act.DISCARD or bool(lying.origin) or (is_settled and not lying.is_also_in_hand)

        actions = [
            action if is_public(action) else action._replace(tiles=(Lying(),)) for action in account.play.actions
        ]
        return Play(actions, [], account.play.next_seat, account.play.players)

    def face_up_hand(self) -> Hand:
        account = self.account
        hand = account.act_out(self.face_up_play()).hand.copy()
        hand.indicators = [lying.tile for lying in account.layout.pad[: hand.indicators_due]]
        return hand

    def _has_an_echo(self) -> bool:
        now, heard = self._state.now, self._state.scene.sightings.heard
        return any(len(stays) > 1 and now - stays[-1].since < ECHO_MS for stays in heard.values())

    def _hear(self) -> Hearing:
        state, scene, case, last = self._state, self._state.scene, self._state.case, self._hearing
        kept_at = state.swept_at if case.notes.judged_at is None else case.notes.judged_at
        heard_at = (scene.changes, state.now) if kept_at is None else (-1, kept_at)
        if last and last.case is case and self._heard_at == heard_at:
            return last
        number, now = scene.in_play or 0, heard_at[1]
        faces = scene.sets.faces[number]
        faces = faces | {tag: tile for tag, tile in case.corrections.items() if tag in faces}
        sightings = scene.sightings if kept_at is None else scene.sightings.as_they_were(kept_at)
        is_same_game = last and last.case.sheet is case.sheet and last.case.standing == case.standing
        # Once the tiles have lasted, a tag that flickers does not have them laid out again at once.
        has_lasted = max(scene.moved_at + LASTING_MS, now - ASK_AFTER_MS) <= self._laid_at <= now
        if last and has_lasted and last.account.faces == faces:
            layout = last.account.layout
        else:
            layout, self._laid_at = lay_out(sightings, faces, case.places, now), now
        account = Account(
            layout,
            case.presses,
            case.sanctions,
            case.standing,
            case.places,
            faces,
            state.is_flat_only,
            scene.restarts,
            scene.dead_odds(number, state.is_flat_only),
            scene.fullest_river,
            sightings,
            now,
            (last.account.acted or last.account.acted_before) if last and is_same_game else {},
        )
        if last and last.account == account:  # all that was worked out from it still holds
            account = last.account
            account.sightings, account.now = sightings, now
        is_same = last and last.account is account and last.case is case
        self._hearing = last if last and is_same else Hearing(account, case, last.weighing if last else None)
        self._heard_at = heard_at
        return self._hearing
