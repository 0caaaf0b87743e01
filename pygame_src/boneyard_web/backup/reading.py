"""Reading a backup of any format."""

import json
import re

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard.records.decoding import decode
from boneyard_web.backup.format import FORMAT, MARK, MAX_BYTES, TOO_BIG
from boneyard_web.belongings.contents import Contents
from boneyard_web.belongings.kinds import KINDS
from boneyard_web.database import schema as check
from boneyard_web.database.kind import kind_name
from boneyard_web.database.pace import LOT, Pace
from boneyard_web.database.schema import Document
from boneyard_web.migration import format_2

_MAX_KEY = 2000
_MAX_REST = 10 * 1024 * 1024  # characters that are not plain items, and so are read at one go
_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_ITEMS = re.compile(r'"items"\s*:\s*\{')
_LOT = re.compile(rf"(?:\s*+{_STRING}\s*+:\s*+{_STRING}\s*+,){{1,{LOT}}}+")


class BackupError(RefusalError):
    """A file that cannot be restored at all. Nothing has been changed."""


async def read_backup(data: bytes, pace: Pace, until: float) -> Contents:
    try:
        head, items = await _read_file(_text_of(data), pace, until / 10)
    except check.NewerError as fault:
        reason = phrase("this backup is from a newer release: {detail}", detail=str(fault))
        raise BackupError(reason) from fault
    except check.DamagedError as fault:
        raise BackupError(phrase("this backup is damaged: {detail}", detail=str(fault))) from fault
    contents = Contents(is_backup=True)
    if head["format"] < FORMAT:
        await format_2.read_items(items, contents, repr(head.get("when")), pace, until)
        return contents
    pace.stage(until, len(items))
    for key, text in items.items():
        try:
            if (kind := KINDS.get(kind_name(key))) is None:
                raise check.NewerError("this release does not know its kind")
            contents.add(kind, kind.parse(key, text))
        except ValueError as fault:
            contents.set_aside(key, text, fault)
        await pace.after(1)
    return contents


def _text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise BackupError(TOO_BIG)
    try:
        text = decode(data).rstrip("\x1a \t\r\n")  # an editor may have saved it again
    except RefusalError as fault:
        raise BackupError(fault.reason) from fault
    if MARK in text:
        return text
    if re.search(r"(?im)^\W{0,9}deal\W{0,9}:", text[:_MAX_KEY]):
        raise BackupError(phrase("this is a record, not a backup: choose it under Open a record"))
    raise BackupError(phrase("this file is not a Boneyard backup"))


async def _read_file(text: str, pace: Pace, until: float) -> tuple[Document, dict[str, str]]:
    """The items are taken out a lot at a time, and what is left is then read as a whole."""
    items: dict[str, str] = {}
    start = end = opening.end() if (opening := _ITEMS.search(text, 0, _MAX_KEY)) else 0
    pace.stage(until, len(text))
    while opening and (lot := _LOT.match(text, end)):
        try:
            items |= json.loads(f"{{{lot[0][:-1]}}}")
        except json.JSONDecodeError:
            break
        end = lot.end()
        await pace.after(len(lot[0]))
    is_short = len(text) - (end - start) <= _MAX_REST
    # Its lines keep their numbers, for the place of any damage.
    rest = text[:start] + "\n" * text.count("\n", start, end) + text[end : end + _MAX_REST]
    head = check.mapping(check.parse(rest), "it")
    check.check_format(head.get("format"), FORMAT)
    check.require(is_short and head.get("kind") == MARK, "its kind")
    # An item that is not text is then read, or set aside, like any other.
    last = check.mapping(head.get("items"), "'items'").items()
    items |= {key: item if type(item) is str else check.dump(item) for key, item in last}
    check.require(max(map(len, items), default=0) <= _MAX_KEY, "the name of an item")
    return head, items
