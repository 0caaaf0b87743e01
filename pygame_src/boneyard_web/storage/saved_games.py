"""Every player's saved games, and the booking of each as it ends.

A game has a key of its own, so one never overwrites another, and a change of seats moves nothing.
"""

from collections.abc import Callable
from typing import NamedTuple

from boneyard_web.database.store import Store
from boneyard_web.play.contest import Contest, slug
from boneyard_web.storage import history
from boneyard_web.storage.order import take_order
from boneyard_web.storage.players import PLAYERS, Roster
from boneyard_web.storage.results import RESULTS, Entry
from boneyard_web.storage.saved_game import SAVED, SavedGame
from boneyard_web.ui.names import REMOVED


class _Open(NamedTuple):
    """A game as this tab last loaded or saved it."""

    saved: SavedGame
    contest: Contest


class SavedGames:
    def __init__(self, store: Store, roster: Roster, now: Callable[[], int]) -> None:
        self._store, self._roster, self._now = store, roster, now
        self._open: dict[str, _Open] = {}  # by game
        self._known: dict[str, set[str]] = {}  # by game, the ids there were when this tab looked

    def of(self, game: str, player: str | None = None) -> list[SavedGame]:
        """The saves of one variant that are offered to this player, the one to open first."""
        player_id = None if player is None else self._roster.find(player)

        def rank(saved: SavedGame) -> tuple[bool, bool, bool, int]:
            is_waiting, is_own = not saved.is_over, player_id in (None, saved.owner)
            return is_waiting, is_own, is_waiting and saved.moved, saved.order

        names = (name for name in self._store.names(SAVED) if name.startswith(f"{game}:"))
        found = filter(None, [self._store.get(SAVED, name) for name in names])
        offered = (each for each in found if player is None or player_id in SAVED.players(each))
        return sorted(offered, key=rank, reverse=True)

    def players_of(self, saved: SavedGame) -> list[str]:
        """By their present names, without any who have been removed."""
        return [name for name in map(self._roster.name, SAVED.players(saved)) if name != REMOVED]

    def waiting(self, game: str, player: str) -> list[str]:
        """The ids of that player's unfinished games."""
        return [saved.id for saved in self.of(game, player) if not saved.is_over]

    def load(self, game: str, player: str | None, game_id: str | None = None) -> Contest | None:
        self._note_known_games(game)
        wanted = [saved for saved in self.of(game, player) if game_id in (None, saved.id)]
        if (contest := self._open_first(wanted)) is None:
            self._open.pop(game, None)
        return contest

    def follow(self, contest: Contest, player: str) -> Contest | None:
        if self._store.is_blank:  # the site's data has been cleared, but the game goes on
            self.save(contest, player)
        self._note_known_games(game := slug(contest.rules))
        itself = [saved for saved in self.of(game) if saved.id == contest.id]
        return self._open_first(itself + self._successors(contest, player))

    def save(self, contest: Contest, player: str) -> bool:
        """False, with nothing written, if another tab is known to have got there first."""
        store, game = self._store, slug(contest.rules)
        before = self._open.get(game)
        last = before if before and before.contest.id == contest.id else None
        is_untouched = last and store.get(SAVED, SAVED.name_of(last.saved)) == last.saved
        if not is_untouched and self._is_overtaken(contest, player, was_open=bool(last)):
            return False
        with store.together():
            saved = self._as_saved(contest, player, last)
            self._open[game] = _Open(saved, contest)
            store.put(SAVED, saved)
            self._book(saved, contest.with_seats(saved.seats))
            if not last:
                self._known.setdefault(game, set()).add(saved.id)
                self._clear_for(saved, before.saved.id if before else None)
        return True

    def _note_known_games(self, game: str) -> None:
        self._known[game] = {saved.id for saved in self.of(game)}

    def _open_first(self, candidates: list[SavedGame]) -> Contest | None:
        for saved in candidates:
            if contest := self._replay(saved):
                contest = contest.with_seats(self._roster.named(saved.seats))
                self._open[saved.game] = _Open(saved, contest)
                return contest
        return None

    def _replay(self, saved: SavedGame) -> Contest | None:
        if (last := self._open.get(saved.game)) and last.saved == saved:
            return last.contest
        try:
            return saved.replayed()
        except ValueError as fault:
            self._store.reject(SAVED, saved, fault)
            return None

    def _successors(self, contest: Contest, player: str) -> list[SavedGame]:
        """What a table is to show once its own game has been replaced."""
        game = slug(contest.rules)
        return [*self.of(game, _owner(contest, player)), *self.of(game, player)]

    def _is_overtaken(self, contest: Contest, player: str, *, was_open: bool) -> bool:
        game = slug(contest.rules)
        if any(saved.id == contest.id for saved in self.of(game)):
            return True
        if was_open:  # it has been replaced, or else the site's data has been cleared
            return bool(self._successors(contest, player))
        theirs = self.waiting(game, _owner(contest, player))
        return not self._known.get(game, set()).issuperset(theirs)

    def _as_saved(self, contest: Contest, player: str, last: _Open | None) -> SavedGame:
        store, now = self._store, self._now()
        if last and last.contest.seats == contest.seats and store.get(PLAYERS, last.saved.owner):
            # The ids stand, whoever has been renamed or has become the player in the meantime.
            seats, owner, order = last.saved.seats, last.saved.owner, last.saved.order
            if contest.round.outcome or contest.is_over:
                order = take_order(store, now)
        else:
            seats, order = self._roster.identified(contest.seats), take_order(store, now)
            owner = self._roster.id(_owner(contest, player))
        saved = SavedGame.of(contest.with_seats(seats), owner, now, order)
        return saved.after(last.saved) if last else saved

    def _clear_for(self, new: SavedGame, replaced: str | None) -> None:
        """A new deal ends the showing of a result. It never takes the place of a waiting game."""
        for saved in self.of(new.game):
            is_done_with = saved.id == replaced or saved.owner == new.owner
            if saved.is_over and saved.id != new.id and is_done_with:
                self._store.delete(SAVED, SAVED.name_of(saved))

    def _book(self, saved: SavedGame, contest: Contest) -> None:
        """With the move that brings it about, or not at all."""
        key = SAVED.key_of(saved)
        if saved.is_over:
            entry = Entry(saved.order, saved.id, contest.result)
            self._store.add(RESULTS, entry, merge=lambda booked, _ours: booked, provided=key)
        if contest.round.outcome:
            history.book(self._store, history.Finished.of(contest, saved.when, saved.order), key)


def _owner(contest: Contest, player: str) -> str:
    """The only person in the game, or if there are several, the device's current player."""
    first, *others = contest.people
    return player if others else contest.seats[first].name
