"""The puzzles and the lessons in strategy."""

from playwright.sync_api import expect

from boneyard.core.tiles import spell
from boneyard_web.screens.lessons.strategy.courses import STOPS
from tests.e2e.pages import visit
from tests.e2e.tabletop import button, rest, result, sit, target, tile
from tests.ui.puzzles import puzzle

OF_FOUR_SEATS = "Qb3m"


def lay(page, move):
    tile(page, spell(move.tile)).click()
    rest(page)
    for place in target(page, move).all()[:1]:  # there is none if the tile fits only there
        place.click()


def choose_in(page, name, *, rightly):
    drill = STOPS[name].drill
    lay(page, drill.position().parse([*drill.choices][0 if rightly else -1]))


def puzzles(page):
    sit(page, route="puzzles=fives")
    yield "the puzzles of All Fives"
    asked = puzzle(OF_FOUR_SEATS)
    visit(page, f"puzzle={asked.name}")
    lay(page, next(iter(asked.wrong)))
    expect(page.locator(".refusal")).to_be_visible()
    yield "a wrong move"
    button(page, "Answer").click()
    yield "a puzzle’s answer"
    for game in ("train", "chicken", "deltas"):
        visit(page, f"puzzles={game}")
        yield f"the puzzles of {game}"


def strategy(page):
    sit(page, route="lesson=when-to-block-2")
    yield "a guided choice"
    choose_in(page, "when-to-block-2", rightly=False)
    yield "a wrong choice, explained"
    button(page, "Play it out").click()
    expect(result(page)).to_be_visible()
    yield "a wrong choice, played out"
    visit(page, "lesson=helping-3")
    yield "a choice with no guidance"
    choose_in(page, "helping-3", rightly=True)
    button(page, "Play it out").click()
    expect(result(page)).to_be_visible()
    yield "a right choice, played out"
    visit(page, "lesson=counting-2")
    choose_in(page, "counting-2", rightly=False)
    expect(button(page, "Try again")).to_be_visible()
    yield "a wrong choice in All Fives"
    visit(page, "lessons")
    yield "the lessons, with one begun"
