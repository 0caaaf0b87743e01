"""Paints the minimap: a dot for each tile, and the viewfinder."""

from typing import Any

from js import Path2D, document

from boneyard_web.board.camera import Camera
from boneyard_web.board.stage import Stage
from boneyard_web.browser.canvas import clear, stroke
from boneyard_web.browser.dom import box_of


class Minimap:
    """The dots are drawn once and then copied, so that a panning frame takes three calls."""

    def __init__(self, stage: Stage, canvas: Any, on_wiped: Any) -> None:
        self._stage, self._canvas = stage, canvas
        self._pen = canvas.getContext("2d")
        self._dots = document.createElement("canvas")
        self._dots.oncontextrestored = on_wiped
        self._size, self._pixels, self._lens = 0j, 0j, Camera()
        self._dotted: object = None  # what the dots were drawn for
        self._painted: object = None

    def measure(self) -> None:
        self._size = box_of(self._canvas).size

    def forget(self) -> None:
        self._dotted = self._painted = None

    def paint(self, camera: Camera, ratio: float, *, has_square_dots: bool) -> None:
        stage, pen = self._stage, self._pen
        subject = stage.scene.pieces, stage.scene.room, self._size, ratio, has_square_dots
        sight = camera.sight(stage.size)
        if (subject, sight) == self._painted or not self._size.real * self._size.imag:
            return
        self._painted = subject, sight
        if subject != self._dotted:
            self._dotted = subject
            self._draw_dots(ratio, "square" if has_square_dots else "round")
        lens, size = self._lens, self._pixels
        corner, extent = lens.to_screen(complex(*sight[:2]), size), sight.size * lens.scale
        pen.clearRect(0, 0, size.real, size.imag)
        pen.drawImage(self._dots, 0, 0)
        pen.strokeRect(corner.real, corner.imag, extent.real, extent.imag)

    def _draw_dots(self, ratio: float, shape: str) -> None:
        size = self._pixels = clear(self._pen, self._size * ratio)
        lens = self._lens = self._stage.minimap(size)
        self._pen.strokeStyle, self._pen.lineWidth = "#000", 2 * ratio
        dots = (lens.to_screen(piece.centre, size) for piece in self._stage.scene.pieces)
        path = Path2D.new("".join(f"M{dot.real:.1f} {dot.imag:.1f}h.1" for dot in dots))
        pen = self._dots.getContext("2d")
        clear(pen, size)
        pen.lineCap = shape
        stroke(pen, path, "#fff9c4", max(0.9 * lens.scale, 2 * ratio))
