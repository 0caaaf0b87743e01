"""Paints what is on a board besides its tiles. Lengths are in the board's units."""

from cmath import phase, rect
from functools import cache
from math import tau
from typing import Any

from js import Path2D, document

from boneyard_web.board.pen import BLACK, GOLD, YELLOW, block, bone_path, disc, numeral
from boneyard_web.board.pins import RADIUS, REACH, TYPE, Pin
from boneyard_web.board.shapes import Sign
from boneyard_web.ui.options import DOOR

_SHADE = "#080c0e"  # darkens any felt
_IVORY = "#fffdf5"


def paint_hub(pen: Any, centre: complex) -> None:
    """A turntable, which shows between the spinner's arms."""
    pen.fillStyle, pen.strokeStyle, pen.lineWidth = f"{_SHADE}59", "#d9b45f", 0.07
    disc(pen, centre, 1.24)
    pen.stroke()


def paint_pin(pen: Any, pin: Pin, unit: float, *, is_easy: bool, is_lit: bool) -> None:
    """It points at its bone, or is a broken ring for an arm that is not started."""
    end, growth = pin.end, pin.growth
    toward = end.centre + REACH * end.facing - pin.centre
    angle = phase(toward if is_easy and toward else end.facing)
    pen.save()
    pen.transform(growth, 0, 0, growth, pin.centre.real, pin.centre.imag)
    pen.strokeStyle = GOLD if end.is_started else f"{_IVORY}c0"
    shade = _SHADE + ("" if is_easy else "e6" if end.is_started else "59")
    pen.fillStyle = GOLD if is_lit else shade
    if end.is_started:
        point, pen.lineWidth = rect(REACH, angle), 0.07
        pen.beginPath()
        pen.arc(0, 0, RADIUS, angle + 0.6, angle - 0.6)
        pen.lineTo(point.real, point.imag)
        pen.closePath()
        pen.fill()
    else:
        pen.lineWidth = 0.045
        pen.setLineDash([RADIUS * tau / 20])
        disc(pen, 0, RADIUS)
    pen.stroke()
    size = (TYPE if end.number < 10 else 0.44) * (1 if end.is_started or is_easy else 0.85)
    pen.fillStyle = _SHADE if is_lit else _IVORY
    numeral(pen, end.number, 0, size, unit * growth)
    pen.restore()


def paint_block_pin(pen: Any, pin: Pin, unit: float) -> None:
    """As a terminal would have it: a character in reverse, with a stub toward its bone."""
    facing, side = pin.end.facing, 1.7 * RADIUS * pin.growth
    pen.fillStyle = YELLOW
    block(pen, pin.centre, side * (1 + 1j))
    block(pen, pin.centre + facing * side * 0.55, facing * side * (0.3 + 0.3j))
    pen.fillStyle = BLACK
    numeral(pen, pin.end.number, pin.centre, TYPE * pin.growth, unit, DOOR)


def paint_block_sign(pen: Any, sign: Sign) -> None:
    """A box round the bone, and the emblem on a square."""
    if bone := sign.ring:
        box = bone.box.grown(-0.02)
        pen.strokeStyle, pen.lineWidth, pen.lineJoin = sign.emblem.bright, 0.1, "miter"
        pen.strokeRect(box.left, box.top, box.size.real, box.size.imag)
    pen.fillStyle = sign.emblem.deep
    block(pen, sign.centre, 1.7 * sign.radius * (1 + 1j))
    _paint_symbol(pen, sign)


def paint_ring(pen: Any, sign: Sign) -> None:
    if bone := sign.ring:
        pen.strokeStyle, pen.lineWidth = sign.emblem.bright, 0.12
        bone_path(pen, bone.centre, bone.facing)
        pen.stroke()


def paint_sign(pen: Any, sign: Sign) -> None:
    pen.fillStyle = sign.emblem.bright
    disc(pen, sign.centre, sign.radius)
    pen.fillStyle = sign.emblem.deep
    disc(pen, sign.centre, 0.86 * sign.radius)
    _paint_symbol(pen, sign)


def _paint_symbol(pen: Any, sign: Sign) -> None:
    size, paths = _drawing(sign.emblem.symbol)
    radius = 0.86 * sign.radius if sign.emblem.level else sign.radius
    corner, scale = sign.centre - radius * (1 + 1j), 2 * radius / size
    pen.save()
    pen.transform(scale, 0, 0, scale, corner.real, corner.imag)
    pen.lineWidth, pen.lineCap = 2, "round"
    for path, stroke, fill in paths:
        pen.fillStyle = pen.strokeStyle = stroke or fill or "#fff"
        (pen.stroke if stroke else pen.fill)(path)
    pen.restore()


@cache
def _drawing(name: str) -> tuple[int, list[tuple[Any, str, str]]]:
    """Its size and paths, from web/icons.html, so that the canvas and the seats show the same."""
    symbol = document.getElementById(name)
    return symbol.viewBox.baseVal.width, [
        (Path2D.new(path.getAttribute("d")), path.getAttribute("stroke"), path.getAttribute("fill"))
        for path in symbol.children
    ]
