"""Tables as they travel, for the tests of messages and links."""

import json
import time
import tracemalloc
import zlib
from contextlib import contextmanager
from functools import cache
from itertools import islice

from boneyard_web.friends import deeds
from boneyard_web.friends.events import spelt
from boneyard_web.friends.links import (
    read_table_route,
    table_route,
)
from boneyard_web.friends.message import (
    FORMAT,
)
from boneyard_web.friends.terms import Kind
from boneyard_web.sealing.arithmetic import digest
from tests.ui.curve import CURVE
from tests.ui.party import dealt_party
from tests.ui.test_stored_samples import TABLE_LINKS

MEGABYTE = 2**20


@cache
def midway(game="draw", moves=9, size=None):
    """Shared between tests, so not to be played on."""
    party = dealt_party(game, size)
    list(islice(party.play(), moves))
    party.people[1].tell(deeds.tell, Kind.TEXT, "Hello")
    party.exchange()
    return party


def all_of(party, seat=None):
    place = party.people[seat or 0].place
    return place.message(place.table.log)


def lines_of(message):
    """Events are equal by their ids, which leave out their signatures."""
    return [event.line for event in message.events]


def packed(*lines, form=FORMAT):
    return bytes([form]) + zlib.compress("\n".join(lines).encode())


def header(sender="", floor=0, heads=(), offers=None, is_asking=False):
    return json.dumps([sender, floor, heads, offers or {}, is_asking])


def rare_letters(source, many):
    return "".join(chr(source.randrange(0x20000, 0x2A000)) for _ in range(many))


def old_tables():
    return [read_table_route(route).game for route in TABLE_LINKS]


def as_old_message(document):
    return packed(json.dumps(document), form=1)


@contextmanager
def within(megabytes, seconds):
    """Of this process's own time, so that a busy machine does not count."""
    began = time.process_time()
    tracemalloc.start()
    try:
        yield
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < megabytes * MEGABYTE
    assert time.process_time() - began < seconds


def base_32(data):
    return table_route(data).removeprefix("table=")


def signed_line(party, key, listed):
    """As `signed` makes it, whatever it says."""
    text, author = json.dumps(listed, separators=(",", ":")), CURVE.public_key(key)
    signature = CURVE.sign(digest("event", party.id, author, text), key)
    return f"{author.hex()} {spelt(signature)} {text}"
