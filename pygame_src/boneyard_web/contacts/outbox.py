"""Posts what this browser has written, and withdraws an invitation whose table has no room."""

from collections.abc import Callable

from boneyard_web.contacts.contact import Contact, contact_with
from boneyard_web.contacts.invitations import LASTING_MS
from boneyard_web.contacts.letters import Letter, Word, wake_id
from boneyard_web.contacts.postings import POSTINGS, Posting
from boneyard_web.contacts.postman import Postman
from boneyard_web.friends.place import Place
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.ports import Host
from boneyard_web.relays.channels import Relays
from boneyard_web.storage.saves import Saves
from boneyard_web.waking.post import Reason, wake


class Outbox:
    def __init__(
        self, host: Host, saves: Saves, relays: Relays, changed: Callable[[], None]
    ) -> None:
        self._host, self._saves, self._relays, self._changed = host, saves, relays, changed
        self._postmen: dict[tuple[str, Letter], Postman] = {}

    def is_stuck(self, posting: Posting) -> bool:
        postman = self._postmen.get((posting.person, posting.letter))
        return not posting.is_sent and postman is not None and postman.has_tried_all

    def attend(self) -> None:
        store, busy = self._saves.store, set()
        for stored in store.all(POSTINGS):
            contact, posting = contact_with(store, stored.person), self._as_it_stands(stored)
            if contact and posting and not posting.is_declined:
                posting = self._deliver(contact, posting)
            if contact is None or posting is None:
                store.delete(POSTINGS, POSTINGS.name_of(stored))
                continue
            store.put(POSTINGS, posting)
            if not posting.is_declined:
                busy.add((posting.person, posting.letter))
        for key in sorted(self._postmen.keys() - busy):
            self._postmen.pop(key).close()

    def close(self) -> None:
        while self._postmen:
            self._postmen.popitem()[1].close()

    def _as_it_stands(self, posting: Posting) -> Posting | None:
        letter, now = posting.letter, self._saves.now()
        if now - posting.when >= LASTING_MS:
            return None
        if letter.word is not Word.INVITED:
            return posting
        place = self._saves.store.get(PLACES, letter.table)
        if place and any(player.person == posting.person for player in place.table.players):
            return None
        if place and has_room(place):
            return posting
        withdrawal = Posting(posting.person, letter._replace(word=Word.WITHDRAWN), now)
        return None if posting.is_declined else withdrawal

    def _deliver(self, contact: Contact, posting: Posting) -> Posting | None:
        """None once it is done with. Only an invitation is kept on the relays."""
        if (key := (posting.person, posting.letter)) not in self._postmen:
            self._postmen[key] = Postman(self._relays, contact, posting, self._changed)
        postman = self._postmen[key]
        held = postman.deliver()
        is_sent = posting.is_sent or any(held.values())
        if posting.is_unanswered and is_sent and not posting.is_sent:
            for address in contact.addresses:
                pair = wake_id(contact.proven[0])
                wake(self._host, address, pair, Reason.INVITED, lambda _is_sent: None)
        if is_sent and postman.has_tried_all and not posting.is_unanswered:
            return None
        return posting._replace(held=held, is_sent=is_sent)


def has_room(place: Place) -> bool:
    table = place.table
    return not (place.is_removed or table.is_cancelled or table.is_full)
