"""What piles up in a room is kept a month to a book, and a book is read only when it is wanted."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import xor
from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind
from boneyard_web.database.schema import Document
from boneyard_web.friends.events import read_id
from boneyard_web.friends.terms import read_count
from boneyard_web.rooms.entries import Entry, Report, Said, day_at, read_entries

RESULTS, TALK = "results", "talk"
MOST_IN_A_BOOK, MOST_BY_ONE = 4_000, 1_000  # entries
MOST_BOOKS = 2_400  # a hundred years
_NAME = re.compile(f"({RESULTS}|{TALK})-2[0-9]{{3}}-(0[1-9]|1[0-2])")


class Mark(NamedTuple):
    """It tells whether two devices have the same entries."""

    size: int = 0
    digest: str = ""  # none, if it has to be worked out afresh


Index = Mapping[str, Mark]  # by the name of a book


def mark_of(entries: Sequence[Entry]) -> Mark:
    return Mark(len(entries), f"{reduce(xor, (int(e.id[:12], 16) for e in entries), 0):012x}")


@dataclass(frozen=True)
class Book:
    room: str
    name: str
    entries: tuple[Entry, ...] = ()  # the oldest first

    @cached_property
    def mark(self) -> Mark:
        return mark_of(self.entries)

    @cached_property
    def held(self) -> frozenset[Entry]:
        return frozenset(self.entries)

    def has_room_for(self, member: str) -> bool:
        return len(self.entries) < MOST_IN_A_BOOK and self._written[member] < MOST_BY_ONE

    def plus(self, entries: Iterable[Entry]) -> "Book":
        """As many as it has room for."""
        written, taken = self._written.copy(), dict[Entry, None]()
        for entry in entries:
            is_full = len(self.entries) + len(taken) >= MOST_IN_A_BOOK
            if not (is_full or entry in self.held or written[entry.member] >= MOST_BY_ONE):
                written[entry.member] += entry not in taken
                taken[entry] = None
        return self.with_all(taken) if taken else self

    def with_all(self, entries: Iterable[Entry]) -> "Book":
        both = sorted(self.held.union(entries), key=lambda entry: entry.order)
        return Book(self.room, self.name, tuple(both))

    @cached_property
    def _written(self) -> Counter[str]:
        return Counter(entry.member for entry in self.entries)


def month_at(time: int) -> str:
    return day_at(time)[:7]


def book_for(entry: Entry) -> str | None:
    """None, if it belongs in the register."""
    if isinstance(entry.body, Report):
        return f"{RESULTS}-{entry.body.day[:7]}"
    return f"{TALK}-{month_at(entry.body.time)}" if isinstance(entry.body, Said) else None


def months_in(index: Index, shelf: str) -> list[str]:
    """Of results or of talk, the latest first."""
    return sorted((name[-7:] for name in index if name.startswith(shelf)), reverse=True)


def shared(index: Index) -> dict[str, Mark]:
    """What members pass on, the most wanted first: old talk stays with those who have it."""
    results, talk = ([f"{s}-{month}" for month in months_in(index, s)] for s in (RESULTS, TALK))
    return {name: index[name] for name in (*results[:1], *talk[:2], *results[1:])}


def read_index(value: Any) -> dict[str, Mark]:
    def mark(each: Any) -> Mark:
        size, digest = check.row(each, "a mark", 2)
        return Mark(read_count(size), check.text(digest, "a mark", 12))

    index = check.mapping(value, "the books")
    check.require(len(index) <= MOST_BOOKS and all(map(_NAME.fullmatch, index)), "the books")
    return {name: mark(each) for name, each in index.items()}


class _Books(Kind[Book]):
    name, title = "book", phrase("A month of a room")

    def name_of(self, book: Book) -> str:
        return f"{book.room}:{book.name}"

    def write(self, book: Book) -> Document:
        return {"room": book.room, "name": book.name, "entries": [e.line for e in book.entries]}

    def read(self, document: Document) -> Book:
        name = check.token(document.get("name"), "its name")
        entries = read_entries(document.get("entries"))
        check.require(bool(entries) and all(book_for(e) == name for e in entries), "the entries")
        return Book(read_id(document.get("room")), name).with_all(entries)

    def is_at_hand(self, _book: Book) -> bool:
        return False

    def merged(self, ours: Book, theirs: Book) -> Book:
        return ours.with_all(theirs.entries)


BOOKS = _Books()
