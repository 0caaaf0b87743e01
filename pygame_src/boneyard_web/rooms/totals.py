"""Each month's standings, kept so that those of all time need not read every book."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind, Race
from boneyard_web.database.pace import Pace
from boneyard_web.database.schema import Document
from boneyard_web.database.store import Store
from boneyard_web.friends.events import read_id
from boneyard_web.friends.terms import read_count
from boneyard_web.rooms.books import RESULTS, months_in
from boneyard_web.rooms.ledger import Ledger
from boneyard_web.rooms.results import Tally, results_in, summed, tallies_of


class Totals(NamedTuple):
    room: str
    months: Mapping[str, tuple[str, tuple[Tally, ...]]]  # each with its book's digest


class _Totals(Kind[Totals]):
    name, title, race = "standings", phrase("Some data"), Race.LAST
    is_backed_up = False  # the books give them again

    def name_of(self, totals: Totals) -> str:
        return totals.room

    def read(self, document: Document) -> Totals:
        def tally(value: Any) -> Tally:
            game, member, name, *counts = check.row(value, "a tally", len(Tally._fields))
            who = check.token(game), read_id(member), check.read_name(name)
            return Tally(*who, *map(read_count, counts))

        def month(value: Any) -> tuple[str, tuple[Tally, ...]]:
            digest, tallies = check.row(value, "a month", 2)
            return check.token(digest), check.each(tallies, "the tallies", tally, 100_000)

        months = check.mapping(document.get("months"), "the months").items()
        return Totals(read_id(document.get("room")), {name: month(each) for name, each in months})

    def is_at_hand(self, _totals: Totals) -> bool:
        return False


TOTALS = _Totals()


async def of_all_time(store: Store, ledger: Ledger, pace: Pace) -> list[Tally]:
    room, months = ledger.room, {}
    known = (await store.fetch(TOTALS, room.id) or Totals(room.id, {})).months
    for month in months_in(room.books, RESULTS):
        if month in known and known[month][0] == room.books[f"{RESULTS}-{month}"].digest:
            months[month] = known[month]
        else:
            book = await ledger.book(f"{RESULTS}-{month}")
            months[month] = book.mark.digest, tuple(tallies_of(results_in(book)))
            await pace.after()
    if ledger.room.key:
        store.put(TOTALS, Totals(room.id, months))
    return summed(tally for _digest, tallies in months.values() for tally in tallies)
