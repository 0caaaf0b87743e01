"""Finished rounds, listed by player, game, opponent and result."""

from functools import lru_cache
from hashlib import sha256
from itertools import product
from typing import Any, NamedTuple

from boneyard.core.house_rules import Choices
from boneyard.core.match import best_sides
from boneyard.core.phrases import phrase
from boneyard.core.round import AnyRound
from boneyard.core.rules import AnyRules
from boneyard.records.reader import read_round
from boneyard.records.writer import write_round
from boneyard_web.database import schema as check
from boneyard_web.database.draft import Write
from boneyard_web.database.kind import Kind, NewId, Summary, newest_first
from boneyard_web.database.schema import Document
from boneyard_web.database.store import Store
from boneyard_web.play.contest import (
    GAMES,
    Contest,
    Seat,
    Verdict,
    at_chairs,
    chairs_in,
    people_in,
    slug,
    verdict_for,
)
from boneyard_web.storage.order import take_order
from boneyard_web.storage.players import read_id
from boneyard_web.storage.seats import (
    MAX_ROUNDS,
    ids_in,
    read_game,
    read_house_rules,
    read_record_text,
    read_seats,
    with_new_ids,
    write_seats,
)
from boneyard_web.ui.names import fold

# An opponent is one of these, and then a level, a player's id or a friend's name.
COMPUTER, PLAYER, FRIEND = "computer:", "player:", "friend:"


class Finished(NamedTuple):
    """A round, with enough beside its record to list it without a replay.

    Or a match with friends that was cut short. That has no record, since its hands stay sealed.
    """

    order: int
    when: int
    id: str  # the contest's
    number: int  # of the round in its match, from 1
    game: str
    seats: tuple[Seat, ...]
    winner: int | None
    points: tuple[int, ...]
    target: int | None
    totals: tuple[int, ...]  # of the match, after this round
    last: bool  # it ended the match
    record: str
    house_rules: Choices
    # Of a match with friends, at its end.
    resigned: tuple[int, ...] = ()  # seats, in the order in which they did
    forfeited: tuple[int, ...] = ()  # the seat whose device was false
    awarded: tuple[int, ...] = ()  # the sides that have won, if it was cut short
    is_timed_out: bool = False  # whoever has `resigned` did so by running out of time

    @classmethod
    def of(cls, contest: Contest, when: int, order: int) -> "Finished":
        played, match = contest.round, contest.match
        return cls(
            order,
            when,
            contest.id,
            len(match.points_by_round),
            slug(played.rules),
            contest.seats,
            played.outcome.winner if played.outcome else None,
            played.points,
            match.target,
            match.totals,
            match.is_over,
            write_round(played),
            played.rules.choices,
        )

    @property
    def rules(self) -> AnyRules:
        return _rules(self.game, len(self.seats), self.house_rules)

    @property
    def is_cut_short(self) -> bool:
        return not self.record

    @property
    def has_summary(self) -> bool:
        """It ended a match that was played out on this device alone."""
        return self.last and bool(self.target) and not any(seat.is_friend for seat in self.seats)

    @property
    def winners(self) -> tuple[int, ...]:
        """The last round of a match stands for the match."""
        if self.is_cut_short:
            return self.awarded
        if self.last and self.target:
            rules = self.rules
            return rules.goal.winners(self.totals[: rules.sides], self.number, self.target)
        return best_sides(self.rules, self.winner, self.points)

    def seat_of(self, player_id: str) -> int:
        return next(n for n in people_in(self.seats) if self.seats[n].name == player_id)

    def verdict(self, seat: int) -> Verdict:
        return verdict_for(self.rules.side(seat), self.winners)

    def rivals(self, seat: int) -> list[int]:
        side = self.rules.side
        return [other for other in range(len(self.seats)) if side(other) != side(seat)]

    def opponents(self, seat: int) -> set[str]:
        return {_as_opponent(self.seats[other]) for other in self.rivals(seat)}

    def replayed(self) -> AnyRound:
        played = read_round(self.record)
        alike = slug(played.rules) == self.game and played.rules.players == len(self.seats)
        check.require(alike and played.outcome is not None, "the record")
        return played


class Selection(NamedTuple):
    """Some of a player's rounds. Whatever is empty may be anything."""

    player: str  # an id
    game: str = ""
    opponent: str = ""
    verdict: str = ""

    @property
    def listed(self) -> str:
        if not any(self[1:]):
            return ROUNDS.list_of(self.player)
        opponent = self.opponent and _digest(fold(self.opponent))
        return f"rounds/{self.player}/{self.game}/{opponent}/{self.verdict}/"


class Career(NamedTuple):
    """What there is to choose among in a player's history."""

    player: str
    games: tuple[str, ...]  # the last to be played is last
    opponents: tuple[str, ...]


class _Careers(Summary[Career, Finished]):
    name, is_a_sum = "career", False

    def empty(self, player: str) -> Career:
        return Career(player, (), ())

    def after(self, career: Career, finished: Finished) -> Career:
        games = (*(game for game in career.games if game != finished.game), finished.game)
        opponents = {*career.opponents, *finished.opponents(finished.seat_of(career.player))}
        return Career(career.player, games, tuple(sorted(opponents)))

    def read(self, document: Document) -> Career:
        get = document.get
        return Career(
            read_id(get("player")),
            check.each(get("games"), "the games", read_game),
            check.each(
                get("opponents"), "the opponents", lambda o: check.text(o, "one", 64), 10**6
            ),
        )


class _Rounds(Kind[Finished]):
    name, title = "round", phrase("A finished game")

    def name_of(self, finished: Finished) -> str:
        """Friends each have a copy of their own, and one device may come to hold two."""
        number = "end" if finished.is_cut_short else finished.number
        name, seats = f"{finished.id}:{number}", finished.seats
        return f"{name}:{people_in(seats)[0]}" if any(s.is_friend for s in seats) else name

    def write(self, finished: Finished) -> Document:
        """Less what few rounds have, where this one has not."""
        seats = finished.seats
        document = finished._asdict() | {"seats": write_seats(seats)}
        if any(seat.chair is not None for seat in seats):
            document["chairs"] = chairs_in(seats)
        return {k: v for k, v in document.items() if v or k not in Finished._field_defaults}

    def read(self, document: Document) -> Finished:
        get = document.get
        seats, game = read_seats(get("seats")), read_game(get("game"))
        house_rules = read_house_rules(get("house_rules"))
        _rules(game, len(seats), house_rules)  # refuses what the game does not offer

        def by_seat(value: Any) -> tuple[int, ...]:
            points = check.each(value, "the points", lambda n: check.whole(n, "a score"))
            check.require(len(points) == len(seats), "the points")
            return points

        def some_seats(name: str) -> tuple[int, ...]:
            def seat(value: Any) -> int:
                return check.whole(value, "a seat", 0, len(seats) - 1)

            return check.each(get(name, []), f"'{name}'", seat, len(seats))

        if chairs := some_seats("chairs"):
            check.require(len(set(chairs)) == len(seats), "'chairs'")
            seats = at_chairs(seats, chairs)
        winner, target = get("winner"), get("target")
        finished = Finished(
            check.moment(get("order")),
            check.moment(get("when")),
            check.token(get("id")),
            check.whole(get("number"), "the round's number", 1, MAX_ROUNDS),
            game,
            seats,
            None if winner is None else check.whole(winner, "the winner", 0, len(seats) - 1),
            by_seat(get("points")),
            None if target is None else check.whole(target, "the target"),
            by_seat(get("totals")),
            check.flag(get("last"), "'last'"),
            read_record_text(get("record")),
            house_rules,
            some_seats("resigned"),
            some_seats("forfeited"),
            some_seats("awarded"),
            check.flag(get("is_timed_out", False), "'is_timed_out'"),
        )
        has_cause = finished.last and bool(finished.resigned or finished.forfeited)
        check.require(has_cause or not finished.is_cut_short, "the record")
        return finished

    def is_at_hand(self, _finished: Finished) -> bool:
        return False

    def players(self, finished: Finished) -> tuple[str, ...]:
        return ids_in(finished.seats)

    def with_ids(self, finished: Finished, new_id: NewId) -> Finished:
        return finished._replace(seats=with_new_ids(finished.seats, new_id))

    def merged(self, ours: Finished, theirs: Finished) -> Finished:
        """As with its result, the first ending stands."""
        is_earlier = (theirs.order, theirs.record) < (ours.order, ours.record)
        return (
            theirs
            if is_earlier and ours.record != theirs.record and ours.seats == theirs.seats
            else ours
        )

    def lists(self, finished: Finished) -> list[str]:
        """One for each selection that has it, so that a page of any is quick to read."""
        lists = [] if finished.is_cut_short else [_list_of_record(finished.record)]
        for player in self.players(finished):
            seat = finished.seat_of(player)
            opponents, verdict = sorted(finished.opponents(seat)), finished.verdict(seat)
            choices = product(("", finished.game), ("", *opponents), ("", verdict))
            lists += (Selection(player, *chosen).listed for chosen in choices)
        return lists

    def rank(self, finished: Finished) -> int:
        return newest_first(finished.order)


CAREERS = _Careers()
ROUNDS = _Rounds(CAREERS)


def book(store: Store, finished: Finished, provided: str = "") -> None:
    """Every kind of table comes here. Twice is as once, unless a fork has ended it afresh."""

    def that_stands(ours: Finished, theirs: Finished) -> Finished:
        if ours.is_cut_short and _progress(theirs) > _progress(ours):  # more rounds have come
            return theirs._replace(when=ours.when)
        if ours.is_cut_short:  # what is heard later may still change who won
            return theirs._replace(
                order=ours.order, when=ours.when, number=ours.number, totals=ours.totals
            )
        has_friends = any(seat.is_friend for seat in ours.seats)
        return theirs if has_friends and ours.record != theirs.record else ours

    store.add(ROUNDS, finished, merge=that_stands, provided=provided)


def book_for(store: Store, player_id: str, contest: Contest, now: int, provided: str) -> None:
    """A round that has just ended, in which only that player sat at this device."""
    book_as_own(store, player_id, Finished.of(contest, now, 0), provided)


def book_as_own(store: Store, player_id: str, finished: Finished, provided: str) -> None:
    """It takes that player's id, and its place in the order."""
    seats = (seat._replace(name=player_id) if seat.is_here else seat for seat in finished.seats)
    order = take_order(store, finished.when)
    book(store, finished._replace(seats=tuple(seats), order=order), provided)


def withdraw(store: Store, finished: Finished, provided: str) -> None:
    """What a table with friends has undone."""
    store.add_all({ROUNDS.key_of(finished): Write(ROUNDS, None, provided=provided)})


async def find(store: Store, played: AnyRound, player_id: str) -> Finished | None:
    """The last time that this round was played here: by that player, if they have played it."""
    found = (await store.page(ROUNDS, _list_of_record(write_round(played)), 8)).records
    alike = [each for each in found if len(each.seats) == played.rules.players]
    return max(alike, key=lambda each: player_id in ROUNDS.players(each), default=None)


@lru_cache(maxsize=256)
def _rules(game: str, players: int, house_rules: Choices) -> AnyRules:
    return GAMES[game].at_table(players, **dict(house_rules))


def _progress(finished: Finished) -> tuple[int, int]:
    return finished.number, sum(map(abs, finished.totals))


def _as_opponent(seat: Seat) -> str:
    if seat.level:  # even in a friend's seat
        return COMPUTER + seat.level
    return (FRIEND if seat.is_friend else PLAYER) + seat.name


def _list_of_record(record: str) -> str:
    return f"record/{_digest(record)}/"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
