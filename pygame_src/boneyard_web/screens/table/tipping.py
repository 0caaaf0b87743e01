"""Gives each tip once, and acts on the answer to the offer."""

from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.state import TableState
from boneyard_web.screens.table.tip_cards import tip_in_words
from boneyard_web.ui.text import _


def with_any_tip(state: TableState, kind: TableKind) -> TableState:
    """A lesson or a puzzle has none, and a table's own banner comes first."""
    saves = kind.context.saves
    topic = state.tips.due(state.game, saves.options)
    if not (topic and kind.dealer.may_autoplay) or kind.parts().banner:
        return state
    saves.preferences.learn(topic)
    state = state._replace(tips=state.tips.opened(topic))
    if saves.options.speaks:
        kind.context.announcer.announce(tip_in_words(state))
    return state


def answer_offer(kind: TableKind, *, is_accepted: bool) -> None:
    kind.context.dialogs.notify(_("You can change this under Options."))
    if is_accepted:
        kind.context.saves.preferences.change(auto_draw=True)
        kind.dealer.carry_on()
