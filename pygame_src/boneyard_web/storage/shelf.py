"""The saved games, as they are offered to whoever is playing."""

from collections.abc import Sequence
from typing import NamedTuple

from boneyard_web.database.store import Store
from boneyard_web.play.contest import Contest, Seat, Setup, company, lone_player, slug
from boneyard_web.play.reseating import with_guest_named
from boneyard_web.storage.options import Preferences
from boneyard_web.storage.plans import Plans
from boneyard_web.storage.players import Roster
from boneyard_web.storage.saved_game import SAVED, SavedGame
from boneyard_web.storage.saved_games import SavedGames
from boneyard_web.ui.names import GUEST, REMOVED, same

MOST_PLAYED_LATELY = 3  # web/styles/40-home.css keeps room for so many


class Waiting(NamedTuple):
    contest: Contest
    other_player: str | None  # whose it is, unless it is offered to whoever is playing


class Shelf:
    def __init__(
        self,
        store: Store,
        roster: Roster,
        games: SavedGames,
        preferences: Preferences,
        plans: Plans,
    ) -> None:
        self._store, self._roster, self._games = store, roster, games
        self._preferences, self._plans = preferences, plans

    def is_waiting(self, game: str) -> bool:
        """Whoever is playing has an unfinished game of this variant."""
        return bool(self._games.waiting(game, self._preferences.player))

    def waiting_for(self, game: str, seats: Sequence[Seat], guests_name: str = "") -> str | None:
        """The id of an unfinished game of just these people, once the guest has that name."""
        if (player := lone_player(seats)) is None:
            player = next((seat.name for seat in seats if seat.name), self._preferences.player)
        for saved in self._games.of(game, GUEST if guests_name else player):
            theirs = with_guest_named(self._roster.named(saved.seats), guests_name)
            if company(theirs) == company(seats) and not saved.is_over:
                return saved.id
        return None

    def unfinished(self) -> list[SavedGame]:
        return [saved for saved in self._store.all(SAVED) if not saved.is_over]

    def in_progress(self) -> list[Waiting]:
        """Everyone's: the player's own and then others', the last played first. It replays them."""
        unfinished = self.unfinished()
        unfinished.sort(key=lambda saved: (self._other_player(saved) is not None, -saved.when))
        return [
            Waiting(contest, self._other_player(saved))
            for saved in unfinished
            if (contest := self._games.load(saved.game, None, saved.id))
        ]

    def played_lately(self) -> list[str]:
        """The last few variants that the player could play again, the latest first."""
        ended = dict.fromkeys(saved.game for saved in self._to_play_again())
        return [*ended][:MOST_PLAYED_LATELY]

    def last_played(self, game: str) -> Contest | None:
        """The game of that variant that the player could play again. It is replayed."""
        last = next((saved for saved in self._to_play_again() if saved.game == game), None)
        return last and self._games.load(game, None, last.id)

    def rematch(self, ended: Contest) -> Setup:
        """What was saved for the next game, unless that has since been dealt for others."""
        game = slug(ended.rules)
        if (planned := self._plans.setup(game)) is None:
            return ended.setup
        saves, levels = self._games.of(game), [seat.level for seat in planned.seats]
        order = next((saved.order for saved in saves if saved.id == ended.id), 0)
        later = ([seat.level for seat in saved.seats] for saved in saves if saved.order > order)
        return ended.setup if levels in later else planned

    def opens_first(self, contest: Contest) -> bool:
        """It is the one that `load` gives."""
        offered = self._games.of(slug(contest.rules), self._preferences.player)
        return bool(offered) and offered[0].id == contest.id

    def resume(self, game: str, game_id: str) -> Contest | None:
        """If it is another player's, they become the player."""
        contest = self._games.load(game, None, game_id)
        for saved in self._games.of(game):
            if saved.id == game_id and (player := self._other_player(saved)) is not None:
                self._plans.choose_player(player)
        return contest

    def load(self, game: str) -> Contest | None:
        """The game of whoever is playing: one that is waiting, or else the last that ended."""
        return self._games.load(game, self._preferences.player)

    def follow(self, contest: Contest) -> Contest | None:
        """This game as another tab has left it, whoever is playing there, or what replaced it."""
        return self._games.follow(contest, self._preferences.player)

    def save(self, contest: Contest) -> bool:
        """False, with nothing written, if another tab is known to have got there first."""
        if not self._games.save(contest, self._preferences.player):
            return False
        if not contest.moved:
            self._switch_to_next_player(contest)
        return True

    def _to_play_again(self) -> list[SavedGame]:
        """The player's finished games, unless one of its people has gone or they are at another."""

        def is_free(saved: SavedGame) -> bool:
            seats = self._roster.named(saved.seats)
            has_all = all(seat.name != REMOVED for seat in seats)
            return has_all and not self.waiting_for(saved.game, seats)

        over = (saved for saved in self._store.all(SAVED) if saved.is_over)
        theirs = (saved for saved in over if self._other_player(saved) is None)
        return sorted(filter(is_free, theirs), key=lambda saved: -saved.order)

    def _switch_to_next_player(self, contest: Contest) -> None:
        """One who was named for the next game becomes the player as it is dealt."""
        first, *others = contest.people
        name, game = contest.seats[first].name, slug(contest.rules)
        if not (others or same(name, self._preferences.player)) and same(
            name, self._plans.next_player(game)
        ):
            self._plans.choose_player(name)

    def _other_player(self, saved: SavedGame) -> str | None:
        if self._roster.find(self._preferences.player) in SAVED.players(saved):
            return None
        return next(iter(self._games.players_of(saved)), "") or GUEST
