"""How the next game of each variant is to be set up, and for whom."""

from boneyard.core.rules import AnyRules
from boneyard_web.database.store import Store
from boneyard_web.play.contest import GAMES, Seat, Setup, lone_player, slug
from boneyard_web.storage.options import Preferences
from boneyard_web.storage.players import Roster
from boneyard_web.storage.saved_games import SavedGames
from boneyard_web.storage.setups import SETUPS, Chosen
from boneyard_web.ui.names import REMOVED, same


class Plans:
    def __init__(
        self, store: Store, roster: Roster, games: SavedGames, preferences: Preferences
    ) -> None:
        self._store, self._roster, self._games = store, roster, games
        self._preferences = preferences

    def next_setup(self, rules: AnyRules) -> Setup:
        return self.setup(slug(rules)) or Setup.usual(rules, self._preferences.player)

    def plan(self, rules: AnyRules, setup: Setup) -> None:
        """One who is to play alone becomes the player: now, or else once their game is dealt.

        Until then the game in progress stays in view, through a reload too.
        """
        is_busy = self._games.waiting(slug(rules), self._preferences.player)
        if (player := lone_player(setup.seats)) is not None and not is_busy:
            self._preferences.change(player=player)
        self.remember_setup(slug(rules), setup)

    def setup(self, game: str) -> Setup | None:
        """The last one, as it applies to whoever is playing now."""
        if (stored := self._store.get(SETUPS, game)) is None:
            return None
        player, (_game, setup, chooser) = self._preferences.player, stored
        named = self._roster.named(setup.seats)
        seats = tuple(Seat() if seat.name == REMOVED else seat for seat in named)
        people = [seat for seat in seats if seat.is_here]
        if same(self._roster.name(chooser), player) and seats == named:
            return setup._replace(seats=seats)
        if len(people) == 1:
            return setup.played_alone_by(player)
        is_seated = any(seat.name and same(seat.name, player) for seat in people)
        return setup._replace(seats=seats) if is_seated else None

    def remember_setup(self, game: str, setup: Setup) -> None:
        roster = self._roster
        with self._store.together():
            setup = setup._replace(seats=roster.identified(setup.seats))
            self._store.put(SETUPS, Chosen(game, setup, roster.id(self._preferences.player)))

    def next_player(self, game: str) -> str:
        """Whoever is playing, unless another has been named to play the next game alone."""
        setup = self.setup(game)
        player = lone_player(setup.seats) if setup else None
        return self._preferences.player if player is None else player

    def choose_player(self, name: str) -> None:
        """This overrides any name that was given for the next deal of a game."""
        self._preferences.change(player=name)
        for game in GAMES:
            setup = self.setup(game)
            if setup and lone_player(setup.seats) is not None:
                self.remember_setup(game, setup.played_alone_by(self._preferences.player))
