"""The message board, as the player at this device sees it."""

import os
from collections.abc import Callable
from typing import Any

from boneyard.core.phrases import Phrase
from boneyard_web.messages import draft, local, shared
from boneyard_web.messages.board_state import KIND, BoardState, Bookmark, read_state, write_state
from boneyard_web.messages.draft import Draft, read_draft, write_draft
from boneyard_web.messages.message import Feed, Message
from boneyard_web.ports import Host
from boneyard_web.storage.players import key_for
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, fold, same, tidy


class MessageBoard:
    def __init__(self, host: Host, saves: Saves) -> None:
        self._host, self._saves = host, saves
        self.is_shared = host.messages != "local"
        self._key = KIND + host.messages
        self._state = BoardState()
        self._drafts: dict[str, Draft | None] = {}  # by key
        self._revision: int | None = None
        self._is_showing: Callable[[], bool] = lambda: False
        self.feed = self._new_feed()
        if self.state.opened:
            self.feed.connect()

    @property
    def state(self) -> BoardState:
        self._forget_stale()
        return self._state

    def catch_up(self) -> None:
        """Read from storage now, so that rendering does not have to."""
        _ = self.draft, self.feed.messages

    def change(self, **changes: Any) -> None:
        self._revision = None  # another tab may just have changed something else
        if (state := self.state._replace(**changes)) != self._state:
            self._state = state
            self._saves.store.put(self._key, write_state(state))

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
        shown = tidy if self.is_shared else self._saves.roster.name
        return tuple({fold(name): name for name in map(shown, self.state.muted)}.values())

    def mute(self, name: str, *, muted: bool) -> None:
        self._revision = None
        roster = self._saves.roster
        shown = tidy if self.is_shared else roster.name
        names = {other for other in self.state.muted if not same(shown(other), name)}
        if muted:
            names.add(name if self.is_shared else roster.id(name))
        self.change(muted=tuple(sorted(names)))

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
        self._take_old_draft()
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
        return self._draft_at(self._draft_key())

    def write(self, **changes: Any) -> None:
        self._change_draft(self._draft_key(), lambda old: old._replace(**changes))

    def hand_over(self) -> None:
        """The guest has taken a name, and keeps their draft and what they have read."""
        if tidy(self.state.signature) and not self.is_mine(self.state.signature):
            return  # those are some other guest's
        guests = f"{draft.KIND}{key_for(GUEST)}:{self._host.messages}"
        if (written := self._draft_at(guests)) != Draft():
            self._change_draft(self._draft_key(), lambda _old: written)
            self._change_draft(guests, lambda _old: Draft())
        player, marks = self._player_id(), self.state.bookmarks
        self.change(
            bookmarks=tuple(
                m._replace(player=player) if same(m.player, GUEST) else m for m in marks
            )
        )

    def readdress(self, name: str, new_name: str) -> None:
        """In everyone's draft. On a shared board the name may be a stranger's, and stays."""
        for key in () if self.is_shared else self._saves.store.keys(draft.KIND):
            if key.endswith(":local") and (to := self._draft_at(key).to) and same(to, name):
                self._change_draft(key, lambda old: old._replace(to=new_name))

    def send(self, author: str, to: str, done: Callable[[str, Phrase | None], object]) -> None:
        """Send the draft. `done` is given its id and, unless it arrived, the cause."""
        key, last = self._draft_key(), self.draft.attempt
        message = Message(
            self._saves.now(), os.urandom(8).hex(), author, to, self.draft.text.strip()
        )
        # A slow server may have taken the last attempt after all. The same id shows only once.
        if last and last[2:] == message[2:]:
            message = last
        self._change_draft(key, lambda old: old.sending(message))

        def answered(cause: Phrase | None) -> None:
            if cause is None:
                self._change_draft(key, Draft.delivered)
            self._arrived()
            done(message.id, cause if self._draft_at(key).attempt else None)

        self.feed.send(message, answered)

    def _arrived(self) -> None:
        """A message that shows on the board was sent, whatever the server answered."""
        attempt = self.draft.attempt
        if attempt and any(message.id == attempt.id for message in self.feed.messages):
            self._change_draft(self._draft_key(), Draft.delivered)
        if self._is_showing():
            self.mark_read()

    def _take_old_draft(self) -> None:
        """The first release kept one draft for the device. Anyone but its addressee inherits it."""
        state = self.state
        if (
            state.draft
            and not self.draft.text
            and not (state.to.strip() and self.is_mine(state.to))
        ):
            self.write(to=state.to, text=state.draft)
            self.change(to="", draft="")

    def _forget_stale(self) -> None:
        saves = self._saves
        if self._revision != saves.revision:
            self._revision = saves.revision
            self._state = saves.store.read(self._key, read_state) or BoardState()
            self._drafts.clear()

    def _player_id(self) -> str:
        saves = self._saves
        return saves.roster.id(saves.options.player)

    def _is_own(self, mark: Bookmark) -> bool:
        saves = self._saves
        return same(saves.roster.name(mark.player), saves.options.player)

    def _draft_key(self) -> str:
        return f"{draft.KIND}{key_for(self._player_id())}:{self._host.messages}"

    def _draft_at(self, key: str) -> Draft:
        self._forget_stale()
        if key not in self._drafts:
            self._drafts[key] = self._saves.store.read(key, read_draft)
        return self._drafts[key] or Draft()

    def _change_draft(self, key: str, change: Callable[[Draft], Draft]) -> None:
        self._drafts.pop(key, None)  # another tab may just have sent it
        self._drafts[key] = changed = change(self._draft_at(key))
        self._saves.store.put(key, write_draft(changed))

    def _new_feed(self) -> Feed:
        if self.is_shared:
            return shared.SharedFeed(self._host, self._arrived)
        return local.LocalFeed(self._saves)
