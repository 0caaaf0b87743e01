"""Before the deal: who sits where, who starts, and whose browser a seat is in."""

import random

import pytest

from boneyard_web.friends import deeds
from boneyard_web.friends.shelving import LINGERING_MS, MAX_UNFINISHED, MOST_LINGERING
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.terms import OPEN
from tests.ui.club import MINUTE
from tests.ui.company import (
    NAMES,
    banner,
    cards,
    company,
    device,
    follow,
    heading,
    link_of,
    place_of,
    rest,
    sit_down,
    use,
)
from tests.ui.party import Party
from tests.ui.player import dialog, hand
from tests.ui.stored import everything
from tests.ui.tree import click, control, fill, find, find_all, submit, text_of

pytestmark = pytest.mark.usefixtures("seeded_secrets")


def seating(app):
    table = place_of(app).table
    return [table.player(chair).name if chair else "" for chair in table.chairs]


def host_of(club, game="partners"):
    fill(host := club.open(f"invite={game}"), "Your name", "Ann")
    use(host, "Copy link")
    club.wait()
    return host


def join(club, link, name, team=None):
    guest = club.open(link)
    if team:
        control(guest, team).handlers["click"]()
    sit_down(guest, name)
    club.wait()
    return guest


def test_guests_choose_their_teams_while_the_host_is_away_and_she_starts(club):
    link = link_of(ann := host_of(club))
    club.close(ann)
    bob = join(club, link, "Bob", "With Ann")
    cy, di = join(club, link, "Cy"), join(club, link, "Di")
    assert seating(bob) == seating(cy) == seating(di) == ["Ann", "Cy", "Bob", "Di"]
    assert heading(di) == "Waiting for Ann"

    ann = club.open("", ann.host.storage)
    club.wait(MINUTE)
    assert cards(ann)[0].startswith("Partners Ready to start")
    follow(ann, link)
    assert (heading(ann), hand(bob)) == ("Everyone is here", [])
    click(ann, data_start=True)
    club.wait(MINUTE)
    assert seating(ann) == ["Ann", "Cy", "Bob", "Di"]
    assert all(hand(app) for app in (ann, bob, cy, di))


def test_a_guest_takes_any_open_chair_and_can_move_to_another(club):
    ann = host_of(club)
    bob = club.open(link_of(ann))
    find_all(bob, "button.chair")[2].handlers["click"]()
    sit_down(bob, "Bob")
    club.wait()
    assert seating(ann) == ["Ann", "", "", "Bob"]
    find_all(bob, "button.chair")[1].handlers["click"]()
    club.wait()
    assert seating(ann) == seating(bob) == ["Ann", "", "Bob", ""]


def test_a_host_who_has_agreed_beforehand_deals_from_any_screen(club):
    link = link_of(ann := host_of(club))
    fill(ann, "Start when the table is full", "on")
    follow(ann, "scores")
    guests = [join(club, link, name) for name in NAMES[1:4]]
    club.wait(MINUTE)
    assert all(map(hand, guests))


@pytest.mark.parametrize("seed", range(20))
def test_whatever_order_guests_are_heard_in_a_chair_that_only_one_wants_is_theirs(seed):
    party, source = Party("train", 8, seed), random.Random(seed)
    ann, wishes, sent = party.people[0], {}, []
    for number in range(4):
        (guest := party.newcomer()).hear(ann.table.log, {})
        wishes[guest.id] = chair = source.randrange(1, 8)
        guest.tell(deeds.sit, f"{number:016x}", "", chair)
        sent.append(guest.table.log)
    for log in source.sample(sent, 4):
        before = ann.table.chairs
        ann.hear(log, {})
        ann.tell(deeds.seat_or_start)
        assert all(was in (OPEN, now) for was, now in zip(before, ann.table.chairs, strict=True))
    chairs = ann.table.chairs
    assert {*wishes} < {*chairs}
    assert all(chairs[chair] != OPEN for chair in wishes.values())
    if len({*wishes.values()}) == 4:
        assert all(chairs[chair] == guest for guest, chair in wishes.items())


def test_of_two_who_want_one_chair_the_second_stays_on_that_side():
    party = Party("partners")
    ann, guests = party.people[0], [party.newcomer(), party.newcomer()]
    for guest in guests:
        guest.hear(ann.table.log, {})
        guest.tell(deeds.sit, guest.id[:16], "", 1)
    ann.hear([event for guest in guests for event in guest.table.log], {})
    assert {*ann.table.chairs[1::2]} == {guest.id for guest in guests}


@pytest.mark.parametrize("answer", ["Allow", "Refuse"])
def test_a_guest_in_a_second_browser_asks_for_his_own_seat(club, answer):
    link = link_of(ann := host_of(club))
    bob, second = join(club, link, "Bob", "With Ann"), club.open(link)
    person = place_of(bob).me.person
    fill(second, "Your name", "bob")
    click(find(second, "div.buttons"), "I am Bob")
    club.wait()
    assert heading(second) == "You have asked for your seat"
    assert cards(ann)[0].startswith("Partners Needs your answer")
    follow(ann, link)
    use(ann, answer)
    club.wait()
    assert seating(ann) == ["Ann", "", "Bob", ""]
    holder, other = (second, bob) if answer == "Allow" else (bob, second)
    assert (place_of(holder).me.person, place_of(other).me) == (person, None)
    told = "Another browser has your seat now." if answer == "Allow" else "would not give you"
    assert told in text_of(find(other, "div.invitation"))


@pytest.mark.parametrize("game", ["partners", "deltas"], ids=["in the lobby", "in play"])
def test_a_request_for_a_seat_can_be_withdrawn(club, game):
    link = link_of(ann := host_of(club, game))
    join(club, link, "Bob")
    use(second := club.open(link), "I am Bob")
    club.wait()
    assert "asks for Bob’s seat" in banner(ann)
    use(second, "Withdraw")
    club.wait()
    assert (place_of(ann).table.requests, "would not give" in text_of(second)) == ([], False)
    assert cards(second) == []


def test_the_host_in_another_browser_is_sent_to_her_own(club):
    link = link_of(ann := host_of(club, "dominoes"))
    club.close(ann)
    join(club, link, "Bob")
    second = club.open(link)
    assert heading(second) == "This table is waiting for Ann"
    use(second, "I am Ann")
    assert "Only the browser in which you made this table can deal it" in dialog(second)


@pytest.mark.parametrize("by", ["private link", "claim"])
def test_an_old_device_lets_go_of_a_moved_seat_and_tells_nobody(club, by):
    ann, bob = club.table()
    new = club.open(bob.context.tables.in_view.private_link() if by != "claim" else link_of(bob))
    if by == "claim":
        use(new, "I am Bob")
        club.wait()
        use(ann, "Allow")
    club.wait(MINUTE)
    events = place_of(ann).table.log.ids
    use(
        bob,
        *["Forget it here"]
        if by == "claim"
        else ["Table", "Remove table", "Only from this device"],
    )
    use(bob, "Forget it")
    club.wait(MINUTE)
    assert (everything(bob.saves, PLACES), place_of(ann).table.log.ids) == ([], events)
    assert hand(new)


def test_an_invitation_that_was_never_sent_leaves_no_card_and_takes_no_room():
    host = device("invite=dominoes")
    host.host.can_share = host.host.dismisses_sheet = True
    use(host, "Send link")
    for _ in range(MAX_UNFINISHED + 1):
        follow(host, "invite=deltas")
    assert (dialog(host), cards(host)) == ("", [])
    assert len(everything(host.saves, PLACES)) == MOST_LINGERING
    host.host.advance(LINGERING_MS + 1)
    host.host.tab.woken()
    rest(host)
    assert everything(host.saves, PLACES) == []


def test_but_its_address_works_and_a_guest_brings_the_card(club):
    address = (ann := club.open("invite=partners")).host.route
    assert cards(ann) == []
    join(club, address, "Bob")
    assert len(cards(ann)) == 1


def test_and_it_is_not_let_go_until_a_relay_has_said_that_nobody_came(club):
    address = (ann := club.open("invite=partners")).host.route
    club.close(ann)
    club.close(join(club, address, "Bob"))
    club.wait(LINGERING_MS + MINUTE)
    for relay in club.relays:
        relay.stop()
    ann = club.open("", ann.host.storage)
    club.wait(MINUTE)
    for relay in club.relays:
        relay.start()
    club.wait(3 * MINUTE)
    assert len(cards(ann)) == 1


def test_the_deal_leaves_messages_open_with_their_draft():
    ann = device("invite=deltas")
    sit_down(bob := device(link_of(ann)), "Bob")
    ann.screen.open_messages()
    fill(ann, "Message", "Half a sent")
    ann.context.tables.in_view.take((place := place_of(bob)).message(place.table.log))
    rest(ann)
    assert ann.screen.name == "table"
    assert (control(ann, "Message").attributes["value"], ann.press(" ")) == ("Half a sent", False)
    ann.dialogs.close()
    ann.screen.open_messages()
    submit(ann, "form.compose")
    assert place_of(ann).table.notes[-1].text == "Half a sent"


def test_the_deal_waits_for_a_name_that_is_being_typed():
    ann = device("invite=deltas")
    sit_down(bob := device(link_of(ann)), "Bob")
    fill(ann, "Your name", "A")
    ann.context.tables.in_view.take((place := place_of(bob)).message(place.table.log))
    for name in "An", "Ann":
        rest(ann, 1_000)
        fill(ann, "Your name", name)
    rest(ann)
    assert (ann.screen.name, place_of(ann).me.name) == ("table", "Ann")


def test_losing_a_seat_closes_no_dialog_and_its_buttons_do_no_harm():
    ann, bob = company("deltas")
    use(bob, "Table", "Hand to a computer", "Hand it over")
    use(ann, "Game")
    ann.context.tables.in_view.take((place := place_of(bob)).message(place.table.log))
    rest(ann)
    assert heading(ann) == "A computer has your seat"
    use(ann, "Moves so far")
    assert dialog(ann) == ""
