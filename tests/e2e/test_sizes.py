"""From a small phone to a large desktop, everything fits and can be pressed."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e.sights import TOURS, findings
from tests.e2e.tabletop import Fingers, button, hand, middle, rest, sit, tile
from tests.ui.positions import WINDOWS, hoard_of_triangles, seated

FIT = Path(__file__).with_name("fit.js").read_text("utf-8")
WORDS = Path(__file__).with_name("words.js").read_text("utf-8")

USUAL = [(360, 640), (1440, 900), (844, 340)]


@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize(
    "sizes",
    [
        pytest.param(USUAL, id="usual"),
        pytest.param(
            [size for size in WINDOWS if size not in USUAL], id="others", marks=pytest.mark.all
        ),
    ],
)
def test_everything_fits_at_every_size(desktop, tour, sizes):
    def examine():
        for width, height in reversed(sizes):
            desktop.set_viewport_size({"width": width, "height": height})
            rest(desktop)
            found = desktop.evaluate(WORDS) + desktop.evaluate(FIT)
            yield from (f"at {width}x{height}, {fault}" for fault in found)

    faults = findings(desktop, tour, examine)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.sampled(2)
def test_zoomed_to_400_percent_or_with_double_text_it_scrolls_only_downward(desktop, tour):
    def examine():
        for width, height, text in ((480, 235, ""), (360, 640, "200%"), (1280, 800, "")):
            desktop.set_viewport_size({"width": width, "height": height})
            desktop.evaluate("(size) => { document.documentElement.style.fontSize = size; }", text)
            rest(desktop)
            yield from (f"at {width}x{height}, {fault}" for fault in desktop.evaluate(FIT, True))

    faults = findings(desktop, tour, examine)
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
