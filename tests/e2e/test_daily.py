"""The daily deal, by the browser's own date and on a slow processor."""

import re
from datetime import date, datetime

import pytest
from playwright.sync_api import expect

from boneyard.bots import Bot
from boneyard_web.daily.deals import deal_of, seed_of
from tests.e2e.devices import saves_of
from tests.e2e.pages import FINISH, visit, wait_ready
from tests.e2e.tabletop import middle, result
from tests.ui.positions import storage_with
from tests.ui.test_daily import attempt_at

AT = "Date = class extends Date { constructor(...at) { super(...(at.length ? at : ['%s'])); } };"


@pytest.mark.parametrize(
    ("zone", "game"), [("America/Santo_Domingo", "Dominoes"), ("Asia/Tokyo", "All Fives")]
)
def test_the_day_is_the_players_own(open_page, zone, game):
    page = open_page("#daily", timezone_id=zone, script=AT % "2027-01-18T20:00Z")
    expect(page).to_have_title(f"Daily deal: {game} · Boneyard")


def with_a_clock(open_page, zone):
    return open_page(timezone_id=zone, storage=storage_with(), clock=True)


def set_clock(page, moment):
    """No timer runs in the time that is skipped, as on a phone that sleeps."""
    page.clock.set_system_time(datetime.fromisoformat(moment))


@pytest.mark.journey("the daily deal")
def test_a_deal_begun_before_midnight_is_still_there_after_it(open_page):
    page = with_a_clock(open_page, "Europe/Madrid")
    set_clock(page, "2027-01-18T23:57+01:00")
    page.get_by_role("link", name="Daily deal").click()
    expect(page).to_have_title("Daily deal: Dominoes · Boneyard")
    set_clock(page, "2027-01-19T00:01+01:00")
    page.reload()
    wait_ready(page)
    expect(page).to_have_title("Daily deal: Dominoes · Boneyard")
    page.evaluate(FINISH)
    expect(result(page)).to_contain_text("1 day in a row")
    page.get_by_role("link", name="Today’s deal").click()
    expect(page).to_have_title("Daily deal: All Fives · Boneyard")


def test_an_open_home_screen_follows_the_date_through_sleep_and_daylight_saving(open_page):
    """Havana's clocks skip midnight on 14 March, and have it twice on 7 November."""
    page = with_a_clock(open_page, "America/Havana")
    note = page.locator("#note-daily")
    for evening in ("2027-03-13T23:57-05:00", "2027-11-06T23:57-04:00"):
        set_clock(page, evening)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
        expect(note).to_have_text("Mexican Train")
        page.clock.fast_forward("04:00")
        expect(note).to_have_text("Dominican")
    page.clock.fast_forward("24:30:00")
    expect(note).to_have_text("Dominican")  # that day has 25 hours
    page.clock.fast_forward("30:00")
    expect(note).to_have_text("Dominoes")


def test_madrids_deal_opens_in_havana_the_evening_before(open_page):
    page = with_a_clock(open_page, "America/Havana")
    set_clock(page, "2027-01-19T00:30+01:00")
    visit(page, "daily=2027-01-19")
    expect(page).to_have_title("Daily deal: All Fives · Boneyard")
    visit(page, "daily=2027-01-20")
    expect(page.get_by_role("dialog")).to_contain_text("That day has not come yet")


def test_a_slow_phone_is_answered_as_the_engine_would_answer_natively(open_page):
    day = date(2026, 11, 30)
    page = open_page(f"#daily={day}", storage=storage_with())
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})
    page.evaluate(FINISH)
    expect(result(page)).to_be_visible()
    played, expert = deal_of(day), Bot("expert", seed_of(day))
    for move in attempt_at(saves_of(page), day, "").moves.split():
        assert played.turn == 0 or move == str(expert.choose(played.view(1)))
        played = played.after(played.parse(move))
    assert played.outcome


@pytest.mark.parametrize(("locale", "column"), [("en-GB", 0), ("pt-BR", 1)])
def test_the_week_begins_on_the_day_that_it_does_where_the_player_lives(open_page, locale, column):
    page = open_page("#calendar", locale=locale, script=AT % "2027-01-18T12:00Z")
    heading = page.locator(".month small").nth(column)
    expect(heading).to_have_text(re.compile("^(Mon|seg)"))
    monday = page.locator('[href="#daily=2027-01-18"]')
    assert middle(monday).real == pytest.approx(middle(heading).real, abs=1)
