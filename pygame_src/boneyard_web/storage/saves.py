"""The parts of storage that screens use. They deal in players' names, and never see an id."""

from boneyard_web.ports import Host
from boneyard_web.storage.household import Household
from boneyard_web.storage.plans import Plans
from boneyard_web.storage.players import Players
from boneyard_web.storage.preferences import Preferences
from boneyard_web.storage.results import Results
from boneyard_web.storage.saved_games import SavedGames
from boneyard_web.storage.shelf import Shelf
from boneyard_web.storage.store import Store
from boneyard_web.ui.options import Options
from boneyard_web.ui.text import _


class Saves:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.revision = 0  # changes whenever what others have read from the store may be stale
        self.store = store = Store(host.storage)
        self.roster = roster = Players(store)
        self.games = games = SavedGames(store, roster, self.now)
        self.preferences = preferences = Preferences(store, roster)
        self.household = Household(roster, games, preferences, self.refresh)
        self.plans = Plans(store, roster, games, preferences)
        self.shelf = Shelf(roster, games, preferences, self.plans)

    def refresh(self) -> None:
        for part in self.store, self.roster, self.games, self.preferences:
            part.refresh()
        self.revision += 1

    def catch_up(self) -> None:
        """Read whatever is stale. The options, players and results can then be had with no I/O."""
        _all = self.options, self.roster.listed(), self.results, self.store.has_quarantined

    def now(self) -> int:
        return int(self._host.now() * 1000)

    @property
    def trouble(self) -> str | None:
        cause = self.store.trouble
        return cause and _("Cannot save: {cause}.", cause=cause)

    @property
    def options(self) -> Options:
        return self.preferences.options

    @property
    def results(self) -> Results:
        return self.games.results
