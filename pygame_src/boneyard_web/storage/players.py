"""The players of this device, and what each is called now.

Results, games and messages are never rewritten. They hold a player's *id*, which is the name that
the player first had. A renaming says what an id is called since, so it also holds for whatever an
older backup brings back.
"""

import hashlib
import os
from collections.abc import Iterable
from typing import NamedTuple

from boneyard_web.play.contest import Seat
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.store import Store
from boneyard_web.ui.names import GUEST, MAX_NAME, REMOVED, fold, same, tidy

LIST = "players"
KIND = "player:"


class Renaming(NamedTuple):
    id: str
    name: str | None  # None once the player has been removed
    number: int  # counts this id's renamings, so that no clock decides which is the later


def key_for(player_id: str) -> str:
    """The part of a key that stands for a player."""
    return hashlib.sha256(fold(player_id).encode(errors="surrogatepass")).hexdigest()[:16]


def read_list(text: str) -> tuple[str, ...]:
    return check.each(check.read_document(text).get("names"), "the names", read_name)


def read_renaming(text: str) -> Renaming:
    document = check.read_document(text)
    name = document.get("name", "")
    renaming = Renaming(
        read_name(document.get("id")),
        None if name is None else tidy(read_name(name)),
        check.whole(document.get("number"), "the number", 0),
    )
    check.require(not same(renaming.id, GUEST), "the id")
    check.require(renaming.name is None or not same(renaming.name, GUEST), "the name")
    return renaming


def _spellings(ids: Iterable[str]) -> dict[str, str]:
    """One for each folded name. "Ann" goes before "ANN" and "ann"."""
    worst_first = sorted(
        ids, key=lambda name: (name.isupper() or name.islower(), name), reverse=True
    )
    return {fold(each): each for each in worst_first}


class _Index(NamedTuple):
    """Each is by folded name."""

    listed: dict[str, str]  # an id, in the spelling that is shown
    renamings: dict[str, Renaming]  # by id
    renamed_to: dict[str, list[str]]  # the ids that now have this name


class Players:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cached_index: _Index | None = None

    def refresh(self) -> None:
        self._store.refresh()
        self._cached_index = None

    def listed(self) -> list[str]:
        """The ids of all who have given a name."""
        return list(self._index.listed.values())

    def name(self, player_id: str) -> str:
        """What that player is called now. No name stays no name."""
        if same(player_id, GUEST):
            return GUEST if tidy(player_id) else ""
        if renaming := self._index.renamings.get(fold(player_id)):
            return renaming.name or REMOVED
        return tidy(self._index.listed.get(fold(player_id), player_id))

    def named(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        return tuple(s if s.is_friend else s._replace(name=self.name(s.name)) for s in seats)

    def ids(self, name: str) -> list[str]:
        """More than one where two devices came to the same name in different ways."""
        index, folded = self._index, fold(name)
        first = [] if folded in index.renamings else [index.listed.get(folded, tidy(name))]
        return [*index.renamed_to.get(folded, ()), *first]

    def id(self, name: str) -> str:
        """One who takes a name that another has given up is a new player, and gets a new id."""
        if not self.ids(name):
            fresh = f"{tidy(name)[: MAX_NAME - 7]}#{os.urandom(3).hex()}"
            self.put_renaming(Renaming(fresh, tidy(name), 0))
        return self.ids(name)[0]

    def identified(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        return tuple(seat._replace(name=self.id(seat.name)) for seat in seats)

    def add(self, ids: Iterable[str]) -> None:
        self.refresh()
        new = _spellings(each for each in ids if self.name(each) not in ("", GUEST, REMOVED))
        if new.keys() - self._index.listed.keys():
            self._write_list((new | self._index.listed).values())

    def enrol(self, names: Iterable[str]) -> None:
        self.add([self.id(name) for name in names])

    def rename(self, name: str, new_name: str) -> None:
        self._change(name, tidy(new_name))

    def remove(self, name: str) -> None:
        self._change(name, None)
        self._write_list(each for each in self.listed() if self.name(each) != REMOVED)

    def renaming(self, player_id: str) -> Renaming | None:
        return self._index.renamings.get(fold(player_id))

    def put_renaming(self, renaming: Renaming) -> None:
        key = KIND + key_for(renaming.id)
        self._store.put(key, check.write_document(**renaming._asdict()))
        self.refresh()

    def _change(self, name: str, new_name: str | None) -> None:
        self.refresh()
        for player_id in self.ids(name):
            last = self.renaming(player_id)
            self.put_renaming(Renaming(player_id, new_name, last.number + 1 if last else 1))

    def _write_list(self, ids: Iterable[str]) -> None:
        self._store.put(LIST, check.write_document(names=sorted(ids)))
        self.refresh()

    @property
    def _index(self) -> _Index:
        if self._cached_index is None:
            store = self._store
            index = _Index(_spellings(store.read(LIST, read_list) or ()), {}, {})
            for renaming in store.read_all(KIND, read_renaming).values():
                index.renamings[fold(renaming.id)] = renaming
            for renaming in index.renamings.values():
                index.renamed_to.setdefault(fold(renaming.name or REMOVED), []).append(renaming.id)
            self._cached_index = index
        return self._cached_index
