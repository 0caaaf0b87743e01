"""Points, why they were given, and how the end of a round is settled.

A side is a player or a team, and goes by its lowest seat.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple


class Why(StrEnum):
    OPENING = "opening"
    ENDS = "ends"
    TILE = "tile"
    BRIDGE = "bridge"
    HEXAGON = "hexagon"
    DRAW = "draw"
    PASS = "pass"
    GOING_OUT = "going out"
    HANDS = "hands"
    BLOCK = "block"


class Award(NamedTuple):
    seat: int
    points: int
    why: Why
    held: bool = False  # kept apart, and paid only if that side wins


@dataclass(frozen=True)
class Outcome:
    """How a round ended."""

    reason: Literal["out", "blocked", "empty"]
    winner: int | None
    points: tuple[int, ...]


# From the pips left to each side, what one of them scores.
Payout = Callable[[Sequence[int], int], int]


def nothing(_pips: Sequence[int], _side: int) -> int:
    return 0


def others(pips: Sequence[int], side: int) -> int:
    return sum(pips) - pips[side]


def difference(pips: Sequence[int], side: int) -> int:
    return abs(others(pips, side) - pips[side])


def others_to_nearest_five(pips: Sequence[int], side: int) -> int:
    return (others(pips, side) + 2) // 5 * 5


class Ending(NamedTuple):
    """How the hands stand when a round ends."""

    pips: Sequence[int]  # by seat
    sides: int
    last: int  # the seat that laid the last tile

    @property
    def by_side(self) -> list[int]:
        return [sum(self.pips[side :: self.sides]) for side in range(self.sides)]


class Settlement(NamedTuple):
    winner: int | None
    awards: tuple[Award, ...] = ()


def lightest_side(ending: Ending) -> int | None:
    return _alone_with(min, ending.by_side)


def heaviest_side(ending: Ending) -> int | None:
    return _alone_with(max, ending.by_side)


def _alone_with(extreme: Callable[[Sequence[int]], int], counts: Sequence[int]) -> int | None:
    count = extreme(counts)
    return counts.index(count) if counts.count(count) == 1 else None


class Block(NamedTuple):
    """How a blocked round is settled."""

    pays: Payout
    scorer: Callable[[Ending], int | None] = lightest_side
    has_winner: bool = True

    def settle(self, ending: Ending) -> Settlement:
        if (side := self.scorer(ending)) is None:
            return Settlement(None)
        award = Award(side, self.pays(ending.by_side, side), Why.BLOCK)
        return Settlement(side if self.has_winner else None, (award,))


class GoingOut(NamedTuple):
    """How a round is settled when a seat lays its last tile."""

    pays: Payout
    bonus: int = 0

    def settle(self, ending: Ending) -> Settlement:
        side = ending.last % ending.sides
        bonus = Award(side, self.bonus, Why.GOING_OUT)
        hands = Award(side, self.pays(ending.by_side, side), Why.HANDS)
        return Settlement(side, tuple(award for award in (bonus, hands) if award.points))
