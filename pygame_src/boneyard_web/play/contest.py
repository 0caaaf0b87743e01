"""A game or match at the table, with who plays it. This is what is saved after every move."""

import os
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from boneyard.core.levels import LEVELS
from boneyard.core.match import Match, cost_of_quitting, hi_score_change
from boneyard.core.moves import Move
from boneyard.core.round import AnyRound, Round, shuffled
from boneyard.core.rules import AnyRules
from boneyard.core.seal import new_salt
from boneyard.games.variants import VARIANTS

GUEST = "Guest"
MAX_NAME = 24
MAX_TARGET = 2000


def slug(rules: AnyRules) -> str:
    """A variant's name in routes and storage keys."""
    return rules.game if rules.name == "classic" else rules.name


GAMES = {slug(rules): rules for rules in VARIANTS}


class Seat(NamedTuple):
    name: str = ""  # a person's; empty until one is given
    level: str | None = None  # the computer's; None for a person


class Setup(NamedTuple):
    """The choices made before the deal."""

    seats: tuple[Seat, ...]
    target: int | None = None
    blocked: str | None = None

    @classmethod
    def usual(cls, rules: AnyRules, player: str = "") -> Self:
        return cls((Seat(player), *[Seat(level="medium")] * (rules.players - 1)), rules.target)

    def played_alone_by(self, player: str) -> Self:
        return self._replace(seats=tuple(s if s.level else Seat(player) for s in self.seats))


class Result(NamedTuple):
    """How a contest ended for a person who played alone against the computer."""

    player: str
    game: str  # its slug
    level: str  # of the strongest opponent
    verdict: Literal["won", "lost", "drawn"]
    score: int
    hi_score_change: int | None  # None in a game that has no Hi-Score


@dataclass(frozen=True)
class Contest:
    id: str
    match: Match
    seats: tuple[Seat, ...]
    salts: tuple[str, ...]  # for the fingerprint of each of `match.rounds`
    moved: bool = False  # a person has made a move, the forced opening aside
    assisted: bool = False  # by a hint, an undo or a change of seats
    abandoned: bool = False
    practice: bool = False  # the deal came from a record: never saved, and never booked

    @classmethod
    def dealt(cls, rules: AnyRules, setup: Setup) -> Self:
        rules = rules.at_table(len(setup.seats), setup.blocked)
        return cls.of(Match((Round.dealt(rules, shuffled(rules)),), setup.target), setup.seats)

    @classmethod
    def of(cls, match: Match, seats: tuple[Seat, ...], *, practice: bool = False) -> Self:
        return cls(os.urandom(8).hex(), match, seats, (new_salt(),), practice=practice)

    @property
    def round(self) -> AnyRound:
        return self.match.round

    @property
    def rules(self) -> AnyRules:
        return self.match.rules

    @property
    def setup(self) -> Setup:
        return Setup(self.seats, self.match.target, self.rules.blocked)

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.level is None]

    @property
    def is_over(self) -> bool:
        return self.abandoned or self.match.is_over

    @property
    def has_hi_score(self) -> bool:
        return self.rules.has_hi_score and len(self.people) == 1 and not self.practice

    @property
    def result(self) -> Result | None:
        """What there is to book, once it is over."""
        if not self.is_over or self.practice or len(self.people) != 1:
            return None
        if self.abandoned and not (self.moved or self.has_hi_score):
            return None
        [seat], side = self.people, self.rules.side
        rivals = {s.level for number, s in enumerate(self.seats) if side(number) != side(seat)}
        verdict: Literal["won", "lost", "drawn"] = "lost"
        if not self.abandoned and self.match.winner in (None, side(seat)):
            verdict = "drawn" if self.match.winner is None else "won"
        return Result(
            player=self.seats[seat].name or GUEST,
            game=slug(self.rules),
            level=next(level for level in reversed(LEVELS) if level in rivals),
            verdict=verdict,
            score=self.match.totals[seat],
            hi_score_change=self._hi_score_change(seat) if self.has_hi_score else None,
        )

    def after(self, move: Move | str, *, chosen: bool) -> Self:
        """`chosen` by a person, rather than by a bot or the rules."""
        match = self.match.at(self.round.after(move))
        return replace(self, match=match, moved=self.moved or chosen)

    def next_round(self) -> Self:
        match = self.match.next_round(shuffled(self.rules))
        return replace(self, match=match, salts=(new_salt(),))

    def reseated(self, setup: Setup) -> Self:
        """The same deal and moves, with other players or another house rule."""
        rules = self.rules.at_table(blocked=setup.blocked)
        again = Round.dealt(rules, self.round.deal, self.round.leader).after_all(self.round.moves)
        match = replace(self.match.at(again), target=setup.target)
        return replace(self, match=match, seats=setup.seats)

    def _hi_score_change(self, seat: int) -> int:
        if self.abandoned:
            return -cost_of_quitting(self.round, seat)
        change = hi_score_change(self.round, seat) or 0
        return min(change, 0) if self.assisted else change
