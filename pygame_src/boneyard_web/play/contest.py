"""A game or match at any kind of table: its terms, and one log of events."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal, NamedTuple, Self, get_args

from boneyard.core.deals import shuffled
from boneyard.core.events import Opening, Shown
from boneyard.core.house_rules import Choices
from boneyard.core.levels import LEVELS
from boneyard.core.match import Match, best_sides, cost_of_quitting, hi_score_change
from boneyard.core.round import AnyRound, Round
from boneyard.core.rules import AnyRules
from boneyard.games.variants import VARIANTS
from boneyard_web.play.events import Checked, Dealt, Event, GivenUp, Hinted, Moved, TakenBack
from boneyard_web.ui.names import GUEST, fold

MAX_TARGET = 2000


def slug(rules: AnyRules) -> str:
    """A variant's name in routes and storage keys."""
    return slug_of(rules.game, rules.name)


def slug_of(game: str, variant: str) -> str:
    return game if variant == "classic" else variant


GAMES = {slug(rules): rules for rules in VARIANTS}


class Seat(NamedTuple):
    name: str = ""  # a person's; empty until one is given
    level: str | None = None  # the computer's; None for a person
    is_friend: bool = False  # theirs from another device, even while a computer stands in
    chair: int | None = None  # where that is not its number, as a rematch has turned the seats
    is_vacated: bool = False  # by the person at this device, and a computer stands in

    @property
    def is_here(self) -> bool:
        """Taken by a person at this device."""
        return self.level is None and not self.is_friend

    @property
    def is_ours(self) -> bool:
        """This device's, even if a computer has taken it."""
        return self.is_here or self.is_vacated

    @property
    def is_a_persons(self) -> bool:
        """Whether or not a computer stands in."""
        return self.level is None or self.is_friend or self.is_vacated


def at_chairs(seats: Iterable[Seat], chairs: Iterable[int]) -> tuple[Seat, ...]:
    placed = enumerate(zip(seats, chairs, strict=True))
    return tuple(seat._replace(chair=None if chair == n else chair) for n, (seat, chair) in placed)


def chairs_in(seats: Sequence[Seat]) -> list[int]:
    return [number if seat.chair is None else seat.chair for number, seat in enumerate(seats)]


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


class Conditions(NamedTuple):
    """What a rating goes by, beside the verdict."""

    rivals: tuple[tuple[str, ...], ...]  # the levels of each other side's seats
    partners: tuple[str, ...]
    target: int | None
    assisted: bool = False
    sharers: int = 1  # the sides that won, if the player's was among them
    house_rules: Choices = ()


class Result(NamedTuple):
    """How a contest ended for a person who played alone against the computer."""

    player: str
    game: str  # its slug
    level: str  # of the strongest opponent
    verdict: Verdict
    score: int
    hi_score_change: int | None  # None in a game that has no Hi-Score
    conditions: Conditions | None = None  # earlier releases did not note them


class Terms(NamedTuple):
    id: str
    game: str  # its slug
    setup: Setup
    is_practice: bool = False  # the deal came from a record, so no result is booked

    @classmethod
    def of(cls, match: Match, seats: tuple[Seat, ...], contest_id: str = "") -> Self:
        setup = Setup(seats, match.target, match.rules.choices)
        return cls(contest_id or os.urandom(8).hex(), slug(match.rules), setup)


@dataclass(frozen=True)
class Contest:
    """Two are equal if they stand the same, wherever their logs start."""

    terms: Terms
    log: tuple[Event, ...] = field(compare=False)
    # The rest is what the log comes to.
    match: Match
    salt: str  # for the fingerprint of this round's deal
    fingerprint: str
    moved: bool  # a person has made a move, the forced opening aside
    assisted: bool  # by a hint or an undo
    abandoned: bool = False
    resigned: tuple[int, ...] = ()

    @classmethod
    def of(cls, terms: Terms, dealt: Dealt, played: AnyRound | None = None) -> Self:
        """At that deal, or as far on as it has been `played`, which spares a replay."""
        if played is None:
            rules = terms.setup.applied_to(GAMES[terms.game]).with_engine(dealt.engine)
            played = Round.dealt(rules, dealt.deal, dealt.leader)
        log: tuple[Event, ...] = (dealt, *map(Moved, played.moves))
        match = Match(played, terms.setup.target, dealt.earlier)
        return cls(terms, log, match, dealt.salt, dealt.fingerprint, dealt.moved, dealt.assisted)

    @classmethod
    def dealt(cls, rules: AnyRules, setup: Setup, contest_id: str = "") -> Self:
        rules = setup.applied_to(rules)
        match = Match(Round.dealt(rules, shuffled(rules)), setup.target)
        return cls.of(Terms.of(match, setup.seats, contest_id), Dealt.of(match), match.round)

    @classmethod
    def for_practice(cls, played: AnyRound, seat: int, level: str, name: str = "") -> Self:
        """That seat plays on, against computers."""
        others = [Seat(level=level)] * (played.rules.players - 1)
        terms = Terms.of(Match(played), (*others[:seat], Seat(name), *others[seat:]))
        return cls.of(terms._replace(is_practice=True), Dealt.of(Match(played)), played)

    def after(self, event: Event) -> Self:
        """The one way in which a contest changes. A move that is refused raises the reason."""
        log, at = (*self.log, event), self.match.at
        match event:
            case Dealt():
                return replace(self.of(self.terms, event), log=log)
            case Moved(move, is_chosen, drawn):
                played = self.round.after_all([move, drawn] if drawn else [move])
                return replace(self, log=log, match=at(played), moved=self.moved or is_chosen)
            case Checked(played):
                return replace(self, log=log, match=at(played))
            case Shown() | Opening():
                return replace(self, log=log, match=at(self.round.after(event)))
            case Hinted():
                return replace(self, log=log, assisted=True)
            case TakenBack(kept):
                return replace(self, log=log, match=at(self.round.rewound(kept)), assisted=True)
            case GivenUp(resigned):
                return replace(self, log=log, abandoned=True, resigned=resigned)

    def after_all(self, events: Iterable[Event]) -> Self:
        return reduce(lambda contest, event: contest.after(event), events, self)

    def since(self, earlier: "Contest") -> tuple[Event, ...] | None:
        """The events that lead from that to this. None if it went another way."""
        known = len(earlier.log)
        return self.log[known:] if self.log[:known] == earlier.log else None

    def next_deal(self) -> Dealt:
        match = self.match.next_round(shuffled(self.match.next_rules))
        return Dealt.of(match)._replace(moved=self.moved, assisted=self.assisted)

    def with_seats(self, seats: tuple[Seat, ...]) -> Self:
        return replace(self, terms=self.terms._replace(setup=self.setup._replace(seats=seats)))

    def reseated(self, setup: Setup) -> Self:
        """The same log, with other players or another house rule."""
        setup = setup._replace(house_rules=setup.applied_to(self.rules).choices)
        return replace(self, terms=self.terms._replace(setup=setup), log=()).after_all(self.log)

    @property
    def id(self) -> str:
        return self.terms.id

    @property
    def setup(self) -> Setup:
        return self.terms.setup

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.terms.setup.seats

    @property
    def round(self) -> AnyRound:
        return self.match.round

    @property
    def rules(self) -> AnyRules:
        return self.match.rules

    @property
    def people(self) -> tuple[int, ...]:
        return people_in(self.seats)

    @property
    def is_watched(self) -> bool:
        """No seat is this device's."""
        return not any(seat.is_ours for seat in self.seats)

    @property
    def own_seat(self) -> int:
        """The first that is this device's. An onlooker stands behind the first chair."""
        if self.is_watched:
            return chairs_in(self.seats).index(0)
        return next(number for number, seat in enumerate(self.seats) if seat.is_ours)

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
        return tuple(sorted({self.rules.side(n) for n in people if n not in self.resigned}))

    @property
    def is_over(self) -> bool:
        return self.abandoned or self.match.is_over

    @property
    def has_hi_score(self) -> bool:
        return self.rules.has_hi_score and self.is_against_computers and not self.terms.is_practice

    @property
    def strongest_opponent(self) -> str:
        """Its level, in a contest against computers."""
        side, ours = self.rules.side, self.rules.side(self.own_seat)
        levels = (s.level for n, s in enumerate(self.seats) if s.level and side(n) != ours)
        return max(levels, key=LEVELS.index)

    @property
    def result(self) -> Result | None:
        """What there is to book, once it is over."""
        if not self.is_over or self.terms.is_practice or not self.is_against_computers:
            return None
        if self.abandoned and not (self.moved or self.has_hi_score):
            return None
        [seat], sides = self.people, self.rules.sides
        side, winners = self.rules.side(seat), self.match.winners
        verdict = "lost" if self.abandoned else verdict_for(side, winners)
        rivals = [tuple(s.level for s in self.seats[n::sides] if s.level) for n in range(sides)]
        partners, sharers = rivals.pop(side), len(winners) if verdict == "won" else 1
        return Result(
            player=self.seats[seat].name or GUEST,
            game=self.terms.game,
            level=self.strongest_opponent,
            verdict=verdict,
            score=self.match.totals[seat],
            hi_score_change=self._hi_score_change(seat) if self.has_hi_score else None,
            conditions=Conditions(
                tuple(rivals),
                partners,
                self.match.target,
                self.assisted,
                sharers,
                self.rules.choices,
            ),
        )

    def _hi_score_change(self, seat: int) -> int:
        if self.abandoned:
            return -cost_of_quitting(self.round, seat)
        change = hi_score_change(self.round, seat) or 0
        return min(change, 0) if self.assisted else change
