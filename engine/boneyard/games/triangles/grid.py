"""The triangular lattice. It has no edge.

Cells and points share their units: `x` grows to the right by half a tile, `y` downward by a row.
"""

Cell = tuple[int, int]
Point = tuple[int, int]

CENTRE: Cell = (0, 0)


def points_up(cell: Cell) -> bool:
    return sum(cell) % 2 == 0


def corners(cell: Cell) -> tuple[Point, Point, Point]:
    """Clockwise from the tip: the top of an up cell, the bottom of a down cell."""
    x, y = cell
    if points_up(cell):
        return (x, y), (x + 1, y + 1), (x - 1, y + 1)
    return (x, y + 1), (x - 1, y), (x + 1, y)


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell]:
    """The cells that share an edge, each across from the same item of `corners`."""
    x, y = cell
    if points_up(cell):
        return (x, y + 1), (x - 1, y), (x + 1, y)
    return (x, y - 1), (x + 1, y), (x - 1, y)


def ring(point: Point) -> tuple[Cell, ...]:
    """The six cells that meet at a point."""
    x, y = point
    return tuple((x + dx, y + dy) for dy in (-1, 0) for dx in (-1, 0, 1))
