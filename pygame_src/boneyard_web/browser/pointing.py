"""Pointer events on the board, the minimap and the hand."""

from typing import Any

from boneyard.core.tiles import Tile
from boneyard_web.board.gestures import Pointer
from boneyard_web.browser.display import Display
from boneyard_web.browser.dom import box_of
from boneyard_web.browser.events import listen

_LEFT, _RIGHT = 0, 2
_RIGHT_IS_DOWN = 2  # among an event's `buttons`
# The buttons on the lit places are for keys and screen readers. A pointer aims at the board itself.
_CONTROLS = "button:not(.target), a, label, input, select, textarea, .trouble, #minimap, #board"
_FORGIVING = ".moves > button, .stock, .cover > button, .refit, .beyond, .siding"


class Pointing:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._is_repeat = False
        self._pressed: Any = None  # the control under the last press
        self._click_is_spent = False
        protected = display.host.protected
        listen("pointerdown", protected(self._down))
        listen("pointermove", protected(self._move))
        listen("pointerup", protected(self._up))
        listen("pointercancel", protected(self._cancel))
        listen("wheel", protected(self._wheel))
        listen("contextmenu", protected(self._context_menu))
        listen("mousedown", protected(self._mouse_down), capture=True)
        listen("click", protected(self._click), capture=True)
        listen("scroll", protected(lambda _: display.measure_board()), capture=True)

    def _down(self, event: Any) -> None:
        display, control = self._display, event.target.closest(_CONTROLS)
        display.by_keyboard, self._pressed = False, control
        display.pressed_at = event.timeStamp
        display.skip_ceremony()
        self._is_repeat = not display.admit(event, f"button {event.button}", _place(event), control)
        self._click_is_spent = self._is_repeat
        gestures, tile = display.app.screen.gestures, control and _tile(control)
        if not (gestures and control and (tile or control.id in ("board", "minimap"))):
            return
        display.measure_board()
        pointer = _pointer(event)._replace(is_repeat=self._is_repeat)
        if event.button == _RIGHT and control.id != "minimap" and not self._is_repeat:
            display.allow_sound(event)
            gestures.right_click(tile)
            display.update()
        elif event.button != _LEFT:
            return
        elif tile:
            places = [box_of(each).centre for each in control.parentElement.children]
            gestures.press_tile(pointer, tile, box_of(control.closest(".hand")), places)
        elif control.id == "board":
            gestures.press_board(pointer)
        elif not self._is_repeat:
            gestures.press_minimap(pointer, box_of(control))
            display.request_frame()

    def _move(self, event: Any) -> None:
        display, pointer = self._display, _pointer(event)
        if not event.buttons:
            display.repeats.hovered(pointer.place)
        gestures = display.app.screen.gestures
        if gestures is None or display.app.dialogs.current:
            return
        has_changed = gestures.move(pointer)
        # While one button is down, a press of another comes as a movement.
        if event.button == _RIGHT and event.buttons & _RIGHT_IS_DOWN:
            gestures.right_click(None)
            has_changed = True
        if has_changed:
            display.update()
        display.request_frame()

    def _up(self, event: Any) -> None:
        display, pointer = self._display, _pointer(event)
        display.allow_sound(event)
        display.last_touch = pointer.place
        gestures = display.app.screen.gestures
        if gestures and gestures.is_panning(pointer):
            display.repeats.forget()
        elif not self._is_repeat:
            display.repeats.ended(event.timeStamp, pointer.place)
        if gestures and gestures.release(pointer):
            self._click_is_spent = True
            display.update()
        elif pointer.is_finger and not self._is_repeat and _is_still_on(self._pressed, pointer):
            self._pressed.click()
            self._click_is_spent = True

    def _cancel(self, event: Any) -> None:
        if gestures := self._display.app.screen.gestures:
            gestures.cancel(_pointer(event))
            self._display.update()

    def _mouse_down(self, event: Any) -> None:
        """Keep a repeat, or a press on the board, from moving the focus or opening a list."""
        if self._is_repeat or event.target.closest("#board"):
            event.preventDefault()

    def _click(self, event: Any) -> None:
        """A tap is followed by a click on whatever has come to lie under the finger."""
        if self._click_is_spent and event.detail:
            self._click_is_spent = False
            event.preventDefault()
            event.stopImmediatePropagation()

    def _wheel(self, event: Any) -> None:
        stage = self._display.app.screen.stage
        if stage and event.target.closest("#board") and stage.can_zoom:
            event.preventDefault()
            pixels = event.deltaY * (30 if event.deltaMode else 1)
            rate = 100 if event.ctrlKey else 500  # a pinch on a touchpad comes with Ctrl
            stage.zoom(2 ** (-max(-200, min(pixels, 200)) / rate), _place(event))
            self._display.request_frame()

    def _context_menu(self, event: Any) -> None:
        stage = self._display.app.screen.stage
        if event.target.closest("#minimap, #board, .hand") or (stage and stage.carried is not None):
            event.preventDefault()


def _is_still_on(control: Any, pointer: Pointer) -> bool:
    """A browser drops a tap that slips 15 pixels, or follows a flick. Our main buttons do not."""
    return bool(control and control.matches(_FORGIVING) and box_of(control).holds(pointer.place))


def _place(event: Any) -> complex:
    return complex(event.clientX, event.clientY)


def _pointer(event: Any) -> Pointer:
    return Pointer(event.pointerId, _place(event), is_finger=event.pointerType == "touch")


def _tile(element: Any) -> Tile | None:
    name = element.getAttribute("data-tile")
    return tuple(map(int, name.split("-"))) if name else None
