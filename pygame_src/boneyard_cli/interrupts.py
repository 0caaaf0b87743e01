"""What Ctrl-C does. Python's own answer, an exception, prints a traceback where none can be caught:
within an import, while a worker starts, and as Python exits."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

Handler = Callable[[int, FrameType | None], object] | int | None


def end_at_once() -> None:
    """For when there is nothing to tidy up."""
    _handle(signal.SIG_DFL)


@contextmanager
def handled_by(handler: Handler) -> Iterator[None]:
    before = signal.getsignal(signal.SIGINT)
    _handle(handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _handle(handler: Handler) -> None:
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as a script's background job has it
        signal.signal(signal.SIGINT, handler)
