"""Classic Dominoes at the table, with real keys and a real mouse."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from boneyard.core.tiles import spell
from boneyard_web.games.bones.scene import chain_scene
from boneyard_web.ui.emblems import EMBLEMS
from tests.e2e.pages import visit
from tests.e2e.tabletop import (
    await_turn,
    button,
    camera,
    choose,
    hand,
    heard,
    hi_score,
    middle,
    moves,
    resize,
    result,
    saved,
    sit,
    status,
    target,
    tile,
)
from tests.engine.tables import GAMES
from tests.ui.positions import fork, own_turns, seated, starter, stuck, worked

BUTTONS = {"d": "Draw", "M": "Messages", "q": "Quit", "P": "Pass"}
# The area of the canvas that is covered, in CSS pixels, and whether any of it is at the edge.
COVERED = """(canvas) => {
  const { width, height } = canvas, pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  const solid = (...box) =>
    pen.getImageData(...box).data.filter((value, at) => at % 4 === 3 && value > 250).length;
  const all = solid(0, 0, width, height);
  return [all * (canvas.clientWidth / width) ** 2, all > solid(1, 1, width - 2, height - 2)];
}"""
NOTE_TURNS = """() => {
  seen.turns = [];  // as each of the player's begins, whether a move has been made
  const root = document.documentElement, hasMove = () => !!document.querySelector("[role=log] *");
  const note = () => root.dataset.turn === "player" && seen.turns.push(hasMove());
  new MutationObserver(note).observe(root, { attributeFilter: ["data-turn"] });
}"""


def master_tile(page):
    return page.get_by_role("img", name="Master Tile")


def open_ends(page):
    halves = master_tile(page).locator("[data-pips]")
    return halves.evaluate_all("(halves) => halves.map((half) => +half.dataset.pips)")


@pytest.mark.parametrize(("name", "bone"), [("opening 5-5", "5-5"), ("no double dealt", "5-6")])
def test_the_opening_bone_is_laid_without_being_chosen(desktop, name, bone):
    sit(desktop, seated(worked(name, 0)))
    await_turn(desktop)
    expect(desktop.get_by_role("log").locator("*").first).to_contain_text(bone)
    assert moves(desktop, "dominoes")[0] == bone
    assert bone not in hand(desktop)


def test_the_house_rule_for_a_blocked_game_is_offered_and_followed(desktop):
    sit(desktop, seated(fork(moves="6-6 6-3")))
    choose(desktop, "Game", "Players and rules")
    desktop.get_by_text("House rules").click()
    desktop.get_by_role("radio", name="the heavier hand scores").check()
    button(desktop, "Save").click()
    assert saved(desktop, "dominoes").rules.choices == (("blocked", "highest"),)

    sit(desktop, seated(worked("blocked: highest, heavier hand", -1)))
    button(desktop, "Pass").click()
    expect(result(desktop)).to_contain_text("No winner")
    assert hi_score(desktop) == 17


def test_a_loss_takes_only_its_players_hi_score_below_zero(desktop):
    sit(desktop, seated(worked("a loss costs no bonus of either side", -1), "Ann"))
    await_turn(desktop, "over")
    expect(result(desktop)).to_contain_text(re.compile("Hi-Score.*[−-]72"))
    expect(result(desktop).locator("[data-hand]")).to_have_count(2)
    visit(desktop, "scores")
    expect(desktop.get_by_role("row").filter(has_text="Ann").first).to_contain_text("72")
    assert (hi_score(desktop, "Ann"), hi_score(desktop)) == (-72, 0)


def test_leaving_is_free_and_a_new_game_is_not(desktop):
    sit(desktop, before := seated(fork()))
    desktop.get_by_role("link", name="Home").click()
    desktop.get_by_role("link", name=re.compile("^Dominoes.*Resume")).click()
    expect(tile(desktop, "3-5")).to_be_visible()
    assert (saved(desktop, "dominoes"), hi_score(desktop)) == (before, 0)
    choose(desktop, "Game", "New")
    button(desktop, "New game").click()
    expect(desktop.locator("#hi-score")).to_have_text(re.compile("[−-]15"))


def test_back_after_quitting_deals_nothing(desktop):
    sit(desktop, before := seated(fork()))
    desktop.keyboard.press("q")
    button(desktop.get_by_role("dialog"), "Quit").click()
    expect(desktop.get_by_role("heading", name="Boneyard")).to_be_visible()
    desktop.go_back()
    expect(result(desktop)).to_contain_text("Game given up")
    desktop.go_forward()
    assert (saved(desktop, "dominoes").id, hi_score(desktop)) == (before.id, -15)
    desktop.locator('#home a[href="#dominoes"]').click()
    expect(desktop.locator("[data-tile]").first).to_be_visible()


def test_the_master_tile_has_the_ends_as_they_lie_in_any_window(desktop):
    sit(desktop, seated(played := own_turns("longest chain")[-1]))
    orders = set()
    for size in (1280, 800), (390, 720), (1440, 900), (740, 280):
        resize(desktop, *size)
        box = desktop.locator("#board").bounding_box()
        scene = chain_scene(played.view(0), round(box["width"] / box["height"], 1), EMBLEMS)
        pins = sorted(scene.ends, key=lambda pin: pin.centre.real)
        assert open_ends(desktop) == [pin.number for pin in pins]
        orders.add(pins[0].number)
    assert len(orders) == 2


def test_a_large_master_tile_shows_the_ends_and_the_whole_chain_is_drawn(desktop, phone):
    for page in (desktop, phone):
        sit(page, seated(fork()))
        assert open_ends(page) == [3, 5]
        expect(master_tile(page)).to_be_in_viewport(ratio=1)
        bone = tile(page, "3-5").locator("> *").first.bounding_box()
        assert master_tile(page).bounding_box()["width"] > bone["height"]

        sit(page, seated(own_turns("longest chain")[-1]))
        page.keyboard.type("65")
        await_turn(page, "over")
        chain = worked("longest chain").board
        assert sorted(open_ends(page)) == sorted(end.number for end in chain.ends)
        _, unit = camera(page)
        area, at_edge = page.locator("#board canvas").evaluate(COVERED)
        assert 0.8 < area / (2 * unit**2 * (1 + sum(map(len, chain.arms)))) < 1.05
        assert not at_edge


def test_your_bones_lie_along_the_bottom(desktop, phone):
    for page in (desktop, phone):
        sit(page, seated(stuck()))
        board = page.locator("#board").bounding_box()
        places = [middle(tile(page, name)) for name in hand(page)]
        assert len(places) == 7
        assert max(p.imag for p in places) - min(p.imag for p in places) < 1
        assert places[0].imag > max(
            board["y"] + board["height"], 0.75 * page.viewport_size["height"]
        )


def test_two_digits_play_a_bone_at_once(desktop):
    for keys, move in [
        ("3 5", "3-5"),
        ("5 3", "5-3"),
        ("1 3", "3-1"),
        ("1 Escape 5 3", "5-3"),
        ("1 Backspace 3 5", "3-5"),
    ]:
        sit(desktop, seated(fork()))
        for key in keys.split():
            desktop.keyboard.press(key)
        assert moves(desktop, "dominoes")[4] == move


def test_keys_and_buttons_draw_pass_quit_and_open_messages(desktop):
    for press in (desktop.keyboard.press, lambda key: button(desktop, BUTTONS[key]).click()):
        sit(desktop, seated(stuck()))
        press("d")
        expect(tile(desktop, "2-2")).to_be_visible()
        press("M")
        expect(desktop.get_by_role("dialog", name="Messages")).to_be_visible()
        desktop.keyboard.press("Escape")
        press("q")
        expect(desktop.get_by_role("dialog")).to_contain_text(re.compile(r"\b19 points"))
        assert hi_score(desktop) == 0
        button(desktop.get_by_role("dialog"), "Quit").click()
        expect(desktop.get_by_role("heading", name="Boneyard")).to_be_visible()
        assert hi_score(desktop) == -19

        sit(desktop, seated(worked("blocked, won", -1)))
        press("P")
        await_turn(desktop, "over")


def test_a_click_asks_which_end_only_when_it_matters(desktop):
    sit(desktop, seated(fork()))
    tile(desktop, "3-5").click()
    expect(desktop.locator("[data-move]")).to_have_count(2)
    target(desktop, "5-3").click()
    assert moves(desktop, "dominoes")[4] == "5-3"
    sit(desktop, seated(fork()))
    tile(desktop, "1-3").click()
    assert moves(desktop, "dominoes")[4] == "3-1"


def test_a_refusal_says_why_and_changes_nothing(desktop):
    sit(desktop, before := seated(fork()))
    for act, cause in [
        (tile(desktop, "0-0").click, "0-0"),
        (lambda: button(desktop, "Draw").click(force=True), "cannot draw"),
        (lambda: desktop.keyboard.press("p"), "cannot pass"),
        (lambda: desktop.keyboard.type("42"), "2-4 is not in your hand"),
    ]:
        act()
        expect(status(desktop)).to_contain_text(cause)
        assert heard(desktop) == "horn"
    assert saved(desktop, "dominoes") == before


def test_the_documented_routes_deal_at_once_and_a_record_replaces_no_saved_game(desktop):
    sit(desktop, route="")
    desktop.evaluate(NOTE_TURNS)
    for game, tiles in (("deltas", 9), ("dominoes", 6)):
        desktop.locator(f'a[href="#{game}"]').first.click()
        await_turn(desktop)
        assert hand(desktop) == [spell(held) for held in saved(desktop, game).round.hands[0]]
        assert len(hand(desktop)) >= tiles
        expect(desktop.get_by_role("dialog")).to_have_count(0)
        assert all(name.split("-") == sorted(name.split("-")) for name in hand(desktop))
        desktop.go_back()
        expect(desktop.locator("#home")).to_be_visible()
    assert desktop.evaluate("seen.turns") == [False, True]

    sit(desktop, before := seated(fork()), seated(starter()))
    visit(desktop, "play=" + quote(GAMES["opening 5-5"]["record"].rstrip().removesuffix("1-2")))
    expect(desktop.get_by_role("log").locator("> *")).to_have_count(14)
    tile(desktop, "1-2").click()
    await_turn(desktop, "over")
    visit(desktop, "dominoes")
    assert (saved(desktop, "dominoes"), hi_score(desktop), len(hand(desktop))) == (before, 0, 5)
