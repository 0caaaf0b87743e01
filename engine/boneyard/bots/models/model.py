"""What the search needs of a game: its board, boiled down to bit masks."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

CERTAIN = 1000  # a chance is in thousandths

Weights = Sequence[int]

# One way to lay a tile: its merit to the playout policy, the tile's bit, its points, its place.
Option = tuple[int, int, int, Any]


class Outlook(NamedTuple):
    """How a side stands. Whole numbers, so that every platform sums them alike."""

    chance: int  # of winning; a tie counts half
    lead: int  # its points, less the average of the others'


class Squeezes(NamedTuple):
    """Points for making others pass. By default, none."""

    of_all: int = 0  # for a play after every other seat has passed
    # For the opener, if the next seat passes. By the tiles that are then still in play.
    of_the_first: Mapping[int, int] = {}


class Position(Protocol):
    """A board. It never changes."""

    @property
    def fits(self) -> int:
        """The tiles that can be laid."""

    def options(self, hand: int, unseen: int, feared: int, weights: Weights) -> list[Option]:
        """Every different play, judged on what the hand's holder knows.

        `feared` are the unseen tiles that the next seat has given no sign of lacking.
        """

    def after(self, place: Any) -> "Position": ...


class Estimator(Protocol):
    """Judges a round that is not over, so that a playout can stop early."""

    def horizon(self, stock: int) -> int:
        """After how many turns, a whole number of laps; or 0, to play to the end."""

    def estimate(self, position: Any, hands: Sequence[int], in_play: int, seat: int) -> Outlook:
        """For the seat to move, with the points that are still to come."""


class Model(Protocol):
    estimator: Estimator | None
    weights: Weights
    points_are_held: bool
    squeezes: Squeezes
    turn_work: int  # what one turn of a playout costs: about a microsecond a unit
    budget: int  # the work that the expert may spend on a move
    solvable: int  # the most tiles in all hands for which an endgame is solved

    def position(self, board: Any) -> Position: ...

    def place(self, board: Any, play: Any) -> Any:
        """What `Position.options` calls the place of this play."""
