"""The letters that this browser has written, for as long as they matter."""

from collections.abc import Mapping
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.contacts.letters import Letter, Word, read_letter
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind
from boneyard_web.database.schema import Document
from boneyard_web.friends.terms import read_digits

SWALLOWED = 0  # in place of a time: the relay took it, and has not given it back


class Posting(NamedTuple):
    person: str  # to whom
    letter: Letter
    when: int
    held: Mapping[str, int] = {}  # by relay, the time that it gave the letter
    is_sent: bool = False  # a relay has given it back, and the friend has been woken
    is_declined: bool = False

    @property
    def is_unanswered(self) -> bool:
        return self.letter.word is Word.INVITED and not self.is_declined


class _Postings(Kind[Posting]):
    name, title = "posting", phrase("An invitation")
    is_backed_up = False  # only the browser that made a table can deal it

    def name_of(self, posting: Posting) -> str:
        return f"{posting.person}:{posting.letter.table}"

    def read(self, document: Document) -> Posting:
        get = document.get
        held = check.mapping(get("held"), "the relays")
        return Posting(
            read_digits(get("person"), "the friend"),
            read_letter(get("letter")),
            check.moment(get("when")),
            {relay: check.moment(time) for relay, time in held.items()},
            check.flag(get("is_sent"), "'is_sent'"),
            check.flag(get("is_declined"), "'is_declined'"),
        )

    def merged(self, ours: Posting, theirs: Posting) -> Posting:
        return max(ours, theirs, key=lambda p: (p.letter.serial, not p.is_unanswered, p.is_sent))


POSTINGS = _Postings()
