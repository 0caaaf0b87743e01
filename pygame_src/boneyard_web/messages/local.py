"""Messages for the players who share this device. Each has a key, so two tabs never collide."""

from collections.abc import Callable, Iterable

from boneyard.core.phrases import Phrase
from boneyard_web.messages.message import MAX_MESSAGES, Message, read_message, write_message
from boneyard_web.storage.saves import Saves
from boneyard_web.storage.store import Store
from boneyard_web.ui.names import GUEST

KIND = "message:"


def keep(store: Store, messages: Iterable[Message]) -> None:
    new = {f"{KIND}{message.when:013}:{message.id}": message for message in messages}
    for key in store.make_room(store.keys(KIND), new, MAX_MESSAGES, read_message):
        store.put(key, write_message(new[key]))


class LocalFeed:
    status = ""

    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._revision: int | None = None
        self._read: dict[str, Message | None] = {}
        self._messages: tuple[Message, ...] = ()

    @property
    def messages(self) -> tuple[Message, ...]:
        if self._revision != self._saves.revision:
            self._revision, store = self._saves.revision, self._saves.store
            self._read = {
                key: self._read.get(key) or store.read(key, read_message)
                for key in store.keys(KIND)
            }
            name = self._saves.roster.name
            self._messages = tuple(
                message._replace(author=name(message.author) or GUEST, to=name(message.to))
                for message in filter(None, self._read.values())
            )
        return self._messages

    def connect(self) -> None:
        pass

    def send(self, message: Message, done: Callable[[Phrase | None], object]) -> None:
        # Last on the board, even if the clock has been put back.
        when = max(message.when, *(earlier.when + 1 for earlier in self.messages[-1:]), 0)
        author, to = map(self._saves.roster.id, (message.author, message.to))
        keep(self._saves.store, [message._replace(when=when, author=author, to=to)])
        self._revision = None
        done(None)
