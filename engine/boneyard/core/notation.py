"""Tiles and moves in the one form in which they are written: `3-5`, `3-5@W`, `draw`."""

from typing import NamedTuple

from boneyard.core.moves import Action
from boneyard.core.phrases import excerpt, phrase
from boneyard.core.refusals import NotationError
from boneyard.core.tiles import Shape


class Written(NamedTuple):
    """A tile's numbers in the order given, and what followed its `@`."""

    numbers: tuple[int, ...]
    place: str = ""


def read_move(word: str, shape: Shape) -> Written | Action:
    if word in tuple(Action):
        return Action(word)
    tile, at, place = word.partition("@")
    numbers = tile.split("-")
    is_tile = len(numbers) == shape.numbers and all(map(is_number, numbers))
    if not is_tile:
        raise not_a_move(word, shape)
    if at and not place:
        raise NotationError(shape.needs_a_place.given(tile=excerpt(tile)))
    return Written(tuple(map(int, numbers)), place)


def is_number(word: str) -> bool:
    return word.isascii() and word.isdecimal() and len(word) <= 6


def not_a_move(word: str, shape: Shape) -> NotationError:
    reason = phrase("{word} is not a tile such as {example}, draw or pass")
    return NotationError(reason.given(word=excerpt(word), example=shape.example))
