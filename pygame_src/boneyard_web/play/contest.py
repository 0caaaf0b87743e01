"""A game or match at the table, with who plays it. This is what is saved after every move."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, get_args

from boneyard.core.deals import shuffled
from boneyard.core.house_rules import Choices
from boneyard.core.levels import LEVELS
from boneyard.core.match import Match, best_sides, cost_of_quitting, hi_score_change
from boneyard.core.moves import Move
from boneyard.core.round import AnyRound, Round
from boneyard.core.rules import AnyRules
from boneyard.core.seal import fingerprint, new_salt
from boneyard.games.variants import VARIANTS
from boneyard_web.ui.names import GUEST, fold

MAX_TARGET = 2000


def slug(rules: AnyRules) -> str:
    """A variant's name in routes and storage keys."""
    return rules.game if rules.name == "classic" else rules.name


GAMES = {slug(rules): rules for rules in VARIANTS}


class Seat(NamedTuple):
    name: str = ""  # a person's; empty until one is given
    level: str | None = None  # the computer's; None for a person
    is_friend: bool = False  # theirs from another device, even while a computer stands in

    @property
    def is_here(self) -> bool:
        """Taken by a person at this device."""
        return self.level is None and not self.is_friend


def people_in(seats: Sequence[Seat]) -> tuple[int, ...]:
    return tuple(number for number, seat in enumerate(seats) if seat.is_here)


def lone_player(seats: Sequence[Seat]) -> str | None:
    """The name of the only person at this device, or None if there is not just one."""
    people = people_in(seats)
    return seats[people[0]].name if len(people) == 1 else None


def company(seats: Sequence[Seat]) -> list[str]:
    """Equal for the same people, wherever they sit."""
    return sorted(fold(seat.name) for seat in seats if seat.is_here)


class Setup(NamedTuple):
    """What is settled before the deal."""

    seats: tuple[Seat, ...]
    target: int | None = None
    house_rules: Choices = ()

    @classmethod
    def usual(cls, rules: AnyRules, player: str = "") -> Self:
        return cls((Seat(player), *[Seat(level="medium")] * (rules.players - 1)), rules.target)

    def applied_to(self, rules: AnyRules) -> AnyRules:
        return rules.at_table(len(self.seats), **dict(self.house_rules))

    def played_alone_by(self, player: str) -> Self:
        return self._replace(seats=tuple(s if s.level else Seat(player) for s in self.seats))


Verdict = Literal["won", "lost", "drawn"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


def verdict_for(side: int, winners: Sequence[int]) -> Verdict:
    return "won" if side in winners else "lost" if winners else "drawn"


def winners_alone(played: AnyRound) -> tuple[int, ...]:
    """Of a round that is no part of a match. Points may be won by a side that did not go out."""
    outcome = played.outcome
    best = best_sides(played.rules, outcome.winner, outcome.points) if outcome else ()
    return () if best[1:] else best


class Result(NamedTuple):
    """How a contest ended for a person who played alone against the computer."""

    player: str
    game: str  # its slug
    level: str  # of the strongest opponent
    verdict: Verdict
    score: int
    hi_score_change: int | None  # None in a game that has no Hi-Score


@dataclass(frozen=True)
class Contest:
    """A match, and all else that is saved with it."""

    id: str
    match: Match
    seats: tuple[Seat, ...]
    salt: str  # for the fingerprint of this round's deal
    fingerprint: str  # taken as it was dealt, and never again
    moved: bool = False  # a person has made a move, the forced opening aside
    assisted: bool = False  # by a hint or an undo
    abandoned: bool = False
    practice: bool = False  # the deal came from a record: never saved, and never booked
    resigned: tuple[int, ...] = ()  # seats, at a table with friends

    @classmethod
    def dealt(cls, rules: AnyRules, setup: Setup) -> Self:
        rules = setup.applied_to(rules)
        return cls.of(Match(Round.dealt(rules, shuffled(rules)), setup.target), setup.seats)

    @classmethod
    def of(cls, match: Match, seats: tuple[Seat, ...], *, practice: bool = False) -> Self:
        contest_id, salt = os.urandom(8).hex(), new_salt()
        seal = fingerprint(salt, match.round.deal)
        return cls(contest_id, match, seats, salt, seal, practice=practice)

    @property
    def round(self) -> AnyRound:
        return self.match.round

    @property
    def rules(self) -> AnyRules:
        return self.match.rules

    @property
    def setup(self) -> Setup:
        return Setup(self.seats, self.match.target, self.rules.choices)

    @property
    def people(self) -> tuple[int, ...]:
        return people_in(self.seats)

    @property
    def has_friends(self) -> bool:
        return any(seat.is_friend for seat in self.seats)

    @property
    def is_against_computers(self) -> bool:
        """One person, and nobody else. Only then is there a result to book, or an undo."""
        return len(self.people) == 1 and not self.has_friends

    @property
    def winners(self) -> tuple[int, ...]:
        if not (self.abandoned and self.resigned):
            return self.match.winners if self.match.target else winners_alone(self.round)
        people = (n for n, seat in enumerate(self.seats) if not seat.level)
        return tuple(self.rules.side(seat) for seat in people if seat not in self.resigned)

    @property
    def is_over(self) -> bool:
        return self.abandoned or self.match.is_over

    @property
    def has_hi_score(self) -> bool:
        return self.rules.has_hi_score and self.is_against_computers and not self.practice

    @property
    def result(self) -> Result | None:
        """What there is to book, once it is over."""
        if not self.is_over or self.practice or not self.is_against_computers:
            return None
        if self.abandoned and not (self.moved or self.has_hi_score):
            return None
        [seat], side = self.people, self.rules.side
        rivals = {s.level for number, s in enumerate(self.seats) if side(number) != side(seat)}
        return Result(
            player=self.seats[seat].name or GUEST,
            game=slug(self.rules),
            level=next(level for level in reversed(LEVELS) if level in rivals),
            verdict="lost" if self.abandoned else verdict_for(side(seat), self.match.winners),
            score=self.match.totals[seat],
            hi_score_change=self._hi_score_change(seat) if self.has_hi_score else None,
        )

    def after(self, move: Move, *, chosen: bool) -> Self:
        """`chosen` by a person, rather than by a bot or the rules."""
        match = self.match.at(self.round.after(move))
        return replace(self, match=match, moved=self.moved or chosen)

    def next_round(self) -> Self:
        match = self.match.next_round(shuffled(self.match.next_rules))
        return replace(self, match=match).sealed(new_salt())

    def sealed(self, salt: str) -> Self:
        """Only for a round that has just been dealt."""
        return replace(self, salt=salt, fingerprint=fingerprint(salt, self.round.deal))

    def helped(self) -> Self:
        return replace(self, assisted=True)

    def given_up(self) -> Self:
        return replace(self, abandoned=True)

    def reseated(self, setup: Setup) -> Self:
        """The same deal and moves, with other players or another house rule."""
        rules = setup.applied_to(self.rules).with_engine(self.rules.engine)
        again = Round.dealt(rules, self.round.deal, self.round.leader).after_all(self.round.moves)
        match = replace(self.match.at(again), target=setup.target)
        return replace(self, match=match, seats=setup.seats)

    def _hi_score_change(self, seat: int) -> int:
        if self.abandoned:
            return -cost_of_quitting(self.round, seat)
        change = hi_score_change(self.round, seat) or 0
        return min(change, 0) if self.assisted else change
