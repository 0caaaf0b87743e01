"""A move lays a tile, draws or passes. Its `str` is its notation."""

from enum import StrEnum
from typing import Protocol

from boneyard.core.tiles import Tile


class Action(StrEnum):
    DRAW = "draw"
    PASS = "pass"


class Play(Protocol):
    """A move that lays a tile. Each game has its own kind."""

    @property
    def tile(self) -> Tile: ...


Move = Play | Action
