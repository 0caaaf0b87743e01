"""What every kind of relay needs: a connection kept up, and each message tried until stored."""

from abc import ABC, abstractmethod
from typing import ClassVar

from boneyard.core.phrases import Phrase
from boneyard_web.ports import Cancel, Host
from boneyard_web.relays.clock import Clock
from boneyard_web.relays.line import (
    FLOOD_MS,
    MOST_PASSING,
    PASSING_SECONDS,
    SHUT_MS,
    Letter,
    Line,
    Report,
)
from boneyard_web.relays.setbacks import BARRED, FLOODED, NO_CIPHER, WRONG_TIME, Backoff, Setback

WAKE_MS = 5_000  # between checks, however often the page is woken
LASTING_MS = 30_000  # a connection that lasted so long was a good one
STALE_MS = 600_000  # by then a relay may have forgotten something, so waking asks for all again
RETURN_MS = 5_000  # for a stored message to come back
MORE_TRIES = 2  # for a relay that stores messages and returns none


class Relay(ABC):
    _QUIET_MS: ClassVar[int]  # of silence, after which a connection that is watched is doubted

    def __init__(self, url: str, host: Host, clock: Clock) -> None:
        self.url, self._host, self._network, self._clock = url, host, host.network, clock
        self._lines: list[Line] = []
        self._is_dialled = False
        self._connected_at: float | None = None
        self._redial = Backoff(host, f"reading:{url}", self._proceed)
        self._repost = Backoff(host, f"posting:{url}", self._proceed)
        # With the connection, and with a message
        self._trouble: Phrase | None = BARRED.trouble if self._redial.resume() else None
        self._refusal: Phrase | None = BARRED.trouble if self._repost.resume() else None
        self._trial: Letter | None = None  # the last that was posted after a setback
        self._more_tries = MORE_TRIES
        self._is_changing = self._is_waking = False
        self._woken_at = float("-inf")
        self._is_watched = False
        self._stop_watching: Cancel = lambda: None
        self._quiet_since = 0.0

    @abstractmethod
    def _dial(self) -> None:
        """Connect and `_subscribe`, and then call `_connected` or `_lost`."""

    @abstractmethod
    def _subscribe(self) -> None:
        """Listen for the lines that there are now, and fetch what is held for the new ones."""

    @abstractmethod
    def _check(self) -> None:
        """Make sure that the connection is alive, and that nothing new was missed."""

    @abstractmethod
    def _doubt(self) -> None:
        """The connection has been silent for long. Replace it if it is dead."""

    @abstractmethod
    def _disconnect(self) -> None: ...

    @abstractmethod
    def _can_post(self, line: Line) -> bool: ...

    @abstractmethod
    def _post(self, line: Line, letter: Letter) -> None:
        """Then call `_stored` or `_failed`."""

    def add(self, line: Line) -> None:
        self._lines = [*self._lines, line]  # a new list, since a reader may do this mid-loop
        self._redial.cut_short()
        self._change_soon()

    def remove(self, line: Line) -> None:
        self._lines = [other for other in self._lines if other is not line]
        self._change_soon()

    def report(self, line: Line) -> Report:
        answers = {letter.stored for letter in line.letters}
        stored = False if False in answers else True if answers == {True} else None
        returned = bool(answers) and all(letter.returned for letter in line.letters)
        trouble = self._trouble or (self._refusal if answers and not stored else None)
        trouble = FLOODED if line.is_flooded else trouble
        return Report(self.url, self._connected_at is not None, trouble, stored, returned)

    def hurry(self) -> None:
        """Try now whatever is waiting, unless the relay itself asked for the wait."""
        self._redial.cut_short()
        self._repost.cut_short()
        self._proceed()

    def wake(self) -> None:
        if self._lines and not self._is_waking:
            self._is_waking = True
            wait = max(0, self._woken_at + WAKE_MS - self._host.clock())
            self._network.later(wait, self._woken)

    def watch_over(self, is_waiting: bool) -> None:
        if is_waiting != self._is_watched:
            self._is_watched = is_waiting
            self._watch()

    def _watch(self) -> None:
        since = self._quiet_since

        def look() -> None:
            if self._quiet_since == since:
                self._restart_quiet()
                self._doubt()
            self._watch()

        self._stop_watching()
        if self._is_watched and self._connected_at is not None:
            wait = max(0, since + self._QUIET_MS - self._host.clock())
            self._stop_watching = self._network.later(wait, look)

    def _restart_quiet(self) -> None:
        self._quiet_since = self._host.clock()

    def _woken(self) -> None:
        self._is_waking, self._woken_at = False, self._host.clock()
        if not self._lines or self._connected_at is None or self._age() > STALE_MS:
            self._hang_up()  # even an attempt under way may have begun on a network that is gone
        else:
            self._check()
        self.hurry()

    def _change_soon(self) -> None:
        """Channels that open together are subscribed to together."""
        if not self._is_changing:
            self._is_changing = True
            self._network.later(0, self._change)

    def _change(self) -> None:
        self._is_changing = False
        if not self._lines:
            self._hang_up()
        elif self._is_dialled:
            self._subscribe()
        self._proceed()

    def _proceed(self) -> None:
        if not self._network.can_encrypt:
            self._trouble = NO_CIPHER
        elif self._lines and not self._is_dialled and not self._redial.is_waiting:
            self._is_dialled = True
            self._dial()
        if not self._repost.is_waiting:
            for line, letter in self._to_post():
                letter.is_due = False
                self._post(line, letter)
        self._tell()

    def _to_post(self) -> list[tuple[Line, Letter]]:
        """After a setback, one is enough to learn whether the relay will take more."""
        due = [
            (line, letter)
            for line in self._lines
            if self._can_post(line)
            for letter in line.letters
            if letter.is_due and letter.text
        ]
        if not (due and self._repost.setbacks):
            return due
        trial = self._trial
        if trial and not (trial.is_due or trial.stored or trial.is_passing):
            return []  # its answer is still to come
        line, self._trial = due[0]
        # The channels take turns, since a relay may refuse only one of them.
        self._lines = [*(other for other in self._lines if other is not line), line]
        return due[:1]

    def _tell(self) -> None:
        for line in self._lines:
            line.tell(self.report(line))

    def _age(self) -> float:
        return 0 if self._connected_at is None else self._host.clock() - self._connected_at

    def _connected(self) -> None:
        if self._connected_at is None:
            self._connected_at, self._trouble = self._host.clock(), None
            self._watch()
            self.hurry()

    def _hang_up(self, lasting: float = LASTING_MS) -> None:
        if self._age() >= lasting:
            self._redial.setbacks.clear()
        self._is_dialled, self._connected_at = False, None
        self._stop_watching()
        self._disconnect()

    def _lost(self, setback: Setback) -> None:
        self._hang_up(STALE_MS if setback.is_binding else LASTING_MS)  # a refusal may come late
        self._trouble = setback.trouble
        self._redial.start(setback)
        self._tell()

    def _heard(self, line: Line, text: str, time: int) -> bool:
        """True if it is news."""
        if line.is_passing and not self._has_room_for(line, time):
            return False
        is_news = line.hear(text, time)
        for letter in line.letters:
            if text and text == letter.text and not letter.returned:
                if self._more_tries <= 0:  # it works again, so those that it swallowed are owed
                    for other in line.letters:
                        other.is_due |= bool(other.stored) and not other.returned
                    self._network.later(0, self._proceed)
                letter.returned, self._more_tries = True, MORE_TRIES
                self._stored(line, letter)
        return is_news

    def _has_room_for(self, line: Line, time: int) -> bool:
        """A passing message. A flood of them is shut out, so that tables can use the connection."""

        def reopen() -> None:
            line.is_flooded = False
            if line.is_open:
                self.add(line)

        if line.is_flooded or abs(self._host.now() - time) > PASSING_SECONDS:
            return False
        line.arrivals.append(now := self._host.clock())
        if len(line.arrivals) == MOST_PASSING and now - line.arrivals[0] < FLOOD_MS:
            line.is_flooded = True
            self.remove(line)
            self._network.later(SHUT_MS, reopen)
            line.tell(self.report(line))
        return not line.is_flooded

    def _stored(self, line: Line, letter: Letter) -> None:
        letter.stored, letter.is_due = True, False
        if self._repost.setbacks:
            self._repost.setbacks.clear()
            self._network.later(0, self._proceed)
        if all(each.stored for other in self._lines for each in other.letters):
            self._refusal = None
        if not (letter.returned or letter.is_passing):
            self._await_return(line, letter)
        line.tell(self.report(line))

    def _failed(self, letter: Letter, setback: Setback, *, is_refused: bool) -> None:
        if not letter.stored:
            letter.is_due = not letter.is_passing or setback is WRONG_TIME
            letter.stored = False if is_refused else None
            self._refusal = setback.trouble
        self._repost.start(setback)
        self._tell()

    def _await_return(self, line: Line, letter: Letter) -> None:
        """If it does not come back, first doubt the connection, and then the relay."""

        def is_missing() -> bool:
            is_wanted = line.is_open and letter in line.letters and not letter.returned
            return is_wanted and self._more_tries > 0

        def check() -> None:
            if is_missing():
                if self._connected_at is not None:
                    self.wake()  # which makes one check do for all the channels
                self._network.later(2 * RETURN_MS, try_again)

        def try_again() -> None:
            if is_missing():
                self._more_tries -= 1
                letter.is_due = True
                self._proceed()

        self._network.later(RETURN_MS, check)
