"""A lesson and a puzzle, from the home screen to their ends."""

import re

import pytest
from playwright.sync_api import expect

from boneyard.core.tiles import spell
from boneyard_web.screens.puzzles.sets import names_in
from tests.e2e.devices import saves_of
from tests.e2e.tabletop import rest, result, sit, target, tile
from tests.ui.test_puzzles import puzzle_named


@pytest.mark.journey("lessons")
def test_a_lesson_is_followed_to_its_end_and_is_ticked_off(phone):
    sit(phone, route="")
    phone.locator("#home a[href='#lessons']").first.tap()
    phone.get_by_role("link", name="Begin: Dominoes", exact=True).tap()
    for asked, press in [
        ("play 3-5", tile(phone, "3-5")),
        ("put 2-6", tile(phone, "2-6")),
        ("Press Draw", target(phone, "draw")),
        ("you must play it", tile(phone, "0-1")),
        ("Play 1-4", tile(phone, "1-4")),
        ("Play 3-4", tile(phone, "3-4")),
    ]:
        expect(phone.locator(".banner")).to_contain_text(asked)
        press.tap()
    expect(result(phone)).to_contain_text("Going out scores")
    result(phone).get_by_role("link", name="Lessons").tap()
    expect(phone.get_by_role("link", name="Again: Dominoes", exact=True)).to_be_visible()


@pytest.mark.journey("puzzles")
def test_a_puzzle_is_solved_and_leads_to_the_next(phone):
    sit(phone, route="puzzles")
    first, second, *_ = names_in("1")
    [answer] = puzzle_named(saves_of(phone), first).answers
    phone.locator(f"a[href='#puzzle={first}']").first.tap()
    expect(phone.locator(".banner")).to_contain_text("Find the")
    tile(phone, spell(answer.tile)).tap()
    rest(phone)
    for place in target(phone, answer).all():  # there is none if the tile fits only there
        place.tap()
    expect(phone.locator(".banner")).to_contain_text("Solved!")
    phone.get_by_text("Next puzzle").tap()
    expect(phone).to_have_url(re.compile(f"#puzzle={second}$"))
