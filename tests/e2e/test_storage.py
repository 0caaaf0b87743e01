"""Nothing is lost: to a reload, a second tab, damage, or a browser that will not store."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from boneyard_web.backup.format import MAX_BYTES
from boneyard_web.ui.widgets import number
from tests.e2e.database import HOLD, storage_of, write_to
from tests.e2e.devices import (
    about_to_win,
    choose_backup,
    device,
    download,
    press,
    restore,
    saves_of,
    type_move,
    with_a_choice,
)
from tests.e2e.friends import until
from tests.e2e.killing import kill_when_stopped, stopping_at, storage_left
from tests.e2e.pages import visit, wait_ready
from tests.e2e.tabletop import await_turn, button, hand, middle, moves, result, sit, tile
from tests.ui.positions import seated, stuck
from tests.ui.stored import AWKWARD, backup, dealt, finished, results_in, rounds_in, tab
from tests.ui.test_stored_samples import STORAGE

# A tab that is slow to hear of changes, as one that the browser has frozen is.
DEAF = """window.BroadcastChannel = class extends BroadcastChannel {
  constructor(name) {
    super(name);
    this.addEventListener("message", (e) => window.listening || e.stopImmediatePropagation());
  }
};"""
DENY = """{
  const open = IDBFactory.prototype.open;
  IDBFactory.prototype.open = function (...given) {
    if (window.isAllowed) return open.apply(this, given);
    throw new DOMException("Access is denied", "SecurityError");
  };
}"""
DENY_ALL = """for (const name of ["localStorage", "indexedDB"])
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied", "SecurityError"); } });"""
LACK = """for (const name of ["localStorage", "indexedDB"])
  Object.defineProperty(window, name, { value: null });"""
NOTE_CONNECTIONS = """{
  const transaction = IDBDatabase.prototype.transaction;
  window.connections = new Set();
  IDBDatabase.prototype.transaction = function (...given) {
    connections.add(this);
    return transaction.apply(this, given);
  };
}"""
FULL, ROOM = "storage is full", 2**20
# Chromium looks at the quota again only when the room that it last found is too little.
ASK_FOR_ROOM = """(size) => new Promise((refused) => {
  const request = indexedDB.open("another site's");
  request.onupgradeneeded = () => request.result.createObjectStore("it").put("x".repeat(size), 0);
  request.onerror = (event) => refused(event.preventDefault());
})"""


@pytest.fixture
def full_page(open_page, site):
    """A page that has met Chromium's own limit, and a way to lift that."""

    def open_full(route, storage):
        page = open_page(None)
        devtools = page.context.new_cdp_session(page)

        def limit(**size):
            devtools.send("Storage.overrideQuotaForOrigin", {"origin": site.origin, **size})

        limit(quotaSize=ROOM)
        page.goto(site.url)
        wait_ready(page)
        write_to(page, storage, empties=True)
        visit(page, route)
        limit(quotaSize=1)
        page.evaluate(ASK_FOR_ROOM, 2 * ROOM)
        return page, limit

    return open_full


def reload(page):
    page.reload()
    wait_ready(page)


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
    assert results_in(saves_of(two)) == [end.result]
    expect_hi_score(two, "Guest", end.result.hi_score_change)
    visit(two, "history")
    expect(two.locator("button.past-game")).to_have_count(1)


def test_each_of_two_tabs_shows_the_others_moves(open_page):
    one = open_page("#dominoes", storage=device(seated(stuck())))
    two = open_page("#dominoes", beside=one)
    for mover, other, drawn in (one, two, "2-2"), (two, one, "0-4"), (one, two, "0-6"):
        mover.keyboard.press("d")
        expect(tile(other, drawn)).to_be_visible()
    assert hand(one) == hand(two)
    assert moves(two, "dominoes")[1:] == ["draw"] * 3
    for page in one, two:
        expect(page.get_by_text("another tab")).to_have_count(0)


def test_two_tabs_never_overwrite_each_others_moves(open_page):
    contest, first, second = with_a_choice()
    one = open_page("#dominoes", storage=device(contest))
    two = open_page("#dominoes", beside=one, script=DEAF)
    type_move(one, first)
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
    names = two.locator(".players .chips bdi")
    expect(names).to_have_count(len(AWKWARD) + 1)
    assert sorted(names.all_inner_texts()) == sorted(["Guest", *AWKWARD])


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


def test_a_move_is_not_shown_until_it_is_saved_or_the_page_says_that_it_is_not(desktop):
    sit(page := desktop, seated(stuck()))
    page.evaluate(HOLD)
    draw_and_count = """() => {
      document.querySelector("[data-move=draw]").click();
      return document.querySelectorAll("[data-tile]").length;
    }"""
    try:
        assert page.evaluate(draw_and_count) == 7
        expect(tile(page, "2-2")).to_be_visible()
        assert page.get_by_text("slow to answer").first.is_visible()
    finally:
        page.evaluate("release()")
    expect(page.get_by_text("Cannot save")).to_have_count(0)
    assert moves(page, "dominoes")[1:] == ["draw"]


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_quick_draws_all_count_with_a_slow_database(desktop, by):
    sit(page := desktop, seated(stuck()))
    devtools, at = page.context.new_cdp_session(page), middle(page.locator("[data-move=draw]").last)
    click = {"x": at.real, "y": at.imag, "button": "left", "clickCount": 1}
    page.evaluate(HOLD)
    for _ in range(3):
        if by == "key":
            devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "d", "code": "KeyD"})
        else:
            for event in "mousePressed", "mouseReleased":
                devtools.send("Input.dispatchMouseEvent", click | {"type": event})
    page.evaluate("release()")
    assert moves(page, "dominoes")[1:] == ["draw"] * 3


def test_a_full_database_says_so_plays_on_and_catches_up_by_itself(full_page):
    before, move, end = about_to_win()
    page, make_room = full_page("dominoes", device(before))
    type_move(page, move)
    expect_over(page)
    expect(page.get_by_text(FULL).first).to_be_visible()
    press(page, "New game")
    await_turn(page)
    tiles = hand(page)
    expect_hi_score(page, "Guest", end.result.hi_score_change)
    visit(page, "history")
    expect(page.locator("button.past-game")).to_have_count(1)
    expect(page.get_by_text(FULL).first).to_be_visible()
    assert results_in(saves_of(page)) == []

    make_room()
    expect(page.get_by_text(FULL)).to_have_count(0)
    reload(page)
    assert results_in(saves_of(page)) == [end.result]
    visit(page, "dominoes")
    assert hand(page) == tiles


def test_removing_a_player_frees_room_while_the_database_is_full(full_page):
    before, move, end = about_to_win()
    page, make_room = full_page(
        "dominoes", device(*(finished(n, name="Ann") for n in (1, 2)), before)
    )
    type_move(page, move)
    expect(page.get_by_text(FULL).first).to_be_visible()
    visit(page, "scores")
    press(page, "Ann")
    press(page, "Remove Ann")
    press(page.get_by_role("dialog"), "Remove")
    until(lambda: not rounds_in(saves_of(page)), page)

    make_room()
    expect(page.get_by_text(FULL)).to_have_count(0)
    saves = saves_of(page)
    assert (saves.household.players(), results_in(saves)) == ([], [end.result])


def test_a_restore_that_finds_no_room_changes_nothing(full_page):
    page, _make_room = full_page("history", device(finished(1)))
    before = storage_of(page).texts
    choose_backup(page, backup(tab(device(finished(2, name="Ann")))[0]))
    press(page.get_by_role("dialog"), "Restore")
    expect(page.get_by_role("dialog")).to_contain_text(f"{FULL}. Nothing has changed.")
    assert storage_of(page).texts == before


def test_a_denied_database_says_so_plays_on_and_catches_up_once_it_is_allowed(open_page):
    page = open_page("#deltas", script=DENY, storage=device(finished(1)))
    page.locator("button[data-move=draw]").click()
    expect(page.locator("button[data-tile]")).to_have_count(10)
    expect(page.get_by_text("does not allow storage").first).to_be_visible()
    page.evaluate("window.isAllowed = true")
    expect(page.get_by_text("Cannot save")).to_have_count(0)
    assert "draw" in moves(page, "deltas")
    assert results_in(saves_of(page)) == [finished(1).result]


def test_a_result_stands_when_the_database_is_denied_in_mid_game(open_page):
    before, move, end = about_to_win()
    page = open_page("#dominoes", storage=device(before), script=NOTE_CONNECTIONS)
    page.evaluate(f"() => {{ {DENY}; connections.forEach((each) => each.close()); }}")
    type_move(page, move)
    expect_over(page)
    expect(page.get_by_text("does not allow storage").first).to_be_visible()
    press(page, "New game")
    await_turn(page)
    expect_hi_score(page, "Guest", end.result.hi_score_change)


@pytest.mark.parametrize("script", [DENY_ALL, LACK], ids=["denied", "missing"])
def test_the_page_starts_with_no_storage_at_all(open_page, script):
    page = open_page("#deltas", script=script)
    page.locator("button[data-move=draw]").click()
    expect(page.locator("button[data-tile]")).to_have_count(10)
    expect(page.get_by_text("Cannot save").first).to_be_visible()


def test_a_connection_that_is_closed_under_the_page_is_opened_again(open_page):
    page = open_page("#dominoes", storage=device(seated(stuck())), script=NOTE_CONNECTIONS)
    for draws in 1, 2:
        page.evaluate("connections.forEach((each) => each.close())")
        page.keyboard.press("d")
        assert not page.get_by_text("Cannot save").count()
        assert moves(page, "dominoes")[1:] == ["draw"] * draws


def test_the_game_on_the_table_outlives_the_clearing_of_site_data(open_page, site):
    before, move, end = about_to_win()
    page = open_page("#dominoes", storage=device(finished(1), before))
    page.context.new_cdp_session(page).send(
        "Storage.clearDataForOrigin", {"origin": site.origin, "storageTypes": "all"}
    )
    assert not storage_of(page).rows
    type_move(page, move)
    expect_over(page)
    reload(page)
    assert results_in(saves_of(page)) == [end.result]
    expect_hi_score(page, "Guest", end.result.hi_score_change)
    visit(page, "history")
    expect(page.locator("button.past-game")).to_have_count(1)


@pytest.mark.parametrize(
    ("stop", "is_kept"),
    [
        pytest.param(("IDBObjectStore", "put", "(call) => call === 4"), False, id="in mid-write"),
        pytest.param(("BroadcastChannel", "postMessage", "() => true"), True, id="once written"),
    ],
)
def test_a_page_killed_at_a_last_move_has_the_whole_result_or_none(open_page, site, stop, is_kept):
    before, move, end = about_to_win()
    page = open_page("#dominoes", storage=device(before))
    stored = storage_of(page).texts
    page.evaluate(f"() => {stopping_at(*stop)}")
    page.keyboard.type(str(move.inner))
    last_key = """(key) => void setTimeout(() => document.body.dispatchEvent(
      new KeyboardEvent("keydown", { key, code: `Digit${key}`, bubbles: true })), 50)"""
    kill_when_stopped(page, lambda: page.evaluate(last_key, str(move.outer)))
    assert (storage_left(page.context, site).texts != stored) == is_kept

    again = open_page("#dominoes", beside=page)
    if not is_kept:
        type_move(again, move)
        expect(result(again)).to_be_visible()
    saves = saves_of(again)
    assert results_in(saves) == [end.result]
    assert [each.replayed() for each in rounds_in(saves)] == [end.round]
    expect_hi_score(again, "Guest", end.result.hi_score_change)


@pytest.mark.journey("backups")
def test_a_backup_moves_everything_to_another_device_once(open_page):
    games = [finished(seed, name="مريم") for seed in range(3)]
    old = open_page("#history", storage=device(*games, dealt(9)))
    file = download(old, "Back up").read_bytes()
    new = open_page("#history")
    assert "Added: 3 results" in restore(new, file)
    stored = storage_of(new).texts
    assert "no games or results to add" in restore(new, file)
    assert storage_of(new).texts == stored
    expect_hi_score(new, "مريم", sum(game.result.hi_score_change for game in games))
    assert saves_of(new).shelf.load("dominoes") == dealt(9)


def test_a_backup_past_the_limit_is_refused_unread(open_page, tmp_path):
    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.write(backup(tab(device(finished(1)))[0]))
        file.truncate(MAX_BYTES + 1)
    no_reading = "for (const way of ['arrayBuffer', 'bytes', 'text', 'stream', 'slice'])"
    page = open_page("#history")
    page.evaluate(f"() => {{ {no_reading} delete Blob.prototype[way]; }}")
    page.get_by_label("Restore", exact=True).set_input_files(huge)
    expect(page.get_by_role("dialog")).to_contain_text("at most 200 MB")


@pytest.mark.parametrize(("answer", "players"), [(None, 1), ("Someone else", 2)])
def test_restore_asks_about_a_namesake_before_it_changes_anything(desktop, answer, players):
    ours, theirs = finished(1, name="Ann"), [finished(seed, name="Ann") for seed in (2, 3)]
    sit(page := desktop, ours, route="history")
    file, dialog = backup(tab(device(*theirs))[0]), page.get_by_role("dialog")
    before = storage_of(page).texts
    choose_backup(page, file)
    expect(dialog).to_contain_text("Adds 2 results, 2 finished rounds.")
    press(dialog, "Cancel")
    assert storage_of(page).texts == before

    choose_backup(page, file)
    question = dialog.get_by_role("group", name="Is this the same Ann")
    expect(question.get_by_role("radio", name="The same")).to_be_checked()
    taken, other = (
        each.evaluate("(answer) => getComputedStyle(answer).backgroundColor")
        for each in question.locator("input + span").all()
    )
    assert taken not in (other, "rgba(0, 0, 0, 0)")
    if answer:
        question.get_by_role("radio", name=answer).check()
    press(dialog, "Restore")
    expect(dialog).to_contain_text("Added: 2 results")
    press(dialog, "OK")
    expect(page.locator("button.past-game")).to_have_count(1 if answer else 3)
    saves = saves_of(page)
    assert (len(saves.household.players()), len(results_in(saves))) == (players, 3)


def test_a_new_page_of_history_and_a_backups_players_are_shown_from_the_top(phone):
    phone.set_viewport_size({"width": 320, "height": 400})
    sit(phone, route="history")
    write_to(phone, device(rounds=17), empties=True)
    press(phone, "Older games")
    expect(phone.locator("button.past-game").first).to_be_in_viewport(ratio=0.9)
    theirs = device(*(finished(30 + n, name=f"Player {n}") for n in range(6)))
    choose_backup(phone, backup(tab(theirs)[0]))
    expect(phone.get_by_role("heading", name="Player 0")).to_be_in_viewport(ratio=0.9)
    expect(button(phone.get_by_role("dialog"), "Restore")).to_be_in_viewport(ratio=0.9)


def test_history_is_paged_and_a_selection_is_saved_as_a_zip(desktop):
    sit(page := desktop, route="history")
    write_to(page, storage := device(rounds=11), empties=True)
    listed, rounds = page.locator("button.past-game"), rounds_in(tab(storage)[0])
    expect(listed).to_have_count(8)
    press(page, "Older games")
    expect(listed).to_have_count(3)
    expect(button(page, "Older games")).to_be_focused()

    won = [each.record for each in rounds if each.verdict(0) == "won"]
    assert 0 < len(won) < 8
    page.get_by_label("Result").select_option("won")
    expect(listed).to_have_count(len(won))
    with zipfile.ZipFile(download(page, "Save as zip")) as archive:
        assert [archive.read(name).decode() for name in archive.namelist()] == won
