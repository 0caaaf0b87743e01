"""What a side plays for."""

from collections.abc import Sequence

from boneyard.bots.models.model import CERTAIN, Outlook
from boneyard.bots.search.playout import Result
from boneyard.core.rules import AnyRules


def value(rules: AnyRules, outlook: Outlook) -> int:
    """In a game of one round the win comes first. In a match, the points do."""
    chance, lead = outlook
    return chance // 10 + 20 * lead if rules.target else chance + lead


def outlook_of(result: Result, side: int) -> Outlook:
    chance = CERTAIN // 2 if result.winner is None else CERTAIN * (result.winner == side)
    return Outlook(chance, lead_of(result.points, side))


def lead_of(points: Sequence[int], side: int) -> int:
    return points[side] - (sum(points) - points[side]) // (len(points) - 1)
