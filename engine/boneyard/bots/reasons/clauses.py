"""The parts of a reason that every game has."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from boneyard.core.phrases import Phrase, counted

Facts = TypeVar("Facts")
Clause = tuple[bool, Phrase]  # whether it holds, and its words

TELLING_PIPS = 3  # a tile that is heavier by less is not worth a word


def excels(own: Facts, rivals: Sequence[Facts], measure: Callable[[Facts], int]) -> bool:
    """No rival does better by that measure, and some rival does worse."""
    measures = list(map(measure, rivals))
    return bool(measures) and min(measures) < measure(own) >= max(measures)


def sheds(pips: int) -> Phrase:
    return counted("it gets rid of {count} pip", "it gets rid of {count} pips", count=pips)
