"""The database as it will be, once the changes that wait for it have been written."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Protocol

from boneyard_web.database.pace import LOT
from boneyard_web.ports import Row, Span

Rows = Mapping[str, Row | None]  # by key. None is a row that is to be deleted.


class Source(Protocol):
    async def read(self, keys: Sequence[str] = (), span: Span | None = None) -> list[Row]: ...


class Overlay:
    def __init__(self, changes: Rows, beneath: Source | None) -> None:
        self._changes, self._beneath = changes, beneath

    async def read(self, keys: Sequence[str] = (), span: Span | None = None) -> list[Row]:
        changes = self._changes
        found = [row for key in keys if (row := changes.get(key))]
        if self._beneath and (rest := [key for key in keys if key not in changes]):
            found += await self._beneath.read(rest)
        return found + await self._within(span) if span else found

    async def _within(self, span: Span) -> list[Row]:
        rows: list[Row] = []
        asked = span
        while self._beneath:
            stored = await self._beneath.read(span=asked)
            rows += (row for row in stored if row.key not in self._changes)
            if span.most is None or len(stored) < span.most or len(rows) >= span.most:
                break
            asked = span._replace(after=place_in(span, stored[-1]))
        if changed := [row for row in self._changes.values() if row and place_in(span, row)]:
            rows = sorted(rows + changed, key=lambda row: place_in(span, row))
        return rows[: span.most]


def place_in(span: Span, row: Row) -> str:
    """Empty if it has none there."""
    for place in (row.key,) if span.by_key else row.places:
        if place.startswith(span.prefix) and place > span.after:
            return place
    return ""


async def pages(source: Source, span: Span) -> AsyncIterator[list[Row]]:
    """All of a span, however long."""
    span = span._replace(most=LOT)
    while rows := await source.read(span=span):
        yield rows
        if len(rows) < LOT:
            return
        span = span._replace(after=place_in(span, rows[-1]))
