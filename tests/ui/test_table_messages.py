"""A table's events as messages and their parts: what fits, and what is refused."""

import random
import zlib
from dataclasses import replace
from itertools import islice

import pytest

from boneyard_web.database.schema import DamagedError, NewerError
from boneyard_web.friends import deeds
from boneyard_web.friends.events import (
    MAX_EVENT,
    ROLL,
)
from boneyard_web.friends.format_1.document import write_table
from boneyard_web.friends.format_1.merging import merged
from boneyard_web.friends.format_1.position import position_of
from boneyard_web.friends.links import (
    MAX_ROUTE,
    ROOM,
    TableLink,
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
from boneyard_web.friends.terms import MAX_TEXT, Kind
from boneyard_web.play.contest import GAMES, MAX_TARGET
from boneyard_web.play.packing import Number
from boneyard_web.play.packing_by_deal import put_moves_by_deal
from boneyard_web.relays.channels import MAX_MESSAGE
from boneyard_web.ui.names import MAX_NAME
from tests.ui.party import Party, dealt_party
from tests.ui.wire import (
    all_of,
    as_old_message,
    base_32,
    header,
    lines_of,
    midway,
    old_tables,
    packed,
    rare_letters,
    signed_line,
    within,
)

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
        (packed(header(), ""), "a signed line"),
        (packed(header(), "a b c"), "a key"),
        (packed(header(), "a b " + "c" * MAX_EVENT), "a signed line"),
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
