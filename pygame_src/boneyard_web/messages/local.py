"""Messages for the players who share this device."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.database.kind import Kind, NewId, newest_first
from boneyard_web.database.overlay import pages
from boneyard_web.database.reading import Reading
from boneyard_web.database.schema import Document
from boneyard_web.database.store import Page, Store
from boneyard_web.messages.message import MAX_MESSAGES, Message, read_message
from boneyard_web.ports import Host, Span
from boneyard_web.storage.players import PLAYERS, read_id
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, same

LIST = "messages/"


class Posted(NamedTuple):
    """A name that was a player's has their id beside it, so that it follows a renaming."""

    message: Message
    author_id: str = ""
    to_id: str = ""


class _Posts(Kind[Posted]):
    name, title = "message", phrase("A message")

    def name_of(self, posted: Posted) -> str:
        return posted.message.id

    def write(self, posted: Posted) -> Document:
        return posted.message._asdict() | {"author_id": posted.author_id, "to_id": posted.to_id}

    def read(self, document: Document) -> Posted:
        ids = (document.get(name) for name in Posted._fields[1:])
        return Posted(read_message(document), *("" if i == "" else read_id(i) for i in ids))

    def is_at_hand(self, _posted: Posted) -> bool:
        return False

    def with_ids(self, posted: Posted, new_id: NewId) -> Posted:
        return Posted(posted.message, *(each and new_id(each) for each in posted[1:]))

    def lists(self, _posted: Posted) -> list[str]:
        return [LIST]

    def rank(self, posted: Posted) -> int:
        return newest_first(posted.message.when)


POSTS = _Posts()


async def attribute(store: Store, name: str, player_id: str) -> None:
    """Before that name is given up: what was written under it while it was nobody's is theirs."""

    def attributed(posted: Posted, _same: Posted) -> Posted:
        names = zip((posted.message.author, posted.message.to), posted[1:], strict=True)
        ids = (known or (player_id if each and same(each, name) else "") for each, known in names)
        return Posted(posted.message, *ids)

    async for rows in pages(store, Span(LIST)):
        with store.together():
            for posted in store.records(POSTS, rows):
                if attributed(posted, posted) != posted:
                    store.add(POSTS, posted, merge=attributed)


class LocalFeed:
    status = ""

    def __init__(self, host: Host, saves: Saves, arrived: Callable[[], object]) -> None:
        self._saves, self._most = saves, MAX_MESSAGES
        self._newest = Reading[Page[Posted]](host, Page([]), arrived)
        self._named: tuple[object, tuple[Message, ...]] = None, ()

    @property
    def messages(self) -> tuple[Message, ...]:
        store = self._saves.store
        fetch = partial(store.page, POSTS, LIST, self._most)
        self._newest.keep_up((self._most, store.version(POSTS)), fetch)
        if self._named[0] != (basis := (self._newest.value, store.version(PLAYERS))):
            self._named = basis, tuple(map(self._with_names, reversed(basis[0].records)))
        return self._named[1]

    @property
    def has_earlier(self) -> bool:
        return bool(self._newest.value.next)

    def connect(self) -> None:
        pass

    def show_earlier(self) -> None:
        self._most += MAX_MESSAGES

    def send(self, message: Message, done: Callable[[Phrase | None], object]) -> None:
        # Last on the board, even if the clock has been put back.
        when = max(message.when, *(earlier.when + 1 for earlier in self.messages[-1:]), 0)
        names, find = (message.author, message.to), self._saves.roster.find
        ids = ("" if same(name, GUEST) else find(name) for name in names)
        self._saves.store.add(POSTS, posted := Posted(message._replace(when=when), *ids))
        shown = self._newest.value  # it has this at once, and need not wait to read it back
        self._newest.value = shown._replace(records=[posted, *shown.records])
        done(None)

    def _with_names(self, posted: Posted) -> Message:
        message, name = posted.message, self._saves.roster.name
        author, to = name(posted.author_id) or message.author, name(posted.to_id) or message.to
        return message._replace(author=author, to=to)
