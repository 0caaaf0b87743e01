"""What a table calls out in its own words: a feat, the end of a round, or a whitewash."""

from boneyard.core.phrases import phrase
from boneyard.core.scoring import Award, Why
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.emblems import badge, colours
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import say
from boneyard_web.ui.widgets import signed

_CALLS = {
    Why.FIRST_PASS: phrase("¡Pase de salida!"),
    Why.PASE_CORRIDO: phrase("¡Pase corrido!"),
    Why.CAPICUA: phrase("¡Capicúa!"),
    Why.CARROCA: phrase("Carroça!"),
    Why.LA_E_LO: phrase("Lá-e-lô!"),
    Why.CRUZADA: phrase("Cruzada!"),
}


def calls(state: TableState) -> Node | None:
    """Over the board, until play has gone round. The log and the result say as much in words."""
    view = state.view
    recent = view.steps[-1:] if view.outcome else view.steps[-view.rules.players :]
    feats = [award for step in recent for award in step.awards if award.why in _CALLS]
    called = [_feat(state, award) for award in feats]
    if view.outcome and view.rules.calls and not feats:
        called.append(el("p", say(view.rules.calls[view.outcome.reason != "out"])))
    if whitewash := of_the_match(state):
        called = [el("p", whitewash)]
    return el("div.calls", called, aria_hidden="true") if called else None


def of_the_match(state: TableState) -> str:
    game, goal = state.game, state.view.rules.goal
    if game.winners and not game.abandoned:
        return say(goal.when_won) if goal.when_won else ""
    is_wiped = any(state.view.points) and not any(game.totals)
    return say(goal.when_wiped) if goal.when_wiped and is_wiped else ""


def _feat(state: TableState, award: Award) -> Node:
    emblem, words = state.names[award.seat].emblem, say(_CALLS[award.why])
    return el(
        "p", badge(emblem), words, el("b", signed(award.points)), key=words, css=colours(emblem)
    )
