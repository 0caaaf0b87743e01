"""Joining a room, leaving it, and being removed from it."""

from boneyard_web.friends.events import spelt
from boneyard_web.rooms.books import BOOKS
from boneyard_web.rooms.bundles import Bundle
from boneyard_web.rooms.entries import read_entry
from boneyard_web.rooms.links import read_room_route, room_route
from boneyard_web.rooms.register import MOST_MEMBERS
from boneyard_web.rooms.room import ROOMS
from boneyard_web.rooms.rooms import MOST_ROOMS
from tests.ui.club import HOUR, MINUTE, Club, club_of
from tests.ui.company import (
    follow,
    link_of,
    place_of,
    use,
)
from tests.ui.family import (
    SETTLED,
    back,
    close_all,
    family,
    join,
    make_room,
    members,
    messages,
    open_room,
    open_table,
    remove,
    room_of,
    write,
)
from tests.ui.stored import backup, everything
from tests.ui.tree import fill, submit, text_of

DAY = 24 * HOUR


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
