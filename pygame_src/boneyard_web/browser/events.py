"""A few listeners on the window hand every event to the app."""

from collections.abc import Callable
from typing import Any

from js import location, window
from pyodide.ffi import JsException, create_proxy

from boneyard_web.browser.display import Display
from boneyard_web.browser.keyboard import Keyboard
from boneyard_web.ui.markup import Upload
from boneyard_web.ui.text import _


def listen(name: str, handler: Callable[[Any], None], *, capture: bool = False) -> None:
    window.addEventListener(name, create_proxy(handler), passive=False, capture=capture)


class Events:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._pressed_backdrop = False
        self._app, self._dom, self._host = display.app, display.dom, display.host
        for name, handler in {
            "click": self._click,
            "input": self._input,
            "submit": self._submit,
            "hashchange": lambda _event: self.arrive(),
            "translated": lambda _event: self._app.translate(),
            "resize": lambda _event: None,
        }.items():
            listen(name, display.answering(handler))
        listen("keydown", self._host.protected(Keyboard(display).down))
        listen("pointerdown", self._host.protected(self._press))
        listen("focusin", self._host.protected(self._focus))
        listen("toggle", self._host.protected(_show_what_is_unfolded), capture=True)
        listen("cancel", display.answering(self._cancel), capture=True)
        for name in ("contextrestored", "visibilitychange"):  # Safari sends only the second
            window.addEventListener(name, display.on_wiped, capture=True)

    def arrive(self) -> None:
        self._app.arrive(location.hash.removeprefix("#"), again=self._host.visit())

    def _click(self, event: Any) -> None:
        self._display.allow_sound(event)
        target = event.target
        if self._pressed_backdrop and event.detail:
            self._app.dialogs.tap_beside()
        elif click := self._dom.handler(target, "click"):
            self._app.handle(click)

    def _press(self, event: Any) -> None:
        self._pressed_backdrop = event.target.matches("#app dialog")

    def _input(self, event: Any) -> None:
        target = event.target
        if change := self._dom.handler(target, "change"):
            change(target.value)
        elif (upload := self._dom.handler(target, "upload")) and target.files.length:
            self._host.start(self._read_file(target.files.item(0), upload))
            target.value = ""  # so that the same file can be chosen again

    async def _read_file(self, file: Any, upload: Upload) -> None:
        if file.size > upload.limit:
            upload.too_big()
            return
        try:
            content = await file.arrayBuffer()
        except JsException:
            self._app.dialogs.notify(_("That file could not be read."))
        else:
            upload.read(content.to_bytes())

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        if submit := self._dom.handler(event.target, "submit"):
            self._app.handle(submit)

    def _focus(self, event: Any) -> None:
        """The page also moves the focus by itself, which only a keyboard's user is to notice."""
        if hasattr(event.target, "matches") and event.target.matches("[readonly]"):
            event.target.select()  # it is there to be copied
        is_noticed = self._display.by_keyboard or not self._display.is_updating
        if (
            is_noticed
            and hasattr(event.target, "closest")
            and (focus := self._dom.handler(event.target, "focus"))
        ):
            self._display.answering(self._app.handle)(focus)

    def _cancel(self, event: Any) -> None:
        if event.target.matches("#app dialog"):
            self._app.dialogs.close()


def _show_what_is_unfolded(event: Any) -> None:
    if event.target.matches("details[open]"):
        event.target.scrollIntoView(block="nearest")
