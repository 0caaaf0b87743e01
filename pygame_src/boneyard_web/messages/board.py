"""The message board, as the player at this device sees it."""

from typing import TYPE_CHECKING, Any

from boneyard_web.messages.desk import KIND, Bookmark, Desk, read_desk, write_desk
from boneyard_web.messages.message import Feed, Message
from boneyard_web.sitting import GUEST

if TYPE_CHECKING:
    from boneyard_web.app import App
    from boneyard_web.messages.dialog import BoardDialog


class MessageBoard:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.is_shared = app.host.messages != "local"
        self._key = KIND + app.host.messages
        self._desk = Desk()
        self._revision: int | None = None
        self._dialog: BoardDialog | None = None
        self.feed = self._new_feed()
        if self.desk.opened:
            self.feed.connect()

    @property
    def desk(self) -> Desk:
        saves = self.app.saves
        if self._revision != saves.revision:
            self._revision = saves.revision
            self._desk = saves.shelf.read(self._key, read_desk) or Desk()
        return self._desk

    def change(self, **changes: Any) -> None:
        self._revision = None  # another tab may just have changed something else
        if (desk := self.desk._replace(**changes)) != self._desk:
            self._desk = desk
            self.app.saves.shelf.put(self._key, write_desk(desk))

    @property
    def name(self) -> str:
        return self.app.saves.settings.player or self.desk.signature or GUEST

    def is_mine(self, name: str) -> bool:
        return name.casefold() == self.name.casefold()

    @property
    def unread(self) -> int:
        """Messages to everyone or to this player, but for those from a muted name."""
        muted = self.desk.muted
        return sum(m.author not in muted and (not m.to or self.is_mine(m.to)) for m in self.unseen)

    @property
    def unseen(self) -> tuple[Message, ...]:
        messages, player = self.feed.messages, self.app.saves.settings.player
        marks = {mark.id: mark.when for mark in self.desk.bookmarks if mark.player == player}
        since = max(marks.values(), default=0)
        for place in reversed(range(len(messages))):
            if messages[place].id in marks or messages[place].when < since:
                return messages[place + 1 :]
        return messages

    def open(self) -> None:
        from boneyard_web.messages.dialog import BoardDialog

        self._dialog = dialog = self._dialog or BoardDialog(self)
        self.change(opened=True)
        self.feed.connect()
        dialog.open()
        self.mark_read()

    def mark_read(self) -> None:
        """If the board is showing."""
        if self._dialog and self._dialog.is_open and (unseen := self.unseen):
            player = self.app.saves.settings.player
            others = (mark for mark in self.desk.bookmarks if mark.player != player)
            # A server's clock counts whole seconds, so if the sysop removes the last message,
            # only their own marks can tell that the others of its second were read.
            latest = (m for m in self.feed.messages if m.when == unseen[-1].when)
            self.change(bookmarks=(*others, *(Bookmark(player, m.when, m.id) for m in latest)))

    def _new_feed(self) -> Feed:
        if self.is_shared:
            from boneyard_web.messages.shared import SharedFeed

            return SharedFeed(self.app.host, self.mark_read)
        from boneyard_web.messages.local import LocalFeed

        return LocalFeed(self.app.saves)
