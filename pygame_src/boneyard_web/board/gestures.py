"""Turns presses and movements into taps, drags, pans and pinches. Time plays no part in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, Protocol

from boneyard.core.tiles import Tile
from boneyard_web.board.presses import SLIP
from boneyard_web.board.shapes import FINGER, Box, Piece
from boneyard_web.board.stage import Stage

_CLEAR_OF_FINGER = -56j
# How far a press may wander, in pixels, and still be a tap.
_MOUSE_SLIP, _SLIP_ALONG_THE_HAND = 8, 32


class Pointer(NamedTuple):
    id: int
    place: complex  # in the window
    is_finger: bool


class Aim(NamedTuple):
    point: complex  # on the board
    by_finger: bool = False


class TileInput(Protocol):
    """What a gesture with a tile is reported to."""

    def choose(self, tile: Tile) -> None: ...
    def take_up(self, tile: Tile) -> None: ...
    def lift(self, tile: Tile) -> bool: ...
    def slide(self, tile: Tile, place: int | None) -> None: ...
    def arrange(self, tile: Tile, place: int) -> None: ...
    def hover(self, aim: Aim | None) -> None: ...
    def tap(self, aim: Aim) -> None: ...
    def drop(self, aim: Aim | None) -> None: ...
    def turn(self) -> None: ...
    def place_at(self, aim: Aim) -> Piece | None: ...


class _InHand(NamedTuple):
    tile: Tile
    hand: Box  # in the window
    places: Sequence[complex]  # the middle of each tile there

    def place_at(self, point: complex) -> int | None:
        if not (self.places and self.hand.holds(point)):
            return None
        return min(range(len(self.places)), key=lambda n: abs(self.places[n] - point))


@dataclass
class _Press:
    """A pointer that is down."""

    first: Pointer
    last: complex
    aim: Aim | None = None  # taken as the press begins
    held: _InHand | None = None
    minimap: Box | None = None
    grip: complex = 0j  # from the pointer to the viewfinder's centre
    furthest: float = 0  # that it has been from where it began
    dragging: bool = False
    place: int | None = None  # in the hand, that a dragged tile is over
    is_lifted: bool | None = None  # to be played; settled as the tile first leaves the hand
    is_void: bool = False


class Gestures:
    def __init__(self, stage: Stage, tile_input: TileInput | None = None) -> None:
        self._stage = stage
        self._input = tile_input
        self._presses: dict[int, _Press] = {}

    def press_board(self, pointer: Pointer) -> None:
        aim = None if self._stage.slid_under(pointer.place) > SLIP else self._aim(pointer)
        self._presses[pointer.id] = _Press(pointer, pointer.place, aim)
        if len(self._presses) > 1:  # a pinch, of which no part is a tap
            for press in self._presses.values():
                press.dragging |= press.held is None

    def press_tile(
        self, pointer: Pointer, tile: Tile, hand: Box, places: Sequence[complex]
    ) -> None:
        self.void_tile_presses()  # of two fingers in the hand, only the later one counts
        self._presses[pointer.id] = _Press(pointer, pointer.place, held=_InHand(tile, hand, places))

    def press_minimap(self, pointer: Pointer, minimap: Box) -> None:
        stage, point = self._stage, self._on_minimap(pointer.place, minimap)
        camera = stage.camera_now()
        grip = camera.centre - point if camera.sight(stage.size).holds(point) else 0j
        press = _Press(pointer, pointer.place, minimap=minimap, grip=grip, dragging=True)
        self._presses[pointer.id] = press
        stage.look_at(point + grip)

    def right_click(self, tile: Tile | None) -> None:
        if self._input and tile:
            self._input.choose(tile)
        elif self._input:
            self._input.turn()

    def is_panning(self, pointer: Pointer) -> bool:
        press = self._presses.get(pointer.id)
        return press is not None and press.dragging and press.held is None

    def move(self, pointer: Pointer) -> bool:
        """True if more than the canvas has changed."""
        press = self._presses.get(pointer.id)
        if press is None:
            if self._input and not pointer.is_finger:
                self._input.hover(self._aim(pointer))
            return False
        press.furthest = max(press.furthest, abs(pointer.place - press.first.place))
        if press.is_void or not (press.dragging or self._has_set_off(press, pointer)):
            return False
        press.dragging = True
        if press.held:
            return self._input is not None and self._carry(self._input, pointer, press, press.held)
        if press.minimap:
            self._stage.look_at(self._on_minimap(pointer.place, press.minimap) + press.grip)
        else:
            self._pan(pointer, press)
        press.last = pointer.place
        return False

    def release(self, pointer: Pointer, *, may_tap: bool = True, may_take_up: bool = True) -> bool:
        """True if the press was one of ours. A drag is watched as it goes, so it always counts."""
        press = self._presses.pop(pointer.id, None)
        if press and self._input and not press.is_void:
            if not press.dragging and may_tap:
                self._tap(self._input, press, pointer)
            elif not press.dragging and press.held and may_take_up:  # too soon to be a move
                self._input.take_up(press.held.tile)
            elif press.dragging and press.held and self._stage.carried is not None:
                if press.place is None:
                    self._input.drop(self._aim_of_carried(pointer, press.held))
                else:
                    self._input.arrange(press.held.tile, press.place)
                self._stage.carried = None
        return press is not None

    def cancel(self, pointer: Pointer) -> None:
        if self._presses.pop(pointer.id, None) and self._input and self._stage.carried is not None:
            self._stage.carried = None
            self._input.drop(None)

    def void_tile_presses(self) -> None:
        """Let no finger that is now on a tile do anything more."""
        for press in self._presses.values():
            press.is_void |= press.held is not None

    def _tap(self, tile_input: TileInput, press: _Press, pointer: Pointer) -> None:
        slip = abs(pointer.place - press.first.place)
        came_back = press.furthest - slip > SLIP
        if press.held and max(slip, press.furthest) < FINGER and not came_back:
            tile_input.choose(press.held.tile)
        elif press.held:  # it may have meant another tile, or thought better of a drag
            tile_input.take_up(press.held.tile)
        elif press.aim and (slip <= SLIP or self._has_stayed_on(tile_input, press.aim, pointer)):
            tile_input.tap(press.aim)

    def _has_stayed_on(self, tile_input: TileInput, start: Aim, pointer: Pointer) -> bool:
        end = self._aim(pointer)
        return end is not None and tile_input.place_at(start) == tile_input.place_at(end)

    def _has_set_off(self, press: _Press, pointer: Pointer) -> bool:
        """A tile is dragged only once it is plainly out of the hand, or over another tile."""
        distance = abs(pointer.place - press.first.place)
        if (held := press.held) and held.hand.holds(pointer.place):
            is_over_another = held.place_at(pointer.place) != held.place_at(press.first.place)
            return is_over_another and distance >= _SLIP_ALONG_THE_HAND
        if held or not self._stage.can_pan:  # if nothing would move, it may as well be a tap
            return distance >= FINGER
        return distance > (SLIP if pointer.is_finger else _MOUSE_SLIP)

    def _carry(self, tile_input: TileInput, pointer: Pointer, press: _Press, held: _InHand) -> bool:
        """True if more than the tile's own place has changed."""
        stage = self._stage
        before = press.place, press.is_lifted, stage.outline
        if stage.carried is None and (press.is_lifted or press.place is not None):
            press.is_void = True  # a key has put the tile back
            return False
        if (place := held.place_at(pointer.place)) != press.place:
            press.place = place
            tile_input.slide(held.tile, place)
        if press.is_lifted is None and place is None:
            press.is_lifted = tile_input.lift(held.tile)
        stage.carried = pointer.place if press.is_lifted or place is not None else None
        if stage.carried is not None:  # only now does the table know that it is being dragged
            stage.carried = self._tile_place(tile_input, pointer)
        if press.is_lifted:
            tile_input.hover(self._aim_of_carried(pointer, held))
        # Where places fill the board, the one that would take the tile is marked in the page.
        outline = stage.outline if stage.scene.fills else before[2]
        return before != (press.place, press.is_lifted, outline)

    def _pan(self, pointer: Pointer, press: _Press) -> None:
        others = [p.last for p in self._presses.values() if p is not press and p.held is None]
        self._stage.pan((pointer.place - press.last) / (1 + len(others)))
        if others and others[0] not in (press.last, pointer.place):
            spread = abs(pointer.place - others[0]) / abs(press.last - others[0])
            self._stage.zoom(spread, (pointer.place + others[0]) / 2)

    def _aim(self, pointer: Pointer) -> Aim | None:
        if not self._stage.box.holds(pointer.place):
            return None
        return Aim(self._stage.to_board(pointer.place), pointer.is_finger)

    def _tile_place(self, tile_input: TileInput, pointer: Pointer) -> complex:
        """Where a dragged tile is shown: clear of a finger, unless that is nearer a lit place."""
        if not pointer.is_finger or self._stage.scene.fills:  # no finger could hide those places
            return pointer.place

        def miss(at: complex) -> float:
            aim = self._aim(pointer._replace(place=at))
            place = aim and tile_input.place_at(aim)
            return place.distance(aim.point) if aim and place else inf

        return min(pointer.place + _CLEAR_OF_FINGER, pointer.place, key=miss)

    def _aim_of_carried(self, pointer: Pointer, held: _InHand) -> Aim | None:
        """A tile goes where it is shown, unless the finger is back in the hand."""
        shown = self._stage.carried
        if shown is None or held.hand.holds(pointer.place):
            return None
        return self._aim(pointer._replace(place=shown))

    def _on_minimap(self, place: complex, minimap: Box) -> complex:
        pixel = place - complex(minimap.left, minimap.top)
        return self._stage.minimap(minimap.size).to_board(pixel, minimap.size)
