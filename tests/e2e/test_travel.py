"""Games that travel, as links and as records."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from boneyard.core.tiles import spell
from boneyard.records.writer import write_round
from boneyard_web.sharing.links import review_route
from boneyard_web.storage.saved_game import SAVED
from tests.e2e.devices import CLIPBOARD, device, download, press, saves_of, with_a_choice
from tests.e2e.pages import FINISH, visit, wait_ready
from tests.e2e.tabletop import sit
from tests.sources import copy_with_nines
from tests.ui.stored import finished

GAME = finished(3, "deltas")
RECORD = write_round(GAME.round)


def copied(page, what):
    press(page, f"Copy {what.lower()}")
    expect(page.get_by_text(f"{what} copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def expect_screen(page, screen):
    expect(page.locator("html")).to_have_attribute("data-screen", screen)


@pytest.mark.journey("links and records")
def test_a_finished_game_reaches_another_device(open_page, site):
    sender = open_page("#history", storage=device(GAME), permissions=CLIPBOARD)
    sender.get_by_role("button", name="Share Delta-Ominos").click()
    sender.get_by_text("Links and notation").click()
    review, deal = copied(sender, "Review link"), copied(sender, "Deal link")
    assert copied(sender, "Record").splitlines() == RECORD.splitlines()
    file = download(sender, "Download record")
    assert file.read_text() == RECORD

    friend = open_page(review.removeprefix(site.url))
    expect_screen(friend, "review")
    friend.goto(deal)
    expect_screen(friend, "table")
    hand = friend.locator("button[data-tile]")
    expect(hand).to_have_count(9)
    tiles = hand.evaluate_all("(tiles) => tiles.map((tile) => tile.dataset.tile)")
    assert set(tiles) == set(map(spell, GAME.round.deal[:9]))
    visit(friend, "history")
    friend.get_by_label("Choose a file").set_input_files(file)
    expect(friend).to_have_url(review)
    visit(friend, "history")
    friend.get_by_label("Record", exact=True).fill(f"Our game\n\n{RECORD.upper()}")
    press(friend, "Open")
    expect(friend).to_have_url(review)
    assert saves_of(friend).store.names(SAVED) == []


def test_the_share_sheet_gets_the_link_and_only_its_failure_copies_it(open_page, site):
    sheet = """navigator.share = async (data) => {
      (window.shared ??= []).push({ ...data, pressed: navigator.userActivation.isActive });
      if (window.fault) throw new DOMException("", fault);
    };"""
    page = open_page("#history", storage=device(GAME), permissions=CLIPBOARD, script=sheet)
    page.evaluate("navigator.clipboard.writeText('untouched')")
    page.get_by_role("button", name="Share Delta-Ominos").click()
    for fault in "", "AbortError", "InvalidStateError", "NotAllowedError":
        assert page.evaluate("navigator.clipboard.readText()") == "untouched"
        expect(page.locator(".notice")).to_be_empty()
        page.evaluate("(name) => { window.fault = name; }", fault)
        press(page, "Share: Show how it went")
    expect(page.locator(".notice")).to_have_text("Link copied.")
    link = f"{site.url}#{review_route(GAME.round)}"
    assert page.evaluate("navigator.clipboard.readText()") == link
    text = "See how this game of Delta-Ominos went, move by move."
    sent = {"title": "Delta-Ominos at Boneyard", "text": text, "url": link, "pressed": True}
    assert page.evaluate("shared") == [sent] * 4


def test_bad_links_and_records_name_the_fault_and_spare_the_game(desktop):
    sit(page := desktop, contest := with_a_choice()[0])
    expect(page.locator("button[data-tile]").first).to_be_visible()
    expect(page.get_by_role("button", name="Share")).to_have_count(0)
    first, second = map(spell, GAME.round.deal[:2])
    for route, cause in {
        review_route(GAME.round)[:60]: "cut off: its code has 53 of",
        "play=" + quote(RECORD.replace(first, second, 1)): f"{second} is dealt more than once",
        "play=" + quote(RECORD.replace(first, "", 1)): f"{first} is missing",
        "play=" + quote(RECORD.replace("moves:", "moves: pass")): "Line 4, move 1",
        "play=" + quote(f"format: 3\n{RECORD}"): "format 3 is newer",
    }.items():
        visit(page, route)
        expect(page.get_by_role("dialog")).to_contain_text(cause)
        press(page, "OK")
    visit(page, "history")
    page.get_by_label("Record", exact=True).fill(RECORD.replace("moves:", "moves: pass"))
    press(page, "Open")
    expect(page.locator(".record [role=alert]")).to_contain_text("Line 4, move 1")
    assert saves_of(page).shelf.load("dominoes") == contest


def test_a_double_nine_game_added_in_one_place_is_played_saved_and_shared(
    open_page, make_site, tmp_path
):
    site = make_site(sources=copy_with_nines(tmp_path))
    page = open_page("#nines", site=site, storage=device())
    press(page, "Play")
    page.evaluate(FINISH)
    page.reload()
    wait_ready(page)
    press(page, "Review")
    expect_screen(page, "review")
    expect_screen(friend := open_page(page.url.removeprefix(site.url), site=site), "review")
    expect(friend.get_by_role("heading", name="Review: Nines")).to_be_visible()
