"""Our share of the browser's storage. It never raises, and never overwrites what it cannot read."""

from binascii import crc32
from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple, TypeVar

from boneyard_web.ports import Storage, StorageError
from boneyard_web.storage.schema import NewerError, dump, write_document

PREFIX = "boneyard:"  # all the sites at user.github.io share one storage
QUARANTINE = "aside:"

T = TypeVar("T")


class _Unwritten(NamedTuple):
    text: str | None  # None removes the key
    replaces: str | None
    copy_of: str | None = None  # the key whose unreadable data this sets aside


def quarantine_entry(key: str, text: str, fault: ValueError) -> tuple[str, str]:
    """Its key is named for its content, so that finding the same fault again adds nothing."""
    name = f"{QUARANTINE}{crc32(dump([key, text]).encode()):08x}-{len(text)}"
    return name, write_document(key=key, cause=str(fault), text=text)


def by_age(keys: Iterable[str]) -> list[str]:
    """For keys in which the time follows the kind."""
    return sorted(keys, key=lambda key: key.partition(":")[::-1])


class Store:
    """Writes that fail wait in memory, in order: no step is ever stored before an earlier one.

    Only a copy of unreadable data, which may be of any size, holds up nothing but its own key.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._unwritten: dict[str, _Unwritten] = {}
        self._last_seen: dict[str, str] = {}  # stands in, if storage is denied in mid-game
        self._refusal = ""
        self._has_quarantined: bool | None = None
        self._listing: list[str] | None = None  # slow to fetch, so kept until anything is written

    @property
    def trouble(self) -> str | None:
        return (self._refusal or None) if self._unwritten else None

    @property
    def has_quarantined(self) -> bool:
        if self._has_quarantined is None:
            self._has_quarantined = bool(self.keys(QUARANTINE))
        return self._has_quarantined

    def refresh(self) -> None:
        self._has_quarantined = self._listing = None

    def get(self, key: str) -> str | None:
        stored = self._stored(key)
        if (waiting := self._unwritten.get(key)) and waiting.replaces == stored:
            return waiting.text
        self._unwritten.pop(key, None)  # another tab has written there since
        return stored

    def put(self, key: str, text: str | None) -> None:
        self._put(key, text)

    def put_if_room(self, key: str, text: str) -> bool:
        """For housekeeping, which must not hold up the writes that matter."""
        try:
            self._store(key, text)
        except StorageError:
            return False
        return True

    def discard(self, key: str) -> None:
        """Remove a key ahead of all that is waiting, which may need its room."""
        self._unwritten.pop(key, None)
        self._has_quarantined = None
        with suppress(StorageError):
            self._store(key, None)
        self._flush()

    def keys(self, kind: str = "") -> list[str]:
        """In order, those that start with `kind`."""
        if self._listing is None:
            try:
                self._listing = sorted(self._storage.keys())
            except StorageError:
                self._listing = sorted(PREFIX + key for key in self._last_seen)
        start = PREFIX + kind
        rest = self._listing[bisect_left(self._listing, start) :]
        found = {key[len(PREFIX) :] for key in takewhile(lambda key: key.startswith(start), rest)}
        found.update(key for key in self._unwritten if key.startswith(kind))
        found.difference_update(k for k, waiting in self._unwritten.items() if waiting.text is None)
        return sorted(found)

    def make_room(
        self, held: Iterable[str], keys: Iterable[str], most: int, reader: Callable[[str], object]
    ) -> list[str]:
        """Keep the newest `most` of `held` and `keys`. Return those that are still to be put."""
        stored = set(held)
        kept = set(by_age(stored.union(keys))[-most:])
        for key in stored - kept:
            self.read(key, reader)  # what cannot be read is set aside, not dropped
            self.put(key, None)
        return sorted(kept - stored)

    def read(self, key: str, reader: Callable[[str], T]) -> T | None:
        """None if there is nothing there, or if the reader refuses it and it is set aside."""
        text = self.get(key)
        try:
            return None if text is None else reader(text)
        except ValueError as fault:
            self.reject(key, fault)
            return None

    def read_all(self, kind: str, reader: Callable[[str], T]) -> dict[str, T]:
        """All of that kind that can be read, in order of key."""
        found = ((key, self.read(key, reader)) for key in self.keys(kind))
        return {key: value for key, value in found if value is not None}

    def reject(self, key: str, fault: ValueError, sound_part: str | None = None) -> None:
        """Set the data aside. Newer data also stays in place, for the release that can read it."""
        if (text := self.get(key)) is None:
            return
        name, entry = quarantine_entry(key, text, fault)
        if self.get(name) is None:
            self._put(name, entry, copy_of=key)
        self._has_quarantined = True
        if not isinstance(fault, NewerError):
            self.put(key, sound_part)

    def _put(self, key: str, text: str | None, copy_of: str | None = None) -> None:
        self._unwritten.pop(key, None)
        if (stored := self._stored(key)) != text:
            self._unwritten[key] = _Unwritten(text, stored, copy_of)
        self._flush()

    def _stored(self, key: str) -> str | None:
        with suppress(StorageError):
            self._note(key, self._storage.get(PREFIX + key))
        return self._last_seen.get(key)

    def _store(self, key: str, text: str | None) -> None:
        self._listing = None
        if text is None:
            self._storage.remove(PREFIX + key)
        else:
            self._storage.set(PREFIX + key, text)
        self._note(key, text)

    def _note(self, key: str, text: str | None) -> None:
        if text is None:
            self._last_seen.pop(key, None)
        else:
            self._last_seen[key] = text

    def _flush(self) -> None:
        self._refusal = ""
        uncopied: dict[str, str] = {}  # keys that must stay as they are, and why
        for key, (text, replaces, copy_of) in list(self._unwritten.items()):
            if key in uncopied:
                self._refusal = self._refusal if text is None else uncopied[key]
                continue
            try:
                if self._stored(key) == replaces:  # or else another tab has written there since
                    self._store(key, text)
            except StorageError as fault:
                if copy_of is None:
                    self._refusal = str(fault)
                    return
                uncopied[copy_of] = str(fault)
            else:
                del self._unwritten[key]
