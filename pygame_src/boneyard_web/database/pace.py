"""Long work that leaves the page free to paint and to answer."""

import asyncio
import gc
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

LOT = 200  # records that are dealt with at a stretch
_STRETCH_MS = 15
_REPORT_EVERY_MS = 250

T = TypeVar("T")


class Pace:
    """The work comes in stages, each of which is a share of the whole."""

    def __init__(
        self, clock: Callable[[], float], report: Callable[[], object] | None = None
    ) -> None:
        self._clock, self._report = clock, report
        self._rested = self._reported = clock()
        self.done = 0.0  # from 0 to 1
        self._stage_ends, self._step = 0.0, 0.0

    def stage(self, until: float, steps: int) -> None:
        self.done = self._stage_ends
        self._stage_ends = max(until, self.done)
        self._step = (self._stage_ends - self.done) / max(steps, 1)

    def count(self, steps: int) -> None:
        self.done = min(self.done + steps * self._step, self._stage_ends)
        if self._report and self._clock() - self._reported > _REPORT_EVERY_MS:
            gc.freeze()  # or a collection would go through all that has piled up, at one stretch
            self._report()
            self._reported = self._clock()

    async def after(self, steps: int = 0) -> None:
        self.done += steps * self._step
        if self._clock() - self._rested > _STRETCH_MS:
            self.count(0)
            await asyncio.sleep(0)
            self._rested = self._clock()


def in_lots(things: Iterable[T], size: int = LOT) -> Iterator[list[T]]:
    rest = iter(things)
    while lot := list(islice(rest, size)):
        yield lot
