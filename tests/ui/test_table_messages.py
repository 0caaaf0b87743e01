"""A shared table as a message and as a link: what fits, and what is refused."""

import json
import random
import zlib
from dataclasses import replace
from itertools import islice

import pytest

from boneyard_web.database.schema import DamagedError, NewerError
from boneyard_web.friends import deeds
from boneyard_web.friends.document import write_table
from boneyard_web.friends.links import (
    MAX_ROUTE,
    TableLink,
    TableLinkError,
    read_table_route,
    table_route,
)
from boneyard_web.friends.merging import merged
from boneyard_web.friends.message import MAX_INFLATED, read_message, write_message
from boneyard_web.friends.position import position_of
from boneyard_web.friends.seats import as_seen_by
from boneyard_web.friends.table import MAX_NOTES, MAX_TEXT, Kind
from boneyard_web.play.contest import GAMES, MAX_TARGET
from boneyard_web.play.packing import Number
from boneyard_web.play.packing_by_deal import put_moves_by_deal
from boneyard_web.relays.channels import MAX_MESSAGE
from boneyard_web.sharing.pasted import table_route_in
from boneyard_web.ui.names import MAX_NAME
from tests.ui.company import SECRET, dealt_table, invitation, person, random_play


def midway(game="draw", moves=70):
    table = list(islice(random_play(dealt_table(game)), moves))[-1]
    return deeds.tell(table, person(1), Kind.TEXT, "Hello")


def as_message(document):
    return b"\x01" + zlib.compress(json.dumps(document).encode())


def rare_letters(source, many):
    return "".join(chr(source.randrange(0x20000, 0x2A000)) for _ in range(many))


@pytest.mark.parametrize("game", GAMES)
def test_a_message_and_a_link_give_back_the_table(game):
    for table in (invitation(game), *islice(random_play(dealt_table(game)), 0, 150, 7)):
        assert read_message(write_message(table)) == table
        assert read_table_route(table_route(SECRET, table)) == TableLink(SECRET, table)


def test_an_invitation_is_short_enough_to_scan():
    assert len(table_route(SECRET, invitation())) < 300


def test_the_longest_match_fits_with_the_longest_names_and_the_newest_note():
    source, table = random.Random(0), dealt_table("block", 4, target=MAX_TARGET)
    for player in table.players:
        table = deeds.rename(table, player, rare_letters(source, MAX_NAME))
    *_, table = random_play(table)
    for _ in range(MAX_NOTES):
        table = deeds.tell(table, person(0), Kind.TEXT, rare_letters(source, MAX_TEXT))
    message = write_message(table)
    assert table.moves.round_number > 150
    assert len(message) <= MAX_MESSAGE
    assert len(table_route(SECRET, table, person(0).id)) <= MAX_ROUTE
    read = read_message(message)
    assert (read.moves, read.notes[-1]) == (table.moves, table.notes[-1])


def test_notes_that_compress_well_stay_within_the_inflated_limit():
    table = dealt_table()
    for _ in range(MAX_NOTES):
        table = deeds.tell(table, person(0), Kind.TEXT, "😀" * MAX_TEXT)
    assert read_message(write_message(table)).notes[-1] == table.notes[-1]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (b"", "the message"),
        (b"\x00abc", "its format"),
        (b"\x01" + bytes(MAX_MESSAGE), "too long"),
        (b"\x01" + zlib.compress(b" " * 50 * MAX_INFLATED), "too long"),
        (b"\x01" + zlib.compress(b"[" * 5000), "nested too deeply"),
        (b"\x01" + zlib.compress(b"\xff"), "altered"),
        (write_message(invitation())[:-9], "cut off"),
        (as_message({"terms": 1}), "the table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_or_oversized_message_is_refused(message, cause):
    with pytest.raises(DamagedError, match=cause):
        read_message(message)


def test_a_later_format_game_or_house_rule_is_told_from_damage():
    table = invitation()
    later_game = table._replace(terms=table.terms._replace(game="chickenfoot"))
    later_rule = table._replace(terms=table.terms._replace(house_rules=(("spinner", "off"),)))
    for message in (b"\x02anything", *map(as_message, map(write_table, (later_game, later_rule)))):
        with pytest.raises(NewerError):
            read_message(message)


def test_a_value_that_is_not_the_one_promised_is_refused():
    with pytest.raises(DamagedError, match="the host's value"):
        read_message(write_message(dealt_table()._replace(value="0" * 32)))


def test_a_move_with_another_players_tile_is_refused():
    table = dealt_table("block")
    played = position_of(table).latest.round
    unseen = played.hands[1 - played.turn] + played.stock
    [theirs, *_] = played.rules.plays(played.board, unseen, played.turn)
    step = replace(played.steps[0], move=theirs)
    put_moves_by_deal(number := Number(), replace(played, steps=(*played.steps, step)))
    with pytest.raises(ValueError, match="is not in your hand"):
        merged(table, table._replace(moves=table.moves._replace(rounds=(number.value,))))


def places_in(document):
    for index, item in enumerate(document):
        yield document, index
        if isinstance(item, list):
            yield from places_in(item)


@pytest.mark.parametrize(
    "table",
    [invitation("partners"), midway(), midway("deltas", 9)],
    ids=["lobby", "match", "triangles"],
)
def test_whatever_is_altered_a_message_is_refused_or_leaves_a_sound_table(table):
    odd = [
        None,
        True,
        -1,
        0,
        1,
        2,
        10**6,
        10**30,
        0.5,
        "",
        "easy",
        "f" * 16,
        "f" * 99,
        "\ud800",
        [],
        [[]],
        {},
    ]
    text, refused = json.dumps(write_table(table)), 0
    for number, _ in enumerate(places_in(json.loads(text))):
        for strange in odd:
            document = json.loads(text)
            within, index = next(islice(places_in(document), number, None))
            within[index] = strange
            for ours in (table, None):
                try:
                    result = merged(ours, read_message(as_message(document)))
                except ValueError:
                    refused += 1
                    continue
                assert merged(None, read_message(write_message(result))) == result
                if result.is_dealt:
                    as_seen_by(result.terms.host, result, position_of(result).latest)
    assert refused > 500


def test_a_private_link_names_its_seat_and_no_other_link_does():
    table = dealt_table()
    assert [read_table_route(table_route(SECRET, table, p.id)).player for p in table.players] == [
        player.id for player in table.players
    ]
    guessed = table_route(SECRET, table).replace("&game", f"&seat={table.terms.host}&game")
    with pytest.raises(TableLinkError):
        read_table_route(guessed)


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
def test_a_link_as_people_really_send_it_opens(sent):
    link = "https://example.org/boneyard/#" + table_route(SECRET, table := midway())
    text = sent.format(link) if isinstance(sent, str) else sent(link)
    assert read_table_route(table_route_in(text)).table == table


def test_a_link_that_is_cut_off_or_altered_never_opens_another_game():
    table = midway()
    route, refused = table_route(SECRET, table, person(1).id), 0
    cut = (route[:end] for end in range(len("table="), len(route)))
    altered = (route[:at] + "7" + route[at + 1 :] for at in range(len("table="), len(route)))
    for damaged in (*cut, *altered):
        try:
            link = read_table_route(damaged)
        except TableLinkError:
            refused += 1
        else:
            assert (link.secret, link.table or table) == (SECRET, table)
    assert refused > 1.8 * len(route)
    with pytest.raises(TableLinkError, match="too long"):
        read_table_route(route + "a" * MAX_ROUTE)
