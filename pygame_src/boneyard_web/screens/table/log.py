"""The moves so far, in words, as a screen reader hears them."""

from collections.abc import Sequence

from boneyard.core.view import AnyView
from boneyard_web.games.narration import describe, ending
from boneyard_web.play.seat_names import Name
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _


def log_lines(view: AnyView, names: Sequence[Name], known: Sequence[Node] = ()) -> tuple[Node, ...]:
    """The `known` lines are kept: wording them all again would be felt in a long game."""
    new = enumerate(view.steps[len(known) :], start=len(known))
    return *known, *(el("p", describe(view, step, names), key=str(n)) for n, step in new)


def log(state: TableState) -> Node:
    close = el("p", ending(state.view, state.names), key="end") if state.game.is_finished else None
    # Keyed by the deal, so that the next round's log is not read out as news.
    key = state.game.fingerprint
    return el("div.log", state.log, close, role="log", aria_label=_("Moves"), key=key)
