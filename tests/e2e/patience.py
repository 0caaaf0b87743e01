"""Playwright presses faster than a move can be saved. Here each press waits for its answer.

A test of input that does not wait goes round this, through the DevTools protocol.
"""

from contextlib import suppress
from functools import wraps

from playwright.sync_api import Error, Locator

from tests.e2e.pages import IDLE

_OF_A_PAGE = {
    "keyboard": ("press", "down"),
    "mouse": ("click", "dblclick", "down", "up"),
    "touchscreen": ("tap",),
}
_OF_A_LOCATOR = ("click", "dblclick", "tap", "press", "check", "select_option", "dispatch_event")


def idle(page):
    with suppress(Error):  # the press may have led to another page
        page.evaluate(IDLE)


def _waiting(act, page=None):
    @wraps(act)
    def act_and_wait(*given, **options):
        act(*given, **options)
        idle(page or given[0].page)

    return act_and_wait


def slow_locators(patch):
    for name in _OF_A_LOCATOR:
        patch.setattr(Locator, name, _waiting(getattr(Locator, name)))


def new_page(context):
    page = context.new_page()
    for device, names in _OF_A_PAGE.items():
        for name in names:
            inputs = getattr(page, device)
            setattr(inputs, name, _waiting(getattr(inputs, name), page))
    type_one = _waiting(page.keyboard.type, page)
    page.keyboard.type = lambda text, **options: [type_one(key, **options) for key in text]
    return page
