"""Canvas operations that the board and the minimap share."""

from collections.abc import Iterable
from typing import Any

from js import Path2D


def clear(pen: Any, size: complex) -> complex:
    """Make the canvas blank, and of this size to the nearest pixel."""
    canvas, width, height = pen.canvas, round(size.real), round(size.imag)
    if (canvas.width, canvas.height) != (width, height):
        canvas.width, canvas.height = width, height
    pen.clearRect(0, 0, width, height)
    return complex(width, height)


def polygon(points: Iterable[complex]) -> Any:
    """As an SVG path, it crosses into JavaScript in one call."""
    return Path2D.new("M" + "L".join(f"{p.real:.1f} {p.imag:.1f}" for p in points) + "Z")


def stroke(pen: Any, path: Any, colour: str, width: float) -> None:
    pen.strokeStyle, pen.lineWidth, pen.lineJoin = colour, width, "round"
    pen.stroke(path)
