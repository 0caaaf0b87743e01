"""A player of the first release, built from its commit, when this one is deployed over it."""

import subprocess
import sys
import tarfile

import pytest
from playwright.sync_api import expect

from boneyard_web.storage import history
from tests.e2e.devices import CLIPBOARD, download, play_to_the_end, press, saves_of
from tests.e2e.pages import NEXT_STEP, visit, wait_ready
from tests.e2e.server import Site
from tests.e2e.tabletop import await_turn, hand
from tests.e2e.test_messages import expect_thread, write
from tests.e2e.test_offline import CHECK_FOR_UPDATE, wait_kept
from tests.sources import ROOT

FIRST_RELEASE = "76d37f4"
NO_PAUSES = {"boneyard:settings": '{"format":1,"speed":"instant"}'}
NAME, MESSAGE = "Zoë", "¿Muggins tonight? <b>8</b> o’clock"
WAITING = ("dominoes", "deltas", "fives")


@pytest.fixture
def first_release(require, tmp_path):
    archive = tmp_path / "source.tar"
    if subprocess.call([require("git"), "archive", "-o", archive, FIRST_RELEASE], cwd=ROOT):
        pytest.skip(f"this clone lacks the commit {FIRST_RELEASE}")
    with tarfile.open(archive) as source:
        source.extraction_filter = lambda member, _folder: member  # it is our own
        source.extractall(tmp_path)
    subprocess.run([sys.executable, "build.py"], cwd=tmp_path, check=True)
    out = tmp_path / "dist"
    files = [path for path in out.rglob("*") if path.is_file()]
    with Site({path.relative_to(out).as_posix(): path.read_bytes() for path in files}) as site:
        yield site


def play_a_little(page):
    for _ in range(3):
        page.wait_for_function(NEXT_STEP).as_element().dispatch_event("click")
    await_turn(page)


def seen(page):
    """What the player would miss, as either release shows it."""
    found = {}
    for game in WAITING:
        visit(page, game)
        await_turn(page)
        found[game] = sorted(hand(page)), page.get_by_role("log").locator("> *").count()
    visit(page, "scores")
    found["Hi-Score"] = page.locator(".hi-scores tbody td.number").all_inner_texts()
    visit(page, "history")
    found["rounds"] = page.locator("button.past-game").count()
    return found


def use_the_first_release(page):
    """Returns a link to a review."""
    visit(page, "scores")
    page.get_by_label("New player's name").fill(NAME)
    press(page, "Add")
    for game, again in zip(WAITING, ("New game", "New game", "Next round"), strict=True):
        visit(page, game)
        if game == "fives":
            page.get_by_label("Play to").fill("500")
            press(page, "Deal")
        play_to_the_end(page)
        press(page, again)
        play_a_little(page)
    page.keyboard.press("m")
    write(page, MESSAGE, NAME)
    expect_thread(page, [MESSAGE])
    visit(page, "history")
    page.get_by_role("button", name="Share Delta-Ominos").click()
    press(page, "Copy review link")
    expect(page.get_by_text("Review link copied")).to_be_visible()
    page.keyboard.press("Escape")
    return page.evaluate("navigator.clipboard.readText()")


def use_what_is_new(page):
    visit(page, "train")
    press(page, "Play")
    play_to_the_end(page)
    press(page, "Next round")
    play_a_little(page)
    visit(page, "daily=2026-12-01")
    play_to_the_end(page)
    visit(page, "dominoes")
    play_to_the_end(page)
    press(page, "New game")
    play_a_little(page)
    visit(page, "invite=dominoes")
    expect(page.get_by_label("Your name")).to_be_visible()
    visit(page, "scores")


@pytest.mark.long
def test_nothing_is_lost_to_the_upgrade_or_to_an_old_tab(open_page, first_release, site_files):
    site = first_release
    old = open_page(site=site, offline=True, wait=False, storage=NO_PAUSES, permissions=CLIPBOARD)
    wait_ready(old)
    wait_kept(old)
    link, before = use_the_first_release(old), seen(old)
    backup = download(old, "Back up")
    assert (before["rounds"], len(before["Hi-Score"])) == (3, 1)

    site.files = site_files
    assert old.evaluate(CHECK_FOR_UPDATE) == "installed"
    new = open_page(beside=old, wait=False)
    with new.expect_navigation():
        press(new, "Update")
    wait_ready(new)
    assert seen(new) == before
    new.goto(link)
    expect(new.get_by_role("heading", name="Review: Delta-Ominos")).to_be_visible()
    visit(new, "dominoes")
    new.keyboard.press("m")
    expect_thread(new, [MESSAGE])

    elsewhere = open_page("#history")
    elsewhere.get_by_label("Restore", exact=True).set_input_files(backup)
    press(elsewhere, "OK")
    assert seen(elsewhere) == before

    use_what_is_new(new)
    written = saves_of(new)
    for route in ("", "scores", "history", "dominoes", "fives", "deltas"):
        visit(old, route)
    play_to_the_end(old)
    press(old, "New game")
    play_a_little(old)

    after = saves_of(new)
    assert not after.has_quarantined
    assert [after.shelf.load(game) for game in ("train", "dominoes")] == [
        written.shelf.load(game) for game in ("train", "dominoes")
    ]
    assert after.results.in_order()[:-1] == written.results.in_order()
    assert history.recall(after.store).items() > history.recall(written.store).items()
    for key in written.store.keys(""):
        if not key.startswith(("game:", "results:")):
            assert after.store.get(key) == written.store.get(key), key
