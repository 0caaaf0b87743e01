"""A player of each earlier release, built from its commit, when this one is deployed over it."""

import subprocess
import sys
import tarfile
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from boneyard_web.storage import history
from tests.e2e.devices import CLIPBOARD, download, press, saves_of
from tests.e2e.pages import FINISH, NEXT_STEP, visit, wait_ready
from tests.e2e.server import Site
from tests.e2e.tabletop import await_turn, hand
from tests.e2e.test_messages import expect_thread, write
from tests.e2e.test_offline import CHECK_FOR_UPDATE, wait_kept
from tests.sources import ROOT

NO_PAUSES = {"boneyard:settings": '{"format":1,"speed":"instant"}'}
NAME, MESSAGE = "Zoë", "¿Muggins tonight? <b>8</b> o’clock"
PLAYED = ("dominoes", "deltas", "fives")


class Release(NamedTuple):
    commit: str
    build: tuple[str, ...]  # the arguments of its build.py
    start: str  # the button that starts a match
    unfold: tuple[str, ...]  # what is pressed to see the links to a game
    begun: tuple[str, ...]  # the routes of games that the first release lacks
    rewrites: tuple[str, ...]  # the keys that it changes when it plays Delta-Ominos


RELEASES = [
    Release("76d37f4", (), "Deal", (), (), ("game:", "results:")),
    Release(
        "f11039f",
        ("build", "--relays", "off"),
        "Play",
        ("Links and notation",),
        ("train", "daily=2026-11-30"),
        ("saved:deltas:", "results:"),
    ),
]


@pytest.fixture(params=RELEASES, ids=lambda release: release.commit)
def release(request):
    return request.param


@pytest.fixture
def released_site(release, require, cannot_run, tmp_path):
    archive = tmp_path / "source.tar"
    if subprocess.call([require("git"), "archive", "-o", archive, release.commit], cwd=ROOT):
        cannot_run(f"this clone lacks the commit {release.commit}")
    with tarfile.open(archive) as source:
        source.extraction_filter = lambda member, _folder: member  # it is our own
        source.extractall(tmp_path)
    subprocess.run([sys.executable, "build.py", *release.build], cwd=tmp_path, check=True)
    out = tmp_path / "dist"
    files = [path for path in out.rglob("*") if path.is_file()]
    with Site({path.relative_to(out).as_posix(): path.read_bytes() for path in files}) as site:
        yield site


def play_a_little(page):
    for _ in range(3):
        page.wait_for_function(NEXT_STEP).as_element().dispatch_event("click")
    await_turn(page)


def seen(page, release):
    """What the player would miss, as either release shows it."""
    found = {}
    for game in PLAYED + release.begun:
        visit(page, game)
        await_turn(page)
        found[game] = sorted(hand(page)), page.get_by_role("log").locator("> *").count()
    visit(page, "scores")
    found["Hi-Score"] = page.locator(".hi-scores tbody td.number").all_inner_texts()
    visit(page, "history")
    found["rounds"] = page.locator("button.past-game").count()
    return found


def use_the_release(page, release):
    """Returns a link to a review."""
    visit(page, "scores")
    page.get_by_label("New player's name").fill(NAME)
    press(page, "Add")
    for game, again in zip(PLAYED, ("New game", "New game", "Next round"), strict=True):
        visit(page, game)
        if game == "fives":
            page.get_by_label("Play to").fill("500")
            press(page, release.start)
        page.evaluate(FINISH)
        press(page, again)
        play_a_little(page)
    for route in release.begun:
        visit(page, route)
        if route == "train":
            press(page, release.start)
        play_a_little(page)
    visit(page, "fives")
    page.keyboard.press("m")
    write(page, MESSAGE, NAME)
    expect_thread(page, [MESSAGE])
    visit(page, "history")
    page.get_by_role("button", name="Share Delta-Ominos").click()
    for summary in release.unfold:
        page.get_by_text(summary).click()
    press(page, "Copy review link")
    expect(page.get_by_text("Review link copied")).to_be_visible()
    page.keyboard.press("Escape")
    return page.evaluate("navigator.clipboard.readText()")


def use_what_is_new(page, release):
    visit(page, "train")
    if "train" not in release.begun:
        press(page, "Play")
    page.evaluate(FINISH)
    press(page, "Next round")
    play_a_little(page)
    visit(page, "daily=2026-12-01")
    page.evaluate(FINISH)
    visit(page, "dominoes")
    page.evaluate(FINISH)
    press(page, "New game")
    play_a_little(page)
    visit(page, "invite=dominoes")
    expect(page.get_by_label("Your name")).to_be_visible()
    visit(page, "scores")


def test_nothing_is_lost_to_the_upgrade_or_to_an_old_tab(
    open_page, release, released_site, site_files
):
    site = released_site
    old = open_page(site=site, offline=True, wait=False, storage=NO_PAUSES, permissions=CLIPBOARD)
    wait_ready(old)
    wait_kept(old)
    link, before = use_the_release(old, release), seen(old, release)
    backup = download(old, "Back up")
    assert (before["rounds"], len(before["Hi-Score"])) == (3, 1)

    old_release = old.get_attribute("html", "data-release")
    site.files = site_files
    assert old.evaluate(CHECK_FOR_UPDATE) == "installed"
    new = open_page(beside=old, wait=False)
    press(new, "Update")
    expect(new.locator("html")).not_to_have_attribute("data-release", old_release)
    wait_ready(new)
    assert seen(new, release) == before
    new.goto(link)
    expect(new.get_by_role("heading", name="Review: Delta-Ominos")).to_be_visible()
    visit(new, "dominoes")
    new.keyboard.press("m")
    expect_thread(new, [MESSAGE])

    elsewhere = open_page("#history")
    elsewhere.get_by_label("Restore", exact=True).set_input_files(backup)
    press(elsewhere, "OK")
    assert seen(elsewhere, release) == before

    use_what_is_new(new, release)
    written = saves_of(new)
    for route in ("", "scores", "history", "dominoes", "fives", "deltas"):
        visit(old, route)
    old.evaluate(FINISH)
    press(old, "New game")
    play_a_little(old)

    after = saves_of(new)
    assert not after.store.has_quarantined
    assert [after.shelf.load(game) for game in ("train", "dominoes")] == [
        written.shelf.load(game) for game in ("train", "dominoes")
    ]
    assert after.results.in_order()[:-1] == written.results.in_order()
    assert history.recall(after.store).items() > history.recall(written.store).items()
    for key in written.store.keys(""):
        if not key.startswith(release.rewrites):
            assert after.store.get(key) == written.store.get(key), key
