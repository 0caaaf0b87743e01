"""Triangles on their lattice."""

from collections.abc import Sequence
from math import floor

from boneyard.core.scoring import Why
from boneyard.games.triangles.board import Placement
from boneyard.games.triangles.grid import Cell, Point, corners, points_up, ring
from boneyard.games.triangles.rules import TriangleView
from boneyard_web.board.shapes import Box, Piece, Scene, Sign, Tone
from boneyard_web.games.triangles.art import FORM, ROW
from boneyard_web.ui.emblems import EMBLEMS, Emblem

_SIGN_RADIUS = 0.22  # any more would reach a number


def point_at(point: Point) -> complex:
    return complex(point[0], point[1] * ROW)


def centre_of(cell: Cell) -> complex:
    return sum(map(point_at, corners(cell))) / 3


def cell_at(point: complex) -> Cell:
    x, y = floor(point.real), floor(point.imag / ROW)
    return min([(x, y), (x + 1, y)], key=lambda cell: abs(centre_of(cell) - point))


def piece_of(placement: Placement, tone: Tone = Tone.PLAIN) -> Piece:
    facing = -1j if points_up(placement.cell) else 1j
    return Piece(FORM, placement.numbers, centre_of(placement.cell), facing, tone)


def mosaic_scene(view: TriangleView, emblems: Sequence[Emblem]) -> Scene:
    last = {step.seat: step.move for step in view.steps if isinstance(step.move, Placement)}
    owners, is_classic = {move: emblems[seat] for seat, move in last.items()}, view.rules.is_classic
    pieces = tuple(
        _last_piece(p, owners[p], is_classic=is_classic) if p in owners else piece_of(p)
        for p in view.board.placements
    )
    signs = (Sign(p.tile, emblem, centre_of(p.cell), _SIGN_RADIUS) for p, emblem in owners.items())
    boxes = [piece.box for piece in pieces] or [Box(-1, 0, 1, ROW)]
    room = Box.around(boxes).grown(0.4 if view.outcome else 1.1)
    core = Box.spanning([piece.centre for piece in pieces] or [room.centre])
    return Scene(
        pieces, room, core, roams=True, glows=_glows(view), signs=() if is_classic else (*signs,)
    )


def _last_piece(placement: Placement, emblem: Emblem, *, is_classic: bool) -> Piece:
    if is_classic:
        is_blue = emblem.deep == EMBLEMS[0].deep
        return piece_of(placement, Tone.MINE if is_blue else Tone.THEIRS)
    return piece_of(placement, Tone.LATEST)._replace(colour=emblem.deep)


def _glows(view: TriangleView) -> tuple[tuple[complex, ...], ...]:
    """A figure that scored stays lit until its maker's next turn."""
    glows = []
    for step in {step.seat: step for step in view.steps}.values():
        if not isinstance(step.move, Placement):
            continue
        earned = {award.why for award in step.awards}
        if Why.BRIDGE in earned:
            glows.append(tuple(map(point_at, corners(step.move.cell))))
        if Why.HEXAGON in earned:
            glows += map(_hexagon, step.board.rings_closed_by(step.move.cell))
    return tuple(glows)


def _hexagon(middle: Point) -> tuple[complex, ...]:
    sixth = complex(0.5, ROW / 2)
    return tuple(point_at(middle) + 2 * sixth**turn for turn in range(len(ring(middle))))
