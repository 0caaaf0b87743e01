"""Whose figures a screen is showing."""

from collections.abc import Callable

from boneyard_web.storage.saves import Saves
from boneyard_web.ui.markup import Node
from boneyard_web.ui.names import GUEST, shown
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import select


def player_choice(saves: Saves, player: str, change: Callable[[str], object]) -> Node | None:
    """A choice of player, where there is one."""
    names = [GUEST, *saves.household.players()]
    options = ((name, shown(name)) for name in names)
    return select(options, player, change, aria_label=_("Player")) if names[1:] else None


def looked_at(saves: Saves, chosen: str | None) -> str:
    """Whoever is playing, unless another has been chosen who is still there."""
    if chosen and chosen in (GUEST, *saves.household.players()):
        return chosen
    return saves.options.player or GUEST
