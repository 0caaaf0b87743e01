"""Which part of the board shows, and how large."""

from typing import NamedTuple

from boneyard_web.scenes.shapes import Box


class Camera(NamedTuple):
    centre: complex = 0j
    scale: float = 1  # CSS pixels to the board's unit

    @classmethod
    def fitting(cls, box: Box, size: complex, largest: float = float("inf")) -> "Camera":
        return cls(box.centre, min(size.real / box.size.real, size.imag / box.size.imag, largest))

    def sight(self, size: complex) -> Box:
        return Box.about(self.centre, size / self.scale)

    def to_screen(self, point: complex, size: complex) -> complex:
        return (point - self.centre) * self.scale + size / 2

    def to_board(self, pixel: complex, size: complex) -> complex:
        return (pixel - size / 2) / self.scale + self.centre

    def zoomed(self, scale: float, about: complex) -> "Camera":
        return Camera(about + (self.centre - about) * self.scale / scale, scale)

    def showing(self, box: Box, size: complex) -> "Camera":
        """The least pan, and if need be zoom, that brings a box into sight."""
        scale = Camera.fitting(box, size, self.scale).scale
        return Camera(Box.about(box.centre, size / scale - box.size).nearest(self.centre), scale)

    def toward(self, other: "Camera", part: float) -> "Camera":
        centre = self.centre + (other.centre - self.centre) * part
        return Camera(centre, self.scale + (other.scale - self.scale) * part)
