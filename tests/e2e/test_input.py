"""Whole games by mouse, by touch alone and by keyboard alone; gestures; and motion."""

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import NEXT_STEP
from tests.e2e.tabletop import (
    Fingers,
    await_turn,
    button,
    camera,
    cell_place,
    hi_score,
    middle,
    moves,
    rest,
    result,
    saved,
    sit,
    target,
    tile,
    xy,
)
from tests.ui.positions import CLASSICS, fork, hi_score_owed, own_turns, seated, starter, stuck

# Where to press next. It must be what lies on top there, or a place on the board.
NEXT_PLACE = f"""async () => {{
  const step = ({NEXT_STEP})();
  if (step === null || step === "over") return step;
  await frames_pass(1);
  const {{ x, y, width, height }} = step.getBoundingClientRect();
  const place = [x + width / 2, y + height / 2], top = document.elementFromPoint(...place);
  if (!(step.closest("#board") ?? step).contains(top))
    throw new Error(`${{step.ariaLabel}} is hidden`);
  return place;
}}"""
FOCUS = """() => {
  const active = document.activeElement, { turn } = document.documentElement.dataset;
  const { outlineStyle, outlineWidth } = getComputedStyle(active);
  const { x, y, width, height } = active.getBoundingClientRect();
  const inSight = x + width > 0 && y + height > 0 && x < innerWidth && y < innerHeight;
  if (active === document.body) throw new Error("the focus was dropped");
  if (outlineStyle === "none" || !parseFloat(outlineWidth) || !inSight)
    throw new Error(`the focus is not visible on ${active.ariaLabel ?? active.textContent}`);
  if (turn !== "player") return turn === "over" && turn;
  if (!document.querySelector("[data-playable]"))
    return document.querySelector("[data-move]").dataset.move[0];
  if (active.matches("[data-playable], #targets *")) return "Enter";
  return active.matches("[data-tile]") ? "ArrowRight" : "Shift+Tab";
}"""


def check_ending(page, game):
    expect(result(page)).to_be_in_viewport(ratio=1)
    end = saved(page, game)
    assert end.round.outcome
    assert hi_score(page) == (hi_score_owed(end) if game == "dominoes" else 0)
    expect(page.get_by_role("log").locator("> *")).to_have_count(len(end.round.steps) + 1)


def point_to_the_end(page, game, press):
    sit(page, route="")
    press(*xy(middle(page.locator(f'#home a[href="#{game}"]'))))
    for _ in range(300):
        page.wait_for_function(NEXT_STEP)
        if (place := page.evaluate(NEXT_PLACE)) == "over":
            break
        press(*place)
    check_ending(page, game)


@pytest.mark.parametrize("game", CLASSICS)
def test_a_whole_game_by_mouse(desktop, game):
    point_to_the_end(desktop, game, desktop.mouse.click)


@pytest.mark.parametrize("game", CLASSICS)
def test_a_whole_game_by_touch_alone(phone, game):
    point_to_the_end(phone, game, phone.touchscreen.tap)


@pytest.mark.parametrize("game", CLASSICS)
def test_a_whole_game_by_keyboard_alone(desktop, game):
    sit(desktop, route="")
    for _ in range(30):
        desktop.keyboard.press("Tab")
        if desktop.evaluate("document.activeElement.hash") == f"#{game}":
            break
    desktop.keyboard.press("Enter")
    await_turn(desktop)
    for _ in range(900):
        if (key := desktop.wait_for_function(FOCUS).json_value()) == "over":
            break
        desktop.keyboard.press(key)
    check_ending(desktop, game)
    expect(button(desktop, "New game")).to_be_focused()


def test_without_assist_the_keyboard_can_turn_and_place(desktop):
    sit(desktop, seated(starter()), assist=False)
    desktop.keyboard.type("122r")
    for _ in range(3):
        if "right of" in desktop.evaluate("document.activeElement.ariaLabel"):
            break
        desktop.keyboard.press("ArrowRight")
    desktop.keyboard.press("Enter")
    assert moves(desktop, "deltas")[0] == "2-1-2@1,0"


def test_a_question_mark_lists_the_keys_and_the_focus_comes_back(desktop):
    sit(desktop, seated(fork()))
    tile(desktop, "0-1").focus()
    desktop.keyboard.press("?")
    keys = desktop.get_by_role("dialog").locator("kbd").all_text_contents()
    assert {*"DPQMHU"} <= {*keys}
    desktop.keyboard.type("35d")
    desktop.keyboard.press("Escape")
    expect(tile(desktop, "0-1")).to_be_focused()
    assert len(moves(desktop, "dominoes")) == 4


@pytest.mark.parametrize("route", ["dominoes", "fives"])
def test_shortcuts_are_dead_in_a_text_field(desktop, route):
    sit(desktop, before := seated(stuck()), route=route)
    if route == "dominoes":
        desktop.locator("[data-seat]").click()
    name = desktop.get_by_label("Name")
    name.press_sequentially("dpqm?35")
    expect(name).to_have_value("dpqm?35")
    expect(name).to_be_focused()
    assert saved(desktop, "dominoes") == before


def test_a_tile_is_dragged_to_play_held_clear_of_the_finger(phone):
    fingers = Fingers(phone)
    sit(phone, seated(starter()))
    start, place = middle(tile(phone, "1-2-2")), cell_place(phone, 1, 0)
    fingers.slide((start, place), lift=False)
    rest(phone)
    lift = place - middle(phone.locator("#carried > *"))
    assert lift.imag >= 40
    fingers.send("Move", cell_place(phone, 1, 0) + lift)
    fingers.send("End")
    assert moves(phone, "deltas")[0] == "2-1-2@1,0"

    sit(phone, seated(fork()))
    east = middle(phone.locator("#board")) + 150
    fingers.slide((middle(tile(phone, "3-5")), east))
    assert moves(phone, "dominoes")[4] == "5-3"


def test_a_pan_from_a_legal_cell_never_places_and_a_slow_tap_does(phone):
    fingers = Fingers(phone)
    sit(phone, seated(starter()))
    tile(phone, "1-2-2").tap()
    start = cell_place(phone, 1, 0)
    fingers.slide((start, start - 40 + 30j))
    assert cell_place(phone, 1, 0) == pytest.approx(start - 40 + 30j, abs=1)
    assert moves(phone, "deltas") == []

    fingers.send("Start", middle(target(phone, "2-1-2@1,0")))
    phone.evaluate("frames_pass(70)")  # longer than a long press
    fingers.send("End")
    assert moves(phone, "deltas")[0] == "2-1-2@1,0"


def test_the_turn_button_stands_in_for_the_right_mouse_button(phone):
    sit(phone, seated(starter()), assist=False)
    tile(phone, "1-2-2").tap()
    phone.touchscreen.tap(*xy(cell_place(phone, 1, 0)))
    assert moves(phone, "deltas") == []
    button(phone, "Turn").tap()
    phone.touchscreen.tap(*xy(cell_place(phone, 1, 0)))
    assert moves(phone, "deltas")[0] == "2-1-2@1,0"


def test_a_pinch_zooms_the_board_and_the_minimap_works_by_touch(phone):
    fingers = Fingers(phone)
    sit(phone, seated(own_turns("widest board")[-1]))
    (_, unit), centre = camera(phone), middle(phone.locator("#board"))
    fingers.slide((centre - 40, centre - 80), (centre + 40, centre + 80))
    origin, zoomed = camera(phone)
    assert zoomed == pytest.approx(2 * unit, rel=0.05)
    assert phone.evaluate("visualViewport.scale") == 1

    minimap = middle(phone.locator("#minimap"))
    fingers.slide((minimap, minimap - 20))
    assert camera(phone)[0].real > origin.real + 100
    button(phone, "Fit").tap()
    assert camera(phone)[1] <= unit


def test_input_during_an_animation_is_kept(desktop):
    sit(desktop, seated(stuck()), speed="slow")
    desktop.emulate_media(reduced_motion="no-preference")
    desktop.keyboard.type("ddd")
    assert desktop.evaluate("document.getAnimations().length")
    desktop.keyboard.type("60")
    assert moves(desktop, "dominoes")[1:5] == ["draw", "draw", "draw", "6-0"]

    sit(desktop, seated(starter().after("draw")), speed="slow")
    await_turn(desktop)  # the computer's tile has only begun its flight
    desktop.mouse.click(*xy(middle(tile(desktop, "2-3-3"))))
    desktop.mouse.click(*xy(middle(target(desktop, "3-3-2@0,1"))))
    assert moves(desktop, "deltas")[2] == "3-3-2@0,1"


@pytest.mark.parametrize("position", [fork, starter])
def test_nothing_is_drawn_while_idle(desktop, position):
    desktop.emulate_media(reduced_motion="no-preference")
    before = desktop.evaluate("seen.draws")
    sit(desktop, seated(position()), speed="fast")
    draws = desktop.evaluate("seen.draws")
    desktop.mouse.move(*xy(middle(desktop.locator("#board"))), steps=3)
    desktop.evaluate("frames_pass(30)")
    assert desktop.evaluate("seen.draws") == draws > before
    assert desktop.evaluate("document.getAnimations().length") == 0


def test_reduced_motion_is_honoured(desktop):
    sit(desktop, seated(stuck()), speed="slow")
    longest = """() => {
      document.querySelector("[data-move=draw]").click();
      const ends = document.getAnimations().map((a) => a.effect.getComputedTiming().endTime);
      return Math.max(0, ...ends);
    }"""
    assert desktop.evaluate(longest) < 20
