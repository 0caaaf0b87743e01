"""Someone whom this browser has played, and the secrets that only the two of them know."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.contacts import KIND
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind
from boneyard_web.database.schema import Document
from boneyard_web.database.store import Store
from boneyard_web.friends.identity import identity
from boneyard_web.friends.terms import MAX_TEXT, Terms, read_digits, read_terms

MOST_CONTACTS = 50
MOST_SECRETS = 3  # that are proven, and as many that are not
MOST_ADDRESSES = 3
MOST_SHUNNED = 32
SECRET_DIGITS = 32
DAY_MS = 24 * 3600_000
_MOST_EXPECTED = 4


class Contact(NamedTuple):
    person: str
    name: str
    met: int  # when they last played, to within a day
    terms: Terms  # of that table
    # Pair secrets, the latest first. Anyone can claim an id, so only some are known to be theirs.
    proven: tuple[str, ...] = ()
    claimed: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()  # at which they can be woken
    expected: tuple[str, ...] = ()  # the ids of tables to which either has invited the other
    written: int = 0  # the serial of the last invitation to them
    settled: int = 0  # and of the last from them that is over
    forgotten: int = 0  # when. No earlier table brings them back,
    shunned: tuple[str, ...] = ()  # and nor do those that were then going on

    @property
    def is_forgotten(self) -> bool:
        return not self.proven

    @property
    def secrets(self) -> tuple[str, ...]:
        return *self.proven, *self.claimed

    def expecting(self, table: str) -> "Contact":
        return self._replace(expected=latest([table, *self.expected], _MOST_EXPECTED))

    def with_proven(self, *secrets: str) -> "Contact":
        """The first stays for good, since it is the likeliest to be proven to both."""
        *later, first = (*secrets, *self.proven)
        proven = *latest((each for each in later if each != first), MOST_SECRETS - 1), first
        return self._replace(proven=proven).with_claimed()

    def with_claimed(self, *secrets: str) -> "Contact":
        claimed = (each for each in (*secrets, *self.claimed) if each not in self.proven)
        return self._replace(claimed=latest(claimed, MOST_SECRETS))


class _Contacts(Kind[Contact]):
    name, title = KIND, phrase("A friend to play again")

    def name_of(self, contact: Contact) -> str:
        return contact.person

    def read(self, document: Document) -> Contact:
        def secrets(name: str) -> tuple[str, ...]:
            read = partial(read_digits, what="a secret", digits=SECRET_DIGITS)
            return check.each(get(name), "the secrets", read, MOST_SECRETS)

        def tables(name: str, most: int) -> tuple[str, ...]:
            return check.each(get(name), "the tables", partial(read_digits, what="a table"), most)

        get = document.get
        return Contact(
            read_digits(get("person"), "the friend"),
            check.read_name(get("name")),
            check.moment(get("met")),
            read_terms(get("terms")),
            secrets("proven"),
            secrets("claimed"),
            check.each(get("addresses"), "the addresses", _read_address, MOST_ADDRESSES),
            tables("expected", _MOST_EXPECTED),
            check.moment(get("written")),
            check.moment(get("settled")),
            check.moment(get("forgotten")),
            tables("shunned", MOST_SHUNNED),
        )

    def merged(self, ours: Contact, theirs: Contact) -> Contact:
        """Nothing that was known before they were forgotten comes back."""
        newer, older = sorted((ours, theirs), key=lambda c: (c.forgotten, c.met), reverse=True)
        if newer.forgotten == older.forgotten and older.proven:
            both = newer._replace(proven=older.proven).with_proven(*newer.proven)
            newer = both.with_claimed(*newer.claimed, *older.claimed)
        return newer._replace(
            written=max(ours.written, theirs.written), settled=max(ours.settled, theirs.settled)
        )


CONTACTS = _Contacts()


def latest(items: Iterable[str], most: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))[:most]


def contacts_in(store: Store) -> list[Contact]:
    """The last to be played first. A friend's backup may have brought this browser's own id."""
    own = identity(store).person
    known = (each for each in store.all(CONTACTS) if not each.is_forgotten and each.person != own)
    return sorted(known, key=lambda contact: -contact.met)


def contact_with(store: Store, person: str) -> Contact | None:
    contact = store.get(CONTACTS, person)
    return None if contact is None or contact.is_forgotten else contact


def _read_address(value: Any) -> str:
    return check.text(value, "an address", MAX_TEXT)
