"""One deal and its round, as anyone with the table's link can work them out from its book."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from boneyard.core.deals import face_down
from boneyard.core.events import Awaited
from boneyard.core.moves import Action
from boneyard.core.round import AnyRound
from boneyard.core.tiles import Tile
from boneyard_web.database.schema import dump, require
from boneyard_web.friends import replays
from boneyard_web.friends.events import Called, Event, Opened, Played, Revealed
from boneyard_web.friends.log import Book
from boneyard_web.friends.positions import Line, Position
from boneyard_web.friends.runners import runners_by_chair
from boneyard_web.friends.start import Start
from boneyard_web.friends.terms import Terms, chairs_by_seat
from boneyard_web.sealing.arithmetic import digest
from boneyard_web.sealing.checks import Fault
from boneyard_web.sealing.deck import FIRST, STAGES, Circle, Shuffle

B = TypeVar("B")


class Unsealed(NamedTuple):
    """A round as format 1 left it."""

    deal: tuple[Tile, ...]
    moves: tuple[str, ...]


class SharedRound:
    """A person is a place among those who are present, in the order of dealing."""

    def __init__(
        self,
        terms: Terms,
        start: Start,
        keys: tuple[bytes, ...],  # by person. Empty for one who is still on format 1
        book: Book,
        unsealed: Unsealed | None,
        is_ahead: bool = False,  # then no move counts, or its draws would be opened for nothing
    ) -> None:
        self.terms, self.start, self.book, self.unsealed = terms, start, book, unsealed
        self.rules, self.name = terms.rules.in_round(start.number), start.book(terms)
        self.chairs = chairs_by_seat(terms, start.match)
        self.people = tuple(start.holders[chair] for chair in start.present)
        self.circle = Circle(self.name, keys, len(self.rules.tiles))
        self._sent: dict[type, list[tuple[int, Event]]] = defaultdict(list)
        for event in book.rooted:
            if event.author in keys and not (is_ahead and isinstance(event.body, Played)):
                self._sent[type(event.body)].append((keys.index(event.author), event))

    def sent(self, kind: type[B]) -> Iterator[tuple[int, Event, B]]:
        found = self._sent.get(kind, ())
        return ((who, each, each.body) for who, each in found if isinstance(each.body, kind))

    # Who has what.

    @cached_property
    def runners(self) -> tuple[int, ...]:
        """By seat, the person whose device plays it."""
        runners = runners_by_chair(self.terms, self.start.present)
        return tuple(runners.get(chair, -1) for chair in self.chairs)

    def holders_of(self, people: Iterable[int]) -> set[str]:
        return {self.people[person] for person in people}

    def seats_of(self, person: int) -> list[int]:
        return [seat for seat, runner in enumerate(self.runners) if runner == person]

    def in_deck(self, slot: int) -> int:
        """Hands lie in the deck by chair, since a deal is made before its seats are known."""
        seat, place = divmod(slot, size := self.rules.hand_size)
        return self.chairs[seat] * size + place if seat < self.terms.size else slot

    @cached_property
    def shuffles(self) -> tuple[Shuffle, ...]:
        """As far as they have been made."""
        made = []
        for stage in STAGES:
            if len(found := self._shuffles_at(stage)) != 1:
                break
            made += found
        return tuple(made)

    @property
    def deck(self) -> tuple[bytes, ...]:
        return self.shuffles[-1].points if len(self.shuffles) == len(STAGES) else ()

    @cached_property
    def openings(self) -> dict[tuple[int, int], set[bytes]]:
        """By person and slot of the deck, for all that is theirs. Only a cheat makes a second."""
        if not self.deck:
            return {}
        seats = enumerate(self.runners)
        slots = ((who, slot) for seat, who in seats for slot in self.played.slots_of(seat))
        found = {(who, self.in_deck(slot)): set[bytes]() for who, slot in slots}
        for _person, _event, place, point in self.all_opened():
            found.get(place, set()).add(point)
        for _event, place, point in self.drawn_by_offer():
            found[place].add(point)
        return found

    def all_opened(self) -> Iterator[tuple[int, Event, tuple[int, int], bytes]]:
        for person, event, opened in self.sent(Opened):
            for (owner, slot), point in zip(opened.places, opened.points, strict=False):
                is_a_place = owner in self.circle.people and slot < self.circle.size
                if is_a_place and self.circle.knows(person, owner):
                    yield person, event, (owner, slot), point

    def drawn_by_offer(self) -> Iterator[tuple[Event, tuple[int, int], bytes]]:
        for position in self.line:
            played = position.replay.round
            for event, move in position.made_by:
                if move.opening and played.steps[-1].move is Action.DRAW:
                    slot = self.circle.size - len(played.stock) - 1
                    yield event, (self.runners[move.seat], slot), move.opening

    @cached_property
    def calls(self) -> dict[int, int]:
        """By person, how many of the highest tiles they have denied."""
        return dict(sorted((person, call.denied) for person, _event, call in self.sent(Called)))

    @cached_property
    def ranking(self) -> list[Tile]:
        return sorted(self.rules.tiles, key=self.rules.opening_rank, reverse=True)

    def denied_by_all_but(self, person: int) -> int:
        others = (self.calls.get(other, 0) for other in self.circle.people if other != person)
        return min(others, default=len(self.ranking))

    @property
    def may_begin(self) -> bool:
        """It is dealt, and nobody has yet to say whether it must be dealt again."""
        is_sound = self.rules.most_doubles is None or len(self.calls) == len(self.people)
        return bool(self.unsealed or (self.deck and is_sound))

    # The play.

    @cached_property
    def line(self) -> Line:
        """Where one seat has moved twice, the move that has been answered stands."""
        moves, lines = defaultdict(list), [self._first_line()]
        for person, event, move in self.sent(Played) if self.may_begin else ():
            moves[move.after].append((person, event, move))
        for line in lines:
            lines += ((*line, position) for position in self._next(line[-1], moves))
        return max(lines, key=self._standing)

    @property
    def tip(self) -> Position:
        return self.line[-1]

    @property
    def played(self) -> AnyRound:
        """With every hand face down, unless it is unsealed."""
        return self.tip.replay.round

    @property
    def turn(self) -> int:
        """While a move is awaited. The table learns of any starter only from the first."""
        turn = self.played.turn
        return self.rules.first_turn(self.start.leader) if turn is None else turn

    @property
    def movers(self) -> set[int]:
        return {self.runners[step.seat] for step in self.played.steps}

    @property
    def answered(self) -> set[int]:
        """Those after whom somebody else has moved, which they cannot make up afterwards."""
        movers = [self.runners[step.seat] for step in self.played.steps]
        return {mover for mover, following in pairwise(movers) if mover != following}

    @property
    def is_under_way(self) -> bool:
        """Everyone has moved, or somebody has published their locks."""
        return len(self.movers) == len(self.people) or bool(self.revealers)

    def after(self, position: Position, move: Played) -> Position:
        """Raises ValueError if the whole table can see that it is illegal."""
        reached = position.after(move)
        if position.replay.round.awaits is Awaited.OPENING and (
            opening := reached.replay.round.opening
        ):
            denied = self.denied_by_all_but(self.runners[move.seat])
            require(self.ranking.index(opening.tile) <= denied, "a call")
        return reached

    # The end.

    @cached_property
    def reveals(self) -> list[tuple[int, Event, Revealed]]:
        return list(self.sent(Revealed)) if self.deck else []

    @property
    def challengers(self) -> list[int]:
        return self._challengers(self.tip)

    @property
    def is_halted(self) -> bool:
        return bool(self.played.ending or self.challengers or self.caught)

    @cached_property
    def revealers(self) -> set[int]:
        """Those who have published their locks, for the round as it has ended."""
        return {who for who, _, r in self.reveals if self.challengers or r.after == self.tip.id}

    @cached_property
    def witnessed(self) -> set[str]:
        """The ids of events that somebody else had as they moved, or published their locks."""
        moves = (event for position in self.line for event, _move in position.made_by)
        return self._had_by_others([*moves, *(event for _who, event, _revealed in self.reveals)])

    @cached_property
    def locks(self) -> dict[int, bytes]:
        return self._locks([(who, revealed) for who, _event, revealed in self.reveals])

    @cached_property
    def caught(self) -> tuple[int, Fault] | None:
        """A person who has signed what no honest device could, so that no audit is needed."""
        if len(self.shuffles) < len(STAGES):
            stage = len(self.shuffles)
            return (self.circle.dealer(stage), Fault.SHUFFLE) if self._shuffles_at(stage) else None
        for person, _event, revealed in () if self._is_closed(self.tip) else self.reveals:
            given = zip(self.circle.people, revealed.locks, strict=False)
            if any(lock and not self.circle.is_true(self.shuffles, o, lock) for o, lock in given):
                return person, Fault.LOCK
        return None

    @property
    def is_finished(self) -> bool:
        """All that its verdict needs is here."""
        if self.caught or self._is_closed(self.tip):
            return True
        return bool(self.challengers) and {*map(self.circle.dealer, STAGES)} <= self.revealers

    def _shuffles_at(self, stage: int) -> list[Shuffle]:
        """Once somebody else has published their locks for one, a second comes too late."""
        sent = self._signed_shuffles(stage)
        if len(sent) > 1 and stage:  # two devices of one seat may have been shown different lists
            firsts, standing = self._signed_shuffles(FIRST), self._shuffles_at(FIRST)
            dropped = {each for each, shuffle in firsts.items() if shuffle not in standing}
            sent = {e: sent[e] for e in sent if dropped.isdisjoint(self.book.past([e]))} or sent
        if len(sent) > 1:
            had = self._had_by_others([event for _who, event, _revealed in self.sent(Revealed)])
            sent = {each: sent[each] for each in sent.keys() & had} or sent
        return [*{*sent.values()}]

    def _signed_shuffles(self, stage: int) -> dict[str, Shuffle]:
        dealer, is_well_formed = self.circle.dealer(stage), self.circle.is_well_formed
        return {
            event.id: shuffle
            for who, event, shuffle in self.sent(Shuffle)
            if who == dealer and shuffle.stage == stage and is_well_formed(shuffle)
        }

    def _had_by_others(self, events: list[Event]) -> set[str]:
        book, had = self.book, set[str]()
        for author in {event.author for event in events}:
            past = book.past(event.id for event in events if event.author == author)
            had.update(each for each in past if book.events[each].author != author)
        return book.past(had)

    def _first_line(self) -> Line:
        start, old = self.start, self.unsealed
        deal = old.deal if old else face_down(self.rules)
        root = digest("round", self.name, dump(start.score), b"".join(self.deck)).hex()[:32]
        line = [Position(root, replays.dealt(self.terms, start.number, deal, start.leader))]
        for move in old.moves if old else ():
            line.append(self.after(line[-1], Played("", line[-1].replay.round.turn or 0, move)))
        return tuple(line)

    def _next(
        self, position: Position, moves: dict[str, list[tuple[int, Event, Played]]]
    ) -> list[Position]:
        found: dict[str, Position] = {}
        for person, event, move in moves.get(position.id, ()):
            if move.seat not in self.seats_of(person):
                continue
            with suppress(ValueError):
                reached = self.after(position, move)
                is_answered = any(other != person for other, _, _ in moves.get(reached.id, ()))
                # What has been opened or published cannot be unseen, so it outweighs a lap.
                is_bound = bool(self._bindings.get(reached.id, {person}) - {person})
                weight = position.weight + max(is_answered, is_bound * len(self.people))
                made_by = (*found.get(reached.id, reached).made_by, (event, move))
                found[reached.id] = reached._replace(made_by=made_by, weight=weight)
        return list(found.values())

    @cached_property
    def _bindings(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for person, _event, opened in self.sent(Opened):
            found[opened.after].add(person)
        for person, _event, revealed in self.reveals:
            found[revealed.after].add(person)
        return found

    def _standing(self, line: Line) -> tuple[bool, bool, int, bool, int, str]:
        tip = line[-1]
        is_challenged, has_ended = bool(self._challengers(tip)), bool(tip.replay.round.ending)
        return self._is_closed(tip), is_challenged, tip.weight, has_ended, len(line), tip.id

    def _challengers(self, tip: Position) -> list[int]:
        """Nobody need challenge an ending, and it would be a way back to one that was passed up."""
        if tip.replay.round.ending:
            return []
        return sorted({who for who, _, r in self.reveals if r.is_challenge and r.after == tip.id})

    def _is_closed(self, tip: Position) -> bool:
        """Play has ended there, and every lock has been published for that ending."""
        if self.unsealed or not tip.replay.round.ending:
            return bool(tip.replay.round.ending)
        there = [(who, revealed) for who, _, revealed in self.reveals if revealed.after == tip.id]
        return len(self._locks(there)) == len(self.people)

    def _locks(self, reveals: list[tuple[int, Revealed]]) -> dict[int, bytes]:
        return {
            owner: lock
            for person, revealed in reveals
            for owner, lock in zip(self.circle.people, revealed.locks, strict=False)
            if self.circle.knows(person, owner) and self.circle.is_true(self.shuffles, owner, lock)
        }


shared_round = lru_cache(maxsize=256)(SharedRound)
