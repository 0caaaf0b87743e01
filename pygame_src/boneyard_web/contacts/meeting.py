"""How the people at this device's tables become contacts, and which secrets count as theirs.

An id is only a claim. So a pair secret is proven in just two ways: it is of the first table
with that id, or of a table for two people that one of them opened for the other. No other table
changes a contact's name or addresses, or pushes out a proven secret.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from boneyard_web.contacts.contact import (
    CONTACTS,
    DAY_MS,
    MOST_ADDRESSES,
    MOST_CONTACTS,
    MOST_SECRETS,
    MOST_SHUNNED,
    SECRET_DIGITS,
    Contact,
    latest,
)
from boneyard_web.database.store import Store
from boneyard_web.friends.identity import identity
from boneyard_web.friends.place import Place
from boneyard_web.friends.start import UNSEALED
from boneyard_web.friends.table import Player
from boneyard_web.ports import Curve
from boneyard_web.sealing.arithmetic import digest


class _Meeting(NamedTuple):
    place: Place
    friend: Player
    secret: str

    @property
    def table(self) -> str:
        return self.place.table.terms.id


def record_meetings(store: Store, curve: Curve, places: Iterable[Place]) -> None:
    by_person = defaultdict[str, list[_Meeting]](list)
    for place in sorted(places, key=lambda place: (place.when, place.secret)):
        for meeting in _meetings_at(place, curve):
            by_person[meeting.friend.person].append(meeting)
    by_person.pop(identity(store).person, None)
    stored = {contact.person: contact for contact in store.all(CONTACTS)}
    contacts = dict(stored)
    for person, meetings in by_person.items():
        known = stored.get(person)
        if counted := [each for each in meetings if not (known and _is_shunned(known, each))]:
            contacts[person] = _after(known, counted)
    ranked = sorted(contacts.values(), key=lambda c: (-max(c.met, c.forgotten), c.person))
    with store.together():
        for contact in ranked[:MOST_CONTACTS]:
            if contact != stored.get(contact.person):
                store.put(CONTACTS, contact)
        for contact in ranked[MOST_CONTACTS:]:
            store.delete(CONTACTS, contact.person)


def forgotten(contact: Contact, places: Iterable[Place], now: int) -> Contact:
    """Until they are played at a new table."""
    tables = (place.table for place in places)
    shared = (t.terms.id for t in tables if any(p.person == contact.person for p in t.players))
    return contact._replace(
        name="",
        proven=(),
        claimed=(),
        addresses=(),
        expected=(),
        forgotten=max(now, contact.met),
        shunned=latest([*shared, *contact.shunned], MOST_SHUNNED),
    )


def _is_shunned(contact: Contact, meeting: _Meeting) -> bool:
    return meeting.table in contact.shunned or meeting.place.when <= contact.forgotten


def _after(known: Contact | None, meetings: Sequence[_Meeting]) -> Contact:
    """They come oldest first."""
    first, last = meetings[0], meetings[-1].place
    contact = known or Contact(first.friend.person, "", last.when, last.table.terms)
    if not contact.proven:
        contact = contact.with_proven(first.secret)
    for place, friend, secret in meetings:
        table = place.table
        if table.terms.id in contact.expected and len(table.players) == 2:
            expected = tuple(each for each in contact.expected if each != table.terms.id)
            contact = contact.with_proven(secret)._replace(expected=expected)
        if secret == contact.proven[0]:
            addresses = table.roll.wake_addresses(friend.holder)[-MOST_ADDRESSES:]
            contact = contact._replace(name=friend.name, addresses=tuple(addresses))
    recent = [meeting.secret for meeting in reversed(meetings)][:MOST_SECRETS]
    if not {*recent} <= {*contact.secrets}:
        contact = contact.with_claimed(*recent)
    # Not for every move.
    if last.when >= contact.met + (DAY_MS if last.table.terms == contact.terms else 0):
        contact = contact._replace(met=last.when, terms=last.table.terms)
    return contact


def _meetings_at(place: Place, curve: Curve) -> Iterator[_Meeting]:
    table = place.table
    if not (place.key and place.me and table.is_dealt) or table.roll.is_between_strangers:
        return
    if table.latest.start.serial == UNSEALED:
        return
    claims = Counter(player.person for player in table.players)
    for friend in table.players:
        key = table.roll.keys.get(friend.holder)
        # Of two with one id, there is no telling which is true.
        if key is None or friend == place.me or claims[friend.person] > 1:
            continue
        if secret := _pair_secret(curve.multiply, place.key, key, table.terms.id):
            yield _Meeting(place, friend, secret)


@lru_cache(maxsize=256)
def _pair_secret(
    multiply: Callable[[bytes, int], bytes | None], own_key: bytes, their_key: bytes, table: str
) -> str | None:
    point = multiply(their_key, int.from_bytes(own_key))
    return digest("pair", point, table).hex()[:SECRET_DIGITS] if point else None
