"""What can be wrong with a player's input. Each message names the cause."""


class NotationError(ValueError):
    """Text that is not a tile or a move at all."""


class IllegalMoveError(ValueError):
    """A well-formed move that the rules refuse here."""


class SetupError(ValueError):
    """A game, an option or a deal that does not exist."""


class RecordError(ValueError):
    """A record that cannot be read. The message also names the place."""
