"""The two levels that do not search. They ask the rules, so they play any game."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from boneyard.core.moves import Action, Move, Play
from boneyard.core.tiles import is_uniform
from boneyard.core.view import AnyView

Judge = Callable[[Any], float]  # the merit of a play

# What medium makes of a play.
_POINT = 12  # for each point that is paid at once
_HELD_POINT = 2  # for each that is paid only with a win
_PIP = 2  # shed
_UNIFORM = 30  # a double or a triple has the fewest places to go
_OWN_FITS = (0, 30, 42, 48)  # by how many of its other tiles then fit
_UNSEEN_FIT = -5  # for each unseen tile that then fits


def easy(view: AnyView, random: Random) -> Iterator[Move]:
    """Any tile that fits."""
    yield _shuffled(view, random)[0]


def medium(view: AnyView, random: Random, judge: Judge) -> Iterator[Move]:
    """The play that looks best one move ahead. It does not remember who drew or passed."""
    best: tuple[float, Move] | None = None
    for move in _shuffled(view, random):
        merit = 0 if isinstance(move, Action) else judge(move)
        if best is None or merit > best[0]:
            best = merit, move
        yield best[1]


def _shuffled(view: AnyView, random: Random) -> list[Move]:
    """The plays in a random order. With none, a pass if it is allowed, or else a draw."""
    plays = [move for move in view.legal_moves if not isinstance(move, Action)]
    return sorted(plays, key=lambda _: random.random()) or [view.legal_moves[-1]]


def plain_judge(view: AnyView) -> Judge:
    return partial(_merit, view)


def _merit(view: AnyView, play: Play) -> int:
    rules = view.rules
    board = rules.lay(view.board, play, view.seat)
    kept = [tile for tile in view.hand if tile != play.tile]
    own = len({each.tile for each in rules.plays(board, kept, view.seat)})
    unseen = len(
        {each.tile for each in rules.plays(board, view.unseen, rules.next_seat(view.seat))}
    )
    awards = view.awards_for(play)
    points = sum(award.points * (_HELD_POINT if award.held else _POINT) for award in awards)
    return (
        rules.goal.sign * points
        + _PIP * rules.count([play.tile]) * bool(rules.block)  # only where a round can block
        + _UNIFORM * is_uniform(play.tile)
        + _OWN_FITS[min(own, len(_OWN_FITS) - 1)]
        + _UNSEEN_FIT * unseen
    )
