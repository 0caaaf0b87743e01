"""Turns the facts about a play into its worth. Whole numbers, so that every platform agrees."""

from collections.abc import Iterable, Sequence
from itertools import islice
from operator import mul

from boneyard.bots.instinct.facts import Facts

ONE = 256  # weights and facts are in so many parts
UNIT = 500  # what an output of one is worth, on the scale of aim.value
WIDTH = 32  # of each of the two layers

Layer = list[list[int]]  # for each unit, the weights of its inputs


class Network:
    """One layer sees each suit in turn, with the table. The next sees their sum, and the table."""

    def __init__(self, weights: str, of_table: int, of_suit: int) -> None:
        """With the number of facts about the table, and about each suit."""
        numbers = map(int, weights.split())

        def layer(inputs: int, units: int = WIDTH) -> Layer:
            return [list(islice(numbers, inputs)) for _ in range(units)]

        # Those that begin with the table, or end the network, have a bias as their last weight.
        self._suit, self._table = layer(of_suit), layer(of_table + 1)
        self._pool, self._table_again = layer(WIDTH), layer(of_table + 1)
        self._last = layer(WIDTH + 1, 1)

    def worth(self, table: Facts, suits: Iterable[Facts]) -> int:
        """What the side can expect from here on, on the scale of aim.value."""
        whole = [*_in_parts(table), ONE]
        shared = _through(self._table, whole)
        levels = [_active(_through(self._suit, _in_parts(suit)), shared) for suit in suits]
        pool = [sum(unit) for unit in zip(*levels, strict=True)]
        last = _active(_through(self._pool, pool), _through(self._table_again, whole))
        [worth] = _through(self._last, [*last, ONE])
        return worth * UNIT // ONE**2


def _in_parts(facts: Facts) -> list[int]:
    return [round(fact * ONE) for fact in facts]


def _through(layer: Layer, inputs: Sequence[int]) -> list[int]:
    return [sum(map(mul, weights, inputs)) for weights in layer]


def _active(some: Sequence[int], others: Sequence[int]) -> list[int]:
    return [max(one + other, 0) // ONE for one, other in zip(some, others, strict=True)]
