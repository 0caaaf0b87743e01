"""Until format 3, a player's id was the name that they first had. Here each gets a real one."""

from typing import Any

from boneyard.core.levels import LEVELS
from boneyard.games.variants import MOST_PLAYERS
from boneyard_web.database import schema as check
from boneyard_web.database.schema import Document, read_name
from boneyard_web.play.contest import Seat
from boneyard_web.storage.players import Player, with_ids
from boneyard_web.storage.seats import write_seats
from boneyard_web.storage.seed import id_from
from boneyard_web.ui.names import GUEST, REMOVED, fold, same, tidy


class OldPlayers:
    """With one salt, the same old ids get the same new ones. Two devices have different salts."""

    def __init__(self, salt: str) -> None:
        self._salt = salt
        self._renamed: dict[str, str] = {}  # by folded old id
        self._listed: dict[str, str] = {}  # the same, for the spelling that was shown
        self._ids: dict[str, str] = {}  # by old id, as it was spelt
        self._by_name: dict[str, Player] = {}  # by folded name
        self._removed: dict[str, Player] = {}
        self.playing = ""  # an old id

    @property
    def players(self) -> list[Player]:
        return [*self._by_name.values(), *self._removed.values()]

    def take_renaming(self, document: Document) -> None:
        old_id, name = read_name(document.get("id")), document.get("name", "")
        name = REMOVED if name is None else tidy(read_name(name))
        check.require(not (same(old_id, GUEST) or same(name, GUEST)), "the name")
        self._renamed[fold(old_id)] = name

    def take_list(self, document: Document) -> None:
        """Spellings of one name were one player. "Ann" goes before "ANN" and "ann"."""
        names = check.each(document.get("names"), "the names", read_name)
        for name in sorted(names, key=lambda name: (name.isupper() or name.islower(), name)):
            self._listed.setdefault(fold(name), name)
            self.id(name)

    def id(self, value: Any) -> str:
        """Two old ids that had come to one name were one player too."""
        if (old_id := read_name(value)) not in self._ids:
            name, made = self.name(old_id), self._made(old_id)
            if name == REMOVED:
                player = self._removed.setdefault(made, Player(made, name))
            else:
                player = self._by_name.setdefault(fold(name), Player(made, name))
            self._ids[old_id] = player.id
        return self._ids[old_id]

    def id_if_known(self, value: Any) -> str:
        """Anyone could write a message, or be written to, without being a player."""
        old_id = read_name(value)
        is_known = fold(self.name(old_id)) in self._by_name or self.name(old_id) == REMOVED
        return self.id(old_id) if is_known and not same(old_id, GUEST) else ""

    def id_in_key(self, digits: str) -> str:
        for old_id in GUEST, *self._ids, *self._renamed:
            if id_from(fold(old_id)) == digits:
                return self.id(old_id)
        raise check.DamagedError("its player is missing or wrong")

    def name(self, old_id: str) -> str:
        folded = fold(old_id)
        if same(old_id, GUEST):
            return GUEST
        return self._renamed.get(folded) or tidy(self._listed.get(folded, old_id))

    def seats(self, value: Any, friends: Any = ()) -> list[list[object]]:
        def seat(pair: Any) -> Seat:
            name, level = check.row(pair, "a seat", 2)
            return Seat(
                read_name(name), (level and check.one_of(level, "a level", LEVELS)) or level
            )

        seats = enumerate(check.each(value, "the seats", seat, MOST_PLAYERS))
        marked = (each._replace(is_friend=number in friends) for number, each in seats)
        return write_seats(with_ids(marked, self.id))

    def _made(self, old_id: str) -> str:
        return id_from(self._salt, "was", fold(old_id))
