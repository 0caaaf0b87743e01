"""Whole games by mouse and by touch alone; gestures; and motion."""

import pytest
from playwright.sync_api import expect

from boneyard.core.tiles import spell
from tests.e2e.pages import NEXT_STEP
from tests.e2e.tabletop import (
    Fingers,
    await_turn,
    button,
    camera,
    cell_place,
    check_ending,
    heard,
    middle,
    moves,
    quickly,
    rest,
    saved,
    sit,
    target,
    tile,
    xy,
)
from tests.engine.tables import after
from tests.ui.positions import (
    CLASSICS,
    fork,
    named,
    own_turns,
    plays,
    seated,
    starter,
    stuck,
)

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


def point_to_the_end(page, game, press):
    sit(page, route="")
    link = page.locator(f'#home a[href="#{game}"]')
    link.scroll_into_view_if_needed()
    press(*xy(middle(link)))
    for _ in range(300):
        page.wait_for_function(NEXT_STEP)
        if (place := page.evaluate(NEXT_PLACE)) == "over":
            break
        press(*place)
    check_ending(page, game)


@pytest.mark.parametrize("game", CLASSICS)
def test_a_whole_game_by_mouse(desktop, game):
    point_to_the_end(desktop, game, desktop.mouse.click)


@pytest.mark.journey("the classic games")
@pytest.mark.parametrize("game", CLASSICS)
def test_a_whole_game_by_touch_alone(phone, game):
    point_to_the_end(phone, game, phone.touchscreen.tap)


def test_selecting_text_past_the_edge_of_a_dialog_does_not_close_it(desktop):
    sit(desktop, seated(stuck()))
    desktop.locator("[data-seat]").click()
    button(desktop, "Players and rules").click()
    desktop.get_by_label("Name").fill("Ann")
    desktop.get_by_label("Name").hover()
    desktop.mouse.down()
    desktop.mouse.move(5, 400)
    desktop.mouse.up()
    assert desktop.get_by_role("dialog").count() == 1
    desktop.mouse.click(5, 400)
    expect(desktop.get_by_role("dialog")).to_have_count(0)


def test_a_tile_is_dragged_to_play_held_clear_of_the_finger(phone):
    fingers = Fingers(phone)
    sit(phone, seated(starter()))
    start, place = middle(tile(phone, "1-2-2")), cell_place(phone, -1, 0)
    fingers.slide((start, place), lift=False)
    rest(phone)
    lift = place - middle(phone.locator("#carried > *"))
    assert lift.imag >= 40
    fingers.send("Move", cell_place(phone, 1, 0) + lift)
    fingers.send("End")
    assert moves(phone, "deltas")[0] == "2-1-2@1,0"

    sit(phone, seated(fork()))
    fingers.slide((middle(tile(phone, "3-5")), middle(phone.locator("#board"))), lift=False)
    rest(phone)
    fingers.send("Move", middle(target(phone, "5-3@E")) + lift)
    fingers.send("End")
    assert moves(phone, "dominoes")[4] == "5-3"


@pytest.mark.parametrize("size", [(844, 390), (360, 640)])
def test_a_touch_that_slips_off_the_top_of_a_bone_is_a_tap(phone, size):
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    sit(phone, before := seated(named("both-ends")))
    box = tile(phone, "4-6").bounding_box()
    top = complex(box["x"] + box["width"] / 2, box["y"] + 2)
    Fingers(phone).slide((top, top - 12j))
    expect(phone.locator("#targets [data-move]")).to_have_count(2)
    assert saved(phone, "dominoes") == before


def test_a_finger_on_a_lit_end_at_the_top_of_the_board_drops_its_bone(phone):
    phone.set_viewport_size({"width": 740, "height": 280})
    fingers, board, highest = Fingers(phone), phone.locator("#board"), []
    for played in own_turns("longest chain")[-7:]:
        for play in plays(played)[:1]:
            sit(phone, seated(played), speed="slow")
            fingers.slide((middle(tile(phone, spell(play.tile))), middle(board)), lift=False)
            rest(phone)
            place = min(map(middle, phone.locator(".target").all()), key=lambda at: at.imag)
            highest.append(place.imag - board.bounding_box()["y"])
            fingers.send("Move", place)
            fingers.send("End")
            assert saved(phone, "dominoes").round.moves[len(played.moves)].tile == play.tile
    assert min(highest) < 56, "no end was so high that a tile clear of the finger left the board"


def test_a_tap_that_slips_within_a_button_counts_once_and_one_that_leaves_it_does_not(phone):
    sit(phone, seated(stuck()))
    start = middle(button(phone, "Draw"))
    for slip, draws in ((3, 1), (24, 2), (-70j, 2)):
        Fingers(phone).slide((start, start + slip))
        rest(phone)
        assert moves(phone, "dominoes")[1:] == ["draw"] * draws


def test_a_tap_on_the_red_tile_or_an_illegal_cell_is_refused(phone):
    sit(phone, before := seated(named("wide-board")))
    tile(phone, "0-2-2").tap()
    for cell in [(-4, -4), (-6, -4), (-5, -3), (-5, -5), (-3, -3)]:
        heard(phone)
        phone.touchscreen.tap(*xy(cell_place(phone, *cell)))
        assert (heard(phone), saved(phone, "deltas")) == ("horn", before)


def test_an_edge_arrow_pans_and_a_second_tap_does_not_go_through(phone):
    phone.set_viewport_size({"width": 844, "height": 340})
    sit(phone, before := seated(named("wide-board")))
    tile(phone, "0-2-2").tap()
    (origin, unit), place = camera(phone), middle(button(phone, "Look to the bottom"))
    heard(phone)
    with quickly(phone):
        for _ in range(3):
            phone.touchscreen.tap(*xy(place))
            rest(phone)
    assert camera(phone)[0].imag < origin.imag - 100
    assert (camera(phone)[1], heard(phone), saved(phone, "deltas")) == (unit, None, before)
    assert unit >= 23


def test_the_right_button_turns_a_triangle_during_a_drag(desktop):
    mouse = desktop.mouse
    sit(desktop, seated(starter()), assist=False)
    mouse.move(*xy(middle(tile(desktop, "1-2-2"))))
    mouse.down()
    mouse.move(*xy(cell_place(desktop, 1, 0)), steps=3)
    mouse.down(button="right")
    mouse.up(button="right")
    mouse.up()
    assert moves(desktop, "deltas")[0] == "2-1-2@1,0"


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
    devtools = desktop.context.new_cdp_session(desktop)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    desktop.keyboard.type("ddd")
    assert desktop.evaluate("document.getAnimations().length")
    desktop.keyboard.type("60")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    assert moves(desktop, "dominoes")[1:5] == ["draw", "draw", "draw", "6-0"]

    sit(desktop, seated(after(starter(), "draw")), speed="slow")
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


# Whether each tile on the board was last copied at the size that it was drawn at.
NOTE_SHARPNESS = """() => {
  const pen = document.querySelector("#board canvas").getContext("2d");
  const { clearRect, drawImage } = pen;
  pen.clearRect = (...given) => ((window.sharp = []), clearRect.apply(pen, given));
  pen.drawImage = (image, x, y, side, ...rest) => {
    sharp.push(image.width === side);
    drawImage.call(pen, image, x, y, side, ...rest);
  };
}"""


def test_after_a_zoom_every_tile_ends_sharp_however_slow_the_phone(desktop):
    sit(desktop, seated(own_turns("widest board")[-1]))
    desktop.evaluate(NOTE_SHARPNESS)
    devtools = desktop.context.new_cdp_session(desktop)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    try:
        desktop.keyboard.press("-")
        rest(desktop)
    finally:
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    sharp = desktop.evaluate("sharp")
    assert len(sharp) > 20
    assert all(sharp)
