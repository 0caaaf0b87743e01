"""The board of triangles, and its minimap."""

from collections.abc import Sequence
from typing import Any

from boneyard.core.moves import Step
from boneyard.core.phrases import Phrase, counted, listed, phrase
from boneyard.core.scoring import Why
from boneyard.core.tiles import spell
from boneyard.games.triangles.board import Mosaic, Placement
from boneyard.games.triangles.grid import neighbours
from boneyard.games.triangles.rules import TriangleView
from boneyard_web.board.commands import Board
from boneyard_web.board.shapes import Piece, Scene
from boneyard_web.games.look import Look, Proportions, Vantage, Vocabulary
from boneyard_web.games.triangles.scene import mosaic_scene, piece_of
from boneyard_web.play.seat_names import Name
from boneyard_web.ui.emblems import Emblem
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, ngettext
from boneyard_web.ui.widgets import icon_button

_NEARLY_EMPTY = 4  # tiles in the sack

_SIDES = {
    (1, 0): phrase("right of {tile}"),
    (-1, 0): phrase("left of {tile}"),
    (0, 1): phrase("below {tile}"),
    (0, -1): phrase("above {tile}"),
}
_HEXAGONS = (phrase("a hexagon"), phrase("a double hexagon"), phrase("a triple hexagon"))


class TriangleLook(Look):
    name = "deltas"
    words = Vocabulary(
        a_tile=phrase("a tile"),
        tiles=counted("{count} tile", "{count} tiles"),
        your_hand=counted("Your hand: {count} tile", "Your hand: {count} tiles"),
        lead_any=phrase("Lead any tile."),
        stock=phrase("Sack"),
        unseen=counted(
            "{count} tile, in other hands or the sack.",
            "{count} tiles, in other hands or the sack.",
        ),
        guidance=phrase("Choose a tile, then where it fits."),
        exit=phrase("Leave Game"),
    )
    proportions = Proportions(
        tallness=0.88,
        share=0.105,
        usual_width=50,
        readable_width=54,
        scrolling_width=56,
        least_row=44,
        legible_width=56,
    )

    def face(self, numbers: Sequence[int], **attributes: Any) -> Node:
        return el("span.triangle", (el("i", data_number=n) for n in numbers), **attributes)

    def scene(self, view: TriangleView, _vantage: Vantage, emblems: Sequence[Emblem]) -> Scene:
        return mosaic_scene(view, emblems)

    def piece_for(self, _view: TriangleView, _vantage: Vantage, play: Placement) -> Piece:
        return piece_of(play)

    def whereabouts(self, view: TriangleView, play: Placement, _names: Sequence[Name]) -> Phrase:
        beside = next(p for p in view.board.placements if p.cell in neighbours(play.cell))
        side = _SIDES[play.cell[0] - beside.cell[0], play.cell[1] - beside.cell[1]]
        return side.given(tile=spell(beside.tile))

    def figures(self, step: Step[Mosaic, Placement]) -> list[Phrase]:
        earned = {award.why for award in step.awards}
        figures = [phrase("a bridge")] if Why.BRIDGE in earned else []
        if Why.HEXAGON in earned and isinstance(step.move, Placement):
            figures.append(_HEXAGONS[len(step.board.rings_closed_by(step.move.cell)) - 1])
        return figures

    def urging(self, view: TriangleView) -> Phrase | None:
        if view.rules.drawing.last_tile_ends_round and view.stock_size <= _NEARLY_EMPTY:
            return phrase("An empty sack is a draw.")
        return None

    def instrument(self, _view: TriangleView, _vantage: Vantage) -> Node:
        label = _("Minimap. Drag its viewfinder to move the board")
        minimap = el("canvas", id="minimap", role="img", aria_label=label)
        return el("div.instrument.map", icon_button("fit", _("Fit"), Board.FIT), minimap)

    def describe_board(self, view: TriangleView) -> str:
        tiles, gaps = len(view.board.placements), view.board.gaps.values()
        if not (edges := {spell(n for n in needs if n is not None) for needs in gaps}):
            return ngettext("A board of {count} tile", "A board of {count} tiles", tiles)
        return ngettext(
            "A board of {count} tile. Open places need {edges}",
            "A board of {count} tiles. Open places need {edges}",
            tiles,
            edges=listed(sorted(edges)),
        )
