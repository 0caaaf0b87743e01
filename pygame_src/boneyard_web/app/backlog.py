"""Presses and keys that come while the app waits for the database. They follow once it is free."""

from collections import deque

from boneyard_web.ui.markup import Child, Handler, Node


class Backlog:
    def __init__(self) -> None:
        self._held: deque[Handler | str] = deque()  # a string is a key
        self._screen: object = None  # that the page shows, and that they were meant for
        self._last: tuple[Handler, object] | None = None  # the last press, and its situation

    def hold_press(self, handler: Handler) -> None:
        self._held.append(handler)

    def hold_key(self, key: str) -> bool:
        """Only letters and digits are typed ahead. The browser has the rest."""
        if is_held := len(key) == 1 and key.isalnum():
            self._held.append(key)
        return is_held

    def note_press(self, handler: Handler, situation: object) -> None:
        self._last = handler, situation

    def take(self, screen: object, situation: object) -> Handler | str | None:
        """A second press is dropped if the first has changed what it would mean."""
        if screen is not self._screen:
            self._screen = screen
            self._held.clear()
        while self._held:
            held = self._held.popleft()
            if not (self._last and held == self._last[0] and situation != self._last[1]):
                return held
        return None


def offers(page: Child, handler: Handler) -> bool:
    if isinstance(page, Node):
        handlers = *page.handlers.values(), *page.handlers.get("keys", {}).values()
        return handler in handlers or offers(page.children, handler)
    return not isinstance(page, str) and any(offers(child, handler) for child in page or ())
