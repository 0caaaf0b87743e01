"""Glickman's Glicko-2, and how a match with partners or several sides comes into it."""

from collections.abc import Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

_UNIT = 400 / log(10)  # rating points that multiply the odds by e
_TAU = 0.5  # how readily the volatility changes
_TOLERANCE = 1e-6
_SETTLED = 150  # the deviation at which a rating is no longer provisional


class Encounter(NamedTuple):
    opponent: float
    score: float  # 1 for a win, and 0 for a loss
    deviation: float = 0  # of the opponent's rating
    bearing: float = 1  # how much the player's rating bears on it, against a usual match for two

    @classmethod
    def at_table(
        cls,
        rivals: Sequence[Sequence[float]],
        partners: Sequence[float],
        score: float,
        edge: float = 1,
    ) -> "Encounter":
        """`rivals` are the ratings of each other side's seats.

        A side is as strong as the mean of its seats, and the sides share the chance of winning as
        their odds stand. `edge` is how much a gap in strength tells, against the usual match.
        """
        seats = len(partners) + 1
        odds = sum(exp(edge * sum(side) / len(side) / _UNIT) for side in rivals)
        together = _UNIT * log(odds) / edge
        return cls(seats * together - sum(partners), score, bearing=edge / seats)

    @property
    def slope(self) -> float:
        return self.bearing / sqrt(1 + 3 * (self.deviation / _UNIT / pi) ** 2)

    def chance(self, rating: float) -> float:
        """The score that a player of that rating can expect."""
        return 1 / (1 + exp(self.slope * (self.opponent - rating) / _UNIT))


class Rating(NamedTuple):
    """The defaults are a newcomer's."""

    value: float = 1500.0
    deviation: float = 350.0
    volatility: float = 0.06

    @property
    def shown(self) -> int:
        return round(self.value)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SETTLED

    def after(self, *encounters: Encounter) -> "Rating":
        """One rating period, of at least one encounter."""
        precision = surprise = 0.0
        for each in encounters:
            slope, chance = each.slope, each.chance(self.value)
            precision += slope * slope * chance * (1 - chance)
            surprise += slope * (each.score - chance)
        doubt = (self.deviation / _UNIT) ** 2
        volatility = _volatility(self.volatility, doubt, precision, surprise)
        doubt = 1 / (1 / (doubt + volatility**2) + precision)
        return Rating(self.value + _UNIT * doubt * surprise, _UNIT * sqrt(doubt), volatility)


def _volatility(before: float, doubt: float, precision: float, surprise: float) -> float:
    """The root of Glickman's function, by the Illinois method."""
    if not precision:  # the result was as good as certain
        return before
    start, spread = 2 * log(before), doubt + 1 / precision
    excess = (surprise / precision) ** 2 - spread

    def f(x: float) -> float:
        square = exp(x)
        return square * (excess - square) / (2 * (spread + square) ** 2) - (x - start) / _TAU**2

    a, b = start, log(excess) if excess > 0 else start - _TAU
    while excess <= 0 and f(b) < 0:
        b -= _TAU
    at_a, at_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE and at_b:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return exp(b / 2)
