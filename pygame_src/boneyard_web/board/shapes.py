"""What a board is made of. A point is a complex number, x + yj, with y growing downward.

The board's unit is half a bone, or half a triangle's edge.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple, Self

FINGER = 44  # in pixels: the least size of anything to be pressed


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def about(cls, centre: complex, size: complex) -> Self:
        near, far = centre - size / 2, centre + size / 2
        return cls(near.real, near.imag, far.real, far.imag)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> Self:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def size(self) -> complex:
        return complex(self.right - self.left, self.bottom - self.top)

    def grown(self, margin: float) -> Self:
        return self.about(self.centre, self.size + 2 * complex(margin, margin))

    def nearest(self, point: complex) -> complex:
        x, y = point.real, point.imag
        return complex(min(max(x, self.left), self.right), min(max(y, self.top), self.bottom))

    def holds(self, point: complex) -> bool:
        return self.nearest(point) == point

    def covers(self, other: "Box") -> bool:
        return Box.around([self, other.grown(-1e-6)]) == self


class Tone(IntEnum):  # an int, because sprites are looked up by it in every frame
    PLAIN = auto()
    LATEST = auto()  # a bone laid since my last move
    MINE = auto()  # my last triangle: blue, with a ring
    THEIRS = auto()  # an opponent's last triangle: red, with a diamond
    PLACE = auto()  # somewhere that the chosen tile fits
    ADVISED = auto()  # the place that the coach would choose
    OUTLINE = auto()  # the chosen tile, under the pointer


ROW = 3**0.5  # the height of a triangle
THIRD = complex(-0.5, ROW / 2)  # a third of a turn, clockwise


class Piece(NamedTuple):
    """A tile on the board. A bone faces from its first number to its second, a triangle tipward."""

    numbers: tuple[int, ...]
    centre: complex
    facing: complex
    tone: Tone = Tone.PLAIN

    @property
    def tile(self) -> tuple[int, ...]:
        return tuple(sorted(self.numbers))

    @property
    def box(self) -> Box:
        if len(self.numbers) == 2:
            return Box.about(self.centre, 2 + 1j if self.facing.real else 1 + 2j)
        return Box.about(self.centre + self.facing * ROW / 6, complex(2, ROW))

    @property
    def breadth(self) -> float:
        """Of the largest circle that fits inside."""
        return 1 if len(self.numbers) == 2 else 2 * ROW / 3

    def distance(self, point: complex) -> float:
        """From its edge, and 0 for a point on it."""
        if len(self.numbers) == 2:
            return abs(point - self.box.nearest(point))
        # Turned so that the nearest edge stands upright, at the right of the centre.
        ways = ((self.centre - point) / (self.facing * THIRD**edge) for edge in range(3))
        turned = max(ways, key=lambda way: way.real)
        outside = turned.real - self.breadth / 2
        return abs(complex(outside, max(abs(turned.imag) - 1, 0))) if outside > 0 else 0


class Scene(NamedTuple):
    pieces: tuple[Piece, ...]
    room: Box  # the pieces, and the space that the next one may need
    roams: bool = False  # whether the player may pan and zoom
    glows: tuple[tuple[complex, ...], ...] = ()  # polygons round a bridge or a hexagon
    places: tuple[Piece, ...] = ()
