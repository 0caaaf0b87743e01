"""The chain: an opening bone, and the arms that grow from it or from the spinner."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from boneyard.core.phrases import phrase
from boneyard.core.tiles import Tile, is_uniform

ARM_NAMES = {"W": phrase("west"), "E": phrase("east"), "N": phrase("north"), "S": phrase("south")}
ARMS = "".join(ARM_NAMES)


class Join(NamedTuple):
    """A bone laid with `inner` against the chain, leaving `outer` open."""

    inner: int
    outer: int
    arm: str = ""  # no letter means the shortest arm that fits

    @property
    def tile(self) -> Tile:
        inner, outer, _ = self
        return (inner, outer) if inner < outer else (outer, inner)

    def __str__(self) -> str:
        return f"{self.inner}-{self.outer}" + (f"@{self.arm}" if self.arm else "")


class End(NamedTuple):
    """Where an arm is open."""

    arm: str
    number: int
    length: int
    halves: int  # showing here: 2 for a double, 0 for a spinner's arm that is not started
    at_spinner: bool = False  # a bone here covers one of the spinner's two sides


@dataclass(frozen=True)
class Chain:
    """The bones that have been laid."""

    arms: tuple[tuple[Join, ...], ...]  # in the order of ARMS; with four, there is a spinner
    first: Tile | None = None  # lies with its lower number to the west
    spinner: Tile | None = None

    @cached_property
    def ends(self) -> tuple[End, ...]:
        if self.first is None:
            return ()
        line = [self._end(index, self.first, self.first[index]) for index in (0, 1)]
        if self.spinner is None or any(end.at_spinner for end in line):
            return tuple(line)
        number = self.spinner[0]
        return *line, *(
            self._end(index, self.spinner, number) if self.arms[index] else End(arm, number, 0, 0)
            for index, arm in enumerate(ARMS[2:], start=2)
        )

    def showing(self, number: int) -> list[End]:
        """The ends that show a number. The first is the one meant when no arm is named."""
        return sorted((e for e in self.ends if e.number == number), key=lambda end: end.length)

    def arm_of(self, join: Join) -> str:
        return join.arm or self.showing(join.inner)[0].arm

    def joined(self, join: Join) -> Self:
        spins = len(self.arms) == len(ARMS) and self.spinner is None and is_uniform(join.tile)
        spinner = join.tile if spins else self.spinner
        if self.first is None:
            return replace(self, first=join.tile, spinner=spinner)
        arms = list(self.arms)
        arms[ARMS.index(self.arm_of(join))] += (join,)
        return replace(self, arms=tuple(arms), spinner=spinner)

    def _end(self, index: int, root: Tile, root_number: int) -> End:
        arm = self.arms[index]
        bone, number = (arm[-1].tile, arm[-1].outer) if arm else (root, root_number)
        return End(ARMS[index], number, len(arm), bone.count(number), bone == self.spinner)
