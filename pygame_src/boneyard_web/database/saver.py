"""Keeps one tab and the database in step. While the database refuses, changes wait in memory.

Every transaction changes one stamp, and is made only if that is as this tab last read it. So a
tab never writes on the strength of something stale: it reads afresh, and drafts the change again.
"""

import asyncio
import os
from collections import ChainMap
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress

from boneyard_web.database.draft import Batch, Draft
from boneyard_web.database.kind import AT_HAND
from boneyard_web.database.overlay import Overlay, Rows
from boneyard_web.database.pace import Pace, in_lots
from boneyard_web.ports import Change, Host, Row, Span, StorageError

STAMP = "stamp"
RETRY_MS = 3000
_WRITTEN_AT_A_STRETCH = 100


class Saver:
    def __init__(self, host: Host, rested: Callable[[set[str], bool], object]) -> None:
        """`rested` is given the keys that were drafted, and whether other tabs had written."""
        self._host, self._database, self._rested = host, host.database, rested
        self.trouble: str | None = None
        self.followed: set[str] = set()  # keys that are read with those at hand
        self.rows: dict[str, Row] = {}  # those, as they are stored
        self.updates = 0  # how often they have turned out to be changed
        self._stamp = ""
        self._is_stale, self.is_unreadable = True, False
        self._batches: list[Batch] = []  # unsaved, and oldest first
        self._drafted = self._tried = 0  # how many of those
        self._draft = Draft(self, Pace(host.clock))
        self.urgent: set[str] = set()  # to delete, whether or not the rest finds room
        self._turn = asyncio.Lock()
        self._is_idle = asyncio.Event()
        self._is_idle.set()
        self._is_retry_due = self._has_news = False
        self._touched: set[str] = set()

    @property
    def is_blank(self) -> bool:
        """Nothing has been saved, or the site's data has been cleared since."""
        return not (self._stamp or self._batches)

    @property
    def is_saving(self) -> bool:
        """Some change has yet to be tried."""
        return self._tried < len(self._batches)

    @property
    def undrafted(self) -> list[Batch]:
        return self._batches[self._drafted :]

    @property
    def drafted(self) -> Rows:
        return self._draft.rows

    def save(self, batch: Batch) -> None:
        self._batches.append(batch)
        self._start()

    def refresh(self) -> None:
        self._is_stale = True
        self._start()

    async def in_step(self) -> None:
        """Until what is new has been read, and what waits written, as far as the database allows.

        That work is a task of its own, which goes on even if this one is cancelled.
        """
        self._start()
        await self._is_idle.wait()

    async def follow(self, key: str) -> None:
        if key not in self.followed:
            self.followed.add(key)
            self._is_stale = True
            await self.in_step()

    async def transact(self, plan: Callable[[], Awaitable[Batch]], pace: Pace) -> None:
        """All of it is written, or else this raises StorageError. It may be planned again."""
        try:
            async with self._turn:
                while not await self._transact(plan, pace):
                    pass
        finally:
            self._rest()

    async def read(self, keys: Sequence[str] = (), span: Span | None = None) -> list[Row]:
        """For a draft, which is of what is stored, or else of what is known of that."""
        if self.is_unreadable:
            return await Overlay(self.rows, None).read(keys, span)
        if not self._stamp:
            return []
        known = [self.rows[key] for key in keys if key in self.rows]
        rest = [key for key in keys if key not in self.rows and key not in self.followed]
        return known + await self._database.read(rest, span) if rest or span else known

    async def look_up(self, keys: Sequence[str] = (), span: Span | None = None) -> list[Row]:
        """For a screen: with the changes that could not be saved, and never failing."""
        if self.is_saving:
            await self.in_step()
        if not self.is_unreadable:
            try:
                return await Overlay(self._draft.rows, self._database).read(keys, span)
            except StorageError as fault:
                async with self._turn:  # not in the midst of a draft
                    self.is_unreadable = True
                self._fail(fault)
        return await Overlay(ChainMap(self._draft.rows, dict(self.rows)), None).read(keys, span)

    def _start(self) -> None:
        async def work() -> None:
            async with self._turn:
                await self._catch_up()
            self._is_idle.set()
            self._rest()

        if self._is_idle.is_set():
            self._is_idle.clear()
            self._host.quietly_start(work())

    def _rest(self) -> None:
        touched, has_news = self._touched, self._has_news
        self._touched, self._has_news = set(), False
        self._rested(touched, has_news)

    async def _catch_up(self) -> None:
        while self._is_stale or self._batches:
            tried = len(self._batches)
            try:
                await self._try()
            except StorageError as fault:
                self._fail(fault)
                await self._draft_in_memory()
                self._tried = self._drafted
                if len(self._batches) == tried:
                    break

    async def _try(self) -> None:
        if self._is_stale or self.is_unreadable:
            await self._reread()
        await self._draft_all()
        count, rows = self._drafted, self._draft.rows
        try:
            is_written = await self._write(rows, Pace(self._host.clock))
        except StorageError:
            if not await self._make_room():
                raise
            return
        if is_written:
            del self._batches[:count]
            self._tried, self.trouble = max(self._tried - count, 0), None
            self.urgent -= rows.keys()
            self._start_draft()

    async def _transact(self, plan: Callable[[], Awaitable[Batch]], pace: Pace) -> bool:
        self._is_stale = True
        await self._catch_up()
        if self.trouble:
            raise StorageError(self.trouble)
        batch, draft = await plan(), Draft(self, pace)
        pace.stage(pace.done + (1 - pace.done) * 0.4, len(batch))
        await draft.lay(batch)
        pace.stage(1, len(draft.rows))
        self._has_news = True
        return await self._write(draft.rows, pace, to_disk=True)

    async def _reread(self) -> None:
        self._is_stale, keys = False, [STAMP, *self.followed, *self.rows]
        try:
            found = await self._database.read(list(dict.fromkeys(keys)), Span(AT_HAND))
        except StorageError:
            self.is_unreadable = True
            raise
        rows = {row.key: row for row in found}
        stamp = rows.pop(STAMP, Row(STAMP, "")).text
        if self._stamp and not stamp:  # the site's data has been cleared, with all that they change
            self._batches, self._tried = [], 0
        if stamp != self._stamp or self.is_unreadable:
            self._has_news = True
            self.updates += 1
        self._touched.update(rows.keys() - self.rows.keys())
        self.rows, self._stamp, self.is_unreadable = rows, stamp, False
        self._start_draft()

    def _start_draft(self) -> None:
        self._draft, self._drafted = Draft(self, Pace(self._host.clock)), 0

    async def _draft_all(self) -> None:
        while self._drafted < len(self._batches):
            batch, draft = self._batches[self._drafted], self._draft
            await draft.lay(batch)
            self._drafted += 1
            self._has_news |= draft.has_met_other_tab
            self._touched.update(key for key, row in draft.rows.items() if self._is_kept(key, row))

    async def _draft_in_memory(self) -> None:
        try:
            await self._draft_all()
        except StorageError:
            self.is_unreadable = True
            await self._draft_all()

    async def _write(self, rows: Rows, pace: Pace, *, to_disk: bool = False) -> bool:
        stamp = Row(STAMP, os.urandom(8).hex())
        kept: dict[str, Row | None] = {}

        def lots() -> Iterator[list[Change]]:
            changes: list[Change] = [stamp]
            for lot in in_lots(rows.items(), _WRITTEN_AT_A_STRETCH):
                kept.update((key, row) for key, row in lot if self._is_kept(key, row))
                yield changes + [row or key for key, row in lot]
                changes = []
                pace.count(len(lot))

        if not rows:
            return True
        if not await self._database.write(Row(STAMP, self._stamp), lots(), to_disk=to_disk):
            self._is_stale = True
            return False
        self._stamp = stamp.text
        self.rows = {key: row for key, row in (self.rows | kept).items() if row}
        return True

    async def _make_room(self) -> bool:
        """A full database still takes a transaction that only deletes, so this one has no stamp."""
        keys = [key for key in self.urgent if self._draft.rows.get(key, True) is None]
        self.urgent.difference_update(keys)
        lots: Iterator[list[Change]] = in_lots(keys)
        with suppress(StorageError):
            return bool(keys) and await self._database.write(Row(STAMP, self._stamp), lots)
        return False

    def _is_kept(self, key: str, row: Row | None) -> bool:
        return key in self.rows or key in self.followed or bool(row and AT_HAND in row.places)

    def _fail(self, fault: StorageError) -> None:
        def retry() -> None:
            self._is_retry_due = False
            self._is_stale |= self.is_unreadable
            self._start()

        self.trouble = str(fault)
        if not self._is_retry_due:
            self._is_retry_due = True
            self._host.quietly_later(RETRY_MS, retry)
