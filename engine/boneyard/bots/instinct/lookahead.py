"""The lookahead in games for which an instinct has been fitted.

The trials see far, but by a crude policy and through much luck. The instinct has neither fault, but
only glances. So a move is judged by the two together.
"""

from collections.abc import Hashable, Iterator
from functools import cache
from random import Random
from typing import Any, cast

from boneyard.bots.instinct.fitted import classic, cuban, fives
from boneyard.bots.instinct.network import Network
from boneyard.bots.instinct.reading import Reading
from boneyard.bots.models.chain import ChainModel
from boneyard.bots.reasons.clauses import paid_at_once
from boneyard.bots.search.aim import point_worth
from boneyard.bots.search.lookahead import Trials
from boneyard.bots.search.shared_board import SharedBoardLookahead
from boneyard.games.chain.board import Join
from boneyard.games.chain.rules import ChainRules, ChainView
from boneyard.games.chain.variants import CLASSIC, CUBAN, FIVES

_FITTED = (CLASSIC, classic.WEIGHTS), (FIVES, fives.WEIGHTS), (CUBAN, cuban.WEIGHTS)
_GLANCE_WORK = 1000

_network = cache(Network)


def weights_for(rules: ChainRules) -> str | None:
    """Only where a round is played and scored just as it was in the fitting."""
    return next((weights for each, weights in _FITTED if _round_of(each) == _round_of(rules)), None)


def _round_of(rules: ChainRules) -> tuple[Any, ...]:
    table = rules.highest, rules.players, rules.teams, rules.hand_size, rules.arms, rules.drawing
    return *table, rules.counting, rules.feats, rules.going_out, rules.block, rules.is_for_points


class InstinctLookahead(SharedBoardLookahead):
    def __init__(self, view: ChainView, random: Random, weights: str) -> None:
        self._chain, self._weights = ChainModel(cast(ChainRules, view.rules)), weights
        super().__init__(view, random, self._chain)
        self._worths: dict[Hashable, int] = {}

    def prepare(self) -> Iterator[None]:
        yield from super().prepare()
        view, reading = self.view, Reading(self.view, self._chain)
        for trials in super().candidates() if view.hand[1:] else ():
            if isinstance(play := trials.move, Join) and trials.choice not in self._worths:
                yield None
                self._other_work += _GLANCE_WORK
                table, suits = reading.facts_of(play)
                paid = paid_at_once(view, play)
                worth = _network(self._weights, len(table), len(suits[0])).worth(table, suits)
                self._worths[trials.choice] = worth + paid * point_worth(view.rules)

    def candidates(self) -> list[Trials]:
        return sorted(super().candidates(), key=lambda trials: self.doubt(trials, 0))

    def doubt(self, trials: Trials, _rank: int) -> int:
        return max(self._worths.values()) - self._worths[trials.choice] if self._worths else 0
