"""Which part of the board shows, and how large."""

from typing import NamedTuple

from boneyard_web.board.shapes import Box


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

    def can_show(self, box: Box, size: complex) -> bool:
        return Camera.fitting(box, size).scale >= self.scale

    def showing(self, box: Box, size: complex) -> "Camera":
        """The least pan that brings a box into sight, or else centres it. It never zooms."""
        return self._within(box.centre, size / self.scale - box.size)

    def filled_by(self, box: Box, size: complex) -> "Camera":
        """The least pan after which no part of the view is wasted outside a box."""
        return self._within(box.centre, box.size - size / self.scale)

    def toward(self, other: "Camera", part: float) -> "Camera":
        centre = self.centre + (other.centre - self.centre) * part
        return Camera(centre, self.scale + (other.scale - self.scale) * part)

    def _within(self, middle: complex, play: complex) -> "Camera":
        allowed = Box.about(middle, complex(max(play.real, 0), max(play.imag, 0)))
        return self._replace(centre=allowed.nearest(self.centre))
