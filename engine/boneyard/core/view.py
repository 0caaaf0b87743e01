"""What one seat may know. Bots, hints and screens get this, and never the round itself."""

from dataclasses import dataclass
from typing import Any, Generic

from boneyard.core.moves import Action
from boneyard.core.rules import B, P, Rules
from boneyard.core.scoring import Award, Outcome
from boneyard.core.tiles import Tile


@dataclass(frozen=True, slots=True)
class Step(Generic[B, P]):
    """A move that was made."""

    seat: int
    move: P | Action
    board: B  # as it was before the move
    awards: tuple[Award, ...] = ()
    drawn: Tile | None = None  # in a View, only for the seat that drew it


@dataclass(frozen=True, slots=True)
class View(Generic[B, P]):
    rules: Rules[B, P]
    seat: int
    hand: tuple[Tile, ...]  # in the order received
    hand_sizes: tuple[int, ...]
    stock_size: int
    board: B
    unseen: tuple[Tile, ...]  # in other hands or the stock, in the set's order
    steps: tuple[Step[B, P], ...]
    forced_opening: bool  # the highest tile dealt makes the first move
    turn: int | None
    legal_moves: tuple[P | Action, ...]  # empty unless it is this seat's turn
    awards: tuple[Award, ...]  # all so far, the held ones and the final settlement included
    points: tuple[int, ...]
    outcome: Outcome | None
    open_hands: tuple[tuple[Tile, ...], ...] | None  # shown once the round is over


AnyView = View[Any, Any]
AnyStep = Step[Any, Any]
