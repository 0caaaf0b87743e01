"""The mosaic for playouts: each gap is the mask of the tiles that fit it."""

from functools import cache
from itertools import product

from boneyard.bots.models import weights as tuned
from boneyard.bots.models.masks import bits_of
from boneyard.bots.models.model import Estimator, Option, Squeezes, Weights
from boneyard.bots.models.prospects import Prospects
from boneyard.core.tiles import Tile
from boneyard.games.triangles import grid
from boneyard.games.triangles.board import Mosaic, Numbers, Placement, turnings
from boneyard.games.triangles.rules import Prizes, TriangleRules

# What the weights are for, in their order. A tile's mates are those that can share an edge with it.
FEATURES = (
    "pip shed",
    "mate of the tile",
    "point scored",
    "own tile that then fits",
    "no own tile then fits",
    "unseen tile that then fits",
    "feared tile that then fits",
    "the tile has another gap to wait for",
    "own mate left with no gap",
)

_ANY = -1  # stands for the number at a point that no tile touches, and comes last in each table

Place = tuple[int, Numbers]  # a cell, and the numbers laid in it


class _Tables:
    """What never changes in games with one set."""

    def __init__(self, tiles: tuple[Tile, ...], highest: int) -> None:
        bits, size = bits_of(tiles), highest + 2
        # By the three numbers that a gap needs, clockwise.
        self.fitting = fitting = [[[0] * size for _ in range(size)] for _ in range(size)]
        for tile, bit in bits.items():
            for numbers in turnings(tile):
                for a, b, c in product(*((number, _ANY) for number in numbers)):
                    fitting[a][b][c] |= bit
        self.mates = {
            bit: (fitting[b][a][_ANY] | fitting[c][b][_ANY] | fitting[a][c][_ANY]) & ~bit
            for (a, b, c), bit in bits.items()
        }
        self.facts = {
            bit: (turnings(tile), sum(tile), self.mates[bit], self.mates[bit].bit_count())
            for tile, bit in bits.items()
        }


_tables_of = cache(_Tables)

# Cells and points are numbered, since integers hash faster than pairs: cells even, points odd.
_ROW = 256


def _cell_id(cell: grid.Cell) -> int:
    return 2 * (cell[0] + _ROW // 2 + _ROW * (cell[1] + _ROW // 2))


def _point_id(point: grid.Point) -> int:
    return _cell_id(point) + 1


def _cell(cell_id: int) -> grid.Cell:
    y, x = divmod(cell_id // 2, _ROW)
    return x - _ROW // 2, y - _ROW // 2


@cache
def _corners(cell: int) -> tuple[int, ...]:
    return tuple(map(_point_id, grid.corners(_cell(cell))))


@cache
def _around(cell: int) -> tuple[int, ...]:
    """The cell's three corners, the cell across from each, and the far corner of each of those."""
    corners = _corners(cell)
    besides = [_cell_id(beside) for beside in grid.neighbours(_cell(cell))]
    far = [point for beside in besides for point in _corners(beside) if point not in corners]
    return *corners, *besides, *far


@cache
def _ring(point: int) -> tuple[int, ...]:
    return tuple(map(_cell_id, grid.ring(_cell(point - 1))))


class Gaps:
    __slots__ = ("_laid", "_prizes", "_tables", "fits", "fits_twice", "gaps")

    def __init__(
        self, tables: _Tables, prizes: Prizes, laid: dict[int, int], gaps: dict[int, int]
    ) -> None:
        self._tables, self._prizes = tables, prizes
        self._laid = laid  # the number at each point that is touched, and each cell that is taken
        self.gaps = gaps
        fits = twice = 0
        for mask in gaps.values():
            twice |= fits & mask
            fits |= mask
        self.fits, self.fits_twice = fits, twice

    def options(self, hand: int, unseen: int, feared: int, weights: Weights) -> list[Option]:
        pip, mate, point, own, stuck, others, fear, can_wait, stranded = weights
        options = []
        fitting, facts = self._tables.fitting, self._tables.facts
        laid, number_at, twice = self._laid, self._laid.get, self.fits_twice
        for cell, mask in self.gaps.items():
            if not (playable := hand & mask):
                continue
            p, q, r, across_p, across_q, across_r, far_p, far_q, far_r = _around(cell)
            x, y, z = number_at(p, _ANY), number_at(q, _ANY), number_at(r, _ANY)
            prize = 0 if _ANY in (x, y, z) else self._prize(cell)
            elsewhere = self.fits & ~mask | twice
            while playable:
                bit = playable & -playable
                playable ^= bit
                rest = hand ^ bit
                turns, pips, mates, mate_count = facts[bit]
                points = prize + pips * self._prizes.per_pip
                for numbers in turns:
                    a, b, c = numbers
                    if _ANY != x != a or _ANY != y != b or _ANY != z != c:
                        continue
                    # Near enough for a policy: a new corner may also spoil a gap that it touches.
                    fits = (
                        elsewhere
                        | (across_p not in laid and fitting[c][b][number_at(far_p, _ANY)])
                        | (across_q not in laid and fitting[a][c][number_at(far_q, _ANY)])
                        | (across_r not in laid and fitting[b][a][number_at(far_r, _ANY)])
                    )
                    merit = (
                        pip * pips
                        + mate * mate_count
                        + point * points
                        + (own * (rest & fits).bit_count() if rest & fits else stuck)
                        + others * (unseen & fits).bit_count()
                        + fear * (feared & fits).bit_count()
                        + (can_wait if bit & twice else 0)
                        + stranded * (rest & mates & ~fits).bit_count()
                    )
                    options.append((merit, bit, points, (cell, numbers)))
        return options

    def after(self, place: Place) -> "Gaps":
        cell, numbers = place
        laid, gaps, around = self._laid.copy(), self.gaps.copy(), _around(cell)
        laid[cell] = _ANY
        gaps.pop(cell, None)
        changed = [beside for beside in around[3:6] if beside not in laid]
        for corner in (0, 1, 2):
            point = around[corner]
            if point not in laid:
                laid[point] = numbers[corner]
                changed += filter(gaps.__contains__, _ring(point))
        number_at, fitting = laid.get, self._tables.fitting
        for gap in changed:
            p, q, r = _corners(gap)
            gaps[gap] = fitting[number_at(p, _ANY)][number_at(q, _ANY)][number_at(r, _ANY)]
        return Gaps(self._tables, self._prizes, laid, gaps)

    def _prize(self, cell: int) -> int:
        """For filling a gap whose corners are all touched, as bridges and hexagons are."""
        prizes, laid, around = self._prizes, self._laid, _around(cell)
        if not (prizes.bridge or any(prizes.hexagons)):
            return 0
        if sum(map(laid.__contains__, around[3:6])) == 1:
            return prizes.bridge
        taken = [sum(map(laid.__contains__, _ring(point))) for point in around[:3]]
        return prizes.hexagons[taken.count(5)]


class TriangleModel:
    squeezes = Squeezes()
    points_are_held = False
    turn_work = 13
    solvable = 5
    budget = 130_000

    def __init__(self, rules: TriangleRules) -> None:
        self._tables, self._prizes = _tables_of(rules.tiles, rules.highest), rules.prizes
        self.mates = self._tables.mates
        self.estimator: Estimator | None = Prospects(rules, self.mates)
        self.weights: Weights = (
            tuned.TRIANGLES_FOR_POINTS if rules.target else tuned.TRIANGLES_FOR_THE_WIN
        )

    def position(self, board: Mosaic) -> Gaps:
        every_tile = self._tables.fitting[_ANY][_ANY][_ANY]
        first = {} if board.placements else {_cell_id(grid.CENTRE): every_tile}
        position = Gaps(self._tables, self._prizes, {}, first)
        for placement in board.placements:
            position = position.after(self.place(board, placement))
        return position

    def place(self, _board: Mosaic, play: Placement) -> Place:
        return _cell_id(play.cell), play.numbers
