"""What Ctrl-C does.

Python's KeyboardInterrupt prints a traceback wherever it cannot be caught: within an import, while
a worker starts, and as Python exits.
"""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

Handler = Callable[[int, FrameType | None], object] | int | None


def end_at_once() -> None:
    """Let Ctrl-C end the process with no exception, while there is nothing to tidy up."""
    _handle(signal.SIG_DFL)


@contextmanager
def handled_by(handler: Handler) -> Iterator[None]:
    before = signal.getsignal(signal.SIGINT)
    _handle(handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def postponed() -> Iterator[None]:
    """Processes that start within this are deaf to Ctrl-C. This one hears of it afterwards."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        with handled_by(signal.SIG_IGN):
            yield


def _handle(handler: Handler) -> None:
    # A script's background job starts with Ctrl-C ignored, and must stay so.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, handler)
