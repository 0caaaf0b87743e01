"""Bones and triangles alike are tuples of their numbers, lowest first."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase

Tile = tuple[int, ...]

FACE_DOWN: Tile = ()  # stands for a tile that is not known. It is the only one that is false


class Shape(NamedTuple):
    """A kind of tile, and what is said of it in every game that it is used for."""

    numbers: int  # on each tile
    example: str
    needs_a_place: Phrase
    opens_with_uniform: Phrase
    opens_with_heaviest: Phrase
    stock_is_empty: Phrase


BONE = Shape(
    numbers=2,
    example="3-5",
    needs_a_place=phrase("the @ after {tile} needs an arm, as in 3-5@W"),
    opens_with_uniform=phrase("the game must open with the highest double, {tile}"),
    opens_with_heaviest=phrase("the game must open with the heaviest bone, {tile}"),
    stock_is_empty=phrase("the boneyard is empty"),
)
TRIANGLE = Shape(
    numbers=3,
    example="1-3-5",
    needs_a_place=phrase("the @ after {tile} needs a cell, as in 1-3-5@-1,0"),
    opens_with_uniform=phrase("the game must open with the highest triple, {tile}"),
    opens_with_heaviest=phrase("the game must open with the heaviest tile, {tile}"),
    stock_is_empty=phrase("the sack is empty"),
)


@cache
def full_set(numbers: int, highest: int) -> tuple[Tile, ...]:
    """One tile for each choice of so many numbers from 0 to `highest`."""
    return tuple(combinations_with_replacement(range(highest + 1), numbers))


def face_up(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(filter(None, tiles))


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
