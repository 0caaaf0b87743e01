"""The buttons at the board's edges: arrows that pan to what is out of sight, and Fit."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from boneyard_web.board.camera import Camera
from boneyard_web.board.shapes import FINGER, Box, Piece, Scene

SIDES = {"left": -1 + 0j, "top": -1j, "right": 1 + 0j, "bottom": 1j}

_PAGE = 0.6  # of the view, for each press


class Arrow(NamedTuple):
    side: str
    centre: complex  # in pixels from the board's corner
    to_a_place: bool  # a lit place lies that way


def arrows(scene: Scene, camera: Camera, size: complex) -> Iterator[Arrow]:
    """An arrow slides along its edge to keep off the lit places, or else is left out."""
    sight = camera.sight(size)
    lit = [place.box for place in scene.places]
    lit_sides = _sides_passed(Box.around(lit), sight) if lit else []
    sides = _sides_passed(scene.core, sight)
    for side, way in SIDES.items():
        if side in sides or side in lit_sides:
            for spot in _spots(way, size):
                point, reach = camera.to_board(spot, size), FINGER / 2 / camera.scale
                if not any(box.grown(reach).holds(point) for box in lit):
                    yield Arrow(side, spot, side in lit_sides)
                    break


def corner_for_fit(scene: Scene, camera: Camera, size: complex, corner: int) -> int:
    """Which of the `corners` Fit takes. It stays in this one unless another is clearer."""

    def hides(index: int) -> tuple[bool, bool, bool]:
        centre = camera.to_board(corners(size)[index], size)
        button = Box.about(centre, complex(FINGER, FINGER) / camera.scale)
        return button.meets(places), button.meets(tiles), index != corner

    places = [place.box for place in scene.places]
    tiles = [
        *(piece.box for piece in scene.pieces),
        *(Box.about(e.centre, 1 + 1j) for e in scene.ends),
    ]
    return min(range(4), key=hides)


def corners(size: complex) -> list[complex]:
    """The middle of a button in each, in pixels."""
    near = FINGER / 2
    return [complex(x, y) for y in (size.imag - near, near) for x in (size.real - near, near)]


def panned(scene: Scene, camera: Camera, size: complex, side: str) -> Camera:
    """To the next lit place on that side, or else by most of the view, as far as there is more."""
    way, sight = SIDES[side], camera.sight(size)
    if places := _places_beyond(scene, sight, way):
        nearest = min(places, key=lambda place: abs(place.centre - camera.centre))
        # To the middle, which is furthest from the finger that is on the arrow.
        step = ((nearest.centre - camera.centre) / way).real
        return camera._replace(centre=camera.centre + way * step).showing(
            nearest.box.grown(1), size
        )
    step = min(_PAGE * _extent(sight.size, way), _overhang(scene.room, sight, way))
    return camera._replace(centre=camera.centre + way * step)


def _sides_passed(box: Box, sight: Box) -> list[str]:
    left, top, right, bottom = sight
    passed = box.left < left, box.top < top, box.right > right, box.bottom > bottom
    return list(compress(SIDES, passed))


def _places_beyond(scene: Scene, sight: Box, way: complex) -> list[Piece]:
    return [place for place in scene.places if _overhang(place.box, sight, way) > 0]


def _overhang(box: Box, sight: Box, way: complex) -> float:
    """How far a box reaches past that edge of the view."""
    ahead = ((box.centre - sight.centre) / way).real
    return ahead + (_extent(box.size, way) - _extent(sight.size, way)) / 2


def _extent(size: complex, way: complex) -> float:
    return size.real if way.real else size.imag


def _spots(way: complex, size: complex) -> Iterator[complex]:
    """From the middle of an edge outward, stopping short of the corners."""
    along = way * 1j
    middle = size / 2 + way * (_extent(size, way) - FINGER) / 2
    yield middle
    for shift in range(FINGER // 2, int(_extent(size, along) / 2 - 1.5 * FINGER) + 1, FINGER // 2):
        yield middle + along * shift
        yield middle - along * shift
