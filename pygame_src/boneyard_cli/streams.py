"""Standard output and error that may be closed, full, or unable to show a character."""

import contextlib
import io
import sys
from collections.abc import Callable
from typing import TextIO

from boneyard_cli.errors import CommandError

_READER_LEFT = 141  # what a shell reports for a program that SIGPIPE ended


def guard() -> None:
    """From now on, output that is lost fails the command, and a lost warning does not."""
    sys.stdout = _Guarded(sys.stdout, _fail)
    sys.stderr = _Guarded(sys.stderr, lambda _: None)


def _fail(error: OSError) -> None:
    if isinstance(error, BrokenPipeError):  # as when `head` has read enough
        sys.exit(_READER_LEFT)
    raise CommandError(f"cannot write to standard output: {error.strerror}") from error


class _Guarded(io.TextIOBase):
    """Flushes every write, so that no failure is left for Python to find as it exits."""

    def __init__(self, stream: TextIO | None, failed: Callable[[OSError], None]) -> None:
        self._stream, self._failed = stream, failed
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def write(self, text: str) -> int:
        if self._stream is None:
            self._failed(OSError(None, "it is closed"))
            return 0
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            with contextlib.suppress(OSError):
                self._stream.close()  # which drops what it could not write
            self._stream = None
            self._failed(error)
        return len(text)
