"""What can be wrong with a player's input."""

from boneyard.core.phrases import Phrase


class RefusalError(ValueError):
    """Its `reason` names the cause, and its `str` is that reason in English."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(str(reason))
        self.reason = reason


class NotationError(RefusalError):
    """Text that is not a tile or a move at all."""


class IllegalMoveError(RefusalError):
    """A well-formed move that the rules refuse here."""


class FalseMoveError(IllegalMoveError):
    """A move that was taken on trust, and that the tiles shown since prove false."""

    def __init__(self, seat: int, number: int, reason: Phrase) -> None:
        super().__init__(reason)
        self.seat = seat
        self.number = number  # of the move, from 1; or 0, for what a seat said of its deal


class SetupError(RefusalError):
    """A game, an option or a deal that does not exist."""


class RecordError(RefusalError):
    """A record that cannot be read. The reason also names the place."""
