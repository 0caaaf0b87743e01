"""Tries moves in deals that fit a View. The expert and the coach both go by these trials."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from boneyard.bots.models.model import CERTAIN, Outlook
from boneyard.bots.search.aim import Aim, value
from boneyard.bots.search.belief import Belief
from boneyard.bots.search.sampler import Sampler, World
from boneyard.core.moves import Action, Move
from boneyard.core.view import AnyView

_ATTEMPT_WORK = 25  # of one try at a deal
_SETTLING_WORK = 15  # of a playout's start and end

# In the units of aim.value.
_DOUBT_PER_RANK = 4  # near ties go to the policy's favourite
_DOUBT_OF_NOT_PLAYING = 20


@dataclass
class Trials:
    """How one move did, deal by deal."""

    move: Move
    choice: Hashable  # the same for moves that come to the same
    values: list[int] = field(default_factory=list)
    chances: int = 0  # summed
    leads: int = 0

    @property
    def chance(self) -> float:
        return self.chances / CERTAIN / len(self.values) if self.values else 0.5

    @property
    def points(self) -> float:
        return self.leads / len(self.values) if self.values else 0.0


class Lookahead(ABC):
    """Its generators pause after each small piece of work. Run `prepare` through first."""

    budget: int  # the work that may be spent on a move: about a microsecond a unit
    _sampler: Sampler

    def __init__(self, view: AnyView, random: Random, belief: Belief) -> None:
        self.view, self.random, self.belief = view, random, belief
        self._side = view.rules.side(view.seat)
        self._other_work = 0

    @property
    def work(self) -> int:
        return self._playout_work + self._other_work

    def prepare(self) -> Iterator[None]:
        yield from self.belief.deduce()
        self._sampler = Sampler(self.view, self.belief, self.random)

    @abstractmethod
    def candidates(self) -> list[Trials]:
        """A fresh Trials for each legal move, the most promising first."""

    def doubt(self, trials: Trials, rank: int) -> int:
        """By how much a move must beat the favourite in its trials."""
        return _DOUBT_OF_NOT_PLAYING if isinstance(trials.move, Action) else _DOUBT_PER_RANK * rank

    def deal(self) -> Generator[None, None, World]:
        """Hidden tiles that fit the deductions."""
        while True:
            self._other_work += _ATTEMPT_WORK
            world = self._sampler.attempt()
            if world and self._is_plausible(world):
                return world
            yield None

    def try_out(self, moves: Sequence[Trials], aim: Aim = value) -> Iterator[None]:
        """Try each move in one and the same new deal, so that its luck falls on all alike."""
        world = yield from self.deal()
        for trials in moves:
            self._other_work += _SETTLING_WORK
            outlook = yield from self._play_out(world, trials.choice)
            trials.values.append(aim(self.view.rules, outlook))
            trials.chances += outlook.chance
            trials.leads += outlook.lead
            yield None

    @abstractmethod
    def in_hindsight(
        self, world: World, side: int, *, draws: bool
    ) -> Generator[None, None, Outlook]:
        """How that side does in one given deal, if the seat to move `draws` or else plays on."""

    @property
    @abstractmethod
    def _playout_work(self) -> int: ...

    @abstractmethod
    def _play_out(self, world: World, choice: Any) -> Generator[None, None, Outlook]: ...

    def _is_plausible(self, world: World) -> bool:  # noqa: ARG002
        return True
