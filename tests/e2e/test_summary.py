"""From the last move of a match to its summary, a review, and the next opponent."""

import pytest
from playwright.sync_api import expect

from boneyard_web.play.ladder import OPPONENTS
from boneyard_web.screens.summary.inquest import Inquest
from tests.e2e.pages import FINISH, wait_ready
from tests.e2e.rating_sights import judged
from tests.e2e.tabletop import (
    await_turn,
    button,
    choose,
    middle,
    quickly,
    resize,
    result,
    saved,
    sit,
    sit_with,
    xy,
)
from tests.ui.climbs import book, ended, rounds_of_a_match
from tests.ui.player import open_tab
from tests.ui.positions import first, seated, storage_with
from tests.ui.stored import altered, tab

PLACES = """() => [...document.querySelectorAll(".account > *, .ways-on > *")]
  .map((part) => JSON.stringify(part.getBoundingClientRect()))"""
OVERFLOW = "(part) => part.scrollHeight - part.clientHeight"


@pytest.mark.journey("the end of a match")
def test_a_match_is_summed_up_reviewed_and_followed_by_the_next_opponent(phone):
    *earlier, end = rounds_of_a_match("fives", "won", target=75, level="casual")
    before = end.round.rewound(len(end.round.steps) - 1)
    app = open_tab(storage_with(*earlier, altered(end, match=end.match.at(before))), "scores")
    Inquest(app.context, end)  # as it would have gone through them while their results showed
    app.host.settle()
    sit_with(phone, app.host.storage, "fives")
    phone.evaluate(FINISH)
    expect(result(phone)).to_contain_text("You win the match")
    spot = middle(button(phone, "Summary"))
    with quickly(phone):  # the second tap must not deal again
        phone.touchscreen.tap(*xy(spot))
        phone.touchscreen.tap(*xy(spot))
    expect(phone.locator(".rated")).to_contain_text("Your first rating")
    places = phone.evaluate(PLACES)
    phone.locator("[data-judged]").wait_for()
    assert phone.evaluate(PLACES) == places

    moves = phone.locator(".costliest button")
    listed = moves.all_inner_texts()
    number = moves.last.locator(".where").inner_text().rpartition(" ")[2]
    moves.last.tap()
    expect(phone.locator(".verdict")).to_contain_text(f"Move {number}: You")
    expect(phone.locator(".verdict")).to_contain_text("That cost about")
    phone.reload()
    wait_ready(phone)
    expect(phone.locator(".verdict")).to_contain_text(f"Move {number}: You")
    phone.get_by_role("link", name="Back").tap()
    button(phone, "Last round").tap()
    expect(result(phone)).to_be_visible()
    phone.go_back()
    expect(moves).to_have_count(len(listed))
    assert moves.all_inner_texts() == listed

    button(phone, f"Play {OPPONENTS['medium'].name}").tap()
    await_turn(phone)
    assert saved(phone, "fives").seats[1].level == "medium"


def test_it_is_all_in_sight_on_a_small_phone_and_a_reload_keeps_it(open_page):
    storage, route = judged("fives", "won", rounds=3, target=75, level="casual")
    page = open_page(f"#{route}", storage=storage)
    page.reload()
    wait_ready(page)
    expect(page.locator(".costliest button")).to_have_count(3)
    for size in (320, 568), (740, 280):
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        assert page.locator(".match-summary > .scroll").evaluate(OVERFLOW) == 0


@pytest.mark.parametrize(("way", "screen"), [("Resign", "home"), ("New match", "table")])
def test_the_rating_is_told_after_giving_up(phone, way, screen):
    sit(phone, seated(first("fives", lambda p: p.turn == 0 and p.steps[4:]), moved=True))
    button(phone, way).tap() if way == "Resign" else choose(phone, "Game", "New")
    button(phone.locator("dialog[open]"), way).tap()
    expect(phone.locator(f"[data-screen={screen}]")).to_be_attached()
    notice = phone.locator(".notice", has_text="your rating is now")
    expect(notice).to_be_in_viewport(ratio=1)


def test_every_column_of_the_statistics_fits_a_small_phone(phone):
    saves, host = tab()
    book(saves, [ended("won", "medium")._replace(score=155)] * 12)
    sit_with(phone, host.storage, "scores")
    resize(phone, 320, 568)
    columns = phone.locator(".statistics .columns")
    assert columns.evaluate("(part) => part.scrollWidth - part.clientWidth") == 0
