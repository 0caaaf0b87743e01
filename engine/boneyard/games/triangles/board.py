"""The triangles that have been placed, and the room around them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from boneyard.core.tiles import Tile, spell
from boneyard.games.triangles.grid import Cell, Point, corners, neighbours, ring

Numbers = tuple[int, ...]  # clockwise from a cell's tip
Needs = tuple[int | None, ...]  # the same, with None where no tile touches


def turnings(tile: Numbers) -> list[Numbers]:
    """The different ways in which a tile can lie, each a clockwise turn on from the last."""
    return list(dict.fromkeys(tile[-turn:] + tile[:-turn] for turn in range(3)))


class Placement(NamedTuple):
    numbers: Numbers
    cell: Cell

    @property
    def tile(self) -> Tile:
        return tuple(sorted(self.numbers))

    def __str__(self) -> str:
        return f"{spell(self.numbers)}@{self.cell[0]},{self.cell[1]}"


@dataclass(frozen=True)
class Mosaic:
    """The triangles that have been laid."""

    placements: tuple[Placement, ...] = ()  # in the order placed

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset(placement.cell for placement in self.placements)

    @cached_property
    def numbers(self) -> Mapping[Point, int]:
        """Tiles that meet at a point agree on it, so each point has one number."""
        laid = (zip(corners(cell), numbers, strict=True) for numbers, cell in self.placements)
        return MappingProxyType({point: number for tile in laid for point, number in tile})

    @cached_property
    def gaps(self) -> Mapping[Cell, Needs]:
        """Each free cell that shares an edge with a tile, and the numbers that it needs."""
        free = {beside for cell in self.cells for beside in neighbours(cell)} - self.cells
        number_at = self.numbers.get
        return MappingProxyType({c: tuple(map(number_at, corners(c))) for c in sorted(free)})

    def cells_for(self, numbers: Numbers) -> list[Cell]:
        """Where a tile fits this way round. A gap shares an edge, so at most one corner is free."""
        (a, b, c), cells = numbers, self._gaps_by_needs.get
        met = (a, b, c), (None, b, c), (a, None, c), (a, b, None)
        return sorted([cell for needs in met for cell in cells(needs, ())])

    @cached_property
    def _gaps_by_needs(self) -> Mapping[Needs, list[Cell]]:
        found: dict[Needs, list[Cell]] = {}
        for cell, needs in self.gaps.items():
            found.setdefault(needs, []).append(cell)
        return found

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle leaves out the read-only tables above, which cannot be copied."""
        return Mosaic, (self.placements,)

    def rings_closed_by(self, cell: Cell) -> list[Point]:
        filled = self.cells | {cell}
        return [point for point in corners(cell) if filled.issuperset(ring(point))]

    def is_bridged_by(self, cell: Cell) -> bool:
        across = zip(corners(cell), neighbours(cell), strict=True)
        far_corners = [corner for corner, beside in across if beside in self.cells]
        return len(far_corners) == 1 and far_corners[0] in self.numbers
