"""Records that have been read from a backup or from older storage, and are yet to be merged."""

from typing import Any, NamedTuple, TypeVar

from boneyard_web.database.aside import ASIDES, SetAside
from boneyard_web.database.kind import Kind

T = TypeVar("T")


class Item(NamedTuple):
    kind: Kind[Any]
    record: Any


class Contents:
    def __init__(self, *, is_backup: bool) -> None:
        self._is_backup = is_backup
        self.items: dict[str, Item] = {}  # by key
        self.unreadable = 0

    def add(self, kind: Kind[T], record: T) -> None:
        """Raises ValueError if it cannot be used."""
        if self._is_backup and not kind.is_backed_up:
            return
        record = kind.as_restored(record) if self._is_backup else record
        if known := self.items.get(key := kind.key_of(record)):
            record = kind.merged(known.record, record)
        self.items[key] = Item(kind, record)

    def set_aside(self, key: str, text: str, fault: ValueError) -> None:
        self.add(ASIDES, SetAside(key, str(fault), text))
        self.unreadable += 1
