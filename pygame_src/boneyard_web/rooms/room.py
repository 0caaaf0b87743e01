"""This device's copy of a room, with whose membership it has, and how that is stored."""

from collections.abc import Mapping
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind
from boneyard_web.database.schema import Document
from boneyard_web.friends.events import read_id
from boneyard_web.friends.terms import MAX_TEXT, SECRET_BYTES, read_digits
from boneyard_web.rooms import KIND
from boneyard_web.rooms.books import Mark, mark_of, read_index, shared
from boneyard_web.rooms.entries import Entry, read_entries, read_epoch
from boneyard_web.rooms.locks import check_of
from boneyard_web.rooms.register import Member, Register
from boneyard_web.sealing.arithmetic import digest, is_private_key

MOST_UNREAD = 99
WAKE_ID = 16  # digits of a room's id, which is all that a wake says


class Room(NamedTuple):
    id: str  # its maker's, as a member
    secret: bytes
    epoch: int  # how often the secret had changed by then
    register: Register = Register()
    books: Mapping[str, Mark] = {}
    key: bytes = b""  # private, once this device has joined. Until then nothing is stored
    member: str = ""  # the id of that key
    unsent: tuple[Entry, ...] = ()  # written here, until a relay has given them back
    marks: Mapping[str, int] = {}  # by relay, the time of the last whole register there
    said_at: tuple[int, ...] = ()  # the times of the others' latest messages
    read_at: int = 0
    wants_waking: bool = False
    wake_address: str = ""  # that this device has put on the member's card

    @property
    def title(self) -> str:
        return self.register.charter.title if self.register.charter else ""

    @property
    def me(self) -> Member | None:
        return None if self.is_shut_out else self.register.members.get(self.member)

    @property
    def is_maker(self) -> bool:
        return self.member == self.id

    @property
    def is_shut_out(self) -> bool:
        """The secret has changed, and this device has not been given the new one."""
        lock = self.register.lock
        return bool(lock and lock.epoch >= self.epoch and lock.check != check_of(self.secret))

    @property
    def is_leaving(self) -> bool:
        """It is kept only until the others have been told."""
        known = self.register.everyone.get(self.member)
        return bool(known and known.card.has_left)

    @property
    def unread(self) -> int:
        return sum(time > self.read_at for time in self.said_at)

    @property
    def state(self) -> str:
        """Equal on devices that have all the same to pass on."""
        marks = check.dump([mark_of([*self.register.entries]), sorted(shared(self.books).items())])
        return digest("room state", marks).hex()[:16]


class _Rooms(Kind[Room]):
    name, title = KIND, phrase("A room")

    def name_of(self, room: Room) -> str:
        return room.id

    def write(self, room: Room) -> Document:
        return room._asdict() | {
            "secret": room.secret.hex(),
            "key": room.key.hex(),
            "register": [entry.line for entry in room.register],
            "books": dict(sorted(room.books.items())),
            "unsent": [entry.line for entry in room.unsent],
        }

    def read(self, document: Document) -> Room:
        get = document.get
        marks = check.mapping(get("marks"), "the marks").items()
        room = Room(
            read_id(get("id")),
            bytes.fromhex(read_digits(get("secret"), "the secret", 2 * SECRET_BYTES)),
            read_epoch(get("epoch")),
            Register().plus(read_entries(get("register"))),
            read_index(get("books")),
            bytes.fromhex(read_digits(get("key"), "the key", 64)),
            read_id(get("member")),
            read_entries(get("unsent")),
            {relay: check.moment(time) for relay, time in marks},
            check.each(get("said_at"), "the messages", check.moment, MOST_UNREAD),
            check.moment(get("read_at")),
            check.flag(get("wants_waking"), "'wants_waking'"),
            check.text(get("wake_address"), "the address", MAX_TEXT),
        )
        check.require(is_private_key(room.key), "the key")
        return room

    def merged(self, ours: Room, theirs: Room) -> Room:
        """Another member's backup never takes this device's membership from it."""
        newest = max(ours, theirs, key=lambda room: room.epoch)
        holder = ours if ours.me or not theirs.me else theirs
        index = {**theirs.books, **ours.books}
        for name in ours.books.keys() & theirs.books.keys():
            if ours.books[name] != theirs.books[name]:
                index[name] = Mark(max(ours.books[name].size, theirs.books[name].size))
        return holder._replace(
            secret=newest.secret,
            epoch=newest.epoch,
            register=ours.register.plus(theirs.register),
            books=index,
            unsent=tuple(dict.fromkeys((*ours.unsent, *theirs.unsent))),
            marks=newest.marks,
            said_at=latest_times(*ours.said_at, *theirs.said_at),
            read_at=max(ours.read_at, theirs.read_at),
        )

    def as_restored(self, room: Room) -> Room:
        """That was another browser's address, which this one must not withdraw."""
        return room._replace(wants_waking=False, wake_address="", marks={})


ROOMS = _Rooms()


def latest_times(*times: int) -> tuple[int, ...]:
    return tuple(sorted(set(times))[-MOST_UNREAD:])
