"""A client of ntfy servers, for the shared message board and for tables with friends."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from boneyard_web.database import schema as check
from boneyard_web.ports import Network

PATIENCE_MS = 10_000
SILENCE_MS = 120_000  # the server says that it is still there every 45 seconds
MAX_EVENT = 16_384  # characters: the longest message, escaped twice over, is less
MAX_STREAM = 1_000_000  # the browser keeps all of a stream, so a long one is given up
EVENTS_AT_ONCE = 100  # read in one go, before the page gets a turn

# In place of a status
SLOW = -1
FULL = -2  # nothing is wrong: go on from the last message


class Event(NamedTuple):
    kind: str  # such as "open", "keepalive" or "message"
    id: str
    time: int  # by the server's clock, in seconds since 1970
    topic: str
    message: str


def _read_event(line: str) -> Event:
    fields = check.mapping(check.parse(line), "an event")
    kind, topic, message = (
        check.text(fields.get(name, ""), name, MAX_EVENT) for name in ("event", "topic", "message")
    )
    time = check.whole(fields.get("time"), "the time", 0, 10**10)
    return Event(kind, check.token(fields.get("id")), time, topic, message)


class Exchange:
    """One request. It tells `hear` of the events in the answer, and then `done` of its status."""

    def __init__(
        self,
        network: Network,
        url: str,
        body: str | None,
        hear: Callable[[list[Event]], object],
        done: Callable[[int], object],
    ) -> None:
        self._network, self._hear, self._done = network, hear, done
        self._patience = SILENCE_MS if body is None else PATIENCE_MS
        self._size = 0
        self._line = ""
        self._unread: deque[str] = deque()
        self._ending: int | None = None  # the status, while there is still more to read
        self._is_pausing = False
        self._stop_waiting = network.later(PATIENCE_MS, lambda: self.ended(SLOW))
        self._hang_up = network.request(url, body, self)

    def heard(self, status: int, text: str) -> None:
        if status != 200:
            return
        self._stop_waiting()
        self._stop_waiting = self._network.later(self._patience, lambda: self.ended(SLOW))
        *lines, rest = (self._line + text).split("\n")
        self._line = rest[: MAX_EVENT + 1]
        self._unread += (line for line in lines if len(line) <= MAX_EVENT)
        self._size += len(text)
        if self._size > MAX_STREAM:
            self.ended(FULL)
        elif not self._is_pausing:
            self._read()

    def ended(self, status: int) -> None:
        self._stop_waiting()
        self._hang_up()
        self._ending = status
        if not self._is_pausing:
            self._read()

    def cancel(self) -> None:
        self._stop_waiting()
        self._hang_up()
        self._unread.clear()
        self._ending = None

    def _read(self) -> None:
        self._is_pausing = False
        if self._unread:
            count = min(len(self._unread), EVENTS_AT_ONCE)
            self._hear(_events(self._unread.popleft() for _ in range(count)))
        if self._unread:
            self._is_pausing = True
            self._network.later(0, self._read)
        elif self._ending is not None:
            self._done(self._ending)


def _events(lines: Iterable[str]) -> list[Event]:
    events = []
    for line in lines:
        with suppress(ValueError):
            events.append(_read_event(line))
    return events
