"""Paints a stage: the board, the minimap, and the places of the buttons that lie over the board."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf
from operator import attrgetter
from typing import Any

from js import document, window

from boneyard_web.board.camera import Camera
from boneyard_web.board.edges import SIDES, Arrow, arrows, corner_for_fit, corners
from boneyard_web.board.pen import GOLD
from boneyard_web.board.shapes import Piece
from boneyard_web.board.stage import Frame, Pose, Stage
from boneyard_web.browser import marks
from boneyard_web.browser.canvas import clear, polygon, stroke
from boneyard_web.browser.dom import box_of
from boneyard_web.browser.minimap import Minimap
from boneyard_web.browser.sprites import REACH, Sprites
from boneyard_web.ui.options import DOOR, TileStyle

_SLIDE = 80  # CSS pixels


class Style:
    """An element's own style. Only what changes is set, since the browser then has least to do."""

    def __init__(self, element: Any) -> None:
        self._set = element.style.setProperty
        self._values: dict[str, str] = {}

    def set(self, name: str, value: str) -> None:
        if self._values.get(name) != value:
            self._values[name] = value
            self._set(name, value)

    def show_at(self, place: complex | None) -> None:
        """For a button that is otherwise hidden."""
        self.set("visibility", "" if place is None else "visible")
        if place is not None:
            self.set("left", f"{place.real:.0f}px")
            self.set("top", f"{place.imag:.0f}px")


class Painter:
    def __init__(self, stage: Stage, board: Any, on_wiped: Any) -> None:
        """`on_wiped` is for JavaScript to call when the browser has emptied a sprite."""
        self.stage = stage
        self.board = board
        canvas, targets = board.querySelector("canvas"), document.getElementById("targets")
        self._canvas, self._pen = Style(canvas), canvas.getContext("2d")
        self._ground = Style(board)
        self._targets = Style(targets) if targets else None
        minimap = document.getElementById("minimap")
        self._minimap = Minimap(stage, minimap, on_wiped) if minimap else None
        self._sprites, self._style = Sprites(on_wiped), TileStyle()
        self._painted: object = None
        self._painted_at, self._leeway = 0j, 0.0
        self._last_unit = 0.0
        self._arrows: list[Arrow] | None = None
        self._arrow_buttons = {
            side: Style(board.querySelector(f".beyond.{side}")) for side in SIDES
        }
        self._fit_button, self._fit_corner = Style(board.querySelector(".refit")), 0

    def measure(self) -> None:
        hand = document.querySelector("[data-borrowed]")
        self.stage.resize(box_of(self.board), int(hand.dataset.borrowed) if hand else 0)
        if self._minimap:
            self._minimap.measure()

    def restyle(self, style: TileStyle) -> None:
        self._style = style

    def _keep_legible(self, camera: Camera) -> None:
        pieces = (*self.stage.scene.pieces, *self.stage.scene.places)
        style = self._style.at_scale(camera.scale, (max(p.numbers) for p in pieces))
        if style != self._sprites.style:
            self._sprites.style = style
            self.forget()

    def forget(self) -> None:
        """Let go of all that has been drawn. The next frame starts from nothing."""
        self._sprites.forget()
        self._painted = None
        if self._minimap:
            self._minimap.forget()

    def paint(self) -> bool:
        """Paint whatever has changed. True if another frame is needed."""
        stage, ratio = self.stage, window.devicePixelRatio
        self._place_carried()
        if not stage.is_open:
            return False
        frame = stage.frame()
        self._keep_legible(frame.camera)
        unit = frame.camera.scale * ratio
        # While the zoom is changing, old sprites are stretched. They are redrawn once it rests.
        stretch = unit / self._sprites.unit if self._sprites.unit else 0
        if stretch != 1 and (unit == self._last_unit or not 0.5 < stretch < 1.6):
            self._sprites.unit = unit
        self._last_unit = unit
        self._show(frame, ratio)
        self._place_targets(frame.camera)
        self._point_off_screen(frame.camera)
        if not stage.scene.roams:  # a scene that roams has a Fit button of its own
            self._offer_fit(frame.camera)
        if self._minimap:
            self._minimap.paint(frame.camera, ratio, has_square_dots=bool(self._style.period))
        return frame.moving or unit != self._sprites.unit or not self._sprites.are_sharp

    def _show(self, frame: Frame, ratio: float) -> None:
        """Most of a pan only slides the canvas, which reaches past the board's edges for that."""
        stage, camera = self.stage, frame.camera
        margin = _SLIDE if stage.can_pan else 0
        slide = (self._painted_at - camera.centre) * camera.scale
        look = camera.scale, self._sprites.unit, stage.size, margin
        picture = look, frame.flying, stage.scene, stage.outline
        is_in_reach = max(abs(slide.real), abs(slide.imag)) <= self._leeway
        if not (picture == self._painted and is_in_reach and self._sprites.are_sharp):
            extent = stage.size + 2 * complex(margin, margin)
            self._painted, self._painted_at, slide = picture, camera.centre, 0j
            self._paint_board(frame, extent, ratio)
            # In pixels, so that the old picture is not stretched while it waits for the new.
            self._canvas.set("width", f"{extent.real}px")
            self._canvas.set("height", f"{extent.imag}px")
            # A canvas that holds the whole scene can slide any distance.
            self._leeway = inf if camera.sight(extent).covers(stage.scene.room) else margin
        x, y = (round(part * ratio) / ratio for part in (slide.real, slide.imag))
        self._canvas.set("--beyond", f"{margin}px")
        self._canvas.set("transform", f"translate({x}px,{y}px)")

    def _paint_board(self, frame: Frame, extent: complex, ratio: float) -> None:
        stage, pen = self.stage, self._pen
        size = clear(pen, extent * ratio)
        self._sprites.begin_frame()
        camera = frame.camera._replace(scale=frame.camera.scale * ratio)
        if stage.scene.hub is not None:
            with self._in_units(camera, size):
                marks.paint_hub(pen, stage.scene.hub)
        # From the top down, so that no shadow falls on a tile's face.
        self._copy(sorted(frame.lying, key=attrgetter("centre.imag")), camera, size)
        self._paint_signs(frame, camera, size)
        outline = stage.outline
        if outline and any(piece.centre == outline.centre for piece in frame.lying):
            outline = outline._replace(numbers=())  # or they would mingle with that tile's
        self._copy(stage.scene.tokens, camera, size)
        self._copy([*stage.scene.places, *filter(None, [outline])], camera, size)
        self._paint_pins(frame, camera, size)
        for pose in frame.flying:
            self._fly(pose, camera.to_screen(pose.centre, size), camera.scale)
        for glow in stage.scene.glows:
            edge = polygon(camera.to_screen(point, size) for point in glow)
            stroke(pen, edge, "#ffd36b55", 0.26 * camera.scale)
            stroke(pen, edge, GOLD, 0.08 * camera.scale)

    def _paint_signs(self, frame: Frame, camera: Camera, size: complex) -> None:
        with self._in_units(camera, size):
            is_door = self._style.period == DOOR
            for paint in (
                [marks.paint_block_sign] if is_door else [marks.paint_ring, marks.paint_sign]
            ):
                for sign in frame.signs:
                    paint(self._pen, sign)

    def _paint_pins(self, frame: Frame, camera: Camera, size: complex) -> None:
        scene, pen = self.stage.scene, self._pen
        with self._in_units(camera, size):
            for pin in self.stage.pins(frame.camera):
                is_easy, is_lit = self._style.is_easy, bool(scene.places)
                if self._style.period == DOOR:
                    marks.paint_block_pin(pen, pin, camera.scale)
                else:
                    marks.paint_pin(pen, pin, camera.scale, is_easy=is_easy, is_lit=is_lit)

    @contextmanager
    def _in_units(self, camera: Camera, size: complex) -> Iterator[None]:
        origin = camera.to_screen(0, size)
        self._pen.setTransform(camera.scale, 0, 0, camera.scale, origin.real, origin.imag)
        yield
        self._pen.resetTransform()

    def _copy(self, pieces: Iterable[Piece], camera: Camera, size: complex) -> None:
        """This loop is most of a panning frame, so all that can be is done before it."""
        sprites, draw, unit = self._sprites, self._pen.drawImage, camera.scale
        origin, beyond = camera.to_screen(0, size), REACH * unit
        # On whole pixels, so that a sprite stays sharp.
        left, top = round(origin.real), round(origin.imag)
        right, bottom = size.real + beyond, size.imag + beyond
        for piece in pieces:
            x, y = left + round(piece.centre.real * unit), top + round(piece.centre.imag * unit)
            if -beyond < x < right and -beyond < y < bottom:
                sprite = sprites.of(piece)
                half = sprite.reach * (unit / sprite.unit)
                draw(sprite.canvas, x - half, y - half, 2 * half, 2 * half)

    def _fly(self, pose: Pose, at: complex, unit: float) -> None:
        pen, sprite = self._pen, self._sprites.of(pose.piece)
        reach = sprite.reach * unit / sprite.unit * (1 + 0.3 * pose.height)
        pen.save()
        pen.globalAlpha = min(1, 4 * (1 - pose.height))
        pen.translate(at.real, at.imag)
        pen.rotate(pose.spin)
        pen.drawImage(sprite.canvas, -reach, -reach, 2 * reach, 2 * reach)
        pen.restore()

    def _place_targets(self, camera: Camera) -> None:
        if self._targets:
            origin = camera.to_screen(0, self.stage.size)
            self._targets.set("--unit", f"{camera.scale:.2f}px")
            self._targets.set("transform", f"translate({origin.real:.1f}px,{origin.imag:.1f}px)")

    def _point_off_screen(self, camera: Camera) -> None:
        stage = self.stage
        shown = list(arrows(stage.scene, camera, stage.size)) if stage.can_pan else []
        if shown == self._arrows:
            return
        self._arrows, by_side = shown, {arrow.side: arrow for arrow in shown}
        for side, button in self._arrow_buttons.items():
            arrow = by_side.get(side)
            button.show_at(arrow.centre if arrow else None)
            button.set("--lit", "1" if arrow and arrow.to_a_place else "0")

    def _offer_fit(self, camera: Camera) -> None:
        stage = self.stage
        if stage.can_pan:
            self._fit_corner = corner_for_fit(stage.scene, camera, stage.size, self._fit_corner)
        self._fit_button.show_at(corners(stage.size)[self._fit_corner] if stage.can_pan else None)
        # A darker ground shows where the board cuts off the chain.
        self._ground.set("background", "#0003" if stage.can_pan else "")

    def _place_carried(self) -> None:
        place = self.stage.carried
        if place is not None and (carried := document.getElementById("carried")):
            carried.style.cssText = f"translate:{place.real:.0f}px {place.imag:.0f}px;opacity:1"
