"""A selection from History as a zip, with one record in each file."""

import time
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from boneyard_web.database.overlay import pages
from boneyard_web.database.pace import Pace, in_lots
from boneyard_web.database.store import Store
from boneyard_web.ports import File, Span
from boneyard_web.storage.history import ROUNDS, Finished, Selection

_ZIP_TIMES = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 23, 59, 58)  # the first and the last


async def write_records(store: Store, selection: Selection, file: File, pace: Pace) -> None:
    span = Span(selection.listed)
    pace.stage(1, await store.count(span))
    with ZipFile(cast("IO[bytes]", file), "w") as archive:
        async for rows in pages(store, span):
            for lot in in_lots(rows, 20):
                for finished in (each for each in store.records(ROUNDS, lot) if each.record):
                    record = finished.record.encode(errors="replace")
                    archive.writestr(_entry(finished), record, ZIP_DEFLATED)
                await pace.after(len(lot))


def _entry(finished: Finished) -> ZipInfo:
    """The names sort by date, and the rounds of a match share an id."""
    when = time.localtime(finished.when // 1000)
    day = time.strftime("%Y-%m-%d-%H%M%S", when)
    name = f"{day}-{finished.game}-{finished.id}-{finished.number}.txt"
    entry = ZipInfo(name, min(max(when[:6], _ZIP_TIMES[0]), _ZIP_TIMES[1]))
    entry.external_attr = 0o644 << 16
    return entry
