"""What can go wrong with a relay, and how long it is then left alone."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.ports import Cancel, Host

RETRY_MS = (1_000, 2_000, 5_000, 15_000, 60_000)
LIMITED_MS = (15_000, 30_000, 60_000, 300_000)
BAR_MS = 1_200_000  # operators block an app that keeps on asking
BARRED_MS = (BAR_MS,)
FAULTY_MS = (15_000, 60_000, 300_000, BAR_MS)  # for a refusal that may or may not mend
_BAR_KEY = "boneyard-barred:"  # a key under "boneyard:" would be taken for an old release's save
_SECONDS = re.compile(r"[0-9]{1,12}")


class Setback(NamedTuple):
    trouble: Phrase
    waits: tuple[int, ...] = RETRY_MS  # after the first in a row, the second, and so on
    is_binding: bool = False  # the relay asked for the wait, so nothing cuts it short


UNREACHABLE = Setback(phrase("It cannot be reached."))
TOO_SLOW = Setback(phrase("It is too slow to answer."))
HUNG_UP = Setback(phrase("It has closed the connection."))
LIMITED = Setback(phrase("It is getting too many requests."), LIMITED_MS, is_binding=True)
BARRED = Setback(phrase("It does not serve this site’s players."), BARRED_MS, is_binding=True)
WRONG_TIME = Setback(
    phrase("It refuses this device’s date and time."), (0, 0, *FAULTY_MS), is_binding=True
)
NO_SIGNER = Setback(phrase("The code that signs messages for it could not be loaded."))
FLOODED = phrase("It is passing on too much junk.")
NO_CIPHER = phrase("Messages cannot be encrypted unless this page’s address starts with https.")


class Backoff:
    """A wait that grows with each setback of its kind in a row."""

    def __init__(self, host: Host, name: str, over: Callable[[], object]) -> None:
        self._host, self._key, self._over = host, _BAR_KEY + name, over
        self._cancel: Cancel | None = None
        self._is_binding = False
        self.setbacks: Counter[tuple[int, ...]] = Counter()  # by their waits

    @property
    def is_waiting(self) -> bool:
        return self._cancel is not None

    def resume(self) -> bool:
        """True if a bar from before the page was loaded has yet to be waited out."""
        noted = self._host.local_storage.get(self._key) or ""
        left = (int(noted) - self._host.now()) * 1_000 if _SECONDS.fullmatch(noted) else 0
        if 0 < left <= BAR_MS:  # if more, the clock has been put back
            self._wait(BARRED, left)
        elif noted:
            self._host.local_storage.remove(self._key)
        return self.is_waiting

    def start(self, setback: Setback) -> None:
        if self._cancel and (self._is_binding or not setback.is_binding):
            return  # several messages have failed together
        self.cut_short()
        wait = setback.waits[min(self.setbacks[setback.waits], len(setback.waits) - 1)]
        if wait == BAR_MS:
            self._host.local_storage.set(self._key, str(int(self._host.now() + wait / 1_000)))
        self._wait(setback, wait)

    def cut_short(self) -> None:
        if self._cancel and not self._is_binding:
            self._cancel()
            self._cancel = None

    def _wait(self, setback: Setback, milliseconds: float) -> None:
        self.setbacks[setback.waits] += 1
        self._is_binding = setback.is_binding
        self._cancel = self._host.network.later(milliseconds, self._end)

    def _end(self) -> None:
        self._cancel = None
        self._over()
