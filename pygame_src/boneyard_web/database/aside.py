"""Data that could not be read, kept until the player has decided what to do with it."""

from binascii import crc32
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind
from boneyard_web.database.schema import Document


class SetAside(NamedTuple):
    key: str  # where it was found
    cause: str
    text: str


class _Asides(Kind[SetAside]):
    name, title = "aside", phrase("Some data")

    def name_of(self, aside: SetAside) -> str:
        """By its content, so that finding the same fault again adds nothing."""
        return f"{crc32(check.dump([aside.key, aside.text]).encode()):08x}-{len(aside.text)}"

    def read(self, document: Document) -> SetAside:
        return SetAside(*(check.text(document.get(n), n, 2**30) for n in SetAside._fields))


ASIDES = _Asides()
