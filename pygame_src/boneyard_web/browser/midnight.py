"""Brings an open page up to date when the player's date changes."""

from collections.abc import Callable

from js import Date

from boneyard_web.browser.events import listen
from boneyard_web.browser.host import BrowserHost

_MINUTE_MS = 60_000


def watch_the_date(host: BrowserHost, changed: Callable[[], object]) -> None:
    """It looks on every minute. One timer for midnight would be put out by sleep, or by travel."""
    shown = host.today()

    def look(_event: object = None) -> None:
        nonlocal shown
        if shown != (today := host.today()):
            shown = today
            changed()

    def keep_looking() -> None:
        look()
        host.quietly_later(_MINUTE_MS - Date.now() % _MINUTE_MS, keep_looking)

    keep_looking()
    for waking in ("visibilitychange", "focus"):
        listen(waking, host.protected(look))
