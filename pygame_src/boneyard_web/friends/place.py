"""This device's place at a table: its copy, whose seat it has, and what has been seen and sent."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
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
from boneyard_web.friends.log import Log, is_kept
from boneyard_web.friends.message import MAX_HEADS, Message, Progress, read_progress
from boneyard_web.friends.start import read_start
from boneyard_web.friends.table import Player, SharedTable
from boneyard_web.friends.terms import (
    MAX_COUNT,
    SECRET_BYTES,
    Kind,
    Presence,
    read_count,
    read_digits,
    table_id,
)
from boneyard_web.storage.players import read_id

OLD_NEWS = "format-1"  # stands for what was unsent in that format
_MOST_LISTED = 100_000


class Place(NamedTuple):
    secret: bytes
    table: SharedTable
    key: bytes = b""  # private, once this device has a seat or has asked for one
    owner: str = ""  # the id of the player here whose history and scores it goes to
    when: int = 0  # of the last move
    shown: tuple[int, int] = (1, 1)  # the match and round that the player has come to
    ended: int = -1  # the last match whose end they have seen; 0 for a table that never began
    read: frozenset[str] = frozenset()  # the ids of notes
    unsent: frozenset[str] = frozenset()  # the ids of events made here, until a relay has had them
    others: Mapping[str, Progress] = {}  # by holder, as they last said
    marks: Mapping[str, int] = {}  # by relay, the time before which it has nothing of use
    is_removed: bool = False  # and is kept only until the others have been told

    @property
    def me(self) -> Player | None:
        """If they have a chair."""
        return self.table.me

    @property
    def player(self) -> str:
        return self.me.id if self.me else self.table.holder

    @property
    def is_kept(self) -> bool:
        """Merely to look at a table stores and sends nothing."""
        return bool(self.key or self.table.old_seat)

    @property
    def is_unsent(self) -> bool:
        """Once the host has cancelled, nobody needs to hear from a guest."""
        is_moot = self.table.is_cancelled and self.player != self.table.terms.host
        return bool(self.unsent) and not is_moot

    @property
    def is_claiming(self) -> bool:
        """Or has been allowed a computer's seat, and waits for the next deal."""
        table = self.table
        claims = [note for note in table.roll.told(Kind.CLAIMED) if note.author == table.holder]
        if self.me or not claims or table.roll.told(Kind.RETURNED, claims[-1].id):
            return False
        is_waiting = (
            table.chairs.count(about := claims[-1].about) and table.holder in table.speakers
        )
        is_next = is_waiting and table.chairs.index(about) in table.line_up.away
        return claims[-1] in table.requests or bool(is_next)

    @property
    def is_spent(self) -> bool:
        """There is nothing more here for this device's player to do."""
        table, me = self.table, self.me
        if table.imposed_on_me:
            return False
        if me is None:
            return not self.is_claiming
        if table.wants_rematch(me):
            return False
        return table.is_cancelled or table.has_resigned(me) or table.is_over

    @property
    def is_unfinished(self) -> bool:
        """Until its end has been seen here, and all that was done here has been sent."""
        is_seen = self.is_removed or (self.is_spent and self.ended >= self.table.match)
        return self.is_kept and (self.is_unsent or not is_seen)

    def with_end_seen(self) -> "Place":
        return self._replace(ended=self.table.match)

    def settled(self) -> "Place":
        table = self.table.settled()
        return (
            self
            if table is self.table
            else self._replace(table=table, unsent=self.unsent & table.log.ids)
        )

    def message(self, events: Iterable[Event] = ()) -> Message:
        table = self.table
        return Message(
            table.holder, Progress(table.floor, table.log.heads), tuple(events), table.log.offers
        )

    def with_progress(self, holder: str, progress: Progress) -> "Place":
        log, known = self.table.log, self.others.get(holder, Progress())
        if holder not in self.table.speakers or holder == self.table.holder:
            return self
        heads = log.ids & {*known.heads, *progress.heads}
        cited = (log[name].events[h].parents for name in log.books for h in heads & log[name].ids)
        heads -= log.past(parent for parents in cited for parent in parents)
        both = Progress(max(known.floor, progress.floor), tuple(sorted(heads)[:MAX_HEADS]))
        return self._replace(others={**self.others, holder: both})

    def lacked_by(self, progress: Progress) -> list[Event]:
        had = self.table.log.past(progress.heads)
        return [e for e in self.table.log if e.id not in had and is_kept(e.book, progress.floor)]

    def lacked(self) -> list[Event]:
        """All that somebody who is playing, or has yet to sit down, may not have."""
        table, ids = self.table, set(self.unsent)
        if not (table.is_dealt or table.is_full):
            return list(table.log)
        for player in table.players:
            if player.holder != table.holder and player.presence is Presence.HERE:
                floor, heads = self.others.get(player.holder, Progress())
                key = table.roll.keys.get(player.holder)
                own = tuple(event.id for event in table.log if event.author == key)
                ids.update(event.id for event in self.lacked_by(Progress(floor, heads + own)))
        return [event for event in table.log if event.id in ids]

    def merged(self, other: "Place") -> "Place":
        """With another tab's, or a backup's. Raises ValueError if that cannot be this table."""
        holder = max(self, other, key=lambda place: (bool(place.me), bool(place.key)))
        ours, theirs = self.table, other.table
        check.require(ours.terms == theirs.terms, "the table's terms")
        is_same = self.key == other.key
        table = replace(
            holder.table,
            log=ours.log.plus(theirs.log, theirs.log.offers),
            base=max(ours.base, theirs.base, key=lambda base: base.serial if base else 0),
            findings=ours.findings.plus(theirs.findings) if is_same else holder.table.findings,
            old=merged(ours.old, theirs.old) if theirs.old else ours.old,
            closed={**theirs.closed, **ours.closed},
        ).trimmed()
        # What both have, and either has seen sent, was sent.
        unsent = {
            each for p, q in ((self, other), (other, self)) for each in p.unsent - q.table.log.ids
        }
        return holder._replace(
            table=table,
            when=max(self.when, other.when),
            shown=max(self.shown, other.shown),
            ended=max(self.ended, other.ended),
            read=self.read | other.read,
            unsent=(table.log.ids & unsent) | (self.unsent & other.unsent),
        )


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
        others, marks = (check.mapping(get(name, {}), name).items() for name in ("others", "marks"))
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
        )
        check.require(self.name_of(place) == table_id(place.secret), "the table's id")
        check.require(bool(place.key) == bool(place.table.own), "the key")
        # Format 1 counted what was unsent. Its news goes with the key that is then announced.
        is_behind = read_count(get("made", 0)) > read_count(get("sent", 0))
        return place._replace(unsent=frozenset([OLD_NEWS])) if is_behind else place

    def is_at_hand(self, place: Place) -> bool:
        return place.is_unfinished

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
    )
    check.require(table.roll.is_known, "the table")
    check.require(table.base is None or table.base.fits(table.terms), "the start of a round")
    try:
        table.notes  # noqa: B018 - everything else is worked out on the way to these
    except LookupError as fault:
        raise check.DamagedError("its findings do not fit its rounds") from fault
    return table


PLACES, HOSTS_VALUES = _Places(), _HostsValues()
