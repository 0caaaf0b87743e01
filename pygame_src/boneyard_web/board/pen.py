"""Strokes that every kind of tile is drawn with. A pen is a canvas's 2D context."""

from math import tau
from typing import Any

from boneyard_web.board.shapes import Tone
from boneyard_web.ui.options import DOOR, WINDOW

GOLD = "#ffd36b"
INK = "#191a1c"  # on ivory
BLACK, WHITE, YELLOW = "#000", "#fff", "#ff5"  # of the sixteen colours that the classics had
_FONTS = {
    "": "system-ui, sans-serif",
    DOOR: "ui-monospace, Menlo, Consolas, monospace",
    WINDOW: "Tahoma, Arial, sans-serif",
}
# The felt shows through each, so that none is taken for a tile that has been laid.
GHOSTS = {Tone.PLACE: "#ffd36b38", Tone.ADVISED: "#ffd36b80", Tone.OUTLINE: "#ffffff24"}
GHOSTS[Tone.MISTAKE] = "#d9382ba6"


def fill_as_ghost(pen: Any, tone: Tone) -> str:
    """For a tile that is not there yet. Gives the colour for its numbers."""
    pen.fillStyle, pen.lineWidth = GHOSTS[tone], 0.045
    pen.strokeStyle = "#fff" if tone in (Tone.OUTLINE, Tone.MISTAKE) else GOLD
    pen.fill()
    if tone in (Tone.PLACE, Tone.OUTLINE):
        pen.setLineDash([0.17, 0.11])
    pen.stroke()
    return "#ffe9b8" if tone is Tone.PLACE else "#fff"


def fill_with_shadow(pen: Any, colour: str, unit: float) -> None:
    pen.save()
    pen.shadowColor, pen.shadowBlur, pen.shadowOffsetY = "#04080a8c", 0.16 * unit, 0.06 * unit
    pen.fillStyle = colour
    pen.fill()
    pen.restore()


def gradient(pen: Any, light: str, dark: str) -> Any:
    gradient = pen.createLinearGradient(-0.5, -0.8, 0.5, 0.8)
    gradient.addColorStop(0, light)
    gradient.addColorStop(1, dark)
    return gradient


def disc(pen: Any, centre: complex, radius: float) -> None:
    pen.beginPath()
    pen.arc(centre.real, centre.imag, radius, 0, tau)
    pen.fill()


def block(pen: Any, centre: complex, size: complex) -> None:
    pen.fillRect(centre.real - size.real / 2, centre.imag - size.imag / 2, size.real, size.imag)


def trace(pen: Any, points: list[complex]) -> None:
    pen.beginPath()
    for point in points:
        pen.lineTo(point.real, point.imag)


def bone_path(pen: Any, centre: complex, facing: complex, inset: float = 0) -> None:
    pen.save()
    pen.transform(facing.real, facing.imag, -facing.imag, facing.real, centre.real, centre.imag)
    pen.beginPath()
    pen.roundRect(inset - 1, inset - 0.5, 2 - 2 * inset, 1 - 2 * inset, 0.16 - inset)
    pen.restore()


def numeral(
    pen: Any, number: int, centre: complex, size: float, unit: float, period: str = ""
) -> None:
    """Upright, however its tile lies. Type is set in pixels, since browsers round a tiny font."""
    pen.save()
    pen.scale(1 / unit, 1 / unit)
    pen.font, pen.textAlign = f"700 {size * unit:.1f}px {_FONTS[period]}", "center"
    baseline = (centre + 0.358j * size) * unit
    pen.fillText(str(number), baseline.real, baseline.imag)
    pen.restore()
