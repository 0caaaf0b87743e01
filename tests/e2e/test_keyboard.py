"""Playing by keyboard alone, with a focus that is always visible."""

import pytest
from playwright.sync_api import expect

from tests.e2e.tabletop import (
    await_turn,
    button,
    check_ending,
    moves,
    rest,
    saved,
    sit,
    tile,
)
from tests.ui.positions import CLASSICS, fork, own_turns, seated, starter, stuck

# The key to press next, or "over".
FOCUS = """() => {
  const active = document.activeElement, { turn } = document.documentElement.dataset;
  const { outlineStyle, outlineWidth } = getComputedStyle(active);
  const { x, y, width, height } = active.getBoundingClientRect();
  const inSight = x + width > 0 && y + height > 0 && x < innerWidth && y < innerHeight;
  if (active === document.body) throw new Error("the focus was dropped");
  if (outlineStyle === "none" || !parseFloat(outlineWidth) || !inSight)
    throw new Error(`the focus is not visible on ${active.ariaLabel ?? active.textContent}`);
  if (active.matches(".target") && !active.querySelector(".ring").checkVisibility())
    throw new Error(`there is no ring on ${active.ariaLabel}`);
  if (turn !== "player") return turn === "over" && turn;
  if (!document.querySelector("[data-playable]"))
    return document.querySelector("[data-move]").dataset.move[0];
  if (active.matches("[data-playable], #targets *")) return "Enter";
  return active.matches("[data-tile]") ? "ArrowRight" : "Shift+Tab";
}"""


@pytest.mark.journey("the keyboard")
@pytest.mark.parametrize("game", CLASSICS)
def test_a_whole_game_by_keyboard_alone(desktop, game):
    sit(desktop, route="")
    for _ in range(30):
        if desktop.evaluate("document.activeElement.hash") == f"#{game}":
            break
        desktop.keyboard.press("Tab")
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
    for key, side in [
        ("Down", "below"),
        ("Left", "left of"),
        ("Left", "left of"),
        ("Down", "below"),
        ("Right", "right of"),
    ]:
        desktop.keyboard.press(f"Arrow{key}")
        assert side in desktop.evaluate("document.activeElement.ariaLabel")
    desktop.keyboard.press("Enter")
    assert moves(desktop, "deltas")[0] == "2-1-2@1,0"


def test_on_a_russian_or_a_french_layout_keys_go_by_position(desktop):
    sit(desktop, seated(stuck()))
    devtools = desktop.context.new_cdp_session(desktop)
    for key, code in [*[("в", "KeyD")] * 3, ("-", "Digit6"), ("à", "Digit0")]:
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    assert moves(desktop, "dominoes")[1:5] == ["draw", "draw", "draw", "6-0"]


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


@pytest.mark.parametrize("key", ["d", "Enter"])
def test_a_key_that_is_held_down_acts_once(desktop, key):
    sit(desktop, seated(stuck()))
    button(desktop, "Draw").focus()
    for _ in range(3):
        desktop.keyboard.down(key)
    desktop.keyboard.up(key)
    assert moves(desktop, "dominoes") == ["6-6", "draw"]


def test_the_focus_is_kept_from_screen_to_screen(desktop):
    sit(desktop, seated(own_turns("no double dealt")[-1]))
    desktop.keyboard.type("12")
    for role, name, screen in [
        ("button", "Review", "review"),
        ("link", "Back", "table"),
        ("button", "Game", "table"),
        ("link", "How to play", "rules"),
        ("link", "Back", "table"),
        ("button", "Exit", "home"),
        ("link", "Scores", "scores"),
        ("link", "Home", "home"),
    ]:
        desktop.get_by_role(role, name=name, exact=True).press("Enter")
        expect(desktop.locator("html")).to_have_attribute("data-screen", screen)
        rest(desktop)
        assert not desktop.evaluate("document.activeElement === document.body"), name


@pytest.mark.parametrize("route", ["dominoes", "fives"])
def test_shortcuts_are_dead_in_a_text_field(desktop, route):
    sit(desktop, before := seated(stuck()), route=route)
    if route == "dominoes":
        desktop.locator("[data-seat]").click()
        button(desktop, "Players and rules").click()
    else:
        desktop.get_by_role("button", name="Seat 1").click()
    name = desktop.get_by_label("Name")
    name.press_sequentially("dpqm?35")
    expect(name).to_have_value("dpqm?35")
    expect(name).to_be_focused()
    assert saved(desktop, "dominoes") == before
