"""This browser's own channel, to which it only listens."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.contacts import letters
from boneyard_web.contacts.contact import Contact, contacts_in
from boneyard_web.contacts.letters import Letter
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind, Race
from boneyard_web.database.schema import Document
from boneyard_web.relays.channels import Relays
from boneyard_web.storage.saves import Saves

_NAME = "browser"
_MOST_UNREAD = 8


class Marks(NamedTuple):
    times: Mapping[str, int] = {}  # by relay, up to which all has been read


class _Marks(Kind[Marks]):
    name, title, race = "inbox", phrase("An invitation"), Race.LAST
    is_backed_up = False

    def name_of(self, _marks: Marks) -> str:
        return _NAME

    def read(self, document: Document) -> Marks:
        times = check.mapping(document.get("times"), "the relays")
        return Marks({relay: check.moment(time) for relay, time in times.items()})


MARKS = _Marks()


class Inbox:
    def __init__(
        self, saves: Saves, relays: Relays, person: str, changed: Callable[[], None]
    ) -> None:
        self._saves, self._person, self._changed = saves, person, changed
        self._times = dict((saves.store.get(MARKS, _NAME) or Marks()).times)
        # By relay, since it was last dialled.
        self._newest: dict[str, int] = {}
        self._arrived: dict[str, dict[tuple[str, Letter], None]] = {}  # sets that keep their order
        self._caught_up: set[str] = set()
        # A letter may overtake the deal that gives its secret.
        self._unread: deque[bytes] = deque(maxlen=_MOST_UNREAD)
        self._tried: list[tuple[str, ...]] = []
        self._channel = relays.open(letters.inbox_of(person), self)

    def collect(self) -> list[tuple[str, Letter]]:
        """Each with who wrote it. A relay's past comes all at once, with any withdrawals."""
        store, found = self._saves.store, list[tuple[str, Letter]]()
        for relay in sorted(self._caught_up):
            found += self._arrived.pop(relay, ())
            if relay in self._newest:
                self._times[relay] = max(self._newest.pop(relay), self.since(relay))
                store.put(MARKS, Marks(dict(self._times)))
        contacts = contacts_in(store)
        if self._tried != (secrets := [contact.secrets for contact in contacts]):
            self._tried = secrets
            found += filter(None, (self._read(each, contacts) for each in self._unread))
        return found

    def close(self) -> None:
        self._channel.close()

    def since(self, relay: str) -> int:
        return self._times.get(relay, 0)

    def received(self, relay: str, message: bytes, time: int) -> None:
        # On Nostr the writer gives the time, and a late one must not hide what follows.
        time = min(time, self._saves.now() // 1000)
        self._newest[relay] = max(time, self._newest.get(relay, 0))
        if not letters.is_envelope(message):
            return
        if found := self._read(message, contacts_in(self._saves.store)):
            self._arrived.setdefault(relay, {})[found] = None
            self._changed()
        else:
            self._unread.append(message)

    def connecting(self, relay: str) -> None:
        self._caught_up.discard(relay)

    def caught_up(self, relay: str) -> None:
        self._caught_up.add(relay)
        self._changed()

    def reported(self) -> None:
        """It sends nothing, so there is nothing to report."""

    def _read(self, envelope: bytes, contacts: list[Contact]) -> tuple[str, Letter] | None:
        found = letters.opened(envelope, self._person, contacts)
        return (found[0].person, found[1]) if found else None
