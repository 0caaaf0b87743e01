"""What a play on a train has that its rivals lack."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from boneyard.bots.reasons.clauses import Clause, excels, sheds, sheds_the_blank
from boneyard.bots.search.lookahead import Lookahead
from boneyard.core.moves import Action
from boneyard.core.phrases import Phrase, counted, phrase
from boneyard.games.trains.board import Car
from boneyard.games.trains.rules import TrainView
from boneyard.games.trains.runs import longest_run


class Facts(NamedTuple):
    unmarks: bool  # for the rest of the turn, whatever is drawn
    lays_two: bool  # a double, with a cover in hand
    is_own: bool
    run: int  # how many bones of the rest can follow on the seat's own train
    pips: int


def why_stuck(view: TrainView) -> Phrase:
    if view.board.uncovered is not None:
        return phrase("no bone in your hand covers the double")
    return phrase("no bone in your hand fits a train that is open to you")


def clauses(
    ahead: Lookahead, move: Car | Action, rivals: Sequence[Car | Action], _names: Sequence[str]
) -> list[Clause]:
    view = ahead.view
    if isinstance(move, Action) or len(view.hand) == 1:
        return []
    facts = facts_of(view, move)
    best_by = partial(excels, facts, [facts_of(view, rival) for rival in rivals])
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
    # A bone that is laid on the seat's own train is not lost to its run.
    is_longest = facts.run > 0 and best_by(lambda f: f.run + f.is_own)
    return [
        sheds_the_blank(view, move, rivals),
        (best_by(lambda f: f.unmarks), phrase("it takes the marker off your train")),
        (best_by(lambda f: f.lays_two), phrase("you can cover this double yourself")),
        (is_longest, run.given(count=facts.run)),
        (best_by(lambda f: f.pips), sheds(facts.pips)),
    ]


def facts_of(view: TrainView, move: Car | Action) -> Facts:
    seat, board = view.seat, view.board
    if isinstance(move, Action):
        return Facts(False, False, False, len(longest_run(view.hand, board.end(seat))), 0)
    after = view.rules.lay(board, move, seat)
    rest = [bone for bone in view.hand if bone != move.tile]
    is_own, needs_cover = move.train == seat, after.uncovered is not None
    covers = [bone for bone in rest if needs_cover and move.outer in bone]
    # A double on another train takes its cover out of the hand too.
    hands = [[bone for bone in rest if bone != cover] for cover in covers if not is_own]
    return Facts(
        unmarks=seat in board.marked - after.marked and (bool(covers) or not needs_cover),
        lays_two=bool(covers),
        is_own=is_own,
        run=max(len(longest_run(hand, after.end(seat))) for hand in hands or [rest]),
        pips=sum(move.tile),
    )
