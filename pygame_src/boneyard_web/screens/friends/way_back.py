"""Where leaving a table with friends leads."""

from boneyard.core.phrases import phrase
from boneyard_web.screens.context import Context
from boneyard_web.screens.table.parts import WayBack


def way_back(context: Context) -> WayBack:
    """To the room that the person came from, or else home."""
    before = context.came_from or ""
    return WayBack(before, phrase("Back to the room")) if before.startswith("room=") else WayBack()
