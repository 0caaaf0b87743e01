"""Turns presses and movements into taps, drags, pans and pinches. Time plays no part in it."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from boneyard.tiles import Tile
from boneyard_web.scenes.shapes import Box
from boneyard_web.scenes.stage import Stage

_CLEAR_OF_FINGER = -56j


class Pointer(NamedTuple):
    id: int
    place: complex  # in the window
    is_finger: bool

    @property
    def slop(self) -> float:
        """How far a press may wander and still be a tap."""
        return 10 if self.is_finger else 6


class Hands(Protocol):
    """Whoever handles tiles. Points are on the board."""

    def choose(self, tile: Tile) -> None: ...
    def lift(self, tile: Tile) -> bool: ...
    def hover(self, point: complex | None) -> None: ...
    def tap(self, point: complex) -> None: ...
    def drop(self, point: complex | None) -> None: ...
    def turn(self) -> None: ...


@dataclass
class _Press:
    start: complex
    last: complex
    tile: Tile | None = None
    minimap: Box | None = None
    grip: complex = 0j  # from the pointer to the viewfinder's centre
    dragging: bool = False


class Gestures:
    def __init__(self, stage: Stage, hands: Hands | None = None) -> None:
        self._stage = stage
        self._hands = hands
        self._presses: dict[int, _Press] = {}

    def press_board(self, pointer: Pointer) -> None:
        self._presses[pointer.id] = _Press(pointer.place, pointer.place)
        if len(self._presses) > 1:  # a pinch, of which no part is a tap
            for press in self._presses.values():
                press.dragging |= press.tile is None

    def press_tile(self, pointer: Pointer, tile: Tile) -> None:
        self._presses[pointer.id] = _Press(pointer.place, pointer.place, tile=tile)

    def press_minimap(self, pointer: Pointer, minimap: Box) -> None:
        stage, point = self._stage, self._on_minimap(pointer.place, minimap)
        camera = stage.camera_now()
        grip = camera.centre - point if camera.sight(stage.size).holds(point) else 0j
        press = _Press(pointer.place, pointer.place, minimap=minimap, grip=grip, dragging=True)
        self._presses[pointer.id] = press
        stage.look_at(point + grip)

    def right_click(self, tile: Tile | None) -> None:
        if self._hands and tile:
            self._hands.choose(tile)
        elif self._hands:
            self._hands.turn()

    def move(self, pointer: Pointer) -> bool:
        """True if more than the canvas has changed."""
        press = self._presses.get(pointer.id)
        if press is None:
            if not pointer.is_finger:
                self._hover(pointer.place)
            return False
        if not press.dragging and abs(pointer.place - press.start) < pointer.slop:
            return False
        begins, press.dragging = not press.dragging, True
        if press.tile:
            return self._carry(pointer, press.tile, begins=begins)
        if press.minimap:
            self._stage.look_at(self._on_minimap(pointer.place, press.minimap) + press.grip)
        else:
            self._pan(pointer, press)
        press.last = pointer.place
        return False

    def release(self, pointer: Pointer) -> bool:
        """True if the press was one of ours."""
        press = self._presses.pop(pointer.id, None)
        if press is None or self._hands is None:
            return press is not None
        if press.tile and not press.dragging:
            self._hands.choose(press.tile)
        elif press.tile and self._stage.carried is not None:
            self._hands.drop(self._on_board(self._stage.carried))
            self._stage.carried = None
        elif not press.dragging:
            self._hands.tap(self._stage.to_board(press.start))
        return True

    def cancel(self, pointer: Pointer) -> None:
        if self._presses.pop(pointer.id, None) and self._hands and self._stage.carried is not None:
            self._stage.carried = None
            self._hands.drop(None)

    def _carry(self, pointer: Pointer, tile: Tile, *, begins: bool) -> bool:
        if self._stage.carried is not None or (begins and self._hands and self._hands.lift(tile)):
            self._stage.carried = pointer.place + (_CLEAR_OF_FINGER if pointer.is_finger else 0)
            self._hover(self._stage.carried)
        return begins

    def _pan(self, pointer: Pointer, press: _Press) -> None:
        others = [p.last for p in self._presses.values() if p is not press and p.tile is None]
        self._stage.pan((pointer.place - press.last) / (1 + len(others)))
        if others and others[0] not in (press.last, pointer.place):
            spread = abs(pointer.place - others[0]) / abs(press.last - others[0])
            self._stage.zoom(spread, (pointer.place + others[0]) / 2)

    def _hover(self, place: complex) -> None:
        if self._hands:
            self._hands.hover(self._on_board(place))

    def _on_board(self, place: complex) -> complex | None:
        return self._stage.to_board(place) if self._stage.box.holds(place) else None

    def _on_minimap(self, place: complex, minimap: Box) -> complex:
        pixel = place - complex(minimap.left, minimap.top)
        return self._stage.minimap(minimap.size).to_board(pixel, minimap.size)
