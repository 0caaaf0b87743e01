"""A first game is played before the rest of the code has come."""

import threading

import pytest
from playwright.sync_api import expect

from tests.e2e.devices import device
from tests.e2e.pages import FINISH, visit, wait_ready
from tests.e2e.tabletop import await_turn, button, choose, status
from tests.e2e.test_loading import NO_WATCHDOG, expect_failure
from tests.sources import cut_off


@pytest.fixture
def held_back(open_page, make_site):
    """Opens a page, and gives it with the event that lets the late code through."""

    def open_at(route):
        site = make_site()
        site.faults["/late-"] = resume = threading.Event()
        page = open_page(route, site=site, wait=False, script=NO_WATCHDOG, storage=device())
        return page, resume

    return open_at


def test_both_classics_are_whole_without_it(held_back):
    page, _resume = held_back("")
    wait_ready(page, complete=False)
    for game in ("deltas", "dominoes"):
        visit(page, game)
        await_turn(page)
        for item in ("Players and rules", "Moves so far", "Tiles not yet seen", "Fair deal"):
            choose(page, "Game", item)
            page.keyboard.press("Escape")
        for key in "m?":
            page.keyboard.press(key)
            page.keyboard.press("Escape")
        button(page, "Options").click()
        page.keyboard.press("Escape")
        if game == "deltas":
            button(page, "Hint").click()
            expect(status(page)).to_contain_text("%")
        page.evaluate(FINISH)
        button(page, "Share").click()
        expect(page.get_by_role("dialog")).to_contain_text("Challenge a friend")
    expect(page.locator("html")).not_to_have_attribute("data-complete", "")


def test_a_screen_that_needs_it_opens_when_it_comes(held_back):
    page, resume = held_back("#puzzles")
    expect(button(page, "Options")).to_be_visible()
    expect(page.locator("#loading")).to_have_text("Puzzles will open in a moment…")
    expect(page.locator("html")).to_have_attribute("data-state", "loading")
    visit(page, "deltas")
    wait_ready(page, complete=False)
    choose(page, "Game", "Invite a friend")
    expect(page.locator("#loading")).to_be_visible()
    resume.set()
    expect(page.locator("[data-link]")).to_be_attached()
    wait_ready(page)


def test_its_failure_troubles_only_a_player_who_needs_it(open_page, make_site, problems):
    problems.allow("")
    site = make_site()
    whole, site.files = site.files, cut_off(site.files, "/late-")
    page = open_page("#deltas", site=site, wait=False)
    page.wait_for_function("() => window.lateCode?.hasFailed")
    wait_ready(page, complete=False)
    visit(page, "train")
    expect_failure(page, "did not download", retry=True)
    visit(page, "deltas")
    wait_ready(page, complete=False)
    site.files = whole
    visit(page, "train")
    expect(button(page, "Play")).to_be_visible()
