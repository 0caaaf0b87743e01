"""The numbers that a seat has been seen to lack."""

from boneyard.core.drawing import Moment
from boneyard.core.moves import Action
from boneyard.games.chain.rules import ChainView


def voids(view: ChainView, seat: int) -> list[int]:
    """The numbers that are on no bone in its hand, as its forced passes and draws have proved."""
    lacking: set[int] = set()
    holds_a_new_bone = False  # drawn, and not yet shown to fit or not to
    stock = view.stock_size + sum(step.move is Action.DRAW for step in view.steps)
    for step in view.steps:
        if step.seat == seat and isinstance(step.move, Action):
            if holds_a_new_bone:
                lacking = set()
            if view.rules.drawing.refusal(step.move, Moment(True, stock, step.draws)):
                lacking |= {end.number for end in step.board.ends}
            holds_a_new_bone = step.move is Action.DRAW
        elif step.seat == seat and holds_a_new_bone:
            # If nothing else in the hand fitted, then it is the new bone that has been played.
            if not lacking.issuperset(end.number for end in step.board.ends):
                lacking = set()
            holds_a_new_bone = False
        stock -= step.move is Action.DRAW
    return [] if holds_a_new_bone else sorted(lacking)
