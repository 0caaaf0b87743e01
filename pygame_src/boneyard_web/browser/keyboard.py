"""Key events: what is typed goes to the app, and Enter and the arrows to the focus."""

from typing import Any

from js import document

from boneyard_web.board.presses import ENTER, Press, Sight
from boneyard_web.browser.controls import blink
from boneyard_web.browser.display import Display, shown_at
from boneyard_web.browser.dom import box_of
from boneyard_web.ui.keys import ARROWS, meaning, next_toward

_TEXT_FIELDS = (
    "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])"
)


class Keyboard:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._app, self._controls, self._presses = display.app, display.controls, display.presses

    def down(self, event: Any) -> None:
        # Autofill sends a keydown that has no key.
        if not getattr(event, "key", None) or event.ctrlKey or event.metaKey or event.altKey:
            return
        display, key = self._display, meaning(event.key, event.code, shifted=event.shiftKey)
        display.by_keyboard, display.last_touch = True, None
        # In a field, it may be the keyboard on the screen.
        display.host.has_keyboard |= not event.target.matches(_TEXT_FIELDS)
        was_untold = display.skip_ceremony()
        if key not in ("Escape", "Shift"):  # browsers count neither as acting
            display.allow_sound(event)
        is_enter, last = key in ("Enter", " "), self._presses.last
        take = self._enter if is_enter else self._type if len(key) == 1 else self._move
        if (is_enter and was_untold and not self._app.dialogs.current) or take(event, key):
            event.preventDefault()
        display.update()
        if self._presses.last is not last:
            display.answered(event)
        if len(key) == 1 and not is_enter:
            self._make_way_for_enter(event)

    def _make_way_for_enter(self, event: Any) -> None:
        """Where Enter is how a typed tile is laid, it is no habit, and need not wait as one."""
        focus = document.activeElement
        if not focus.matches(".target"):
            return
        if focus == event.target or focus.matches(":only-child"):
            self._presses.forget()
        elif not focus.closest("[data-question]"):  # one of several places: it takes a glance
            self._presses.forget()
            self._presses.surprised(Sight(shown_at(event), (), self._controls.of(None)))

    # Each of these returns False to leave the key to the browser.

    def _enter(self, event: Any, key: str) -> bool:
        """It ends a tile that is half typed. Otherwise the browser presses what has the focus."""
        target = event.target
        is_writing = target.matches(_TEXT_FIELDS)
        onward = None if event.isComposing else self._own_command(target, key)
        if event.repeat:  # a held key must not draw, play or send again and again
            return key == "Enter" and bool(onward or not is_writing)
        if not is_writing and self._app.press(key):
            self._presses.acted(Press(event.timeStamp, ENTER, self._controls.of(None)))
            return True
        if not self._presses.admit(Press(event.timeStamp, ENTER, self._controls.of(target))):
            blink(target)
            return True
        if onward:  # a field that leads to the next, where the browser would send its form
            self._app.handle(onward)
        return bool(onward)

    def _type(self, event: Any, key: str) -> bool:
        press = Press(event.timeStamp, key, self._controls.of(None))
        if key.isdecimal():  # digits name their tile, so they never wait
            self._presses.acted(press)
        elif not self._presses.admit(press):
            return True
        if event.target.matches(_TEXT_FIELDS):
            self._presses.forget()
            return False
        if command := self._own_command(event.target, key):
            self._app.handle(command)
            return True
        return not event.repeat and self._app.press(key)

    def _move(self, event: Any, key: str) -> bool:
        self._presses.forget()
        if event.target.matches(_TEXT_FIELDS):
            return False
        if key not in ARROWS:
            return not event.repeat and self._app.press(key)
        if event.shiftKey:
            return self._app.press(f"Shift+{key}")
        return _step_focus(event.target, ARROWS[key]) or self._app.press(key)

    def _own_command(self, target: Any, key: str) -> Any:
        return (self._display.dom.handler(target, "keys") or {}).get(key)


def _step_focus(target: Any, direction: complex) -> bool:
    """Arrows move among the buttons of a group: in their order, or on the board by direction."""
    group = target.closest("[data-arrows]")
    if not group:
        return False
    items = list(group.querySelectorAll("button, a, input"))
    here = next((i for i, item in enumerate(items) if item == document.activeElement), None)
    step = int(direction.real + direction.imag)
    if here is None:  # on the group itself, so go to the end that the arrow enters by
        there = min(step, 0) if items else None
    elif group.dataset.arrows == "by direction":
        places = [box_of(item).centre for item in items]
        there = next_toward(direction, places[here], places)
    else:
        there = (here + step) % len(items)
    if there is not None:
        items[there].focus()
    return True
