"""The periods' looks, the tips and the offer to draw, as the browser shows them."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from boneyard_web.board.shapes import FINGER
from tests.e2e import classic_sights
from tests.e2e.pages import visit
from tests.e2e.sights import layout_findings
from tests.e2e.speaking import speaking
from tests.e2e.tabletop import await_turn, button, cell_place, moves, pixel, resize, rest, sit, tile
from tests.e2e.test_appearance import colours
from tests.e2e.test_easy import LEGIBLE
from tests.e2e.test_sizes import misfits
from tests.ui.positions import arranged, first, fork, plays, seated, starter

LEAST_WINDOWS = [(320, 454), (568, 280)]
WINDOWS = [*LEAST_WINDOWS, (320, 568), (390, 720), (740, 280), (768, 1024), (1440, 900)]
GAP = """([one, other]) => Math.min(...[...document.querySelectorAll(one)].flatMap((a) =>
  [...document.querySelectorAll(other)].map((b) => {
    const [p, q] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
    const across = Math.max(p.left - q.right, q.left - p.right, 0);
    return Math.hypot(across, Math.max(p.top - q.bottom, q.top - p.bottom, 0));
  })))"""


@pytest.mark.parametrize("tag", ["en", "pt-BR"])
@pytest.mark.parametrize("tour", [classic_sights.door, classic_sights.window])
def test_a_periods_look_keeps_its_contrast_and_fits_the_least_windows(touring, tour, tag):
    def examine():
        expect(touring.locator("html[data-period]")).to_be_attached()
        yield from touring.evaluate(LEGIBLE, {"least": 0, "contrast": 4.5})
        yield from misfits(touring, [*LEAST_WINDOWS, (1280, 800)])

    with nullcontext() if tag == "en" else speaking(touring, tag):
        faults = layout_findings(touring, tour, examine)
    assert not faults, "\n".join(faults)


def test_the_switch_repaints_the_board_at_once_and_the_look_stays_at_its_table(phone):
    sit(phone, seated(fork()))
    shadow, period = (0, 0, 170), phone.locator("html[data-period=door]")
    assert shadow not in colours(phone.locator("#board"))
    button(phone, "Game").tap()
    phone.get_by_text("1996 look").tap()
    expect(phone.get_by_role("checkbox", name="1996 look")).to_be_checked()
    button(phone, "Close").tap()
    rest(phone)
    assert shadow in colours(phone.locator("#board"))
    for route in "rules", "":
        visit(phone, route)
        expect(period).to_have_count(0)


def test_the_last_triangles_are_still_blue_and_red_in_1995(desktop):
    played = starter().after(plays(starter())[0])
    played = played.after(plays(played)[0])
    sit(desktop, seated(played), window_look=True, triangles="ivory")
    cells = (placement.cell for placement in played.board.placements)
    faces = [pixel(desktop, cell_place(desktop, *cell) + 14)[:3] for cell in cells]
    assert faces == [[0, 0, 0], [0, 0, 255], [224, 0, 0]]


def test_forced_colours_take_the_look_off_and_give_it_back(desktop):
    sit(desktop, seated(starter()), window_look=True)
    try:
        desktop.emulate_media(forced_colors="active")
        expect(desktop.locator("html[data-period]")).to_have_count(0)
    finally:
        desktop.emulate_media(forced_colors="none")
    expect(desktop.locator("html[data-period=window]")).to_be_attached()


def test_a_tip_leaves_the_hand_where_it_is_and_play_goes_on_beside_it(phone):
    sit(phone, seated(fork(moves="")))
    expect(tip := phone.locator("[aria-live] > .tip")).to_contain_text("bonus of 25")
    tile(phone, "5-6").tap()
    await_turn(phone)
    assert moves(phone, "dominoes")[2] == "6-5"
    before = phone.locator(".hand").bounding_box()
    button(tip, "Close").tap()
    expect(tip).to_have_count(0)
    assert phone.locator(".hand").bounding_box() == before


@pytest.mark.parametrize("door_look", [False, True])
def test_a_tip_covers_none_of_the_board(phone, door_look):
    classic_sights.to_the_frozen_bones(phone, door_look=door_look)
    for size in WINDOWS:
        resize(phone, *size)
        assert phone.evaluate(GAP, [".tip", "#board"]) > 0, size
    assert [*misfits(phone, LEAST_WINDOWS)] == []


def test_the_score_stays_in_sight_beside_the_offer(phone):
    classic_sights.to_the_offer(phone)
    for size in (320, 568), (740, 280):
        assert [*misfits(phone, [size])] == []
        expect(phone.locator("#hi-score")).to_be_in_viewport(ratio=1)
        expect(phone.locator(".standing")).to_have_css("clip-path", "none")


@pytest.mark.parametrize("door_look", [False, True])
def test_what_a_bone_would_score_keeps_clear_of_the_windows_edge(phone, door_look):
    mine, theirs = "3-6 0-0 1-1 0-1 1-3 0-3 3-3", "6-6 2-5 4-4 4-5 5-5 2-4 2-2"
    played = arranged("dominoes", mine, theirs, moves="6-6 6-3 draw 6-2", stock="2-6")
    sit(phone, seated(played), door_look=door_look, previews=True)
    resize(phone, 740, 280)
    box = phone.locator(".tile .points").first.bounding_box()
    assert box["y"] + box["height"] <= 280 - 3


def play_to_the_offer(page, played):
    """A tile is laid whenever one fits, so every draw is a forced one."""
    sit(page, seated(played, level="easy"))
    offered = "#targets [data-move]", "[data-playable]", ".moves [data-move]", ".result .primary"
    while not page.locator(".offer").count():
        pressed = next(each for each in map(page.locator, offered) if each.count())
        pressed.first.dispatch_event("click")
        page.locator("html:not([data-turn=computer])").wait_for(state="attached")
        rest(page)


@pytest.mark.parametrize("game", ["dominoes", "deltas", "train"])
def test_the_offers_answers_are_a_fingers_width_from_all_that_draws(phone, game):
    if game == "dominoes":
        classic_sights.to_the_offer(phone)
    else:
        play_to_the_offer(phone, first(game, lambda p: p.turn == 0 and not plays(p)))
    expect(phone.locator(".offer button")).to_have_count(2)
    gaps = {}
    for size in WINDOWS:
        resize(phone, *size)
        gaps[size] = phone.evaluate(GAP, [".offer button", ".moves > button, .stock"])
    assert {size: gap for size, gap in gaps.items() if gap < FINGER} == {}
    assert [*misfits(phone, LEAST_WINDOWS)] == []


def test_a_touch_screen_lists_the_keys_once_one_has_been_pressed(open_page):
    page = open_page("#dominoes", size=(360, 640), touch=True)
    button(page, "Game").tap()
    expect(button(page, "Moves so far")).to_be_visible()
    expect(button(page, "Keys")).to_have_count(0)
    page.keyboard.press("Escape")
    button(page, "Game").tap()
    expect(button(page, "Keys")).to_be_visible()
