"""Opens the table's dialogs."""

from collections.abc import Callable

from boneyard_web.screens.table.commands import Open
from boneyard_web.screens.table.fair_deal import open_fair_deal
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.menus import SHEETS
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.text import say


def open_dialog(dialog: Open, kind: TableKind, state: Callable[[], TableState]) -> None:
    context = kind.context
    match dialog:
        case Open.OPTIONS:
            context.open_options(kind.dealer.carry_on)
        case Open.PLAYERS:
            kind.open_players()
        case Open.MESSAGES:
            kind.open_messages()
        case Open.FAIR_DEAL if why := state().parts.fairness:
            open_fair_deal(context.dialogs, kind.dealer, why)
        case Open.SHARING if played := kind.dealer.finished_round():
            context.share(played, kind.game.view.seat)
        case Open.KEEPING_GAMES:
            context.persistence.explain()
        case _ if dialog in SHEETS:
            title, body, style = SHEETS[dialog]
            context.dialogs.open(say(title), lambda: body(state()), style)
