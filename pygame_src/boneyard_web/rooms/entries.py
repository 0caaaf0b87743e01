"""All that can be written in a room. Each entry is one signed line of text."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from enum import IntEnum
from functools import lru_cache, partial
from typing import Any, NamedTuple

from boneyard.core.house_rules import Choices
from boneyard.games.variants import MOST_PLAYERS
from boneyard_web.database import schema as check
from boneyard_web.friends.events import data_of, id_of, parts_of_line, read_id, spelt, text_of
from boneyard_web.friends.terms import (
    MAX_TEXT,
    SECRET_BYTES,
    Terms,
    read_count,
    read_digits,
    read_terms,
    table_id,
)
from boneyard_web.play.contest import VERDICTS, Seat, Setup
from boneyard_web.ports import Curve
from boneyard_web.sealing.arithmetic import POINT, digest
from boneyard_web.ui.names import tidy

MAX_ENTRY = 4_096  # characters
MAX_TITLE = 40
MOST_DEVICES = 3  # of one member, that can be woken
MOST_WRAPPED = 128
DAY_SECONDS = 24 * 3600
FIRST_SECOND, _LAST_SECOND = 1_600_000_000, 10**10
LAST_EPOCH = 2**16 - 1


class Game(NamedTuple):
    name: str  # its slug
    size: int
    target: int | None
    house_rules: Choices

    @classmethod
    def of(cls, terms: Terms) -> "Game":
        return cls(terms.game, terms.size, terms.target, terms.house_rules)

    @property
    def terms(self) -> Terms:
        return Terms("", *self, "", "")

    @property
    def setup(self) -> Setup:
        return Setup((Seat(), *[Seat(level="medium")] * (self.size - 1)), *self[2:])


# Each time is in seconds. Of two entries that say the same kind of thing, the later stands.


class Charter(NamedTuple):
    """The maker's."""

    time: int
    founded: int
    title: str
    game: Game  # the usual one


class Removal(NamedTuple):
    """The maker's."""

    time: int
    member: str


class Lock(NamedTuple):
    """The maker's: a new secret, wrapped for each member."""

    time: int
    epoch: int
    removals: int  # how many it shuts out
    check: bytes  # a hash of the secret
    wrapped: tuple[bytes, ...]


class Card(NamedTuple):
    """A member's own."""

    time: int
    name: str
    wake_addresses: tuple[str, ...] = ()
    has_left: bool = False


class Phase(IntEnum):
    OPEN = 0
    DECLINED = 1
    PLAYING = 2
    OVER = 3  # or cancelled


class Sitter(NamedTuple):
    member: str  # none for a guest from outside the room
    name: str


class Notice(NamedTuple):
    """Of a table, by anyone who is at it."""

    time: int
    secret: bytes
    match: int
    phase: Phase
    step: int  # it grows as people come and go
    game: Game
    sitters: tuple[Sitter, ...]  # the host first
    open_chairs: int
    challenged: str = ""  # a member's id

    @property
    def table(self) -> str:
        return table_id(self.secret)

    @property
    def progress(self) -> tuple[int, int, int]:
        return self.match, self.phase, self.step


class Said(NamedTuple):
    time: int
    text: str


class Score(NamedTuple):
    member: str
    name: str
    side: int
    verdict: str
    total: int


class Report(NamedTuple):
    """Of a match, by a member who played it. With one score alone, it is a resignation."""

    time: int
    day: str  # as the table has agreed it
    table: str
    match: int
    game: str
    scores: tuple[Score, ...]


Body = Charter | Removal | Lock | Card | Notice | Said | Report


@dataclass(frozen=True)
class Entry:
    id: str
    author: bytes = field(compare=False)  # a public key
    body: Body = field(compare=False)
    line: str = field(compare=False, repr=False)

    @property
    def member(self) -> str:
        return id_of(self.author)

    @property
    def order(self) -> tuple[int, str]:
        return self.body.time, self.id


def signed(curve: Curve, private_key: bytes, room: str, body: Body) -> Entry:
    text = json.dumps([_NAMES[type(body)], *body], separators=(",", ":"), default=spelt)
    author = curve.public_key(private_key)
    signature = curve.sign(digest("entry", room, author, text), private_key)
    return read_entry(f"{author.hex()} {spelt(signature)} {text}")


def is_genuine(curve: Curve, room: str, entry: Entry) -> bool:
    """A room's id is its maker's."""
    author, signature, text = parts_of_line(entry.line, MAX_ENTRY)
    if isinstance(entry.body, Charter | Removal | Lock) and entry.member != room:
        return False
    return curve.verify(signature, digest("entry", room, author, text), author)


def read_entries(value: Any) -> tuple[Entry, ...]:
    return check.each(value, "the entries", lambda v: read_entry(check.text(v, "it", MAX_ENTRY)))


@lru_cache(maxsize=4096)
def read_entry(line: str) -> Entry:
    """Checks everything but its signature."""
    author, signature, text = parts_of_line(line, MAX_ENTRY)
    listed = check.parse(text)
    check.require(type(listed) is list and len(listed) > 1, "an entry")
    kind, readers = _KINDS[check.one_of(listed[0], "an entry's kind", _KINDS)]
    body = _read(kind, [read_time, *readers], listed[1:])
    check.require(not isinstance(body, Notice) or bool(body.sitters), "a table's host")
    # With the signature, or a false copy could pass for one that a relay holds.
    return Entry(digest("entry id", author, signature, text).hex()[:32], author, body, line)


def read_time(value: Any) -> int:
    return check.whole(value, "a time", FIRST_SECOND, _LAST_SECOND)


def read_epoch(value: Any) -> int:
    return check.whole(value, "an epoch", 0, LAST_EPOCH)


def day_at(time: int) -> str:
    return datetime.fromtimestamp(time, UTC).date().isoformat()


def is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text and text.startswith("2")
    except ValueError:
        return False


def _read(kind: Callable[..., Any], readers: list[Callable[[Any], object]], value: Any) -> Any:
    fields = zip(readers, check.row(value, "an entry", len(readers)), strict=True)
    return kind(*(read(each) for read, each in fields))


def _many(read: Callable[[Any], object], most: int) -> Callable[[Any], object]:
    return lambda value: check.each(value, "a list", read, most)


def _name(value: Any) -> str:
    return tidy(check.read_name(value))


def _member(value: Any) -> str:
    return "" if value == "" else read_id(value)


def _day(value: Any) -> str:
    check.require(is_day(check.text(value, "the day", 10)), "the day")
    return str(value)


def _game(value: Any) -> Game:
    return Game.of(read_terms(["0" * 16, *check.row(value, "the game", 4), "0" * 16, "0" * 32]))


def _phase(value: Any) -> Phase:
    return Phase(check.whole(value, "a phase", 0, max(Phase)))


_seat = partial(check.whole, what="a seat", lowest=0, highest=MOST_PLAYERS)
_verdict = partial(check.one_of, what="a verdict", choices=VERDICTS)
_sitter = partial(_read, Sitter, [_member, _name])
_score = partial(_read, Score, [read_id, _name, _seat, _verdict, partial(check.whole, what="it")])
_KINDS: dict[str, tuple[Callable[..., Body], list[Callable[[Any], object]]]] = {
    "charter": (Charter, [read_time, lambda title: tidy(text_of(MAX_TITLE)(title)), _game]),
    "removal": (Removal, [read_id]),
    "lock": (
        Lock,
        [read_epoch, read_count, data_of(POINT), _many(data_of(SECRET_BYTES), MOST_WRAPPED)],
    ),
    "card": (Card, [_name, _many(text_of(MAX_TEXT), MOST_DEVICES), partial(check.flag, what="it")]),
    "notice": (
        Notice,
        [
            *(data_of(SECRET_BYTES), read_count, _phase, read_count, _game),
            *(_many(_sitter, MOST_PLAYERS), _seat, _member),
        ],
    ),
    "said": (Said, [text_of(MAX_TEXT)]),
    "report": (
        Report,
        [
            *(_day, partial(read_digits, what="a table"), read_count, check.token),
            _many(_score, MOST_PLAYERS),
        ],
    ),
}
_NAMES = {kind: name for name, (kind, _readers) in _KINDS.items()}
