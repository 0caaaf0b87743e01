"""How places at tables are stored."""

from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import kind as records
from boneyard_web.database import schema as check
from boneyard_web.database.kind import NewId, newest_first
from boneyard_web.database.schema import Document
from boneyard_web.friends import KIND
from boneyard_web.friends.events import (
    MAX_EVENT,
    Event,
    Played,
    Started,
    read_bytes,
    read_event,
    spelt,
)
from boneyard_web.friends.findings import Findings, read_findings
from boneyard_web.friends.format_1.document import read_table, write_table
from boneyard_web.friends.format_1.merging import merged
from boneyard_web.friends.log import Log
from boneyard_web.friends.message import read_progress
from boneyard_web.friends.place import OLD_NEWS, Place
from boneyard_web.friends.start import read_start
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import (
    MAX_COUNT,
    MAX_TEXT,
    SECRET_BYTES,
    read_count,
    read_digits,
    table_id,
)
from boneyard_web.storage.players import read_id

_MOST_LISTED = 100_000


class _Places(records.Kind[Place]):
    name, title = KIND, phrase("A table with friends")

    def name_of(self, place: Place) -> str:
        return place.table.terms.id

    def write(self, place: Place) -> Document:
        table, fields = place.table, place._asdict()
        return fields | {
            "secret": place.secret.hex(),
            "key": place.key.hex(),
            "own": table.own.hex(),
            "events": [event.line for event in table.log],
            "offers": {move: spelt(offer) for move, offer in sorted(table.log.offers.items())},
            "base": table.base,
            "findings": table.findings,
            "closed": table.closed,
            "followed": sorted(table.followed),
            "table": write_table(table.old) if table.old else None,
            "player": table.old_seat,
            "read": sorted(place.read),
            "unsent": sorted(place.unsent),
        }

    def read(self, document: Document) -> Place:
        """One of format 1 has only a `table` and a `player`, in place of a log and a key."""

        def ids(name: str) -> frozenset[str]:
            return frozenset(check.each(get(name, []), f"'{name}'", check.token, _MOST_LISTED))

        get = document.get
        match, round_number = map(read_count, check.row(get("shown"), "the round", 2))
        others, marks, woken = (
            check.mapping(get(name, {}), name).items() for name in ("others", "marks", "woken")
        )
        place = Place(
            bytes.fromhex(read_digits(get("secret"), "the secret", 2 * SECRET_BYTES)),
            _read_table(document),
            _read_key(get("key", "")),
            read_id(get("owner")),
            check.moment(get("when")),
            (match, round_number),
            check.whole(get("ended"), "the match", -1, MAX_COUNT),
            ids("read"),
            ids("unsent"),
            {holder: read_progress(progress) for holder, progress in others},
            {relay: check.moment(time) for relay, time in marks},
            check.flag(get("is_removed"), "'is_removed'"),
            check.flag(get("is_shared", True), "'is_shared'"),
            check.flag(get("is_followed", False), "'is_followed'"),
            check.text(get("wake_address", ""), "the address", MAX_TEXT),
            {holder: check.text(summons, "a summons", MAX_TEXT) for holder, summons in woken},
            check.flag(get("is_muted", False), "'is_muted'"),
        )
        check.require(self.name_of(place) == table_id(place.secret), "the table's id")
        check.require(bool(place.key) == bool(place.table.own), "the key")
        # Format 1 counted what was unsent. Its news goes with the key that is then announced.
        is_behind = read_count(get("made", 0)) > read_count(get("sent", 0))
        return place._replace(unsent=frozenset([OLD_NEWS])) if is_behind else place

    def is_at_hand(self, place: Place) -> bool:
        return place.is_unfinished or place.is_followed

    def players(self, place: Place) -> tuple[str, ...]:
        return (place.owner,)

    def with_ids(self, place: Place, new_id: NewId) -> Place:
        return place._replace(owner=new_id(place.owner))

    def outlives_players(self, place: Place) -> bool:
        """Friends may be waiting at it."""
        return place.is_unfinished

    def merged(self, ours: Place, theirs: Place) -> Place:
        """A friend's backup never gives this device that friend's seat."""
        return ours.merged(theirs)._replace(owner=ours.owner)

    def as_restored(self, place: Place) -> Place:
        """That was another browser's, which this one must not withdraw."""
        return place._replace(wake_address="")

    def is_fork(self, _before: Place, first: Place, second: Place) -> bool:
        def choices(place: Place, ids: frozenset[str]) -> dict[str, object]:
            """By the position at which each was made."""
            own = [e.body for e in place.table.log if e.id in ids and e.author == place.table.own]
            starts = [("", body) for body in own if isinstance(body, Started)]
            return dict([*starts, *((b.after, b.move) for b in own if isinstance(b, Played))])

        stored = first.table.log.ids
        made, new = choices(first, stored), choices(second, second.unsent - stored)
        has_two_keys = bool(first.key and second.key) and first.key != second.key
        return has_two_keys or any(made.get(at, choice) != choice for at, choice in new.items())

    def rank(self, place: Place) -> int:
        return newest_first(place.when)


class HostsValue(NamedTuple):
    """Marks the one browser that may start a table, so that it is not started twice."""

    table: str  # its id
    value: str  # format 1 dealt from it


class _HostsValues(records.Kind[HostsValue]):
    name, title = "value", _Places.title
    is_backed_up = False

    def name_of(self, kept: HostsValue) -> str:
        return kept.table

    def read(self, document: Document) -> HostsValue:
        return HostsValue(*(check.token(document.get(name), name) for name in HostsValue._fields))


def _read_key(value: Any) -> bytes:
    return b"" if value == "" else bytes.fromhex(read_digits(value, "a key", 64))


def _read_table(document: Document) -> SharedTable:
    def event(line: Any) -> Event:
        return read_event(check.text(line, "an event", MAX_EVENT))

    get = document.get
    events = check.each(get("events", []), "the events", event, _MOST_LISTED)
    offers, closed = (check.mapping(get(name, {}), name) for name in ("offers", "closed"))
    table = SharedTable(
        Log().plus(events, {move: read_bytes(offer) for move, offer in offers.items()}),
        None if get("base") is None else read_start(get("base")),
        read_findings(get("findings")) if "findings" in document else Findings(),
        _read_key(get("own", "")),
        None if get("table") is None else merged(None, read_table(get("table"))),
        "" if get("player") == "" else read_digits(get("player"), "the player"),
        {
            name: check.each(heads, name, check.token, _MOST_LISTED)
            for name, heads in closed.items()
        },
        frozenset(check.each(get("followed", []), "the changes", check.token, _MOST_LISTED)),
    )
    check.require(table.roll.is_known, "the table")
    check.require(table.base is None or table.base.fits(table.terms), "the start of a round")
    try:
        table.notes  # noqa: B018 - everything else is worked out on the way to these
    except LookupError as fault:
        raise check.DamagedError("its findings do not fit its rounds") from fault
    return table


PLACES, HOSTS_VALUES = _Places(), _HostsValues()
