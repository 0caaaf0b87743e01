"""Puts into words what is wrong with a move, and keeps the better one to itself."""

from collections import deque
from collections.abc import Iterator, Sequence

from boneyard.bots.reasons.clauses import Clause
from boneyard.bots.reasons.faults import any_game, chain, trains
from boneyard.bots.reasons.faults.sequel import Sequel
from boneyard.bots.reasons.holdings import Holdings
from boneyard.bots.search.belief import Belief, ProvenHand
from boneyard.core.moves import Move
from boneyard.core.phrases import Phrase
from boneyard.core.view import AnyView
from boneyard.games.chain.board import Join
from boneyard.games.trains.board import Car


def faults(view: AnyView, move: Move, better: Move, names: Sequence[str]) -> Iterator[Phrase]:
    """All that can be said against the move and not against the better, the strongest first."""
    deque((belief := Belief(view, ProvenHand)).deduce(), maxlen=0)
    holdings = Holdings(view, belief)
    clauses = _clauses(Sequel(view, holdings, move), Sequel(view, holdings, better), names)
    return (clause for holds, clause in clauses if holds)


def _clauses(made: Sequel, better: Sequel, names: Sequence[str]) -> Iterator[Clause]:
    yield from any_game.plain_losses(made, better, names)
    if not made.hand:  # and so nothing else matters
        return
    if isinstance(made.move, Join):
        yield from chain.about_suits(made, better, names)
        yield from chain.about_the_hand(made, better, names)
    if isinstance(made.move, Car):
        yield from trains.about_the_train(made, better)
    yield from any_game.lesser_losses(made, better, names)
