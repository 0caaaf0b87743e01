"""What one contact writes to another's inbox, which all that one's friends can fetch.

An envelope is a version, a nonce and three copies of the letter: one under each secret that the
writer has proven, and noise for the rest. Any change stops releases from inviting each other.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from boneyard_web.contacts.contact import MOST_SECRETS, Contact
from boneyard_web.database import schema as check
from boneyard_web.friends.terms import ID_DIGITS, SECRET_BYTES, read_digits, table_id
from boneyard_web.sealing.arithmetic import digest, masked

_VERSION = b"\x01"
_NONCE, _HINT, _MAC, _TEXT = 16, 8, 16, 320  # bytes. A copy is the last three
_HEAD, _COPY = len(_VERSION) + _NONCE, _HINT + _MAC + _TEXT
ENVELOPE = _HEAD + MOST_SECRETS * _COPY


class Word(StrEnum):
    INVITED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()


class Letter(NamedTuple):
    """All three words about one invitation have the same table, game and serial."""

    word: Word
    secret: str  # the table's
    game: str
    serial: int  # it grows with each invitation from one contact to another

    @property
    def table(self) -> str:
        return table_id(bytes.fromhex(self.secret))


def inbox_of(person: str) -> bytes:
    """The secret of its channel."""
    return digest("inbox", person)[:SECRET_BYTES]


@lru_cache(maxsize=512)
def wake_id(secret: str) -> str:
    """What a wake gives for a table's id, since the friend has yet to hear of the table."""
    return digest("wake", secret).hex()[:ID_DIGITS]


def sealed(letter: Letter, contact: Contact) -> bytes:
    """It proves every secret that the writer holds, since the reader may go by another."""
    nonce, copies = os.urandom(_NONCE), b""
    for secret in contact.proven:
        key = secret, contact.person, nonce  # with its reader, so that it cannot be sent back
        proofs = [_proof(each, secret) for each in contact.secrets]
        text = masked(check.dump([letter, proofs]).encode().ljust(_TEXT), "letter", *key)
        copies += _hint(*key) + _mac(text, *key) + text
    return _VERSION + nonce + copies + os.urandom(MOST_SECRETS * _COPY - len(copies))


def is_envelope(message: bytes) -> bool:
    return len(message) == ENVELOPE and message.startswith(_VERSION)


def opened(
    envelope: bytes, reader: str, contacts: Iterable[Contact]
) -> tuple[Contact, Letter] | None:
    """None unless its writer holds a contact's proven secret. Junk costs one hash a secret."""
    nonce = envelope[len(_VERSION) : _HEAD]
    copies = (envelope[start : start + _COPY] for start in range(_HEAD, ENVELOPE, _COPY))
    by_hint = {copy[:_HINT]: copy[_HINT:] for copy in copies}
    for contact in contacts:
        for secret, letter, proofs in _readable(by_hint, contact.secrets, reader, nonce):
            if any(_proof(each, secret) in proofs for each in contact.proven):
                return contact, letter
    return None


def read_letter(value: Any) -> Letter:
    word, secret, game, serial = check.row(value, "a letter", len(Letter._fields))
    return Letter(
        Word(check.one_of(word, "its word", tuple(Word))),
        read_digits(secret, "the secret", 2 * SECRET_BYTES),
        check.token(game, "the game"),
        check.moment(serial),
    )


def _readable(
    by_hint: dict[bytes, bytes], secrets: Sequence[str], reader: str, nonce: bytes
) -> Iterator[tuple[str, Letter, tuple[str, ...]]]:
    for secret in secrets:
        key = secret, reader, nonce
        copy = by_hint.get(_hint(*key))
        if copy is None or copy[:_MAC] != _mac(copy[_MAC:], *key):
            continue
        try:
            text = masked(copy[_MAC:], "letter", *key).decode()
            letter, proofs = check.row(check.parse(text), "a letter", 2)
            yield secret, read_letter(letter), check.each(proofs, "the proofs", check.token)
        except ValueError:
            continue


def _hint(*key: bytes | str) -> bytes:
    return digest("hint", *key)[:_HINT]


def _mac(text: bytes, *key: bytes | str) -> bytes:
    return digest("mac", *key, text)[:_MAC]


def _proof(held: str, sealed_under: str) -> str:
    return digest("proof", held, sealed_under).hex()[:24]
