"""Sees that each relay holds one letter. It looks before it posts, so a start sends nothing."""

from collections.abc import Callable

from boneyard_web.contacts import letters
from boneyard_web.contacts.contact import Contact
from boneyard_web.contacts.postings import SWALLOWED, Posting
from boneyard_web.relays.channels import Relays


class Postman:
    def __init__(
        self, relays: Relays, contact: Contact, posting: Posting, changed: Callable[[], None]
    ) -> None:
        self._contact, self._letter, self._changed = contact, posting.letter, changed
        self._envelope, self._held = letters.sealed(posting.letter, contact), dict(posting.held)
        # Of the relays, since each was last dialled.
        self._caught_up: set[str] = set()
        self._supplied: set[str] = set()
        self._channel = relays.open(letters.inbox_of(contact.person), self)

    @property
    def has_tried_all(self) -> bool:
        return all(each.trouble or each.relay in self._held for each in self._channel.reports)

    def deliver(self) -> dict[str, int]:
        """Gives what the posting is to have as `held`."""
        lacking = self._caught_up - self._supplied
        if due := {relay for relay in lacking if self._held.get(relay) != SWALLOWED}:
            self._supplied |= due
            self._channel.send(self._envelope, due)
        return dict(self._held)

    def close(self) -> None:
        self._channel.close()

    def since(self, relay: str) -> int:
        return self._held.get(relay, 0)

    def received(self, relay: str, message: bytes, time: int) -> None:
        contact = self._contact
        found = letters.is_envelope(message) and letters.opened(message, contact.person, [contact])
        if found == (contact, self._letter):
            self._supplied.add(relay)
            self._held[relay] = max(time, self.since(relay))
            self._changed()

    def connecting(self, relay: str) -> None:
        self._caught_up.discard(relay)
        self._supplied.discard(relay)
        self._channel.drop_unsent(relay)

    def caught_up(self, relay: str) -> None:
        self._caught_up.add(relay)
        self._changed()

    def reported(self) -> None:
        for report in self._channel.reports:
            if report.stored and not report.returned:
                self._held[report.relay] = SWALLOWED
        self._changed()
