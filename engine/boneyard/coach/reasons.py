"""Puts into words what a move has that its rivals lack. Every clause is a fact of the View."""

from collections.abc import Iterable, Sequence
from typing import Any

from boneyard.bots.search.lookahead import Lookahead
from boneyard.bots.search.shared_board import SharedBoardLookahead
from boneyard.coach import shared_board, trains
from boneyard.coach.clauses import Clause
from boneyard.coach.wording import WORDING
from boneyard.core.moves import Action
from boneyard.core.phrases import Phrase, phrase

NO_ONE_REASON = phrase("it does best in the long run")
_MOST_RIVALS = 12


def explain(ahead: Lookahead, move: Any, rivals: Sequence[Any], names: Sequence[str]) -> Phrase:
    view, words = ahead.view, WORDING[ahead.view.rules.shape]
    if not isinstance(move, Action) and len(view.hand) == 1:
        return words.last_tile
    if all(isinstance(legal, Action) for legal in view.legal_moves):
        return words.nothing_fits
    if len(view.legal_moves) == 1:
        return phrase("it is the only legal move")
    rivals = [rival for rival in rivals[:_MOST_RIVALS] if rival != move]
    clauses: Iterable[Clause]
    if isinstance(ahead, SharedBoardLookahead):
        clauses = shared_board.clauses(ahead, move, rivals, names)
    else:
        clauses = trains.clauses(view, move, rivals)
    return next((clause for holds, clause in clauses if holds and clause), NO_ONE_REASON)
