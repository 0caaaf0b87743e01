"""The parts of storage that screens use."""

from boneyard_web.database.store import Store
from boneyard_web.ports import Host
from boneyard_web.storage.household import Household
from boneyard_web.storage.options import Preferences
from boneyard_web.storage.plans import Plans
from boneyard_web.storage.players import Roster
from boneyard_web.storage.saved_games import SavedGames
from boneyard_web.storage.seed import Seed
from boneyard_web.storage.shelf import Shelf
from boneyard_web.ui.options import Options
from boneyard_web.ui.text import _


class Saves:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.store = store = Store(host)
        self.seed = Seed(host.local_storage)
        self.roster = roster = Roster(store, self.seed)
        self.games = games = SavedGames(store, roster, self.now)
        self.preferences = preferences = Preferences(store, roster)
        self.household = Household(store, roster)
        self.plans = Plans(store, roster, games, preferences)
        self.shelf = Shelf(store, roster, games, preferences, self.plans)

    def now(self) -> int:
        return int(self._host.now() * 1000)

    @property
    def trouble(self) -> str | None:
        cause = self.store.trouble
        return cause and _("Cannot save: {cause}.", cause=cause)

    @property
    def options(self) -> Options:
        return self.preferences.options
