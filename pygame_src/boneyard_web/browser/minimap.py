"""Paints the minimap: a dot for each tile, and the viewfinder."""

from typing import Any

from js import Path2D

from boneyard_web.board.camera import Camera
from boneyard_web.board.stage import Stage
from boneyard_web.browser.canvas import clear, stroke
from boneyard_web.browser.dom import box_of


class Minimap:
    def __init__(self, stage: Stage, canvas: Any) -> None:
        self._stage, self._canvas = stage, canvas
        self._pen = canvas.getContext("2d")
        self._size = 0j
        self._dots: Any = None
        self._dotted: object = None  # what the dots were worked out for
        self._painted: object = None

    def measure(self) -> None:
        self._size = box_of(self._canvas).size

    def forget(self) -> None:
        self._painted = None

    def paint(self, camera: Camera, ratio: float) -> None:
        stage, pen = self._stage, self._pen
        subject, sight = (stage.scene.pieces, self._size * ratio), camera.sight(stage.size)
        if (subject, sight) == self._painted or not self._size.real * self._size.imag:
            return
        self._painted = subject, sight
        size = clear(pen, self._size * ratio)
        lens = stage.minimap(size)
        if subject != self._dotted:
            dots = (lens.to_screen(piece.centre, size) for piece in stage.scene.pieces)
            self._dots = Path2D.new("".join(f"M{dot.real:.1f} {dot.imag:.1f}h.1" for dot in dots))
            self._dotted = subject
        pen.lineCap = "round"
        stroke(pen, self._dots, "#fff9c4", max(0.9 * lens.scale, 2 * ratio))
        corner, extent = lens.to_screen(complex(*sight[:2]), size), sight.size * lens.scale
        pen.strokeStyle, pen.lineWidth = "#000", 2 * ratio
        pen.strokeRect(corner.real, corner.imag, extent.real, extent.imag)
