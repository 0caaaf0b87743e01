"""Ranks every legal move, and says what the one that was made gave away."""

from collections.abc import Generator, Hashable, Iterable, Sequence
from typing import NamedTuple

from boneyard.bots import Bot
from boneyard.bots.expert import difference, race
from boneyard.bots.search.aim import point_worth
from boneyard.bots.search.lookahead import Lookahead, Trials
from boneyard.coach.reasons import explain
from boneyard.coach.trials import DEALS_FOR_A_CHANCE, SEED, Worth, fill_up, lookahead, total
from boneyard.core.moves import Action, Move
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.view import AnyView

_DEALS_FOR_A_VERDICT = 600
_FAVOURITES = 3
_USUAL_GAP = 100  # between two moves, in the units of aim.value

# A mistake gives away at least so much, and lags by so many standard errors.
_LEAST_CHANCE = 0.05  # in a game of one round
_LEAST_WORTH = 60  # in a match, in the units of aim.value: 3 points in most games
_CONFIDENCE = 3


class Rated(NamedTuple):
    move: Move
    worth: Worth
    is_mistake: bool = False


class Verdict(NamedTuple):
    """How good a move was, given only what its player could know."""

    played: Rated
    ranking: tuple[Rated, ...]  # every legal move, the best first
    # What easy, medium and expert would give away here. None, if there was no real choice.
    levels: tuple[Worth, ...] | None = None
    reason: Phrase | None = None  # for the best move, after a mistake

    @property
    def best(self) -> Rated:
        return self.ranking[0]

    @property
    def given_away(self) -> Worth:
        return _given_away(self.best, self.played)


def judge(view: AnyView, played: Move, names: Sequence[str]) -> Generator[None, None, Verdict]:
    """Rate the move that was played. It pauses after each small piece of work."""
    ahead = lookahead(view)
    yield None
    yield from ahead.prepare()
    candidates = {trials.move: trials for trials in ahead.candidates()}
    if played not in candidates:
        raise IllegalMoveError(phrase("{move} is not one of the legal moves", move=str(played)))
    if len(different := _afresh(candidates.values())) == 1:
        yield from fill_up(ahead, different, DEALS_FOR_A_CHANCE)
        worth = _worth(different[0])
        return Verdict(Rated(played, worth), tuple(Rated(move, worth) for move in candidates))
    for leader in race(ahead):  # noqa: B007
        yield None
    noted = played, Bot("medium", SEED).choose(view), leader.move
    ratings = yield from _compare(ahead, different, [candidates[move] for move in noted])
    places = {choice: place for place, choice in enumerate(ratings)}
    order = sorted(candidates, key=lambda move: (places[candidates[move].choice], move != played))
    rated = {move: ratings[candidates[move].choice]._replace(move=move) for move in order}
    best = rated[order[0]]
    plays = [move for move in order if not isinstance(move, Action)] or order
    easy = total([_given_away(best, rated[move]) for move in plays]).over(len(plays))
    levels = easy, *(_given_away(best, rated[move]) for move in noted[1:])
    reason = explain(ahead, best.move, [played], names) if rated[played].is_mistake else None
    return Verdict(rated[played], tuple(rated.values()), levels, reason)


def _compare(
    ahead: Lookahead, heat: list[Trials], noted: Sequence[Trials]
) -> Generator[None, None, dict[Hashable, Rated]]:
    """Rate each move against the expert's, which is the last of `noted`. The best comes first.

    Where there are many, a heat of a few deals picks the favourites. Those and the noted moves
    are then tried in a final, on fresh deals.
    """
    doubts = {trials.choice: ahead.doubt(trials, rank) for rank, trials in enumerate(heat)}
    experts, has_heat = noted[-1].choice, len(heat) > _FAVOURITES + 1
    if has_heat:
        yield from fill_up(ahead, heat, DEALS_FOR_A_CHANCE)
        heat.sort(
            key=lambda trials: doubts[trials.choice] * len(trials.values) - sum(trials.values)
        )
    final = _afresh([*(heat[:_FAVOURITES] if has_heat else heat), *noted])
    yield from fill_up(ahead, final, _DEALS_FOR_A_VERDICT, 1 if has_heat else 2)
    stages = [{trials.choice: trials for trials in stage} for stage in (final, heat)]
    last = {choice: stages[choice not in stages[0]] for choice in doubts}
    gains = {
        choice: _gain(ahead.view, stage[choice], stage[experts], doubts[experts] - doubts[choice])
        for choice, stage in last.items()
    }
    best = max(stages[0], key=lambda choice: gains[choice][0])
    gains = {choice: min(gain, gains[best]) for choice, gain in gains.items()}

    def rated(choice: Hashable) -> Rated:
        stage, (chance, points) = last[choice], _worth(stages[0][experts]).plus(gains[choice][1])
        is_mistake = _is_mistake(ahead.view, gains[best][1].minus(gains[choice][1]))
        gap, error = difference(stage[best], stage[choice])
        worth = Worth(min(max(chance, 0), 1), points)
        return Rated(stage[choice].move, worth, is_mistake and gap > _CONFIDENCE * error)

    order = sorted(gains, key=lambda choice: (-gains[choice][0], choice != best))
    return {choice: rated(choice) for choice in order}


def _afresh(moves: Iterable[Trials]) -> list[Trials]:
    """Empty trials for each distinct choice among the moves."""
    return list({each.choice: Trials(each.move, each.choice) for each in moves}.values())


def _worth(trials: Trials) -> Worth:
    return Worth(trials.chance, trials.points)


def _gain(view: AnyView, one: Trials, other: Trials, expected: int) -> tuple[float, Worth]:
    """How much better one move is, first in the units of aim.value.

    The noisier the trials, the more weight goes to the gap that was `expected` before them.
    """
    gap, error = difference(one, other)
    trust = _USUAL_GAP**2 / (_USUAL_GAP**2 + error * error)
    chance, points = _worth(one).minus(_worth(other))
    guess = (1 - trust) * expected
    guessed_points = guess / point_worth(view.rules) if view.rules.target else 0
    return trust * gap + guess, Worth(trust * chance, trust * points + guessed_points)


def _is_mistake(view: AnyView, lost: Worth) -> bool:
    if view.rules.target:
        return lost.points * point_worth(view.rules) >= _LEAST_WORTH
    return lost.chance >= _LEAST_CHANCE


def _given_away(best: Rated, made: Rated) -> Worth:
    chance, points = best.worth.minus(made.worth)
    return Worth(max(chance, 0), max(points, 0))
