"""Whatever comes to a table is read or refused, within a cap on time and memory."""

import json
import random
import zlib
from collections import Counter
from itertools import islice

import pytest

from boneyard_web.database.schema import DamagedError, NewerError
from boneyard_web.friends.events import (
    Invited,
    is_genuine,
    read_event,
    signed,
    spelt,
)
from boneyard_web.friends.format_1.document import write_table
from boneyard_web.friends.format_1.merging import merged
from boneyard_web.friends.intake import MAX_STRANGERS, belongs, with_events
from boneyard_web.friends.links import (
    TableLink,
    TableLinkError,
    read_table_route,
    table_route,
)
from boneyard_web.friends.message import (
    Message,
    Parts,
    batches,
    parts_of,
    read_message,
    write_message,
)
from boneyard_web.friends.seats import as_seen_by
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.waiting import wait_at
from tests.ui.curve import CURVE
from tests.ui.party import Party, Person, dealt_party, standing
from tests.ui.wire import (
    all_of,
    as_old_message,
    base_32,
    midway,
    old_tables,
    signed_line,
    within,
)

ODD = [None, True, -1, 0, 1, 2, 7, 255, 10**6, 10**30, 0.5, "", "easy", "\ud800", [], [[]], {}]
ODD += ["f" * 16, "f" * 32, "f" * 99, spelt(bytes(32)), spelt(b"\xff" * 32), [0] * 300]


def mangled(source, data):
    at, size = source.randrange(len(data)), source.choice([1, 1, 2, 9, 200])
    middle = source.choice([b"", source.randbytes(size), data[at : at + size] * 2, b"[", b"\n"])
    return source.choice([data[:at] + middle + data[at + size :]] * 5 + [data[: at + 1]]) or data


def places_in(document):
    for index, item in enumerate(document):
        yield document, index
        if isinstance(item, list):
            yield from islice(places_in(item), 12)


def mutated(source, document):
    """With one value changed to something odd, to a near miss, or to another of its values."""
    document = json.loads(json.dumps(document))
    places = list(places_in(document))
    (holder, index), (other, at) = source.choice(places), source.choice(places)
    value, near = holder[index], []
    if type(value) is bool:
        near = [not value]
    elif type(value) is int:
        near = [value + 1, value - 1, value + 2]
    elif isinstance(value, list):
        near = [value[1:], value[:-1], value[::-1], value * 2]
    elif isinstance(value, str):
        near = [source.choice("0123456") + value[1:], value[::-1]]
    strange = source.choice(source.choice([ODD, near or ODD, near or ODD, [other[at]]]))
    holder[index] = json.loads(json.dumps(strange))
    return document


@pytest.mark.parametrize("seed", range(3))
def test_whatever_bytes_come_they_are_read_or_refused(seed):
    source, party, parts, outcomes = random.Random(seed), midway(), Parts(), Counter()
    message = all_of(party)
    samples = [
        write_message(message._replace(events=each)) for each in batches(message.events, 3000)
    ]
    samples.append(as_old_message(write_table(source.choice(old_tables()))))
    with within(megabytes=16, seconds=120):
        for _ in range(150):
            data = source.choice(samples)
            if source.random() < 0.8:
                data = data[:1] + zlib.compress(mangled(source, zlib.decompress(data[1:])))
            else:
                data = mangled(source, data)
            for part in parts_of(data):
                try:
                    sent = mangled(source, part) if source.random() < 0.1 else part
                    if whole := parts.whole(sent, 0):
                        outcomes[type(read_message(whole[0]))] += 1
                except (DamagedError, NewerError):
                    outcomes["refused"] += 1
            route = f"{table_route(party.secret, key=party.people[0].key)}&game={base_32(data)}"
            if source.random() < 0.3:
                route = mangled(source, route[:120].encode()).decode("latin-1") + route[120:]
            try:
                outcomes[type(read_table_route(route))] += 1
            except TableLinkError:
                outcomes["no link"] += 1
    assert all(outcomes[each] for each in (Message, TableLink, "refused", "no link"))


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_altered_in_format_1_it_is_refused_or_leaves_a_sound_table(seed):
    source, tables, refused = random.Random(seed), old_tables(), 0
    for _ in range(300):
        table = source.choice(tables)
        message = as_old_message(mutated(source, write_table(table)))
        for ours in table, None:
            try:
                result = merged(ours, read_message(message))
            except ValueError:
                refused += 1
                continue
            assert merged(None, read_message(as_old_message(write_table(result)))) == result
            look_at(SharedTable(old=result, old_seat=result.terms.host))
    assert 200 < refused < 600


def look_at(table):
    """All that a screen would ask."""
    standing(table)
    if table.is_dealt:
        wait_at(table)
        for stage in table.course.stages if table.me else ():
            as_seen_by(table.me.id, table, stage)


PARTIES = {
    "lobby": lambda: Party("partners").seat(is_dealt=False),
    "match": midway,
    "three": lambda: midway("block", 5, 3),
    "triangles": lambda: midway("deltas", 3),
    "finished": lambda: dealt_party().play_out(),
}


@pytest.mark.parametrize("name", PARTIES)
def test_whatever_a_player_signs_it_is_refused_or_leaves_a_sound_table(name):
    """The changed event comes in place of the true one, or beside it, to an honest device."""
    source, party, taken = random.Random(name), PARTIES[name](), 0
    events = list(party.people[0].heard.values())
    keys = {person.table.own: person.key for person in party.people}
    offers = party.people[0].offers
    with within(megabytes=48, seconds=240):
        for _ in range(80):
            at = source.randrange(len(events))
            author = events[at].author if source.random() < 0.8 else source.choice(list(keys))
            listed = mutated(source, json.loads(events[at].line.split(" ", 2)[2]))
            try:
                event = read_event(signed_line(party, keys[author], listed))
            except (DamagedError, NewerError):
                continue
            assert is_genuine(CURVE, party.id, event)
            if not belongs(party.secret, event):
                continue
            honest = Person(party, source.choice([keys[key] for key in keys if key != author]))
            heard = [*source.choice([events[:at], events]), event]
            if not with_events(honest.table, heard).roll.is_known:
                continue
            honest.hear(heard, offers)
            honest.work()
            look_at(honest.table)
            document = PLACES.write(honest.place._replace(owner="a" * 16))
            stored = PLACES.read(json.loads(json.dumps(document)))
            assert standing(stored.table) == standing(honest.table), listed
            taken += 1
    assert taken > 15


def test_strangers_can_add_only_so_much_to_a_table():
    party = dealt_party()
    ann = party.people[0]
    copied = [event for event in ann.table.log if not isinstance(event.body, Invited)][:6]
    keys = [party.newcomer().key for _ in range(2 * MAX_STRANGERS)]
    junk = [signed(CURVE, key, party.id, e.book, (), e.body) for key in keys for e in copied]
    with within(megabytes=8, seconds=30):
        table = with_events(ann.table, junk)
        assert standing(table) == standing(ann.table)
    assert len(table.log.ids - ann.table.log.ids) == MAX_STRANGERS
