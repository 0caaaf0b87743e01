"""The second half of a double tap, click or key never acts on what the first half brought up."""

import time

import pytest
from playwright.sync_api import expect

from tests.e2e.tabletop import (
    Fingers,
    await_turn,
    button,
    hand,
    middle,
    moves,
    quickly,
    rest,
    result,
    saved,
    sit,
    tile,
    xy,
)
from tests.ui.positions import (
    arranged,
    first,
    fork,
    named,
    seated,
    starter,
    storage_with,
    stuck,
    worked,
)

SIZES = [(360, 640), (844, 340), (1440, 900)]


@pytest.fixture(params=["finger", "mouse"])
def twice(request):
    """A page, and a way to press something there and then press the same spot again."""
    page = request.getfixturevalue("phone" if request.param == "finger" else "desktop")
    press = page.touchscreen.tap if request.param == "finger" else page.mouse.click

    def press_twice(locator, gaps=(300,), between=lambda: None):
        press(*xy(place := middle(locator)))
        for gap in gaps:
            between()
            rest(page)
            with quickly(page, gap):
                press(*xy(place + 3 + 2j))
        rest(page)

    return page, press_twice


def doubled(page, key, gaps=(200,), between=lambda: None):
    page.keyboard.press(key)
    for gap in gaps:
        between()
        with quickly(page, gap):
            page.keyboard.press(key)


def two_in_a_row():
    """The computer must pass on 3-6, and then the bone that takes its place fits."""
    mine, theirs = "6-6 1-6 2-6 3-6 4-6 5-6 0-6", "0-0 0-1 0-2 0-4 0-5 1-1 1-2"
    return arranged("block", mine, theirs, moves="6-6 pass")


def test_at_instant_speed_one_bone_is_played(twice):
    page, press_twice = twice
    sit(page, seated(two_in_a_row()))
    place = middle(tile(page, "3-6"))
    press_twice(tile(page, "3-6"), between=lambda: await_turn(page))
    assert (len(hand(page)), page.locator("[aria-pressed=true]").count()) == (5, 0)
    assert page.evaluate("(at) => !!document.elementFromPoint(...at).closest('.tiles')", xy(place))


def test_the_browsers_own_times_are_what_is_judged(open_page):
    storage = storage_with(before := seated(worked("blocked, won", -1))).items
    page = open_page("#dominoes", storage=storage, touch=True, size=(360, 640), paced=False)
    fingers, place, now = Fingers(page), middle(button(page, "Pass")), time.time()
    for after, is_same_game in ((0, True), (0.3, True), (1, True), (2, False)):
        fingers.send("Start", place, timestamp=now + after)
        fingers.send("End", timestamp=now + after + 0.05)
        if is_same_game:
            page.evaluate("() => new Promise(requestAnimationFrame)")
        expect(result(page)).to_be_visible(visible=is_same_game)
        assert (saved(page, "dominoes").id == before.id) == is_same_game


def test_a_tile_that_is_tapped_twice_stays_taken_up(twice):
    page, press_twice = twice
    sit(page, seated(starter()))
    press_twice(tile(page, "1-2-2"))
    expect(tile(page, "1-2-2")).to_have_attribute("aria-pressed", "true")


def test_one_tile_is_picked_in_a_turn_but_draws_in_a_row_stay_quick(twice):
    page, press_twice = twice
    sit(page, seated(starter()))
    press_twice(button(page, "Pick Tile"), between=lambda: await_turn(page))
    assert len(hand(page)) == 10
    sit(page, seated(stuck()))
    press_twice(button(page, "Draw"), gaps=(80, 80))
    assert moves(page, "dominoes")[1:] == ["draw"] * 3


def test_the_result_is_not_skipped_and_a_dialog_is_not_answered(twice):
    page, press_twice = twice
    sit(page, before := seated(worked("blocked, won", -1)))
    press_twice(button(page, "Quit"))
    expect(page.get_by_role("dialog")).to_be_visible()
    button(page, "Cancel").click()
    press_twice(button(page, "Pass"))
    expect(result(page)).to_be_visible()
    assert saved(page, "dominoes").id == before.id


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.sampled(2)
def test_no_repeat_however_slow_lifts_the_cover(twice, size):
    page, press_twice = twice
    page.set_viewport_size({"width": size[0], "height": size[1]})
    slowly = (150, 600, 2000)

    def check_covered_then_show():
        assert hand(page) == []
        press_twice(button(page, "Show my hand"))
        assert hand(page)
        assert page.locator("[aria-pressed=true]").count() == 0

    sit(page, seated(first("block", lambda p: p.outcome), "Ann", "Bo", target=2000))
    press_twice(button(page, "Next round"), slowly)
    check_covered_then_show()

    sit(page, before := seated(fork(), "Ann", "Bo"))
    check_covered_then_show()
    press_twice(button(page, "Cover"), slowly)
    check_covered_then_show()
    assert saved(page, "dominoes") == before
    press_twice(tile(page, "1-3"), slowly)
    check_covered_then_show()

    sit(page, seated(starter(), "Ann", "Bo"))
    check_covered_then_show()
    tile(page, "1-2-2").click()
    rest(page)
    press_twice(page.locator("#targets button"), slowly)
    check_covered_then_show()


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_doubled_key_skips_no_result_lifts_no_cover_and_places_no_tile(desktop, key):
    sit(desktop, before := seated(named("last-bone")))
    doubled(desktop, key)
    expect(result(desktop)).to_be_visible()
    assert saved(desktop, "dominoes").id == before.id

    sit(desktop, seated(starter()))
    doubled(desktop, key)
    assert moves(desktop, "deltas") == []

    sit(desktop, seated(fork(moves="6-6 6-3 6-5 3-3 3-5 5-1"), "Ann", "Bo"))
    desktop.keyboard.press("Tab")
    doubled(desktop, key)
    assert len(moves(desktop, "dominoes")) == 6
    tile(desktop, "1-1").focus()
    doubled(desktop, key, gaps=(150, 600, 2000))
    assert (len(moves(desktop, "dominoes")), hand(desktop)) == (7, [])


def test_a_doubled_letter_acts_once_but_draws_and_digits_stay_quick(desktop):
    sit(desktop, seated(starter()))
    doubled(desktop, "d", between=lambda: await_turn(desktop))
    assert len(hand(desktop)) == 10
    doubled(desktop, "m")
    expect(desktop.get_by_label("Message", exact=True)).to_have_value("")
    with quickly(desktop, 30):
        desktop.keyboard.type("hello")
    expect(desktop.get_by_label("Message", exact=True)).to_have_value("hello")

    sit(desktop, seated(stuck()))
    with quickly(desktop, 30):
        desktop.keyboard.type("ddd60")
    assert moves(desktop, "dominoes")[1:5] == ["draw", "draw", "draw", "6-0"]
