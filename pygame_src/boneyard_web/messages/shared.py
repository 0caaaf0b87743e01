"""One board for all of a site's visitors: a topic on an ntfy server, to which anyone can write."""

import json
from collections.abc import Callable
from contextlib import suppress

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.database import schema as check
from boneyard_web.messages.message import MAX_MESSAGES, Message, read_message
from boneyard_web.ntfy import FULL, SLOW, Event, Exchange
from boneyard_web.ports import Cancel, Host
from boneyard_web.ui.names import GUEST, tidy
from boneyard_web.ui.text import say

RETRY_MS = (2_000, 5_000, 15_000, 60_000)


def explain(status: int) -> Phrase:
    refused = phrase("The message server refuses this board.")
    return {
        SLOW: phrase("The message server is too slow to answer."),
        0: phrase("The message server cannot be reached."),
        200: phrase("The message server has closed the connection."),
        401: refused,
        403: refused,
        404: phrase("The message server has no such board."),
        413: phrase("The message server takes only shorter messages."),
        429: phrase("The message server is getting too many requests."),
    }.get(status, phrase("The message server answered with error {status}.", status=status))


class SharedFeed:
    """Nothing is stored on the device, so a message that the sysop removes is gone for all."""

    has_earlier = False

    def __init__(self, host: Host, arrived: Callable[[], object]) -> None:
        self._host, self._arrived = host, arrived
        self.messages: tuple[Message, ...] = ()
        self._trouble: Phrase | None = phrase("Connecting…")
        self._stream: Exchange | None = None
        self._cursor = "all"
        self._failures = 0
        self._cancel_retry: Cancel = lambda: None

    @property
    def status(self) -> str:
        return say(self._trouble) if self._trouble else ""

    def connect(self) -> None:
        if self._stream is None:
            self._cancel_retry()
            url = f"{self._host.messages}/json?since={self._cursor}"
            hear, lost = self._host.redrawing(self._hear), self._host.redrawing(self._lost)
            self._stream = Exchange(self._host.network, url, None, hear, lost)

    def show_earlier(self) -> None:
        """There are none."""

    def send(self, message: Message, done: Callable[[Phrase | None], object]) -> None:
        def answered(status: int) -> None:
            done(None if status == 200 else explain(status))
            if status == 200:
                self.connect()

        # Unescaped, the longest message fits the 4,095 bytes that a server takes by default.
        body = json.dumps({"format": check.FORMAT, **message._asdict()}, ensure_ascii=False)
        host = self._host
        Exchange(host.network, host.messages, body, self._take, host.redrawing(answered))

    def _hear(self, events: list[Event]) -> None:
        self._trouble = None
        self._take(events)
        for event in events:
            if event.kind == "keepalive":
                self._failures = 0  # the connection has lasted
            elif event.kind == "message":
                self._cursor = event.id

    def _take(self, events: list[Event]) -> None:
        found = {message.id: message for message in self.messages}
        for event in events:
            with suppress(ValueError):
                check.require(event.kind == "message", "a message")
                message = read_message(check.read_document(event.message))
                when = check.moment(event.time * 1000)
                author, to = tidy(message.author) or GUEST, tidy(message.to)
                # The time is the server's.
                found.setdefault(message.id, message._replace(when=when, author=author, to=to))
        if len(found) > len(self.messages):
            newest = sorted(found.values(), key=lambda message: message.when)[-MAX_MESSAGES:]
            self.messages = tuple(newest)
            self._arrived()

    def _lost(self, status: int) -> None:
        self._stream, is_full = None, status == FULL
        if not is_full:
            self._trouble = explain(status)
            self._failures += len(RETRY_MS) if 400 <= status < 500 else 1
        wait = RETRY_MS[0] if is_full else RETRY_MS[min(self._failures, len(RETRY_MS)) - 1]
        self._cancel_retry = self._host.later(wait, self.connect)
