"""The computer thinks between frames. A worker would cost a second Python, in time and memory."""

from collections.abc import Callable, Generator, Iterator
from math import inf
from typing import Any, TypeVar

from boneyard_web.ports import Cancel, Host

T = TypeVar("T")

PATIENCE_MS = 1400  # after which a slow device takes the best answer so far


def ponder(
    host: Host, thoughts: Iterator[T], then: Callable[[T], object], patience: float = PATIENCE_MS
) -> Cancel:
    """Work through better and better answers."""
    deadline = host.clock() + patience
    latest: list[T] = []

    def think_on() -> bool:
        for thought in thoughts:
            latest[:] = [thought]
            return host.clock() < deadline
        return False

    return host.in_slices(think_on, then=lambda: then(latest[0]))


def work_out(host: Host, work: Generator[None, None, T], then: Callable[[T], object]) -> Cancel:
    """Between frames, and to its end."""

    def thoughts() -> Iterator[Any]:
        yield (yield from work)

    return ponder(host, thoughts(), then, inf)
