"""How a device that does not know the deal learns more of it. Each goes through `Round.after`."""

from enum import Enum, auto
from typing import NamedTuple

from boneyard.core.tiles import Tile


class Shown(NamedTuple):
    """Tiles of the deal, from one slot on: a hand, the starter, a drawn tile or the whole deal."""

    slot: int  # a place in the deal, counted from 0
    tiles: tuple[Tile, ...]


class Opening(NamedTuple):
    """The highest tile dealt, which must open the round, and the seat that holds it."""

    seat: int
    tile: Tile


class Awaited(Enum):
    """What a round needs before it can go on."""

    STARTER = auto()  # to be Shown
    OPENING = auto()
    MOVE = auto()
    DEAL = auto()  # play has ended: all of the deal must be Shown, to check it and to settle it
