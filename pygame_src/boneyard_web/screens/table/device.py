"""Reads what the table shows of things beyond the game."""

from boneyard_web.screens.context import Context
from boneyard_web.screens.table.state import Device, TableState
from boneyard_web.ui.names import GUEST


def device_for(context: Context, state: TableState) -> Device:
    game, unread = state.game, state.parts.unread
    player = game.setup.seats[game.view.seat].name or GUEST
    return Device(
        window=context.host.window(),
        hi_score=context.saves.household.hi_score(player) if game.has_hi_score else 0,
        has_keyboard=context.host.has_keyboard,
        has_forced_colours=context.host.has_forced_colours(),
        has_messages=context.has_messages and not game.is_watched,
        unread=context.unread() if unread is None else unread,
        trouble=context.saves.trouble,
        may_erase=game.is_finished and context.persistence.warns_at(game.fingerprint),
    )
