"""Who is at a table, and what they have told it. This is all that the roll says by itself."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from boneyard.core.levels import LEVELS
from boneyard_web.friends.events import (
    Carried,
    Event,
    Invited,
    Paired,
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
from boneyard_web.friends.made_up_names import made_up_name
from boneyard_web.friends.start import UNSEALED, Start
from boneyard_web.friends.terms import OPEN, SECRET_BYTES, Kind, Presence, Terms
from boneyard_web.sealing.arithmetic import digest
from boneyard_web.ui.names import MAX_NAME, tidy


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
    replaces: str = ""  # the id that they had in another browser


def secret_for(host_key: bytes, salt: str) -> bytes:
    """So that nobody else can say what the table's terms are."""
    return digest("secret", host_key, salt)[:SECRET_BYTES]


class Roll:
    def __init__(self, book: Book, kept: OldTable | None, own: bytes) -> None:
        """`kept` is this device's copy of a table of format 1, and `own` its public key."""
        self._book, self._events, self._own = book, book.rooted, own
        first = next((e.body for e in self._events if isinstance(e.body, Invited | Paired)), None)
        self._terms = first.terms if first else None
        self.paired_with = first.guest if isinstance(first, Paired) else b""
        self.announced = {} if self._terms else self._announcements(kept)
        self._holders = {event.author: player for player, event in self.announced.items()}
        self.keys = {self.holder_of(event.author): event.author for event in self._events}
        self.old = None if self._terms else self._carried_table(kept)

    @property
    def is_known(self) -> bool:
        return bool(self._terms or self.old)

    @property
    def is_between_strangers(self) -> bool:
        return bool(self.paired_with)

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

    def told(self, kind: Kind, text: str | None = None) -> Sequence[Note]:
        return self._index.get((kind, text), ())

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
                name = made_up_name(event.author) if self.is_between_strangers else sat.name
                guests[self.holder_of(event.author)] = Guest(sat.person, name, sat.number)
        seated = {chair for _event, chairs in self._seatings for chair in chairs}
        for claim in self.told(Kind.CLAIMED):  # which the host grants by seating them
            if claim.author in seated - guests.keys() and (was := guests.get(claim.about)):
                name = self.name_of(was, claim.about)
                guests[claim.author] = Guest(was.person, name, claim.number, replaces=claim.about)
        unseated = (note for note in self.told(Kind.UNSEATED) if note.author == self.terms.host)
        goings = [(n.author, n) for n in self.told(Kind.LEFT)] + [(n.about, n) for n in unseated]
        for who, note in goings:
            if who in guests and note.number > guests[who].number:
                guests[who] = guests[who]._replace(has_left=True)
        return guests

    def name_of(self, guest: Guest, *holders: str) -> str:
        named = (note for note in self.told(Kind.NAMED) if note.author in holders)
        names = [tidy(note.text)[:MAX_NAME] for note in named if note.number > guest.number]
        return [guest.name, *names][-1]

    @property
    def seating(self) -> tuple[str, ...]:
        """As the host has it."""
        if self._seatings:
            return self._seatings[-1][1]
        terms = self.terms
        return self.old.seating.chairs if self.old else (terms.host, *[OPEN] * (terms.size - 1))

    @cached_property
    def chairs(self) -> tuple[str, ...]:
        """Before the deal: the host's seating, and then the guests that it had not heard from."""
        staying = {who: guest for who, guest in self.guests.items() if not guest.has_left}
        chairs = tuple(each if each in (*LEVELS, *staying) else OPEN for each in self.seating)
        heard = self._book.past(event for event, _chairs in self._seatings[-1:])
        numbers = [*map(str, range(len(chairs)))]
        for note in self.told(Kind.CHOSE):
            is_new = note.author in staying and note.number >= staying[note.author].number
            if is_new and note.id not in heard and note.text in numbers:
                chairs = _with_guest(self.terms, chairs, note.author, int(note.text))
        waiting = (each for each in staying if each not in chairs)
        return tuple(chair or next(waiting, OPEN) for chair in chairs)

    @property
    def starts_when_full(self) -> bool:
        told = [note.text for note in self.told(Kind.STARTING) if note.author == self.terms.host]
        return any(told[-1:])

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
        is_late = holder == self.late_in(match)
        return holder in resigned or is_late or bool(old and old.resigned == match)

    def late_in(self, match: int) -> str | None:
        """The stranger who ran out of time. If each says so of the other, each believes itself."""
        pair = {self.terms.host, id_of(self.paired_with)}
        claimers = {note.author for note in self.told(Kind.TIMED_OUT, str(match))}
        claimers -= {note.author for note in self.told(Kind.RESIGNED, str(match))}
        if not (self.is_between_strangers and claimers):
            return None
        return min(pair - (claimers & {id_of(self._own)} or claimers), default=None)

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

    def wake_addresses(self, holder: str) -> list[str]:
        """One for each of their devices that has asked, the latest last."""
        kinds = Kind.WAKEABLE, Kind.UNWAKEABLE
        last = {n.text: n for n in self.notes if n.author == holder and n.kind in kinds}
        return [note.text for note in sorted(last.values()) if note.kind is Kind.WAKEABLE]

    @cached_property
    def _seatings(self) -> list[tuple[str, tuple[str, ...]]]:
        """The host's, each with the id of its event. The last stands."""
        found = []
        for event, seated in ((e.id, e.body) for e in self._by_host if isinstance(e.body, Seated)):
            people = [chair for chair in seated.chairs if chair not in (OPEN, *LEVELS)]
            if len(seated.chairs) == self.terms.size and len(set(people)) == len(people):
                found.append((event, seated.chairs))
        return found

    @cached_property
    def _index(self) -> dict[tuple[Kind, str | None], list[Note]]:
        found = defaultdict[tuple[Kind, str | None], list[Note]](list)
        for note in self.notes:
            found[note.kind, None].append(note)
            found[note.kind, note.text].append(note)
        return found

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


def _with_guest(terms: Terms, chairs: tuple[str, ...], guest: str, wanted: int) -> tuple[str, ...]:
    """Where two newcomers want one chair, the second gets another, on that side if there is one."""
    side, free = terms.rules.side, [n for n, chair in enumerate(chairs) if chair == OPEN]
    if not free or (guest in chairs and wanted not in free):
        return chairs
    taken = min(free, key=lambda n: (n != wanted, side(n) != side(wanted)))
    return tuple(guest if n == taken else OPEN if c == guest else c for n, c in enumerate(chairs))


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
