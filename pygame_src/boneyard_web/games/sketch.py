"""A small picture of a board, in a few strokes, for a page that shows many."""

from collections.abc import Iterable, Sequence

from boneyard.core.view import AnyView
from boneyard_web.board.shapes import Box, Piece, Tone
from boneyard_web.games.bones.art import pips_on
from boneyard_web.games.kinds import look_of
from boneyard_web.games.look import Vantage
from boneyard_web.games.triangles.art import ROW, THIRD
from boneyard_web.ui.emblems import EMBLEMS
from boneyard_web.ui.markup import Node, el

_VANTAGE = Vantage(aspect=2.1, size=760 + 360j)
_MARGIN = 0.25
_BONE = (-0.88 - 0.38j, 0.88 - 0.38j, 0.88 + 0.38j, -0.88 + 0.38j)  # inside its rounded outline
# A triangle's numbers, each in one stroke, since type this small could not keep to the least size.
_DIGITS: tuple[Sequence[complex], ...] = (
    (-1 - 1.7j, 1 - 1.7j, 1 + 1.7j, -1 + 1.7j, -1 - 1.7j),
    (-0.7 - 1j, 0.2 - 1.7j, 0.2 + 1.7j),
    (-1 - 1.7j, 1 - 1.7j, 1 - 0.3j, -1 + 1.7j, 1 + 1.7j),
    (-1 - 1.7j, 1 - 1.7j, -0.2 - 0.2j, 1 + 0.2j, 1 + 1.7j, -1 + 1.7j),
    (1.2 + 0.7j, -1.2 + 0.7j, 0.6 - 1.7j, 0.6 + 1.7j),
    (1 - 1.7j, -1 - 1.7j, -1 - 0.2j, 1 - 0.1j, 1 + 1.7j, -1 + 1.7j),
)


def sketch(view: AnyView) -> Node:
    """The board must have a tile on it."""
    look = look_of(view.rules)
    pieces = look.scene(view, _VANTAGE._replace(seat=view.seat), EMBLEMS).pieces
    box = Box.around(piece.box for piece in pieces).grown(_MARGIN)
    dead = [piece for piece in pieces if piece.tone is Tone.DEAD]
    live = [piece for piece in pieces if piece.tone is not Tone.DEAD]
    draw = _bones if view.rules.shape.numbers == 2 else _triangles
    return el(
        "svg.sketch",
        el("g.dead", draw(dead)) if dead else None,
        draw(live),
        viewBox=f"{box.left:.2f} {box.top:.2f} {box.size.real:.2f} {box.size.imag:.2f}",
        role="img",
        aria_label=look.describe_board(view),
    )


def _bones(pieces: Sequence[Piece]) -> list[Node]:
    def on(piece: Piece, points: Iterable[complex]) -> list[complex]:
        return [piece.centre + point * piece.facing for point in points]

    return [
        _path("ivory", (on(piece, (*_BONE, _BONE[0])) for piece in pieces)),
        _path("waists", (on(piece, (-0.33j, 0.33j)) for piece in pieces)),
        _path("dots", ([piece.centre + pip] * 2 for piece in pieces for pip in pips_on(piece))),
    ]


def _triangles(pieces: Sequence[Piece]) -> list[Node]:
    def toward(piece: Piece, corner: int, distance: float) -> complex:
        return piece.centre + piece.facing * THIRD**corner * distance

    outlines = ([toward(piece, n, ROW * 2 / 3 - 0.23) for n in range(4)] for piece in pieces)
    digits = (
        [toward(piece, corner, 0.43) + 0.1 * point for point in _DIGITS[number]]
        for piece in pieces
        for corner, number in enumerate(piece.numbers)
    )
    return [_path("ivory", outlines), _path("digits", digits)]


def _path(name: str, strokes: Iterable[Iterable[complex]]) -> Node:
    lines = (" ".join(f"{at.real:.2f} {at.imag:.2f}" for at in stroke) for stroke in strokes)
    return el(f"path.{name}", d="".join(f"M{line}" for line in lines))
