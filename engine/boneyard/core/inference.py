"""What the whole table can tell from the moves. Each answer is the same from every seat."""

from typing import Any

from boneyard.core.drawing import Moment
from boneyard.core.moves import Action
from boneyard.core.tiles import Tile
from boneyard.core.view import AnyView


def lacking(view: AnyView, seat: int) -> set[Tile]:
    """Tiles that are not in that seat's hand, as its forced passes and draws have proved."""
    rules = view.rules

    def fitting(board: Any) -> set[Tile]:
        return {play.tile for play in rules.plays(board, rules.tiles, seat)}

    lacks: set[Tile] = set()
    holds_a_new_tile = False  # drawn, and not yet shown to fit or not to
    stock = view.stock_size + sum(step.move is Action.DRAW for step in view.steps)
    for step in view.steps:
        if step.seat == seat and isinstance(step.move, Action):
            if holds_a_new_tile:
                lacks = set()
            if rules.refusal(step.board, step.move, Moment(True, stock, step.draws)):
                lacks |= fitting(step.board)
            holds_a_new_tile = step.move is Action.DRAW
        elif step.seat == seat and holds_a_new_tile:
            # If nothing else in the hand fitted, then it is the new tile that has been played.
            if not lacks.issuperset(fitting(step.board)):
                lacks = set()
            holds_a_new_tile = False
        stock -= step.move is Action.DRAW
    return set() if holds_a_new_tile else lacks


def is_closed(view: AnyView) -> bool:
    """Every tile that would fit is on the table."""
    return not any(_wanted(view, seat) for seat in range(view.rules.players))


def is_dead_end(view: AnyView) -> bool:
    """No tile will be laid again, so each move that is left is the only legal one."""
    if view.rules.drawing.why_not_draw(Moment(False, view.stock_size, 0)) is None:
        return is_closed(view)  # or else what fits may yet be drawn
    wanted = ((seat, _wanted(view, seat)) for seat in range(view.rules.players))
    return not any(tiles and not tiles <= lacking(view, seat) for seat, tiles in wanted)


def _wanted(view: AnyView, seat: int) -> set[Tile]:
    """The tiles off the table that a seat could lay, even if passes were to mark every train."""
    rules, board = view.rules, view.board
    for each in range(rules.players):
        board = rules.without_playing(board, Action.PASS, each)
    return {play.tile for play in rules.plays(board, view.hand + view.unseen, seat)}
