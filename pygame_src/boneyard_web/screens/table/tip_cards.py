"""The tips, in words and on the table."""

from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard_web.screens.table.commands import Do, InTurn
from boneyard_web.screens.table.state import TableState
from boneyard_web.screens.table.tips import Topic
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import banner, button, icon_button

_RULES = {
    Topic.OPENING: phrase(
        "Opening with the high double earns a bonus of 25, paid only if you win."
    ),
    Topic.ENDS: phrase(
        "Ends that add up to 5 or 10 earn that sum as a bonus, paid only if you win."
    ),
    Topic.FROZEN: phrase(
        "The last 2 bones are frozen: nobody may draw them. If nothing fits, pass."
    ),
}


def tip_in_words(state: TableState) -> str:
    topic, drawing = state.tips.showing, state.view.rules.drawing
    if topic is not Topic.OFFER:
        return say(_RULES[topic]) if topic else ""
    if drawing.ends_turn:
        return _("Pick a tile for you when nothing fits?")
    if Action.DRAW in drawing.actions:
        return _("Draw and pass for you when nothing fits?")
    return _("Pass for you when nothing fits?")


def rule_card(state: TableState) -> Node:
    """Below the board. Its place is always there, so that a screen reader hears it."""
    topic, card = state.tips.showing, None
    if topic in _RULES:
        close = icon_button("close", _("Close"), Do.CLOSE_TIP)
        card = el("div.tip", el("p", tip_in_words(state)), close, key=topic)
    return el("div.tips", card, aria_live="polite")


def offer(state: TableState) -> Node | None:
    if state.tips.showing is not Topic.OFFER or state.game.is_finished or state.options.auto_draw:
        return None
    yes = button(_("Yes"), InTurn(Do.CLOSE_TIP, Do.ACCEPT_OFFER), style="primary")
    no = button(_("No thanks"), InTurn(Do.CLOSE_TIP, Do.DECLINE_OFFER))
    return el("div.offer", banner(tip_in_words(state), yes, no))
