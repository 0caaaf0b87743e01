"""Writing and reading a backup's file."""

import json
import re

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard.records.decoding import decode
from boneyard_web.backup.merge import Restored, merge
from boneyard_web.storage import schema as check
from boneyard_web.storage.saves import Saves
from boneyard_web.storage.tables import VALUE

FORMAT = 2  # so the first release refuses the file, whose saved games it cannot read
MARK = "Boneyard backup"
MAX_BYTES = 10 * 1024 * 1024
MAX_ITEMS = 5000  # several times what a device can come to hold
TOO_BIG = phrase("a backup is at most {size} MB, and this file is larger", size=MAX_BYTES >> 20)


class BackupError(RefusalError):
    """A file that cannot be restored at all. Nothing has been changed."""


def write_backup(saves: Saves, kind: str = "") -> str:
    """Everything, or only what is under the keys that start with `kind`."""
    found = {
        key: saves.store.get(key) for key in saves.store.keys(kind) if not key.startswith(VALUE)
    }
    items = {key: text for key, text in found.items() if text is not None}
    document = {"kind": MARK, "format": FORMAT, "when": saves.now(), "items": items}
    return json.dumps(document, indent=1) + "\n"


def read_backup(data: bytes) -> dict[str, str]:
    if len(data) > MAX_BYTES:
        raise BackupError(TOO_BIG)
    try:
        text = decode(data).rstrip("\x1a \t\r\n")  # an editor may have saved it again
    except RefusalError as fault:
        raise BackupError(fault.reason) from fault
    if MARK not in text:
        if re.search(r"(?im)^\W{0,9}deal\W{0,9}:", text):
            raise BackupError(
                phrase("this is a record, not a backup: choose it under Open a record")
            )
        raise BackupError(phrase("this file is not a Boneyard backup"))
    try:
        document = check.read_document(text, FORMAT)
        check.require(document.get("kind") == MARK, "its kind")
        items = check.mapping(document.get("items"), "'items'")
        check.require(len(items) <= MAX_ITEMS, "the number of items")
        check.require(all(len(key) <= 1000 for key in items), "the name of an item")
    except check.NewerError as fault:
        raise BackupError(
            phrase("this backup is from a newer release: {detail}", detail=str(fault))
        ) from fault
    except check.DamagedError as fault:
        raise BackupError(phrase("this backup is damaged: {detail}", detail=str(fault))) from fault
    # An item that is not text is then read, or set aside, like any other.
    return {key: item if type(item) is str else check.dump(item) for key, item in items.items()}


def restore(saves: Saves, data: bytes) -> Restored:
    return merge(saves, read_backup(data))
