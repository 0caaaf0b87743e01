"""A room: its tables, results, messages and links."""

import json

import pytest

from boneyard_web.friends.events import id_of
from boneyard_web.friends.identity import new_key
from boneyard_web.rooms.bundles import Bundle
from boneyard_web.rooms.entries import Report, Score, signed
from tests.ui.club import HOUR, MINUTE, Club, club_of
from tests.ui.company import (
    cards,
    device,
    follow,
    heading,
    link_of,
    notice,
    place_of,
    seat_computer,
    sit_down,
    use,
)
from tests.ui.curve import CURVE
from tests.ui.fakes import FakeHost
from tests.ui.family import (
    SETTLED,
    back,
    close_all,
    family,
    go,
    go_in,
    has_results,
    make_room,
    members,
    messages,
    open_room,
    open_table,
    reports_of,
    room_of,
    standings,
    tables,
    write,
)
from tests.ui.tree import control, fill, find, find_all, submit, text_of

DAY = 24 * HOUR


def wakes(club, app):
    return [reason for _room, reason in club.relays[1].wakes_at(app.context.waking.address)]


def ask_to_be_woken(club, app):
    app.context.waking.use_app()
    control(app, "Notify me of new tables").handlers["change"]("")
    club.wait(SETTLED)


@pytest.mark.parametrize("kind", ["nostr", "ntfy"])
def test_a_family_meets_plays_and_sees_one_result(kind):
    club = club_of(kind)
    ann, bob, cy = family(club, 3)
    assert members(cy) == ["CyYou", "AnnHere now · Made the room", "BobHere now"]
    open_table(club, ann, bob)
    assert tables(cy) == ["Ann and BobDominoes, in playWatch"]
    assert members(cy)[1:] == ["AnnAt a table · Made the room", "BobAt a table"]
    go(cy, "Watch")
    club.wait(SETTLED)
    assert "You are watching" in text_of(cy)
    club.play_out([ann, bob])
    game = ann.screen.state.game
    own = [game.is_won, bool(game.winners) and not game.is_won, 1]
    go_in(club, ann, bob, cy)
    assert standings(ann) == standings(bob) == standings(cy)
    assert standings(cy) == {"Ann": own, "Bob": [own[1], own[0], 1]}
    assert tables(cy) == []


def test_a_table_has_the_rooms_game_and_house_rules_and_the_maker_can_change_them():
    club = Club()
    ann, bob = family(club, 2)
    assert not find_all(bob, "button", "Change the usual game")
    use(ann, "This room", "Change the usual game", "All Fives")
    rule = find_all(find(ann, "details.house-rules"), "input", checked=None)[0]
    rule.handlers["click"]()
    fill(ann, "Play to", "90")
    submit(ann)
    club.wait()
    open_table(club, bob, ann)
    terms = place_of(ann).table.terms
    assert (terms.game, terms.target) == ("fives", 90)
    assert terms.house_rules == (
        (rule.attributes["name"].removeprefix("rule-"), rule.attributes["value"]),
    )


def test_a_second_press_goes_back_to_the_table_that_is_open():
    club = Club()
    ann, bob = family(club, 2)
    open_table(club, ann)
    assert heading(ann) == "Your table is open"
    assert tables(bob) == ["Ann has opened a tableDominoes · 2 playersJoin"]
    go(ann, "Back to the room")
    open_table(club, ann)
    assert len(tables(bob)) == 1
    assert cards(bob) == ["Sundays 1 open table "]
    use(ann, "This table", "Cancel table", "Cancel table")
    club.wait(SETTLED)
    assert cards(bob) == ["Sundays 2 members "]
    assert ann.screen.name == "room"


def test_every_way_out_of_a_rooms_table_is_to_the_room():
    club = Club()
    ann, bob, cy = family(club, 3)
    open_table(club, ann, bob)
    go(cy, "Watch")
    bob = back(club, bob, bob.host.route)
    club.wait(SETTLED)
    for app in ann, bob, cy:
        assert find(app, "a", "Back to the room")
        use(app, "Exit")
        club.wait()
        assert app.screen.name == "room"


def test_one_who_waits_at_a_table_is_here_and_a_rematch_shows_in_the_room():
    club = Club()
    ann, bob = family(club, 2)
    open_table(club, bob)
    club.wait(5 * MINUTE)
    assert members(ann)[1:] == ["BobHere now"]
    go(ann, "Join")
    club.wait()
    sit_down(ann, "Ann")
    club.wait(SETTLED)
    club.play_out([ann, bob])
    go_in(club, ann)
    assert tables(ann) == []
    use(bob, "Rematch")
    club.wait(SETTLED)
    assert members(ann)[1:] == ["BobHere now"]
    assert tables(ann) == ["Bob and youDominoes · Bob offers a rematchGo to it"]


def test_one_who_leaves_and_joins_again_keeps_their_row_and_their_game():
    club = Club()
    ann, bob = family(club, 2)
    earlier = reports_of(room_of(ann), room_of(bob), ann.host.today(), 1, int(club.now()))
    open_room(ann).ledger.receive(earlier)
    open_table(club, ann, bob)
    go_in(club, bob)
    link = link_of(bob)
    use(bob, "This room", "Leave the room", "Leave")
    club.wait(SETTLED)
    follow(bob, link)
    club.wait(SETTLED)
    fill(bob, "Your name", "bob")
    submit(bob)
    club.wait(SETTLED)
    go(bob, "Go to it")
    club.wait()
    club.play_out([ann, bob])
    go_in(club, ann, bob)
    club.wait(MINUTE)
    for app in ann, bob:
        assert {name: row[-1] for name, row in standings(app).items()} == {"Ann": 2, "bob": 2}


def test_a_second_device_is_told_where_its_seat_is():
    club = Club()
    ann, bob = family(club, 2)
    open_table(club, ann, bob)
    tablet = club.open(open_room(ann).link(is_private=True))
    club.wait(SETTLED)
    assert "Your seat is on another device" in tables(tablet)[0]


def test_a_challenge_is_for_one_member_who_can_decline_it():
    club = Club()
    ann, bob, cy = family(club, 3)
    follow(bob, "")
    use(ann, "Challenge Bob", "Delta-Ominos")
    club.wait()
    assert heading(ann) == "You have challenged Bob"
    assert notice(bob) == "Delta-Ominos: Ann challenges you"
    assert tables(cy) == ["Ann has challenged BobDelta-Ominos · 2 players"]
    assert cards(bob)[0] == "Ann challenges you Delta-Ominos"
    go_in(club, bob)
    use(bob, "Not now")
    club.wait()
    assert heading(ann) == "Bob cannot play now"
    assert tables(cy) == []


def test_those_who_asked_are_woken_unless_they_are_here():
    club = Club()
    ann, bob, cy, di = family(club, 4)
    for app in bob, di:
        ask_to_be_woken(club, app)
    cy.context.waking.use_app()  # of turns alone
    for app in bob, cy:
        follow(app, "")
    club.wait()
    open_table(club, ann)
    assert [wakes(club, app) for app in (bob, cy, di)] == [
        ["table"],
        [],
        [],
    ]
    go_in(club, ann)
    use(ann, "Challenge Bob", "Delta-Ominos")
    club.wait()
    assert wakes(club, bob)[1:] == ["invited"]
    follow(bob, f"open={room_of(bob).id[:16]}")
    assert bob.screen.name == "room"


def test_who_is_here_follows_comings_and_goings_and_an_idle_page_falls_silent():
    club = Club()
    ann, bob, cy = family(club, 3)
    follow(bob, "")
    club.close(cy)
    club.wait()
    assert members(ann)[1:] == ["CyHere now", "Bob"]
    club.wait(2 * MINUTE)
    assert members(ann)[1:] == ["Bob", "Cy"]
    nostr, ntfy = club.relays
    before = nostr.posts, ntfy.posts
    club.wait(10 * MINUTE)
    assert (nostr.posts - before[0], ntfy.posts - before[1]) == (10, 0)
    club.wait(HOUR)
    posts = club.posts
    club.wait(DAY)
    assert club.posts == posts


def test_a_page_that_does_not_open_the_room_sends_nothing():
    club = Club()
    ann, bob = family(club, 2)
    close_all(club)
    club.forget()
    posts = club.posts
    ann = back(club, ann, "")
    club.wait(HOUR)
    assert club.posts == posts
    write(club, back(club, bob), "Anyone?")
    assert cards(ann) == ["Sundays 2 members 1 unread"]


def test_an_idle_page_does_not_send_its_last_message_again_to_a_relay_that_forgot():
    club = Club()
    ann, bob = family(club, 2)
    write(club, bob, "Hello")
    follow(bob, "")
    club.close(ann)
    club.advance(13 * HOUR)
    club.forget()
    before = club.posts
    bob.host.network.break_connections()
    club.wait(2 * MINUTE)
    assert club.posts == before


def test_messages_stay_text_and_are_kept_while_no_relay_works():
    club = Club()
    ann, bob = family(club, 2)
    ann.host.network.go_offline()
    write(club, ann, "<b>Sunday</b> at 6 🁫\u202e")
    assert "kept, and sent later" in text_of(ann)
    ann = back(club, ann, "")
    club.wait(SETTLED)
    assert messages(club, bob) == ["<b>Sunday</b> at 6 🁫\u202e"]
    assert not room_of(ann).unsent


def test_a_resignation_counts_though_its_player_has_gone_before_the_end():
    club = Club()
    ann, bob = family(club, 2, "draw")
    use(ann, "Another game", "Draw")
    find(ann, "input", name=None, value="3").handlers["click"]()
    fill(ann, "Play to", "10")
    submit(ann)
    club.wait()
    seat_computer(ann, 2)
    club.wait(SETTLED)
    go(bob, "Join")
    club.wait()
    sit_down(bob, "Bob")
    club.wait(SETTLED)
    use(bob, "Table", "Remove table", "Remove table")
    club.wait(SETTLED)
    club.close(bob)
    club.play_out([ann])
    go_in(club, ann)
    assert standings(ann)["Bob"] == [0, 1, 1]


def test_a_rematch_counts_too_each_in_the_month_in_which_it_ended():
    club = Club()
    apps = ann, bob = family(club, 2)
    open_table(club, ann, bob)
    use(ann, "Game", "Resign", "Resign")
    club.wait(SETTLED)
    for app in apps:
        use(app, "Rematch")
    club.wait(SETTLED)
    for app in apps:
        app.host.network.sleep()
    club.advance(31 * DAY)
    bob.host.epoch -= 1_000 * 24 * 3600
    for app in apps:
        app.host.network.wake()
    club.wait(SETTLED)
    use(bob, "Game", "Resign", "Resign")
    club.wait(SETTLED)
    go_in(club, *apps)
    for app in apps:
        assert standings(app) == {"Ann": [1, 0, 1], "Bob": [0, 1, 1]}
        fill(app, "Month", "2027-01")
        assert standings(app) == {"Bob": [1, 0, 1], "Ann": [0, 1, 1]}
        fill(app, "Month", "all")
        assert standings(app) == {"Ann": [1, 1, 2], "Bob": [1, 1, 2]}


def test_a_result_counts_only_for_those_who_signed_it():
    club = Club()
    ann, _bob, cy = family(club, 3)
    room, accomplice = room_of(cy), new_key()
    losers = room_of(ann).member, id_of(CURVE.public_key(accomplice))
    scores = Score(room.member, "", 0, "won", 0), *(Score(m, "", 1, "lost", 0) for m in losers)
    report = Report(int(club.now()), ann.host.today(), "1" * 16, 1, "dominoes", scores)
    entries = tuple(signed(CURVE, key, room.id, report) for key in (room.key, accomplice))
    open_room(cy).porter.way.send(Bundle("", entries), cy.host.relays)
    club.wait(SETTLED)
    assert has_results(ann)
    assert "Ann" not in standings(ann)


def test_two_tabs_of_one_member_lose_nothing():
    club = Club()
    ann, bob = family(club, 2)
    second = club.open(link_of(bob), bob.host.storage)
    bob.host.tab.leads = False
    for number, app in enumerate([bob, second, ann, bob, second]):
        write(club, app, str(number))
    assert messages(club, ann) == messages(club, bob) == messages(club, second) == [*"01234"]


@pytest.mark.parametrize("years", [-3, 3])
def test_a_wrong_clock_keeps_no_member_out(years):
    club = Club()
    ann, host = make_room(club), club.join(FakeHost())
    host.epoch += years * 365 * 24 * 3600
    club.apps.append(bob := device(link_of(ann), host=host))
    club.wait()
    fill(bob, "Your name", "Bob")
    submit(bob)
    club.wait(SETTLED)
    for number, app in enumerate([bob, ann, bob]):
        write(club, app, str(number))
    assert messages(club, ann) == messages(club, bob) == [*"012"]
    assert members(ann)[1] == "BobHere now"


def test_what_was_written_offline_by_a_fast_clock_still_arrives():
    club = Club()
    ann, bob = family(club, 2)
    club.close(bob)
    host = club.join(FakeHost(bob.host.storage))
    host.epoch += 365 * 86400
    host.network.go_offline()
    club.apps.append(bob := device(link_of(ann), host=host, again=True))
    club.wait(SETTLED)
    write(club, bob, "Offline")
    bob = back(club, bob, link_of(ann))
    club.wait(SETTLED)
    assert "Offline" in str(messages(club, ann))
    assert messages(club, ann) == messages(club, bob)


def test_a_site_with_no_relay_offers_no_room_and_says_why_a_link_fails():
    link = link_of(make_room(Club()))
    assert not find_all(device("friends"), "button", "Make a room")
    assert "A room needs a relay" in text_of(device(link))


@pytest.mark.parametrize(
    "wrap",
    ["{}", "  {}\n", "Join us ({}).", "<{}>", "{}?fbclid=abc", "{} see you there", "\ufeff{}"],
)
def test_a_pasted_link_opens_as_chats_leave_it(wrap):
    club = Club()
    link, app = link_of(make_room(club)), club.open("friends")
    fill(app, "Paste it here", wrap.format(link))
    submit(app, "form.opener")
    club.wait()
    assert "You are invited to Sundays" in text_of(app)


def test_every_cut_of_a_link_is_refused_as_cut_off():
    club = Club()
    ann = make_room(club)
    app, route = club.open(), open_room(ann).link(is_private=True).partition("#")[2]
    for length in range(len("room"), len(route)):
        follow(app, route[:length])
        assert "cut off" in text_of(app), length


def test_no_relay_sees_a_name_a_message_or_the_rooms_id():
    club = Club()
    ann, _bob = family(club, 2)
    write(club, ann, "A secret")
    seen = json.dumps([relay.events for relay in club.relays])
    assert not any(each in seen for each in ("Sundays", "A secret", room_of(ann).id[:16]))
