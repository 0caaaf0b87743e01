"""A player of each earlier release, built from its commit, when this one is deployed over it."""

import json
import subprocess
import sys
import tarfile
from collections import Counter
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from boneyard_web.database.kind import kind_name
from boneyard_web.migration import old_keys
from boneyard_web.storage.skill import SKILL, write_figures
from tests.e2e.database import new_device, storage_of
from tests.e2e.devices import CLIPBOARD, download, press, restore, saves_of
from tests.e2e.friends import (
    deal_by_links,
    exchange_links,
    moves_shown,
    rounds_of,
    route_of,
    send_link,
    turn_by_link,
    turn_of,
)
from tests.e2e.killing import kill_when_stopped, stopping_at, storage_left
from tests.e2e.pages import FINISH, NEXT_STEP, PACE, PATIENCE_MS, visit, wait_ready
from tests.e2e.server import Site
from tests.e2e.tabletop import await_turn, hand
from tests.e2e.test_messages import expect_thread, write
from tests.e2e.test_offline import CHECK_FOR_UPDATE, reload, wait_kept
from tests.sources import ROOT
from tests.ui.database import FakeLocalStorage, FakeStorage
from tests.ui.stored import everything, results_in, rounds_in, set_aside_in, tab

NO_PAUSES = {"boneyard:settings": '{"format":1,"speed":"instant"}'}
NAME, MESSAGE = "Zoë", "¿Muggins tonight? <b>8</b> o’clock"
PLAYED = ("dominoes", "deltas", "fives")


class Release(NamedTuple):
    commit: str
    build: tuple[str, ...]  # the arguments of its build.py
    start: str  # the button that starts a match
    unfold: tuple[str, ...]  # what is pressed to see the links to a game
    begun: tuple[str, ...]  # the routes of games that the first release lacks
    has_friends: bool  # and keeps the figures of reviews


class Profile(NamedTuple):
    """What came of playing a release."""

    items: dict[str, str]  # of localStorage
    backup: bytes
    review: str  # the route of a shared link
    games: tuple[str, ...]  # the routes of those in progress
    seen: dict[str, object]


RELEASES = [
    Release("76d37f4", (), "Deal", (), (), has_friends=False),
    Release(
        "f11039f",
        ("build", "--relays", "off"),
        "Play",
        ("Links and notation",),
        ("train", "daily=2026-11-30"),
        has_friends=True,
    ),
]
# Where the page is killed, and whether the database and localStorage have changed by then.
STEPS = {
    "before the transaction": (
        stopping_at("IDBDatabase", "transaction", "(_call, _table, mode) => mode === 'readwrite'"),
        (False, False),
    ),
    "inside it": (stopping_at("IDBObjectStore", "put", "(call) => call === 12"), (False, False)),
    "after it": (stopping_at("Storage", "removeItem", "() => true"), (True, False)),
    "among the old keys": (stopping_at("Storage", "removeItem", "(n) => n === 6"), (True, True)),
    "at the list of players": (
        stopping_at("Storage", "removeItem", "(_call, key) => key === 'boneyard:players'"),
        (True, True),
    ),
}


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.commit)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def released_files(release, require, cannot_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp(release.commit)
    archive = folder / "source.tar"
    if subprocess.call([require("git"), "archive", "-o", archive, release.commit], cwd=ROOT):
        cannot_run(f"this clone lacks the commit {release.commit}")
    with tarfile.open(archive) as source:
        source.extraction_filter = lambda member, _folder: member  # it is our own
        source.extractall(folder)
    subprocess.run([sys.executable, "build.py", *release.build], cwd=folder, check=True)
    files = [path for path in (folder / "dist").rglob("*") if path.is_file()]
    return {path.relative_to(folder / "dist").as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def profile(release, released_files, browser):
    def visitor():
        options = {"permissions": CLIPBOARD, "service_workers": "block", "reduced_motion": "reduce"}
        context = stack.enter_context(new_device(browser, site, NO_PAUSES, **options))
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(PACE)
        (page := context.new_page()).goto(site.url)
        wait_ready(page)
        return page

    with Site(released_files) as site, ExitStack() as stack:
        page, games = visitor(), PLAYED + release.begun
        review = use_the_release(page, release).partition("#")[2]
        if release.has_friends:
            review_a_round(page)
            games += (play_a_friend(page, visitor()),)
        found = seen(page, games, is_reviewed=release.has_friends)
        assert (len(found["rounds"]), len(found["Hi-Score"])) == (3 + release.has_friends, 1)
        backup = download(page, "Back up").read_bytes()
        return Profile(page.evaluate("({ ...localStorage })"), backup, review, games, found)


def play_a_little(page):
    for _ in range(3):
        page.wait_for_function(NEXT_STEP).as_element().dispatch_event("click")
    await_turn(page)


def seen(page, games, *, is_reviewed):
    """What the player would miss, as either release shows it."""
    found = {}
    for game in games:
        visit(page, game)
        await_turn(page)
        found[game] = sorted(hand(page)), moves_shown(page).count()
    visit(page, "dominoes")
    page.keyboard.press("m")
    expect_thread(page, [MESSAGE])
    visit(page, "scores")
    found["Hi-Score"] = page.locator(".hi-scores tbody td.number").all_inner_texts()
    if is_reviewed:
        page.locator(".skill select").select_option("deltas")
        found["skill"] = page.locator(".given-away li").count()
    visit(page, "history")
    found["rounds"] = page.locator("button.past-game b").all_inner_texts()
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


def review_a_round(page):
    page.locator("button.past-game", has_text="Delta-Ominos").click()
    page.locator("[data-judged]").wait_for(timeout=4 * PATIENCE_MS)
    visit(page, "scores")
    expect(page.locator(".given-away")).to_be_visible()


def play_a_friend(page, friend):
    """By links: one game to its end, and another until it is our turn. Gives its route."""

    def deal():
        visit(page, "invite=dominoes")
        visit(friend, route_of(page)[1:])
        deal_by_links(page, friend)

    deal()
    while {turn_of(page), turn_of(friend)} != {"over"}:
        turn_by_link(page, friend)
    deal()
    while moves_shown(page).count() < 2 or turn_of(page) != "player":
        turn_by_link(page, friend)
    return page.url.partition("#")[2]


def kinds_in(storage):
    return Counter(map(kind_name, storage.texts))


def left_behind(storage):
    return old_keys(FakeLocalStorage(storage))


def expect_as_it_was(page, profile):
    assert seen(page, profile.games, is_reviewed="skill" in profile.seen) == profile.seen


def expect_whole(page, profile):
    stored = storage_of(page)
    assert left_behind(stored) == []
    assert kinds_in(stored) == kinds_in(tab(FakeStorage(profile.items))[1].storage)
    expect_as_it_was(page, profile)
    saves = saves_of(page)
    assert (saves.household.players(), set_aside_in(saves)) == ([NAME], [])
    # The releases show a review's figures in different units.
    old = [json.loads(text) for key, text in profile.items.items() if ":skill:" in key]
    figures = [write_figures(each.given_away) for each in everything(saves, SKILL)]
    assert sorted(figures) == sorted(each["given_away"] for each in old)


def test_nothing_is_lost_to_the_upgrade_nor_what_an_old_tab_writes_after_it(
    open_page, released_files, profile, site_files
):
    with Site(released_files) as site:
        old = open_page("#dominoes", site=site, offline=True, storage=profile.items)
        wait_kept(old)
        old_release = old.get_attribute("html", "data-release")
        site.files = site_files
        assert old.evaluate(CHECK_FOR_UPDATE) == "installed"
        new = open_page(beside=old, wait=False)
        press(new, "Update")
        expect(new.locator("html")).not_to_have_attribute("data-release", old_release)
        wait_ready(new)
        expect_whole(new, profile)
        visit(new, profile.review)
        expect(new.get_by_role("heading", name="Review: Delta-Ominos")).to_be_visible()

        visit(new, "deltas")
        new.evaluate(FINISH)
        visit(new, "scores")
        before = saves_of(new)
        old.evaluate(FINISH)
        old.close()
        reload(new)
        after = saves_of(new)
        assert left_behind(storage_of(new)) == []
        assert (after.household.players(), set_aside_in(after)) == ([NAME], [])
        *earlier, added = results_in(after)
        assert (earlier, added.player, added.game) == (results_in(before), NAME, "dominoes")
        assert rounds_in(after)[1:] == rounds_in(before)
        assert after.options == before.options


@pytest.mark.parametrize("release", RELEASES[1:2], indirect=True, ids=lambda each: each.commit)
def test_an_updated_friend_brings_the_update_and_the_round_goes_on(
    open_page, released_files, site_files
):
    def shown(page):
        return sorted(hand(page)), moves_shown(page).count(), turn_of(page)

    with Site(released_files) as site:
        options = {"site": site, "storage": NO_PAUSES, "permissions": CLIPBOARD}
        ann = open_page("#invite=dominoes", offline=True, **options)
        wait_kept(ann)
        bob = open_page(route_of(ann), **options)
        deal_by_links(ann, bob)
        for _ in range(2):
            turn_by_link(ann, bob)
        before = shown(ann), shown(bob)
        old_release = ann.get_attribute("html", "data-release")

        site.files = site_files
        reload(bob)
        expect(bob.locator(".banner")).to_contain_text("Send the link")
        send_link(bob, ann)
        expect(ann.locator(".banner")).to_contain_text("A friend has a newer Boneyard")
        with ann.expect_navigation():
            press(ann.locator(".banner"), "Update")
        wait_ready(ann)
        expect(ann.locator("html")).not_to_have_attribute("data-release", old_release)
        send_link(bob, ann, by="Nudge")
        exchange_links(ann, bob)
        assert (shown(ann), shown(bob)) == before

        while {turn_of(ann), turn_of(bob)} != {"over"}:
            turn_by_link(ann, bob)
        assert rounds_of(ann) == rounds_of(bob) != []
        expect(ann.locator(".result .checked")).to_contain_text("Unsealed")
        assert set_aside_in(saves_of(ann)) == set_aside_in(saves_of(bob)) == []


def test_its_backup_restores_whole_and_adds_nothing_to_the_device_that_it_came_from(
    open_page, profile
):
    elsewhere = open_page("#history")
    restore(elsewhere, profile.backup)
    expect_as_it_was(elsewhere, profile)
    assert not set_aside_in(saves_of(elsewhere))

    upgraded = open_page("#history", storage=profile.items)
    assert "no games or results to add" in restore(upgraded, profile.backup)
    expect_whole(upgraded, profile)


@pytest.mark.parametrize("step", STEPS)
def test_the_next_start_finishes_a_migration_that_was_killed(open_page, site, profile, step):
    script, changes = STEPS[step]
    page = open_page(None, storage=profile.items, script=script)
    kill_when_stopped(page, lambda: page.goto(site.url, wait_until="commit"))
    left = storage_left(page.context, site)
    assert (bool(left.rows), not left.items.items() >= profile.items.items()) == changes
    expect_whole(open_page(beside=page), profile)
