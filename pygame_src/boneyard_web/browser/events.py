"""A few listeners on the window hand every event to the app."""

from collections.abc import Callable
from typing import Any

from js import document, location, window
from pyodide.ffi import create_proxy

from boneyard_web.browser.display import Display
from boneyard_web.browser.host import options
from boneyard_web.markup import Upload

_ARROWS = {"ArrowLeft": -1, "ArrowUp": -1, "ArrowRight": 1, "ArrowDown": 1}
_TEXT_FIELDS = (
    "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])"
)


def listen(name: str, handler: Callable[[Any], None], *, capture: bool = False) -> None:
    window.addEventListener(name, create_proxy(handler), options(passive=False, capture=capture))


class Events:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._pressed_backdrop = False
        self._app, self._dom, self._host = display.app, display.dom, display.host
        for name, handler in {
            "click": self._click,
            "input": self._input,
            "submit": self._submit,
            "keydown": self._key,
            "hashchange": lambda _: self.arrive(),
            "storage": lambda _: self._app.stored_elsewhere(),
            "resize": lambda _: None,
        }.items():
            listen(name, self._host.guarded(handler))
        listen("pointerdown", self._host.protected(self._press))
        listen("focusin", self._host.protected(self._focus))
        listen("cancel", self._host.guarded(self._cancel), capture=True)

    def arrive(self) -> None:
        self._app.arrive(location.hash.removeprefix("#"))

    def _click(self, event: Any) -> None:
        self._display.allow_sound(event)
        target = event.target
        if self._pressed_backdrop and event.detail:
            self._app.close_dialog()
        elif click := self._dom.handler(target, "click"):
            click()

    def _press(self, event: Any) -> None:
        self._pressed_backdrop = event.target.matches("#app dialog")

    def _input(self, event: Any) -> None:
        target = event.target
        if change := self._dom.handler(target, "change"):
            change(target.value)
        elif (upload := self._dom.handler(target, "upload")) and target.files.length:
            self._read_file(target.files.item(0), upload)
            target.value = ""  # so that the same file can be chosen again

    def _read_file(self, file: Any, upload: Upload) -> None:
        if file.size > upload.limit:
            upload.too_big()
            return
        file.arrayBuffer().then(
            self._host.guarded(lambda buffer: upload.read(buffer.to_bytes())),
            self._host.guarded(lambda _: self._app.notify("That file could not be read.")),
        )

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        if submit := self._dom.handler(event.target, "submit"):
            submit()

    def _focus(self, event: Any) -> None:
        by_keyboard = self._display.by_keyboard and hasattr(event.target, "closest")
        if by_keyboard and (focus := self._dom.handler(event.target, "focus")):
            self._host.guarded(focus)()

    def _cancel(self, event: Any) -> None:
        if event.target.matches("#app dialog"):
            self._app.close_dialog()

    def _key(self, event: Any) -> None:
        key = getattr(event, "key", None)  # autofill sends a keydown that has none
        if not key or event.ctrlKey or event.metaKey or event.altKey:
            return
        self._display.by_keyboard = True
        if key not in ("Escape", "Shift"):  # browsers count neither as acting
            self._display.allow_sound(event)
        if event.target.matches(_TEXT_FIELDS):
            return
        if key in _ARROWS:
            taken = not event.shiftKey and _step_focus(event.target, _ARROWS[key])
            taken = taken or self._app.press(key)
        elif event.repeat:  # a held key must not draw or play again and again
            taken = key == "Enter"
        else:
            taken = self._app.press(key.lower() if len(key) == 1 else key)
        if taken:
            event.preventDefault()


def _step_focus(target: Any, step: int) -> bool:
    """Arrows move among the buttons of a group, such as the hand."""
    group = target.closest("[data-arrows]")
    if not group:
        return False
    items = list(group.querySelectorAll("button, a, input"))
    here = next((i for i, item in enumerate(items) if item == document.activeElement), -1)
    if items:
        items[(here + step) % len(items)].focus()
    return True
