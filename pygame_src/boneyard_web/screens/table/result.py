"""The end of a round: who won, every hand, and the score line by line."""

from boneyard_web.games.narration import ending
from boneyard_web.games.panels import open_hands
from boneyard_web.screens.table.commands import Do, Open
from boneyard_web.screens.table.intents import new_game_label
from boneyard_web.screens.table.scoring import score_lines
from boneyard_web.screens.table.state import TableState
from boneyard_web.screens.table.status import headline
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, icon_button


def result_panel(state: TableState) -> Node:
    game, view, lines = state.game, state.view, score_lines(state)
    onward = new_game_label(state) if game.is_over else _("Next round")
    return el(
        "section.result",
        el("header", el("h2", headline(state)), el("p.muted", _how_it_ended(state))),
        el(
            "div.scroll.summed" if lines else "div.scroll",
            open_hands(view, state.names),
            lines,
            tabindex=0,
            role="group",
            aria_label=_("Hands and score"),
        ),
        _erasure_warning() if state.device.may_erase else None,
        el(
            "div.buttons",
            icon_button("share", _("Share"), Open.SHARING) if view.outcome else None,
            button(_("Review"), Do.REVIEW) if view.outcome else None,
            button(onward, Do.DEAL_AGAIN, style="primary", data_rest=True),
        ),
        aria_label=_("Result"),
        data_won=any(map(game.is_ours, game.winners)),
    )


def _how_it_ended(state: TableState) -> str:
    """The last round of a match may go to a side that loses it."""
    winners, outcome, how = state.game.winners, state.view.outcome, ending(state.view, state.names)
    if winners and outcome and outcome.winner not in winners:
        return " ".join([how, _("The totals decide.")])
    return how


def _erasure_warning() -> Node:
    text = el("p", _("After a week away, this browser may erase your games and scores."))
    return el("div.erasure", text, button(_("Keep them"), Open.KEEPING_GAMES, style="quiet"))
