"""How the coach tries moves out, and the one measure in which it tells what they are worth.

In a game for points, a worth is the side's expected lead in the round. In any other it is the
chance of winning the round, with a tie as half.
"""

from collections.abc import Iterator, Sequence

from boneyard.bots import randomness, require_turn
from boneyard.bots.families import lookahead_for
from boneyard.bots.models.model import CERTAIN, Outlook
from boneyard.bots.search.aim import Aim, point_worth, value
from boneyard.bots.search.lookahead import Lookahead, Trials
from boneyard.core.rules import AnyRules
from boneyard.core.view import AnyView

SEED = 0
DEALS_FOR_A_FIGURE = 200


def unit(rules: AnyRules) -> int:
    """What a worth of one comes to, on the scale of aim.value."""
    return point_worth(rules) if rules.is_for_points else CERTAIN


def measure(rules: AnyRules, outlook: Outlook) -> int:
    """The worth that is still to come, on that scale. The expert's aim also weighs the other."""
    return outlook.lead * point_worth(rules) if rules.is_for_points else outlook.chance


def lead_so_far(view: AnyView) -> float:
    """The side's points in this round, less the average of the others'."""
    rules, own = view.rules, view.points[view.seat]
    return rules.goal.sign * (own - (sum(view.points[: rules.sides]) - own) / (rules.sides - 1))


def worth_of(view: AnyView, trials: Trials) -> float:
    return lead_so_far(view) + trials.points if view.rules.is_for_points else trials.chance


def worth_at_the_end(view: AnyView) -> float:
    if view.rules.is_for_points:
        return lead_so_far(view)
    winner = view.outcome and view.outcome.winner
    return 0.5 if winner is None else float(winner == view.rules.side(view.seat))


def lookahead(view: AnyView) -> Lookahead:
    """The caller must `prepare` it."""
    require_turn(view)
    return lookahead_for(view, randomness(SEED, view))


def fill_up(
    ahead: Lookahead, moves: Sequence[Trials], deals: int, budgets: float = 1, aim: Aim = value
) -> Iterator[None]:
    """Try the moves until they have had so many deals, or so many more budgets are spent."""
    limit = ahead.work + budgets * ahead.budget
    while len(moves[0].values) < deals and ahead.work < limit:
        yield from ahead.try_out(moves, aim)
