"""The first try at a day's deal. It is saved after every move, and is the one that counts."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from boneyard.core.match import Match
from boneyard.core.round import AnyRound
from boneyard_web.daily.attempts import ATTEMPTS, Attempt
from boneyard_web.daily.deals import SEAT, dealt, ending_of, seed_of
from boneyard_web.daily.week import game_of
from boneyard_web.play.contest import Contest
from boneyard_web.play.events import Dealt
from boneyard_web.play.keeper import Keeper
from boneyard_web.ports import Cancel
from boneyard_web.storage import history
from boneyard_web.storage.saves import Saves


class FirstTry(Keeper):
    seed: int

    def __init__(self, saves: Saves, day: date, *, in_time: bool) -> None:
        """That day's attempt, if there is one, has been fetched."""
        self._saves, self.day = saves, day
        player_id = saves.roster.id(saves.options.player)
        self.attempt = self._unplayed = Attempt(player_id, day, seed_of(day), "", in_time)
        contest = Contest.for_practice(self._read(), SEAT, "expert", self.player)
        name = f"daily-{day}-{player_id}"
        super().__init__(replace(contest, terms=contest.terms._replace(id=name)))
        if in_time:
            self.store(self.attempt)  # it is begun, though midnight may come before the first move

    @property
    def player(self) -> str:
        return self._saves.roster.name(self.attempt.player)

    def keep(self, contest: Contest) -> bool:
        store, now = self._saves.store, self._saves.now()
        moves, ending = " ".join(map(str, contest.round.moves)), ending_of(contest.round)
        with store.together():
            if not self.store(self.attempt._replace(moves=moves, ending=ending)):
                return False
            if ending:
                key = ATTEMPTS.key_of(self.attempt)
                history.book_for(store, self.attempt.player, contest, now, key)
        return super().keep(contest)

    def when_kept(self, then: Callable[[], object]) -> Cancel:
        return self._saves.store.when_saved(then)

    def reread(self) -> bool:
        before, played = self.contest, self._read()
        deal = Dealt.of(Match(played), before.salt)._replace(moved=before.moved)
        self.contest = Contest.of(before.terms, deal, played)
        return True

    def store(self, attempt: Attempt) -> bool:
        """False if another tab is known to have gone another way, or further."""
        if (stored := self._stored()) and not stored.leads_to(attempt):
            return False
        self.attempt = attempt
        self._saves.store.put(ATTEMPTS, attempt)
        return True

    def _stored(self) -> Attempt | None:
        return self._saves.store.get(ATTEMPTS, ATTEMPTS.name_of(self.attempt))

    def _read(self) -> AnyRound:
        self.attempt = attempt = self._stored() or self.attempt
        played = dealt(game_of(self.day), attempt.seed)
        try:
            for move in attempt.moves.split():
                played = played.after(played.parse(move))
        except ValueError as fault:
            self._saves.store.reject(ATTEMPTS, attempt, fault)
            self.attempt = self._unplayed
            played = dealt(game_of(self.day), self.attempt.seed)
        self.seed = self.attempt.seed
        return played
