"""How one tile looks. Each is drawn about the origin, in the board's units."""

from math import tau
from typing import Any

from pyodide.ffi import to_js

from boneyard_web.board.shapes import ROW, THIRD, Piece, Tone

GOLD = "#ffd36b"

_CORNERS = [-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j]
_PIPS: list[list[complex]] = [
    [],
    [0],
    _CORNERS[2:],
    [0, *_CORNERS[2:]],
    _CORNERS,
    [0, *_CORNERS],
    [-1, 1, *_CORNERS],
]
_TRIANGLE_FACES = {
    Tone.PLAIN: ("#34383f", "#15171b"),
    Tone.MINE: ("#2f74e0", "#1647a8"),
    Tone.THEIRS: ("#dc3b30", "#a81d1d"),
}
_GHOSTS = {  # fill, and whether the edge is dashed
    Tone.PLACE: ("#ffd36b38", True),
    Tone.ADVISED: ("#ffd36b80", False),
    Tone.OUTLINE: ("#0b1f1999", False),
}


def draw_piece(pen: Any, piece: Piece, unit: float) -> None:
    """`unit` is in pixels, which shadows and type need: neither follows the pen's scale well."""
    pen.lineJoin = "round"
    if piece.tone in _GHOSTS:
        _draw_ghost(pen, piece, unit)
    elif len(piece.numbers) == 2:
        _draw_bone(pen, piece, unit)
    else:
        _draw_triangle(pen, piece, unit)


def _draw_ghost(pen: Any, piece: Piece, unit: float) -> None:
    fill, dashed = _GHOSTS[piece.tone]
    is_bone = len(piece.numbers) == 2
    if is_bone:
        _bone_path(pen, piece, 0.07)
    else:
        _triangle_path(pen, piece, 0.05)
    pen.fillStyle, pen.strokeStyle, pen.lineWidth = (
        fill,
        "#fff" if piece.tone is Tone.OUTLINE else GOLD,
        0.045,
    )
    pen.fill()
    if dashed:
        pen.setLineDash(to_js([0.17, 0.11]))
    pen.stroke()
    ink = "#ffe9b8" if dashed else "#fff"
    if is_bone:
        pen.fillStyle = ink
        for pip in _pip_places(piece):
            _disc(pen, pip, 0.075)
        _polygon(pen, [piece.facing * 0.3j, piece.facing * -0.3j])
        pen.stroke()
    else:
        _numerals(pen, piece, unit, ink)


def _draw_bone(pen: Any, piece: Piece, unit: float) -> None:
    if piece.tone is Tone.LATEST:
        _bone_path(pen, piece, -0.045, drop=0.01)
        pen.fillStyle = GOLD
        pen.fill()
    _bone_path(pen, piece, 0.03, drop=0.035)
    _fill_with_shadow(pen, "#b5a783", unit)
    _bone_path(pen, piece, 0.03, drop=-0.02)
    pen.fillStyle = _gradient(pen, "#fffffb", "#dcd0b1")
    pen.fill()
    _bone_path(pen, piece, 0.07, drop=-0.02)
    pen.fillStyle = _gradient(pen, "#fdf9ec", "#efe6cd")
    pen.fill()
    across = piece.facing * 0.35j
    for colour, shift in (("#fff", 0.016 - 0.004j), ("#8d8163", -0.02j)):
        pen.strokeStyle, pen.lineWidth = colour, 0.026
        _polygon(pen, [shift - across, shift + across])
        pen.stroke()
    pips = [pip - 0.02j for pip in _pip_places(piece)]
    # A drilled pip: a lit lower lip, the hole, and a glint on its far wall.
    for colour, shift, radius in (("#fff", 0.014j, 0.1), ("#191a1c", 0, 0.096)):
        pen.fillStyle = colour
        for pip in pips:
            _disc(pen, pip + shift, radius)
    pen.fillStyle = "#ffffff26"
    for pip in pips:
        _disc(pen, pip + 0.018 + 0.03j, 0.045)
    pen.fillStyle = "#b8913a"
    _disc(pen, -0.02j, 0.05)


def _draw_triangle(pen: Any, piece: Piece, unit: float) -> None:
    _triangle_path(pen, piece, 0.018)
    _fill_with_shadow(pen, "#e4dbc3", unit)
    _triangle_path(pen, piece, 0.05)
    pen.fillStyle = _gradient(pen, *_TRIANGLE_FACES[piece.tone])
    pen.fill()
    _numerals(pen, piece, unit, "#fffdf5")
    pen.fillStyle = pen.strokeStyle = "#fffdf5"
    if piece.tone is Tone.THEIRS:
        _polygon(pen, [0.135, 0.135j, -0.135, -0.135j])
        pen.fill()
    elif piece.tone is Tone.MINE:
        pen.lineWidth = 0.05
        pen.beginPath()
        pen.arc(0, 0, 0.09, 0, tau)
        pen.stroke()


def _pip_places(piece: Piece) -> list[complex]:
    turn = piece.facing * 1j
    return [
        piece.facing * half + pip * turn * 0.245
        for half, number in zip((-0.49, 0.49), piece.numbers, strict=True)
        for pip in _PIPS[number]
    ]


def _numerals(pen: Any, piece: Piece, unit: float, ink: str) -> None:
    pen.save()
    pen.scale(1 / unit, 1 / unit)
    pen.font = f"700 {0.52 * unit:.1f}px system-ui, sans-serif"
    pen.textAlign, pen.fillStyle = "center", ink
    for index, number in enumerate(piece.numbers):
        baseline = (piece.facing * THIRD**index * 0.48 + 0.186j) * unit
        pen.fillText(str(number), baseline.real, baseline.imag)
    pen.restore()


def _bone_path(pen: Any, piece: Piece, inset: float, drop: float = 0) -> None:
    box = piece._replace(centre=drop * 1j).box.grown(-inset)
    pen.beginPath()
    pen.roundRect(box.left, box.top, box.size.real, box.size.imag, 0.16 - inset)


def _triangle_path(pen: Any, piece: Piece, inset: float) -> None:
    tip = piece.facing * 2 * (ROW / 3 - inset)
    pen.beginPath()
    pen.moveTo(-tip.real / 2, -tip.imag / 2)
    for index in (2, 3, 4):
        corner, toward = tip * THIRD**index, tip * THIRD ** (index + 1)
        pen.arcTo(corner.real, corner.imag, toward.real, toward.imag, max(0.1 - inset, 0.05))
    pen.closePath()


def _fill_with_shadow(pen: Any, colour: str, unit: float) -> None:
    pen.save()
    pen.shadowColor, pen.shadowBlur, pen.shadowOffsetY = "#00120c8c", 0.16 * unit, 0.06 * unit
    pen.fillStyle = colour
    pen.fill()
    pen.restore()


def _gradient(pen: Any, light: str, dark: str) -> Any:
    gradient = pen.createLinearGradient(-0.5, -0.8, 0.5, 0.8)
    gradient.addColorStop(0, light)
    gradient.addColorStop(1, dark)
    return gradient


def _disc(pen: Any, centre: complex, radius: float) -> None:
    pen.beginPath()
    pen.arc(centre.real, centre.imag, radius, 0, tau)
    pen.fill()


def _polygon(pen: Any, points: list[complex]) -> None:
    pen.beginPath()
    for point in points:
        pen.lineTo(point.real, point.imag)
