"""Writing a backup: each record's key and text as they are stored, one to a line."""

import json
from collections.abc import AsyncIterator, Iterable

from boneyard_web.backup import format as backup
from boneyard_web.belongings.kinds import KINDS
from boneyard_web.database.kind import AT_HAND, kind_name
from boneyard_web.database.overlay import pages
from boneyard_web.database.pace import Pace
from boneyard_web.database.saver import STAMP
from boneyard_web.ports import File, Host, Row, Span
from boneyard_web.storage.players import PLAYERS
from boneyard_web.storage.saves import Saves


class _Part:
    """One file, which restores by itself."""

    def __init__(self, file: File, when: int, rows: Iterable[Row]) -> None:
        self.file, self._comma = file, ""
        head = json.dumps({"kind": backup.MARK, "format": backup.FORMAT, "when": when})
        self.size = file.write(f'{head[:-1]}, "items": {{'.encode())
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        line = f"{self._comma}\n{json.dumps(row.key)}: {json.dumps(row.text)}"
        self.size += self.file.write(line.encode())
        self._comma = ","

    def finish(self) -> File:
        self.file.write(b"\n}}\n")
        return self.file


async def write_backup(host: Host, saves: Saves, pace: Pace) -> list[File]:
    """One file, unless that would be too large to restore."""
    store, when = saves.store, saves.now()
    pace.stage(1, await store.count(Span("", by_key=True)))
    # Games in progress are read first, so none is found over without its result.
    at_hand = await store.read(span=Span(AT_HAND))
    players = [row for row in at_hand if kind_name(row.key) == PLAYERS.name]

    async def others() -> AsyncIterator[list[Row]]:
        known = {row.key for row in at_hand}
        yield [row for row in at_hand if kind_name(row.key) != PLAYERS.name]
        async for rows in pages(store, Span("", by_key=True)):
            yield [row for row in rows if row.key not in known]

    parts = [_Part(host.new_file(), when, players)]
    async for rows in others():
        for row in filter(_is_backed_up, rows):
            if parts[-1].size + 2 * len(row.text) > backup.MAX_WRITTEN:
                parts.append(_Part(host.new_file(), when, players))
            parts[-1].add(row)
        await pace.after(len(rows))
    return [part.finish() for part in parts]


def write_rows(host: Host, when: int, rows: Iterable[Row]) -> File:
    """Just these, in the form of a backup."""
    return _Part(host.new_file(), when, rows).finish()


def _is_backed_up(row: Row) -> bool:
    """So is what only a later release can read."""
    name = kind_name(row.key)
    return KINDS[name].is_backed_up if name in KINDS else name != STAMP
