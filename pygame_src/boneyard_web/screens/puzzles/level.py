"""How a player has done at a game's puzzles, and so which should come next.

It is a Rasch model: the log-odds of a solve are the player's level less the puzzle's difficulty.
The solvers that measured the difficulty are at level 0.
"""

from collections.abc import Collection, Sequence
from math import exp, log

from boneyard_web.screens.puzzles.catalogue import Entry

_AT_FIRST, _DOUBT = -1.0, 1.5  # a newcomer's level, and its standard deviation
_EASE = 0.85  # a puzzle that far below the level is solved 7 times in 10
_WIDEST = 8.0


def difficulty(entry: Entry) -> float:
    return log(entry.missed / (100 - entry.missed))


def level_of(entries: Sequence[Entry], solved: Collection[str], missed: Collection[str]) -> float:
    """The likeliest. One that was missed counts against it, even if it was solved later."""
    tries = [
        (difficulty(entry), entry.name not in missed)
        for entry in entries
        if entry.name in solved or entry.name in missed
    ]
    low, high = -_WIDEST, _WIDEST
    while high - low > 0.01:
        level = (low + high) / 2
        surprise = sum(is_solved - 1 / (1 + exp(hard - level)) for hard, is_solved in tries)
        is_higher = surprise > (level - _AT_FIRST) / _DOUBT**2
        low, high = (level, high) if is_higher else (low, level)
    return (low + high) / 2


def suited_to(level: float) -> float:
    """How often in 100 the measuring solvers miss a puzzle that suits that level."""
    return 100 / (1 + exp(_EASE - level))


def nearest(entries: Sequence[Entry], level: float) -> Entry | None:
    return min(entries, key=lambda entry: abs(difficulty(entry) + _EASE - level), default=None)
