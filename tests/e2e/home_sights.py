"""The home screen: for a newcomer, after one match, and with much under way."""

from functools import cache

from boneyard_web.play.contest import Seat
from tests.e2e.company_sights import LONG_NAMES
from tests.e2e.tabletop import sit, sit_with
from tests.ui.positions import first, fork, seated, storage_with
from tests.ui.stored import dealt, finished, to_the_end


@cache
def after_one_match():
    return storage_with(to_the_end(dealt(1, "fives")))


@cache
def with_much_under_way():
    name, other = LONG_NAMES[2], LONG_NAMES[0]
    return storage_with(
        finished(1, name=name),
        finished(2, "deltas", name),
        to_the_end(dealt(3, "block", seats=(Seat(name), Seat(other)))),
        to_the_end(dealt(4, "dominican", name, "expert")),
        to_the_end(dealt(5, "scored", name, "casual")),
        seated(fork(), name),
        seated(first("partners", lambda p: p.steps[5:]), name),
        seated(first("muggins", lambda p: p.steps[9:], 4), name),
        seated(fork(), other),
    )


def homes(page):
    sit(page, route="")
    yield "a newcomer's home"
    sit_with(page, after_one_match(), "")
    yield "home, after one match"
    sit_with(page, with_much_under_way(), "")
    yield "home, with much under way"
    page.locator("#home-waiting [aria-expanded]").dispatch_event("click")
    yield "home, with all its games shown"
