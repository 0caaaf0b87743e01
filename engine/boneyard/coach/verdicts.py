"""Ranks every legal move, and says what the one that was made gave away."""

from collections.abc import Generator, Hashable, Iterable, Sequence
from typing import NamedTuple

from boneyard.bots import Bot, pick_any
from boneyard.bots.expert import difference, race
from boneyard.bots.search.lookahead import Lookahead, Trials
from boneyard.coach.reasons import explain
from boneyard.coach.trials import (
    DEALS_FOR_A_FIGURE,
    SEED,
    fill_up,
    lookahead,
    measure,
    unit,
    worth_of,
)
from boneyard.core.moves import Action, Move
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.view import AnyView

_DEALS_FOR_A_VERDICT = 600
_FAVOURITES = 3
_USUAL_GAP = 100  # between two moves, on the scale of aim.value

# A mistake gives away at least so much, and lags by so many standard errors.
_LEAST_CHANCE = 0.05
_LEAST_FOR_POINTS = 60  # on the scale of aim.value: 3 points in most games
_CONFIDENCE = 3


class Rated(NamedTuple):
    move: Move
    worth: float  # in the game's measure: see trials.py
    is_mistake: bool = False


class Verdict(NamedTuple):
    """How good a move was, given only what its player could know."""

    played: Rated
    ranking: tuple[Rated, ...]  # every legal move: the best first, and the mistakes last
    # What each of the YARDSTICKS would give away here. None, if there was no real choice.
    levels: tuple[float, ...] | None = None
    reason: Phrase | None = None  # for the best move, after a mistake

    @property
    def best(self) -> Rated:
        return self.ranking[0]

    @property
    def given_away(self) -> float:
        return _given_away(self.best, self.played)

    @property
    def standing(self) -> float:
        """The worth after the move, which only a mistake lowers."""
        return self.best.worth - self.given_away


def judge(view: AnyView, played: Move, names: Sequence[str]) -> Generator[None, None, Verdict]:
    """Rate the move that was played. It pauses after each small piece of work."""
    ahead = lookahead(view)
    yield None
    yield from ahead.prepare()
    candidates = {trials.move: trials for trials in ahead.candidates()}
    if played not in candidates:
        raise IllegalMoveError(phrase("{move} is not one of the legal moves", move=str(played)))
    if len(different := _afresh(candidates.values())) == 1:
        yield from fill_up(ahead, different, DEALS_FOR_A_FIGURE)
        worth = worth_of(view, different[0])
        return Verdict(Rated(played, worth), tuple(Rated(move, worth) for move in candidates))
    for leader in race(ahead):  # noqa: B007
        yield None
    # Only finalists are tried enough to show a mistake. So with more moves than a final holds,
    # one is picked to stand for random play.
    plays: list[Move] = [move for move in candidates if not isinstance(move, Action)]
    at_random = [pick_any(view, SEED)] if _has_heat(different) else plays
    medium, expert = Bot("medium", SEED).choose(view), leader.move
    noted = [candidates[move] for move in (played, *at_random, medium, expert)]
    ratings = yield from _compare(ahead, different, noted)
    places = {choice: place for place, choice in enumerate(ratings)}
    order = sorted(candidates, key=lambda move: (places[candidates[move].choice], move != played))
    rated = {move: ratings[candidates[move].choice]._replace(move=move) for move in order}
    best = rated[order[0]]
    levels = tuple(
        sum(_given_away(best, rated[move]) for move in moves) / len(moves)
        for moves in (at_random, [medium], [expert])
    )
    reason = explain(ahead, best.move, [played], names) if rated[played].is_mistake else None
    return Verdict(rated[played], tuple(rated.values()), levels, reason)


def _compare(
    ahead: Lookahead, heat: list[Trials], noted: Sequence[Trials]
) -> Generator[None, None, dict[Hashable, Rated]]:
    """Rate each move against the expert's, which is the last of `noted`. The best comes first.

    Where there are many, a heat of a few deals picks the favourites. Those and the noted moves
    are then tried in a final, on fresh deals.
    """
    view, rules = ahead.view, ahead.view.rules
    doubts = {trials.choice: ahead.doubt(trials, rank) for rank, trials in enumerate(heat)}
    experts, has_heat = noted[-1].choice, _has_heat(heat)
    if has_heat:
        yield from fill_up(ahead, heat, DEALS_FOR_A_FIGURE, aim=measure)
        heat.sort(
            key=lambda trials: doubts[trials.choice] * len(trials.values) - sum(trials.values)
        )
    final = _afresh([*(heat[:_FAVOURITES] if has_heat else heat), *noted])
    yield from fill_up(ahead, final, _DEALS_FOR_A_VERDICT, 1 if has_heat else 2, measure)
    stages = [{trials.choice: trials for trials in stage} for stage in (final, heat)]
    last = {choice: stages[choice not in stages[0]] for choice in doubts}
    usual = worth_of(view, stages[0][experts])

    def worth(choice: Hashable) -> float:
        expected = doubts[experts] - doubts[choice]
        found = usual + _gain(last[choice][choice], last[choice][experts], expected) / unit(rules)
        return found if rules.is_for_points else min(max(found, 0), 1)

    best = max([experts, *stages[0]], key=worth)
    least = _LEAST_FOR_POINTS / unit(rules) if rules.is_for_points else _LEAST_CHANCE

    def rated(choice: Hashable) -> Rated:
        stage, own = last[choice], min(worth(choice), worth(best))
        gap, error = difference(stage[best], stage[choice])
        is_mistake = worth(best) - own >= least and gap > _CONFIDENCE * error
        return Rated(stage[choice].move, own, is_mistake)

    ratings = {choice: rated(choice) for choice in (best, *doubts)}
    return dict(sorted(ratings.items(), key=lambda each: (each[1].is_mistake, -each[1].worth)))


def _has_heat(moves: Sequence[Trials]) -> bool:
    return len(moves) > _FAVOURITES + 1


def _afresh(moves: Iterable[Trials]) -> list[Trials]:
    """Empty trials for each distinct choice among the moves."""
    return list({each.choice: Trials(each.move, each.choice) for each in moves}.values())


def _gain(one: Trials, other: Trials, expected: int) -> float:
    """How much better one move is, on the scale of aim.value.

    The noisier the trials, the more weight goes to the gap that was `expected` before them.
    """
    gap, error = difference(one, other)
    trust = _USUAL_GAP**2 / (_USUAL_GAP**2 + error * error)
    return trust * gap + (1 - trust) * expected


def _given_away(best: Rated, made: Rated) -> float:
    """Any lesser gap may be noise, and the best of several noisy figures is always too high."""
    return best.worth - made.worth if made.is_mistake else 0.0
