"""Pointer events on the board, the minimap and the hand."""

from typing import Any

from boneyard.tiles import Tile
from boneyard_web.browser.display import Display
from boneyard_web.browser.dom import box_of
from boneyard_web.browser.events import listen
from boneyard_web.scenes.gestures import Pointer

_LEFT, _RIGHT = 0, 2
_DOUBLE_TAP_MS, _DOUBLE_TAP_PIXELS = 400, 30


class Pointing:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._click_is_spent = False
        self._last_touch = float("-inf"), 0j
        protected = display.host.protected
        listen("pointerdown", protected(self._down))
        listen("pointermove", protected(self._move))
        listen("pointerup", protected(self._up))
        listen("pointercancel", protected(self._cancel))
        listen("wheel", protected(self._wheel))
        listen("contextmenu", protected(self._context_menu))
        listen("click", protected(self._click), capture=True)

    def _down(self, event: Any) -> None:
        self._display.by_keyboard = False
        self._click_is_spent = self._is_stray_tap(event)
        gestures, target = self._display.app.screen.gestures, event.target
        surface = target.closest("#minimap, #board, [data-tile]")
        if gestures is None or not surface:
            return
        self._display.measure_board()
        tile = _tile(surface)
        if event.button == _RIGHT and surface.id != "minimap":
            self._display.allow_sound(event)
            gestures.right_click(tile)
            self._display.update()
        elif event.button != _LEFT:
            return
        elif tile:
            gestures.press_tile(_pointer(event), tile)
        elif surface.id == "minimap":
            gestures.press_minimap(_pointer(event), box_of(surface))
            self._display.request_frame()
        else:
            gestures.press_board(_pointer(event))

    def _is_stray_tap(self, event: Any) -> bool:
        """The second half of a double tap, whose first half brought up the result or the cover."""
        if event.pointerType != "touch":
            return False
        when, where = self._last_touch
        if not event.target.closest(".result, .cover"):
            self._last_touch = event.timeStamp, _place(event)
            return False
        is_near = abs(_place(event) - where) < _DOUBLE_TAP_PIXELS
        return is_near and bool(event.timeStamp - when < _DOUBLE_TAP_MS)

    def _move(self, event: Any) -> None:
        app = self._display.app
        if app.screen.gestures is None or app.dialog:
            return
        if app.screen.gestures.move(_pointer(event)):
            self._display.update()
        self._display.request_frame()

    def _up(self, event: Any) -> None:
        self._display.allow_sound(event)
        gestures = self._display.app.screen.gestures
        if gestures and gestures.release(_pointer(event)):
            self._click_is_spent = True
            self._display.update()

    def _cancel(self, event: Any) -> None:
        if gestures := self._display.app.screen.gestures:
            gestures.cancel(_pointer(event))
            self._display.update()

    def _click(self, event: Any) -> None:
        """A tap is followed by a click on whatever has come to lie under the finger."""
        if self._click_is_spent and event.detail:
            self._click_is_spent = False
            event.preventDefault()
            event.stopImmediatePropagation()

    def _wheel(self, event: Any) -> None:
        stage = self._display.app.screen.stage
        if stage and stage.scene.roams and event.target.closest("#board"):
            event.preventDefault()
            pixels = event.deltaY * (30 if event.deltaMode else 1)
            rate = 100 if event.ctrlKey else 500  # a pinch on a touchpad comes with Ctrl
            stage.zoom(2 ** (-max(-200, min(pixels, 200)) / rate), _place(event))
            self._display.request_frame()

    def _context_menu(self, event: Any) -> None:
        if event.target.closest("#minimap, #board, .hand"):
            event.preventDefault()


def _place(event: Any) -> complex:
    return complex(event.clientX, event.clientY)


def _pointer(event: Any) -> Pointer:
    return Pointer(event.pointerId, _place(event), is_finger=event.pointerType == "touch")


def _tile(element: Any) -> Tile | None:
    name = element.getAttribute("data-tile")
    return tuple(map(int, name.split("-"))) if name else None
