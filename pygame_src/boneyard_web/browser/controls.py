"""Reads from the page what there is to press, where it lies, and what a press would mean."""

from typing import Any

from js import document
from pyodide.ffi import to_js

from boneyard_web.app.shell import App
from boneyard_web.board.presses import Control
from boneyard_web.browser.dom import box_of

# The buttons on the lit places are for keys and screen readers. A pointer aims at the board itself.
_CONTROLS = (
    "button:not(.target), a, label, input, select, textarea, summary, dialog, .trouble, "
    "#minimap, #board"
)
_SEND_A_FORM = "form [type=submit], form input:not([type])"


class Controls:
    def __init__(self, app: App) -> None:
        self._app = app
        self._situation: object = None
        self._board: object = None

    def shown(self) -> None:
        """The page has caught up with the app, which may run ahead of it again."""
        stage = self._app.screen.stage
        self._situation = self._app.situation
        self._board = stage and (stage.scene.places, stage.camera)

    def around(self, target: Any) -> Any:
        return target.closest(_CONTROLS) or None

    def of(self, element: Any) -> Control:
        """With no element, it is the screen as a whole."""
        if not element:
            return Control(None, self._situation)
        state = self._board if element.id == "board" else _state_of(element)
        meaning = None if element.matches(".bar > *") else (self._situation, state)
        return Control(element, meaning, box_of(element))

    def all(self) -> list[Control]:
        screen = "body" if self._app.screen.stage is None else "#app"
        within = document.querySelector("dialog[open]") or document.querySelector(screen)
        return [self.of(element) for element in within.querySelectorAll(_CONTROLS)]

    def focused(self) -> Control | None:
        focus = document.activeElement
        return self.of(focus) if focus and focus.matches("button, a") else None


def _state_of(element: Any) -> object:
    if element.matches(_SEND_A_FORM):  # one that has emptied itself would send something else
        return sum(bool(each.value) for each in element.form.querySelectorAll("input, textarea"))
    return element.getAttribute("aria-pressed")


def blink(element: Any) -> None:
    """Show that a press on a button came too soon, so that it does not seem dead."""
    if element and element.matches("button, a"):
        element.animate(to_js({"opacity": 0.45, "offset": 0}), 250)
