"""A room, in separate browsers, over a real Nostr relay and a real ntfy."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.e2e.devices import press
from tests.e2e.friends import QUICK, expect_dealt, play_match, route_of, sit_down
from tests.e2e.pages import visit, wait_ready
from tests.e2e.test_friends import UNREACHABLE, either_relay, lone_nostr, nostr, ntfy, relays  # noqa: F401


def make_room(page):
    visit(page, "friends")
    press(page, "Make a room")
    page.get_by_label("The room’s name").fill("Sundays")
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Invite the others")).to_be_visible()
    return page


def join(page, name):
    expect(page.get_by_role("heading", name="You are invited to Sundays")).to_be_visible()
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Tables")).to_be_visible()
    return page


def write(page, text):
    press(page, "Messages")
    page.get_by_label("Message", exact=True).fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".said").last).to_contain_text(text)
    page.keyboard.press("Escape")


def member(page, name):
    return page.locator(".members li").filter(has_text=name)


def standings(page):
    return page.locator(".standings tbody tr")


def test_a_family_plays_watches_counts_and_removes_a_member(either_relay, open_page, make_site):  # noqa: F811
    site = make_site(relays=(either_relay.url,))
    visitor = partial(open_page, site=site, storage=QUICK)
    ann = make_room(visitor())
    bob = join(visitor(route_of(ann), size=(320, 568), touch=True), "Bob")
    cy = join(visitor(route_of(ann)), "Cy")
    expect(member(ann, "Bob")).to_contain_text("Here now")

    ann.get_by_role("button", name="Open a table").click()
    expect(ann.get_by_role("heading", name="Your table is open")).to_be_visible()
    bob.get_by_role("link", name="Join").tap()
    sit_down(bob)
    expect_dealt(ann, bob)
    cy.get_by_role("link", name="Watch").click()
    expect(cy.get_by_text("You are watching")).to_be_visible()
    play_match([ann, bob])
    for page in ann, bob, cy:
        page.get_by_role("link", name="Back to the room").first.click()
        expect(standings(page)).to_have_count(2)
    assert len({tuple(standings(page).all_text_contents()) for page in (ann, bob, cy)}) == 1

    for name in "This room", "Remove a member", "Bob", "Remove":
        press(ann, name)
    expect(bob.get_by_text("You are no longer in this room")).to_be_visible()
    expect(member(cy, "Bob")).to_have_count(0)
    write(cy, "A secret")
    ann.get_by_role("button", name="1 unread").click()
    expect(ann.locator(".said")).to_contain_text("A secret")
    assert ann.url == cy.url != bob.url


@pytest.mark.journey("a room")
def test_a_members_device_refills_a_relay_that_has_forgotten(
    lone_nostr,  # noqa: F811
    open_page,
    make_site,
    problems,
):
    problems.allow(UNREACHABLE)
    visitor = partial(open_page, site=make_site(relays=(lone_nostr.url,)), storage=QUICK)
    ann = make_room(visitor())
    write(ann, "Sunday at six")
    route, address = route_of(ann), ann.url
    ann.goto("about:blank")
    lone_nostr.start()
    bob = visitor(route)
    expect(bob.get_by_role("heading", name="Nobody has been in this room lately")).to_be_visible()
    ann.goto(address)
    wait_ready(ann)
    press(join(bob, "Bob"), "Messages")
    expect(bob.locator(".said")).to_contain_text("Sunday at six")
