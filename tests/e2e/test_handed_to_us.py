"""What browsers and chat programs hand to the page: odd language tags, and additions to links."""

import re

from playwright.sync_api import expect

from boneyard_web.sharing.links import review_route
from tests.e2e.devices import CLIPBOARD, device, press
from tests.e2e.pages import visit
from tests.ui.stored import finished

ASKS_FOR = """window.tags = ["en-US@posix"];
Object.defineProperty(navigator, "languages", { get: () => tags });
Object.defineProperty(navigator, "language", { get: () => tags[0] });"""
# The language that is chosen, the browser's tags, and the heading of the week's first day.
WEEKS = [
    ("en", ["en-US@posix"], "Sun"),
    ("en", ["en_GB.UTF-8"], "Mon"),
    ("en", ["C", "*", "", "en-"], "Sun"),
    ("en", [], "Sun"),
    ("en", ["en-GB-oed"], "Mon"),
    ("en", ["EN-latn-gb"], "Mon"),
    ("en", ["en-150"], "Mon"),
    ("en", ["en-TH-u-ca-buddhist-nu-thai"], "Sun"),
    ("en", ["en-u-ca-persian"], "Sun"),
    ("es", ["es-419"], "lun"),
    ("es", ["es_MX"], "dom"),
    ("es", ["es-ES_tradnl"], "lun"),
    ("pt-BR", ["pt-PT"], "dom"),
    ("pt-BR", ["pt-AO"], "seg"),
    ("pt-BR", ["de-DE"], "dom"),
]
OVERFLOWS = "(names) => names.some((name) => name.scrollWidth > name.clientWidth)"
CHOOSE = """(tag) => new Promise((done) => {
  addEventListener("translated", () => done(), { once: true });
  const control = document.querySelector("[data-chooses-language]");
  control.value = tag;
  control.dispatchEvent(new Event("change", { bubbles: true }));
})"""


def test_numbers_dates_and_weekdays_are_shown_whatever_the_browsers_language_tag(open_page):
    page = open_page("#dominoes", script=ASKS_FOR, size=(320, 568), storage=device(rounds=1))
    expect(page.locator("button[data-tile]").first).to_be_visible()
    for language, tags, first_day in WEEKS:
        page.evaluate("(asked) => { tags = asked; }", tags)
        page.evaluate(CHOOSE, language)
        visit(page, "history")
        expect(page.locator("#app main")).to_contain_text(re.compile("1969|1970"))
        visit(page, "calendar")
        names = page.locator(".month small")
        expect(names.first, str(tags)).to_have_text(first_day)
        assert len(set(names.all_text_contents())) == 7
        assert not names.evaluate_all(OVERFLOWS)
        expect(page.locator(".calendar h2")).to_contain_text(
            str(page.evaluate("new Date().getFullYear()"))
        )


def test_a_tracker_and_a_full_stop_are_dropped_from_the_address_and_from_links(open_page, site):
    game = finished()
    page = open_page("?fbclid=IwAR0#history.", storage=device(game), permissions=CLIPBOARD)
    expect(page).to_have_url(f"{site.url}#history")
    page.get_by_role("button", name="Share Dominoes").click()
    press(page, "Copy link: Show how it went")
    expect(page.locator(".notice")).to_have_text("Link copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{site.url}#{review_route(game.round)}"
    visit(page, "daily=2026-03-09.")
    expect(page).to_have_title("Daily deal: Dominoes · Boneyard")
    visit(page, "rules-fives).")
    expect(page.locator("#rules-fives h2")).to_be_in_viewport()


def test_a_link_to_a_games_rules_opens_there_with_a_full_stop(open_page):
    expect(open_page("#rules-train.").locator("#rules-train h2")).to_be_in_viewport()
