"""Some of a table's events as bytes, for a relay or a link."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Protocol, TypeVar

from boneyard_web.database import schema as check
from boneyard_web.friends.events import Event, read_bytes, read_event, read_id, spelt
from boneyard_web.friends.format_1.document import read_table
from boneyard_web.friends.format_1.table import OldTable
from boneyard_web.friends.terms import read_count
from boneyard_web.relays.channels import MAX_MESSAGE
from boneyard_web.sealing.arithmetic import digest

FORMAT = 2
MAX_INFLATED = 256 * 1024
MAX_PARTS = 16
MAX_HEADS = 64
_BATCH = 12_000  # characters of events in one message to a relay
_LABEL = 8  # bytes, by which the parts of one message are known
_HEADER = 1 + _LABEL + 2
_MOST_OFFERS = 16
_MOST_UNFINISHED = 64  # messages of which only some parts have come


class Signed(Protocol):
    @property
    def line(self) -> str: ...


S = TypeVar("S", bound=Signed)


class Progress(NamedTuple):
    """How far a device has come."""

    floor: int = 0  # it needs no deal before this one
    heads: tuple[str, ...] = ()  # it has these events, and their whole past


class Message(NamedTuple):
    sender: str = ""  # a holder's id. It is not signed, and decides only what is sent again
    progress: Progress = Progress()
    events: tuple[Event, ...] = ()
    offers: Mapping[str, bytes] = {}
    is_asking: bool = False  # for whatever its sender lacks


def write_message(message: Message) -> bytes:
    offers = {
        event.id: spelt(message.offers[event.id])
        for event in message.events
        if event.id in message.offers
    }
    floor, heads = message.progress
    header = check.dump([message.sender, floor, heads[-MAX_HEADS:], offers, message.is_asking])
    text = "\n".join([header, *(event.line for event in message.events)])
    return bytes([FORMAT]) + zlib.compress(text.encode())


def read_message(data: bytes) -> Message | OldTable:
    """Raises NewerError for a later format, and DamagedError for anything else that is wrong."""
    check.require(bool(data), "the message")
    check.check_format(data[0], FORMAT)
    text = inflated(data[1:])
    if data[0] == 1:
        return read_table(check.parse(text))
    header, *lines = text.split("\n")
    sender, floor, heads, offers, is_asking = check.row(check.parse(header), "the message", 5)
    check.require(len(check.mapping(offers, "the offers")) <= _MOST_OFFERS, "the offers")
    return Message(
        check.text(sender, "the sender", 32),
        read_progress([floor, heads]),
        tuple(map(read_event, lines)),
        {read_id(move): read_bytes(offer) for move, offer in offers.items()},
        check.flag(is_asking, "a flag"),
    )


def read_progress(value: object) -> Progress:
    floor, heads = check.row(value, "the progress", 2)
    return Progress(read_count(floor), check.each(heads, "the heads", read_id, MAX_HEADS))


def batches(events: Iterable[S], room: int = _BATCH) -> Iterator[tuple[S, ...]]:
    """At least one, though it may be empty."""
    batch, size = list[S](), 0
    for event in events:
        if batch and size + len(event.line) >= room:
            yield tuple(batch)
            batch, size = [], 0
        batch.append(event)
        size += len(event.line) + 1
    yield tuple(batch)


def parts_of(data: bytes) -> list[bytes]:
    """Each small enough for a relay. Each starts with the format, as a whole message does."""
    room, label = MAX_MESSAGE - _HEADER, digest(data)[:_LABEL]
    pieces = [data[start : start + room] for start in range(0, len(data), room)]
    return [data[:1] + label + bytes([n, len(pieces)]) + piece for n, piece in enumerate(pieces)]


class Parts:
    """Puts the messages from one relay together again."""

    def __init__(self) -> None:
        self._pieces: dict[bytes, dict[int, tuple[int, bytes]]] = {}

    def whole(self, part: bytes, time: int) -> tuple[bytes, int] | None:
        """Once its last part has come, with the time of the earliest."""
        if part[:1] != bytes([FORMAT]):
            return part, time
        check.require(len(part) > _HEADER, "the message")
        label, (number, count) = part[1 : 1 + _LABEL], part[1 + _LABEL : _HEADER]
        check.require(number < count <= MAX_PARTS, "the number of parts")
        pieces = self._pieces.setdefault(label, {})
        pieces[number] = time, part[_HEADER:]
        if not pieces.keys() >= set(range(count)):
            if len(self._pieces) > _MOST_UNFINISHED:
                del self._pieces[next(iter(self._pieces))]
            return None
        del self._pieces[label]
        return b"".join(pieces[n][1] for n in range(count)), min(pieces.values())[0]


def inflated(data: bytes) -> str:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(data, MAX_INFLATED).decode()
    except (zlib.error, UnicodeError) as fault:
        raise check.DamagedError("it has been altered") from fault
    if not inflater.eof:
        raise check.DamagedError("it is too long" if inflater.unconsumed_tail else "it is cut off")
    return text
