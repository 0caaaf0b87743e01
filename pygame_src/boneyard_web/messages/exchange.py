"""A request to an ntfy server."""

from collections.abc import Callable

from boneyard_web.ports import Host, Network

PATIENCE_MS = 10_000
SILENCE_MS = 120_000  # the server says that it is still there every 45 seconds
MAX_EVENT = 16_384  # characters: the longest message, escaped twice over, is less
MAX_STREAM = 1_000_000  # the browser keeps all of a stream, so a long one is started afresh

SLOW = -1  # in place of a status


class Exchange:
    """One request, read a line at a time, and given up if the server falls silent."""

    def __init__(
        self,
        host: Host | Network,
        url: str,
        body: str | None,
        hear: Callable[[list[str]], object],
        done: Callable[[int], object],
    ) -> None:
        self._host, self._hear, self._done = host, hear, done
        self._patience = SILENCE_MS if body is None else PATIENCE_MS
        self._line = ""
        self.size = 0
        self._stop_waiting = host.later(PATIENCE_MS, lambda: self.ended(SLOW))
        self._cancel = host.request(url, body, self)

    def heard(self, status: int, text: str) -> None:
        if status != 200:
            return
        self._stop_waiting()
        self._stop_waiting = self._host.later(self._patience, lambda: self.ended(SLOW))
        *lines, rest = (self._line + text).split("\n")
        self._line = rest[: MAX_EVENT + 1]
        self.size += len(text)
        self._hear([line for line in lines if len(line) <= MAX_EVENT])
        if self.size > MAX_STREAM:
            self.ended(status)

    def ended(self, status: int) -> None:
        self.cancel()
        self._done(status)

    def cancel(self) -> None:
        self._stop_waiting()
        self._cancel()
