"""From a small phone to a large desktop, everything fits and can be pressed."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e.sights import TOURS, layout_findings
from tests.e2e.tabletop import Fingers, button, hand, middle, resize, sit, tile
from tests.e2e.turns import turn_at
from tests.ui.positions import WINDOWS, hoard_of_triangles, seated

FIT = Path(__file__).with_name("fit.js").read_text("utf-8")
WORDS = Path(__file__).with_name("words.js").read_text("utf-8")

SIZES = sorted({*WINDOWS, (844, 340)}, reverse=True)  # so that a tour goes on in the smallest
# Zoomed to 400%, with text of double size, and as usual.
ENLARGED = [(480, 235, ""), (360, 640, "200%"), (1280, 800, "")]


def misfits(page, sizes):
    for size in sizes:
        resize(page, *size)
        yield from (f"at {size}, {fault}" for fault in page.evaluate(WORDS) + page.evaluate(FIT))


def misfits_when_enlarged(page):
    for width, height, text in ENLARGED:
        page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", text)
        resize(page, width, height)
        yield from (f"at {width, height, text}, {fault}" for fault in page.evaluate(FIT, True))


@pytest.mark.parametrize("tour", TOURS)
def test_everything_fits_at_every_size_and_when_enlarged_scrolls_only_downward(touring, tour):
    faults = layout_findings(
        touring, tour, lambda: [*misfits_when_enlarged(touring), *misfits(touring, SIZES)]
    )
    assert not faults, "\n".join(faults)


@pytest.mark.journey("a small phone")
def test_a_turn_at_dominoes_fits_a_phone_both_ways_up(phone):
    faults = layout_findings(
        phone, turn_at("dominoes", 2), lambda: misfits(phone, [(844, 340), (360, 640)])
    )
    assert not faults, "\n".join(faults)


def test_a_hand_that_scrolls_shows_it_and_a_swipe_plays_nothing(phone):
    sit(phone, seated(hoard_of_triangles()))
    tiles = hand(phone)
    last, more = tile(phone, tiles[-1]), button(phone, "More tiles")
    phone.locator("[data-tile]").first.scroll_into_view_if_needed()
    expect(more).to_be_in_viewport(ratio=1)
    expect(last).not_to_be_in_viewport()

    start = middle(tile(phone, tiles[4]))
    Fingers(phone).slide((start, start - 200))
    expect(tile(phone, tiles[0])).not_to_be_in_viewport()
    expect(phone.locator("[data-tile][aria-pressed=true]")).to_have_count(0)
    assert hand(phone) == tiles


def test_the_arrow_of_a_hand_that_scrolls_points_the_way_that_it_goes(phone):
    sit(phone, seated(hoard_of_triangles()))
    more, first = button(phone, "More tiles"), tile(phone, hand(phone)[0])
    phone.locator(".tiles").evaluate("(tiles) => { tiles.scrollLeft = tiles.scrollWidth; }")
    expect(more.locator(".icon")).to_have_css("scale", "-1 1")
    more.tap()
    expect(first).to_be_in_viewport()
    expect(more.locator(".icon")).to_have_css("scale", "none")
