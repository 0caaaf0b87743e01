"""Every player's saved games, and the booking of each as it ends.

A game has a key of its own, so one never overwrites another, and a change of seats moves nothing.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from boneyard_web.play.contest import GAMES, Contest, slug
from boneyard_web.storage import history, saved_game
from boneyard_web.storage.players import Players
from boneyard_web.storage.results import Results
from boneyard_web.storage.saved_game import SavedGame
from boneyard_web.storage.schema import LAST_TIME
from boneyard_web.storage.store import Store
from boneyard_web.ui.names import REMOVED, fold, same


class Stored(NamedTuple):
    key: str
    text: str
    saved: SavedGame


class _Open(NamedTuple):
    """A game as this tab last loaded or saved it."""

    stored: Stored
    contest: Contest


class SavedGames:
    def __init__(self, store: Store, players: Players, now: Callable[[], int]) -> None:
        self._store, self._players, self._now = store, players, now
        self._results = Results(store)
        self._stored: dict[str, Stored] = {}
        self._is_current = False
        self._open: dict[str, _Open] = {}  # by game
        self._known: dict[str, set[str]] = {}  # by game, the ids there were when this tab looked

    def refresh(self) -> None:
        self._store.refresh()
        self._is_current = False

    @property
    def results(self) -> Results:
        self._catch_up()
        return self._results

    def of(self, game: str, player: str | None = None) -> list[Stored]:
        """The saves of one variant that are offered to this player, the one to open first."""
        self._catch_up()
        ours = (stored for stored in self._stored.values() if stored.saved.game == game)
        # A tab of the first release may hold a second copy of a game.
        furthest = {s.saved.id: s for s in sorted(ours, key=lambda s: s.saved.progress)}

        def rank(stored: Stored) -> tuple[bool, bool, bool, int]:
            saved, owner = stored.saved, stored.saved.owner
            is_own = owner is None or player is None or same(self._players.name(owner), player)
            is_waiting = self.is_waiting(saved)
            # Such a tab deals when it finds no game, which must not hide one that is under way.
            return is_waiting, is_own, is_waiting and saved.moved, saved.order

        offered = (s for s in furthest.values() if player is None or self.offers(s.saved, player))
        return sorted(offered, key=rank, reverse=True)

    def offers(self, saved: SavedGame, player: str) -> bool:
        return saved.owner is None or any(same(name, player) for name in self.players_of(saved))

    def players_of(self, saved: SavedGame) -> list[str]:
        """By their present names, without any who have been removed."""
        ids = [saved.owner or "", *(seat.name for seat in saved.seats if seat.name)]
        return [name for name in map(self._players.name, ids) if name != REMOVED]

    def is_waiting(self, saved: SavedGame) -> bool:
        # With storage nearly full, a game's result may have been stored but not its last moves.
        return saved.ending is None and saved.id not in self.results

    def waiting(self, game: str, player: str) -> list[str]:
        """The ids of that player's unfinished games."""
        theirs = (stored.saved for stored in self.of(game, player))
        return [saved.id for saved in theirs if self.is_waiting(saved)]

    def load(self, game: str, player: str | None, game_id: str | None = None) -> Contest | None:
        self._note_known_games(game)
        wanted = [stored for stored in self.of(game, player) if game_id in (None, stored.saved.id)]
        if (contest := self._open_first(wanted)) is None:
            self._open.pop(game, None)
        return contest

    def follow(self, contest: Contest, player: str) -> Contest | None:
        self._note_known_games(game := slug(contest.rules))
        itself = [stored for stored in self.of(game) if stored.saved.id == contest.id]
        return self._open_first(itself + self._successors(contest, player))

    def save(self, contest: Contest, player: str) -> bool:
        """False, with nothing written, if another tab has got there first."""
        last = self._open.get(game := slug(contest.rules))
        is_same = last is not None and last.contest.id == contest.id
        untouched = last and is_same and self._store.get(last.stored.key) == last.stored.text
        if not untouched and self._is_overtaken(contest, player, was_open=is_same):
            return False
        saved = self._as_saved(contest, player, last if is_same else None)
        self._open[game] = _Open(self.put(saved), contest)
        self._book(saved, contest)
        if not is_same:
            self._known.setdefault(game, set()).add(saved.id)
            self._clear_for(saved, last.stored.saved.id if last else None)
        return True

    def put(self, saved: SavedGame) -> Stored:
        """Any copy under the first release's key stays, or a tab of that release would redeal."""
        stored = self._stored[saved.key] = Stored(saved.key, saved_game.write(saved), saved)
        self._store.put(stored.key, stored.text)
        return stored

    def forget_removed_players(self) -> None:
        self.refresh()
        self._catch_up()
        for stored in list(self._stored.values()):
            if not self.players_of(stored.saved):
                self._remove(stored)
        history.forget_removed_players(self._store)

    def next_order(self) -> int:
        """The time, unless the clock has gone back: what happens later always sorts later."""
        latest = max([self.results.latest, *(s.saved.order for s in self._stored.values())])
        return min(max(self._now(), latest + 1), LAST_TIME)

    def _catch_up(self) -> None:
        if self._is_current:
            return
        self._is_current = True
        keys = [*self._store.keys(saved_game.KIND), *(saved_game.OLD_KIND + game for game in GAMES)]
        found = (self._read(key) for key in keys if saved_game.game_in(key) in GAMES)
        self._stored = {stored.key: stored for stored in found if stored}
        self._results.catch_up()
        # The page may have closed between storing a last move and booking its result.
        endings = (stored.saved.ending for stored in self._stored.values())
        if unbooked := [ending for ending in endings if ending and ending.id not in self._results]:
            self._results.book(unbooked)

    def _read(self, key: str) -> Stored | None:
        def read(text: str) -> Stored:
            before = self._stored.get(key)
            is_known = before and before.text == text
            return Stored(
                key, text, before.saved if before and is_known else saved_game.read(key, text)
            )

        return self._store.read(key, read)

    def _note_known_games(self, game: str) -> None:
        self.refresh()
        self._known[game] = {stored.saved.id for stored in self.of(game)}

    def _open_first(self, candidates: list[Stored]) -> Contest | None:
        for stored in candidates:
            saved = stored.saved
            if (saved.ending or self.is_waiting(saved)) and (contest := self._replay(stored)):
                contest = contest.with_seats(self._players.named(saved.seats))
                self._open[saved.game] = _Open(stored, contest)
                return contest
        return None

    def _replay(self, stored: Stored) -> Contest | None:
        last = self._open.get(stored.saved.game)
        if last and last.stored.text == stored.text:
            return last.contest
        if contest := self._store.read(stored.key, lambda _: stored.saved.replayed()):
            self._book(stored.saved, contest)
        else:
            self._stored.pop(stored.key, None)
        return contest

    def _successors(self, contest: Contest, player: str) -> list[Stored]:
        """What a table is to show once its own game has been replaced."""
        of = partial(self.of, slug(contest.rules))
        found = [*of(_owner(contest, player)), *of(player)]
        return [stored for stored in found if stored.saved.ending or self.is_waiting(stored.saved)]

    def _is_overtaken(self, contest: Contest, player: str, *, was_open: bool) -> bool:
        self.refresh()
        game = slug(contest.rules)
        if any(stored.saved.id == contest.id for stored in self.of(game)):
            return True
        if was_open:  # it has been replaced, or else the site's data has been cleared
            return bool(self._successors(contest, player))
        theirs = (stored.saved for stored in self.of(game, _owner(contest, player)))
        return any(self.is_waiting(s) and s.id not in self._known.get(game, ()) for s in theirs)

    def _as_saved(self, contest: Contest, player: str, last: _Open | None) -> SavedGame:
        before = last.stored.saved if last else None
        if last and before and last.contest.seats == contest.seats:
            # The ids stand, whoever has been renamed or has become the player in the meantime.
            seats, owner, order = before.seats, before.owner, before.order
        else:
            seats, owner = self._players.identified(contest.seats), None
            order = self.next_order()
        if owner is None:
            owner = self._players.id(_owner(contest, player))
        if contest.round.outcome or contest.is_over:
            order = history.next_order(self._store, self.next_order())
        saved = SavedGame.of(contest.with_seats(seats), owner, self._now(), order)
        return saved.after(before) if before else saved

    def _clear_for(self, new: SavedGame, replaced: str | None) -> None:
        """A new deal ends the showing of a result. It never takes the place of a waiting game."""
        for stored in list(self._stored.values()):
            saved = stored.saved
            if saved.game != new.game or saved.id == new.id or self.is_waiting(saved):
                continue
            owners = {fold(self._players.name(each.owner or "")) for each in (saved, new)}
            if saved.id == replaced or len(owners) == 1:
                self._remove(stored)

    def _remove(self, stored: Stored) -> None:
        del self._stored[stored.key]
        if self._store.get(stored.key) == stored.text:  # or else another tab has written there
            self._store.put(stored.key, None)

    def _book(self, saved: SavedGame, contest: Contest) -> None:
        """Doing this twice changes nothing, so a load finishes what a save could not."""
        if saved.ending:
            self._results.book([saved.ending])
        history.book(self._store, contest.with_seats(saved.seats), saved.when, saved.order)


def _owner(contest: Contest, player: str) -> str:
    """The only person in the game, or if there are several, the device's current player."""
    first, *others = contest.people
    return player if others else contest.seats[first].name
