"""What a play on a train has that its rivals lack."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from boneyard.coach.clauses import Clause, excels, sheds
from boneyard.core.moves import Action
from boneyard.core.phrases import counted, phrase
from boneyard.games.trains.board import Car
from boneyard.games.trains.rules import TrainView
from boneyard.games.trains.runs import longest_run


class _Facts(NamedTuple):
    unmarks: bool
    lays_two: bool  # a double, with a cover in hand
    is_own: bool
    run: int  # how many bones of the rest can follow on the seat's own train
    pips: int


def clauses(view: TrainView, move: Car | Action, rivals: Sequence[Car | Action]) -> list[Clause]:
    if isinstance(move, Action):
        return []
    facts = _facts(view, move)
    best_by = partial(excels, facts, [_facts(view, rival) for rival in rivals])
    if facts.is_own:
        run = counted(
            "{count} more of your bones can follow it on your train",
            "{count} more of your bones can follow it on your train",
        )
    else:
        run = counted(
            "it keeps {count} bone for your own train",
            "it keeps a run of {count} bones for your own train",
        )
    keeps = run.given(count=facts.run) if facts.run else None
    return [
        (best_by(lambda f: f.unmarks), phrase("it takes the marker off your train")),
        (best_by(lambda f: f.lays_two), phrase("you can cover this double yourself")),
        (best_by(lambda f: f.run), keeps),
        (best_by(lambda f: f.pips), sheds(facts.pips)),
    ]


def _facts(view: TrainView, move: Car | Action) -> _Facts:
    seat, board = view.seat, view.board
    if isinstance(move, Action):
        return _Facts(False, False, False, len(longest_run(view.hand, board.end(seat))), 0)
    after = view.rules.lay(board, move, seat)
    rest = [bone for bone in view.hand if bone != move.tile]
    return _Facts(
        unmarks=seat in board.marked - after.marked,
        lays_two=after.uncovered is not None and any(move.outer in bone for bone in rest),
        is_own=move.train == seat,
        run=len(longest_run(rest, after.end(seat))),
        pips=sum(move.tile),
    )
