"""A triangle's outline, and how it is drawn."""

from math import tau
from typing import Any

from boneyard_web.board.pen import (
    BLACK,
    GHOSTS,
    INK,
    WHITE,
    YELLOW,
    fill_as_ghost,
    fill_with_shadow,
    gradient,
    numeral,
    trace,
)
from boneyard_web.board.shapes import Box, Piece, Tone
from boneyard_web.ui.options import WINDOW, TileStyle

ROW = 3**0.5  # the height of a triangle
THIRD = complex(-0.5, ROW / 2)  # a third of a turn, clockwise

EASY_TYPE = 0.64  # as large as fits between the rim and a seat's emblem

_DEEPER = "#00000066"  # over a colour, so that its numbers stand out
_FACES = {
    Tone.PLAIN: ("#34383f", "#15171b"),
    Tone.MINE: ("#2f74e0", "#1647a8"),
    Tone.THEIRS: ("#dc3b30", "#a81d1d"),
}
# In sixteen colours: a face, and the ink for its edge and its numbers.
_FLAT = {
    Tone.PLAIN: (BLACK, WHITE),
    Tone.MINE: ("#00f", WHITE),
    Tone.THEIRS: ("#e00000", WHITE),
    Tone.PLACE: ("#0000004d", YELLOW),
    Tone.ADVISED: (YELLOW, BLACK),
    Tone.OUTLINE: ("#0000004d", WHITE),
}


class _Triangle:
    breadth = 2 * ROW / 3

    def box(self, piece: Piece) -> Box:
        return Box.about(piece.centre + piece.facing * ROW / 6, complex(2, ROW))

    def distance(self, piece: Piece, point: complex) -> float:
        # Turned so that the nearest edge stands upright, at the right of the centre.
        ways = ((piece.centre - point) / (piece.facing * THIRD**edge) for edge in range(3))
        turned = max(ways, key=lambda way: way.real)
        outside = turned.real - self.breadth / 2
        return abs(complex(outside, max(abs(turned.imag) - 1, 0))) if outside > 0 else 0

    def spin(self, _piece: Piece) -> float:
        return 0.6

    def draw(self, pen: Any, piece: Piece, unit: float, style: TileStyle) -> None:
        if style.period == WINDOW:
            _draw_flat(pen, piece, unit, style)
        elif piece.tone in GHOSTS:
            _triangle_path(pen, piece, 0.05)
            ink = fill_as_ghost(pen, piece.tone)
            if style.is_easy:
                _deepen(pen)
                pen.stroke()
            _numerals(pen, piece, unit, style, ink)
        elif piece.tone is Tone.PLAIN and style.triangles == "ivory":
            _draw_ivory(pen, piece, unit, style)
        else:
            _draw_triangle(pen, piece, unit, style)


FORM = _Triangle()


def _draw_ivory(pen: Any, piece: Piece, unit: float, style: TileStyle) -> None:
    _triangle_path(pen, piece, 0.018)
    fill_with_shadow(pen, "#b5a783", unit)
    _triangle_path(pen, piece, 0.05)
    pen.fillStyle = gradient(pen, "#fdf9ec", "#efe6cd")
    pen.fill()
    _numerals(pen, piece, unit, style, INK)


def _draw_triangle(pen: Any, piece: Piece, unit: float, style: TileStyle) -> None:
    _triangle_path(pen, piece, 0.018)
    fill_with_shadow(pen, "#e4dbc3", unit)
    _triangle_path(pen, piece, 0.05)
    pen.fillStyle = piece.colour or gradient(pen, *_FACES[piece.tone])
    pen.fill()
    if style.is_easy and piece.tone is not Tone.PLAIN:
        _deepen(pen)
    _numerals(pen, piece, unit, style, "#fffdf5")
    _mark_if_last(pen, piece, "#fffdf5")


def _draw_flat(pen: Any, piece: Piece, unit: float, style: TileStyle) -> None:
    """With sharp corners, and no shading."""
    face, ink = _FLAT[piece.tone]
    tip = piece.facing * 2 * (ROW / 3 - 0.035)
    trace(pen, [tip * THIRD**corner for corner in range(3)])
    pen.closePath()
    pen.fillStyle, pen.strokeStyle, pen.lineWidth, pen.lineJoin = face, ink, 0.04, "miter"
    pen.fill()
    if piece.tone in (Tone.PLACE, Tone.OUTLINE):
        pen.setLineDash([0.08, 0.08])
    pen.stroke()
    _numerals(pen, piece, unit, style, ink)
    _mark_if_last(pen, piece, ink)


def _mark_if_last(pen: Any, piece: Piece, ink: str) -> None:
    pen.fillStyle = pen.strokeStyle = ink
    if piece.tone is Tone.THEIRS:
        trace(pen, [0.135, 0.135j, -0.135, -0.135j])
        pen.fill()
    elif piece.tone is Tone.MINE:
        pen.lineWidth = 0.05
        pen.beginPath()
        pen.arc(0, 0, 0.09, 0, tau)
        pen.stroke()


def _deepen(pen: Any) -> None:
    pen.fillStyle = _DEEPER
    pen.fill()


def _numerals(pen: Any, piece: Piece, unit: float, style: TileStyle, ink: str) -> None:
    pen.fillStyle = ink
    out, size = (0.46, EASY_TYPE) if style.is_easy else (0.48, 0.52)
    for index, number in enumerate(piece.numbers):
        numeral(pen, number, piece.facing * THIRD**index * out, size, unit, style.period)


def _triangle_path(pen: Any, piece: Piece, inset: float) -> None:
    tip = piece.facing * 2 * (ROW / 3 - inset)
    pen.beginPath()
    pen.moveTo(-tip.real / 2, -tip.imag / 2)
    for index in (2, 3, 4):
        corner, toward = tip * THIRD**index, tip * THIRD ** (index + 1)
        pen.arcTo(corner.real, corner.imag, toward.real, toward.imag, max(0.1 - inset, 0.05))
    pen.closePath()
