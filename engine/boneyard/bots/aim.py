"""What a side plays for. Values are whole numbers, so that every platform sums them alike."""

from boneyard.bots.playout import Result
from boneyard.rules import AnyRules
from boneyard.scoring import nothing

_LONGEST_LEAD = 4  # tiles


class Aim:
    """In a game of one round the win comes first. In a match, the points do.

    Where there are no points, the lead in tiles stands in: it tells a near thing from a rout, so
    fewer playouts show which move is better.
    """

    def __init__(self, rules: AnyRules) -> None:
        self.win, self.point = (100, 20) if rules.target else (1000, 1)
        self._tile = 60 if rules.going_out.pays is nothing and not rules.target else 0
        self._sides = rules.sides

    def value(self, result: Result, side: int) -> int:
        value = self.win * halves_won(result, side) // 2 + self.point * lead(result, side)
        if self._tile and result.winner is not None:
            sizes = [hand.bit_count() for hand in result.hands]
            own = min(sizes[side :: self._sides])
            del sizes[side :: self._sides]
            value += self._tile * max(-_LONGEST_LEAD, min(_LONGEST_LEAD, min(sizes) - own))
        return value


def halves_won(result: Result, side: int) -> int:
    return 1 if result.winner is None else 2 * (result.winner == side)


def lead(result: Result, side: int) -> int:
    """A side's points, less the average of the others'."""
    points = result.points
    return points[side] - (sum(points) - points[side]) // (len(points) - 1)
