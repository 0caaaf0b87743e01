"""How a table stands as a round begins: who plays each chair, and the score."""

from typing import Any, NamedTuple

from boneyard.core.levels import LEVELS
from boneyard.games.variants import MOST_PLAYERS
from boneyard_web.database import schema as check
from boneyard_web.friends.terms import Terms, read_count
from boneyard_web.sealing.arithmetic import digest
from boneyard_web.storage.seats import MAX_ROUNDS

UNSEALED = 0  # the serial of a round that format 1 dealt


class Start(NamedTuple):
    chairs: tuple[str, ...]  # each a player's id or a computer's level, for good
    order: tuple[int, ...]  # the players' chairs. The first two who are present deal
    holders: tuple[str, ...]  # by chair, the id of whose key plays it
    marks: tuple[str, ...]  # by chair, the id of its last change
    away: tuple[int, ...] = ()  # the chairs of players for whom a computer stands in
    serial: int = 1  # of the deal
    match: int = 1
    earlier: tuple[tuple[int, ...], ...] = ()  # the points of each round so far
    leader: int | None = None
    opener: int | None = None  # of the first match, from whom rematches pass the lead on
    voids: tuple[int, ...] = ()  # the rounds of this match that were dealt again for a new line-up

    @classmethod
    def first(cls, terms: Terms, chairs: tuple[str, ...], order: tuple[int, ...]) -> "Start":
        return cls(chairs, order, chairs, ("",) * terms.size, leader=terms.rules.first_leader)

    @property
    def number(self) -> int:
        """Of the round, in its match."""
        return len(self.earlier) + 1

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(chair for chair in self.order if chair not in self.away)

    @property
    def score(self) -> tuple[object, ...]:
        """All that a deal's moves hang on, besides its deck."""
        return self.match, self.earlier, self.leader, self.opener

    def book(self, terms: Terms) -> str:
        """The name of its deal. That hangs on no score, so it can be made a round ahead."""
        old = (self.match, self.number) if self.serial == UNSEALED else ()
        line_up = check.dump([self.order, self.holders, self.marks, self.away])
        return f"{self.serial}-{digest('deal', terms.id, *old or [line_up]).hex()[:32]}"

    def fits(self, terms: Terms) -> bool:
        people = [chair for chair, who in enumerate(self.chairs) if who not in LEVELS]
        rows = self.chairs, self.holders, self.marks, *self.earlier
        seats = (seat for seat in (self.leader, self.opener) if seat is not None)
        return (
            all(len(row) == terms.size for row in rows)
            and sorted(self.order) == people
            and len({self.chairs[chair] for chair in people}) == len(people) > 1
            and set(self.away) <= set(people)
            and all(seat < terms.size for seat in seats)
            and (terms.rules.takes_leader or self.leader is None)
        )


def serial_of(book: str) -> int | None:
    """None, unless it is a deal's."""
    serial, dash, _rest = book.partition("-")
    return int(serial) if dash else None


def read_chairs(value: Any) -> tuple[str, ...]:
    return check.each(value, "the chairs", lambda v: check.text(v, "a chair", 32), MOST_PLAYERS)


def read_seat(value: Any) -> int:
    return check.whole(value, "a seat", 0, MOST_PLAYERS - 1)


def read_seats(value: Any) -> tuple[int, ...]:
    return check.each(value, "the seats", read_seat, MOST_PLAYERS)


def read_start(value: Any) -> Start:
    def points(scores: Any) -> tuple[int, ...]:
        return check.each(scores, "the points", lambda v: check.whole(v, "a score"), MOST_PLAYERS)

    fields = check.row(value, "the start of a round", len(Start._fields))
    chairs, order, holders, marks, away, serial, match, earlier, leader, opener, voids = fields
    return Start(
        read_chairs(chairs),
        read_seats(order),
        read_chairs(holders),
        read_chairs(marks),
        read_seats(away),
        read_count(serial),
        read_count(match, 1),
        check.each(earlier, "the earlier rounds", points, MAX_ROUNDS),
        None if leader is None else read_seat(leader),
        None if opener is None else read_seat(opener),
        check.each(voids, "the void rounds", read_count, MAX_ROUNDS),
    )
