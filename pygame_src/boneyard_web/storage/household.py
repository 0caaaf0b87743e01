"""The players of this device by name, with their scores."""

from boneyard_web.database.store import Store
from boneyard_web.storage.players import Roster
from boneyard_web.storage.results import SCORES, Score


class Household:
    def __init__(self, store: Store, roster: Roster) -> None:
        self._store, self._roster = store, roster

    def players(self) -> list[str]:
        """All who have given a name. The guest is not among them."""
        return self._roster.names()

    def score(self, player: str) -> Score:
        return self._store.summary(SCORES, self._roster.find(player))

    def hi_score(self, player: str) -> int:
        return self.score(player).hi_score
