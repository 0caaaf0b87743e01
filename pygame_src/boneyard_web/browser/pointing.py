"""Pointer events on the board, the minimap and the hand."""

from typing import Any

from boneyard.core.tiles import Tile
from boneyard_web.board.gestures import Pointer
from boneyard_web.board.presses import SLIP, Control, Press
from boneyard_web.browser.controls import blink
from boneyard_web.browser.display import Display
from boneyard_web.browser.dom import box_of
from boneyard_web.browser.events import listen

_LEFT, _RIGHT = 0, 2
_RIGHT_IS_DOWN = 2  # among an event's `buttons`
_FORGIVING = ".moves > button, .stock, .cover > button, .refit, .beyond, .siding"
_OVER_THE_BOARD = ".refit, .beyond"


class Pointing:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._pressed = Control(None, None)  # what was under the last press
        self._is_seen = True  # so the press may act
        self._is_repeat = False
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
        display = self._display
        display.by_keyboard, display.pressed_at = False, event.timeStamp
        display.skip_ceremony()
        press = self._press_of(event)
        self._pressed, control = press.on, press.on.element
        self._is_repeat = display.presses.is_repeat(press)
        self._is_seen = display.presses.admit(press, display.controls.all())
        self._click_is_spent = not self._is_seen
        gestures, tile = display.app.screen.gestures, control and _tile(control)
        if not (gestures and control and (tile or control.id in ("board", "minimap"))):
            return
        display.measure_board()
        pointer = _pointer(event)
        if event.button == _RIGHT and control.id != "minimap" and self._is_seen:
            display.allow_sound(event)
            gestures.right_click(tile)
            display.update()
        elif event.button != _LEFT:
            return
        elif tile:
            if not (self._is_seen or self._is_repeat):  # it will be taken up, so that counts
                display.presses.acted(press)
            places = [box_of(each).centre for each in control.parentElement.children]
            gestures.press_tile(pointer, tile, box_of(control.closest(".hand")), places)
        elif control.id == "board":
            gestures.press_board(pointer)
        elif self._is_seen:
            gestures.press_minimap(pointer, box_of(control))
            display.request_frame()

    def _press_of(self, event: Any) -> Press:
        """An arrow moves the board from under itself, so it keeps the taps that repeat its own."""
        controls, last = self._display.controls, self._pressed.element
        on = controls.of(controls.around(event.target))
        press = Press(event.timeStamp, f"button {event.button}", on, _place(event))
        is_kept = last and last.matches(_OVER_THE_BOARD) and self._display.presses.is_repeat(press)
        is_on_the_board = on.element and on.element.id == "board"
        return press._replace(on=self._pressed) if is_kept and is_on_the_board else press

    def _move(self, event: Any) -> None:
        display, pointer = self._display, _pointer(event)
        if not event.buttons:
            display.presses.hovered(pointer.place)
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
            display.presses.forget()
        pressed, now = self._pressed, display.controls.of(self._pressed.element)
        is_meant = self._is_seen and now.is_as(pressed)
        if gestures and gestures.release(
            pointer, may_tap=is_meant, may_take_up=not self._is_repeat
        ):
            self._click_is_spent = True
            display.update()
        elif not is_meant or abs(now.box.centre - pressed.box.centre) > SLIP:
            self._click_is_spent = True
        elif pointer.is_finger and _is_still_on(now, pointer):
            now.element.click()
            self._click_is_spent = True
        if self._is_seen:
            display.answered(event, pointer.place)
        if not is_meant:
            blink(pressed.element)

    def _cancel(self, event: Any) -> None:
        if gestures := self._display.app.screen.gestures:
            gestures.cancel(_pointer(event))
            self._display.update()

    def _mouse_down(self, event: Any) -> None:
        """Keep a press that is turned away, or one on the board, from moving the focus."""
        if not self._is_seen or event.target.closest("#board"):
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


def _is_still_on(control: Control, pointer: Pointer) -> bool:
    """A browser drops a tap that slips 15 pixels, or follows a flick. Our main buttons do not."""
    element = control.element
    return bool(element and element.matches(_FORGIVING) and control.box.holds(pointer.place))


def _place(event: Any) -> complex:
    return complex(event.clientX, event.clientY)


def _pointer(event: Any) -> Pointer:
    return Pointer(event.pointerId, _place(event), is_finger=event.pointerType == "touch")


def _tile(element: Any) -> Tile | None:
    name = element.getAttribute("data-tile")
    return tuple(map(int, name.split("-"))) if name else None
