"""How the computer plays each family of games, and what it can say for a move.

A family is one class of Rules. A tuned search has a model of its own for that class's board, which
would be wrong for a subclass. So any class that is not listed here gets the plain parts.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from boneyard.bots import simple
from boneyard.bots.instinct.lookahead import InstinctLookahead, weights_for
from boneyard.bots.models.chain import ChainModel
from boneyard.bots.models.race import Race
from boneyard.bots.models.triangles import TriangleModel
from boneyard.bots.reasons import chicken, plain, shared_board, trains
from boneyard.bots.reasons.clauses import Clause
from boneyard.bots.search.chicken import ChickenLookahead
from boneyard.bots.search.lookahead import Lookahead
from boneyard.bots.search.plain import PlainLookahead
from boneyard.bots.search.shared_board import SharedBoardLookahead
from boneyard.bots.search.teams import TeamLookahead, is_plain_partners
from boneyard.bots.search.trains import TrainLookahead
from boneyard.core.phrases import Phrase
from boneyard.core.rules import AnyRules
from boneyard.core.view import AnyView
from boneyard.games.chain.rules import ChainRules
from boneyard.games.chicken.rules import ChickenRules
from boneyard.games.trains.rules import TrainRules
from boneyard.games.triangles.rules import TriangleRules


class Family(NamedTuple):
    """Each part is plain by default: it only asks the rules, so it is right for any game."""

    lookahead: Callable[[AnyView, Random], Lookahead] = PlainLookahead
    judge: Callable[[AnyView], simple.Judge] = simple.plain_judge  # for medium
    # From the lookahead, a move, its rivals and the seats' names: the reasons, strongest first.
    clauses: Callable[[Any, Any, Sequence[Any], Sequence[str]], Iterable[Clause]] = plain.clauses
    why_stuck: Callable[[AnyView], Phrase] = plain.why_stuck


def _chain_lookahead(view: Any, random: Random) -> Lookahead:
    if weights := weights_for(view.rules):
        return InstinctLookahead(view, random, weights)
    search = TeamLookahead if is_plain_partners(view.rules) else SharedBoardLookahead
    return search(view, random, ChainModel(view.rules))


def _triangle_lookahead(view: Any, random: Random) -> Lookahead:
    return SharedBoardLookahead(view, random, TriangleModel(view.rules))


def _triangle_judge(view: Any) -> simple.Judge:
    return Race(view, view.rules).merit


_TUNED: dict[type[AnyRules], Family] = {
    ChainRules: Family(
        lookahead=_chain_lookahead,
        clauses=partial(shared_board.clauses, has_suits=True),
        why_stuck=shared_board.why_stuck,
    ),
    ChickenRules: Family(
        lookahead=ChickenLookahead,
        clauses=chicken.clauses,
        why_stuck=chicken.why_stuck,
    ),
    TrainRules: Family(
        lookahead=TrainLookahead,
        clauses=trains.clauses,
        why_stuck=trains.why_stuck,
    ),
    TriangleRules: Family(
        lookahead=_triangle_lookahead,
        judge=_triangle_judge,
        clauses=shared_board.clauses,
        why_stuck=shared_board.why_stuck,
    ),
}


def family_of(rules: AnyRules) -> Family:
    return _TUNED.get(type(rules), Family())


def lookahead_for(view: AnyView, random: Random) -> Lookahead:
    return family_of(view.rules).lookahead(view, random)
