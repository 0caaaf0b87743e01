"""A room: its tables, its members, its standings and its messages."""

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.rooms.links import read_room_route, room_route
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.screens.context import Context
from boneyard_web.screens.rooms.door import Door
from boneyard_web.screens.rooms.inviting import first_invitation
from boneyard_web.screens.rooms.members import Members
from boneyard_web.screens.rooms.sheet import RoomSheet, waking_switch
from boneyard_web.screens.rooms.standings import Standings
from boneyard_web.screens.rooms.tables import tables_card
from boneyard_web.screens.rooms.talk import Talk
from boneyard_web.screens.screen import Screen
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import banner, button, home_link, icon_button, messages_button


async def open_room(context: Context, route: str) -> Screen:
    """Raises RefusalError."""
    link = read_room_route(route)
    if not context.host.relays:
        raise RefusalError(phrase("a room needs a relay, and this site has none"))
    return RoomScreen(context, await context.rooms.follow_link(link))


class RoomScreen(Screen):
    name = "room"

    def __init__(self, context: Context, opened: OpenRoom) -> None:
        super().__init__(context)
        self._opened, self._door = opened, Door(context, opened)
        self._members, self._standings = Members(context, opened), Standings(context, opened)
        self._talk, self._sheet = Talk(context, opened), RoomSheet(context, opened)
        self._route = context.route
        context.rooms.show(opened, self)

    @property
    def title(self) -> str:
        return self._opened.room.title or _("A room")

    @property
    def is_busy(self) -> bool:
        return self._standings.is_awaited

    @property
    def situation(self) -> object:
        room = self._opened.room
        return room.register, room.is_shut_out, self._opened.presence.here

    def open_messages(self) -> None:
        if self._opened.room.me:
            self._talk.open()

    def refresh(self) -> None:
        """The address is always the room's link as it now is, and never a private one."""
        context, route = self.context, room_route(self._opened.room)
        if context.route == self._route != route:
            context.rename(route)
            self._route = route
        if self._opened.room.me:
            self._standings.refresh()

    def leave(self) -> None:
        self._standings.leave()
        self.context.rooms.hide(self)

    def render(self) -> Node:
        room, trouble = self._opened.room, self.context.saves.trouble
        messages = (
            messages_button(room.unread, self._talk.open) if self.context.has_messages else None
        )
        tools = [messages, icon_button("options", _("This room"), self._sheet.open)]
        heading = el("h1", el("bdi", self.title), tabindex=-1, data_rest=True)
        warning = el("p.trouble", trouble, role="alert") if trouble else None
        column = el("div.column", warning, self._banner(), self._inside() or self._door.render())
        return el(
            "main.page.room",
            el("header", home_link(), heading, tools if room.me else None),
            el("div.scroll", column, tabindex=0),
            key=room.id,
            data_link=self._opened.link(),
        )

    def _inside(self) -> Child:
        context, opened, room = self.context, self._opened, self._opened.room
        if not (room.me and (charter := room.register.charter)):
            return None
        waking = waking_switch(context, opened)
        return [
            first_invitation(context, opened) if len(room.register.members) == 1 else None,
            tables_card(context, opened, charter.game),
            self._members.render(charter.game),
            self._standings.render(),
            el("section.card", waking, key="waking") if waking else None,
        ]

    def _banner(self) -> Child:
        porter = self._opened.porter
        if porter.way.has_met_newer:
            update = button(_("Update"), self.context.host.tab.update, style="primary")
            return banner(_("A friend has a newer Boneyard. Update to go on."), update)
        if self._opened.room.me and porter.has_no_relay:
            return banner(_("No relay can be reached. What you do here is kept, and sent later."))
        return None
