"""Players who share a device, in two tabs."""

from playwright.sync_api import expect

from tests.e2e.devices import device, press, saves_of, type_move, with_a_choice
from tests.e2e.friends import until
from tests.e2e.pages import visit
from tests.e2e.sights import LONG_NAMES, findings
from tests.e2e.tabletop import sit
from tests.e2e.test_accessibility import DESKTOP, PHONE, violations
from tests.ui.stored import finished


def test_a_change_of_player_in_one_tab_leaves_the_table_in_another(open_page):
    contest, move, _ = with_a_choice()
    table = open_page("#dominoes", storage=device(contest))
    other = open_page("#scores", beside=table)
    other.get_by_label("New player's name").fill("Ann")
    press(other, "Add")
    press(other, "Someone else")
    visit(other, "")
    expect(other.locator("#home")).to_be_visible()
    expect(other.locator("#note-dominoes")).to_have_text("Ann")
    visit(other, "dominoes")
    expect(other.locator("html")).to_have_attribute("data-turn", "player")
    until(lambda: len(saves_of(table).store.names("saved")) == 2, table)
    type_move(table, move)
    expect(table.locator("button[data-tile='{}-{}']".format(*move.tile))).to_have_count(0)
    saves = saves_of(table)
    assert saves.shelf.load("dominoes").seats[0].name == "Ann"
    assert saves.shelf.follow(contest).round.moves[3] == move
    visit(other, "scores")
    press(other, "Guest")
    visit(other, "")
    expect(other.locator("#note-dominoes")).to_contain_text("Resume")


def renaming_and_removing(page):
    sit(page, finished(name=LONG_NAMES[0]), route="scores")
    yield "a named player"
    press(page, f"Rename {LONG_NAMES[0]}")
    page.get_by_label("New name for").fill("guest")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("already a player")
    yield "renaming, with a fault"
    page.get_by_label("New name for").fill(LONG_NAMES[1])
    press(page.get_by_role("dialog"), "Rename")
    expect(page.locator(".hi-scores tbody th")).to_have_text([LONG_NAMES[1]])
    page.get_by_role("button", name=f"Remove {LONG_NAMES[1]}").press("Space")
    expect(page.get_by_role("dialog")).to_contain_text("1 result")
    yield "removing"
    page.get_by_role("dialog").get_by_role("button", name="Remove").press("Enter")
    expect(page.locator(".hi-scores, .ratings")).to_have_count(0)
    expect(page.get_by_role("button", name="Guest")).to_be_focused()


def test_a_player_is_renamed_and_removed_with_nothing_for_axe_to_find(desktop):
    looks = [("dark", PHONE), ("light", DESKTOP)]
    found = findings(desktop, renaming_and_removing, lambda: violations(desktop, looks))
    assert not found, "\n".join(found)
