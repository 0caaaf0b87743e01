"""Which of two copies of a contest stands, when tabs, backups or devices have parted."""

from typing import NamedTuple


class Progress(NamedTuple):
    """How far a copy has come. Every event adds to it, so the greater stands, and no clock counts.

    What cannot be undone comes first.
    """

    is_given_up: bool = False
    rounds: int = 1
    is_over: bool = False
    assisted: bool = False
    turns: int = 0  # taken by people in turn, since a move that has been answered binds
    moves: int = 0  # in this round, before any undo
    changes: int = 0  # of any other kind
