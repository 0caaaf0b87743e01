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


class SetupError(RefusalError):
    """A game, an option or a deal that does not exist."""


class RecordError(RefusalError):
    """A record that cannot be read. The reason also names the place."""
