"""Tables with friends over relays: what is sent, and what the player is told when it cannot be."""

import re
import zlib
from itertools import groupby

import pytest

from boneyard.core.moves import Action
from boneyard_web.contacts.contact import CONTACTS
from boneyard_web.friends import joining
from boneyard_web.friends.duties import Duties
from boneyard_web.friends.events import TALK, Opened, Told, read_event, signed
from boneyard_web.friends.message import FORMAT, Message, parts_of
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.terms import Kind
from boneyard_web.games.commands import Attempt
from tests.ui.club import HOUR, MINUTE, Club, agree
from tests.ui.company import (
    NAMES,
    banner,
    device,
    follow,
    heading,
    link_of,
    place_of,
    seat_computer,
    sit_down,
    take_turn,
    to_move,
    use,
    waiting_for,
)
from tests.ui.curve import CURVE
from tests.ui.fakes import FakeHost
from tests.ui.party import dealt_party, standing
from tests.ui.player import hand, status
from tests.ui.simulation import Stranger
from tests.ui.stored import everything
from tests.ui.tree import find_all, text_of

pytestmark = pytest.mark.usefixtures("seeded_secrets")


def panel(app):
    use(app, "Table")
    rows = [text_of(find_all(row, "p")) for row in find_all(find_all(app, "ul.relays"), "li")]
    app.dialogs.close()
    return rows


@pytest.mark.parametrize(
    ("game", "computers"), [("dominoes", ()), ("deltas", ()), ("partners", (1, 3))]
)
def test_a_turn_is_one_message_to_each_relay_and_an_idle_hour_is_none(
    club, game, computers, monkeypatch
):
    monkeypatch.setattr(Duties, "has_begun", False)  # the next deal would add to their size
    apps = club.table(game, computers)
    turns, before = 0, [relay.posts for relay in club.relays]
    opening = len([*groupby(s.seat for s in place_of(apps[0]).table.latest.shared.played.steps)])
    while any(app.screen.turn == "player" for app in apps):
        take_turn(to_move(apps))
        club.wait(MINUTE)
        turns += 1
        assert agree(*apps)
        # So is a computer's turn, the answer to a draw that was asked for, and one to the ending.
        shared = place_of(apps[0]).table.course.stages[0].shared
        made = len([*groupby(step.seat for step in shared.played.steps)]) - opening
        asked = sum(bool(opened.after) for _who, _event, opened in shared.sent(Opened))
        next_deal = 3 * bool(shared.played.ending and shared.terms.target)
        sent = made + asked + bool(shared.played.ending) + next_deal
        assert [relay.posts for relay in club.relays] == [posts + sent for posts in before]
    assert turns > 4
    for app in apps:  # one that is in view checks that its connections live
        app.host.tab.hide()
    club.wait()
    traffic = [(relay.posts, relay.requests) for relay in club.relays]
    club.wait(HOUR)
    assert [(relay.posts, relay.requests) for relay in club.relays] == traffic


def test_a_reload_and_an_onlooker_send_nothing(club):
    host, guest = club.table()
    posts = club.posts
    club.close(guest)
    guest = club.open(guest.host.route, guest.host.storage)
    onlooker = club.open(guest.host.route)
    club.wait(MINUTE)
    assert heading(onlooker) == "This table is full"
    assert (club.posts, agree(host, guest)) == (posts, True)


@pytest.mark.parametrize("down", [0, 1], ids=["ntfy", "Nostr"])
def test_either_relay_is_enough_and_the_panel_says_which_works(club, down):
    club.relays[down].stop()
    apps = club.table()
    take_turn(mover := to_move(apps))
    club.wait()
    assert agree(*apps)
    use(mover, "No thanks")
    assert not banner(mover)
    rows = panel(mover)
    assert rows[down] == "It cannot be reached."
    assert rows[1 - down] == "It stored the last message, and returned it."


def test_the_panel_finds_out_a_relay_that_keeps_nothing(club):
    apps = club.table()
    club.relays[0].keeps_nothing = True
    take_turn(mover := to_move(apps))
    club.wait(MINUTE)
    assert panel(mover)[0] == "It stored the last message, but has not returned it."


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_with_no_relay_the_move_is_kept_and_sent_later(club, is_reloaded):
    apps = club.table()
    mover, other = to_move(apps), waiting_for(apps)
    for relay in club.relays:
        relay.stop()
    take_turn(mover)
    club.wait()
    assert banner(mover) == "Not sent yet: no relay has taken it. A link will do as well."
    assert banner(other) == "No relay can be reached. Friends can still answer with a link."
    moved = place_of(mover).table
    if is_reloaded:
        club.close(mover)
        mover = club.open("", mover.host.storage)
    club.relays[1].start()
    club.wait(3 * MINUTE)
    assert standing(place_of(other).table) == standing(moved)
    follow(mover, other.host.route)
    assert banner(mover) == "Be told when it is your turn?"


def test_a_relay_that_has_forgotten_is_refilled_by_whoever_opens_the_table(club):
    club.relays[0].stop()
    apps = club.table()
    mover, other = to_move(apps), waiting_for(apps)
    club.close(other)
    take_turn(mover)
    club.wait()
    club.close(mover)
    club.wait(13 * HOUR)
    other = club.open(other.host.route, other.host.storage)
    assert other.screen.turn == "friend"
    club.open("", mover.host.storage)
    club.wait(MINUTE)
    assert other.screen.turn == "player"


def test_two_friends_with_no_relay_in_common_are_joined_by_a_third(club):
    host = club.open("invite=partners")
    seat_computer(host, 3)
    guests = []
    for name, relay in zip(NAMES[1:], club.relays, strict=False):
        only = club.join(FakeHost())
        only.relays = (relay.url,)
        club.apps.append(guest := device(link_of(host), host=only))
        sit_down(guest, name)
        guests.append(guest)
    club.wait(MINUTE)
    use(host, "Start the game")
    club.wait(MINUTE)
    for _ in range(4):
        take_turn(to_move(club.apps))
        club.wait(MINUTE)
        assert agree(host, *guests)


def test_the_host_deals_from_any_screen(club):
    host = club.open("invite=deltas")
    link = link_of(host)
    follow(host, "scores")
    sit_down(guest := club.open(link))
    club.wait()
    assert place_of(guest).table.is_dealt
    assert host.screen.name == "scores"


def test_the_bare_address_finds_the_table_on_a_relay_or_says_that_it_cannot(club):
    host = club.open("invite=deltas")
    assert "invites you" in heading(club.open(host.host.route))
    club.close(host)
    for relay in club.relays:
        relay.forget()
    assert heading(club.open(host.host.route)) == "This table has not been found"


def test_no_relay_is_dialled_without_an_unfinished_table_or_a_contact(club):
    for route in ("", "dominoes", "deltas", "friends", "scores", "history"):
        assert club.open(route).host.network.dials == 0
    host, guest = club.table()
    use(guest, "Table", "Remove table", "Remove table")
    club.wait(MINUTE)
    assert host.screen.turn == "over"
    assert not everything(guest.saves, PLACES)
    follow(host, "")
    for app in host, guest:
        app.context.contacts.forget(*app.saves.store.names(CONTACTS))
    club.wait(MINUTE)
    assert not any(relay.connections for relay in club.relays)
    assert club.open("", host.host.storage).host.network.dials == 0


def test_junk_and_another_tables_game_change_nothing(club):
    apps = club.table()
    club.wait(MINUTE)
    banners = [*map(banner, apps)]
    table, stored = place_of(apps[0]).table, [app.host.storage.texts for app in apps]
    stranger = Stranger(club, place_of(apps[0]).secret)
    said = Told(1, Kind.TEXT, "Trust me")
    unseated = signed(CURVE, bytes([7] * 32), table.terms.id, TALK, (), said)
    forged = read_event(table.own.hex() + unseated.line[64:])
    foreign = tuple(dealt_party().people[0].table.log)
    for events in (unseated,), (forged,), foreign[:1], foreign[-1:]:
        stranger.send(Message(events=events))
    bomb = bytes([FORMAT]) + zlib.compress(b" " * 2**21)
    for part in (b"\x01junk", b"\x02junk", *parts_of(bomb)):
        stranger.channel.send(part)
    club.wait(MINUTE)
    assert [app.host.storage.texts for app in apps] == stored
    assert [*map(banner, apps)] == banners
    take_turn(to_move(apps))
    club.wait()
    assert agree(*apps)


def test_a_message_from_a_newer_release_asks_for_an_update(club):
    host, _guest = club.table()
    table = place_of(host).table
    Stranger(club, place_of(host).secret).channel.send(bytes([FORMAT + 1]) + b"anything")
    club.wait()
    assert banner(host) == "A friend has a newer Boneyard. Update to go on."
    assert place_of(host).table == table
    use(host, "Update")
    assert host.host.tab.updates == 1


def test_a_move_is_sent_before_any_computer_has_thought(club):
    apps = club.table("partners", (1, 3))
    mover, other = to_move(apps), waiting_for(apps)
    mover.context.tables.in_view._computers.consider = lambda place: None  # it thinks for ever
    made = len(place_of(mover).table.latest.shared.line)
    take_turn(mover)
    club.wait(200)
    assert len(place_of(other).table.latest.shared.line) == made + 1
    assert "The computer plays from the page of" in status(other)


@pytest.mark.parametrize("down", [0, 1], ids=["ntfy", "Nostr"])
def test_opening_a_table_fetches_only_what_is_new(club, down):
    club.relays[down].stop()
    apps, relay = club.table("deltas"), club.relays[1 - down]
    for _ in range(20):
        take_turn(to_move(apps))
        club.wait(5_000)
    mover, other = to_move(apps), waiting_for(apps)
    club.close(other)
    take_turn(mover)
    club.wait()
    given = relay.given
    other = club.open(other.host.route, other.host.storage)
    assert other.screen.turn == "player"
    assert relay.given - given <= 6 < 20 < len(relay.events)


def test_a_draw_that_must_be_asked_for_says_for_whom_and_is_answered_from_any_screen(club):
    apps = club.table("scored")
    mover, other = to_move(apps), waiting_for(apps)
    while len(mover.screen.state.view.legal_moves) == 1:  # a draw by choice is never offered
        take_turn(mover)
        club.wait(MINUTE)
        mover, other = other, mover
    club.close(other)
    before = hand(mover)
    mover.screen.perform(Attempt(Action.DRAW))
    club.wait(MINUTE)
    assert hand(mover) == before
    assert re.search("The drawn tile waits for the device of (Bob|your friend)", status(mover))
    club.open("scores", other.host.storage)
    club.wait()
    assert (len(hand(mover)), mover.screen.turn) == (len(before) + 1, "player")


def test_a_short_private_link_gets_the_game_from_a_friend_where_the_relays_have_forgotten(club):
    host, _guest = club.table()
    for relay in club.relays:
        relay.forget()
    phone = club.open(host.context.tables.in_view.private_link(with_game=False))
    club.wait(MINUTE)
    assert hand(phone) == hand(host) != []


def test_a_seat_is_not_taken_from_someone_who_is_moving(club):
    apps = club.table("draw")
    take_turn(mover := to_move(apps))
    club.wait(5_000)
    [other] = (app for app in apps if app is not mover)
    held, seat = hand(mover), place_of(mover).me
    puppet = club.open(link_of(other))
    club.leave(mover.host)
    joining.claim(puppet.saves, puppet.context.tables.in_view, seat)
    club.wait()
    use(other, "Allow")
    club.wait()
    assert hand(puppet)
    assert place_of(puppet).table.latest.shared.name != place_of(mover).table.latest.shared.name
    club.hosts.append(mover.host)
    mover.host.network.wake()
    club.wait(MINUTE)
    assert (hand(mover), hand(puppet), agree(*apps)) == (held, [], True)


def test_what_is_said_shows_as_a_notice_unless_the_messages_are_open(club):
    host, guest = club.table()
    use(guest, "Messages", "Hello!")
    club.wait()
    assert text_of(find_all(host, "p.notice")) == "Bob: Hello!"
    host.press("m")
    use(guest, "Messages", "Oops!")
    club.wait()
    assert text_of(find_all(host, "p.notice")) == ""
    assert "Oops!" in text_of(find_all(host, "div.thread"))


@pytest.mark.parametrize("lost", range(40, 48))
def test_a_link_that_is_cut_off_says_so_and_opens_from_a_relay(lost):
    club = Club()
    guest = club.open(link_of(club.open("invite=dominoes"))[:-lost])
    assert "cut off" in text_of(find_all(guest, "p.notice"))
    assert find_all(guest, data_join=True)
