"""The first try at a day's deal. It is saved after every move, and is the one that counts."""

from dataclasses import replace
from datetime import date

from boneyard.core.match import Match
from boneyard.core.round import AnyRound
from boneyard_web.daily.attempts import Attempt, attempt_at, key_of, write_attempt
from boneyard_web.daily.deals import SEAT, dealt, ending_of, seed_of
from boneyard_web.daily.week import game_of
from boneyard_web.play.contest import Contest
from boneyard_web.play.events import Dealt
from boneyard_web.play.keeper import Keeper
from boneyard_web.storage import history
from boneyard_web.storage.players import key_for
from boneyard_web.storage.saves import Saves


class FirstTry(Keeper):
    seed: int

    def __init__(self, saves: Saves, day: date, *, in_time: bool) -> None:
        self._saves, self.day, self.player = saves, day, saves.options.player
        player_id = saves.roster.id(self.player)
        self.attempt = self._unplayed = Attempt(player_id, seed_of(day), "", in_time)
        contest = Contest.for_practice(self._read(), SEAT, "expert", self.player)
        name = f"daily-{day}-{key_for(self.attempt.player)}"
        super().__init__(replace(contest, terms=contest.terms._replace(id=name)))
        if in_time:
            self.store(self.attempt)  # it is begun, though midnight may come before the first move

    def keep(self, contest: Contest) -> bool:
        saves, moves = self._saves, " ".join(map(str, contest.round.moves))
        if not self.store(self.attempt._replace(moves=moves, ending=ending_of(contest.round))):
            return False
        by_id = contest.with_seats(saves.roster.identified(contest.seats))
        history.book(saves.store, by_id, saves.now())
        return super().keep(contest)

    def reread(self) -> bool:
        before, played = self.contest, self._read()
        deal = Dealt.of(Match(played), before.salt)._replace(moved=before.moved)
        self.contest = Contest.of(before.terms, deal, played)
        return True

    def store(self, attempt: Attempt) -> bool:
        """False if another tab has gone another way, or further."""
        stored = attempt_at(self._saves, self.day, self.player)
        if stored and not stored.leads_to(attempt):
            return False
        self.attempt = attempt
        self._saves.store.put(key_of(self.day, attempt.player), write_attempt(attempt))
        return True

    def _read(self) -> AnyRound:
        self.attempt = attempt = attempt_at(self._saves, self.day, self.player) or self.attempt
        played = dealt(game_of(self.day), attempt.seed)
        try:
            for move in attempt.moves.split():
                played = played.after(played.parse(move))
        except ValueError as fault:
            self._saves.store.reject(key_of(self.day, attempt.player), fault)
            self.attempt = self._unplayed
            played = dealt(game_of(self.day), self.attempt.seed)
        self.seed = self.attempt.seed
        return played
