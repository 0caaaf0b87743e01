"""The end of a match, and ratings under Scores."""

from functools import cache
from random import Random

from boneyard_web.friends import deeds
from boneyard_web.play.contest import Seat
from tests.e2e.company_sights import LONG_NAMES
from tests.e2e.pages import visit
from tests.e2e.tabletop import sit, sit_with
from tests.ui.climbs import book, ended, rounds_of_a_match, summary_route
from tests.ui.party import dealt_party
from tests.ui.player import open_tab
from tests.ui.positions import storage_with
from tests.ui.stored import tab


@cache
def judged(game, verdict, **terms):
    """A device whose coach has gone through a match, and the address of its summary."""
    ends = rounds_of_a_match(game, verdict, **terms)
    app = open_tab(storage_with(*ends), route := summary_route(ends[-1]))
    app.host.settle()
    return app.host.storage, route


def summaries(page):
    sit_with(page, *judged("fives", "won", rounds=3, target=75, level="casual"))
    page.locator("[data-judged]").wait_for()
    yield "a match that was won"
    page.locator(".ways-on > button").first.click()
    page.locator(".result").wait_for()
    yield "its last round"
    visit(page, "history")
    page.locator("button.past-game").first.click()
    page.locator(".match-summary[data-judged]").wait_for()
    yield "that match, from History"
    sit_with(page, *judged("dominican", "lost", target=60))
    page.locator("[data-judged]").wait_for()
    yield "a match that is not rated"
    seats = (*map(Seat, LONG_NAMES), *[Seat(level="easy")] * 4)
    family = rounds_of_a_match("train", seats=seats)
    sit(page, *family, route=summary_route(family[-1]))
    yield "a race of eight"
    party = dealt_party("block", seed=5, target=40)
    for person, name in zip(party.people, LONG_NAMES, strict=False):
        person.tell(deeds.rename, name)
    party.exchange()
    visit(page, party.play_out().route(0))
    page.locator(".result .checked").wait_for()
    yield "the end of a match with a friend"
    page.locator(".race > button").click()
    yield "the race with a friend"
    page.keyboard.press("Escape")


def ratings(page):
    saves, host = tab()
    book(saves, [ended("won", "casual")])
    sit_with(page, host.storage, "scores")
    yield "a first rating"
    source, levels = Random(4), ("easy", "casual", "medium", "medium", "strong")
    book(saves, [ended("lost", game="scored"), ended("won", game="dominican", assisted=True)])
    book(saves, [ended(source.choice(["won", "lost"]), source.choice(levels)) for _ in range(70)])
    book(saves, [ended("lost", assisted=True)] * 2)
    sit_with(page, host.storage, "scores")
    page.locator(".ratings").scroll_into_view_if_needed()
    yield "a settled rating, and other games"
    page.locator(".ratings select").select_option("dominican")
    yield "a game with no rated match"
