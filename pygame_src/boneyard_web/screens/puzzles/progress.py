"""Where a player stands in one game's puzzles."""

from enum import Enum, auto

from boneyard_web.screens.puzzles import level
from boneyard_web.screens.puzzles.catalogue import Entry, by_game, grade_of
from boneyard_web.screens.puzzles.collection import RETIRED
from boneyard_web.storage import solved
from boneyard_web.storage.history import ROUNDS
from boneyard_web.storage.saved_game import SAVED
from boneyard_web.storage.saves import Saves


class State(Enum):
    DUE = auto()
    RESTING = auto()
    SOLVED = auto()


class Progress:
    def __init__(self, saves: Saves, game: str) -> None:
        player = saves.options.player
        self.entries = by_game()[game]
        self._solved = solved.solved_by(saves, player)
        self._retired = len(self._solved.intersection(RETIRED.get(game, ())))
        self._resting = solved.resting_for(saves, player)
        self._level = level.level_of(self.entries, self._solved, solved.missed_by(saves, player))

    @property
    def solved(self) -> int:
        return sum(entry.name in self._solved for entry in self.entries) + self._retired

    @property
    def in_all(self) -> int:
        return len(self.entries) + self._retired

    @property
    def grade(self) -> str:
        """Of the puzzles that suit the player."""
        return grade_of(level.suited_to(self._level))

    def state_of(self, entry: Entry) -> State:
        if entry.name in self._solved:
            return State.SOLVED
        return State.RESTING if entry.name in self._resting else State.DUE

    def next(self, after: str = "") -> Entry | None:
        due = [e for e in self.entries if self.state_of(e) is State.DUE and e.name != after]
        return level.nearest(due, self._level)


async def own_game(saves: Saves) -> str:
    """The last that the player has played, to a round's end or not, or else the first of all."""
    store, player = saves.store, saves.roster.find(saves.options.player)
    rounds = (await store.page(ROUNDS, ROUNDS.list_of(player), 1)).records
    saved = (s for s in store.all(SAVED) if (s.moved or s.is_over) and player in SAVED.players(s))
    played = [(each.when, each.order, each.game) for each in rounds]
    played += [(each.when, each.order, each.game) for each in saved]
    return max(played)[-1] if played else next(iter(by_game()))
