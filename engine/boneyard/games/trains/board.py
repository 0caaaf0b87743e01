"""The engine, and the trains that leave it."""

from typing import NamedTuple, Self

from boneyard.core.tiles import Tile

MEXICAN = -1  # the last of the trains, after each seat's


class Car(NamedTuple):
    """A bone laid with `inner` against a train, leaving `outer` open."""

    inner: int
    outer: int
    train: int | None = None  # a seat or MEXICAN. As it is typed, a play may name none

    @property
    def tile(self) -> Tile:
        return min(self.inner, self.outer), max(self.inner, self.outer)

    def __str__(self) -> str:
        place = "" if self.train is None else "@M" if self.train == MEXICAN else f"@{self.train}"
        return f"{self.inner}-{self.outer}{place}"


class Yard(NamedTuple):
    """All that lies on the table."""

    engine: int
    trains: tuple[tuple[Car, ...], ...]
    marked: frozenset[int] = frozenset()
    uncovered: int | None = None  # the train that ends in a double which must be covered
    may_run: frozenset[int] = frozenset()  # seats that have yet to take their turn for a run
    running: int | None = None  # the seat that is making its opening run

    @classmethod
    def empty(cls, engine: int, players: int, *, has_runs: bool) -> Self:
        may_run = frozenset(range(players) if has_runs else ())
        return cls(engine, ((),) * (players + 1), may_run=may_run)

    @property
    def names(self) -> tuple[int, ...]:
        return *range(len(self.trains) - 1), MEXICAN

    def end(self, train: int) -> int:
        cars = self.trains[train]
        return cars[-1].outer if cars else self.engine

    def open_to(self, seat: int) -> list[int]:
        if self.uncovered is not None:
            return [self.uncovered]
        if self.running == seat:
            return [seat]
        return [train for train in self.names if train in (seat, MEXICAN) or train in self.marked]

    def laid_with(self, number: int) -> int:
        """How many bones on the table show that number."""
        cars = (car for train in self.trains for car in train)
        return sum(number in car[:2] for car in cars) + (number == self.engine)
