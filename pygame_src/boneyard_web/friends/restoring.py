"""Tables, and what friends know this browser by, from a backup."""

from functools import partial

from boneyard_web.friends.identity import change_identity, identity, read_identity
from boneyard_web.friends.place import read_place, write_place
from boneyard_web.storage.store import Store


def restore_table(store: Store, key: str, text: str) -> bool:
    """True if it is unfinished, and new here or further on. Raises ValueError if unreadable."""
    theirs, ours = read_place(key, text), store.read(key, partial(read_place, key))
    place = ours.merged(theirs) if ours else theirs
    store.put(key, write_place(place))
    return place.is_unfinished and not (ours and ours.table == place.table)


def restore_identity(store: Store, text: str) -> None:
    """`notifies` is not restored, since each browser chooses that for itself."""
    theirs = read_identity(text)
    if not identity(store).person:
        change_identity(store, person=theirs.person, name=theirs.name)
