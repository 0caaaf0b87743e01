"""The table as a player meets it: room for the board, the hand's order, and a round's end."""

import pytest
from playwright.sync_api import expect

from boneyard.core.inference import is_dead_end
from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from boneyard_web.play.contest import GAMES
from tests.e2e.sights import LONG_NAMES
from tests.e2e.tabletop import (
    Fingers,
    await_turn,
    button,
    hand,
    middle,
    moves,
    quickly,
    resize,
    result,
    sit,
    target,
    tile,
)
from tests.ui.positions import (
    first,
    fork,
    hoard_of_triangles,
    last_move,
    plays,
    random_play,
    seated,
    worked,
)

TABLES = [(game, players) for game, rules in GAMES.items() for players in rules.player_counts]
SCROLLING = """(result) => [result.closest("main"), result, ...result.querySelectorAll("*")]
  .filter((e) => /auto|scroll/.test(getComputedStyle(e).overflowY))
  .filter((e) => e.scrollHeight > e.clientHeight + 1).length"""
IS_READABLE = """(faces) => faces.map((face, n) => {
  const [own, next] = [face, faces[n + 1]].map((e) => e?.getBoundingClientRect());
  const [tip, ...base] = [...face.children].map((e) => e.getBoundingClientRect().y);
  return base.every((y) => y > tip) && (!next || next.left >= own.right || next.top > own.top);
})"""


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_on_its_side_a_phone_gives_the_board_seven_tenths_of_its_height(phone, game, players):
    sit(phone, seated(first(game, lambda p: p.turn == 0 and p.steps[9:], players)))
    for width, height in (844, 340), (844, 390), (667, 375):
        resize(phone, width, height)
        assert phone.locator("#board").bounding_box()["height"] >= 0.7 * height


@pytest.mark.parametrize(("game", "players"), [t for t in TABLES if GAMES[t[0]].target])
def test_the_fullest_result_is_all_in_view(phone, game, players):
    ends = (list(random_play(game, seed, players))[-1] for seed in range(40))
    end = max(ends, key=lambda p: (len({a.why for a in p.awards}), sum(map(len, p.hands))))
    sit(phone, seated(end, *LONG_NAMES[:players], target=2000))
    for size in (360, 640), (844, 340), (667, 375), (1024, 600), (1280, 720):
        resize(phone, *size)
        expect(result(phone)).to_be_in_viewport(ratio=0.999)
        assert result(phone).evaluate(SCROLLING) == 0


def test_the_way_on_stays_in_view_when_long_names_make_a_result_scroll(phone):
    ends = (list(random_play("dominoes", seed, 2))[-1] for seed in range(200))
    end = max(ends, key=lambda p: len({(a.seat, a.why) for a in p.awards}))
    sit(phone, seated(end, *LONG_NAMES[:2]), route="scores")
    phone.evaluate("history.replaceState('visited', '', '#dominoes')")  # or else it deals again
    phone.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")
    resize(phone, 844, 340)
    assert result(phone).evaluate(SCROLLING) > 0
    expect(result(phone).locator(".buttons")).to_be_in_viewport(ratio=0.999)


@pytest.mark.parametrize("name", ["triangles, won", "a large hand of triangles, picked by choice"])
def test_every_triangle_in_a_result_can_be_read(phone, name):
    sit(phone, seated(end := worked(name)), route="scores")
    phone.evaluate("history.replaceState('visited', '', '#deltas')")  # or else it deals again
    phone.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")
    for size in (360, 640), (844, 340), (1280, 720):
        resize(phone, *size)
        expect(result(phone)).to_be_in_viewport(ratio=0.999)
        faces = result(phone).locator(".triangle")
        assert faces.evaluate_all(IS_READABLE) == [True] * sum(map(len, end.hands))


def test_a_finger_and_the_keys_arrange_the_hand(phone):
    sit(phone, seated(fork()))
    Fingers(phone).slide((middle(tile(phone, "1-3")), middle(tile(phone, "0-0"))))
    assert hand(phone) == ["3-5", "1-3", "0-0", "1-1", "0-1"]
    tile(phone, "0-0").focus()
    phone.keyboard.type(",,.")
    assert hand(phone) == ["3-5", "0-0", "1-3", "1-1", "0-1"]
    expect(tile(phone, "0-0")).to_be_focused()
    assert len(moves(phone, "dominoes")) == 4


@pytest.mark.parametrize("game", ["draw", "scored"])
@pytest.mark.parametrize("size", [(360, 640), (844, 340), (1440, 900)], ids=str)
def test_a_repeated_draw_never_becomes_a_pass(phone, game, size):
    def must_pass_by_hand(p):
        has_drawn_in_vain = p.turn == 0 and p.legal_moves == (Action.PASS,) and p.view(0).draws
        return has_drawn_in_vain and not is_dead_end(p.view(0))

    stuck = first(game, must_pass_by_hand)
    played = stuck.rewound(-1)
    resize(phone, *size)
    for by in "finger", "Enter":
        sit(phone, seated(played))
        box = target(phone, "draw").bounding_box()
        for across in 0.5, 0.05, 0.95, 0.5:
            place = complex(box["x"] + across * box["width"], box["y"] + box["height"] / 2)
            Fingers(phone).slide((place, place)) if by == "finger" else phone.keyboard.press(by)
        assert moves(phone, game)[len(played.moves) :] == ["draw"]
    target(phone, "pass").tap()
    assert moves(phone, game)[len(played.moves) + 1] == "pass"


def test_a_long_press_arranges_a_hand_that_a_swipe_would_scroll(phone):
    sit(phone, seated(hoard_of_triangles()))
    before, fingers = hand(phone), Fingers(phone)
    tile(phone, before[0]).scroll_into_view_if_needed()
    start, end = (middle(tile(phone, before[n])) for n in (3, 0))
    fingers.send("Start", start)
    phone.evaluate("pace.now += 500")
    for step in range(1, 5):
        fingers.send("Move", start + (end - start) * step / 4)
    fingers.send("End")
    assert hand(phone) == [before[3], *before[:3], *before[4:]]


def test_drumming_on_enter_does_not_throw_the_result_away(desktop):
    sit(desktop, seated(played := last_move("block")))
    with quickly(desktop, 700):
        while desktop.get_attribute("html", "data-turn") != "over":
            desktop.keyboard.press("Enter")
        desktop.keyboard.press("Enter")
    assert len(moves(desktop, "block")) == len(played.moves) + 1
    expect(result(desktop)).to_be_visible()


def test_the_end_of_a_round_is_staged_and_any_key_skips_it(desktop):
    desktop.emulate_media(reduced_motion="no-preference")
    sit(desktop, seated(played := last_move("block")), speed="slow")
    desktop.keyboard.type(str(plays(played)[0]).replace("-", ""))
    await_turn(desktop, "over")
    shows = "(e) => e.getAnimations({ subtree: true }).map((a) => (a.pause(), a.animationName))"
    assert {"turn-over", "count", "advance", "flutter"} <= {*result(desktop).evaluate(shows)}
    desktop.keyboard.press("Shift")
    assert result(desktop).evaluate(shows) == []
    expect(button(desktop, "Next round")).to_be_focused()


@pytest.mark.parametrize("game", ["muggins", "scored"])
def test_what_a_tile_would_score_covers_none_of_its_numbers(phone, game):
    def scoring(p):
        return [move for move in plays(p) if p.view(0).awards_for(move)]

    sit(phone, seated(played := first(game, lambda p: p.turn == 0 and p.steps and scoring(p))))
    own = tile(phone, spell(scoring(played)[0].tile))
    for size in (360, 640), (844, 340), (1440, 900):
        resize(phone, *size)
        lowest = max(
            box["y"] + box["height"] for box in (i.bounding_box() for i in own.locator("i").all())
        )
        assert own.locator(".points").bounding_box()["y"] >= lowest - 0.5
        expect(own.locator(".points")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("game", ["deltas", "scored"])
def test_the_board_stays_put_as_a_tile_is_taken_up(phone, game):
    sit(phone, seated(first(game, lambda p: p.turn == 0 and p.steps[5:] and plays(p))))
    before = phone.locator("#board").bounding_box()
    phone.locator("[data-playable]").first.click()
    expect(phone.locator(".target").first).to_be_attached()
    assert phone.locator("#board").bounding_box() == before
