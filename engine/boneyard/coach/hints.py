"""The expert's move, with a reason."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boneyard.bots.expert import race
from boneyard.bots.search.lookahead import Trials
from boneyard.coach.reasons import explain
from boneyard.coach.trials import DEALS_FOR_A_FIGURE, fill_up, lookahead, worth_of
from boneyard.core.moves import Move
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.view import AnyView


class Advice(NamedTuple):
    move: Move
    worth: float  # in the game's measure: see trials.py
    reason: Phrase  # a clause: lower case, with no full stop


def advise(view: AnyView, names: Sequence[str]) -> Iterator[Advice]:
    """Yields the best advice so far after each small piece of work. `names` is by seat."""
    ahead = lookahead(view)
    untried = Trials(first := view.legal_moves[0], first)
    advice = Advice(first, worth_of(view, untried), phrase("the rules allow it"))
    yield advice
    for _ in ahead.prepare():
        yield advice
    leader = None
    for best in race(ahead):
        if best is not leader:
            leader, reason = best, explain(ahead, best.move, view.legal_moves, names)
        yield Advice(best.move, worth_of(view, best), reason)
    for _ in fill_up(ahead, [best], DEALS_FOR_A_FIGURE):
        yield Advice(best.move, worth_of(view, best), reason)
    yield Advice(best.move, worth_of(view, best), reason)


def reason_for(view: AnyView, move: Move, names: Sequence[str]) -> Phrase:
    """The reason for a move that is already known to be the best."""
    deque((ahead := lookahead(view)).prepare(), maxlen=0)
    return explain(ahead, move, view.legal_moves, names)
