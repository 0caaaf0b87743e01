"""The players of this device. Records hold a player's id, which is random, and never the name."""

from collections.abc import Callable, Container, Iterable
from itertools import count
from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind
from boneyard_web.database.schema import Document
from boneyard_web.database.store import Store
from boneyard_web.play.contest import Seat
from boneyard_web.storage.seed import Seed
from boneyard_web.ui.names import GUEST, MAX_NAME, REMOVED, fold, same, tidy

_NAME_LOST = "?"


class Player(NamedTuple):
    id: str
    name: str  # GUEST until they give one, and REMOVED once they have gone
    renamings: int = 0  # so that no clock decides which name is the later
    other_ids: tuple[str, ...] = ()  # what they go by in backups from other devices


def read_id(value: Any) -> str:
    return check.token(value, "the player")


class _Players(Kind[Player]):
    name, title = "player", phrase("A player's name")

    def name_of(self, player: Player) -> str:
        return player.id

    def read(self, document: Document) -> Player:
        get = document.get
        return Player(
            read_id(get("id")),
            tidy(check.read_name(get("name"))) or GUEST,
            check.whole(get("renamings"), "the number of renamings", 0),
            check.each(get("other_ids"), "the other ids", read_id),
        )

    def merged(self, ours: Player, theirs: Player) -> Player:
        later = theirs if theirs.renamings > ours.renamings else ours
        return later._replace(other_ids=tuple(sorted({*ours.other_ids, *theirs.other_ids})))

    def stand_in(self, name: str) -> Player:
        """So that their games and scores are still somebody's."""
        return Player(name, _NAME_LOST)


PLAYERS = _Players()


def untaken(name: str, taken: Container[str]) -> str:
    """The name itself, or else "Ann (2)". Those that are `taken` are folded."""
    numbered = (f"{name[: MAX_NAME - len(f' ({n})')]} ({n})" for n in count(2))
    return name if fold(name) not in taken else next(n for n in numbered if fold(n) not in taken)


def with_ids(seats: Iterable[Seat], id_of: Callable[[str], str]) -> tuple[Seat, ...]:
    """Of several people with no name, the first is the guest, and the others are nobody's."""
    identified, has_guest = [], False
    for seat in seats:
        is_nameless = seat.is_here and same(seat.name, GUEST)
        if seat.is_here:
            identified.append(Seat("" if is_nameless and has_guest else id_of(seat.name)))
        else:
            identified.append(seat)
        has_guest |= is_nameless
    return tuple(identified)


class Roster:
    """Between ids and the names that screens deal in. No two players show the same name."""

    def __init__(self, store: Store, seed: Seed) -> None:
        self._store, self._seed = store, seed
        self._version: int | None = None
        self._names: dict[str, str] = {}  # by id
        self._ids: dict[str, str] = {}  # by folded name

    def names(self) -> list[str]:
        """Of all who have given one, in order."""
        self.catch_up()
        return [name for _folded, each in sorted(self._ids.items()) if (name := self._names[each])]

    def name(self, player_id: str) -> str:
        """Empty for the guest, and for no player."""
        self.catch_up()
        return self._names.get(player_id, REMOVED) if player_id else ""

    def named(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        return tuple(s._replace(name=self.name(s.name)) if s.is_here else s for s in seats)

    def find(self, name: str) -> str:
        """Their id, or nothing."""
        self.catch_up()
        return self._ids.get(fold(name), "")

    def id(self, name: str) -> str:
        """A name that is nobody's makes a new player."""
        if not (found := self.find(name)):
            ids = self._seed.ids_for(name)
            found = next(each for each in ids if not self._store.get(PLAYERS, each))
            self._store.put(PLAYERS, Player(found, GUEST if same(name, GUEST) else tidy(name)))
        return found

    def identified(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        return with_ids(seats, self.id)

    def rename(self, name: str, new_name: str) -> None:
        """A guest who is renamed keeps all that they have, and the next guest starts afresh."""
        if player := self._store.get(PLAYERS, self.id(name)):
            renamed = player._replace(name=tidy(new_name), renamings=player.renamings + 1)
            self._store.put(PLAYERS, renamed)

    def catch_up(self) -> None:
        while self._version != (version := self._store.version(PLAYERS)):
            self._version, players = version, self._store.all(PLAYERS)
            self._names, self._ids = {}, {}
            for player in players:
                if player.name != REMOVED:
                    # Two tabs may each have renamed somebody, while neither could save.
                    name = untaken(player.name, self._ids)
                    self._names[player.id] = "" if same(name, GUEST) else name
                    self._ids[fold(name)] = player.id
            self._seed.note({player.id: player.name for player in players})
