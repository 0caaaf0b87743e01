"""From what a tab wants to write to the rows of one transaction, given what is stored by now."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from boneyard_web.database.aside import ASIDES, SetAside
from boneyard_web.database.kind import Kind, Race, Summary
from boneyard_web.database.overlay import Overlay, Source, pages
from boneyard_web.database.pace import Pace, in_lots
from boneyard_web.ports import Row, Span

_RANKS_SORTED_AT_ONCE = 10**9  # some twelve days


class Write(NamedTuple):
    kind: Kind[Any]
    record: Any  # None deletes it
    replaces: str | None = None  # the text that this tab had there
    merge: Callable[[Any, Any], Any] | None = None  # with what is stored, which it has not seen
    provided: str = ""  # the key of another write, without which this one is not made


Batch = dict[str, Write]  # by key


class _Tally:
    """What a batch changes of one player's records of one kind."""

    def __init__(self) -> None:
        self.records: dict[str, Any] = {}
        self.replaces_any = False

    def note(self, key: str, record: object, *, is_new: bool) -> None:
        self.records[key] = record
        self.replaces_any |= not is_new


class Draft:
    """Batches are laid on one another, until all can be written together."""

    def __init__(self, source: Source, pace: Pace) -> None:
        self.rows: dict[str, Row | None] = {}
        self.has_met_other_tab = False
        self._source, self._pace = Overlay(self.rows, source), pace

    async def lay(self, batch: Batch) -> None:
        rows: dict[str, Row | None] = {}
        tallies: defaultdict[tuple[Summary[Any, Any], str], _Tally] = defaultdict(_Tally)
        lost = await self._races_lost(batch)
        for lot in in_lots(batch):
            stored = {row.key: row.text for row in await self._source.read(lot)}
            for key in lot:
                await self._pace.after(1)
                write, text = batch[key], stored.get(key)
                if key in lost or write.provided in lost:
                    continue
                if isinstance(write.kind, Summary):  # `_summary` will find it damaged or outdated
                    tallies.setdefault((write.kind, write.record.player), _Tally())
                    continue
                record = self._outcome(key, write, text, rows)
                row = None if record is None else write.kind.row_of(record)
                if (row and row.text) == text:
                    continue
                rows[key] = row
                if row and (summary := write.kind.summary):
                    for player in write.kind.players(record):
                        tallies[summary, player].note(key, record, is_new=text is None)
        for (summary, player), tally in tallies.items():
            rows[summary.key(player)] = await self._summary(summary, player, tally)
        self.rows |= rows

    async def _races_lost(self, batch: Batch) -> set[str]:
        racing = [key for key, write in batch.items() if write.replaces and not write.merge]
        stored = {row.key: row.text for row in await self._source.read(racing)}
        changed = (key for key in racing if stored.get(key) != batch[key].replaces)
        lost = {key for key in changed if _loses(key, batch[key], stored.get(key))}
        self.has_met_other_tab |= bool(lost)
        return lost

    def _outcome(
        self, key: str, write: Write, text: str | None, rows: dict[str, Row | None]
    ) -> Any:
        kind, record = write.kind, write.record
        if record is None or text is None or text == write.replaces:
            return record
        stored = None
        try:
            stored = kind.parse(key, text)
            if write.merge:
                return write.merge(stored, record)
            self.has_met_other_tab = True
            return record if kind.race is Race.LAST else kind.merged(stored, record)
        except ValueError as fault:  # what is stored stays, unless it is the one at fault
            unused = text if stored is None else kind.text_of(record)
            aside = ASIDES.row_of(SetAside(key, str(fault), unused))
            rows[aside.key] = aside
            return record if stored is None else stored

    async def _summary(self, summary: Summary[Any, Any], player: str, tally: _Tally) -> Row:
        kind, records, total = summary.of, tally.records, summary.empty(player)
        try:
            for row in await self._source.read([summary.key(player)]):
                total = summary.parse(row.key, row.text)
        except ValueError:
            can_add = False
        else:
            can_add = not ((tally.replaces_any and summary.is_a_sum) or summary.is_outdated(total))
        if not (can_add and all(summary.can_take(total, each) for each in records.values())):
            total, records = summary.empty(player), await self._stored(kind, player) | records
        for lot in in_lots(_oldest_first(kind, records)):
            for record in lot:
                total = summary.after(total, record)
            await self._pace.after()
        return summary.row_of(total)

    async def _stored(self, kind: Kind[Any], player: str) -> dict[str, Any]:
        records = {}
        async for rows in pages(self._source, Span(kind.list_of(player))):
            for row in rows:
                try:
                    records[row.key] = kind.parse(row.key, row.text)
                except ValueError:  # it is set aside when a screen comes to it
                    continue
            await self._pace.after()
        return records


def _loses(key: str, write: Write, stored: str | None) -> bool:
    """Given that another tab has changed the record first."""
    kind = write.kind
    if kind.race is Race.FIRST:
        return True
    if None in (stored, write.record):
        return False
    try:
        before, theirs = (kind.parse(key, text or "") for text in (write.replaces, stored))
    except ValueError:
        return False
    return kind.is_fork(before, theirs, write.record)


def _oldest_first(kind: Kind[Any], records: Mapping[str, Any]) -> Iterator[Any]:
    """In many small sorts, since one of a lifetime's results would hold up the page."""
    periods = defaultdict(list)
    for key, record in records.items():
        periods[kind.rank(record) // _RANKS_SORTED_AT_ONCE].append(key)
    for period in sorted(periods, reverse=True):
        keys = sorted(periods[period], key=lambda key: (-kind.rank(records[key]), key))
        yield from map(records.__getitem__, keys)
