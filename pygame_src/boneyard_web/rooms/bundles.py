"""Some of a room's entries as bytes, for a relay."""

import zlib
from typing import NamedTuple

from boneyard_web.database import schema as check
from boneyard_web.friends.message import FORMAT, inflated
from boneyard_web.rooms.books import Index, read_index
from boneyard_web.rooms.entries import Entry, read_entry


class Bundle(NamedTuple):
    state: str = ""  # of its sender's room
    entries: tuple[Entry, ...] = ()
    books: Index | None = None  # with this, its sender asks for whatever it lacks
    is_register: bool = False  # the whole register starts here, so nothing earlier is needed
    number: int = 0  # it tells an ask from the last that was just the same


def write_bundle(bundle: Bundle) -> bytes:
    header = check.dump([bundle.state, bundle.books, bundle.is_register, bundle.number])
    text = "\n".join([header, *(entry.line for entry in bundle.entries)])
    return bytes([FORMAT]) + zlib.compress(text.encode())


def read_bundle(data: bytes) -> Bundle:
    """Raises NewerError for a later format, and DamagedError for anything else that is wrong."""
    check.require(bool(data), "the message")
    check.check_format(data[0], FORMAT)
    header, *lines = inflated(data[1:]).split("\n")
    state, index, is_register, number = check.row(check.parse(header), "the message", 4)
    return Bundle(
        check.text(state, "the state", 16),
        tuple(map(read_entry, lines)),
        None if index is None else read_index(index),
        check.flag(is_register, "a flag"),
        check.whole(number, "the number"),
    )
