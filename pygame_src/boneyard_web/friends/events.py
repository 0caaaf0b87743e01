"""All that can happen at a table with friends. Each event is one signed line of text."""

import json
import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

from boneyard_web.database import schema as check
from boneyard_web.friends.format_1.document import read_table, write_table
from boneyard_web.friends.format_1.table import OldTable
from boneyard_web.friends.start import Start, read_chairs, read_seat, read_seats, read_start
from boneyard_web.friends.terms import MAX_TEXT, Kind, Terms, read_count, read_digits, read_terms
from boneyard_web.ports import Curve
from boneyard_web.sealing.arithmetic import POINT, digest
from boneyard_web.sealing.deck import LOCK, Shuffle
from boneyard_web.ui.names import tidy

ROLL, TALK = "roll", "talk"  # the books of who is there, and of what is said. Each deal has one too
MAX_EVENT = 16_384  # characters
MAX_PARENTS = 16
_MOST_POINTS = 256


class Invited(NamedTuple):
    terms: Terms


class Paired(NamedTuple):
    """In place of an invitation, between strangers."""

    terms: Terms
    guest: bytes  # the only other key that may write here


class Sat(NamedTuple):
    number: int  # one more than any that its author had seen, so that no clock decides the order
    person: str  # the same at all their tables
    name: str


class Seated(NamedTuple):
    number: int
    chairs: tuple[str, ...]


class Started(NamedTuple):
    chairs: tuple[str, ...]
    order: tuple[int, ...]


class Carried(NamedTuple):
    """A table of format 1 as its author had it, and the seat there that this key now plays."""

    player: str
    table: OldTable


class Told(NamedTuple):
    number: int
    kind: Kind
    text: str = ""
    about: str = ""  # a player's id


class Opened(NamedTuple):
    after: str  # the position that it answers
    places: tuple[tuple[int, int], ...]  # each a person, and a slot of the deck
    points: tuple[bytes, ...]


class Called(NamedTuple):
    """The hand need not be dealt again, and holds none of so many of the highest tiles."""

    denied: int


class Played(NamedTuple):
    after: str
    seat: int
    move: str
    starter: int = 0  # with the first move, the number of any tile that was dealt to the board
    opening: bytes = b""  # of a draw that an offer covered
    offer: bytes = b""  # its hash, since only the newest is kept


class Revealed(NamedTuple):
    after: str
    locks: tuple[bytes, ...]  # by owner, and empty where its author has none
    sender: bytes  # a dealer's
    is_challenge: bool  # its author holds that the round cannot go on
    start: Start  # for a device that has missed the rounds before


Body = (
    Invited
    | Paired
    | Sat
    | Seated
    | Started
    | Carried
    | Told
    | Shuffle
    | Opened
    | Called
    | Played
    | Revealed
)


@dataclass(frozen=True)
class Event:
    id: str
    author: bytes = field(compare=False)  # a public key
    book: str = field(compare=False)
    parents: tuple[str, ...] = field(compare=False)  # the newest that its author had in that book
    body: Body = field(compare=False)
    line: str = field(compare=False, repr=False)


def id_of(key: bytes) -> str:
    return key[:16].hex()


def signed(
    curve: Curve, private_key: bytes, table: str, book: str, parents: Sequence[str], body: Body
) -> Event:
    fields = [body.player, write_table(body.table)] if isinstance(body, Carried) else body
    listed = [book, parents, _NAMES[type(body)], *fields]
    text = json.dumps(listed, separators=(",", ":"), default=spelt)
    author = curve.public_key(private_key)
    signature = curve.sign(digest("event", table, author, text), private_key)
    return read_event(f"{author.hex()} {spelt(signature)} {text}")


def is_genuine(curve: Curve, table: str, event: Event) -> bool:
    _author, signature, text = event.line.split(" ", 2)
    signed_digest = digest("event", table, event.author, text)
    return curve.verify(read_bytes(signature, 64), signed_digest, event.author)


@lru_cache(maxsize=4096)
def read_event(line: str) -> Event:
    """Checks everything but its signature, and whether it has any effect."""
    author, _signature, text = parts_of_line(line, MAX_EVENT)
    listed = check.parse(text)
    check.require(type(listed) is list and len(listed) > 3, "an event")
    book, parents, name, *values = listed
    kind, books, readers = _KINDS[check.one_of(name, "an event's kind", _KINDS)]
    fields = zip(readers, check.row(values, "an event", len(readers)), strict=True)
    body = kind(*(read(value) for read, value in fields))
    if isinstance(body, Told) and body.kind.is_said:
        books = TALK
    check.require(type(book) is str and bool(re.fullmatch(books, book)), "an event's book")
    cited = check.each(parents, "an event's parents", read_id, MAX_PARENTS)
    return Event(digest("id", author, text).hex()[:32], author, book, cited, body, line)


def parts_of_line(line: str, longest: int) -> tuple[bytes, bytes, str]:
    """Its author's key, the signature, and what was signed."""
    check.require(len(line) <= longest and line.isascii() and line.isprintable(), "a signed line")
    key, signature, text = check.row(line.split(" ", 2), "a signed line", 3)
    return bytes.fromhex(read_digits(key, "a key", 2 * POINT)), read_bytes(signature, 64), text


def spelt(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()


def read_bytes(value: Any, *lengths: int) -> bytes:
    """Of one of those lengths, if any is given."""
    try:
        data = a2b_base64(check.text(value, "some data", MAX_EVENT), strict_mode=True)
    except ValueError as fault:
        raise check.DamagedError("some data is missing or wrong") from fault
    check.require(not lengths or len(data) in lengths, "the length of some data")
    return data


def read_id(value: Any) -> str:
    return read_digits(value, "an id", 32)


def data_of(*lengths: int) -> Callable[[Any], bytes]:
    return lambda value: read_bytes(value, *lengths)


def _many(read: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda value: check.each(value, "a list", read, _MOST_POINTS)


def text_of(longest: int) -> Callable[[Any], str]:
    return lambda value: check.text(value, "a text", longest)


def _slot(value: Any) -> int:
    return check.whole(value, "a slot", 0, _MOST_POINTS)


def _place(value: Any) -> tuple[int, int]:
    person, slot = check.row(value, "a place", 2)
    return read_seat(person), _slot(slot)


def _kind(value: Any) -> Kind:
    return Kind(check.one_of(value, "a note's kind", list(Kind)))


_DEAL = r"(0|[1-9][0-9]{0,6})-[0-9a-f]{32}"
_person, _points = partial(read_digits, what="a person's id"), _many(data_of(POINT))
_stage, _flag = partial(check.whole, what="a stage", lowest=0, highest=1), check.flag
_KINDS: dict[str, tuple[Callable[..., Body], str, list[Callable[[Any], object]]]] = {
    "invited": (Invited, ROLL, [read_terms]),
    "paired": (Paired, ROLL, [read_terms, data_of(POINT)]),
    "sat": (Sat, ROLL, [read_count, _person, lambda name: tidy(check.read_name(name))]),
    "seated": (Seated, ROLL, [read_count, read_chairs]),
    "started": (Started, ROLL, [read_chairs, read_seats]),
    "carried": (Carried, ROLL, [text_of(32), read_table]),
    "told": (Told, ROLL, [read_count, _kind, text_of(MAX_TEXT), text_of(32)]),
    "shuffle": (Shuffle, _DEAL, [_stage, _points, _points, data_of(POINT), _many(data_of(LOCK))]),
    "opened": (Opened, _DEAL, [text_of(32), _many(_place), _points]),
    "called": (Called, _DEAL, [_slot]),
    "played": (Played, _DEAL, [read_id, read_seat, text_of(32), _slot, *[data_of(0, POINT)] * 2]),
    "revealed": (
        Revealed,
        _DEAL,
        [
            read_id,
            _many(data_of(0, LOCK)),
            data_of(0, POINT),
            partial(_flag, what="a flag"),
            read_start,
        ],
    ),
}
_NAMES = {kind: name for name, (kind, _books, _readers) in _KINDS.items()}
