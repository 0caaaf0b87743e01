"""Dominoes, square and triangular. The names here are public; every submodule is internal."""

from typing import TYPE_CHECKING

from boneyard.game import Game, new_game, read_record

if TYPE_CHECKING:
    from boneyard.bots import Bot

__all__ = ["Game", "bot", "new_game", "read_record"]


def bot(level: str = "medium", *, seed: int | None = None) -> "Bot":
    """A computer player: "easy", "medium" or "expert". Its `choose(view)` returns a move."""
    # Imported late, so that the page can deal before it has loaded the bots.
    from boneyard.bots import Bot

    return Bot(level, seed)
