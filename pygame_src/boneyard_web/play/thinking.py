"""The computer thinks between frames. A worker would cost a second Python, in time and memory."""

from collections.abc import Callable, Generator, Iterator
from typing import TypeVar

from boneyard_web.ports import Cancel, Host

T = TypeVar("T")

THINKING_LIMIT_MS = 1400
_OTHERS_AT_FULL_TIME = 3  # with more opponents than this, each thinks for less


def time_share(players: int) -> float:
    """Of a move's usual time. A larger table goes round no slower than one of four."""
    return min(_OTHERS_AT_FULL_TIME / (players - 1), 1)


def ponder(
    host: Host, thoughts: Iterator[T], then: Callable[[T], object], share: float = 1
) -> Cancel:
    """Work through better and better answers, up to that share of the limit for slow devices."""
    deadline = host.clock() + THINKING_LIMIT_MS * share
    latest: list[T] = []

    def think_on() -> bool:
        for thought in thoughts:
            latest[:] = [thought]
            return host.clock() < deadline
        return False

    return host.in_slices(think_on, then=lambda: then(latest[0]))


def work_out(host: Host, work: Generator[None, None, T], then: Callable[[T], object]) -> Cancel:
    """Between frames, and to its end."""
    answer: list[T] = []

    def work_on() -> bool:
        try:
            next(work)
        except StopIteration as stop:
            answer.append(stop.value)
        return not answer

    return host.in_slices(work_on, then=lambda: then(answer[0]))
