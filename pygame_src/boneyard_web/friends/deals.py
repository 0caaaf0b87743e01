"""Finds the round of any start in a table's log."""

from typing import NamedTuple

from boneyard_web.friends.events import Revealed
from boneyard_web.friends.format_1.position import position_of
from boneyard_web.friends.log import Book, Log
from boneyard_web.friends.roll import Roll
from boneyard_web.friends.rounds import SharedRound, Unsealed, shared_round
from boneyard_web.friends.start import UNSEALED, Start


class Deals(NamedTuple):
    roll: Roll
    log: Log
    me: str  # this device's id as a holder

    def at(self, start: Start) -> SharedRound:
        """Others may know a deck whose locks this seat has published: it serves no other round."""
        book, key = self._book(start), self.roll.keys.get(self.me)
        own = [
            e.body.start for e in book.rooted if isinstance(e.body, Revealed) and e.author == key
        ]
        is_spent = own and all(each.score != start.score for each in own)
        return self._round(own[0] if is_spent else start, book)

    def ahead_of(self, start: Start) -> SharedRound:
        """Nothing but its shuffles and hands means anything yet."""
        start = start._replace(serial=start.serial + 1)
        return self._round(start, self._book(start), is_ahead=True)

    def without_locks(self, start: Start) -> SharedRound:
        rest = (each for each in self._book(start).rooted if not isinstance(each.body, Revealed))
        return self._round(start, Book().plus(rest))

    def unsealed(self, start: Start) -> Unsealed | None:
        old = self.roll.old
        if not (start.serial == UNSEALED and old and old.is_dealt):
            return None
        contest = old.moves.match == start.match and position_of(old).rounds.get(start.number)
        return (
            Unsealed(contest.round.deal, tuple(map(str, contest.round.moves))) if contest else None
        )

    def _book(self, start: Start) -> Book:
        return self.log[start.book(self.roll.terms)]

    def _round(self, start: Start, book: Book, *, is_ahead: bool = False) -> SharedRound:
        keys = tuple(self.roll.keys.get(start.holders[chair], b"") for chair in start.present)
        return shared_round(self.roll.terms, start, keys, book, self.unsealed(start), is_ahead)
