"""The buttons by the hand."""

from boneyard.core.drawing import Moment
from boneyard.core.moves import Action
from boneyard.core.view import AnyView
from boneyard_web.games.commands import Attempt
from boneyard_web.play.snapshot import Undo
from boneyard_web.screens.table.commands import Do, Intent
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.markup import Child, Node, aria, el
from boneyard_web.ui.text import _, in_context, say, with_markup
from boneyard_web.ui.widgets import button, icon_button, signed


def actions(state: TableState, *, stuck: bool) -> Node:
    game, view = state.game, state.view
    offered = view.rules.drawing.actions if view.rules.is_classic else [_next_action(view)]
    moves = (_move(state, action, stuck=stuck) for action in offered)
    undo = icon_button(
        "undo", _("Undo"), Intent.UNDO, aria_disabled=aria(game.undo is not Undo.READY)
    )
    helps = (
        icon_button("cover", _("Cover"), Do.COVER) if game.can_cover else undo,
        icon_button("hint", _("Hint"), Intent.HINT, aria_disabled=aria(not game.may_move)),
    )
    return el(
        "div.actions",
        icon_button("sort", _("Sort"), Do.SORT, aria_pressed=aria(state.is_sorted)),
        state.handling.aids(),
        helps if state.offers_help else state.parts.buttons,
        el("div.moves", state.handling.buttons(), moves),
    )


def takes_focus(state: TableState) -> bool:
    """Whether Draw or Pass gets the focus when nothing fits. A repeated Enter must not pass."""
    view = state.view
    return view.rules.is_classic or not (view.draws and Action.PASS in view.legal_moves)


def price_of_a_draw(view: AnyView) -> int:
    return view.rules.drawing.cost(Action.DRAW, _when_stuck(view).draws)


def _when_stuck(view: AnyView) -> Moment:
    return Moment(False, view.stock_size, view.draws if view.turn == view.seat else 0)


def _next_action(view: AnyView) -> Action:
    """The one that is legal now, or would be if nothing fitted."""
    if Action.STOP in view.legal_moves:
        return Action.STOP
    return Action.PASS if view.rules.drawing.why_not_draw(_when_stuck(view)) else Action.DRAW


def _move(state: TableState, action: Action, *, stuck: bool) -> Node:
    view, drawing = state.view, state.view.rules.drawing
    is_legal = state.game.may_move and action in view.legal_moves
    is_advised = state.hint is not None and state.hint.move is action
    names = {Action.PASS: _("Pass"), Action.STOP: _("Stop")}
    draw = _("Pick Tile") if drawing.ends_turn else say(in_context("a move", "Draw"))
    name = names.get(action, draw)
    label: Child = name
    if cost := drawing.cost(action, _when_stuck(view).draws):
        label = with_markup(_("{move} {cost}"), move=name, cost=el("b.cost", signed(-cost)))
    # So that a repeated Draw never passes, Pass lies beside the place where Draw was.
    keeps_clear = (
        action is Action.PASS and Action.DRAW in drawing.actions and not view.rules.is_classic
    )
    return button(
        label,
        Attempt(action),
        style="primary" if is_legal and (stuck or is_advised) else "",
        key=action,
        aria_disabled=aria(not is_legal),
        data_move=action if is_legal else None,
        data_rest=stuck and is_legal and takes_focus(state),
        data_aside=keeps_clear,
    )
