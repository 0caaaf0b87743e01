"""The three levels that do not search. They ask the rules, so they play any game."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from boneyard.core.moves import Action, Move, Play
from boneyard.core.scoring import Why
from boneyard.core.tiles import is_uniform
from boneyard.core.view import AnyView

Judge = Callable[[Any], Any]  # the merit of a play: a number, or a row of them in order of weight

_SEEN_BY_A_BEGINNER = 15  # the least count of the ends that it notices
_SEEN_BY_THE_GREEDY = 10  # the least award of any kind

# What medium makes of a play.
_POINT = 12  # for each point that is paid at once
_HELD_POINT = 2  # for each that is paid only with a win
_PIP = 2  # shed
_UNIFORM = 30  # a double or a triple has the fewest places to go
_OWN_FITS = (0, 30, 42, 48)  # by how many of its other tiles then fit
_UNSEEN_FIT = -5  # for each unseen tile that then fits


def best_looking(view: AnyView, random: Random, judge: Judge) -> Iterator[Move]:
    """None of them remembers who drew or passed. Only a tie is settled by lot."""
    best: tuple[Any, Move] | None = None
    for move in shuffled_plays(view, random):
        merit = None if isinstance(move, Action) else judge(move)
        if best is None or merit > best[0]:
            best = merit, move
        yield best[1]


def shuffled_plays(view: AnyView, random: Random) -> list[Move]:
    """The plays in a random order. With none, a pass if it is allowed, or else a draw."""
    plays = [move for move in view.legal_moves if not isinstance(move, Action)]
    return sorted(plays, key=lambda _: random.random()) or [view.legal_moves[-1]]


def beginner(view: AnyView) -> Judge:
    """Saves its doubles, and lays the first tile that leaves it another to play."""

    def merit(play: Play) -> tuple[int, ...]:
        can_go_on = _own_fits(view, play, view.rules.lay(view.board, play, view.seat)) > 0
        count = sum(award.points for award in view.awards_for(play) if award.why is Why.ENDS)
        score = count if count >= _SEEN_BY_A_BEGINNER else 0
        return score, not is_uniform(play.tile), can_go_on, -view.hand.index(play.tile)

    return merit


def greedy(view: AnyView) -> Judge:
    """Takes a good score or sheds its heaviest tile, with no thought for what follows."""
    return lambda play: (_points(view, play, _SEEN_BY_THE_GREEDY), view.rules.count([play.tile]))


def plain_judge(view: AnyView) -> Judge:
    """Looks one move ahead."""
    return partial(_merit, view)


def _merit(view: AnyView, play: Play) -> int:
    rules = view.rules
    board = rules.lay(view.board, play, view.seat)
    replies = rules.plays(board, view.unseen, rules.next_seat(view.seat))
    return (
        _points(view, play)
        + _PIP * rules.count([play.tile]) * bool(rules.block)  # only where a round can block
        + _UNIFORM * is_uniform(play.tile)
        + _OWN_FITS[min(_own_fits(view, play, board), len(_OWN_FITS) - 1)]
        + _UNSEEN_FIT * len({each.tile for each in replies})
    )


def _points(view: AnyView, play: Play, least: int = 0) -> int:
    """The merit of what it earns. An award of less than `least` goes unnoticed."""
    awards = (award for award in view.awards_for(play) if abs(award.points) >= least)
    points = sum(award.points * (_HELD_POINT if award.held else _POINT) for award in awards)
    return view.rules.goal.sign * points


def _own_fits(view: AnyView, play: Play, board: Any) -> int:
    """How many of its other tiles fit the board that the play leaves."""
    kept = [tile for tile in view.hand if tile != play.tile]
    return len({each.tile for each in view.rules.plays(board, kept, view.seat)})
