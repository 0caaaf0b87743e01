"""Finished rounds, each under a key of its own, so that no move has to rewrite them."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from boneyard.core.house_rules import Choices
from boneyard.core.match import best_sides
from boneyard.core.round import AnyRound
from boneyard.core.rules import AnyRules
from boneyard.records.formats import FIRST_RULES, format_for
from boneyard.records.reader import read_round
from boneyard.records.writer import write_round
from boneyard_web.play.contest import GAMES, Contest, Seat, people_in, slug
from boneyard_web.storage import schema as check
from boneyard_web.storage.players import Players
from boneyard_web.storage.saved_game import (
    MAX_ROUNDS,
    read_house_rules,
    read_record_text,
    read_seats,
    write_seats,
)
from boneyard_web.storage.store import Store, by_age
from boneyard_web.ui.names import REMOVED, same

KIND = "history:"
LATER_KIND = "round:"  # for rules that the first release lacks, and would take for damage
MAX_HISTORY = 500  # rounds, for the whole device


class Finished(NamedTuple):
    """A round, with enough beside its record to list it without a replay."""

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
    house_rules: Choices = ()  # empty for the first release's rules, which only the record has

    @classmethod
    def of(cls, contest: Contest, when: int) -> "Finished":
        played, match = contest.round, contest.match
        return cls(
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
            () if _was_released(played.rules) else played.rules.choices,
        )

    @property
    def rules(self) -> AnyRules:
        return GAMES[self.game].at_table(len(self.seats), **dict(self.house_rules))

    @property
    def winners(self) -> tuple[int, ...]:
        """The last round of a match stands for the match."""
        if self.last and self.target:
            rules = self.rules
            return rules.goal.winners(self.totals[: rules.sides], self.number, self.target)
        return best_sides(self.rules, self.winner, self.points)

    def seat_of(self, player: str) -> int | None:
        return next((n for n in people_in(self.seats) if same(self.seats[n].name, player)), None)

    def is_anyones(self, players: Players) -> bool:
        """False once all who played it have been removed."""
        return any(s.is_here and s.name != REMOVED for s in players.named(self.seats))

    def replayed(self) -> AnyRound:
        played = read_round(self.record)
        alike = slug(played.rules) == self.game and played.rules.players == len(self.seats)
        check.require(alike and played.outcome is not None, "the record")
        return played


def write_finished(finished: Finished) -> str:
    fields = finished._asdict() | {"seats": write_seats(finished.seats)}
    del fields["house_rules"]
    fields |= dict(finished.house_rules)
    # The first release passes over this, and takes the friends for people who shared the device.
    if friends := [number for number, seat in enumerate(finished.seats) if seat.is_friend]:
        fields["friends"] = friends
    return check.write_document(**fields)


def read_finished(text: str) -> Finished:
    get = check.read_document(text).get
    friends = check.each(get("friends", []), "the friends", lambda n: check.whole(n, "a friend"))
    numbered = enumerate(read_seats(get("seats")))
    seats = tuple(seat._replace(is_friend=number in friends) for number, seat in numbered)
    if (game := check.token(get("game"), "the game")) not in GAMES:
        raise check.NewerError(f"this release has no game '{game}'")
    house_rules = read_house_rules(get)
    check.require(
        len(seats) in GAMES[game].at_table(**dict(house_rules)).player_counts, "the seats"
    )

    def by_seat(value: Any) -> tuple[int, ...]:
        points = check.each(value, "the points", lambda n: check.whole(n, "a score"))
        check.require(len(points) == len(seats), "the points")
        return points

    winner, target = get("winner"), get("target")
    return Finished(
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
    )


def remember(store: Store, rounds: Iterable[tuple[int, Finished]]) -> int:
    """Add those that are not there yet, and say how many. The oldest make way.

    Each comes with its order, which leads its key, so the oldest is found without reading any.
    """
    known = set(map(_identity, _keys(store)))
    keyed = {_key(order, each): each for order, each in rounds}
    new = [key for key in keyed if _identity(key) not in known]
    added = store.make_room(_keys(store), new, MAX_HISTORY, read_finished) if new else []
    for key in added:
        store.put(key, write_finished(keyed[key]))
    return len(added)


def book(store: Store, contest: Contest, when: int, order: int | None = None) -> None:
    """Keep its round, if that is over. Every kind of table comes here, and twice is as once."""
    if contest.round.outcome:
        order = next_order(store, when) if order is None else order
        remember(store, [(order, Finished.of(contest, when))])


def strike_other_ending(store: Store, contest: Contest) -> None:
    """For a round that a fork has ended afresh."""
    finished = Finished.of(contest, 0)
    for key in _keys(store):
        if _identity(key) == _identity(_key(0, finished)):
            known = store.read(key, read_finished)
            if known and known.record != finished.record:
                store.put(key, None)


def order_in(key: str) -> int | None:
    found = re.match(rf"(?:{KIND}|{LATER_KIND})([0-9]{{13}}):", key)
    return int(found[1]) if found else None


def latest(store: Store) -> int:
    """The order of the newest round."""
    return next(filter(None, map(order_in, reversed(_keys(store)))), 0)


def next_order(store: Store, now: int) -> int:
    return min(max(now, latest(store) + 1), check.LAST_TIME)


def recall(store: Store) -> dict[str, Finished]:
    """By key, newest first, with the names that the players have now."""
    players = Players(store)
    keys = {_identity(key): key for key in reversed(_keys(store))}
    keys_by_age = reversed(by_age(keys.values()))
    found = {key: store.read(key, read_finished) for key in keys_by_age}
    return {key: f._replace(seats=players.named(f.seats)) for key, f in found.items() if f}


def find(store: Store, played: AnyRound) -> tuple[str, Finished] | None:
    """The last time that this round was played here, with its key. The seats hold ids."""
    record = write_round(played)
    for key in reversed(_keys(store)):
        finished = store.read(key, read_finished)
        if finished and finished.record == record and len(finished.seats) == played.rules.players:
            return key, finished
    return None


def forget_removed_players(store: Store) -> None:
    players = Players(store)
    for key in _keys(store):
        if (finished := store.read(key, read_finished)) and not finished.is_anyones(players):
            store.put(key, None)


def _keys(store: Store) -> list[str]:
    return by_age([*store.keys(KIND), *store.keys(LATER_KIND)])


def _was_released(rules: AnyRules) -> bool:
    return rules.name in FIRST_RULES and format_for(rules) == 1


def _key(order: int, finished: Finished) -> str:
    kind = KIND if _was_released(finished.rules) else LATER_KIND
    return f"{kind}{order:013}:{finished.id}:{finished.number:04}"


def _identity(key: str) -> str:
    """Two tabs may store one round, at different times."""
    return key.split(":", 2)[-1]
