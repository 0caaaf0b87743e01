"""What one seat may know. Bots, hints and screens get this, and never the round itself."""

from dataclasses import dataclass
from typing import Any, Generic

from boneyard.core.moves import Action, B, Occasion, P, Step
from boneyard.core.rules import Rules
from boneyard.core.scoring import Award, Outcome
from boneyard.core.tiles import Tile


@dataclass(frozen=True, slots=True)
class View(Generic[B, P]):
    """A round, from one seat."""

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
    draws: int  # so far in this turn
    legal_moves: tuple[P | Action, ...]  # empty unless it is this seat's turn
    awards: tuple[Award, ...]  # all so far, the held ones and the final settlement included
    points: tuple[int, ...]
    outcome: Outcome | None
    open_hands: tuple[tuple[Tile, ...], ...] | None  # shown once the round is over

    def awards_for(self, play: P) -> list[Award]:
        """What this seat would earn by that play."""
        return self.rules.awards(self.board, play, Occasion(self.seat, len(self.hand), self.steps))


AnyView = View[Any, Any]
