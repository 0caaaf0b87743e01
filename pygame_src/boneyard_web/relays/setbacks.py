"""What can go wrong with a relay, and how long it is then left alone."""

from collections.abc import Callable
from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.ports import Cancel, Network

RETRY_MS = (1_000, 2_000, 5_000, 15_000, 60_000)
LIMITED_MS = (15_000, 30_000, 60_000, 300_000)
BARRED_MS = (600_000,)


class Setback(NamedTuple):
    trouble: Phrase
    waits: tuple[int, ...] = RETRY_MS  # after the first in a row, the second, and so on
    is_binding: bool = False  # the relay asked for the wait, so nothing cuts it short


UNREACHABLE = Setback(phrase("It cannot be reached."))
TOO_SLOW = Setback(phrase("It is too slow to answer."))
HUNG_UP = Setback(phrase("It has closed the connection."))
LIMITED = Setback(phrase("It is getting too many requests."), LIMITED_MS, is_binding=True)
BARRED = Setback(phrase("It does not serve this site’s players."), BARRED_MS, is_binding=True)
WRONG_TIME = Setback(phrase("It refuses this device’s date and time."), (0, 0, *RETRY_MS))
NO_SIGNER = Setback(phrase("The code that signs messages for it could not be loaded."))
NO_CIPHER = phrase("Messages cannot be encrypted unless this page’s address starts with https.")


class Backoff:
    """A wait that grows with each setback in a row."""

    def __init__(self, network: Network, over: Callable[[], object]) -> None:
        self._network, self._over = network, over
        self._cancel: Cancel | None = None
        self._is_binding = False
        self.setbacks = 0

    @property
    def is_waiting(self) -> bool:
        return self._cancel is not None

    def start(self, setback: Setback) -> None:
        if self._cancel and (self._is_binding or not setback.is_binding):
            return  # several messages have failed together
        self.cut_short()
        wait = setback.waits[min(self.setbacks, len(setback.waits) - 1)]
        self.setbacks += 1
        self._is_binding = setback.is_binding
        self._cancel = self._network.later(wait, self._end)

    def cut_short(self) -> None:
        if self._cancel and not self._is_binding:
            self._cancel()
            self._cancel = None

    def _end(self) -> None:
        self._cancel = None
        self._over()
