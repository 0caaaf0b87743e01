"""Puts into words what a move has that its rivals lack. Every clause is a fact of the View."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from boneyard.bots.families import family_of
from boneyard.bots.reasons.clauses import Clause
from boneyard.bots.reasons.wording import WORDING
from boneyard.bots.search.lookahead import Lookahead
from boneyard.core.moves import Action
from boneyard.core.phrases import Phrase, phrase

NO_ONE_REASON = phrase("it looks best in the long run")


def explain(ahead: Lookahead, move: Any, rivals: Sequence[Any], names: Sequence[str]) -> Phrase:
    return next(reasons(ahead, move, rivals, names), NO_ONE_REASON)


def reasons(
    ahead: Lookahead, move: Any, rivals: Sequence[Any], names: Sequence[str]
) -> Iterator[Phrase]:
    """All that can be said for the move, the strongest first."""
    view, words = ahead.view, WORDING[ahead.view.rules.shape]
    rivals = [rival for rival in rivals if rival != move]
    family = family_of(view.rules)
    goes_out = not isinstance(move, Action) and len(view.hand) == 1
    clauses: Iterable[Clause]
    if all(isinstance(legal, Action) for legal in view.legal_moves):
        clauses = [(True, family.why_stuck(view))]
    elif len(view.legal_moves) == 1:
        clauses = [(not goes_out, phrase("it is the only legal move"))]
    else:
        clauses = family.clauses(ahead, move, rivals, names)
    yield from (clause for holds, clause in clauses if holds)
    if goes_out:
        yield words.last_tile
