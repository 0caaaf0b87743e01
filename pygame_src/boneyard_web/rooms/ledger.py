"""One room as this tab has it. It checks what comes, signs what is written, and stores both."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from boneyard_web.database.pace import Pace
from boneyard_web.database.store import Store
from boneyard_web.ports import Curve, Host
from boneyard_web.relays.channels import Relays
from boneyard_web.rooms import locks
from boneyard_web.rooms.books import BOOKS, TALK, Book, book_for, month_at
from boneyard_web.rooms.entries import (
    DAY_SECONDS,
    FIRST_SECOND,
    Body,
    Charter,
    Entry,
    Lock,
    Said,
    is_genuine,
    signed,
)
from boneyard_web.rooms.register import Register
from boneyard_web.rooms.room import ROOMS, Room, latest_times

MOST_WAITING = 10_000  # entries that have come, and are not yet checked


class Ledger:
    def __init__(
        self,
        host: Host,
        store: Store,
        relays: Relays,
        curve: Curve,
        room: Room,
        changed: Callable[[], object],
    ) -> None:
        self._host, self._store, self._relays, self.curve = host, store, relays, curve
        self._changed, self._room, self._is_stored = changed, room, False
        self._inbox: dict[Entry, None] = {}
        self._is_reading = self._is_redating = False

    @property
    def room(self) -> Room:
        """With whatever another tab or a backup has stored."""
        if stored := self._store.get(ROOMS, self._room.id):
            self._room = stored
        elif self._is_stored:  # it has been left
            self._room = Room(*self._room[:4])
        self._is_stored = bool(stored)
        return self._room

    @property
    def is_busy(self) -> bool:
        return self._is_reading or self._is_redating or not self._relays.is_timed

    def change(self, how: Callable[[Room], Room]) -> None:
        if (room := how(self.room)) != self._room:
            self._room = room
            if room.key:
                self._store.put(ROOMS, room)
            self._changed()

    async def book(self, name: str) -> Book:
        """It is then at hand. If the index had it wrong, that is put right."""
        await self._store.fetch(BOOKS, f"{self.room.id}:{name}")
        book = self.at_hand(name)
        if not self._store.is_unreadable:
            self._note(book)
        return book

    def at_hand(self, name: str) -> Book:
        return self._store.get(BOOKS, f"{self.room.id}:{name}") or Book(self.room.id, name)

    def write(self, *bodies: Body) -> None:
        """As this device's member. A book that any goes in must be at hand."""
        room = self.room
        entries = [signed(self.curve, room.key, room.id, body) for body in bodies]
        with self._store.together():
            self._take(entries)
            self.change(lambda now: now._replace(unsent=_with(now, entries)))

    def receive(self, entries: Sequence[Entry]) -> None:
        if entries and len(self._inbox) < MOST_WAITING:
            self._inbox |= dict.fromkeys(entries)
            if not self._is_reading:
                self._is_reading = True
                self._host.quietly_start(self._read())

    def unlock(self) -> None:
        """Take the newest secret, if the lock holds it for this member."""
        room = self.room
        entry, lock = room.register.signed_lock, room.register.lock
        if not (room.key and room.is_shut_out and entry and lock):
            return
        if secret := locks.unwrapped(self.curve, room.key, entry.author, lock):
            self.change(lambda now: now._replace(secret=secret, epoch=lock.epoch, marks={}))

    def redate(self) -> None:
        """What was written while the device's clock was fast, since nobody else would take it."""
        if self._relays.is_timed and self._dated_ahead() and not self._is_redating:
            self._is_redating = True
            self._host.quietly_start(self._redate())

    def _dated_ahead(self) -> list[Entry]:
        return [e for e in self.room.unsent if self._is_ahead(e) and e.member == self.room.member]

    def _is_ahead(self, entry: Entry) -> bool:
        limit = max(self._relays.now(), FIRST_SECOND) + DAY_SECONDS
        return entry.body.time > limit and not isinstance(entry.body, Lock)

    async def _redate(self) -> None:
        now, wrong = self._relays.now(), self._dated_ahead()
        books = [await self.book(name) for name in filter(None, {*map(book_for, wrong)})]
        await self.book(f"{TALK}-{month_at(now)}")
        bodies = [_dated(entry.body, now + later) for later, entry in enumerate(wrong)]
        register = Register(self.room.register.entries.difference(wrong))
        unsent = tuple(entry for entry in self.room.unsent if entry not in wrong)
        with self._store.together():
            self.change(lambda room: room._replace(register=register, unsent=unsent))
            for book in books:
                self._keep(Book(book.room, book.name).with_all(book.held.difference(wrong)))
            self.write(*bodies)
        self._is_redating = False

    async def _read(self) -> None:
        pace, timed = Pace(self._host.clock), asyncio.Event()
        self._relays.when_timed(timed.set)
        await timed.wait()
        while self._inbox:
            come, self._inbox, genuine = list(self._inbox), {}, []
            for entry in come:
                if await self._is_news(entry) and is_genuine(self.curve, self.room.id, entry):
                    genuine.append(entry)
                await pace.after()
            with self._store.together():
                self._take(genuine)
        self._is_reading = False
        self._changed()

    async def _is_news(self, entry: Entry) -> bool:
        """A visitor keeps no books. What is dated ahead waits, or it would outlast everything."""
        room, name = self.room, book_for(entry)
        if self._is_ahead(entry):
            return False
        if name is None:
            return entry not in room.register.entries
        founded = room.register.charter.founded if room.register.charter else 0
        is_in_time = (
            month_at(max(founded - DAY_SECONDS, 0))
            <= name[-7:]
            <= month_at(self._relays.now() + DAY_SECONDS)
        )
        return bool(room.key) and is_in_time and entry not in (await self.book(name)).held

    def _take(self, entries: Iterable[Entry]) -> None:
        by_book = defaultdict(list)
        for entry in entries:
            by_book[book_for(entry)].append(entry)
        register = self.room.register.plus(by_book.pop(None, ()))
        self.change(lambda room: room._replace(register=register))
        self.unlock()
        for name, new in by_book.items() if self.room.key else ():
            if name and (book := self.at_hand(name).plus(new)).entries:
                self._keep(book, (entry for entry in new if entry in book.held))

    def _keep(self, book: Book, new: Iterable[Entry] = ()) -> None:
        if book.entries:
            self._store.put(BOOKS, book)
        else:
            self._store.delete(BOOKS, BOOKS.name_of(book))
        self._note(book, new)

    def _note(self, book: Book, new: Iterable[Entry] = ()) -> None:
        room = self.room
        said = [e.body.time for e in new if isinstance(e.body, Said) and e.member != room.member]
        if said or room.books.get(book.name) != (book.mark if book.entries else None):
            index = {name: mark for name, mark in room.books.items() if name != book.name}
            index |= {book.name: book.mark} if book.entries else {}
            said_at = latest_times(*room.said_at, *said)
            self.change(lambda now: now._replace(books=index, said_at=said_at))


def _dated(body: Body, time: int) -> Body:
    if isinstance(body, Charter):
        return body._replace(time=time, founded=min(body.founded, time))
    return body._replace(time=time)


def _with(room: Room, entries: list[Entry]) -> tuple[Entry, ...]:
    """What is unsent, less what these have outdated."""
    both = (*room.unsent, *entries)
    return tuple(entry for entry in both if book_for(entry) or entry in room.register.entries)
