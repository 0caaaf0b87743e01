"""A press never acts on what the press before it brought up, or on what has only just come."""

import time

import pytest
from playwright.sync_api import expect

from tests.e2e.tabletop import (
    Fingers,
    await_turn,
    button,
    camera,
    hand,
    just_after_the_turn_changes,
    middle,
    moves,
    quickly,
    rest,
    result,
    saved,
    sit,
    target,
    tile,
    xy,
)
from tests.ui.positions import (
    arranged,
    first,
    fork,
    named,
    plays,
    seated,
    starter,
    storage_with,
    stuck,
    worked,
)

SIZES = [(360, 640), (844, 340), (1440, 900), (320, 454), (568, 280)]


@pytest.fixture(params=["finger", "mouse"])
def twice(request, problems):
    """A page, and a way to press something there and then press the same spot again."""
    page = request.getfixturevalue("phone" if request.param == "finger" else "desktop")
    press = page.touchscreen.tap if request.param == "finger" else page.mouse.click

    def press_twice(locator, gaps=(1000,), between=lambda: None):
        press(*xy(place := middle(locator)))
        for gap in gaps:
            between()
            rest(page)
            with quickly(page, gap):
                press(*xy(place + 3 + 2j))
        rest(page)

    return page, press_twice


def doubled(page, key, gaps=(200, 800), between=lambda: None):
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
    storage = storage_with(before := seated(worked("blocked, won", -1)))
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


@pytest.mark.parametrize("gaps", [(300, 300), (600,), (1000,) * 6], ids=str)
def test_taps_on_a_pan_arrow_only_pan(phone, gaps):
    phone.set_viewport_size({"width": 844, "height": 340})
    sit(phone, before := seated(named("arrow")))
    tile(phone, "1-2-2").tap()
    (origin, _), place = camera(phone), middle(button(phone, "Look to the top"))
    for gap in (2000, *gaps):
        with quickly(phone, gap):
            phone.touchscreen.tap(*xy(place))
        rest(phone)
    assert camera(phone)[0].imag > origin.imag + 50
    assert (saved(phone, "deltas"), phone.locator(".refusal").count()) == (before, 0)


@pytest.mark.parametrize("pixels", [14, 18, 23])
def test_a_short_drag_from_a_lit_place_puts_no_tile_there(phone, pixels):
    sit(phone, seated(starter()))
    tile(phone, "1-2-2").tap()
    rest(phone)
    start = middle(target(phone, "2-1-2@1,0"))
    Fingers(phone).slide((start, start - pixels))
    assert moves(phone, "deltas") == []


def test_a_draw_that_costs_is_made_once_by_a_double_press(twice):
    page, press_twice = twice
    played = first("scored", lambda p: p.turn == 0 and p.steps and not (p.draws or plays(p)))
    for press in (lambda: press_twice(target(page, "draw")), lambda: doubled(page, "d")):
        sit(page, seated(played))
        press()
        assert moves(page, "scored")[len(played.moves) :] == ["draw"]


@pytest.mark.parametrize("gap", [80, 1000, 5000])
@pytest.mark.parametrize("end", ["Enter", "Space"])
def test_enter_after_digits_plays_no_other_bone(desktop, gap, end):
    for digits, own in [("01", []), ("2", []), ("99", []), ("61", ["6-1"])]:
        sit(desktop, seated(named("both-ends")))
        desktop.keyboard.type(digits)
        await_turn(desktop)
        with quickly(desktop, gap):
            desktop.keyboard.press(end)
        steps = saved(desktop, "dominoes").round.steps[4:]
        assert [str(step.move) for step in steps if step.seat == 0] == own


def test_the_arrows_lead_back_to_the_tiles_after_typing(desktop):
    sit(desktop, seated(named("both-ends")))
    for key, place in [("ArrowRight", 0), ("ArrowLeft", -1)]:
        desktop.keyboard.type("99")
        desktop.keyboard.press(key)
        expect(tile(desktop, hand(desktop)[place])).to_be_focused()


@pytest.mark.parametrize("gap", [80, 1000])
def test_enter_after_a_last_bone_or_a_letter_does_nothing_more(desktop, gap):
    sit(desktop, before := seated(named("last-bone")))
    with quickly(desktop, gap):
        desktop.keyboard.type(hand(desktop)[0] + "\n")
    expect(result(desktop)).to_be_visible()
    assert saved(desktop, "dominoes").id == before.id

    for people, letter in [([], "s"), ([], "p"), (["Ann", "Bo"], "v")]:
        sit(desktop, before := seated(named("both-ends"), *people))
        with quickly(desktop, gap):
            desktop.keyboard.type(letter + "\n")
        assert (saved(desktop, "dominoes"), bool(hand(desktop))) == (before, True)


def test_enter_after_digits_lays_a_triangle_at_once_or_after_a_glance_if_it_has_several_places(
    desktop,
):
    sit(desktop, seated(starter()))
    with quickly(desktop, 80):
        desktop.keyboard.type("122\n")
    assert moves(desktop, "deltas")[0] == "2-1-2@1,0"

    def with_a_choice(played):
        tiles = [play.tile for play in plays(played) if played.turn == 0]
        return next((each for each in tiles if tiles.count(each) > 1), None)

    sit(desktop, before := seated(played := first("deltas", with_a_choice)))
    with quickly(desktop, 80):
        desktop.keyboard.type("".join(map(str, with_a_choice(played))) + "\n")
    assert saved(desktop, "deltas") == before
    with quickly(desktop, 300):
        desktop.keyboard.press("Enter")
    assert saved(desktop, "deltas").round.moves[len(played.moves)].tile == with_a_choice(played)


def test_enter_while_a_result_is_still_being_told_only_tells_the_rest(desktop):
    desktop.emulate_media(reduced_motion="no-preference")
    sit(desktop, before := seated(named("last-bone")), speed="slow")
    devtools = desktop.context.new_cdp_session(desktop)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0.01})
    try:
        desktop.keyboard.type("22\n")
    finally:
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    assert saved(desktop, "dominoes").id == before.id
    desktop.keyboard.press("Enter")
    assert saved(desktop, "dominoes").id != before.id


def about_to_lose():
    return first("block", lambda p: p.turn == 1 and len(p.hands[1]) == 1 and plays(p))


@pytest.mark.parametrize(("later", "is_skipped"), [(50, False), (250, False), (400, True)])
@pytest.mark.parametrize("key", [None, "Enter"])
def test_a_result_that_the_computer_brings_up_must_be_seen_first(phone, key, later, is_skipped):
    sit(phone, before := seated(about_to_lose(), target=2000), speed="slow")
    await_turn(phone, "over")
    rest(phone)
    place = middle(button(phone, "Next round"))
    just_after_the_turn_changes(phone, later)
    phone.keyboard.press(key) if key else phone.touchscreen.tap(*xy(place))
    assert (saved(phone, "block").round.deal != before.round.deal) == is_skipped


def test_a_finger_that_is_down_as_the_turn_comes_makes_no_move(phone):
    played, fingers = first("deltas", lambda p: p.turn == 1 and plays(p)), Fingers(phone)
    sit(phone, seated(played), route="scores", speed="slow")
    phone.evaluate("""() => {
      const later = setTimeout;
      window.held = [];
      window.setTimeout = (task, ms, ...more) =>
        ms > 200 ? held.push(() => task(...more)) : later(task, ms, ...more);
      window.release = () => ((window.setTimeout = later), held.forEach((task) => task()));
      location.hash = "deltas";
    }""")
    try:
        fingers.send("Start", middle(button(phone, "Pick Tile")))
    finally:
        phone.evaluate("release()")
    await_turn(phone)
    fingers.send("End")
    rest(phone)
    assert len(moves(phone, "deltas")) == len(played.moves) + 1


def test_a_form_that_empties_itself_is_sent_once_and_does_not_complain(twice):
    page, press_twice = twice
    sit(page, route="")
    page.keyboard.press("m")
    page.get_by_label("Message", exact=True).fill("Hi")
    press_twice(button(page, "Send"))
    expect(page.locator("p.text")).to_have_text(["Hi"])
    expect(page.locator("form p.error")).to_have_text("")

    sit(page, route="scores")
    page.get_by_label("New player").fill("Ann")
    doubled(page, "Enter")
    expect(page.locator(".players p.error")).to_have_text("")
    page.get_by_label("New player").fill("Bob")
    press_twice(button(page, "Add"))
    expect(page.locator(".players .chips button")).to_have_text(["Guest", "Ann", "Bob"])
    expect(page.locator(".players p.error")).to_have_text("")
