"""Who else is waiting, as far as this device has heard, and which of them it should ask."""

from collections import Counter
from collections.abc import Callable
from heapq import nsmallest
from itertools import combinations
from typing import NamedTuple

from boneyard_web.strangers.calls import Call, game_for

ANSWER_MS = 4_000  # for which someone who has named a partner is left to that one
MOST_HEARD = 256  # people. Past that, those heard longest ago are forgotten
_NEIGHBOURS = 24


class Heard(NamedTuple):
    call: Call
    said_at: float
    until: float
    is_paired: bool = False


class Queue:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._heard: dict[bytes, Heard] = {}  # by ticket
        self._asked: dict[bytes, int] = {}  # by key, the last of its calls that anyone has named

    def hear(self, call: Call, said_at: float, until: float) -> None:
        """This device's own calls too."""
        if (known := self._heard.get(call.ticket)) and known.call.number >= call.number:
            return
        self._heard.pop(call.ticket, None)
        self._heard[call.ticket] = Heard(call, said_at, until)
        if call.partner:
            self._asked[call.partner] = max(call.answers, self._asked.pop(call.partner, 0))
            for each in self.naming(call.key):
                if each.call.key == call.partner:
                    self._note_pair(call.ticket, each.call.ticket)
        for known_by in self._heard, self._asked:
            if len(known_by) > MOST_HEARD:
                del known_by[next(iter(known_by))]

    def latest(self, ticket: bytes) -> Call | None:
        return self._heard[ticket].call if ticket in self._heard else None

    def naming(self, key: bytes) -> list[Heard]:
        now = self._clock()
        return [
            each for each in self._heard.values() if each.call.partner == key and now < each.until
        ]

    def counts(self, own: Call) -> Counter[str]:
        return Counter(game for each in self._waiting(own) for game in each.call.games)

    def match_for(self, own: Call) -> Call | None:
        """The nearest keys pair off first, so devices that have heard much the same agree."""
        now = self._clock()
        free = (e for e in self._waiting(own) if not e.call.partner or now - e.said_at > ANSWER_MS)
        near = nsmallest(_NEIGHBOURS, (e.call for e in free), lambda call: _distance(own, call))
        pairs = (pair for pair in combinations([own, *near], 2) if game_for(*pair))
        taken: set[Call] = set()
        for one, other in sorted(pairs, key=lambda pair: _distance(*pair)):
            if taken.isdisjoint((one, other)):
                if one is own:
                    return other
                taken |= {one, other}
        return None

    def _waiting(self, own: Call) -> list[Heard]:
        """Whoever has been named, and has said nothing since, is paired or has gone."""
        now = self._clock()
        return [
            each
            for ticket, each in self._heard.items()
            if ticket != own.ticket and now < each.until and not each.is_paired
            if each.call.games and self._asked.get(each.call.key, -1) < each.call.number
        ]

    def _note_pair(self, *tickets: bytes) -> None:
        for ticket in tickets:
            self._heard[ticket] = self._heard[ticket]._replace(is_paired=True)


def _distance(one: Call, other: Call) -> int:
    return int.from_bytes(one.key) ^ int.from_bytes(other.key)
