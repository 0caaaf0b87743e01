"""Where leaving a table with friends leads."""

from boneyard.core.phrases import phrase
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.rooms.links import room_route
from boneyard_web.screens.context import Context
from boneyard_web.screens.table.parts import WayBack


def way_back(context: Context, table: OpenTable) -> WayBack:
    """To its room, or else home."""
    if opened := context.has_rooms and context.rooms.with_table(table):
        return WayBack(room_route(opened.room), phrase("Back to the room"))
    return WayBack()
