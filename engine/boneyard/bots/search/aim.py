"""What a side plays for."""

from collections.abc import Callable, Sequence

from boneyard.bots.models.model import CERTAIN, Outlook
from boneyard.bots.search.playout import Result
from boneyard.core.rules import AnyRules

Aim = Callable[[AnyRules, Outlook], int]

_POINT = 20
_WHOLE_MATCH = 2000


def value(rules: AnyRules, outlook: Outlook) -> int:
    """In a game of one round the win comes first. In a match, the points do."""
    chance, lead = outlook
    return chance // 10 + point_worth(rules) * lead if rules.target else chance + lead


def point_worth(rules: AnyRules) -> int:
    """In a match. It is more where a few points win it."""
    if rules.goal.counts_rounds or not rules.target:
        return _POINT
    return max(_POINT, _WHOLE_MATCH // rules.target)


def outlook_of(result: Result, side: int) -> Outlook:
    chance = CERTAIN // 2 if result.winner is None else CERTAIN * (result.winner == side)
    return Outlook(chance, lead_of(result.points, side))


def lead_of(points: Sequence[int], side: int) -> int:
    return points[side] - (sum(points) - points[side]) // (len(points) - 1)
