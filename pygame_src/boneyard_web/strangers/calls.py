"""What is said in the public queue. Any change stops releases from finding each other."""

from struct import Struct
from typing import NamedTuple

SECRET = b"strangers 1"  # every site knows it, so all that share a relay share the queue
TARGETS = {"dominoes": None, "deltas": None, "fives": 75}  # by game, in the order of preference
TICKET = 8  # bytes

_CALL = Struct(f">{TICKET}s32sIB?32sI")
_NOBODY = bytes(32)


class Call(NamedTuple):
    """How one person stands. It takes the place of all their earlier calls."""

    ticket: bytes  # the same for as long as they wait
    key: bytes  # public, and for one table at most
    number: int
    games: frozenset[str] = frozenset()  # none, once they have gone
    must_confirm: bool = False  # they have waited long, and may not be looking
    partner: bytes = b""  # the key of the one whom they would play
    answers: int = 0  # the number of that one's call


def write_call(call: Call) -> bytes:
    games = sum(1 << bit for bit, game in enumerate(TARGETS) if game in call.games)
    return _CALL.pack(*call[:3], games, *call[4:])


def read_call(data: bytes) -> Call | None:
    if len(data) != _CALL.size:
        return None
    ticket, key, number, bits, must_confirm, partner, answers = _CALL.unpack(data)
    games = frozenset(game for bit, game in enumerate(TARGETS) if bits >> bit & 1)
    partner = b"" if partner == _NOBODY else partner
    return Call(ticket, key, number, games, must_confirm, partner, answers)


def game_for(one: Call, other: Call) -> str | None:
    return next((game for game in TARGETS if game in one.games & other.games), None)
