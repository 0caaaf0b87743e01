"""Lays a chain out as a snake. A bone's place depends only on the bones before it, so none moves.

Each arm winds back and forth in a region of its own. Two arms take half of the plane each. Of a
spinner's four, west and east wind outward at its sides, and north and south run straight between
them until they are clear. A chain that gains its spinner late is laid out again, that once.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from boneyard.games.chain.board import Chain, End, Join
from boneyard.games.chain.rules import ChainView
from boneyard_web.board.shapes import Box, Piece, Scene, Tone
from boneyard_web.games.bones.art import FORM

Bone = tuple[int, int]  # in the order in which the arm meets its numbers

# These gave the largest bones over random games, on tables from 0.7 to 2.4 times as wide as high.
_USUAL_AREA = 112  # of a whole game's chain, with the gaps between its rows
_USUAL_COLUMN = 7
_LEAST_REACH = 4
_CLEARANCE = 2.5  # a double may overrun a row's end by 1, and stands out from the next by 1


class Course(NamedTuple):
    """How an arm winds."""

    along: complex  # the direction of its first row
    onward: complex  # from each row to the next
    reach: float  # of a row, to either side of the root
    lead: float = 0  # how far it runs onward before its first row


def chain_scene(view: ChainView, aspect: float) -> Scene:
    since = takewhile(lambda step: step.seat != view.seat, reversed(view.steps))
    news = {step.move.tile for step in since if isinstance(step.move, Join)}
    pieces = tuple(
        piece._replace(tone=Tone.LATEST) if piece.tile in news else piece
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

    arms = [_turned_round(line[:root]), line[root + 1 :], *upright]
    pieces = [Piece(FORM, line[root], 0j, 1j if crosswise else 1 + 0j)]
    for index, (bones, course) in enumerate(zip(arms, _courses(len(arms), aspect), strict=True)):
        pieces += _snake(bones, course, crosswise=crosswise and index < 2)
    origin = next(piece.centre for piece in pieces if piece.tile == chain.first)
    return tuple(piece._replace(centre=piece.centre - origin) for piece in pieces)


def _courses(arms: int, aspect: float) -> list[Course]:
    across = max(_LEAST_REACH, round((_USUAL_AREA * aspect) ** 0.5 / 2))
    if arms == 2:
        return [Course(-1, -1j, across), Course(1, 1j, across)]
    down = max(_LEAST_REACH, round(_USUAL_COLUMN / aspect))
    # Mirror images, not rotations: four arms bent the same way would make a hooked cross.
    return [
        *(Course(-1j, side, down, lead=2) for side in (-1, 1)),
        *(Course(1, side, across, lead=down + _CLEARANCE) for side in (-1j, 1j)),
    ]


def _snake(bones: Iterable[Bone], course: Course, *, crosswise: bool) -> Iterator[Piece]:
    """Worked out with rows that run right and left, and wind downward from a root at the origin."""

    def on_course(point: complex) -> complex:
        return point.real * course.along + point.imag * course.onward + 0j

    heading, row = (1j, -1) if course.lead else (1 + 0j, 1)
    end = 0j if crosswise else heading / 2  # the middle of the open half, or of a double
    for bone in bones:
        if bone[0] == bone[1]:
            end, crosswise = end + heading, True
            yield Piece(FORM, bone, on_course(end), on_course(heading * 1j))
            continue
        if heading != row and end.imag >= course.lead:  # round the corner into a row
            heading = row = -row
            inner = end + (1.5 * row if crosswise else 1j)
        elif heading == row and end.real * row + 2.5 > course.reach:  # out of the row
            heading = 1j
            inner = end + (1.5j if crosswise else 1j)
        else:
            inner = end + heading
        end, crosswise = inner + heading, False
        yield Piece(FORM, bone, on_course((inner + end) / 2), on_course(heading))


def _turned_round(bones: Sequence[Bone]) -> list[Bone]:
    return [(outer, inner) for inner, outer in reversed(bones)]


@lru_cache(maxsize=4)
def _room(chain: Chain, ends: tuple[End, ...], aspect: float) -> Box:
    unlaid = -1  # a number that no bone has, so that the stand-in is never taken for a real one
    nexts = [place_of(chain, Join(end.number, unlaid, end.arm), aspect) for end in ends]
    boxes = [piece.box for piece in (*lay_out(chain, aspect), *nexts)]
    return Box.around(boxes or [Box(-1, -1, 1, 1)]).grown(0.3)
