"""'Play Mia again', in separate browsers, over a real Nostr relay."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.e2e.devices import press
from tests.e2e.friends import QUICK, expect_dealt, route_of, sit_down
from tests.e2e.pages import visit, wait_ready
from tests.e2e.test_friends import lone_nostr  # noqa: F401


@pytest.fixture
def visitor(lone_nostr, open_page, make_site):  # noqa: F811
    return partial(open_page, site=make_site(relays=(lone_nostr.url,)), storage=QUICK)


def test_a_friend_is_invited_again_with_no_link(visitor):
    ann = visitor("#invite=fives")
    ann.get_by_label("Your name").fill("Ann")
    ann.get_by_label("Your name").press("Enter")
    mia = visitor(route_of(ann), size=(320, 568), touch=True)
    sit_down(mia, "Mia")
    expect_dealt(ann, mia)
    visit(mia, "")
    card = mia.get_by_role("group", name="Ann invites you to All Fives")

    visit(ann, "#friends")
    ann.get_by_role("button", name="Play Mia again").click()
    expect(mia.locator(".notice")).to_have_text("Ann invites you to All Fives")
    expect(card).to_be_in_viewport(ratio=1)
    press(mia, "Not now")
    expect(ann.locator(".notice")).to_have_text("Mia cannot play now")
    expect(card).to_have_count(0)

    address = mia.url
    mia.goto("about:blank")
    visit(ann, "#friends")
    ann.get_by_role("button", name="Play Mia again").press("Enter")
    expect(ann.locator("main.lobby")).to_be_visible()
    mia.goto(address)
    wait_ready(mia)
    card.get_by_role("button", name="See the table").tap()
    sit_down(mia)
    expect_dealt(ann, mia)
    visit(mia, "")
    expect(mia.locator("#home-waiting .table-card")).to_have_count(2)
    expect(card).to_have_count(0)
