"""All that a move needs is in sight from 320×454 and 568×280 up, and can be reached below that."""

from contextlib import nullcontext
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from boneyard_web.games.triangles.art import FORM, THIRD
from boneyard_web.games.triangles.scene import centre_of
from boneyard_web.sharing.links import review_route
from tests.e2e import sights
from tests.e2e.speaking import speaking
from tests.e2e.tabletop import (
    button,
    camera,
    cell_place,
    choose,
    on_screen,
    pixel,
    resize,
    sit,
    tile,
    xy,
)
from tests.e2e.test_languages import TAGS
from tests.e2e.test_sizes import FIT, WORDS
from tests.e2e.turns import TABLES, fullest_rails, turn_at
from tests.ui.positions import first, random_play, seated, starter

LANGUAGES = ["en", *TAGS]
PHONES = [(568, 280), (320, 568), (740, 280), (320, 454)]
# The least window of each of the other layouts.
CORNERS = [(501, 454), (600, 700), (860, 501), (700, 700), (1000, 600)]
ZOOMED = [(320, 256), (640, 256)]
SPECIAL_TABLES = [sights.bones, sights.triangles, sights.four_seats, sights.trains, sights.partners]
SPECIAL_TABLES += [sights.results, sights.daily, sights.practice, sights.friends, fullest_rails]
SPECIAL_TABLES += [sights.puzzles, sights.strategy]
# The size in pixels of each numeral that is painted.
WATCH_TYPE = """() => {
  const pens = CanvasRenderingContext2D.prototype, real = pens.fillText, sizes = [];
  pens.fillText = function (...given) {
    sizes.push(/([\\d.]+)px/.exec(this.font)[1] * this.getTransform().a);
    return real.apply(this, given);
  };
  seen.stopWatchingType = () => ((pens.fillText = real), sizes);
}"""
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
IS_UNCOVERED = """(row) => {
  const { x, width, top, bottom } = row.getBoundingClientRect();
  const isOnTop = (y) => row.contains(document.elementFromPoint(x + width / 2, y));
  return [top + 2, bottom - 2].every(isOnTop);
}"""


def check(page, tour, tag, sizes):
    def examine():
        for size in sizes:
            resize(page, *size)
            may_scroll = size in ZOOMED or not page.locator("main.table").count()
            found = page.evaluate(WORDS) + page.evaluate(FIT, may_scroll)
            yield from (f"at {size}, {fault}" for fault in found)

    with nullcontext() if tag == "en" else speaking(page, tag):
        faults = sights.layout_findings(page, tour, examine)
    assert not faults, "\n".join(faults)


def in_each_language(cases, name):
    """The languages take turns. The long tests have every case in every one."""
    return [
        pytest.param(
            case,
            tag,
            id=f"{name(case)}-{tag}",
            marks=() if n % len(LANGUAGES) == turn else pytest.mark.long,
        )
        for n, case in enumerate(cases)
        for turn, tag in enumerate(LANGUAGES)
    ]


@pytest.mark.parametrize(("table", "tag"), in_each_language(TABLES, "{0[0]}-{0[1]}".format))
def test_a_turn_is_all_in_sight_on_the_smallest_phones(phone, table, tag):
    check(phone, turn_at(*table), tag, PHONES)


@pytest.mark.parametrize(("tour", "tag"), in_each_language(SPECIAL_TABLES, "{.__name__}".format))
def test_large_hands_lessons_puzzles_and_friends_fit_the_smallest_phones(phone, tour, tag):
    check(phone, tour, tag, PHONES)


@pytest.mark.parametrize(
    "table", [("dominoes", 2), ("cuban", 4), ("scored", 4), ("train", 8)], ids=str
)
@pytest.mark.parametrize(
    ("sizes", "large"),
    [([(320, 568), (740, 280)], True), (CORNERS, False), (ZOOMED, False)],
    ids=["easy to see", "other layouts", "zoomed in"],
)
def test_a_turn_is_in_sight_with_easy_to_see_or_in_another_window(phone, table, sizes, large):
    check(phone, turn_at(*table, easy_to_see=large), "es", sizes)


@pytest.mark.parametrize("size", PHONES, ids=str)
def test_play_is_in_sight_when_a_match_is_set_up(phone, size):
    resize(phone, *size)
    sit(phone, route="partners")
    expect(button(phone, "Play")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("game", ["fives", "train"])
def test_a_review_has_the_best_and_the_played_move_in_sight(phone, game):
    *_, end = random_play(game, 1)
    with speaking(phone, "es"):
        sit(phone, route=review_route(end))
        phone.locator("[data-judged]").wait_for(timeout=120_000)
        for size in PHONES:
            resize(phone, *size)
            for row in (".ranking > :first-child", ".ranking > [data-played]"):
                assert phone.locator(row).evaluate(IS_UNCOVERED), (size, row)


@pytest.mark.parametrize("tag", TAGS)
@pytest.mark.parametrize(("game", "left"), [("dominican", 5), ("cuban", 7)])
def test_a_result_for_four_has_its_bones_apart_and_its_bar_on_one_line(phone, game, left, tag):
    end = first(game, lambda p: p.outcome and max(map(len, p.hands)) >= left)
    with speaking(phone, tag):
        sit(phone, seated(end, target=500))
        for size in [*PHONES, (667, 320)]:
            resize(phone, *size)
            bones = phone.locator(".result .bone").evaluate_all(BOXES)
            assert len(bones) == sum(map(len, end.hands))
            for one, other in pairwise(bones):
                gap = abs(other["x"] - one["x"]) - one["width"]
                assert one["y"] != other["y"] or gap >= 0, size
            assert phone.locator(".bar").bounding_box()["height"] < 60, size


def test_the_longest_cuban_chains_can_be_read_on_a_small_phone(phone):
    for size, least in ((320, 568), 15), ((360, 640), 18):
        resize(phone, *size)
        for seed in range(6):
            *_, last = (played for played in random_play("cuban", seed) if played.turn == 0)
            sit(phone, seated(last))
            assert camera(phone)[1] >= least


def test_end_pins_stay_readable_beside_the_smallest_bones(phone):
    resize(phone, 320, 454)
    *_, last = (played for played in random_play("cuban", 0) if played.turn == 0)
    sit(phone, seated(last))
    phone.evaluate(WATCH_TYPE)
    resize(phone, 568, 280)
    assert camera(phone)[1] < 18
    assert min(phone.evaluate("seen.stopWatchingType()")[-2:]) >= 16


def test_a_score_sheet_for_eight_names_everyone(phone):
    resize(phone, 320, 568)
    sit(phone, seated(first("train", lambda p: p.steps[20:], 8), "Christopher", "Charlotte"))
    choose(phone, "Game", "Score sheet")
    names = phone.locator("dialog thead bdi")
    expect(names).to_have_count(8)
    for name in names.all():
        expect(name).to_be_in_viewport(ratio=0.9)


def test_the_keyboards_ring_follows_a_triangles_edge_and_crosses_no_number(desktop):
    sit(desktop, seated(starter()))
    desktop.keyboard.type("233")
    ring, centre = desktop.locator(":focus > .ring"), centre_of((0, 1))
    expect(ring).to_be_visible()
    ring.evaluate("(ring) => { ring.style.pointerEvents = 'auto'; }")

    def is_on_the_ring(point):
        is_ring = "([x, y]) => document.elementFromPoint(x, y).matches('.ring')"
        return desktop.evaluate(is_ring, xy(on_screen(desktop, point)))

    for corner in (1j * THIRD**turn for turn in range(3)):
        assert is_on_the_ring(centre - corner * FORM.breadth / 2)
        number = centre + 0.48 * corner
        assert not any(
            is_on_the_ring(number + complex(x, y)) for x in (-0.15, 0.15) for y in (-0.18, 0.18)
        )


def test_the_felt_shows_through_a_refused_triangle_and_not_through_a_laid_one(phone):
    sit(phone, seated(starter()), assist=False)
    tile(phone, "1-2-2").tap()
    phone.touchscreen.tap(*xy(cell_place(phone, 1, 0)))
    expect(phone.locator(".refusal")).to_be_visible()
    laid, refused = (pixel(phone, cell_place(phone, x, 0))[3] for x in (0, 1))
    assert laid == 255
    assert 0 < refused < 64
