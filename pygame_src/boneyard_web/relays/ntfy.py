"""An ntfy server. One stream listens for all the channels, and each is polled for its past."""

from collections.abc import Callable
from functools import partial

from boneyard.core.phrases import phrase
from boneyard_web.ntfy import FULL, SLOW, Event, Exchange
from boneyard_web.ports import Cancel, Host
from boneyard_web.relays.clock import Clock
from boneyard_web.relays.line import PASSING_SECONDS, Letter, Line
from boneyard_web.relays.relay import Relay
from boneyard_web.relays.setbacks import BARRED, HUNG_UP, LIMITED, TOO_SLOW, UNREACHABLE, Setback

BATCH_SECONDS = 3  # for a message to reach the cache, which ntfy.sh writes every 1.5 seconds
_SETBACKS = {SLOW: TOO_SLOW, 0: UNREACHABLE, 200: HUNG_UP, 401: BARRED, 403: BARRED, 429: LIMITED}


def _setback(status: int) -> Setback:
    other = Setback(phrase("It answered with error {status}.", status=status))
    return _SETBACKS.get(status, other)


class NtfyRelay(Relay):
    _QUIET_MS = 55_000  # the server says that it is still there every 45 seconds

    def __init__(self, url: str, host: Host, clock: Clock) -> None:
        super().__init__(url, host, clock)
        self._base = url.rstrip("/")
        self._subscribed: list[Line] = []
        self._unpolled: list[Line] = []
        self._stream: Exchange | None = None
        self._poll: Exchange | None = None
        self._since = ""  # when the stream first opened, or the last message that it had room for
        self._stop_repoll: Cancel = lambda: None
        self._repoll_since = 0  # while what was sent just before a stream opened may be missing

    def _dial(self) -> None:
        self._subscribed, self._unpolled, self._since = [], [], ""
        self._subscribe()

    def _subscribe(self) -> None:
        new = [line for line in self._lines if line not in self._subscribed]
        if new or any(line.is_passing and line not in self._lines for line in self._subscribed):
            self._subscribed, self._unpolled = self._lines, [*self._unpolled, *new]
            self._check()
            for line in new:
                line.begin_history()

    def _check(self) -> None:
        """A stream cannot be asked if it is alive."""
        if self._stream:
            self._stream.cancel()
        self._stream = self._fetch(self._subscribed, self._since, self._go_on_from, None)

    def _doubt(self) -> None:
        self.wake()

    def _go_on_from(self, last: str) -> None:
        self._since = last
        self._check()

    def _disconnect(self) -> None:
        for exchange in self._stream, self._poll:
            if exchange:
                exchange.cancel()
        self._stop_repoll()
        self._stream, self._poll, self._repoll_since = None, None, 0

    def _can_post(self, _line: Line) -> bool:
        return self._is_dialled and self._trouble is None

    def _post(self, line: Line, letter: Letter) -> None:
        def answered(status: int) -> None:
            if status == 200:
                self._stored(line, letter)
            else:
                self._failed(letter, _setback(status), is_refused=status > 0)

        url = f"{self._base}/{line.keys.topic}?firebase=no"  # no phone's app is listening
        Exchange(self._network, url, letter.text, lambda _events: None, answered)

    def _fetch(
        self,
        lines: list[Line],
        since: str,
        full: Callable[[str], object],
        polled: Callable[[], object] | None,
    ) -> Exchange:
        """A stream, or a poll if it has an end to tell of. `full` goes on from a message's id."""
        last = since

        def hear(events: list[Event]) -> None:
            nonlocal last
            if not polled:  # a poll has a connection of its own
                self._restart_quiet()
            for event in events:
                last = event.id if event.kind == "message" else last
                self._hear(event)

        def done(status: int) -> None:
            if status == 200 and polled:
                polled()
            elif status != FULL:
                self._lost(_setback(status))
            elif last == since:
                self._lost(HUNG_UP)  # a whole stream with no message in it
            else:
                full(last)  # not by time: one busy second could fill every request

        topics = ",".join(sorted({line.keys.topic for line in lines}))
        query = (f"?since={since}" if since else "") + ("&poll=1" if polled else "")
        return Exchange(self._network, f"{self._base}/{topics}/json{query}", None, hear, done)

    def _poll_next(self) -> None:
        """Only once the stream is open, so that nothing falls between the two."""
        if self._poll is None:
            self._unpolled = [line for line in self._unpolled if line in self._lines]
            for line in self._unpolled[:1]:
                since = f"{PASSING_SECONDS}s" if line.is_passing else line.since or "all"
                self._poll_line(line, str(since))

    def _poll_line(self, line: Line, since: str) -> None:
        def polled() -> None:
            self._poll = None
            self._unpolled.remove(line)
            line.end_history()
            self._poll_next()

        if line in self._lines:
            self._poll = self._fetch([line], since, partial(self._poll_line, line), polled)
        else:
            polled()

    def _repoll_soon(self, opened_at: int) -> None:
        """What was sent just before then is not in the stream, and is not yet in the cache."""
        self._stop_repoll()
        self._repoll_since = self._repoll_since or opened_at - BATCH_SECONDS
        repoll = partial(self._repoll, str(self._repoll_since))
        self._stop_repoll = self._network.later(BATCH_SECONDS * 1_000, repoll)

    def _repoll(self, since: str) -> None:
        def polled() -> None:
            self._repoll_since = 0

        self._stop_repoll = self._fetch(self._subscribed, since, self._repoll, polled).cancel

    def _hear(self, event: Event) -> None:
        if event.kind == "open":
            self._since = self._since or str(event.time)
            self._clock.note_relay_time(event.time)
            self._repoll_soon(event.time)
            self._connected()
            self._poll_next()
        elif event.kind == "message":
            for line in self._lines:
                if line.keys.topic == event.topic:
                    time = self._clock.by_device(event.time) if line.is_passing else event.time
                    self._heard(line, event.message, time)
