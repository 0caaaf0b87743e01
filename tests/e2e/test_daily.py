"""The daily deal, by the browser's own date and on a slow processor."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from boneyard.bots import Bot
from boneyard_web.daily.attempts import attempt_at
from boneyard_web.daily.deals import deal_of, seed_of
from tests.e2e.devices import saves_of
from tests.e2e.pages import FINISH
from tests.e2e.tabletop import middle, result
from tests.ui.positions import storage_with

AT = "Date = class extends Date { constructor(...at) { super(...(at.length ? at : ['%s'])); } };"


@pytest.mark.parametrize(
    ("zone", "game"), [("America/Santo_Domingo", "Dominoes"), ("Asia/Tokyo", "All Fives")]
)
def test_the_day_is_the_players_own(open_page, zone, game):
    page = open_page("#daily", timezone_id=zone, script=AT % "2027-01-18T20:00Z")
    expect(page).to_have_title(f"Daily deal: {game} · Boneyard")


@pytest.mark.all
def test_a_slow_phone_is_answered_as_the_engine_would_answer_natively(open_page):
    day = date(2026, 11, 30)
    page = open_page(f"#daily={day}", storage=storage_with().items)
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
