"""A move lays a tile, draws, passes or ends a run. Its `str` is its notation."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from boneyard.core.scoring import Award
from boneyard.core.tiles import Tile


class Action(StrEnum):
    DRAW = "draw"
    PASS = "pass"
    STOP = "stop"


class Play(Protocol):
    """A move that lays a tile. Each game has its own kind."""

    @property
    def tile(self) -> Tile: ...


Move = Play | Action

B = TypeVar("B")  # a game's kind of board
P = TypeVar("P", bound=Play)  # and its kind of play


@dataclass(frozen=True, slots=True)
class Step(Generic[B, P]):
    """A move that was made."""

    seat: int
    move: P | Action
    board: B  # as it was before the move
    draws: int  # how many came before it in the same turn
    awards: tuple[Award, ...] = ()
    drawn: Tile | None = None  # in a View, only for the seat that drew it


AnyStep = Step[Any, Any]


class Occasion(NamedTuple):
    """All that a move's points may depend on, besides the board."""

    seat: int
    hand_size: int  # before the move
    earlier: Sequence[AnyStep]
    is_forced: bool = False  # it is the opening, which the highest tile dealt must make
