"""The home screen and the set-up of a match: what is in view, and what stays put."""

import pytest
from playwright.sync_api import expect

from boneyard_web.play.contest import Seat
from tests.e2e.pages import wait_ready
from tests.e2e.sights import LONG_NAMES
from tests.e2e.tabletop import WATCH, button, saved, sit
from tests.e2e.test_loading import NO_WATCHDOG, paused
from tests.e2e.test_sizes import FIT
from tests.sources import copy_with_nines
from tests.ui.positions import first, fork, seated, storage_with

PHONES = [(320, 568), (360, 640), (640, 360), (844, 340)]
PLACES = """() => [...document.querySelectorAll("#home a")].map((link) => {
  const { x, y, width, height } = link.getBoundingClientRect();
  return [link.hash, ...[x, y, width, height].map(Math.round)];
})"""


def in_progress(name=LONG_NAMES[0]):
    return seated(fork(), name), seated(first("partners", lambda p: p.steps[5:]), name)


@pytest.mark.parametrize(("player", "cards"), [(None, 0), ("Ann", 2), ("Bo", 2)])
def test_no_link_moves_when_python_fills_in_what_is_stored(open_page, make_site, player, cards):
    site, resume = paused(make_site)
    storage = player and storage_with(*in_progress("Ann"), player=player)
    page = open_page(site=site, wait=False, size=(360, 640), storage=storage, script=NO_WATCHDOG)
    before = page.evaluate(PLACES)
    resume.set()
    wait_ready(page)
    expect(page.locator("#home-waiting button")).to_have_count(cards)
    expect(page.get_by_text("No game is waiting")).to_be_hidden()
    assert page.evaluate(PLACES) == before


@pytest.mark.parametrize("size", PHONES, ids=str)
def test_the_classics_a_waiting_game_and_the_rail_are_in_view_at_once(phone, size):
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    sit(phone, *in_progress(), route="")
    phone.locator("#home").evaluate("(home) => home.scrollTo(0, 0)")
    rail = phone.locator("#home nav")
    expect(rail).to_be_in_viewport(ratio=1)
    for part in ("a[href='#dominoes']", "a[href='#deltas']", "#home-waiting"):
        box = phone.locator(f"#home {part}").bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= rail.bounding_box()["y"]


@pytest.mark.parametrize("size", [(360, 640), (844, 340)], ids=str)
@pytest.mark.parametrize("game", ["block", "partners"])
def test_play_and_every_choice_are_in_view_with_no_scrolling(phone, size, game):
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    sit(phone, route=game)
    for control in phone.locator(".setup :is(button, input, summary):not(details input)").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    button(phone, "Play").tap()
    assert saved(phone, game).match.target == 100


def test_a_match_is_set_up_by_keyboard(desktop):
    sit(desktop, route="block")
    desktop.get_by_role("link", name="Take a short lesson").focus()
    keys = [
        *("Tab", "ArrowRight"),  # three players
        *("Tab", "ArrowRight", "Enter"),  # the second seat
        *("Tab", "Tab", "ArrowLeft", "Tab", "B", "o"),  # is a person's
        *("Tab", "ArrowRight"),  # expert
        *("Tab", "ArrowLeft", "Enter", "Enter"),  # a short match, and on to Play
    ]
    for key in keys:
        desktop.keyboard.press(key)
    setup = saved(desktop, "block").setup
    assert setup.seats == (Seat("", None), Seat("Bo", None), Seat("", "expert"))
    assert setup.target == 50


def test_enter_goes_from_name_to_name_and_only_play_deals(desktop):
    sit(desktop, route="block")
    desktop.get_by_role("radio", name="3", exact=True).check()
    desktop.locator(".chair").nth(2).click()
    desktop.get_by_role("radio", name="Person").check()
    desktop.get_by_role("radio", name="3", exact=True).press("Enter")
    for seat, name in (1, "Ann"), (3, "ann"), (3, "e"):
        expect(desktop.get_by_label(f"Name for seat {seat}")).to_be_focused()
        desktop.keyboard.type(name)
        expect(desktop.locator(".setup [role=alert]")).to_have_count(0)
        desktop.keyboard.press("Enter")
    expect(button(desktop, "Play")).to_be_focused()
    desktop.get_by_label("Play to").focus()
    for _ in range(3):  # held down
        desktop.keyboard.down("Enter")
    desktop.keyboard.up("Enter")
    expect(button(desktop, "Play")).to_be_focused()
    assert saved(desktop, "block") is None
    desktop.keyboard.press("Enter")
    assert [seat.name for seat in saved(desktop, "block").seats] == ["Ann", "", "anne"]


def test_another_players_game_is_brought_into_view_and_opened_by_touch(phone):
    phone.set_viewport_size({"width": 320, "height": 568})
    sit(phone, *in_progress("Ann"), seated(fork(), LONG_NAMES[0]), route="")
    expect(button(phone, "Others’ games: 1")).to_be_in_viewport(ratio=1)
    button(phone, "Others’ games: 1").tap()
    card = phone.locator(".game-card[data-player]")
    expect(card).to_be_in_viewport(ratio=0.99)
    assert phone.evaluate(FIT) == []
    card.tap()
    expect(phone.locator("html")).to_have_attribute("data-screen", "table")
    assert saved(phone, "dominoes").seats[0].name == LONG_NAMES[0]


def test_six_seats_fit_round_the_table(open_page, make_site, tmp_path):
    page = open_page("#nines", site=make_site(sources=copy_with_nines(tmp_path)), script=WATCH)
    page.get_by_role("radio", name="6", exact=True).check()
    expect(page.locator(".chair")).to_have_count(6)
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FIT) == []
