"""An ntfy server. One stream listens for all the channels, and each is polled for its past."""

from boneyard.core.phrases import phrase
from boneyard_web.ntfy import FULL, SLOW, Event, Exchange
from boneyard_web.ports import Host
from boneyard_web.relays.clock import Clock
from boneyard_web.relays.line import Letter, Line
from boneyard_web.relays.relay import Relay
from boneyard_web.relays.setbacks import BARRED, HUNG_UP, LIMITED, TOO_SLOW, UNREACHABLE, Setback

_SETBACKS = {SLOW: TOO_SLOW, 0: UNREACHABLE, 200: HUNG_UP, 401: BARRED, 403: BARRED, 429: LIMITED}


def _setback(status: int) -> Setback:
    other = Setback(phrase("It answered with error {status}.", status=status))
    return _SETBACKS.get(status, other)


class NtfyRelay(Relay):
    def __init__(self, url: str, host: Host, clock: Clock) -> None:
        super().__init__(url, host, clock)
        self._base = url.rstrip("/")
        self._subscribed: list[Line] = []
        self._unpolled: list[Line] = []
        self._stream: Exchange | None = None
        self._poll: Exchange | None = None
        self._since = ""  # when the stream first opened, or the last message that it had room for

    def _dial(self) -> None:
        self._subscribed, self._unpolled, self._since = [], [], ""
        self._subscribe()

    def _subscribe(self) -> None:
        if new := [line for line in self._lines if line not in self._subscribed]:
            self._subscribed, self._unpolled = self._lines, [*self._unpolled, *new]
            self._check()
            for line in new:
                line.begin_history()

    def _check(self) -> None:
        """A stream cannot be asked if it is alive."""
        if self._stream:
            self._stream.cancel()
        self._stream = self._fetch(self._subscribed, self._since, None)

    def _disconnect(self) -> None:
        for exchange in self._stream, self._poll:
            if exchange:
                exchange.cancel()
        self._stream = self._poll = None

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

    def _fetch(self, lines: list[Line], since: str, polled: Line | None) -> Exchange:
        last = since

        def hear(events: list[Event]) -> None:
            nonlocal last
            for event in events:
                last = event.id if event.kind == "message" else last
                self._hear(event)

        def done(status: int) -> None:
            if status == 200 and polled:
                self._poll = None
                self._unpolled.remove(polled)
                polled.end_history()
                self._poll_next()
            elif status != FULL:
                self._lost(_setback(status))
            elif last == since:
                self._lost(HUNG_UP)  # a whole stream with no message in it
            elif polled:  # not by time: one busy second could fill every request
                self._poll = self._fetch(lines, last, polled)
            else:
                self._since = last
                self._check()

        topics = ",".join(sorted({line.keys.topic for line in lines}))
        query = (f"?since={since}" if since else "") + ("&poll=1" if polled else "")
        return Exchange(self._network, f"{self._base}/{topics}/json{query}", None, hear, done)

    def _poll_next(self) -> None:
        """Only once the stream is open, so that nothing falls between the two."""
        if self._poll is None:
            self._unpolled = [line for line in self._unpolled if line.is_open]
            for line in self._unpolled[:1]:
                self._poll = self._fetch([line], str(line.since or "all"), line)

    def _hear(self, event: Event) -> None:
        if event.kind == "open":
            self._since = self._since or str(event.time)
            self._clock.note_relay_time(event.time)
            self._connected()
            self._poll_next()
        elif event.kind == "message":
            for line in self._lines:
                if line.keys.topic == event.topic:
                    self._heard(line, event.message, event.time)
