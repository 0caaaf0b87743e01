"""The message board, as the player at this device sees it."""

import os
from collections.abc import Callable
from typing import Any

from boneyard.core.phrases import Phrase
from boneyard_web.messages import local, shared
from boneyard_web.messages.board_state import BOARDS, BoardState, Bookmark
from boneyard_web.messages.draft import DRAFTS, Draft
from boneyard_web.messages.message import Feed, Message
from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, REMOVED, fold, same, tidy


class MessageBoard:
    def __init__(self, host: Host, saves: Saves) -> None:
        self._host, self._saves, self._store = host, saves, saves.store
        self.is_shared = host.messages != "local"
        self._is_showing: Callable[[], bool] = lambda: False
        self.feed = self._new_feed()
        if self.state.opened:
            self.feed.connect()

    @property
    def state(self) -> BoardState:
        return self._store.get(BOARDS, self._host.messages) or BoardState(self._host.messages)

    def catch_up(self) -> None:
        """Reading may set something aside, which rendering must not."""
        _ = self.draft, self.feed.messages

    def change(self, **changes: Any) -> None:
        if (state := self.state._replace(**changes)) != self.state:
            self._store.put(BOARDS, state)

    @property
    def name(self) -> str:
        return self._saves.options.player or tidy(self.state.signature) or GUEST

    def is_mine(self, name: str) -> bool:
        return same(name, self.name)

    def wrote(self, message: Message) -> bool:
        """On a shared board, every visitor with no name is Guest."""
        is_anyone = self.is_shared and same(message.author, GUEST)
        return message.id in self.draft.sent or (self.is_mine(message.author) and not is_anyone)

    @property
    def muted(self) -> tuple[str, ...]:
        return tuple({fold(name): tidy(name) for name in self.state.muted}.values())

    def mute(self, name: str, *, muted: bool) -> None:
        others = [other for other in self.state.muted if not same(other, name)]
        self.change(muted=tuple(sorted([*others, name] if muted else others)))

    def unmuted(self, messages: tuple[Message, ...]) -> list[Message]:
        muted = set(map(fold, self.muted))
        return [message for message in messages if fold(message.author) not in muted]

    @property
    def unread(self) -> int:
        """Others' messages, to everyone or to this player, but for those from a muted name."""
        if self._is_showing():
            return 0
        theirs = (message for message in self.unmuted(self.unseen) if not self.wrote(message))
        return sum(not message.to or self.is_mine(message.to) for message in theirs)

    @property
    def unseen(self) -> tuple[Message, ...]:
        messages = self.feed.messages
        marks = {mark.id: mark.when for mark in self.state.bookmarks if self._is_own(mark)}
        since = max(marks.values(), default=0)
        for place in reversed(range(len(messages))):
            if messages[place].id in marks or messages[place].when < since:
                return messages[place + 1 :]
        return messages

    def open(self, is_showing: Callable[[], bool]) -> None:
        """Whatever arrives while the board is showing has been read."""
        self._is_showing = is_showing
        self.change(opened=True)
        self.feed.connect()
        self._arrived()

    def mark_read(self) -> None:
        if unseen := self.unseen:
            player = self._player_id()
            others = (mark for mark in self.state.bookmarks if not self._is_own(mark))
            # A server's clock counts whole seconds, so if the sysop removes the last message,
            # only their own marks can tell that the others of its second were read.
            latest = (m for m in self.feed.messages if m.when == unseen[-1].when)
            self.change(bookmarks=(*others, *(Bookmark(player, m.when, m.id) for m in latest)))

    @property
    def draft(self) -> Draft:
        """That of whoever is playing."""
        return self._draft_of(self._saves.roster.find(self._saves.options.player))

    def write(self, **changes: Any) -> None:
        self._change_draft(self._player_id(), lambda old: old._replace(**changes))

    def part_from_guest(self) -> None:
        """The guest has taken a name. What another guest has signed stays with the guest."""
        if tidy(self.state.signature) and not self.is_mine(self.state.signature):
            named, guest = self._player_id(), self._saves.roster.id(GUEST)
            self._store.put(DRAFTS, self.draft._replace(player=guest))
            self._store.delete(DRAFTS, DRAFTS.name_of(self.draft))
            self._store.put(
                BOARDS, BOARDS.with_ids(self.state, lambda p: guest if p == named else p)
            )

    def readdress(self, name: str, new_name: str) -> None:
        """In messages, drafts and muted names. On a shared board the name may be a stranger's."""
        if self.is_shared:
            return
        self._host.start(local.attribute(self._store, name, self._saves.roster.find(name)))
        for draft in self._store.all(DRAFTS):
            if draft.board == self._host.messages and draft.to and same(draft.to, name):
                self._store.put(DRAFTS, draft._replace(to="" if new_name == REMOVED else new_name))
        self.change(muted=tuple(new_name if same(m, name) else m for m in self.state.muted))

    def send(self, author: str, to: str, done: Callable[[str, Phrase | None], object]) -> None:
        """Send the draft. `done` is given its id and, unless it arrived, the cause."""
        player, last = self._player_id(), self.draft.attempt
        message = Message(
            self._saves.now(), os.urandom(8).hex(), author, to, self.draft.text.strip()
        )
        # A slow server may have taken the last attempt after all. The same id shows only once.
        if last and last[2:] == message[2:]:
            message = last

        def answered(cause: Phrase | None) -> None:
            if cause is None:
                self._change_draft(player, Draft.delivered)
            self._arrived()
            done(message.id, cause if self._draft_of(player).attempt else None)

        with self._store.together():  # a message here, and the end of its draft
            self._change_draft(player, lambda old: old.sending(message))
            self.feed.send(message, answered)

    def _arrived(self) -> None:
        """A message that shows on the board was sent, whatever the server answered."""
        attempt = self.draft.attempt
        if attempt and any(message.id == attempt.id for message in self.feed.messages):
            self._change_draft(self._player_id(), Draft.delivered)
        if self._is_showing():
            self.mark_read()

    def _player_id(self) -> str:
        saves = self._saves
        return saves.roster.id(saves.options.player)

    def _is_own(self, mark: Bookmark) -> bool:
        saves = self._saves
        return same(saves.roster.name(mark.player), saves.options.player)

    def _draft_of(self, player_id: str) -> Draft:
        empty = Draft(player_id, self._host.messages)
        return self._store.get(DRAFTS, DRAFTS.name_of(empty)) or empty

    def _change_draft(self, player_id: str, change: Callable[[Draft], Draft]) -> None:
        self._store.put(DRAFTS, change(self._draft_of(player_id)))

    def _new_feed(self) -> Feed:
        if self.is_shared:
            return shared.SharedFeed(self._host, self._arrived)
        return local.LocalFeed(self._host, self._saves, self._arrived)
