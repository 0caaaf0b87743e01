"""An ntfy server. Its stream does not mark the end of what it held, so that is polled for first."""

from collections import deque
from contextlib import suppress

from boneyard.core.phrases import phrase
from boneyard_web.messages.exchange import MAX_STREAM, SLOW, Exchange
from boneyard_web.ports import Cancel, Host
from boneyard_web.relays.clock import Clock
from boneyard_web.relays.line import Letter, Line
from boneyard_web.relays.relay import Relay
from boneyard_web.relays.setbacks import BARRED, HUNG_UP, LIMITED, TOO_SLOW, UNREACHABLE, Setback
from boneyard_web.storage import schema as check

EVENTS_AT_ONCE = 100  # read in one go, before the page gets a turn
_SETBACKS = {SLOW: TOO_SLOW, 0: UNREACHABLE, 200: HUNG_UP, 401: BARRED, 403: BARRED, 429: LIMITED}


def _setback(status: int) -> Setback:
    other = Setback(phrase("It answered with error {status}.", status=status))
    return _SETBACKS.get(status, other)


class NtfyRelay(Relay):
    def __init__(self, url: str, host: Host, clock: Clock) -> None:
        super().__init__(url, host, clock)
        self._base = url.rstrip("/")
        self._subscribed: list[Line] = []
        self._exchange: Exchange | None = None
        self._is_polling = False
        self._since = self._last_time = self._last_id = "all"
        self._unread: deque[str] = deque()
        self._ending: int | None = None  # the request's status, until all of it is read
        self._stop_reading: Cancel | None = None

    def _dial(self) -> None:
        self._subscribed, self._is_polling, self._last_time = self._lines, True, "all"
        self._fetch("all")
        for line in self._subscribed:
            line.begin_history()

    def _subscribe(self) -> None:
        if any(line not in self._subscribed for line in self._lines):
            self._dial()

    def _check(self) -> None:
        self._fetch(self._since)  # a stream cannot be asked if it is alive

    def _disconnect(self) -> None:
        if self._exchange:
            self._exchange.cancel()
        if self._stop_reading:
            self._stop_reading()
        self._exchange = self._ending = self._stop_reading = None
        self._unread.clear()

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

    def _fetch(self, since: str) -> None:
        self._disconnect()
        self._since = self._last_id = since
        topics = ",".join(sorted({line.keys.topic for line in self._subscribed}))
        url = f"{self._base}/{topics}/json?since={since}{'&poll=1' if self._is_polling else ''}"
        self._exchange = Exchange(self._network, url, None, self._hear, self._ended)

    def _hear(self, events: list[str]) -> None:
        self._unread += events
        if not self._stop_reading:
            self._read()

    def _ended(self, status: int) -> None:
        self._ending = status
        if not self._stop_reading:
            self._read()

    def _read(self) -> None:
        self._stop_reading = None
        for _ in range(min(len(self._unread), EVENTS_AT_ONCE)):
            self._take(self._unread.popleft())
        if self._unread:
            self._stop_reading = self._network.later(0, self._read)
        elif self._ending is not None:
            self._follow(self._ending)

    def _take(self, source: str) -> None:
        event = None
        with suppress(ValueError):
            fields = check.mapping(check.parse(source), "an event")
            time = check.whole(fields.get("time"), "the time", 0, 10**10)
            event_id, event = check.token(fields.get("id")), fields.get("event")
        if event == "open":
            self._clock.note_relay_time(time)
            self._connected()
        elif event == "message":
            self._last_time, self._last_id = str(time), event_id
            for line in self._lines:
                if line.keys.topic == fields.get("topic") and type(fields.get("message")) is str:
                    self._heard(line, fields["message"])

    def _follow(self, status: int) -> None:
        """Go on from where a request ended."""
        is_full = self._exchange is not None and self._exchange.size > MAX_STREAM
        if status != 200 or not (is_full or self._is_polling):
            self._lost(_setback(status))
        elif not is_full:
            self._is_polling = False
            self._fetch(self._last_time)  # that second is sent again, so none of it is missed
            for line in self._subscribed:
                line.end_history()
        elif self._last_id != self._since:
            self._fetch(self._last_id)  # not by time: one busy second could fill every request
        else:
            self._lost(HUNG_UP)  # a whole stream with no message in it
