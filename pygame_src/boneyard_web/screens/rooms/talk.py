"""A room's own messages."""

from functools import partial

from boneyard_web.database.reading import Reading
from boneyard_web.friends.alerts import CHAT
from boneyard_web.rooms.books import TALK, Book, months_in
from boneyard_web.rooms.entries import Entry, Said
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.rooms.wording import name_of
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.composer import Composer, message, thread
from boneyard_web.ui.dialogs import Dialog
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button

_AT_A_TIME = 50


class Talk:
    def __init__(self, context: Context, opened: OpenRoom) -> None:
        self._context, self._opened = context, opened
        self._composer, self._books = Composer(self._send), Reading[list[Book]](context.host, [])
        self._most, self._months = _AT_A_TIME, 2

    def open(self) -> None:
        dialog = Dialog(_("Messages"), self._render, CHAT, None, self._refresh)
        self._context.dialogs.current = dialog
        self._context.dialogs.notify("")

    def _refresh(self) -> None:
        opened = self._opened
        marks = sorted(each for each in opened.room.books.items() if each[0].startswith(TALK))
        self._books.keep_up((self._months, marks), partial(opened.talk, self._months))
        if not self._context.host.tab.is_hidden:
            opened.mark_read()

    def _render(self) -> Child:
        entries = [entry for book in reversed(self._books.value) for entry in book.entries]
        has_earlier = (
            entries[self._most :] or months_in(self._opened.room.books, TALK)[self._months :]
        )
        earlier = button(
            _("Earlier messages"), partial(self._show_more, len(entries)), style="quiet"
        )
        items = [self._item(e, e.body) for e in entries[-self._most :] if isinstance(e.body, Said)]
        return [
            el("p.muted.public", _("Only those who have this room’s link can read these.")),
            thread(items, earlier if has_earlier else None),
            self._composer.render(),
        ]

    def _item(self, entry: Entry, said: Said) -> Node:
        room, when = self._opened.room, self._context.host.date(said.time)
        if entry in room.unsent and self._opened.porter.has_no_relay:
            when = _("Not sent yet")
        author = name_of(room, entry.member, _("A former member"))
        return message(author.label, said.text, is_own=author.is_you, when=when, key=entry.id)

    def _show_more(self, at_hand: int) -> None:
        self._most += _AT_A_TIME
        self._months += self._most > at_hand

    def _send(self, text: str) -> None:
        async def send() -> None:
            if not await self._opened.say(text):
                self._composer.draft = text
                self._context.dialogs.notify(_("The room can take no more messages this month."))

        self._context.host.start(send())
