"""A table's events, book by book. Two logs merge as sets, so order and repeats do no harm."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from heapq import heappop, heappush
from typing import Self

from boneyard_web.friends.events import MAX_PARENTS, ROLL, TALK, Body, Event, Opened, Played, signed
from boneyard_web.friends.start import serial_of
from boneyard_web.ports import Curve
from boneyard_web.sealing.arithmetic import digest


@dataclass(frozen=True)
class Book:
    ids: frozenset[str] = frozenset()
    events: Mapping[str, Event] = field(default_factory=dict, compare=False)

    def plus(self, events: Iterable[Event]) -> "Book":
        both = {event.id: event for event in events} | dict(self.events)
        return Book(frozenset(both), both)

    @cached_property
    def rooted(self) -> tuple[Event, ...]:
        """Those whose whole past is here, each after its parents, in one order on every device."""
        children, lacking = defaultdict(list), {}
        for event in self.events.values():
            lacking[event.id] = len(parents := set(event.parents))
            for parent in parents:
                children[parent].append(event.id)
        ready, ordered = sorted((0, each) for each in lacking if not lacking[each]), []
        while ready:
            depth, first = heappop(ready)
            ordered.append(self.events[first])
            for child in children[first]:
                lacking[child] -= 1
                if not lacking[child]:
                    heappush(ready, (depth + 1, child))
        return tuple(ordered)

    @cached_property
    def heads(self) -> tuple[str, ...]:
        cited = {parent for event in self.rooted for parent in event.parents}
        return tuple(event.id for event in self.rooted if event.id not in cited)

    @cached_property
    def missing(self) -> frozenset[str]:
        cited = {parent for event in self.events.values() for parent in event.parents}
        return frozenset(cited - self.ids)

    def past(self, ids: Iterable[str]) -> set[str]:
        """Those that are here, and all that their authors had."""
        found, waiting = set[str](), list(ids)
        while waiting:
            if (each := waiting.pop()) in self.ids and each not in found:
                found.add(each)
                waiting += self.events[each].parents
        return found


_EMPTY = Book()


@dataclass(frozen=True)
class Log:
    books: Mapping[str, Book] = field(default_factory=dict)
    offers: Mapping[str, bytes] = field(default_factory=dict)  # by the id of the move

    def __getitem__(self, name: str) -> Book:
        return self.books.get(name, _EMPTY)

    def __iter__(self) -> Iterator[Event]:
        """The roll first, since it says who may write in the rest, and then the deals in turn."""
        for name in sorted(self.books, key=lambda n: (n != ROLL, n == TALK, serial_of(n), n)):
            book = self.books[name]
            yield from book.rooted
            if book.missing:
                strays = book.ids.difference(event.id for event in book.rooted)
                yield from map(book.events.__getitem__, sorted(strays))

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset[str]().union(*(book.ids for book in self.books.values()))

    @property
    def heads(self) -> tuple[str, ...]:
        return tuple(head for name in sorted(self.books) for head in self[name].heads)

    def past(self, ids: Iterable[str]) -> set[str]:
        wanted = set(ids)
        return set[str]().union(*(book.past(wanted & book.ids) for book in self.books.values()))

    def plus(self, events: Iterable[Event], offers: Mapping[str, bytes] = {}) -> "Log":
        new = defaultdict(list)
        for event in events:
            if event.id not in self[event.book].ids:
                new[event.book].append(event)
        if not new and offers.keys() <= self.offers.keys():
            return self
        books = {**self.books, **{name: self[name].plus(each) for name, each in new.items()}}
        return Log(books, _newest(books.values(), {**offers, **self.offers}))

    def cut(self, heads: Mapping[str, Iterable[str]]) -> "Log":
        """With each of those books as it was when it had those heads."""
        books = dict(self.books)
        for name in heads.keys() & books.keys():
            if (ids := books[name].past(heads[name])) != books[name].ids:
                books[name] = Book().plus(books[name].events[each] for each in ids)
        return Log(books, self.offers)

    def since(self, serial: int) -> Self:
        """Without the deals before that one."""
        kept = {name: book for name, book in self.books.items() if is_kept(name, serial)}
        return (
            self
            if len(kept) == len(self.books)
            else type(self)(kept, _newest(kept.values(), self.offers))
        )


def signed_into(
    log: Log, curve: Curve, private_key: bytes, table: str, book: str, body: Body
) -> list[Event]:
    """In a deal, it must cite all that its author had, since the audit goes by that."""
    heads, events = [*log[book].heads], []
    while len(heads) > MAX_PARENTS and serial_of(book) is not None:
        joint = signed(curve, private_key, table, book, heads[:MAX_PARENTS], Opened("", (), ()))
        heads[:MAX_PARENTS] = [joint.id]
        events.append(joint)
    return [*events, signed(curve, private_key, table, book, heads[-MAX_PARENTS:], body)]


def is_kept(book: str, floor: int) -> bool:
    serial = serial_of(book)
    return serial is None or serial >= floor


def hash_of_offer(offer: bytes) -> bytes:
    return digest("offer", offer)


def _newest(books: Iterable[Book], offers: Mapping[str, bytes]) -> dict[str, bytes]:
    """An offer is of no more use once a later move has made one."""
    kept = {}
    for book in books:
        if book.ids.isdisjoint(offers):
            continue
        moves = {e.id: e.body.offer for e in book.events.values() if isinstance(e.body, Played)}
        later = (book.events[each].parents for each in moves if moves[each])
        spent = book.past(parent for parents in later for parent in parents)
        for each in (offers.keys() & moves.keys()) - spent:
            if hash_of_offer(offers[each]) == moves[each]:
                kept[each] = offers[each]
    return kept
