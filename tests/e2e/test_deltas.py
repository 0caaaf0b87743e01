"""Classic Delta-Ominos at the table, with both mouse buttons, and its sounds."""

import pytest
from playwright.sync_api import expect

from boneyard_web.games.triangles.scene import centre_of
from tests.e2e.tabletop import (
    await_turn,
    button,
    camera,
    cell_place,
    choose,
    hand,
    heard,
    middle,
    moves,
    pixel,
    rest,
    saved,
    sit,
    status,
    target,
    tile,
    xy,
)
from tests.ui.positions import own_turns, seated, starter

# The middle of each bright patch on the minimap, and the corners of all that is black.
MINIMAP = """(canvas) => {
  const { width, height } = canvas, pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height), bright = new Set(), xs = [], ys = [];
  for (let at = 0; at < width * height; at++) {
    const [red, green, , opacity] = data.subarray(4 * at, 4 * at + 4);
    if (opacity > 200 && red > 200 && green > 200) bright.add(at);
    if (opacity > 200 && red + green < 40) xs.push(at % width), ys.push(Math.floor(at / width));
  }
  const erase = (at) => bright.delete(at) && [1, -1, width, -width].map((by) => erase(at + by));
  let dots = 0;
  for (const at of bright) erase(at), dots++;
  const { x, y } = canvas.getBoundingClientRect();
  const mid = (all) => (Math.min(...all) + Math.max(...all)) / 2;
  return { dots, x: x + mid(xs), y: y + mid(ys), colour: getComputedStyle(canvas).backgroundColor };
}"""


def held(page):
    return page.locator("[data-tile][aria-pressed=true]")


def is_marked(page, x, y):
    return pixel(page, cell_place(page, x, y))[3] > 20


def picture(page):
    rest(page)
    return page.locator("#board canvas").evaluate("(canvas) => canvas.toDataURL()")


def test_your_hand_is_above_the_board(desktop):
    sit(desktop, seated(starter()))
    top = desktop.locator("#board").bounding_box()["y"]
    boxes = [tile(desktop, name).bounding_box() for name in hand(desktop)]
    assert [box["y"] + box["height"] <= top for box in boxes] == [True] * 9
    assert is_marked(desktop, 0, 0)


@pytest.mark.parametrize("assist", [True, False])
def test_either_button_picks_up_with_a_whistle_or_is_refused_with_a_horn(desktop, assist):
    for mouse_button in ("left", "right"):
        sit(desktop, seated(starter()), assist=assist)
        tile(desktop, "0-0-0").click(button=mouse_button)
        assert heard(desktop) == "horn"
        expect(status(desktop)).to_contain_text("0-0-0")
        expect(held(desktop)).to_have_count(0)
        tile(desktop, "1-2-2").click(button=mouse_button)
        assert heard(desktop) == "whistle"
        expect(held(desktop)).to_have_attribute("data-tile", "1-2-2")
        assert (len(hand(desktop)), moves(desktop, "deltas")) == (9, [])


def test_a_held_tile_follows_the_mouse_turns_by_right_click_and_is_laid_by_left(desktop):
    mouse = desktop.mouse
    sit(desktop, seated(starter()), assist=False)
    desktop.evaluate("addEventListener('contextmenu', (e) => (seen.menu = !e.defaultPrevented))")
    tile(desktop, "1-2-2").click()
    heard(desktop)
    cells = [(-2, 0), (-1, 0), (1, 0)]
    for cell in cells:
        mouse.move(*xy(cell_place(desktop, *cell)))
        assert [is_marked(desktop, *other) for other in cells] == [cell == c for c in cells]

    def is_refused(x, y):
        mouse.click(*xy(cell_place(desktop, x, y)))
        return (heard(desktop), moves(desktop, "deltas")) == ("horn", [])

    assert is_refused(1, 0), "the right place, but not yet turned"
    pictures = [picture(desktop)]
    for _ in range(4):
        mouse.click(*xy(cell_place(desktop, 1, 0)), button="right")
        pictures.append(picture(desktop))
    assert (len({*pictures}), pictures[3]) == (3, pictures[0])
    assert desktop.evaluate("seen.menu") is False
    assert all(is_refused(*cell) for cell in [(0, 0), (-1, 0), (2, 0)])
    mouse.click(*xy(cell_place(desktop, 1, 0)))
    assert moves(desktop, "deltas")[0] == "2-1-2@1,0"


def test_escape_or_a_click_on_the_hand_puts_a_held_tile_back(desktop):
    sit(desktop, seated(starter()), assist=False)
    beside_tiles = {"position": {"x": 3, "y": 3}}
    for put_back in (
        lambda: desktop.keyboard.press("Escape"),
        tile(desktop, "1-2-2").click,
        tile(desktop, "2-3-3").click,
        lambda: desktop.get_by_role("group", name="Your hand").click(**beside_tiles),
    ):
        tile(desktop, "1-2-2").click()
        desktop.mouse.move(*xy(cell_place(desktop, 1, 0)))
        assert is_marked(desktop, 1, 0)
        put_back()
        expect(held(desktop)).to_have_count(0)
        assert not is_marked(desktop, 1, 0)


def test_assist_lights_the_places_and_turns_the_tile_to_fit(desktop):
    sit(desktop, seated(starter()))
    expect(desktop.locator("[data-playable]")).to_have_count(2)
    tile(desktop, "1-2-2").click()
    assert [is_marked(desktop, *cell) for cell in [(-1, 0), (1, 0), (0, 1)]] == [False, True, False]
    assert abs(middle(target(desktop, "2-1-2@1,0")) - cell_place(desktop, 1, 0)) < 2
    desktop.mouse.click(*xy(cell_place(desktop, 1, 0)))
    assert moves(desktop, "deltas")[0] == "2-1-2@1,0"


def test_pick_tile_ends_the_turn_and_leave_game_warns_and_books_a_loss(desktop):
    sit(desktop, seated(starter()))
    button(desktop, "Pick Tile").click()
    expect(tile(desktop, "0-5-5")).to_be_visible()
    await_turn(desktop)
    assert len(moves(desktop, "deltas")) == 2
    button(desktop, "Leave Game").click()
    expect(desktop.get_by_role("dialog")).to_contain_text("loss")
    button(desktop, "Quit").click()
    expect(desktop.get_by_role("heading", name="Boneyard")).to_be_visible()
    assert saved(desktop, "deltas").result.verdict == "lost"


def test_the_minimap_has_a_dot_for_each_tile_and_its_viewfinder_moves_the_board(desktop):
    sit(desktop, seated(played := own_turns("triangles, lost")[5]))
    minimap, board = desktop.locator("#minimap"), desktop.locator("#board").bounding_box()
    assert minimap.bounding_box()["x"] >= board["x"] + board["width"]
    seen = minimap.evaluate(MINIMAP)
    red, green, blue = map(int, seen["colour"].strip("rgb()").split(","))
    assert red < 40 < min(green, blue) and abs(green - blue) < 30, "teal"  # noqa: PT018
    assert seen["dots"] == len(played.board.placements)

    before, _ = camera(desktop)
    desktop.mouse.move(seen["x"] + 4, seen["y"] + 4)
    desktop.mouse.down()
    assert camera(desktop)[0] == before, "taking hold of it moves nothing"
    desktop.mouse.move(seen["x"] + 24, seen["y"] - 6, steps=3)
    desktop.mouse.up()
    moved, after = camera(desktop)[0] - before, minimap.evaluate(MINIMAP)
    assert (after["x"] - seen["x"], after["y"] - seen["y"]) == pytest.approx((20, -10), abs=2)
    assert moved.real < -20
    assert moved.imag == pytest.approx(moved.real / -2, rel=0.05)


def test_the_last_tiles_are_red_and_blue_and_carry_a_mark(desktop):
    sit(desktop, seated(played := own_turns("triangles, lost")[5]))
    last = {step.seat: step.move for step in played.steps if hasattr(step.move, "cell")}
    origin, unit = camera(desktop)
    for placement in played.board.placements:
        centre = origin + centre_of(placement.cell) * unit
        towards_base = 1j if sum(placement.cell) % 2 == 0 else -1j
        red, green, blue, _ = pixel(desktop, centre + towards_base * 0.42 * unit)
        colour = "red" if red > 2 * max(green, blue) else "blue" if blue > 2 * red + 40 else "black"
        assert colour == {last[0]: "blue", last[1]: "red"}.get(placement, "black")
        assert colour != "black" or max(red, green, blue) < 80
        has_mark = min(pixel(desktop, centre + 0.09 * unit)) > 150
        assert has_mark == (colour != "black")


def test_the_menus_switch_the_sound_deal_again_and_exit_with_a_loss(desktop):
    sit(desktop, before := seated(starter()))
    for is_on in (True, False):
        button(desktop, "Options").click()
        sound = desktop.get_by_role("checkbox", name="Sound")
        expect(sound).to_be_checked(checked=is_on)
        sound.click()
        desktop.keyboard.press("Escape")
        tile(desktop, "0-0-0").click()
        assert heard(desktop) == (None if is_on else "horn")

    choose(desktop, "Game", "New")
    assert saved(desktop, "deltas").round.deal != before.round.deal
    button(desktop, "Pick Tile").click()
    choose(desktop, "Game", "New")
    button(desktop, "Cancel").click()
    choose(desktop, "Game", "Exit")
    button(desktop, "Quit").click()
    expect(desktop.get_by_role("heading", name="Boneyard")).to_be_visible()
    assert saved(desktop, "deltas").result.verdict == "lost"


def test_the_board_pans_by_drag_and_zooms_about_the_pointer_by_wheel(desktop):
    sit(desktop, seated(starter()))
    fitted = camera(desktop)
    tile(desktop, "1-2-2").click()
    (origin, unit), start = camera(desktop), cell_place(desktop, 1, 0)
    desktop.mouse.move(*xy(start))
    desktop.mouse.down()
    desktop.mouse.move(*xy(start + 90 + 30j), steps=3)
    desktop.mouse.up()
    assert camera(desktop)[0] == pytest.approx(origin + 90 + 30j, abs=1)
    assert moves(desktop, "deltas") == []
    desktop.evaluate("addEventListener('wheel', () => (seen.wheel = true), { once: true })")
    desktop.mouse.wheel(0, 120)
    desktop.wait_for_function("() => seen.wheel")
    assert camera(desktop)[1] < unit
    assert cell_place(desktop, 1, 0) == pytest.approx(start + 90 + 30j, abs=1.5)
    desktop.keyboard.press("Escape")
    button(desktop, "Fit").click()
    assert camera(desktop) == fitted
