"""The expert races its moves against each other, in the same deals, dropping those that lag."""

from collections.abc import Iterator
from math import sqrt
from random import Random

from boneyard.bots.families import lookahead_for
from boneyard.bots.limit import USUAL_LIMIT, Limit
from boneyard.bots.search.lookahead import Lookahead, Trials
from boneyard.core.moves import Action, Move
from boneyard.core.view import AnyView

_MOST_PLAYS = 10
_FIRST_LAP = 24  # deals
_CONFIDENCE = 2.3  # standard errors by which a move must lag to be dropped early

# In the units of aim.value, where a win in a game of one round is worth 1000.
_TOO_SMALL_TO_MATTER = 3
_FULL_LUCK = 400  # between a move's best deal and its worst
_SURPRISE = 1000  # one such deal is always allowed for, lest a short run of luck look certain


def expert(view: AnyView, random: Random, limit: Limit) -> Iterator[Move]:
    best = view.legal_moves[0]
    yield best
    ahead = lookahead_for(view, random)
    for _ in ahead.prepare():
        yield best
    for leader in race(ahead, limit):
        yield leader.move


def race(ahead: Lookahead, limit: Limit = USUAL_LIMIT) -> Iterator[Trials]:
    """The leader so far, again and again, until one move is left or the work is spent."""
    runners, budget = _entrants(ahead), limit.work(ahead.budget)
    doubts = {runner.move: ahead.doubt(runner, rank) for rank, runner in enumerate(runners)}
    entered, deals, lap_ends = len(runners), 0, _FIRST_LAP
    yield runners[0]
    while len(runners) > 1 and (ahead.work < budget or not deals):
        for _ in ahead.try_out(runners):
            yield runners[0]
        deals += 1
        if deals < lap_ends and ahead.work < budget:
            continue
        lap_ends += lap_ends // 3
        # The policy's opinion counts only as far as luck blurs the trials.
        luck = min(1, (max(runners[0].values) - min(runners[0].values)) / _FULL_LUCK)
        handicaps = {move: round(doubt * luck) for move, doubt in doubts.items()}
        runners.sort(key=lambda runner: handicaps[runner.move] * deals - sum(runner.values))
        # The field halves with each quarter of the budget, so that the best get the most deals.
        places = max(2, -(-entered >> (4 * ahead.work // budget)))
        leader, *others = runners[:places]
        runners = [leader]
        for other in others:
            gap, error = difference(leader, other)
            gap += handicaps[other.move] - handicaps[leader.move]
            if gap + _TOO_SMALL_TO_MATTER < _CONFIDENCE * error:
                runners.append(other)
            yield leader


def difference(one: Trials, other: Trials) -> tuple[float, float]:
    """How much better one move did than another in the same deals, and the standard error."""
    gaps = [a - b for a, b in zip(one.values, other.values, strict=True)]
    deals, total = len(gaps), sum(gaps)
    spread = sum([gap * gap for gap in gaps]) - total * total / deals + _SURPRISE * _SURPRISE
    return total / deals, sqrt(spread) / deals


def _entrants(ahead: Lookahead) -> list[Trials]:
    """The most promising plays, one of each that differ, and any draw or pass."""
    different = list({trials.choice: trials for trials in ahead.candidates()}.values())
    return [
        trials
        for rank, trials in enumerate(different)
        if rank < _MOST_PLAYS or isinstance(trials.move, Action)
    ]
