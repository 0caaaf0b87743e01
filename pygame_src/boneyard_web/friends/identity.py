"""Who this browser is to its friends, whatever name is given."""

import os
from typing import Any, NamedTuple

from boneyard_web.friends.document import ID_DIGITS, read_digits
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.store import Store
from boneyard_web.storage.tables import IDENTITY


class Identity(NamedTuple):
    person: str = ""  # none until it first has a seat
    name: str = ""  # the last that was given, for a player who has none here
    notifies: bool = False


def new_id() -> str:
    return os.urandom(ID_DIGITS // 2).hex()


def read_identity(text: str) -> Identity:
    get = check.read_document(text).get
    person = "" if get("person") == "" else read_digits(get("person"), "the id")
    return Identity(person, read_name(get("name")), check.flag(get("notifies"), "'notifies'"))


def identity(store: Store) -> Identity:
    return store.read(IDENTITY, read_identity) or Identity()


def change_identity(store: Store, **changes: Any) -> None:
    store.put(IDENTITY, check.write_document(**identity(store)._replace(**changes)._asdict()))


def person_id(store: Store, offered: str = "") -> str:
    """This browser's id. If it has none yet, it takes the one `offered`, or makes one."""
    if not (person := identity(store).person):
        change_identity(store, person=(person := offered or new_id()))
    return person
