"""What the end of a round is worth, given how the match stands."""

from collections.abc import Sequence
from math import sqrt

from boneyard.bots.search.aim import outlook_of, point_worth, value
from boneyard.bots.search.playout import Result
from boneyard.core.goals import winner_leads
from boneyard.core.view import AnyView, Standing

_SWINGS_A_MATCH = 7  # a round's luck is about this share of the variant's usual target
_SPREAD = 2.6  # of the final margin's variance, for each swing and each point still needed
_LEADS_A_SWING = 6  # so many leads of a round are worth as much as a swing


class Stakes:
    """With no standing, each point is worth the same."""

    def __init__(self, view: AnyView) -> None:
        self._rules = view.rules

    def value(self, result: Result, side: int) -> int:
        return value(self._rules, outlook_of(result, side))


class MatchStakes(Stakes):
    """A point is worth what it adds to the chance of winning the match."""

    def __init__(self, view: AnyView, standing: Standing) -> None:
        super().__init__(view)
        rules, side = view.rules, view.rules.side(view.seat)
        self._target = standing.target
        self._totals = [standing.totals[s] + view.points[s] for s in range(rules.sides)]
        self._swing = (rules.target or standing.target) / _SWINGS_A_MATCH
        self._lead = self._swing / _LEADS_A_SWING * (rules.next_leader is winner_leads)
        # A large win and a large loss lie as far apart as with no standing, which the race expects.
        large, sides = round(2 * self._swing), range(rules.sides)
        won = Result(side, [large * (s == side) for s in sides])
        lost = Result(None, [large * (s != side) for s in sides])
        span = self.chance(won, side) - self.chance(lost, side)
        self._scale = 2 * large * point_worth(rules) / (span or 1)
        self._now = self.chance(Result(None, [0] * rules.sides), side)

    def value(self, result: Result, side: int) -> int:
        # The margin breaks ties, so that a match that is all but decided is still played well.
        margin = outlook_of(result, side).lead
        return round(self._scale * (self.chance(result, side) - self._now)) + margin

    def chance(self, result: Result, side: int) -> float:
        """Of winning the match, between equal players, after a round that ends so."""
        totals = [total + gain for total, gain in zip(self._totals, result.points, strict=True)]
        if winners := self._rules.goal.winners(totals, 0, self._target):
            return side in winners
        needs = [
            max(0, self._target - total - self._lead * (each == result.winner))
            for each, total in enumerate(totals)
        ]
        return self._in_a_race(needs, side)

    def _in_a_race(self, needs: Sequence[float], side: int) -> float:
        odds = 0.0  # of each side against this one, summed
        for need in needs:
            ahead = need - needs[side]
            blur = _SPREAD * self._swing * (need + needs[side] + self._swing)
            edge = ahead / sqrt(ahead * ahead + blur)
            odds += (1 - edge) / (1 + edge)
        return 1 / odds
