"""The players of this device by name, with their scores."""

from collections.abc import Callable

from boneyard_web.play.contest import Result
from boneyard_web.storage.players import Players
from boneyard_web.storage.preferences import Preferences
from boneyard_web.storage.saved_games import SavedGames
from boneyard_web.ui.names import GUEST, REMOVED, fold


class Household:
    def __init__(
        self,
        roster: Players,
        games: SavedGames,
        preferences: Preferences,
        changed: Callable[[], None],
    ) -> None:
        self._roster, self._games, self._preferences = roster, games, preferences
        self._changed = changed

    def players(self) -> list[str]:
        """All who have given a name. The guest is not among them."""
        names = map(
            self._roster.name, [*self._roster.listed(), *sorted(self._games.results.players)]
        )
        # Reversed, so that the first spelling of a name is the one that stays.
        found = {fold(name): name for name in reversed([*names, self._preferences.player])}
        return [name for _folded, name in sorted(found.items()) if name not in ("", GUEST, REMOVED)]

    def rename(self, name: str, new_name: str) -> None:
        self._roster.rename(name, new_name)
        self._changed()

    def remove(self, name: str) -> None:
        """With their scores and games. A game that they shared stays, for the others."""
        self._roster.remove(name)
        self._games.forget_removed_players()
        self._changed()

    def results_of(self, player: str) -> list[Result]:
        """Oldest first."""
        ids = set(map(fold, self._roster.ids(player)))
        return [result for result in self._games.results.in_order() if fold(result.player) in ids]

    def hi_score(self, player: str) -> int:
        return sum(self._games.results.hi_scores[fold(each)] for each in self._roster.ids(player))
