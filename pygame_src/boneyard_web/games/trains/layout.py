"""Where each train runs. The plan fills the board, so it is made in pixels.

A train has a siding to itself, with its owner's plate above it. On a small board the sidings are a
list, and each shows the end of its train. On a large one they leave a hub, and wind to and fro.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from boneyard.core.tiles import Tile, is_uniform
from boneyard_web.board.shapes import FINGER, Box

_PLATE = 21  # web/styles/39-trains.css makes the heading this tall, with its inset
_GAP, _PADDING = 3, 5
_SQUARES, _LEAST_SQUARES = 6, 4  # two bones, or only one, and the place for another
_SMALLEST, _READABLE, _LARGEST = 20, 25, 36  # half a bone, in a list
_ROOM_FOR_A_HUB = 700 + 420j
_HUB_UNITS = range(42, 26, -1)
_HUB_WIDTH = 4.6  # in halves of a bone
_BONES_TO_SHOW, _LONG_TRAIN = 90, 20


class Spot(NamedTuple):
    """Where a bone lies."""

    centre: complex
    facing: complex


class Siding(NamedTuple):
    box: Box
    squares: tuple[complex, ...]  # the middle of each half of a bone that it has room for
    has_room_for_doubles: bool = False  # to lie crosswise

    def spots(self, bones: Sequence[Tile]) -> tuple[list[Spot], tuple[complex, ...]]:
        """For as many of the last bones as fit, and the two squares that stay free after them."""
        for hidden in range(max(len(bones) - len(self.squares), 0), len(bones)):
            if laid := self._laid(bones[hidden:]):
                return laid
        return [], self.squares[:2]

    def _laid(self, bones: Sequence[Tile]) -> tuple[list[Spot], tuple[complex, ...]] | None:
        spots, squares, at = [], self.squares, 0
        for bone in bones:
            if at + 3 > len(squares):
                return None
            here, ahead = squares[at : at + 2]
            is_straight = here.imag == ahead.imag == squares[max(at - 1, 0)].imag
            way = (ahead - here) / abs(ahead - here)
            if self.has_room_for_doubles and is_uniform(bone) and is_straight:
                spots.append(Spot(here, 1j))
                at += 1
            else:
                spots.append(Spot((here + ahead) / 2, way))
                at += 2
        return (spots, squares[at : at + 2]) if at + 2 <= len(squares) else None


class Plan(NamedTuple):
    unit: float  # half a bone
    sidings: tuple[Siding, ...]
    hub: complex | None = None


@lru_cache(maxsize=8)
def plan_for(trains: int, size: complex) -> Plan:
    """The last two sidings are the nearest to the hand."""
    if size.real >= _ROOM_FOR_A_HUB.real and size.imag >= _ROOM_FOR_A_HUB.imag:
        plans = [_round_a_hub(trains, size, unit) for unit in _HUB_UNITS]
        wanted = 2 * min(_BONES_TO_SHOW / trains, _LONG_TRAIN)
        return max(plans, key=lambda plan: min(wanted, *(len(s.squares) for s in plan.sidings)))
    lists = [_as_a_list(trains, size, columns) for columns in range(1, trains + 1)]
    return max(lists, key=_ease)


def _ease(plan: Plan) -> tuple[float, ...]:
    """A siding must be large enough to press, then show two bones if they can be read."""
    first = plan.sidings[0]
    return (
        min(first.box.size.real, first.box.size.imag, FINGER),
        min(plan.unit, _SMALLEST),
        min(len(first.squares), _SQUARES),
        min(plan.unit, _READABLE),
    )


def _as_a_list(trains: int, size: complex, columns: int) -> Plan:
    rows = ceil(trains / columns)
    width, height = (size.real - _GAP) / columns, (size.imag - _GAP) / rows
    length, depth = width - _GAP - 2 * _PADDING, height - _GAP - _PLATE - _PADDING / 2
    least = _SQUARES if length / _SQUARES >= _SMALLEST else _LEAST_SQUARES
    squares = max(2 * ceil(length / 2 / max(min(depth, _LARGEST), 1)), least)
    # Small bones take all the depth that there is, even if that leaves a gap at the end.
    unit = max(length / squares, min(depth, length / least, _SMALLEST), 1)

    def siding(number: int) -> Siding:
        row, column = divmod(number, columns)
        left, top = _GAP + column * width, _GAP + row * height
        right = size.real if number == trains - 1 else left + width
        box = Box(left, top, right - _GAP, top + height - _GAP)
        first = complex(left + _PADDING + unit / 2, top + _PLATE + depth / 2)
        many = max(int((box.size.real - 2 * _PADDING) / unit + 0.01), least)
        return Siding(box, tuple(first + unit * n for n in range(many)), depth >= 2 * unit)

    return Plan(unit, tuple(map(siding, range(trains))))


def _round_a_hub(trains: int, size: complex, unit: int) -> Plan:
    """Clockwise from the bottom left, as the seats go."""
    margin, on_the_left = 4 * _GAP, ceil(trains / 2)
    width = (size.real - _HUB_WIDTH * unit) / 2 - margin

    def side(many: int, outward: int) -> Iterator[Siding]:
        height = (size.imag - margin) / many
        middle = size.real / 2 + outward * (_HUB_WIDTH * unit + width) / 2
        for row in range(many):
            centre = complex(middle, margin / 2 + (row + 0.5) * height)
            yield _winding(Box.about(centre, complex(width, height - 2 * _GAP)), unit, outward)

    *left, own = side(on_the_left, -1)
    return Plan(unit, (*reversed(left), *side(trains - on_the_left, 1), own), size / 2)


def _winding(box: Box, unit: int, outward: int) -> Siding:
    across = int((box.size.real - 2 * _PADDING) / unit)
    deep_lines = int((box.size.imag - _PLATE - _PADDING) / unit / 2)
    lines = max(deep_lines, 1)
    first = (
        box.centre + complex(-outward * (across - 1) * unit, _PLATE - 2 * (lines - 1) * unit) / 2
    )
    squares: list[complex] = []
    for line in range(lines):
        steps = range(across)[:: -1 if line % 2 else 1]
        squares += [complex(steps[0], 2 * line - 1)] if line else []
        squares += [complex(step, 2 * line) for step in steps]
    placed = (first + complex(outward * each.real, each.imag) * unit for each in squares)
    return Siding(box, tuple(placed), has_room_for_doubles=deep_lines > 0)
