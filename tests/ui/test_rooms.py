"""A room: its members, tables, results and messages, over relays that may forget."""

import json
from datetime import UTC, datetime

import pytest

from boneyard_web.friends.events import id_of, spelt
from boneyard_web.friends.identity import new_key
from boneyard_web.rooms.books import BOOKS
from boneyard_web.rooms.bundles import Bundle
from boneyard_web.rooms.entries import Report, Score, read_entry, signed
from boneyard_web.rooms.links import read_room_route, room_route
from boneyard_web.rooms.register import MOST_MEMBERS
from boneyard_web.rooms.room import ROOMS
from boneyard_web.rooms.rooms import MOST_ROOMS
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
    family,
    go,
    go_in,
    has_results,
    join,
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
from tests.ui.stored import backup, everything, restore, set_aside_in, tab
from tests.ui.test_stored_samples import SAMPLES
from tests.ui.tree import control, fill, find, find_all, submit, text_of

DAY = 24 * HOUR


def close_all(club):
    for app in list(club.apps):
        club.close(app)


def remove(club, maker, name):
    use(maker, "This room", "Remove a member", name, "Remove")
    club.wait(SETTLED)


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


def test_a_removed_member_reads_nothing_new_and_the_others_need_no_new_link():
    club = Club()
    ann, bob, cy, di = family(club, 4)
    old_link, old_secret = link_of(ann), room_of(bob).secret
    club.close(di)
    remove(club, ann, "Bob")
    write(club, cy, "A secret")
    open_table(club, cy)
    assert "You are no longer in this room" in text_of(bob)
    assert room_of(bob).secret == old_secret != room_of(ann).secret
    assert b"A secret" not in backup(bob.saves)
    assert place_of(cy).secret not in [n.secret for n in room_of(bob).register.notices.values()]
    club.wait(2 * MINUTE)
    assert members(ann)[1:] == ["CyHere now", "Di"]
    assert "Ask a member for the new one" in text_of(club.open(old_link))
    di = back(club, di, old_link)
    club.wait(SETTLED)
    assert messages(club, di) == ["A secret"]
    assert link_of(di) == link_of(ann) != old_link
    assert di.host.route == link_of(ann).partition("#")[2]


def test_what_was_written_offline_is_not_sent_under_the_old_secret():
    club = Club()
    ann, bob, cy = family(club, 3)
    cy.host.network.go_offline()
    write(club, cy, "A secret")
    remove(club, ann, "Bob")
    old_way = open_room(bob).porter.way
    cy.host.network.go_online()
    club.wait(MINUTE)
    assert messages(club, ann) == ["A secret"]
    [entry] = everything(ann.saves, BOOKS)[0].entries
    assert not old_way.has_carried(entry)


def test_a_member_who_was_away_for_a_year_finds_the_new_secret():
    club = Club()
    ann, bob, cy = family(club, 3)
    club.close(cy)
    for _ in range(2):
        use(ann, "This room", "Change the link", "Change it")
        club.wait(SETTLED)
    close_all(club)
    club.forget()
    club.advance(365 * DAY)
    bob = back(club, bob)
    club.wait(SETTLED)
    cy = back(club, cy, "")
    club.wait(SETTLED)
    assert room_of(cy).secret == room_of(ann).secret


def test_a_forged_copy_of_the_lock_does_not_keep_the_true_one_off_a_relay():
    club = club_of("ntfy")
    ann, bob, cy = family(club, 3)
    club.close(cy)
    remove(club, ann, "Bob")
    author, _signature, text = room_of(bob).register.signed_lock.line.split(" ", 2)
    club.close(ann)
    club.forget()
    club.advance(13 * HOUR)
    forged = read_entry(f"{author} {spelt(bytes(64))} {text}")
    open_room(bob).porter.door.send(Bundle("", (forged,)), bob.host.relays)
    club.wait()
    ann = back(club, ann)
    club.wait(20 * MINUTE)
    cy = back(club, cy)
    club.wait(SETTLED)
    assert room_of(cy).secret == room_of(ann).secret != room_of(bob).secret


def test_one_who_was_removed_can_be_let_back_in_by_the_new_link():
    club = Club()
    ann, bob = family(club, 2)
    remove(club, ann, "Bob")
    follow(bob, link_of(ann))
    club.wait(SETTLED)
    fill(bob, "Your name", "Bob")
    submit(bob)
    club.wait(SETTLED)
    assert members(ann)[1:] == ["BobHere now"]


def test_a_link_with_another_secret_does_not_move_a_member():
    club = Club()
    ann, bob = family(club, 2)
    forged = open_room(ann).room._replace(secret=bytes(16), epoch=9)
    follow(bob, room_route(forged))
    club.wait(SETTLED)
    assert link_of(bob) == link_of(ann)


def test_the_link_is_not_changed_while_no_relay_works():
    club = Club()
    ann, _bob = family(club, 2)
    link = link_of(ann)
    ann.host.network.go_offline()
    club.wait()
    remove(club, ann, "Bob")
    assert "That needs a relay" in text_of(ann)
    assert link_of(ann) == link


def test_two_devices_of_the_maker_that_each_remove_someone_shut_out_both():
    club = Club()
    ann, bob, cy, di = family(club, 4)
    laptop = club.open(open_room(ann).link(is_private=True))
    club.wait(SETTLED)
    use(ann, "This room", "Remove a member", "Bob", "Remove")
    use(laptop, "This room", "Remove a member", "Cy", "Remove")
    club.wait(2 * MINUTE)
    assert len({room_of(app).secret for app in (ann, laptop, di)}) == 1
    assert room_of(bob).is_shut_out
    assert room_of(cy).is_shut_out
    assert room_of(ann).secret not in (room_of(bob).secret, room_of(cy).secret)


def test_a_member_leaves_and_nothing_of_the_room_stays():
    club = Club()
    ann, bob = family(club, 2)
    write(club, ann, "Hello")
    use(bob, "This room", "Leave the room", "Leave")
    club.wait(SETTLED)
    assert members(ann) == ["AnnYou · Made the room"]
    assert not everything(bob.saves, ROOMS) + everything(bob.saves, BOOKS)
    assert not bob.host.network.connections


def test_a_private_link_makes_one_member_of_two_devices_and_leaves_the_address():
    club = Club()
    ann, bob = family(club, 2)
    write(club, bob, "Hello")
    private = open_room(bob).link(is_private=True)
    tablet = club.open(private)
    club.wait(SETTLED)
    assert members(tablet) == members(bob)
    assert messages(club, tablet) == ["Hello"]
    assert not read_room_route(tablet.host.route).key
    follow(ann, private)
    assert "another member’s" in text_of(ann)


def test_a_visitor_stores_nothing_and_cannot_take_a_members_name():
    club = Club()
    ann = make_room(club)
    posts, visitor = club.relays[1].posts, club.open(link_of(ann))
    assert "You are invited to Sundays" in text_of(visitor)
    fill(visitor, "Your name", " ANN ")
    submit(visitor)
    assert "Someone here has that name" in text_of(visitor)
    follow(visitor, "")
    club.wait(SETTLED)
    assert not everything(visitor.saves, ROOMS)
    assert not visitor.host.network.connections
    assert club.relays[1].posts == posts


def test_a_room_is_in_the_backup():
    club = Club()
    ann, bob = family(club, 2)
    open_table(club, ann, bob)
    use(ann, "Game", "Resign", "Resign")
    club.wait(SETTLED)
    go_in(club, bob)
    write(club, bob, "Hello")
    expected = standings(bob), members(bob)[:1]
    close_all(club)
    club.forget()
    saves, host = tab()
    restore(saves, backup(bob.saves))
    new = club.open(open_room(bob).link(), host.storage)
    assert (standings(new), members(new)[:1]) == expected
    assert messages(club, new) == ["Hello"]


def test_an_older_backup_takes_nothing_away():
    club = Club()
    ann, bob = family(club, 2)
    write(club, ann, "One")
    old = backup(bob.saves)
    write(club, ann, "Two")
    use(ann, "This room", "Change the link", "Change it")
    club.wait(SETTLED)
    restore(bob.saves, old)
    bob = back(club, bob)
    club.wait(SETTLED)
    assert messages(club, bob) == ["One", "Two"]
    assert room_of(bob).state == room_of(ann).state


@pytest.mark.parametrize("kind", ["nostr", "ntfy"])
def test_any_members_device_refills_relays_that_have_forgotten(kind):
    club = club_of(kind)
    ann, bob = family(club, 2)
    write(club, ann, "Hello")
    link = link_of(ann)
    close_all(club)
    club.forget()
    club.advance(40 * DAY)
    cy = club.open(link)
    assert "Nobody has been in this room lately" in text_of(cy)
    back(club, bob)
    club.wait(SETTLED)
    fill(cy, "Your name", "Cy")
    submit(cy)
    club.wait(MINUTE)
    assert messages(club, cy) == ["Hello"]
    assert len(members(cy)) == 3


def test_members_who_are_never_there_together_still_come_to_agree():
    club = Club()
    ann, bob = family(club, 2)
    club.close(bob)
    for number in range(30):
        write(club, ann, str(number))
    close_all(club)
    club.forget()
    for app in bob, ann, bob:
        club.advance(HOUR)
        visit = back(club, app)
        club.wait(SETTLED)
        club.close(visit)
    assert messages(club, visit) == [str(number) for number in range(30)]


@pytest.mark.parametrize("held", [([1, 2], [3]), (range(150), range(1, 150))])
def test_members_whose_books_differ_anywhere_come_to_agree(held):
    club = Club()
    apps = family(club, 2)
    rooms, now, day = [*map(room_of, apps)], int(club.now()), apps[0].host.today()
    for app, numbers in zip(apps, held, strict=True):
        follow(app, "")
        reports = [entry for n in numbers for entry in reports_of(*rooms, day, n, now + n)]
        open_room(app).ledger.receive(reports)
    club.wait(MINUTE)
    go_in(club, *apps)
    club.wait(5 * MINUTE)
    assert [standings(app)["Ann"][0] for app in apps] == [len({*held[0], *held[1]})] * 2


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


def age(club, apps, months, each_month):
    """As if they had played so much, and the relays had forgotten it all."""
    one, other = map(room_of, apps[:2])
    for month in range(months):
        close_all(club)
        club.advance(30 * DAY)
        day = datetime.fromtimestamp(club.now(), UTC).date().isoformat()
        numbers = range(month * each_month, (month + 1) * each_month)
        entries = [
            e
            for n in numbers
            for e in reports_of(one, other, day, n, int(club.now()) + n % each_month)
        ]
        apps = [back(club, app, "") for app in apps]
        for app in apps:
            open_room(app).ledger.receive(entries)
        club.wait()
    club.forget()
    return apps


def cost_of_opening(club, app):
    """Messages and characters fetched, and rows and characters read, on a second visit."""
    close_all(club)
    back(club, app)
    club.wait(SETTLED)
    close_all(club)
    read, database = [], type(app.host.database)
    original, given = database.read, sum(relay.given for relay in club.relays)

    async def counted(*arguments, **more):
        read.extend(rows := await original(*arguments, **more))
        return rows

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "read", counted)
        back(club, app)
        club.wait(SETTLED)
    fetched = sum(relay.given for relay in club.relays) - given
    return fetched, len(read), sum(len(row.text) for row in read)


def test_opening_a_room_costs_the_same_in_its_third_year():
    club = Club()
    apps = age(club, family(club, 2), 1, 20)
    fetched, rows, size = cost_of_opening(club, apps[0])
    apps = age(club, apps, 35, 20)
    later = cost_of_opening(club, apps[0])
    assert has_results(apps[0]) > 35 * 20 * 2 - 1
    assert later[:2] == (fetched, rows)
    assert later[2] - size < 35 * 150  # each month has a line in the room's own record


def test_a_newcomer_is_given_years_of_results_a_little_at_a_time():
    club = Club()
    ann, _bob = age(club, family(club, 2), 12, 40)
    close_all(club)
    ann = back(club, ann)
    club.wait(SETTLED)
    nostr, ntfy = club.relays
    before = nostr.posts, ntfy.posts
    cy = join(club, link_of(ann), "Cy")
    assert "Some results have yet to reach this device" in text_of(cy)
    club.wait(4 * MINUTE)
    assert "Some results have yet" not in text_of(cy)
    for app in ann, cy:
        fill(app, "Month", "all")
        club.wait(0)
        assert standings(app) == {"Ann": [480, 0, 480], "Bob": [0, 480, 480]}
    assert nostr.posts - before[0] < 80
    assert ntfy.posts - before[1] < 10


def test_a_room_takes_its_stated_members_and_can_still_change_its_link():
    club = club_of("nostr")
    ann = make_room(club)
    for number in range(1, MOST_MEMBERS):
        club.close(last := join(club, link_of(ann), f"{number:02} {'é' * 21}"))
    assert "This room is full" in text_of(club.open(link_of(ann)))
    remove(club, ann, f"01 {'é' * 21}")
    last = back(club, last)
    club.wait(SETTLED)
    assert len(room_of(last).register.members) == MOST_MEMBERS - 1
    assert link_of(last) == link_of(ann)


def test_a_browser_is_in_only_so_many_rooms():
    club = Club()
    app = club.open("friends")
    for number in range(MOST_ROOMS + 1):
        follow(app, "friends")
        use(app, "Make a room")
        fill(app, "The room’s name", str(number))
        fill(app, "Your name", "Ann")
        submit(app)
        club.wait()
    assert "You are in 8 rooms already" in text_of(app)
    assert len(everything(app.saves, ROOMS)) == MOST_ROOMS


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


def test_the_stored_samples_of_a_room_and_its_links():
    """Ann has lost to Bob, and removed Cy."""
    club, links = Club(), json.loads((SAMPLES / "rooms-1.json").read_bytes())
    ann = club.open()
    restore(ann.saves, (SAMPLES / "backup-3-rooms.json").read_bytes())
    follow(ann, links["room"])
    club.wait(SETTLED)
    tablet = club.open(links["private"])
    club.wait(MINUTE)
    assert not set_aside_in(ann.saves)
    assert link_of(ann) == links["room"]
    for app in ann, tablet:
        assert members(app) == ["AnnYou · Made the room", "Bob"]
        assert standings(app) == {"Bob": [1, 0, 1], "Ann": [0, 1, 1]}
        assert messages(club, app) == ["Muggins tonight? 🁣", "At eight"]
