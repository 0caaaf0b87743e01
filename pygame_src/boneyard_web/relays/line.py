"""One channel on one relay: the messages going out, and those coming in."""

from collections import deque
from typing import NamedTuple, Protocol

from boneyard.core.phrases import Phrase
from boneyard_web.ports import Network
from boneyard_web.relays.keys import Keys

MAX_WAITING = 2_000  # to be decrypted. Past that, the oldest are dropped.
MAX_LETTERS = 256  # on their way out. Past that, the oldest are dropped.
MAX_REMEMBERED = 2_000  # stamps, by which repeats are recognised
PASSING_SECONDS = 200  # after which a passing message is of no use
# More passing messages than this in so long are a flood, and the line is then shut for a while.
MOST_PASSING, FLOOD_MS, SHUT_MS = 600, 10_000, 30_000


class Reader(Protocol):
    """Never called from within `open`, `send`, `close`, `wake` or `watch_over`."""

    def since(self, relay: str) -> int:
        """The time, as that relay gave it, from which its messages are wanted. 0 for all."""

    def received(self, relay: str, message: bytes, time: int) -> None:
        """This device's own too. A repeat from one relay, on one connection, is dropped.

        A passing message has its time by this device's clock.
        """

    def connecting(self, relay: str) -> None:
        """All that is wanted from the relay will be `received` again."""

    def caught_up(self, relay: str) -> None:
        """All that it held has now been `received`."""

    def reported(self) -> None:
        """The channel's `reports` have changed."""


class Report(NamedTuple):
    relay: str
    is_connected: bool
    trouble: Phrase | None  # why it cannot be reached, or has not taken a message
    stored: bool | None  # it accepted every message. None if it has given no answer.
    returned: bool  # and gave them back


class Letter:
    """A message on its way to one relay."""

    def __init__(self, *, is_passing: bool, is_brief: bool) -> None:
        self.is_passing = is_passing  # then it is tried once
        self.is_brief = is_brief  # it is of no use after a day
        self.text = ""  # until it is sealed
        self.is_due = True
        self.stored: bool | None = None
        self.returned = False


class Line:
    def __init__(
        self, network: Network, url: str, keys: Keys, reader: Reader, *, is_passing: bool = False
    ) -> None:
        self._network, self._url, self.keys, self._reader = network, url, keys, reader
        self.is_open, self.is_passing, self.is_flooded = True, is_passing, False
        self.arrivals: deque[float] = deque(maxlen=MOST_PASSING)
        self.letters: list[Letter] = []  # the last, and any earlier that have not come back
        self._reported = Report(url, False, None, None, False)
        self._stamps: dict[bytes, None] = {}  # a set that keeps its order
        self._waiting: deque[tuple[bytes, int]] = deque(maxlen=MAX_WAITING)
        self._is_decrypting = self._has_history = False

    @property
    def since(self) -> int:
        return self._reader.since(self._url)

    def new_letter(self, *, is_brief: bool) -> Letter:
        waiting = [letter for letter in self.letters if not (letter.returned or self.is_passing)]
        self.letters = [
            *waiting[1 - MAX_LETTERS :],
            Letter(is_passing=self.is_passing, is_brief=is_brief),
        ]
        return self.letters[-1]

    def tell(self, report: Report) -> None:
        if self.is_open and report != self._reported:
            self._reported = report
            self._reader.reported()

    def begin_history(self) -> None:
        self._stamps.clear()
        self._waiting = deque(maxlen=MAX_WAITING)
        self._is_decrypting = self._has_history = False
        if self.is_open:
            self._reader.connecting(self._url)

    def end_history(self) -> None:
        self._has_history = True
        self._read_on()

    def hear(self, text: str, time: int) -> bool:
        """True if it is this channel's, and not a repeat."""
        stamp, body = self.keys.recognise(text) or (None, b"")
        if stamp is None or stamp in self._stamps:
            return False
        self._stamps[stamp] = None
        if len(self._stamps) > MAX_REMEMBERED:
            del self._stamps[next(iter(self._stamps))]
        self._waiting.append((body, time))
        self._read_on()
        return True

    def _read_on(self) -> None:
        if not self._is_decrypting:
            self._is_decrypting = True
            self._network.start(self._read(self._waiting))

    async def _read(self, waiting: deque[tuple[bytes, int]]) -> None:
        """One at a time, which keeps their order, and lets the page work in between."""

        def is_wanted() -> bool:
            return self.is_open and waiting is self._waiting  # and not an earlier connection's

        while waiting and is_wanted():
            body, time = waiting.popleft()
            message = await self.keys.decrypt(body)
            if message is not None and is_wanted():
                self._reader.received(self._url, message, time)
        if is_wanted():
            self._is_decrypting = False
            if self._has_history:
                self._has_history = False
                self._reader.caught_up(self._url)
