"""Lays a chain out as a snake. A bone's place depends only on the bones before it, so none moves.

Each arm leaves its root, turns clockwise at the table's side and winds back and forth in a region
of its own: half of the plane with two arms, or one blade of a pinwheel round a spinner. A chain
that gains its spinner late is laid out again, that once, round the spinner.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from boneyard.chain.board import Chain, End, Join
from boneyard.chain.rules import ChainView
from boneyard_web.scenes.shapes import Box, Piece, Scene, Tone

Bone = tuple[int, int]  # in the order in which the arm meets its numbers

_USUAL_AREA = 125  # of a whole game's chain, with the gaps between its rows
_LEAST_REACH = 5
# A row may overrun its limit by one double. These keep that, and a corner, inside the blade.
_BLADE_NEAR = 2.25
_BLADE_LEAST_REACH = 8


def chain_scene(view: ChainView, aspect: float) -> Scene:
    laid = [step.move for step in view.steps if isinstance(step.move, Join)]
    pieces = tuple(
        piece._replace(tone=Tone.LATEST) if piece.tile == laid[-1].tile else piece
        for piece in lay_out(view.board, aspect)
    )
    ends = () if view.outcome else view.board.ends
    return Scene(pieces, _room(view.board, ends, aspect))


def place_of(chain: Chain, join: Join, aspect: float) -> Piece:
    """Where a bone would lie."""
    return next(p for p in lay_out(chain.joined(join), aspect) if p.tile == join.tile)


@lru_cache(maxsize=32)
def lay_out(chain: Chain, aspect: float) -> tuple[Piece, ...]:
    """`aspect` is the table's width over its height."""
    if chain.first is None:
        return ()
    west, east, *upright = ([(join.inner, join.outer) for join in arm] for arm in chain.arms)
    line = [*_turned_round(west), (chain.first[0], chain.first[1]), *east]
    root = line.index((chain.spinner[0], chain.spinner[1])) if chain.spinner else len(west)
    crosswise = line[root][0] == line[root][1]

    across = max(_LEAST_REACH, round((_USUAL_AREA * aspect) ** 0.5 / 2))
    if upright:
        across = max(across, _BLADE_LEAST_REACH)
    down = max(_BLADE_LEAST_REACH, round(across / aspect))
    near = _BLADE_NEAR if chain.spinner else -across

    pieces = [Piece(line[root], 0j, 1j if crosswise else 1 + 0j)]
    for heading, bones in ((-1 + 0j, _turned_round(line[:root])), (1 + 0j, line[root + 1 :])):
        pieces += _turned(_snake(bones, near, across, crosswise=crosswise), heading)
    for heading, bones in zip((-1j, 1j), upright, strict=False):
        pieces += _turned(_snake(bones, near, down, crosswise=False), heading)
    origin = next(piece.centre for piece in pieces if piece.tile == chain.first)
    return tuple(piece._replace(centre=piece.centre - origin) for piece in pieces)


def _snake(bones: Iterable[Bone], near: float, far: float, *, crosswise: bool) -> Iterator[Piece]:
    """An arm that sets out to the right from a root at the origin, and winds downward."""
    end = 0j if crosswise else 0.5 + 0j  # the middle of the open half, or of a double
    heading = row = 1 + 0j
    for bone in bones:
        if bone[0] == bone[1]:
            end, crosswise = end + heading, True
            yield Piece(bone, end, heading * 1j)
            continue
        if heading != row:  # round the second corner, into the next row
            heading = row = -row
            inner = end + (1.5 * row if crosswise else 1j)
        elif end.real + 2.5 > far if row == 1 else end.real - 2.5 < near:
            heading = 1j
            inner = end + (1.5j if crosswise else 1j)
        else:
            inner = end + heading
        end, crosswise = inner + heading, False
        yield Piece(bone, (inner + end) / 2, heading)


def _turned(pieces: Iterable[Piece], by: complex) -> list[Piece]:
    return [Piece(piece.numbers, piece.centre * by, piece.facing * by) for piece in pieces]


def _turned_round(bones: Sequence[Bone]) -> list[Bone]:
    return [(outer, inner) for inner, outer in reversed(bones)]


@lru_cache(maxsize=4)
def _room(chain: Chain, ends: tuple[End, ...], aspect: float) -> Box:
    unlaid = 9  # a number that no bone has, so that the stand-in is never taken for a real one
    nexts = [place_of(chain, Join(end.number, unlaid, end.arm), aspect) for end in ends]
    boxes = [piece.box for piece in (*lay_out(chain, aspect), *nexts)]
    return Box.around(boxes or [Box(-1, -1, 1, 1)]).grown(0.3)
