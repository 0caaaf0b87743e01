"""Nothing is lost: to a reload, a second tab, damage, or a browser that will not store."""

import json

import pytest
from boneyard_web.backup.file import MAX_BYTES
from playwright.sync_api import expect

from boneyard_web.ui.widgets import number
from tests.e2e.devices import (
    about_to_win,
    device,
    download,
    press,
    saves_of,
    type_move,
    with_a_choice,
)
from tests.e2e.pages import visit, wait_ready
from tests.ui.stored import AWKWARD, dealt, finished, key_of
from tests.ui.test_stored_samples import STORAGE

# A tab that is slow to hear of changes, as one that the browser has frozen is.
DEAF = "addEventListener('storage', (e) => window.listening || e.stopImmediatePropagation())"
DENY = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); } })"""
FILL = """() => {
  for (let size = 2 ** 22, count = 0; size >= 1; size >>= 1)
    try { for (;;) localStorage.setItem(`other${count++}`, "x".repeat(size)); } catch {}
}"""


def expect_hi_score(page, name, score):
    visit(page, "scores")
    row = page.locator(".hi-scores tbody tr").filter(has=page.get_by_text(name, exact=True))
    expect(row.locator("td.number")).to_have_text(number(score))


def expect_over(page):
    expect(page.locator("html")).to_have_attribute("data-turn", "over")


@pytest.mark.journey("storage")
def test_a_result_is_booked_once_through_tabs_reloads_and_closing(open_page):
    before, move, end = about_to_win()
    one = open_page("#dominoes", storage=device(before))
    two = open_page("#dominoes", beside=one, script=DEAF)
    for page in one, two:
        type_move(page, move)
        expect_over(page)
    one.close()
    two.reload()
    wait_ready(two)
    expect_over(two)
    assert saves_of(two).results.in_order() == [end.result]
    expect_hi_score(two, "Guest", end.result.hi_score_change)
    visit(two, "history")
    expect(two.locator("button.past-game")).to_have_count(1)


def test_two_tabs_never_overwrite_each_others_moves(open_page):
    contest, first, second = with_a_choice()
    one = open_page("#dominoes", storage=device(contest))
    two = open_page("#dominoes", beside=one, script=DEAF)
    type_move(one, first)
    two.wait_for_function(
        "([key, moves]) => localStorage[key].includes(moves)",
        arg=[key_of(contest), " ".join(map(str, [*contest.round.moves, first]))],
    )
    type_move(two, second)
    expect(two.get_by_text("moved on in another tab")).to_be_visible()
    assert saves_of(two).shelf.load("dominoes").round.moves[3] == first

    visit(one, "scores")
    visit(two, "scores")
    two.evaluate("window.listening = true")
    for name in AWKWARD:
        one.get_by_label("New player's name").fill(name)
        press(one, "Add")
        if name == AWKWARD[0]:  # the guest has a game
            press(one, "Someone else")
    names = two.locator(".hi-scores tbody th")
    expect(names).to_have_count(len(AWKWARD))
    assert sorted(names.all_inner_texts()) == sorted(AWKWARD)


def test_damaged_and_newer_data_is_offered_and_the_rest_loads(open_page):
    bad = {"game:dominoes": STORAGE["boneyard:game:dominoes"][:150], "game:draw": '{"format":9}'}
    storage = STORAGE | {f"boneyard:{key}": text for key, text in bad.items()}
    page = open_page(storage=storage | {"settings": "another site's"})
    expect(page.locator("#note-fives")).to_contain_text("Resume")
    visit(page, "dominoes")
    expect(page.locator("button[data-tile]").first).to_be_visible()
    expect_hi_score(page, "李雷", 96)
    visit(page, "")
    page.get_by_role("link", name="could not be read").click()
    items = json.loads(download(page, "Download").read_bytes())["items"].values()
    assert bad.items() <= {(aside["key"], aside["text"]) for aside in map(json.loads, items)}
    assert page.evaluate("localStorage.settings") == "another site's"


@pytest.mark.parametrize("cause", ["storage is full", "does not allow storage"])
def test_the_game_plays_on_when_it_cannot_save(open_page, cause):
    before, move, end = about_to_win()
    page = open_page("#dominoes", storage=device(before))
    page.evaluate(f"() => {{ {DENY} }}" if "allow" in cause else FILL)
    type_move(page, move)
    expect_over(page)
    expect(page.get_by_text(cause).first).to_be_visible()
    press(page, "New game")
    expect(page.locator("html")).to_have_attribute("data-turn", "player")
    expect_hi_score(page, "Guest", end.result.hi_score_change)
    if "full" in cause:
        page.evaluate("localStorage.removeItem('other0')")
        press(page, "Guest")
        expect(page.get_by_text(cause)).to_have_count(0)
        assert saves_of(page).results.in_order() == [end.result]


def test_the_page_starts_with_storage_denied(open_page):
    page = open_page("#deltas", script=DENY)
    page.locator("button[data-move=draw]").click()
    expect(page.locator("button[data-tile]")).to_have_count(10)
    expect(page.get_by_text("Cannot save").first).to_be_visible()


@pytest.mark.journey("backups")
def test_a_backup_moves_everything_to_another_device_once(open_page, tmp_path):
    games = [finished(seed, name="مريم") for seed in range(3)]
    old = open_page("#history", storage=device(*games, dealt(9)))
    file = download(old, "Back up")
    huge = tmp_path / "huge.json"
    huge.write_bytes(file.read_bytes().ljust(MAX_BYTES + 1))
    count_reads = """const read = Blob.prototype.arrayBuffer; window.reads = 0;
        Blob.prototype.arrayBuffer = function () { reads++; return read.call(this); }"""
    new = open_page("#history", script=count_reads)
    for reads, (chosen, report) in enumerate(
        [(huge, "at most 10 MB"), (file, "Added: 3 results"), (file, "no games or results to add")]
    ):
        new.get_by_label("Restore", exact=True).set_input_files(chosen)
        expect(new.get_by_role("dialog")).to_contain_text(report)
        assert new.evaluate("reads") == reads
        press(new, "OK")
    expect_hi_score(new, "مريم", sum(game.result.hi_score_change for game in games))
    assert saves_of(new).shelf.load("dominoes") == dealt(9)
