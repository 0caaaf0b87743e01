"""The classics in the looks of their periods, and what a table says only once."""

from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from tests.e2e.company_sights import LONG_NAMES
from tests.e2e.tabletop import await_turn, button, choose, sit, target, tile
from tests.ui.positions import first, fork, last_move, own_turns, plays, seated, starter, stuck


def _dialogs(page, way_out):
    for name in ("Game", "Options", way_out):
        button(page, name).click()
        yield f"the dialog for {name}"
        page.keyboard.press("Escape")
    for item in ("Messages", "Players and rules", "Tiles not yet seen"):
        choose(page, "Game", item)
        yield item
        page.keyboard.press("Escape")


def door(page):
    sit(page, seated(fork(), LONG_NAMES[0]), door_look=True)
    yield "a turn in 1996"
    tile(page, "3-5").click()
    yield "a choice of ends in 1996"
    sit(page, seated(own_turns("longest chain")[-1]), door_look=True, bones="numerals")
    yield from _dialogs(page, "Quit")
    page.keyboard.type("65")
    await_turn(page, "over")
    yield "a result in 1996"


def window(page):
    played = first("deltas", lambda p: p.turn == 0 and p.steps[9:] and plays(p))
    sit(page, seated(played, LONG_NAMES[0]), window_look=True)
    yield "a turn in 1995"
    tile(page, spell(plays(played)[0].tile)).click()
    yield "a tile taken up in 1995"
    page.keyboard.press("Escape")
    yield from _dialogs(page, "Leave Game")
    sit(page, seated(last := last_move("deltas")), window_look=True)
    tile(page, spell(plays(last)[0].tile)).click()
    target(page, plays(last)[0]).press("Enter")
    await_turn(page, "over")
    yield "a result in 1995"


def to_the_offer(page, **options):
    """Three draws, and the bone that they bring."""
    sit(page, seated(stuck()), **options)
    for _ in range(3):
        page.locator(".moves [data-move=draw]").click()
        await_turn(page)
    tile(page, "0-6").click()
    page.locator(".offer").wait_for()
    await_turn(page)


def to_the_frozen_bones(page, **options):
    def is_the_last_draw(played):
        return (played.turn, len(played.stock), played.legal_moves) == (0, 3, (Action.DRAW,))

    sit(page, seated(first("dominoes", is_the_last_draw)), **options)
    page.locator(".moves [data-move=draw]").click()
    page.locator(".tip").wait_for()


def tips(page):
    sit(page, seated(fork(moves="")))
    page.locator(".tip").wait_for()
    yield "the opening bonus"
    to_the_frozen_bones(page)
    yield "the frozen bones"
    to_the_offer(page)
    yield "the offer to draw"
    sit(page, seated(starter()))
    button(page, "Game").click()
    yield "the switch for a period's look"
    page.keyboard.press("Escape")
