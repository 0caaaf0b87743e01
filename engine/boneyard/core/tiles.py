"""Bones and triangles alike are tuples of their numbers, lowest first."""

from collections.abc import Iterable
from itertools import combinations_with_replacement

Tile = tuple[int, ...]


def full_set(*, numbers: int, highest: int) -> tuple[Tile, ...]:
    """One tile for each choice of so many numbers from 0 to `highest`."""
    return tuple(combinations_with_replacement(range(highest + 1), numbers))


def spell(numbers: Iterable[int]) -> str:
    return "-".join(map(str, numbers))


def pips(hand: Iterable[Tile]) -> int:
    return sum(map(sum, hand))


def is_uniform(tile: Tile) -> bool:
    """A double, or a triple."""
    return tile[0] == tile[-1]


def opening_rank(tile: Tile) -> tuple[bool, int, Tile]:
    """Doubles and triples lead, then the most pips, then the higher numbers from the top."""
    return is_uniform(tile), sum(tile), tile[::-1]
