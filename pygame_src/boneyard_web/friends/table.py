"""A table with friends as this device has it: its log, and all that follows from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from boneyard.core.levels import LEVELS
from boneyard_web.friends import line_ups
from boneyard_web.friends.appeals import Appeal
from boneyard_web.friends.course import Course, Stage
from boneyard_web.friends.deals import Deals
from boneyard_web.friends.events import ROLL, TALK
from boneyard_web.friends.findings import Findings
from boneyard_web.friends.format_1.table import OldTable
from boneyard_web.friends.log import Log, is_kept
from boneyard_web.friends.roll import Note, Roll, roll_of
from boneyard_web.friends.start import UNSEALED, Start
from boneyard_web.friends.terms import MAX_COUNT, OPEN, Kind, Presence, Terms

_UNTOLD = {Kind.NAMED, Kind.UNSEATED, Kind.WELCOMED, Kind.CHOSE, Kind.STARTING}
_UNTOLD |= {Kind.WAKEABLE, Kind.UNWAKEABLE, Kind.MEMBER, Kind.ENDED, Kind.TIMED_OUT}


class Player(NamedTuple):
    id: str
    person: str  # the same at all their tables
    name: str
    holder: str  # the id of whose key plays for them
    presence: Presence


@dataclass(frozen=True)
class SharedTable:
    log: Log = field(default_factory=Log)
    base: Start | None = None  # where the log takes up. It never goes back
    findings: Findings = Findings()  # noqa: RUF009
    own: bytes = b""  # this device's public key, once it has one
    old: OldTable | None = None  # as format 1 left it here
    old_seat: str = ""  # the id of this device's player there
    # By deal, the heads of its book once the table had played on. No later event counts there.
    closed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    followed: frozenset[str] = frozenset()  # the ids of the notes that have changed its line-up

    @cached_property
    def roll(self) -> Roll:
        return roll_of(self.log[ROLL], self.old, self.own)

    @property
    def terms(self) -> Terms:
        return self.roll.terms

    @property
    def holder(self) -> str:
        """This device's id, if it has one."""
        if self.old_seat and self.old_seat not in self.roll.announced:
            return self.old_seat
        return self.roll.holder_of(self.own) if self.own else ""

    @property
    def is_dealt(self) -> bool:
        return bool(self.base or self.roll.first_start)

    @cached_property
    def course(self) -> Course:
        if (base := self.base or self.roll.first_start) is None:
            raise LookupError("the table has not been dealt")
        deals = Deals(self.roll, self.log.cut(self.closed), self.holder)
        return Course(deals, self.findings, base, self.followed)

    @property
    def latest(self) -> Stage:
        return self.course.latest

    @cached_property
    def line_up(self) -> Start:
        return self.course.line_up

    @property
    def match(self) -> int:
        return self.latest.start.match if self.is_dealt else 0

    @property
    def is_over(self) -> bool:
        return self.is_dealt and self.latest.is_last

    @property
    def floor(self) -> int:
        """The serial of the first deal that is kept."""
        return self.base.serial if self.base and self.base.serial > 1 else UNSEALED

    def settled(self) -> Self:
        """With the rounds that are past changing closed, and without those that nobody needs."""
        if not self.is_dealt:
            return self
        base = self.course.base if self.course.base.serial != UNSEALED else self.base
        closing = {name: self.log[name].heads for name in self.course.played_on_from}
        closed, followed = {**closing, **self.closed}, self.course.followed
        if (base, closed, followed) == (self.base, self.closed, self.followed):
            return self
        return replace(self, base=base, closed=closed, followed=followed).trimmed()

    def trimmed(self) -> Self:
        floor = self.floor
        closed = {name: heads for name, heads in self.closed.items() if is_kept(name, floor)}
        return replace(
            self, log=self.log.since(floor), findings=self.findings.since(floor), closed=closed
        )

    # Its people.

    @property
    def chairs(self) -> tuple[str, ...]:
        return self.line_up.chairs if self.is_dealt else self.roll.chairs

    @property
    def chairs_for_people(self) -> int:
        return sum(chair not in LEVELS for chair in self.chairs)

    @property
    def is_full(self) -> bool:
        return OPEN not in self.chairs

    @property
    def is_ready(self) -> bool:
        """To be started."""
        return (
            self.is_full and self.chairs_for_people > 1 and not (self.is_dealt or self.is_cancelled)
        )

    @property
    def starts_itself(self) -> bool:
        """Once it is full. More than two people may first want to change places."""
        return self.chairs_for_people <= 2 or self.roll.starts_when_full

    @property
    def is_cancelled(self) -> bool:
        host = self.roll.guests.get(self.terms.host)
        return not self.is_dealt and bool(host and host.has_left)

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """Once it is dealt, only those with chairs."""
        roll, players = self.roll, []
        for who, guest in roll.guests.items():
            holder, presence = who, Presence.GONE if guest.has_left else Presence.HERE
            if self.is_dealt:
                if who not in self.chairs:
                    continue
                holder = self.line_up.holders[chair := self.chairs.index(who)]
                presence = Presence.AWAY if chair in self.line_up.away else Presence.HERE
                presence = Presence.GONE if roll.has_left(holder) else presence
            name = roll.name_of(guest, who, holder)
            players.append(Player(who, guest.person, name, holder, presence))
        return tuple(players)

    def player(self, player_id: str) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    @property
    def me(self) -> Player | None:
        """If this device has a chair."""
        seated = (player for player in self.players if player.id in self.chairs)
        return next((player for player in seated if player.holder == self.holder), None)

    def is_playing(self, player: Player) -> bool:
        """In person, in this match."""
        return player.presence is Presence.HERE and not self.has_resigned(player)

    def has_resigned(self, player: Player) -> bool:
        return self.is_dealt and self.roll.has_resigned(player.holder, self.match)

    def has_moved(self, player: Player) -> bool:
        return self.is_dealt and self.latest.has_moved(self.chairs.index(player.id))

    @property
    def is_called_off(self) -> bool:
        """Between strangers, a match that ends before both have moved has no result."""
        return self.roll.is_between_strangers and self.is_over and not self.latest.has_begun

    @property
    def late(self) -> Player | None:
        """The stranger who has lost this match on time."""
        is_given_up = self.is_dealt and self.latest.losers and not self.latest.verdict
        return self.player(self.roll.late_in(self.match) or "") if is_given_up else None

    def wants_rematch(self, player: Player) -> bool:
        return self.is_dealt and self.roll.has_agreed(player.holder, self.match + 1)

    @cached_property
    def speakers(self) -> dict[str, str]:
        """By holder, the player that each has ever been allowed to speak for."""
        players = [chair for chair in self.chairs if chair not in (OPEN, *LEVELS)]
        return line_ups.speakers(self.roll, players) if self.is_dealt else {p: p for p in players}

    # What it has been told.

    @cached_property
    def requests(self) -> list[Note]:
        """For a chair, with no answer yet."""
        if self.is_dealt:
            return line_ups.requests(self.roll, self.line_up)
        roll, guests = self.roll, {*self.chairs} - {OPEN, *LEVELS, self.terms.host}
        claims = (note for note in roll.told(Kind.CLAIMED) if note.author not in roll.guests)
        return [
            c for c in claims if c.about in guests and not line_ups.is_refused(roll, c, c.about)
        ]

    @property
    def own_requests(self) -> list[Note]:
        return [request for request in self.requests if request.author == self.holder]

    def judges(self, request: Note) -> set[str]:
        """The holders who may allow it."""
        if not self.is_dealt:
            return {self.terms.host}
        return line_ups.judges(self.roll, self.line_up, request)

    @property
    def imposed_on_me(self) -> Note | None:
        """The change that took this device's chair, if coming back can still undo it."""
        imposed = self.latest.imposed if self.is_dealt else ()
        return next((each.note for each in imposed if each.taken_from == self.holder), None)

    @property
    def appeals(self) -> list[Appeal]:
        return self.course.appeals if self.is_dealt else []

    @property
    def own_appeal(self) -> Appeal | None:
        """While it lasts, this device is alone at the round that it left."""
        return next((each for each in self.appeals if each.claim.taken_from == self.holder), None)

    @property
    def has_lost_appeal(self) -> bool:
        return bool(self.own_appeal and self.own_appeal.is_lost)

    @property
    def appeal_to_judge(self) -> Appeal | None:
        return next((a for a in self.appeals if self.holder in a.judges and not a.is_lost), None)

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        """To show, each with the player whose it is as its author."""
        roll, speakers = (
            self.roll,
            self.speakers if self.is_dealt else {p.id: p.id for p in self.players},
        )
        undone = {n.author for n in roll.told(Kind.CLAIMED) if roll.told(Kind.RETURNED, n.id)}
        undone -= {player.holder for player in self.players}
        said = filter(None, map(roll.note_of, self.log[TALK].events.values()))
        notes = [Note(n.number, n.id, *n[1:]) for n in (roll.old.notes if roll.old else ())]
        untold = {*_UNTOLD, Kind.CLAIMED}
        for note in (*roll.notes, *said):
            if note.kind is Kind.CLAIMED and note.about in speakers:
                notes.append(note._replace(author=note.about, about=""))
            elif note.author in speakers.keys() - undone and note.kind not in untold:
                notes.append(note._replace(author=speakers[note.author]))
        return tuple(sorted(notes))

    @property
    def next_number(self) -> int:
        last = max([self.roll.last_number, *(note.number for note in self.notes[-1:])])
        return min(last + 1, MAX_COUNT)
