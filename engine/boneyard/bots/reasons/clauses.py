"""The parts of a reason that every game has."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from boneyard.core.moves import Action, Move
from boneyard.core.phrases import Phrase, counted
from boneyard.core.view import AnyView

Facts = TypeVar("Facts")
Clause = tuple[bool, Phrase]  # whether it holds, and its words

TELLING_PIPS = 3  # a tile that is heavier by less is not worth a word


def excels(own: Facts, rivals: Sequence[Facts], measure: Callable[[Facts], int]) -> bool:
    """No rival does better by that measure, and some rival does worse."""
    measures = list(map(measure, rivals))
    return bool(measures) and min(measures) < measure(own) >= max(measures)


def paid_at_once(view: AnyView, move: Move) -> int:
    awards = [] if isinstance(move, Action) else view.awards_for(move)
    return sum(award.points for award in awards if not award.held)


def sheds(pips: int) -> Phrase:
    return counted("it gets rid of {count} pip", "it gets rid of {count} pips", count=pips)
