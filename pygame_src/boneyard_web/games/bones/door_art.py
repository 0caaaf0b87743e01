"""A bone as a text terminal drew one: in blocks, from sixteen colours."""

from collections.abc import Iterable
from typing import Any

from boneyard_web.board.pen import BLACK, WHITE, YELLOW, block
from boneyard_web.board.shapes import Piece, Tone

_SHADOW, _BAR = "#00a", "#555"
_GHOSTS = {Tone.PLACE: YELLOW, Tone.ADVISED: "#5f5"}
_PIP = 0.175 + 0.175j


def draw_blank(pen: Any, piece: Piece) -> None:
    face = piece.box.size - (0.14 + 0.14j)
    for colour, centre in ((_SHADOW, 0.05 + 0.05j), (WHITE, -0.02j)):
        pen.fillStyle = colour
        block(pen, centre, face)
    pen.fillStyle = _BAR
    block(pen, -0.02j, piece.facing * (0.06 + 0.72j))


def draw_ghost(pen: Any, piece: Piece) -> str:
    """Gives the colour for its numbers."""
    size, ink = piece.box.size - (0.16 + 0.16j), _GHOSTS.get(piece.tone, WHITE)
    pen.fillStyle, pen.strokeStyle, pen.lineWidth, pen.lineJoin = BLACK, ink, 0.06, "miter"
    block(pen, 0, size)
    if piece.tone is not Tone.ADVISED:
        pen.setLineDash([0.14, 0.09])
    pen.strokeRect(-size.real / 2, -size.imag / 2, size.real, size.imag)
    pen.fillStyle = ink
    block(pen, 0, piece.facing * (0.04 + 0.6j))
    return ink


def draw_pips(pen: Any, pips: Iterable[complex]) -> None:
    for pip in pips:
        block(pen, pip, _PIP)
