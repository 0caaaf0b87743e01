"""A bone's outline, and how it is drawn."""

from cmath import phase
from typing import Any

from boneyard_web.board.pen import (
    GHOSTS,
    GOLD,
    disc,
    fill_as_ghost,
    fill_with_shadow,
    gradient,
    trace,
)
from boneyard_web.board.shapes import Box, Piece, Tone

_CORNERS = [-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j]
_SIX = [-1, 1, *_CORNERS]
# For each pair of pips. An odd one goes in the middle.
_PAIRS: list[list[complex]] = [[], _CORNERS[2:], _CORNERS, _SIX, [-1j, 1j, *_SIX]]


class _Bone:
    breadth = 1.0

    def box(self, piece: Piece) -> Box:
        return Box.about(piece.centre, 2 + 1j if piece.facing.real else 1 + 2j)

    def distance(self, piece: Piece, point: complex) -> float:
        return abs(point - piece.box.nearest(point))

    def spin(self, piece: Piece) -> float:
        return phase(1j / piece.facing)

    def draw(self, pen: Any, piece: Piece, unit: float) -> None:
        if piece.tone in GHOSTS:
            _draw_ghost(pen, piece)
        else:
            _draw_bone(pen, piece, unit)


FORM = _Bone()


def _draw_ghost(pen: Any, piece: Piece) -> None:
    _bone_path(pen, piece, 0.07)
    pen.fillStyle = fill_as_ghost(pen, piece.tone)
    for pip in _pip_places(piece):
        disc(pen, pip, 0.075)
    trace(pen, [piece.facing * 0.3j, piece.facing * -0.3j])
    pen.stroke()


def _draw_bone(pen: Any, piece: Piece, unit: float) -> None:
    if piece.tone is Tone.LATEST:
        _bone_path(pen, piece, -0.045, drop=0.01)
        pen.fillStyle = GOLD
        pen.fill()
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
    pips = [pip - 0.02j for pip in _pip_places(piece)]
    # A drilled pip: a lit lower lip, the hole, and a glint on its far wall.
    for colour, shift, radius in (("#fff", 0.014j, 0.1), ("#191a1c", 0, 0.096)):
        pen.fillStyle = colour
        for pip in pips:
            disc(pen, pip + shift, radius)
    pen.fillStyle = "#ffffff26"
    for pip in pips:
        disc(pen, pip + 0.018 + 0.03j, 0.045)
    pen.fillStyle = "#b8913a"
    disc(pen, -0.02j, 0.05)


def _pip_places(piece: Piece) -> list[complex]:
    turn = piece.facing * 1j
    return [
        piece.facing * half + pip * turn * 0.245
        for half, number in zip((-0.49, 0.49), piece.numbers, strict=True)
        for pip in [0j] * (number % 2) + _PAIRS[number // 2]
    ]


def _bone_path(pen: Any, piece: Piece, inset: float, drop: float = 0) -> None:
    box = piece._replace(centre=drop * 1j).box.grown(-inset)
    pen.beginPath()
    pen.roundRect(box.left, box.top, box.size.real, box.size.imag, 0.16 - inset)
