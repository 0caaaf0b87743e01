"""A bone's outline, and how it is drawn."""

from cmath import phase
from typing import Any

from boneyard_web.board.pen import (
    GHOSTS,
    INK,
    bone_path,
    disc,
    fill_as_ghost,
    fill_with_shadow,
    gradient,
    numeral,
    trace,
)
from boneyard_web.board.shapes import Box, Piece, Tone
from boneyard_web.games.bones import door_art
from boneyard_web.ui.options import DOOR, TileStyle

# By number, after the boxed sets, but dark enough for ivory. web/styles/20-tiles.css has them too.
PIP_COLOURS = {
    1: "#0584c7",
    2: "#2c8a1c",
    3: "#d01f2e",
    4: "#6f3c16",
    5: "#1c3cb4",
    6: "#a87a00",
    7: "#bd2a9c",
    8: "#00665c",
    9: "#5e1a78",
    10: "#dc5a00",
    11: INK,
    12: "#737373",
}
# A numeral's strokes are thin, so the lighter colours are darkened: to a contrast of 4.5 with
# ivory, and of 7 to be easy to see. web/styles/20-tiles.css has these too.
NUMERAL_COLOURS = {0: INK} | PIP_COLOURS | {1: "#046da4", 2: "#267718", 3: "#ca1e2d", 6: "#866100"}
NUMERAL_COLOURS |= {7: "#b52896", 10: "#ae4700", 12: "#676767"}
EASY_COLOURS = NUMERAL_COLOURS | {1: "#034f77", 2: "#1b5611", 3: "#941621", 6: "#614700"}
EASY_COLOURS |= {7: "#851e6e", 8: "#00554d", 10: "#803400", 12: "#4b4b4b"}
DULL = "#b0b3a6"  # a dead bone, when it may not fade

_CORNERS = [-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j]
_SIX = [-1, 1, *_CORNERS]
# For each pair of pips. An odd one goes in the middle.
_PAIRS: list[list[complex]] = [[], _CORNERS[2:], _CORNERS, _SIX, [-1j, 1j, *_SIX]]
_MOST_IN_PAIRS = 9
# With more, the pips are smaller, and four to a column.
_COLUMN = [-1.15j, -0.38j, 0.38j, 1.15j]
_MIDDLE = {10: [-1.15j, 1.15j], 11: [-1.15j, 0j, 1.15j], 12: _COLUMN}


class _Bone:
    breadth = 1.0

    def __init__(self, *, always_coloured: bool = False) -> None:
        self._always_coloured = always_coloured

    def box(self, piece: Piece) -> Box:
        across, down = abs(piece.facing.real), abs(piece.facing.imag)
        return Box.about(piece.centre, complex(2 * across + down, across + 2 * down))

    def distance(self, piece: Piece, point: complex) -> float:
        along = (point - piece.centre) / piece.facing
        return abs(along - Box(-1, -0.5, 1, 0.5).nearest(along))

    def spin(self, piece: Piece) -> float:
        return phase(1j / piece.facing)

    def draw(self, pen: Any, piece: Piece, unit: float, style: TileStyle) -> None:
        if style.period == DOOR:
            _draw_in_blocks(pen, piece, unit, style)
            return
        if piece.tone in GHOSTS:
            _draw_ghost(pen, piece, unit, style)
            return
        is_coloured = self._always_coloured or style.bones == "coloured"
        if piece.tone is Tone.DEAD:
            _draw_dead_bone(pen, piece, style)
            is_coloured &= not style.is_easy  # only black is clear enough on its grey
        else:
            _draw_bone(pen, piece, unit)
        _draw_numbers(pen, piece, unit, style, is_coloured=is_coloured)


FORM, COLOURED_FORM = _Bone(), _Bone(always_coloured=True)


def _draw_in_blocks(pen: Any, piece: Piece, unit: float, style: TileStyle) -> None:
    ghostly = door_art.draw_ghost(pen, piece) if piece.tone in GHOSTS else None
    if not ghostly:
        door_art.draw_blank(pen, piece)
    for number, middle in _halves(piece, drop=0 if ghostly else -0.02):
        pen.fillStyle = ghostly or (
            PIP_COLOURS.get(number, INK) if style.bones == "coloured" else INK
        )
        if style.bones == "numerals":
            _draw_numeral(pen, number, middle, unit, style.period)
        else:
            door_art.draw_pips(pen, _pips(number, middle, piece.facing))


def _draw_ghost(pen: Any, piece: Piece, unit: float, style: TileStyle) -> None:
    _bone_path(pen, piece, 0.07)
    pen.fillStyle = fill_as_ghost(pen, piece.tone)
    for number, middle in _halves(piece):
        if style.bones == "numerals":
            _draw_numeral(pen, number, middle, unit)
        else:
            for pip in _pips(number, middle, piece.facing):
                disc(pen, pip, 0.075 * _pip_size(number))
    trace(pen, [piece.facing * 0.3j, piece.facing * -0.3j])
    pen.stroke()


def _draw_bone(pen: Any, piece: Piece, unit: float) -> None:
    _bone_path(pen, piece, 0.03, drop=0.035)
    fill_with_shadow(pen, "#b5a783", unit)
    _bone_path(pen, piece, 0.03, drop=-0.02)
    pen.fillStyle = gradient(pen, "#fffffb", "#dcd0b1")
    pen.fill()
    _bone_path(pen, piece, 0.07, drop=-0.02)
    pen.fillStyle = gradient(pen, "#fdf9ec", "#efe6cd")
    pen.fill()
    across = piece.facing * 0.35j
    for colour, shift in (("#fff", 0.016 - 0.004j), ("#8d8163", -0.02j)):
        pen.strokeStyle, pen.lineWidth = colour, 0.026
        trace(pen, [shift - across, shift + across])
        pen.stroke()
    pen.fillStyle = "#b8913a"
    disc(pen, -0.02j, 0.05)


def _draw_dead_bone(pen: Any, piece: Piece, style: TileStyle) -> None:
    """Flat and dull. Unless things must be easy to see, it fades into the felt, numbers and all."""
    pen.globalAlpha = 1 if style.is_easy else 0.5
    _bone_path(pen, piece, 0.05, drop=-0.02)
    pen.fillStyle = DULL if style.is_easy else "#fdf9ec"
    pen.fill()
    pen.strokeStyle, pen.lineWidth = "#5d5541", 0.026
    trace(pen, [piece.facing * side * 0.35j - 0.02j for side in (-1, 1)])
    pen.stroke()
    pen.globalAlpha = 1 if style.is_easy else 0.7


def _draw_numbers(
    pen: Any, piece: Piece, unit: float, style: TileStyle, *, is_coloured: bool
) -> None:
    numerals = EASY_COLOURS if style.is_easy else NUMERAL_COLOURS
    for number, middle in _halves(piece, drop=-0.02):
        if style.bones == "numerals":
            pen.fillStyle = numerals[number] if is_coloured else INK
            _draw_numeral(pen, number, middle, unit)
        elif number:
            ink = PIP_COLOURS[number] if is_coloured else INK
            pips = _pips(number, middle, piece.facing)
            _drill(pen, pips, _pip_size(number), ink, is_flat=piece.tone is Tone.DEAD)


def _draw_numeral(pen: Any, number: int, middle: complex, unit: float, period: str = "") -> None:
    numeral(pen, number, middle, 0.72 if number < 10 else 0.56, unit, period)
    if number in (6, 9):  # for one who sits across the table
        pen.fillRect(middle.real - 0.19, middle.imag + 0.31, 0.38, 0.055)


def _drill(pen: Any, pips: list[complex], size: float, ink: str, *, is_flat: bool) -> None:
    """Each has a lit lower lip, the hole, and a glint on its far wall."""
    glint = "#ffffff26", (0.018 + 0.03j) * size, 0.045
    lip, hole = ("#fff", 0.014j, 0.1), (ink, 0j, 0.096)
    for colour, shift, radius in [hole] if is_flat else [lip, hole, glint]:
        pen.fillStyle = colour
        for pip in pips:
            disc(pen, pip + shift, radius * size)


def pips_on(piece: Piece) -> list[complex]:
    """From its centre."""
    return [pip for number, middle in _halves(piece) for pip in _pips(number, middle, piece.facing)]


def _halves(piece: Piece, drop: float = 0) -> list[tuple[int, complex]]:
    """The number on each, and its middle."""
    first, second = piece.numbers
    return [(first, drop * 1j - 0.49 * piece.facing), (second, drop * 1j + 0.49 * piece.facing)]


def _pips(number: int, middle: complex, facing: complex) -> list[complex]:
    return [middle + pip * facing * 0.245j for pip in _pattern(number)]


def _pip_size(number: int) -> float:
    return 1 if number <= _MOST_IN_PAIRS else 0.8


def _pattern(number: int) -> list[complex]:
    if number <= _MOST_IN_PAIRS:
        return [0j] * (number % 2) + _PAIRS[number // 2]
    return [side + pip for side in (-1, 1) for pip in _COLUMN] + _MIDDLE[number]


def _bone_path(pen: Any, piece: Piece, inset: float, drop: float = 0) -> None:
    bone_path(pen, drop * 1j, piece.facing, inset)
