"""Where a triangle fits, and what placing it is worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from boneyard.core.notation import Written
from boneyard.core.refusals import IllegalMoveError, NotationError
from boneyard.core.rules import Rules
from boneyard.core.scoring import Award, Why
from boneyard.core.tiles import Tile, full_set, is_uniform, spell
from boneyard.core.view import View
from boneyard.games.triangles.board import Mosaic, Needs, Numbers, Placement, turnings
from boneyard.games.triangles.grid import CENTRE, Cell

TriangleView = View[Mosaic, Placement]


class Prizes(NamedTuple):
    """What placements score. By default, nothing."""

    per_pip: int = 0
    bridge: int = 0
    hexagons: tuple[int, int, int, int] = (0, 0, 0, 0)  # by rings closed at once
    opening_triple: int = 0
    opening_zeros: int = 0


@dataclass(frozen=True, kw_only=True)
class TriangleRules(Rules[Mosaic, Placement]):
    game = "deltas"
    tiles = full_set(numbers=3, highest=5)
    noun = "tile"
    stock_noun = "sack"
    takes_leader = False

    prizes: Prizes

    def new_board(self, starters: Sequence[Tile]) -> Mosaic:
        return Mosaic(tuple(Placement(tile, CENTRE) for tile in starters))

    def plays(self, board: Mosaic, hand: Iterable[Tile]) -> list[Placement]:
        if not board.placements:
            return [Placement(tile, CENTRE) for tile in hand]
        return [
            Placement(numbers, cell)
            for tile in hand
            for numbers in turnings(tile)
            for cell, needs in board.gaps.items()
            if _matches(numbers, needs)
        ]

    def fit(self, board: Mosaic, written: Written) -> Placement:
        cell = _read_cell(written) if written.place or board.placements else CENTRE
        placement = Placement(written.numbers, cell)
        numbers, tile = placement.numbers, placement.tile
        if numbers not in turnings(tile):
            raise IllegalMoveError(
                f"{spell(numbers)} is the mirror image of {spell(tile)}: tiles turn, but never flip"
            )
        if not board.placements:
            if placement != (tile, CENTRE):
                raise IllegalMoveError(f"the opening tile lies as {Placement(tile, CENTRE)}")
            return placement
        if cell in board.cells:
            raise IllegalMoveError("that cell is already taken")
        if cell not in board.gaps:
            raise IllegalMoveError("a tile must share a whole edge with one on the board")
        if not _matches(numbers, board.gaps[cell]):
            raise IllegalMoveError(_mismatch(numbers, board.gaps[cell]))
        return placement

    def lay(self, board: Mosaic, play: Placement) -> Mosaic:
        return Mosaic((*board.placements, play))

    def awards(
        self, board: Mosaic, play: Placement, seat: int, *, forced: bool = False
    ) -> list[Award]:
        prizes, tile = self.prizes, play.tile
        triple = prizes.opening_triple if any(tile) else prizes.opening_zeros
        points = {
            Why.TILE: sum(tile) * prizes.per_pip,
            Why.OPENING: triple if forced and is_uniform(tile) else 0,
            Why.BRIDGE: prizes.bridge if board.is_bridged_by(play.cell) else 0,
            Why.HEXAGON: prizes.hexagons[len(board.rings_closed_by(play.cell))],
        }
        return [Award(seat, worth, why) for why, worth in points.items() if worth]


def _matches(numbers: Numbers, needs: Needs) -> bool:
    (a, b, c), (x, y, z) = numbers, needs
    return (x is None or x == a) and (y is None or y == b) and (z is None or z == c)


def _mismatch(numbers: Numbers, needs: Needs) -> str:
    if any(_matches(turned, needs) for turned in turnings(numbers)):
        return "its corners do not match this way round: turn the tile"
    if any(_matches(flipped, needs) for flipped in turnings(numbers[::-1])):
        return "its corners match only as a mirror image: tiles turn, but never flip"
    have, need = next(
        (have, need) for have, need in zip(numbers, needs, strict=True) if need not in (None, have)
    )
    return f"every corner must match the tiles that it touches, and its {have} meets a {need}"


def _read_cell(written: Written) -> Cell:
    x, comma, y = written.place.partition(",")
    if not comma:
        raise NotationError(f"a triangle needs its cell, as in {spell(written.numbers)}@1,0")
    return int(x), int(y)
