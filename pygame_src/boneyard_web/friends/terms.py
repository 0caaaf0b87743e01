"""What an invitation settles, and the words in which a table speaks of its people."""

import re
from enum import IntEnum, StrEnum
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from boneyard.core.house_rules import Choices
from boneyard.core.refusals import SetupError
from boneyard.core.rules import AnyRules
from boneyard.games.variants import MOST_PLAYERS
from boneyard_web.database import schema as check
from boneyard_web.play.contest import GAMES
from boneyard_web.storage.seats import read_target

OPEN = ""  # a chair holds this, a computer's level, or a player's id
MAX_TEXT = 200  # characters
MAX_COUNT = 10**6
SECRET_BYTES = 16
ID_DIGITS = 16


class Terms(NamedTuple):
    id: str  # from the table's secret
    game: str
    size: int
    target: int | None
    house_rules: Choices
    host: str  # a player's id
    salt: str  # the secret is the hash of this and the host's key. Format 1 has a commitment here

    @property
    def rules(self) -> AnyRules:
        return _rules(self.game, self.size, self.house_rules)


class Presence(IntEnum):
    HERE = 0
    AWAY = 1  # a computer plays for them, until they take the seat back
    GONE = 2


class Kind(StrEnum):
    """Of note. Each comment says what its text is."""

    TEXT = "text"
    PHRASE = "phrase"  # its name, so that each reads it in their language
    CARRIED = "carried"
    CLAIMED = "claimed"
    NAMED = "named"  # the name
    UNSEATED = "unseated"
    CHOSE = "chose"  # the number of the chair that a guest would like
    STARTING = "starting"  # anything, if the host's page is to deal once the table is full
    WAKEABLE = "wakeable"  # an address at which its author can be woken
    UNWAKEABLE = "unwakeable"  # one at which they no longer can
    WELCOMED = "welcomed"  # the id of the first key that was heard for a seat of format 1
    MEMBER = "member"  # a mark of the room whose table it is, and its author's id there
    ENDED = "ended"  # the number of a match in a room, and the day
    # The number of the match.
    RESIGNED = "resigned"
    REMATCH = "rematch"
    TIMED_OUT = "timed-out"  # between strangers, said of the other
    # The mark of the chair's last change.
    LEFT = "left"
    HANDED_OVER = "handed"
    RETURNED = "returned"
    # The id of the note that asked.
    ALLOWED = "allowed"
    REFUSED = "refused"

    @property
    def is_said(self) -> bool:
        return self in (Kind.TEXT, Kind.PHRASE)


def table_id(secret: bytes) -> str:
    return sha256(f"id {secret.hex()}".encode()).hexdigest()[:ID_DIGITS]


def chairs_by_seat(terms: Terms, match: int) -> tuple[int, ...]:
    """Where seat 0 always moves first, each rematch turns the seats round the chairs."""
    turned = max(match - 1, 0) if terms.rules.starters else 0
    return tuple((seat + turned) % terms.size for seat in range(terms.size))


def read_digits(value: Any, what: str, digits: int | str = ID_DIGITS) -> str:
    check.require(type(value) is str and bool(re.fullmatch(f"[0-9a-f]{{{digits}}}", value)), what)
    return str(value)


def read_count(value: Any, lowest: int = 0) -> int:
    return check.whole(value, "a count", lowest, MAX_COUNT)


def read_terms(value: Any) -> Terms:
    table, game, size, target, house_rules, host, salt = check.row(value, "the terms", 7)
    terms = Terms(
        read_digits(table, "the table's id"),
        check.token(game, "the game"),
        check.whole(size, "the number of seats", 2, 2 * MOST_PLAYERS),
        read_target(target),
        check.each(house_rules, "the house rules", _house_rule, 32),
        read_digits(host, "the host", "16,32"),
        read_digits(salt, "the salt", 32),
    )
    if terms.game not in GAMES:
        raise check.NewerError(f"this release has no game '{terms.game}'")
    try:
        rules = terms.rules
    except SetupError as fault:
        raise check.NewerError(str(fault)) from fault
    check.require((terms.target is None) == (rules.target is None), "the target")
    return terms


@lru_cache(maxsize=64)
def _rules(game: str, size: int, house_rules: Choices) -> AnyRules:
    return GAMES[game].at_table(size, **dict(house_rules))


def _house_rule(value: Any) -> tuple[str, str]:
    key, name = check.row(value, "a house rule", 2)
    return check.token(key, "a house rule"), check.token(name, "a house rule")
