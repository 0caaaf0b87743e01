"""The board of triangles, and its minimap."""

from boneyard.core.tiles import spell
from boneyard.games.triangles.board import Placement
from boneyard.games.triangles.grid import neighbours
from boneyard.games.triangles.rules import TriangleView
from boneyard_web.board.shapes import Piece, Scene
from boneyard_web.board.stage import Stage
from boneyard_web.games.look import Look
from boneyard_web.games.triangles.scene import mosaic_scene, piece_of
from boneyard_web.games.words import listed
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.widgets import count, icon_button

_SIDES = {(1, 0): "right of", (-1, 0): "left of", (0, 1): "below", (0, -1): "above"}


class TriangleLook(Look):
    def scene(self, view: TriangleView, _stage: Stage) -> Scene:
        return mosaic_scene(view)

    def piece_for(self, _view: TriangleView, _stage: Stage, play: Placement) -> Piece:
        return piece_of(play)

    def whereabouts(self, view: TriangleView, play: Placement) -> str:
        beside = next(p for p in view.board.placements if p.cell in neighbours(play.cell))
        side = _SIDES[play.cell[0] - beside.cell[0], play.cell[1] - beside.cell[1]]
        return f"{side} {spell(beside.tile)}"

    def instrument(self, _view: TriangleView, stage: Stage) -> Node:
        label = "Minimap. Drag its viewfinder to move the board"
        minimap = el("canvas", id="minimap", role="img", aria_label=label)
        return el("div.instrument.map", icon_button("fit", "Fit", stage.fit), minimap)

    def describe_board(self, view: TriangleView) -> str:
        board = view.board
        edges = {spell(n for n in needs if n is not None) for needs in board.gaps.values()}
        needed = f". Open places need {listed(sorted(edges))}" if edges else ""
        return f"A board of {count(len(board.placements), 'tile')}{needed}"
