"""Who is at a table, and what they have told it. This is all that the roll says by itself."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from boneyard.core.levels import LEVELS
from boneyard_web.friends.events import (
    Carried,
    Event,
    Invited,
    Sat,
    Seated,
    Started,
    Told,
    id_of,
)
from boneyard_web.friends.format_1.merging import merged
from boneyard_web.friends.format_1.position import opener_of
from boneyard_web.friends.format_1.table import OldTable
from boneyard_web.friends.log import Book
from boneyard_web.friends.start import UNSEALED, Start
from boneyard_web.friends.terms import OPEN, SECRET_BYTES, Kind, Presence, Terms
from boneyard_web.sealing.arithmetic import digest


class Note(NamedTuple):
    """Something said, or something that the table is told."""

    number: int
    id: str
    author: str  # a holder's id. Until a seat is claimed, that is its player's
    kind: Kind
    text: str = ""
    about: str = ""  # a player's id


class Guest(NamedTuple):
    """Someone who has asked for a chair. So has the host."""

    person: str
    name: str
    number: int  # as they last sat down
    has_left: bool = False  # before the deal


def secret_for(host_key: bytes, salt: str) -> bytes:
    """So that nobody else can say what the table's terms are."""
    return digest("secret", host_key, salt)[:SECRET_BYTES]


class Roll:
    def __init__(self, book: Book, kept: OldTable | None, own: bytes) -> None:
        """`kept` is this device's copy of a table of format 1, and `own` its public key."""
        self._events, self._own = book.rooted, own
        invited = (e.body.terms for e in self._events if isinstance(e.body, Invited))
        self._terms = next(invited, None)
        self.announced = {} if self._terms else self._announcements(kept)
        self._holders = {event.author: player for player, event in self.announced.items()}
        self.keys = {self.holder_of(event.author): event.author for event in self._events}
        self.old = None if self._terms else self._carried_table(kept)

    @property
    def is_known(self) -> bool:
        return bool(self._terms or self.old)

    @property
    def terms(self) -> Terms:
        if terms := self._terms or (self.old and self.old.terms):
            return terms
        raise LookupError("the table's terms have not been heard")

    def holder_of(self, key: bytes) -> str:
        return self._holders.get(key) or id_of(key)

    def note_of(self, event: Event) -> Note | None:
        if not isinstance(told := event.body, Told):
            return None
        return Note(told.number, event.id, self.holder_of(event.author), *told[1:])

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        return tuple(sorted(filter(None, map(self.note_of, self._events))))

    def told(self, kind: Kind, text: str | None = None) -> list[Note]:
        return [note for note in self._by_kind[kind] if text in (None, note.text)]

    @cached_property
    def last_number(self) -> int:
        numbered = (e.body for e in self._events if isinstance(e.body, Sat | Seated | Told))
        old = self.old.notes if self.old else ()
        return max([0, *(each.number for each in numbered), *(note.number for note in old)])

    @cached_property
    def guests(self) -> dict[str, Guest]:
        """By id, in the order in which they came."""
        old = self.old.players if self.old else ()
        guests = {p.id: Guest(p.person, p.name, 0, p.presence is Presence.GONE) for p in old}
        for event in self._events:
            if isinstance(sat := event.body, Sat):
                guests[self.holder_of(event.author)] = Guest(sat.person, sat.name, sat.number)
        unseated = (note for note in self.told(Kind.UNSEATED) if note.author == self.terms.host)
        goings = [(n.author, n) for n in self.told(Kind.LEFT)] + [(n.about, n) for n in unseated]
        for who, note in goings:
            if who in guests and note.number > guests[who].number:
                guests[who] = guests[who]._replace(has_left=True)
        return guests

    @cached_property
    def seating(self) -> tuple[str, ...]:
        """As the host has it."""
        terms = self.terms
        chairs = self.old.seating.chairs if self.old else (terms.host, *[OPEN] * (terms.size - 1))
        for seated in sorted(e.body for e in self._by_host if isinstance(e.body, Seated)):
            people = [chair for chair in seated.chairs if chair not in (OPEN, *LEVELS)]
            if len(seated.chairs) == terms.size and len(set(people)) == len(people):
                chairs = seated.chairs
        return chairs

    @cached_property
    def chairs(self) -> tuple[str, ...]:
        """Before the deal. A guest whom the host has yet to seat takes the first open one."""
        staying = [who for who, guest in self.guests.items() if not guest.has_left]
        kept = [each if each in (*LEVELS, *staying) else OPEN for each in self.seating]
        waiting = (each for each in staying if each not in kept)
        return tuple(chair or next(waiting, OPEN) for chair in kept)

    @cached_property
    def first_start(self) -> Start | None:
        for event in self._by_host:
            if isinstance(event.body, Started):
                start = Start.first(self.terms, *event.body)
                if start.fits(self.terms) and {*start.chairs} <= {*LEVELS, *self.guests}:
                    return start
        return _unsealed_start(self.old) if self.old and self.old.is_dealt else None

    def has_resigned(self, holder: str, match: int) -> bool:
        old = self.old.player(holder) if self.old else None
        resigned = (note.author for note in self.told(Kind.RESIGNED, str(match)))
        return holder in resigned or bool(old and old.resigned == match)

    def has_agreed(self, holder: str, match: int) -> bool:
        """To play that rematch."""
        old = self.old.player(holder) if self.old else None
        agreed = (note.author for note in self.told(Kind.REMATCH, str(match)))
        return holder in agreed or bool(old and old.agreed >= match)

    def has_left(self, holder: str) -> bool:
        kinds = Kind.LEFT, Kind.RETURNED, Kind.REMATCH
        if own := [note for note in self.notes if note.author == holder and note.kind in kinds]:
            return own[-1].kind is Kind.LEFT
        old = self.old.player(holder) if self.old else None
        return bool(old and old.presence is Presence.GONE)

    @cached_property
    def _by_kind(self) -> dict[Kind, list[Note]]:
        return {kind: [note for note in self.notes if note.kind is kind] for kind in Kind}

    @property
    def _by_host(self) -> list[Event]:
        return [event for event in self._events if self.holder_of(event.author) == self.terms.host]

    def _announcements(self, kept: OldTable | None) -> dict[str, Event]:
        """For each seat of format 1, the one whose key stands: the first that was heard here.

        A device that has welcomed none goes by the others' welcomes, which cannot be backdated.
        """
        rivals, welcomes, seats = defaultdict(list), defaultdict(set), dict[bytes, str]()
        for event in self._events:
            if isinstance(body := event.body, Carried) and event.author not in seats:
                if (kept or body.table).player(body.player):
                    rivals[body.player].append(event)
                    seats[event.author] = body.player
            elif isinstance(body, Told) and body.kind is Kind.WELCOMED:
                welcomes[body.text].add(event.author)

        def standing(event: Event) -> tuple[bool, int, bool]:
            by = welcomes[id_of(event.author)]
            others = {seats[key] for key in by if key in seats} - {seats[event.author]}
            return self._own in by, len(others), event.author == self._own

        return {player: max(events, key=standing) for player, events in rivals.items()}

    def _carried_table(self, kept: OldTable | None) -> OldTable | None:
        """Once all have announced their copies, only those count, so that every device agrees."""
        events: Iterable[Event] = self.announced.values()
        if not (self.announced or kept):  # a new guest has brought the invitation
            events = [event for event in self._events if isinstance(event.body, Carried)][:1]
        copies = [event.body.table for event in events if isinstance(event.body, Carried)]
        if kept:
            staying = {player.id for player in kept.players if player.presence is not Presence.GONE}
            is_complete = copies and staying <= self.announced.keys()
            copies.insert(0, copies[0]._replace(notes=kept.notes) if is_complete else kept)
        table = None
        for copy in copies:
            with suppress(ValueError):
                table = merged(table, copy)
        return table


roll_of = lru_cache(maxsize=64)(Roll)


def _unsealed_start(old: OldTable) -> Start:
    chairs, moves = old.seating.chairs, old.moves
    people = sorted(old.players, key=lambda player: player.id != old.terms.host)
    away = (chairs.index(p.id) for p in people if p.presence is not Presence.HERE)
    start = Start.first(old.terms, chairs, tuple(chairs.index(player.id) for player in people))
    return start._replace(
        away=tuple(sorted(away)),
        serial=UNSEALED,
        match=moves.match,
        earlier=moves.earlier,
        leader=moves.leader,
        opener=opener_of(old),
    )
