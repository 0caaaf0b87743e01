"""A few listeners on the window hand every event to the app."""

from collections.abc import Callable
from typing import Any

from js import document, location, window
from pyodide.ffi import create_proxy

from boneyard_web.browser.display import Display
from boneyard_web.browser.dom import box_of
from boneyard_web.browser.values import js_object
from boneyard_web.ui.keys import ARROWS, meaning, next_toward
from boneyard_web.ui.markup import Upload
from boneyard_web.ui.text import _

_TEXT_FIELDS = (
    "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])"
)


def listen(name: str, handler: Callable[[Any], None], *, capture: bool = False) -> None:
    window.addEventListener(name, create_proxy(handler), js_object(passive=False, capture=capture))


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
            "hashchange": lambda _event: self.arrive(),
            "storage": lambda _event: self._app.stored_elsewhere(),
            "completed": lambda _event: self._app.completed(),
            "translated": lambda _event: self._app.translate(),
            "resize": lambda _event: None,
        }.items():
            listen(name, self._host.redrawing(handler))
        listen("pointerdown", self._host.protected(self._press))
        listen("focusin", self._host.protected(self._focus))
        listen("toggle", self._host.protected(_show_what_is_unfolded), capture=True)
        listen("cancel", self._host.redrawing(self._cancel), capture=True)
        for name in ("contextrestored", "visibilitychange"):  # Safari sends only the second
            window.addEventListener(name, display.on_wiped, js_object(capture=True))

    def arrive(self) -> None:
        self._app.arrive(location.hash.removeprefix("#"), again=self._host.visit())

    def _click(self, event: Any) -> None:
        self._display.allow_sound(event)
        target = event.target
        if self._pressed_backdrop and event.detail:
            self._app.dialogs.close()
        elif click := self._dom.handler(target, "click"):
            self._app.handle(click)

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
            self._host.redrawing(lambda buffer: upload.read(buffer.to_bytes())),
            self._host.redrawing(
                lambda _fault: self._app.dialogs.notify(_("That file could not be read."))
            ),
        )

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        if submit := self._dom.handler(event.target, "submit"):
            submit()

    def _focus(self, event: Any) -> None:
        """The page also moves the focus by itself, which only a keyboard's user is to notice."""
        is_noticed = self._display.by_keyboard or not self._display.is_updating
        if (
            is_noticed
            and hasattr(event.target, "closest")
            and (focus := self._dom.handler(event.target, "focus"))
        ):
            self._host.redrawing(self._app.handle)(focus)

    def _cancel(self, event: Any) -> None:
        if event.target.matches("#app dialog"):
            self._app.dialogs.close()

    def _key(self, event: Any) -> None:
        # Autofill sends a keydown that has no key.
        if not getattr(event, "key", None) or event.ctrlKey or event.metaKey or event.altKey:
            return
        key = meaning(event.key, event.code, shifted=event.shiftKey)
        self._display.by_keyboard, self._display.last_touch = True, None
        self._display.skip_ceremony()
        if key not in ("Escape", "Shift"):  # browsers count neither as acting
            self._display.allow_sound(event)
        if self._is_doubled(event, key):
            taken = True
        elif event.target.matches(_TEXT_FIELDS):
            taken = False
        elif command := (self._dom.handler(event.target, "keys") or {}).get(key):
            self._app.handle(command)
            taken = True
        elif key in ARROWS:
            taken = not event.shiftKey and _step_focus(event.target, ARROWS[key])
            taken = taken or self._app.press(f"Shift+{key}" if event.shiftKey else key)
        elif event.repeat:  # a held key must not draw or play again and again
            taken = key == "Enter"
        else:
            taken = self._app.press(key)
        if taken:
            event.preventDefault()

    def _is_doubled(self, event: Any, key: str) -> bool:
        if key in ("Enter", " "):  # these act on whatever has the focus
            return not self._display.admit(event, key, 0j, event.target)
        if len(key) == 1 and not key.isdecimal():
            return not self._display.admit(event, key, 0j, None)
        self._display.repeats.forget()  # the rest only move about, or spell a tile
        return False


def _show_what_is_unfolded(event: Any) -> None:
    if event.target.matches("details[open]"):
        event.target.scrollIntoView(js_object(block="nearest"))


def _step_focus(target: Any, direction: complex) -> bool:
    """Arrows move among the buttons of a group: in their order, or on the board by direction."""
    group = target.closest("[data-arrows]")
    if not group:
        return False
    items = list(group.querySelectorAll("button, a, input"))
    here = next((i for i, item in enumerate(items) if item == document.activeElement), -1)
    if group.dataset.arrows == "by direction":
        places = [box_of(item).centre for item in items]
        if (there := next_toward(direction, places[here], places)) is not None:
            items[there].focus()
    elif items:
        items[(here + int(direction.real + direction.imag)) % len(items)].focus()
    return True
