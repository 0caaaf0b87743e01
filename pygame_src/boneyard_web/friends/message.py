"""A shared table as bytes: the whole of what a relay carries, and of what a link does."""

import zlib
from bisect import bisect_left
from functools import lru_cache

from boneyard_web.database import schema as check
from boneyard_web.friends.document import read_table, write_table
from boneyard_web.friends.table import SharedTable
from boneyard_web.relays.channels import MAX_MESSAGE

FORMAT = 1
MAX_INFLATED = 32 * 1024


def write_message(table: SharedTable) -> bytes:
    return _deflated(_text(fitted(table)))


def read_message(message: bytes) -> SharedTable:
    """Raises NewerError for a later format, and DamagedError for anything else that is wrong."""
    check.require(bool(message), "the message")
    check.check_format(message[0], FORMAT)
    if len(message) > MAX_MESSAGE:
        raise check.DamagedError("it is too long")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(message[1:], MAX_INFLATED).decode()
    except (zlib.error, UnicodeError) as fault:
        raise check.DamagedError("it has been altered") from fault
    if not inflater.eof:
        raise check.DamagedError("it is too long" if inflater.unconsumed_tail else "it is cut off")
    return read_table(check.parse(text))


@lru_cache(maxsize=32)
def fitted(table: SharedTable) -> SharedTable:
    """With as many of the newest notes as a message has room for."""

    def fits(dropped: int) -> bool:
        text = _text(table._replace(notes=table.notes[dropped:]))
        return len(text) < MAX_INFLATED and len(_deflated(text)) <= MAX_MESSAGE

    dropped = 0 if fits(0) else bisect_left(range(len(table.notes)), True, key=fits)
    return table._replace(notes=table.notes[dropped:])


def covers(message: SharedTable, table: SharedTable) -> bool:
    """It holds all that a message of this table would."""
    is_level = message._replace(notes=()) == table._replace(notes=())
    return is_level and set(message.notes) >= set(fitted(table).notes)


def _text(table: SharedTable) -> bytes:
    return check.dump(write_table(table)).encode()


def _deflated(text: bytes) -> bytes:
    return bytes([FORMAT]) + zlib.compress(text)
