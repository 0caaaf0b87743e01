"""An ntfy server. Its stream does not mark the end of what it held, so that is polled for first."""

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
        self._exchange: Exchange | None = None
        self._is_polling = False
        self._since = self._last_time = self._last_id = "all"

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
        self._exchange = None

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
        self._exchange = Exchange(self._network, url, None, self._hear, self._follow)

    def _hear(self, events: list[Event]) -> None:
        for event in events:
            if event.kind == "open":
                self._clock.note_relay_time(event.time)
                self._connected()
            elif event.kind == "message":
                self._last_time, self._last_id = str(event.time), event.id
                for line in self._lines:
                    if line.keys.topic == event.topic:
                        self._heard(line, event.message)

    def _follow(self, status: int) -> None:
        """Go on from where a request ended."""
        if status == 200 and self._is_polling:
            self._is_polling = False
            self._fetch(self._last_time)  # that second is sent again, so none of it is missed
            for line in self._subscribed:
                line.end_history()
        elif status != FULL:
            self._lost(_setback(status))
        elif self._last_id != self._since:
            self._fetch(self._last_id)  # not by time: one busy second could fill every request
        else:
            self._lost(HUNG_UP)  # a whole stream with no message in it
