"""Tables of format 1: the round under way is played out on its old deal, and the next is sealed."""

import json
import re
from base64 import b32decode
from pathlib import Path

import pytest

from boneyard.records.writer import write_round
from boneyard_web.friends.format_1.deals import digest
from boneyard_web.friends.format_1.position import is_over, position_of
from boneyard_web.friends.intake import with_old
from boneyard_web.friends.links import read_table_route
from boneyard_web.friends.stored_places import HOSTS_VALUES, HostsValue
from boneyard_web.friends.terms import Kind, Presence
from tests.ui.company import (
    device,
    exchange,
    follow,
    heading,
    link_of,
    place_of,
    play_round,
    reloaded,
    rest,
    seat_computer,
    send,
    sit_down,
    use,
)
from tests.ui.party import standing
from tests.ui.player import hand, result
from tests.ui.stored import rounds_in, set_aside_in
from tests.ui.tree import text_of

pytestmark = pytest.mark.usefixtures("seeded_secrets")
SAMPLES = Path(__file__).parents[1] / "stored"
LINKS = {
    route: read_table_route(route)
    for name in ("tables-1.json", "tables-1-house-rules.json")
    for route in json.loads((SAMPLES / name).read_bytes())["links"]
    if "seat=" not in route
}
UNDER_WAY = [
    route
    for route, link in LINKS.items()
    if link.game.is_dealt
    and not is_over(link.game)
    and all(player.presence is Presence.HERE for player in link.game.players)
]
BLOCK = next(route for route in UNDER_WAY if LINKS[route].game.terms.game == "block")


def private(route, player):
    key = digest("seat", LINKS[route].secret.hex(), player.id)[:16]
    return route.replace("&game=", f"&seat={key}&game=")


def updated(route):
    moves = LINKS[route].game.moves
    apps = [device(private(route, player)) for player in LINKS[route].game.players]
    for app in apps:
        app.context.tables.in_view.note(
            lambda place: place._replace(shown=(moves.match, moves.round_number))
        )
        rest(app)
    exchange(*apps)
    return apps


@pytest.mark.parametrize("route", UNDER_WAY, ids=lambda route: LINKS[route].game.terms.game)
def test_it_opens_with_its_seats_score_and_messages_and_is_played_out(route):
    old, apps = LINKS[route].game, updated(route)
    before = position_of(old).latest
    for app, player in zip(apps, old.players, strict=True):
        table = place_of(app).table
        assert (table.me.id, table.me.name, table.chairs) == (*player[:3:2], old.seating.chairs)
        assert table.latest.match.earlier == before.match.earlier
        assert write_round(table.latest.shared.played) == write_round(before.round)
        said = [note.text for note in table.notes if note.kind.is_said]
        assert said == [note.text for note in old.notes if note.kind.is_said]
    play_round(apps)
    assert len({standing(place_of(app).table) for app in apps}) == 1
    for app in apps:
        assert "Unsealed" in text_of(result(app))
        assert before.round.deal in [each.replayed().deal for each in rounds_in(app.saves)]
        assert not set_aside_in(reloaded(app).saves)


def test_the_next_round_is_sealed():
    play_round(apps := updated(BLOCK))
    for app in apps:
        use(app, "Next round")
    assert not any(any(place_of(app).table.latest.shared.played.deal) for app in apps)
    play_round(apps)
    assert all("Sealed deal, checked." in text_of(result(app)) for app in apps)


def test_its_link_is_one_that_format_1_takes_for_a_newer_release():
    link = link_of(device(private(BLOCK, LINKS[BLOCK].game.players[0])))
    route, game = re.search("#(.*&game=(.*))", link).groups()
    assert len(route) <= 6000
    assert b32decode(game[:8], casefold=True)[0] == 2


def test_the_first_key_for_a_seat_stands():
    ann, bob = updated(BLOCK)
    held, thief = hand(bob), device(private(BLOCK, LINKS[BLOCK].game.players[1]))
    exchange(ann, bob, thief)
    assert (heading(thief), hand(bob)) == ("This table is full", held)


def test_an_unsigned_copy_speaks_for_no_seat_that_has_a_key():
    link = LINKS[BLOCK]
    ann, bob = link.game.players
    table = place_of(device(private(BLOCK, ann))).table
    for player, is_heard in (ann, False), (bob, True):
        note = link.game.notes[0]._replace(number=90, author=player.id, kind=Kind.TEXT, text="Hi")
        heard = with_old(table, link.secret, link.game._replace(notes=(note,)))
        assert ("Hi" in [each.text for each in heard.notes]) == is_heard


def test_an_old_invitation_is_taken_up_and_dealt_sealed():
    route = next(route for route, link in LINKS.items() if not link.game.is_dealt)
    old = LINKS[route].game
    host, guest = device(private(route, old.players[0])), device(route)
    host.saves.store.put(HOSTS_VALUES, HostsValue(old.terms.id, "value"))
    host.context.tables.in_view.attend()
    for number in range(2, old.terms.size):
        rest(host)
        seat_computer(host, number)
    sit_down(guest, "Bob")
    send(guest, host)
    follow(host, host.host.route)
    exchange(host, guest)
    assert hand(host)
    assert hand(guest)
    assert not place_of(guest).table.latest.shared.unsealed
