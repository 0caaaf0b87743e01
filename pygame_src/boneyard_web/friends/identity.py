"""Who this browser is to its friends, whatever name is given."""

import os
from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind
from boneyard_web.database.schema import Document, read_name
from boneyard_web.database.store import Store
from boneyard_web.friends.terms import ID_DIGITS, read_digits
from boneyard_web.sealing.arithmetic import scalar

_NAME = "browser"


class Identity(NamedTuple):
    person: str = ""  # none until it first has a seat
    name: str = ""  # the last that was given, for a player who has none here
    notifies: bool = False


def new_id() -> str:
    return os.urandom(ID_DIGITS // 2).hex()


def new_key() -> bytes:
    """A seat's private key. It serves one table."""
    return scalar("key", os.urandom(32)).to_bytes(32)


class _Identities(Kind[Identity]):
    name, title = "identity", phrase("What friends know this browser by")

    def name_of(self, _identity: Identity) -> str:
        return _NAME

    def read(self, document: Document) -> Identity:
        get = document.get
        person = "" if get("person") == "" else read_digits(get("person"), "the id")
        return Identity(person, read_name(get("name")), check.flag(get("notifies"), "'notifies'"))

    def merged(self, ours: Identity, theirs: Identity) -> Identity:
        return ours if ours.person else theirs._replace(notifies=ours.notifies)

    def as_restored(self, known: Identity) -> Identity:
        return known._replace(notifies=False)


IDENTITIES = _Identities()


def identity(store: Store) -> Identity:
    return store.get(IDENTITIES, _NAME) or Identity()


def change_identity(store: Store, **changes: Any) -> None:
    store.put(IDENTITIES, identity(store)._replace(**changes))


def person_id(store: Store, offered: str = "") -> str:
    """This browser's id. If it has none yet, it takes the one `offered`, or makes one."""
    if not (person := identity(store).person):
        change_identity(store, person=(person := offered or new_id()))
    return person
