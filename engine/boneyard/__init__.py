"""Dominoes, square and triangular. The names here are public; every submodule is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boneyard.game import Game, bot, new_game, read_record

__all__ = ["Game", "bot", "new_game", "read_record"]


def __getattr__(name: str) -> object:
    """They load on first use. This file runs before any submodule, and most need no bots."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("boneyard.game"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
