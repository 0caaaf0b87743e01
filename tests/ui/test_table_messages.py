"""A table's events as messages, parts and links: what fits, and what is refused."""

import json
import random
import time
import tracemalloc
import zlib
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from boneyard_web.database.schema import DamagedError, NewerError
from boneyard_web.friends import deeds
from boneyard_web.friends.events import (
    MAX_EVENT,
    ROLL,
    Invited,
    is_genuine,
    read_event,
    signed,
    spelt,
)
from boneyard_web.friends.format_1.document import write_table
from boneyard_web.friends.format_1.merging import merged
from boneyard_web.friends.format_1.position import position_of
from boneyard_web.friends.intake import MAX_STRANGERS, belongs, with_events
from boneyard_web.friends.links import (
    MAX_ROUTE,
    ROOM,
    TableLink,
    TableLinkError,
    read_table_route,
    table_route,
)
from boneyard_web.friends.message import (
    FORMAT,
    MAX_HEADS,
    MAX_INFLATED,
    MAX_PARTS,
    Message,
    Parts,
    Progress,
    batches,
    parts_of,
    read_message,
    write_message,
)
from boneyard_web.friends.seats import as_seen_by
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import MAX_TEXT, Kind
from boneyard_web.friends.waiting import wait_at
from boneyard_web.play.contest import GAMES, MAX_TARGET
from boneyard_web.play.packing import Number
from boneyard_web.play.packing_by_deal import put_moves_by_deal
from boneyard_web.relays.channels import MAX_MESSAGE
from boneyard_web.sealing.arithmetic import ORDER, digest
from boneyard_web.sharing.pasted import table_route_in
from boneyard_web.ui.names import MAX_NAME
from tests.ui.curve import CURVE
from tests.ui.party import Party, Person, dealt_party, standing
from tests.ui.test_stored_samples import TABLE_LINKS

MEGABYTE = 2**20
ODD = [None, True, -1, 0, 1, 2, 7, 255, 10**6, 10**30, 0.5, "", "easy", "\ud800", [], [[]], {}]
ODD += ["f" * 16, "f" * 32, "f" * 99, spelt(bytes(32)), spelt(b"\xff" * 32), [0] * 300]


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


# Messages.


@pytest.mark.parametrize("game", GAMES)
def test_a_message_its_parts_and_a_link_give_back_the_events(game):
    def check():
        data = write_message(message := all_of(party))
        assert (read := read_message(data)) == message
        assert lines_of(read) == lines_of(message)
        assert read_table_route(party.route()) == TableLink(party.secret, message)
        for events in batches(message.events):
            parts, data = Parts(), write_message(message._replace(events=events))
            assert [parts.whole(part, 5) for part in parts_of(data)][-1] == (data, 5)

    party = Party(game)
    check()
    for _ in islice(party.seat().play(), 0, 30, 7):
        check()


def test_a_message_has_the_newest_heads_and_only_its_own_events_offers():
    message = all_of(midway())
    heads = tuple(f"{number:032x}" for number in range(MAX_HEADS + 5))
    assert message.offers
    bare = Message(message.sender, Progress(3, heads), (), message.offers, is_asking=True)
    expected = bare._replace(progress=Progress(3, heads[5:]), offers={})
    assert read_message(write_message(bare)) == expected


def test_batches_keep_every_event_in_order_and_within_their_room():
    events = all_of(midway()).events
    assert list(batches([])) == [()]
    for room in 1, 1_000, 5_000, ROOM:
        cut = list(batches(events, room))
        assert sum(cut, ()) == events
        sizes = [len("\n".join(event.line for event in each)) for each in cut if each[1:]]
        assert all(cut)
        assert all(size <= room for size in sizes)


def test_the_largest_table_goes_through_a_relay():
    message = all_of(midway("train", 9, 8))
    for events in batches(message.events):
        parts = parts_of(write_message(message._replace(events=events)))
        assert len(parts) <= MAX_PARTS
        assert max(map(len, parts)) <= MAX_MESSAGE


def test_a_long_match_fits_a_link_with_the_longest_names_and_notes():
    source, party = random.Random(0), dealt_party("block", 4, target=MAX_TARGET)
    for person in party.people:
        person.tell(deeds.rename, rare_letters(source, MAX_NAME))
    party.exchange()
    lengths = []
    for _ in range(8):
        party.play_round()
        lengths.append(len(party.route(0)))
    assert max(lengths[4:]) < 1.2 * max(lengths[:4]), "earlier rounds are not let go"
    ann = party.people[0]
    for _ in range(20):
        ann.tell(deeds.tell, Kind.TEXT, rare_letters(source, MAX_TEXT))
    route = party.route(0)
    assert len(route) <= MAX_ROUTE
    assert read_table_route(route).game.events == tuple(ann.table.log)


@pytest.mark.parametrize("is_rare", [False, True], ids=["compressible", "incompressible"])
def test_a_link_that_is_full_of_notes_is_within_every_limit(is_rare):
    source, party = random.Random(0), dealt_party()
    ann = party.people[0]
    for _ in range(60):
        text = rare_letters(source, MAX_TEXT) if is_rare else "😀" * MAX_TEXT
        ann.tell(deeds.tell, Kind.TEXT, text)
    events, _rest = batches(ann.table.log, ROOM)
    route = table_route(party.secret, ann.place.message(events), ann.key)
    assert read_table_route(route).game.events == events


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (b"", "the message"),
        (b"\x00abc", "its format"),
        (b"\x02" + bytes(MAX_MESSAGE), "altered"),
        *((packed(" " * 50 * MAX_INFLATED, form=form), "too long") for form in (1, FORMAT)),
        *((packed("[" * 5000, form=form), "nested too deeply") for form in (1, FORMAT)),
        (b"\x02" + zlib.compress(b"\xff"), "altered"),
        (write_message(Message())[:-3], "cut off"),
        (as_old_message({"terms": 1}), "the table"),
        (packed("{}"), "the message"),
        (packed(header(sender="f" * 33)), "the sender"),
        (packed(header(floor=-1)), "a count"),
        (packed(header(heads=["f" * 32] * (MAX_HEADS + 1))), "the heads"),
        (packed(header(heads=["f"])), "an id"),
        (packed(header(offers={f"{n:032x}": "" for n in range(17)})), "the offers"),
        (packed(header(offers={"f" * 32: "?"})), "some data"),
        (packed(header(is_asking=1)), "a flag"),
        (packed(header(), ""), "an event"),
        (packed(header(), "a b c"), "a key"),
        (packed(header(), "a b " + "c" * MAX_EVENT), "an event"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_or_oversized_message_is_refused(message, cause):
    with within(megabytes=4, seconds=5), pytest.raises(DamagedError, match=cause):
        read_message(message)


@pytest.mark.parametrize(
    "later", [{"game": "chickenfoot"}, {"house_rules": (("spinner", "off"),)}], ids=["game", "rule"]
)
def test_a_later_format_game_or_house_rule_is_told_from_damage(later):
    party, old = Party(), old_tables()[0]
    ann = party.people[0]
    listed = [ROLL, [], "invited", ann.table.terms._replace(**later)]
    old = old._replace(terms=old.terms._replace(**{"game": "dominoes", "size": 2} | later))
    for message in (
        bytes([FORMAT + 1]) + b"anything",
        packed(header(), signed_line(party, ann.key, listed)),
        as_old_message(write_table(old)),
    ):
        with pytest.raises(NewerError):
            read_message(message)
        link = read_table_route(f"{table_route(party.secret)}&game={base_32(message)}")
        assert link == TableLink(party.secret, is_newer=True)


def test_in_format_1_a_value_that_is_not_the_one_promised_is_refused():
    table = next(table for table in old_tables() if table.is_dealt)
    with pytest.raises(DamagedError, match="the host's value"):
        read_message(as_old_message(write_table(table._replace(value="0" * 32))))


def test_in_format_1_a_move_with_another_players_tile_is_refused():
    def false_moves():
        for table in (table for table in old_tables() if table.is_dealt):
            played = position_of(table).latest.round
            if played.steps and not played.outcome and not played.rules.starters:
                unseen = played.hands[played.turn - 1] + played.stock
                for move in played.rules.plays(played.board, unseen, played.turn):
                    yield table, played, move

    table, played, theirs = next(false_moves())
    step = replace(played.steps[0], move=theirs)
    put_moves_by_deal(number := Number(), replace(played, steps=(*played.steps, step)))
    moves = table.moves._replace(rounds=(*table.moves.rounds[:-1], number.value))
    with pytest.raises(ValueError, match="is not in your hand"):
        merged(table, table._replace(moves=moves))


# Parts.


def long_message(seed=0, parts=3):
    return bytes([FORMAT]) + random.Random(seed).randbytes((parts - 1) * MAX_MESSAGE)


def test_parts_come_together_in_any_order_with_the_time_of_the_earliest():
    messages, parts = [long_message(seed) for seed in range(4)], Parts()
    sent = [(part, message) for message in messages for part in parts_of(message)]
    random.Random(0).shuffle(sent)
    assert (len(sent), max(len(part) for part, _ in sent)) == (12, MAX_MESSAGE)
    wholes = dict(filter(None, (parts.whole(part, at) for at, (part, _) in enumerate(sent))))
    assert wholes == {each: [message for _, message in sent].index(each) for each in messages}


def test_a_repeated_part_does_not_stand_for_a_missing_one():
    parts, (first, second, third) = Parts(), parts_of(message := long_message())
    assert [parts.whole(part, 1) for part in (first, first, third, third)] == [None] * 4
    assert parts.whole(second, 2) == (message, 1)


@pytest.mark.parametrize("form", [1, FORMAT + 1])
def test_a_message_of_another_format_is_not_taken_for_a_part(form):
    assert Parts().whole(message := bytes([form]) + bytes(40), 7) == (message, 7)


@pytest.mark.parametrize("rest", [b"", b"\0\1", b"\0\0a", b"\2\2a", bytes([0, MAX_PARTS + 1, 0])])
def test_a_part_that_is_empty_or_misnumbered_is_refused(rest):
    with pytest.raises(DamagedError):
        Parts().whole(bytes([FORMAT]) + bytes(8) + rest, 0)


def test_a_flood_of_unfinished_messages_is_forgotten():
    parts = Parts()
    with within(megabytes=5, seconds=30):
        for seed in range(500):
            for part in parts_of(long_message(seed, MAX_PARTS))[1:]:
                assert parts.whole(part, 0) is None
    assert [parts.whole(part, 0) for part in parts_of(long_message())][-1] == (long_message(), 0)


# Links.


def base_32(data):
    return table_route(data).removeprefix("table=")


def test_an_invitation_is_short():
    assert len(Party().route()) < 700


def test_a_private_link_has_its_seats_key_and_no_other_link_does():
    party = midway()
    keys = [read_table_route(party.route(number)).key for number in (0, 1, None)]
    assert keys == [*(person.key for person in party.people), b""]
    assert not any(base_32(person.key) in party.route() for person in party.people)
    guessed = party.route().replace("&game", f"&seat={party.people[0].id}&game")
    with pytest.raises(TableLinkError):
        read_table_route(guessed)


@pytest.mark.parametrize("key", [bytes(32), ORDER.to_bytes(32), b"\1" * 31, b"\1" * 33])
def test_a_link_with_an_impossible_key_is_refused(key):
    with pytest.raises(TableLinkError):
        read_table_route(table_route(midway().secret, key=key))


def test_a_link_with_another_tables_game_is_refused():
    with pytest.raises(TableLinkError):
        read_table_route(table_route(Party(seed=1).secret, all_of(midway())))


def test_nobody_but_the_host_can_set_a_tables_terms():
    party = midway()
    ann, bob = party.people
    for terms in ann.table.terms, ann.table.terms._replace(host=bob.id):
        event = signed(CURVE, bob.key, party.id, ROLL, (), Invited(terms))
        with pytest.raises(TableLinkError):
            read_table_route(table_route(party.secret, Message(events=(event,))))


@pytest.mark.parametrize("seat", [None, 1], ids=["table", "seat"])
@pytest.mark.parametrize(
    "sent",
    [
        "{}.",
        "({})",
        "Come and play Dominoes with me. {}\nSee you!",
        lambda link: link.upper(),
        lambda link: link.replace("&", "&amp;"),
        lambda link: link.replace("#", "%23").replace("=", "%3D").replace("&", "%26"),
        lambda link: link.replace("#", "%23").replace("=", "%3d").replace("&", "%26"),
        lambda link: "\r\n".join(link[at : at + 76] for at in range(0, len(link), 76)),
    ],
)
def test_a_link_as_people_really_send_it_opens(sent, seat):
    party = midway()
    link = "https://example.org/boneyard/#" + party.route(seat)
    text = sent.format(link) if isinstance(sent, str) else sent(link)
    key = b"" if seat is None else party.people[seat].key
    expected = TableLink(party.secret, all_of(party, seat), key)
    assert read_table_route(table_route_in(text)) == expected


def test_a_link_that_is_cut_off_says_so():
    party = Party().seat(is_dealt=False)
    route, key = party.route(0), party.people[0].key
    whole = table_route(party.secret), table_route(party.secret, key=key)
    for cut in (route[:end] for end in range(len(route)) if route[:end] not in whole):
        try:
            link = read_table_route(cut)
        except TableLinkError:
            continue
        assert link == TableLink(party.secret, key=key, is_cut_off=True), cut


def test_a_link_that_is_altered_never_opens_another_game():
    party = Party().seat(is_dealt=False)
    route, message, refused = party.route(0), all_of(party), 0
    for at in range(len("table="), len(route)):
        try:
            link = read_table_route(route[:at] + "7" + route[at + 1 :])
        except TableLinkError:
            refused += 1
        else:
            assert (link.secret, link.game or message) == (party.secret, message)
            refused += link.game is None
    assert refused > 0.85 * len(route)
    with pytest.raises(TableLinkError, match="too long"):
        read_table_route(route + "a" * MAX_ROUTE)


# Whatever comes.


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


def signed_line(party, key, listed):
    """As `signed` makes it, whatever it says."""
    text, author = json.dumps(listed, separators=(",", ":")), CURVE.public_key(key)
    signature = CURVE.sign(digest("event", party.id, author, text), key)
    return f"{author.hex()} {spelt(signature)} {text}"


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
