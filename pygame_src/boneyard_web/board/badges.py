"""Where the badge of a lit place goes: beside it, and over no number."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from boneyard_web.board.shapes import Box, Piece

_TYPE = 14  # pixels
_LARGEST_TYPE = 0.52  # of the board's unit, as for a triangle's numbers
SMALL_TYPE = 0.4
_EXTENT = 2.6 + 1.2j  # of "+88", in its type's size. web/styles/32-board.css has the same


class Badge(NamedTuple):
    centre: complex
    size: float  # of its type, in the board's units, so that it stays clear at any zoom

    @property
    def box(self) -> Box:
        return Box.about(self.centre, self.size * _EXTENT)


def type_size(scale: float) -> float:
    return min(_TYPE / scale, _LARGEST_TYPE)


def arranged(
    places: Iterable[Piece], choices: Callable[[Piece], list[Badge]], sight: Box
) -> dict[complex, Badge]:
    """A badge for each place's centre: its first choice that is clear of others and in sight."""
    badges: dict[complex, Badge] = {}
    taken: list[Box] = []
    for place in places:
        badge = badges[place.centre] = min(
            choices(place), key=lambda each: (each.box.meets(taken), not sight.covers(each.box))
        )
        taken.append(badge.box)
    return badges
