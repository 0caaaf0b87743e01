"""Paints a stage: the board, the minimap, and the places of the buttons that lie over the board."""

from collections.abc import Iterable
from math import ceil
from typing import Any

from js import Path2D, document, window

from boneyard_web.browser.art import GOLD, draw_piece
from boneyard_web.browser.dom import box_of
from boneyard_web.scenes.camera import Camera
from boneyard_web.scenes.shapes import Box, Piece
from boneyard_web.scenes.stage import Frame, Pose, Stage

_SPRITE_REACH = 1.4  # from a tile's centre, shadow included
_MOST_SPRITES = 96


class Sprites:
    """Each tile is drawn once and then copied, which takes a tenth of the time."""

    def __init__(self) -> None:
        self.unit = 0.0
        self.reach = 0
        self._drawn: dict[object, Any] = {}

    def rescale(self, unit: float) -> None:
        for canvas in self._drawn.values():
            canvas.width = 0  # iOS frees a canvas's memory no other way in time
        self._drawn.clear()
        self.unit, self.reach = unit, ceil(unit * _SPRITE_REACH)

    def of(self, piece: Piece) -> Any:
        look = piece.numbers, piece.facing, piece.tone
        if look not in self._drawn:
            if len(self._drawn) >= _MOST_SPRITES:
                self.rescale(self.unit)
            canvas = self._drawn[look] = document.createElement("canvas")
            canvas.width = canvas.height = 2 * self.reach
            pen = canvas.getContext("2d")
            pen.setTransform(self.unit, 0, 0, self.unit, self.reach, self.reach)
            draw_piece(pen, piece, self.unit)
        return self._drawn[look]


class Painter:
    def __init__(self, stage: Stage, board: Any) -> None:
        self.stage = stage
        self.board = board
        self._canvas = board.querySelector("canvas")
        self._pen = self._canvas.getContext("2d")
        self._sprites = Sprites()
        self._painted: object = None
        self._last_unit = 0.0

    def measure(self) -> None:
        self.stage.resize(box_of(self.board))

    def close(self) -> None:
        self._sprites.rescale(0)

    def paint(self) -> bool:
        """Paint whatever has changed. True if another frame is needed."""
        stage, ratio = self.stage, window.devicePixelRatio
        self._place_carried()
        if not stage.is_open:
            return False
        frame = stage.frame()
        unit = frame.camera.scale * ratio
        # While the zoom is changing, old sprites are stretched. They are redrawn once it rests.
        stretch = unit / self._sprites.unit if self._sprites.unit else 0
        if stretch != 1 and (unit == self._last_unit or not 0.5 < stretch < 1.6):
            self._sprites.rescale(unit)
        self._last_unit = unit
        picture = frame, stage.scene, stage.outline, stage.size, self._sprites.unit
        if picture != self._painted:
            self._painted = picture
            self._paint_board(frame, ratio)
            self._place_targets(frame.camera)
            if minimap := document.getElementById("minimap"):
                _paint_minimap(minimap, stage, frame.camera, ratio)
        return frame.moving or unit != self._sprites.unit

    def _paint_board(self, frame: Frame, ratio: float) -> None:
        stage, pen = self.stage, self._pen
        size = _clear(self._canvas, pen, stage.size * ratio)
        camera = frame.camera._replace(scale=frame.camera.scale * ratio)
        sight = camera.sight(size)
        ghosts = [*stage.scene.places, *([stage.outline] if stage.outline else [])]
        near = sight.grown(_SPRITE_REACH)
        for pose in (*frame.poses, *(Pose(ghost, ghost.centre) for ghost in ghosts)):
            if near.holds(pose.centre):
                self._copy(pose, camera.to_screen(pose.centre, size), camera.scale)
        for glow in stage.scene.glows:
            outline = _path(camera.to_screen(point, size) for point in glow)
            _stroke(pen, outline, "#ffd36b55", 0.26 * camera.scale)
            _stroke(pen, outline, GOLD, 0.08 * camera.scale)
        if stage.scene.roams:
            _point_off_screen(pen, stage.scene.pieces, sight, size, ratio)

    def _copy(self, pose: Pose, at: complex, unit: float) -> None:
        pen, sprites = self._pen, self._sprites
        sprite = sprites.of(pose.piece)
        reach = sprites.reach * unit / sprites.unit * (1 + 0.3 * pose.height)
        if reach == sprites.reach and not pose.spin:  # on whole pixels, so that it stays sharp
            pen.drawImage(sprite, round(at.real - reach), round(at.imag - reach))
            return
        pen.save()
        pen.globalAlpha = min(1, 4 * (1 - pose.height))
        pen.translate(at.real, at.imag)
        pen.rotate(pose.spin)
        pen.drawImage(sprite, -reach, -reach, 2 * reach, 2 * reach)
        pen.restore()

    def _place_targets(self, camera: Camera) -> None:
        if targets := document.getElementById("targets"):
            origin = camera.to_screen(0, self.stage.size)
            targets.style.cssText = (
                f"translate:{origin.real:.1f}px {origin.imag:.1f}px;--unit:{camera.scale:.2f}px"
            )

    def _place_carried(self) -> None:
        place = self.stage.carried
        if place is not None and (carried := document.getElementById("carried")):
            carried.style.cssText = f"translate:{place.real:.0f}px {place.imag:.0f}px;opacity:1"


def _clear(canvas: Any, pen: Any, size: complex) -> complex:
    width, height = round(size.real), round(size.imag)
    if (canvas.width, canvas.height) != (width, height):
        canvas.width, canvas.height = width, height
    pen.clearRect(0, 0, width, height)
    return complex(width, height)


def _path(points: Iterable[complex]) -> str:
    """Outlines cross into JavaScript as SVG paths: one call, however many points."""
    return "M" + "L".join(f"{point.real:.1f} {point.imag:.1f}" for point in points) + "Z"


def _stroke(pen: Any, path: str, colour: str, width: float) -> None:
    pen.strokeStyle, pen.lineWidth, pen.lineJoin = colour, width, "round"
    pen.stroke(Path2D.new(path))


def _fill(pen: Any, path: str, colour: str) -> None:
    pen.fillStyle = colour
    pen.fill(Path2D.new(path))


def _point_off_screen(
    pen: Any, pieces: Iterable[Piece], sight: Box, size: complex, ratio: float
) -> None:
    """An arrow at each side beyond which there are tiles."""
    sides: set[complex] = set()
    for piece in pieces:
        beyond = piece.centre - sight.nearest(piece.centre)
        if beyond:
            sides |= {part / abs(part) for part in (beyond.real, beyond.imag * 1j) if part}
    for side in sides:
        tip = size / 2 + complex(side.real * size.real, side.imag * size.imag) / 2
        arrow = _path(tip - side * point * ratio for point in (5, 17 + 12j, 17 - 12j))
        _stroke(pen, arrow, "#0b1f19", 4 * ratio)
        _fill(pen, arrow, GOLD)


def _paint_minimap(canvas: Any, stage: Stage, camera: Camera, ratio: float) -> None:
    pen = canvas.getContext("2d")
    size = _clear(canvas, pen, complex(canvas.clientWidth, canvas.clientHeight) * ratio)
    if not size.real or not size.imag:
        return
    lens = stage.minimap(size)
    dots = (lens.to_screen(piece.centre, size) for piece in stage.scene.pieces)
    pen.lineCap = "round"
    path = "".join([f"M{dot.real:.1f} {dot.imag:.1f}h.1" for dot in dots])
    _stroke(pen, path, "#fff9c4", max(0.9 * lens.scale, 2 * ratio))
    sight = camera.sight(stage.size)
    corner, extent = lens.to_screen(complex(*sight[:2]), size), sight.size * lens.scale
    pen.strokeStyle, pen.lineWidth = "#000", 2 * ratio
    pen.strokeRect(corner.real, corner.imag, extent.real, extent.imag)
