"""The numbers that a seat has been seen to lack."""

from boneyard.core.drawing import Moment
from boneyard.core.moves import Action
from boneyard.core.tiles import Tile
from boneyard.games.chain.board import Chain
from boneyard.games.chain.rules import ChainView


def voids(view: ChainView, seat: int) -> list[int]:
    """The numbers that are on no bone in its hand, as its forced passes and draws have proved."""
    rules = view.rules

    def fitting(board: Chain) -> set[Tile]:
        return {play.tile for play in rules.plays(board, rules.tiles, seat)}

    lacking: set[Tile] = set()
    holds_a_new_bone = False  # drawn, and not yet shown to fit or not to
    stock = view.stock_size + sum(step.move is Action.DRAW for step in view.steps)
    for step in view.steps:
        if step.seat == seat and isinstance(step.move, Action):
            if holds_a_new_bone:
                lacking = set()
            if rules.refusal(step.board, step.move, Moment(True, stock, step.draws)):
                lacking |= fitting(step.board)
            holds_a_new_bone = step.move is Action.DRAW
        elif step.seat == seat and holds_a_new_bone:
            # If nothing else in the hand fitted, then it is the new bone that has been played.
            if not lacking.issuperset(fitting(step.board)):
                lacking = set()
            holds_a_new_bone = False
        stock -= step.move is Action.DRAW
    possible = {number for bone in rules.tiles if bone not in lacking for number in bone}
    return [] if holds_a_new_bone else sorted(set(range(rules.highest + 1)) - possible)
