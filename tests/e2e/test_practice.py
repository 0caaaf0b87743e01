"""A lesson and a puzzle, from the home screen to their ends."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.practice_sights import choose_in, lay
from tests.e2e.tabletop import middle, resize, rest, result, sit, target, tile
from tests.ui.puzzles import puzzle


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
    phone.get_by_label("Game", exact=True).select_option("dominican")
    expect(phone).to_have_url(re.compile("#puzzles=dominican$"))
    rest(phone)
    picture = middle(phone.locator(".next-puzzle .sketch"))
    phone.touchscreen.tap(picture.real, picture.imag)
    expect(phone.locator(".banner")).to_contain_text("Dominican.")
    first = puzzle(phone.url.rpartition("=")[2])
    lay(phone, *first.answers)
    expect(phone.locator(".banner")).to_contain_text("Solved!")
    phone.get_by_text("Next puzzle").tap()
    expect(phone.locator(".banner")).to_contain_text("Dominican.")
    assert puzzle(phone.url.rpartition("=")[2]).entry.missed > first.entry.missed


def test_a_wrong_choice_in_a_lesson_is_played_out_and_tried_again(phone):
    sit(phone, route="lessons")
    phone.get_by_role("link", name="Begin: Counting a suit").tap()
    choose_in(phone, "suits", rightly=False)
    expect(phone.locator(".banner")).to_contain_text("no end that is yours alone")
    phone.get_by_role("button", name="Play it out").tap()
    expect(result(phone)).to_contain_text("it loses in 108")
    phone.get_by_role("button", name="Try again").tap()
    choose_in(phone, "suits", rightly=True)
    expect(phone.locator(".banner")).to_contain_text("Only you can play on the 5")
    phone.locator(".banner").get_by_role("link", name="Next").tap()
    expect(phone.locator(".banner")).to_contain_text("Seven bones have a 4")


def test_back_from_a_puzzle_comes_to_its_card(phone):
    sit(phone, route="puzzles=fives")
    phone.get_by_role("button", name="Show more").tap()
    card = phone.locator("li.puzzle").nth(10)
    card.locator("a").tap()
    expect(phone.locator(".banner")).to_contain_text("All Fives.")
    phone.go_back()
    expect(card).to_be_in_viewport(ratio=0.9)
    expect(card.locator("a")).to_be_focused()


def test_the_buttons_of_the_lessons_line_up(phone):
    sit(phone, route="lessons")
    resize(phone, 320, 568)
    phone.locator(".course > a").first.evaluate("link => link.append(' again')")
    places = phone.locator(".course").evaluate_all(
        """rows => rows.map(({children: [words, link]}) =>
            [link.offsetLeft, link.offsetTop < words.offsetTop + words.offsetHeight])"""
    )
    assert places == [[places[0][0], True]] * 5
