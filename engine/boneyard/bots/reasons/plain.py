"""What can be said for a move in any game, by asking its rules."""

from collections.abc import Iterator, Sequence
from functools import partial

from boneyard.bots.reasons.clauses import TELLING_PIPS, Clause, excels, paid_at_once, sheds
from boneyard.bots.search.lookahead import Lookahead
from boneyard.core.moves import Action, Move
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.view import AnyView


def why_stuck(view: AnyView) -> Phrase:
    """Not that nothing fits, since a tile may fit a place that is closed for now."""
    if len(view.legal_moves) == 1:
        return phrase("it is the only legal move")
    return phrase("the rules allow it")


def clauses(
    ahead: Lookahead, move: Move, rivals: Sequence[Move], _names: Sequence[str]
) -> Iterator[Clause]:
    view, rules = ahead.view, ahead.view.rules
    points = partial(paid_at_once, view)

    def weight(each: Move) -> int:
        return 0 if isinstance(each, Action) else rules.count([each.tile])

    if isinstance(move, Action):
        return
    scores = rules.goal.sign > 0 and points(move) > 0 and excels(move, rivals, points)
    yield scores, phrase("it scores {points}", points=points(move))
    is_heavier = any(weight(move) - weight(rival) >= TELLING_PIPS for rival in rivals)
    pips_count = rules.block is not None and rules.block.has_winner and len(view.hand) > 1
    is_heaviest = is_heavier and weight(move) == sum(move.tile) and excels(move, rivals, weight)
    yield pips_count and is_heaviest, sheds(weight(move))
