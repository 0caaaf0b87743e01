"""The records, as this tab has them. Those at hand are read and changed at once, and then saved."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from boneyard.core.phrases import phrase
from boneyard_web.database.aside import ASIDES, SetAside
from boneyard_web.database.draft import Batch, Write
from boneyard_web.database.kind import AT_HAND, Kind, Summary, kind_name
from boneyard_web.database.overlay import place_in
from boneyard_web.database.pace import Pace
from boneyard_web.database.saver import Saver
from boneyard_web.database.schema import NewerError
from boneyard_web.ports import Cancel, Host, Row, Span, StorageError
from boneyard_web.ui.text import say

PATIENCE_MS = 1000  # with a database that does not answer, before play goes on without it
_SLOW = phrase("the browser's storage is slow to answer")

T = TypeVar("T")
S = TypeVar("S")


class Page(NamedTuple, Generic[T]):
    records: list[T]
    next: str = ""  # what the next page comes `after`, if there is one


class Store:
    def __init__(self, host: Host) -> None:
        self._host, self._saver = host, Saver(host, self._rested)
        self._batch: Batch | None = None
        self._parsed: dict[str, tuple[str, Any]] = {}  # by key, with the text that it came from
        self._changes: Counter[str] = Counter()  # by kind
        self._listings: dict[str, tuple[object, list[str]]] = {}
        self._renewed: set[str] = set()  # the keys of summaries that were outdated
        self._news = 0
        self._listeners: list[Callable[[], object]] = []
        self._waiting: list[Callable[[], object]] = []
        self._stop_timing: Cancel | None = None
        self._is_slow = False
        self._told: str | None = None  # the trouble that the page last showed
        host.database.watch(self.refresh)

    async def in_step(self) -> None:
        """Until all is read and written, as far as the database allows."""
        await self._saver.in_step()

    def refresh(self) -> None:
        self._saver.refresh()

    def listen(self, changed_elsewhere: Callable[[], object]) -> None:
        """For what another tab or a backup has changed."""
        self._listeners.append(changed_elsewhere)

    @property
    def trouble(self) -> str | None:
        """Why something is not saved."""
        return self._saver.trouble or (say(_SLOW) if self._is_slow else None)

    @property
    def is_unreadable(self) -> bool:
        return self._saver.is_unreadable

    @property
    def is_blank(self) -> bool:
        return self._saver.is_blank

    def version(self, *kinds: Kind[Any] | str) -> int:
        """It grows whenever a record of those kinds may have changed."""
        names = (kind if isinstance(kind, str) else kind.name for kind in kinds)
        return self._news + self._saver.updates + sum(self._changes[name] for name in names)

    # What is at hand.

    def get(self, kind: Kind[T], name: str) -> T | None:
        """None if there is none, or if it cannot be read and has been set aside."""
        key = kind.key(name)
        if write := self._undrafted(key):
            record: T | None = write.record
            return record
        return self._parse(kind, row) if (row := self._row(key)) else None

    def names(self, kind: Kind[Any] | str) -> list[str]:
        """In order. A kind can be given by name, so that its code need not be loaded."""
        name, saver = kind if isinstance(kind, str) else kind.name, self._saver
        version, start = self.version(name), f"{name}:"
        if self._listings.get(name, (None,))[0] != version:
            layers = saver.rows, saver.drafted, *saver.undrafted, self._batch or {}
            keys = {key for layer in layers for key in layer if key.startswith(start)}
            at_hand = sorted(key[len(start) :] for key in keys if self._is_at_hand(key))
            self._listings[name] = version, at_hand
        return self._listings[name][1]

    def all(self, kind: Kind[T]) -> list[T]:
        found = (self.get(kind, name) for name in self.names(kind))
        return [record for record in found if record is not None]

    def summary(self, summary: Summary[S, Any], player: str) -> S:
        found = self.get(summary, player) or summary.empty(player)
        # Only once, or tabs of two releases would undo each other's sums without end.
        if summary.is_outdated(found) and (key := summary.key(player)) not in self._renewed:
            self._renewed.add(key)
            self._queue({key: Write(summary, found)})
            self._host.start(self.in_step())
        return found

    async def fetch(self, kind: Kind[T], name: str) -> T | None:
        """Bring it to hand, for as long as this tab is open."""
        if name.isascii():
            await self._saver.follow(kind.key(name))
        return self.get(kind, name)

    # Changes.

    def put(self, kind: Kind[T], record: T) -> None:
        """In place of the one at hand, if there is one."""
        self._change(kind, kind.key_of(record), record)

    def delete(self, kind: Kind[Any], name: str) -> None:
        self._change(kind, kind.key(name), None)

    def add(
        self,
        kind: Kind[T],
        record: T,
        *,
        merge: Callable[[T, T], T] | None = None,
        provided: str = "",
    ) -> None:
        """Merged with any that is stored, unless the change of the key `provided` loses a race."""
        self._queue(
            {kind.key_of(record): Write(kind, record, None, merge or kind.merged, provided)}
        )

    def add_all(self, batch: Batch) -> None:
        self._queue(batch)

    def discard(self, keys: Iterable[str]) -> None:
        """These go even if the database is too full to take anything else."""
        self._news += 1
        self._saver.urgent.update(batch := dict.fromkeys(keys, Write(ASIDES, None)))
        self._queue(batch)

    def reject(self, kind: Kind[T], record: T, fault: ValueError) -> None:
        """For a record that has been read, and then turned out to be damaged."""
        self._set_aside(kind, self._row(kind.key_of(record)) or kind.row_of(record), fault)

    @contextmanager
    def together(self) -> Iterator[None]:
        """All the changes made within are saved, or none."""
        if self._batch is not None:
            yield
            return
        batch: Batch = {}
        self._batch = batch
        try:
            yield
        finally:
            self._batch = None
        if batch:
            # Again, for whatever was read from the database meanwhile, and so without this.
            self._changes.update({write.kind.name for write in batch.values()})
            self._saver.save(batch)

    def when_saved(self, then: Callable[[], object]) -> Cancel:
        """Call `then` once all that has been changed is saved, or `trouble` says why not."""
        if self._is_slow or not (self._batch or self._saver.is_saving):
            then()
            return tuple
        self._waiting.append(then)
        self._stop_timing = self._stop_timing or self._host.later(PATIENCE_MS, self._lose_patience)
        return lambda: self._waiting.remove(then) if then in self._waiting else None

    async def transact(self, plan: Callable[[], Awaitable[Batch]], pace: Pace) -> None:
        """For a large change. It is saved whole, or else this raises StorageError."""
        await self._saver.transact(plan, pace)

    # What is not at hand.

    async def read(self, keys: Sequence[str] = (), span: Span | None = None) -> list[Row]:
        return await self._saver.look_up(keys, span)

    async def read_stored(self, keys: Sequence[str]) -> list[Row]:
        """For the plan of a transaction. Raises StorageError."""
        return await self._saver.read(keys)

    async def page(self, kind: Kind[T], listed: str, most: int, after: str = "") -> Page[T]:
        rows = await self.read(span=(span := Span(listed, after, most + 1)))
        more = place_in(span, rows[most - 1]) if rows[most:] else ""
        return Page(self.records(kind, rows[:most]), more)

    async def count(self, span: Span) -> int:
        """Of what is stored, and so without what could not be saved."""
        try:
            return await self._host.database.count(span)
        except StorageError:
            return 0

    def records(self, kind: Kind[T], rows: Iterable[Row]) -> list[T]:
        """Those that can be read. The rest are set aside."""
        found = (self._read(kind, row) for row in rows)
        return [record for record in found if record is not None]

    def _undrafted(self, key: str) -> Write | None:
        for batch in self._batch or {}, *reversed(self._saver.undrafted):
            if key in batch:
                return batch[key]
        return None

    def _row(self, key: str) -> Row | None:
        saver = self._saver
        return saver.drafted[key] if key in saver.drafted else saver.rows.get(key)

    def _is_at_hand(self, key: str) -> bool:
        if write := self._undrafted(key):
            return write.record is not None and write.kind.is_at_hand(write.record)
        return bool((row := self._row(key)) and AT_HAND in row.places)

    def _text(self, key: str) -> str | None:
        if write := self._undrafted(key):
            return None if write.record is None else write.kind.text_of(write.record)
        return row.text if (row := self._row(key)) else None

    def _parse(self, kind: Kind[T], row: Row) -> T | None:
        if self._parsed.get(row.key, (None,))[0] != row.text:
            record = self._read(kind, row)
            if record is None and self._row(row.key) != row:
                return self.get(kind, row.key.partition(":")[2])
            self._parsed[row.key] = row.text, record
        found: T | None = self._parsed[row.key][1]
        return found

    def _read(self, kind: Kind[T], row: Row) -> T | None:
        try:
            return kind.parse(row.key, row.text)
        except ValueError as fault:
            return self._set_aside(kind, row, fault)

    def _set_aside(self, kind: Kind[T], row: Row, fault: ValueError) -> T | None:
        """Newer data also stays in place, for the release that can read it."""
        name, is_newer = row.key.partition(":")[2], isinstance(fault, NewerError)
        if isinstance(kind, Summary):  # nothing is lost, since it is summed up afresh
            self._queue({row.key: Write(kind, kind.empty(name))})
            return None
        stand_in = None if is_newer else kind.stand_in(name)
        aside = SetAside(row.key, str(fault), row.text)
        with self.together():
            self.put(ASIDES, aside)
            if not is_newer:
                self._queue({row.key: Write(kind, stand_in, row.text)})
        return stand_in

    def _change(self, kind: Kind[T], key: str, record: T | None) -> None:
        text, before = None if record is None else kind.text_of(record), self._text(key)
        if text == before:
            return
        if self._batch and key in self._batch:
            before = self._batch[key].replaces
        if text is None:
            self._parsed.pop(key, None)
        else:
            self._parsed[key] = text, record
        self._queue({key: Write(kind, record, before)})

    def _queue(self, batch: Batch) -> None:
        self._changes.update({write.kind.name for write in batch.values()})
        with self.together():
            if self._batch is not None:
                self._batch |= batch

    def _lose_patience(self) -> None:
        self._is_slow, self._stop_timing = True, None
        self._told = self.trouble
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if self._stop_timing:
            self._stop_timing()
        waiting, self._waiting, self._stop_timing = self._waiting, [], None
        for then in waiting:
            then()

    def _rested(self, keys: set[str], has_news: bool) -> None:
        self._changes.update(set(map(kind_name, keys)))
        self._news += has_news
        is_awaited = bool(self._waiting)
        for listener in self._listeners if has_news else ():
            listener()
        if not self._saver.is_saving:
            self._is_slow = False
            self._stop_waiting()
        if has_news or is_awaited or self._told != self.trouble:
            self._told = self.trouble
            self._host.redraw()
