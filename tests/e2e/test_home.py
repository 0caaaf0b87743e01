"""The home screen and the set-up of a match: what is in view, and what stays put."""

from contextlib import nullcontext
from itertools import product

import pytest
from playwright.sync_api import expect

from boneyard_web.play.contest import Seat
from tests.e2e.home_sights import after_one_match, with_much_under_way
from tests.e2e.pages import wait_ready
from tests.e2e.sights import LONG_NAMES
from tests.e2e.speaking import speaking
from tests.e2e.tabletop import WATCH, button, quickly, resize, saved, sit, sit_with
from tests.e2e.test_loading import NO_WATCHDOG, paused
from tests.e2e.test_sizes import FIT
from tests.sources import copy_with_nines
from tests.ui.positions import first, fork, seated, storage_with
from tests.ui.stored import tab

PHONES = [(320, 568), (360, 640), (640, 360), (844, 340)]
PLACES = """() => [...document.querySelectorAll("#home a:not(#home-again a)")].map((link) => {
  const { x, y, width, height } = link.getBoundingClientRect();
  return [link.hash, ...[x, y, width, height].map(Math.round)];
})"""
PART_OF_A_CARD = """() => {
  const row = document.querySelector("#home-waiting > div");
  const edge = row.getBoundingClientRect().right;
  const boxes = [...row.children].map((card) => card.getBoundingClientRect());
  return edge - boxes.find((box) => box.right > edge).left;
}"""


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
    expect(page.locator("#home-waiting .game-card")).to_have_count(cards)
    expect(page.get_by_text("No game is waiting")).to_be_hidden()
    assert page.evaluate(PLACES) == before


@pytest.mark.parametrize(
    ("storage", "locale", "easy"),
    [(after_one_match, "en", False), *((with_much_under_way, "pt-BR", on) for on in (False, True))],
)
def test_room_is_kept_for_games_to_play_again(open_page, make_site, storage, locale, easy):
    def places():
        for size in (320, 568), (390, 720), (740, 280), (768, 1024), (1440, 900):
            page.set_viewport_size({"width": size[0], "height": size[1]})
            yield size, page.evaluate(PLACES)

    saves, host = tab(storage().copy())
    saves.preferences.change(easy_to_see=easy)
    site, resume = paused(make_site)
    page = open_page(site=site, wait=False, storage=host.storage, locale=locale, script=NO_WATCHDOG)
    expect(page.locator("html")).to_have_attribute("lang", locale)
    expect(page.locator("a[href='#draw=first']")).to_be_hidden()
    before = dict(places())
    resume.set()
    wait_ready(page)
    expect(page.locator("#home-again a").first).to_be_visible()
    for size, now in places():
        assert now == before[size], size


@pytest.mark.parametrize("size", [(320, 568), (568, 280), (740, 280)], ids=str)
def test_a_newcomer_sees_the_way_in_and_what_the_classics_are_at_once(phone, size):
    sit(phone, route="")
    resize(phone, *size)
    phone.locator("#home").evaluate("(home) => home.scrollTo(0, 0)")
    rail = phone.locator("#home nav").bounding_box()
    for words in "Play now", "A bulletin-board game of 1996", "A Windows game of 1995":
        expect(phone.locator("#home").get_by_text(words)).to_be_visible()
        box = phone.get_by_role("link", name=words).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= min(rail["y"], size[1])


def test_a_game_that_is_chosen_before_python_has_come_is_dealt(open_page, make_site):
    site, resume = paused(make_site)
    page = open_page(site=site, wait=False, script=NO_WATCHDOG)
    page.get_by_role("link", name="Play now").click()
    expect(page.locator("#loading")).to_contain_text("Draw will open")
    resume.set()
    wait_ready(page)
    assert saved(page, "draw").seats == (Seat(), Seat("", "easy"))
    page.go_back()
    expect(page.locator(".game-card")).to_contain_text("Draw")
    expect(page.get_by_role("link", name="Play now")).to_be_hidden()


def test_a_double_tap_on_play_again_deals_and_plays_nothing(phone):
    sit_with(phone, after_one_match(), "")
    phone.locator("#home").evaluate("(home) => home.scrollTo(0, 0)")
    box = phone.get_by_role("link", name="All Fives, against Sol").bounding_box()
    phone.touchscreen.tap(*(spot := (box["x"] + 30, box["y"] + 30)))
    with quickly(phone):
        phone.touchscreen.tap(*spot)
    expect(phone.locator("html")).to_have_attribute("data-screen", "table")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    assert not saved(phone, "fives").moved


def test_after_a_game_from_far_down_the_list_home_is_at_its_top(phone):
    sit(phone, route="")
    phone.locator("#home a[href='#scored']").tap()
    button(phone, "Play").tap()
    expect(phone.locator("html")).to_have_attribute("data-screen", "table")
    phone.go_back()
    expect(phone.locator(".game-card")).to_be_in_viewport(ratio=0.99)


def test_after_a_game_from_the_end_of_the_row_the_row_is_at_its_start(phone):
    sit(phone, *in_progress(), route="")
    phone.locator(".game-card").last.tap()
    expect(phone.locator("html")).to_have_attribute("data-screen", "table")
    phone.go_back()
    expect(phone.locator(".game-card").first).to_be_in_viewport(ratio=0.99)


def test_a_row_of_games_that_scrolls_shows_part_of_the_next_and_can_be_spread(desktop):
    sit_with(desktop, with_much_under_way(), "")
    for width in 320, 390, 619, 620, 999, 1000, 1440:
        resize(desktop, width, 900)
        assert desktop.evaluate(PART_OF_A_CARD) >= 24
    button(desktop, "Show all 4").click()
    for card in desktop.locator(".game-card").all():
        expect(card).to_be_in_viewport(ratio=0.99)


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


@pytest.mark.parametrize("tag", ["en", "es"])
def test_choosing_an_opponent_shows_all_that_is_said_of_them_and_moves_nothing(phone, tag):
    with nullcontext() if tag == "en" else speaking(phone, tag):
        sit(phone, route="fives")
        rung = phone.locator(".ladder input").last
        for size, players in product([(320, 568), (740, 280)], "24"):
            resize(phone, *size)
            phone.locator(f".questions > .choices [type=radio][value='{players}']").check()
            before = rung.bounding_box()
            rung.tap()
            assert rung.bounding_box() == before
            expect(phone.locator(".manners")).to_be_in_viewport(ratio=0.99)


def test_a_match_is_set_up_by_keyboard(desktop):
    sit(desktop, route="block")
    desktop.get_by_role("link", name="Take a short lesson").focus()
    keys = [
        *("Tab", "ArrowRight"),  # three players
        *("Tab", "ArrowRight", "Enter"),  # the second seat
        *("Tab", "Tab", "ArrowLeft", "Tab", "B", "o"),  # is a person's
        *("Tab", "ArrowRight", "ArrowRight"),  # expert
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
