"""What a table's lobby and its game share, so that the deal interrupts nothing."""

from boneyard_web.friends.open_table import OpenTable
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.chat import Chat
from boneyard_web.screens.friends.naming import NameField
from boneyard_web.screens.friends.sheet import TableSheet


class Fittings:
    def __init__(self, context: Context, opened: OpenTable) -> None:
        self.name = NameField(context, opened)
        self.sheet, self.chat = TableSheet(context, opened, self.name), Chat(context, opened)
