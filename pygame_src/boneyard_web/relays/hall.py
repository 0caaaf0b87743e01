"""A passing channel where people find each other. A page speaks there twice a minute at most."""

from collections.abc import Callable

from boneyard_web.ports import Cancel, Host
from boneyard_web.relays.allowance import Purpose, is_rationed
from boneyard_web.relays.channels import Channel, Relays, Report

FORMAT = 1
MOST_WORDS, MINUTE_MS = 2, 60_000
REMINDER_MS, RATIONED_REMINDER_MS = MINUTE_MS, 3 * MINUTE_MS
_SLACK_MS = 15_000  # for a reminder to arrive
_LATE_MS = 20_000  # for which a relay that has just been reached is still told the last word
_LAST_WORD_MS = 2_000  # for it to be sent

Hear = Callable[[bytes, float, float], object]  # a word, when it was said, and until when it holds


class Hall:
    def __init__(
        self, host: Host, relays: Relays, secret: bytes, hear: Hear, changed: Callable[[], object]
    ) -> None:
        self._host, self._relays, self._secret = host, relays, secret
        self._hear, self._changed = hear, changed
        self.is_open = False
        self._channel: Channel | None = None
        self._stop_closing: Cancel = tuple
        self._reached: set[str] = set()
        self._spoken_at: list[float] = []  # the latest few times
        self._last: tuple[bytes, Purpose] | None = None
        self._told: set[str] = set()  # the relays that have had that

    @property
    def reports(self) -> tuple[Report, ...]:
        return self._channel.reports if self._channel else ()

    @property
    def is_ready(self) -> bool:
        """A relay has given all that was said lately."""
        return bool(self._working)

    @property
    def has_no_relay(self) -> bool:
        return bool(self.reports) and all(report.trouble for report in self.reports)

    @property
    def is_spent(self) -> bool:
        """For today, at the only relays that work."""
        return self.is_ready and not self._listeners(Purpose.PAIRING)

    @property
    def may_answer(self) -> bool:
        return self._is_quiet_for(MINUTE_MS, MOST_WORDS) and bool(self._listeners(Purpose.PAIRING))

    @property
    def may_call(self) -> bool:
        """Unasked, which must leave room for an answer."""
        return self._is_quiet_for(MINUTE_MS) and self.may_answer

    @property
    def may_remind(self) -> bool:
        return self._is_quiet_for(self._period) and bool(self._listeners(Purpose.REMINDING))

    def open(self) -> None:
        def dial() -> None:
            if self.is_open and self._channel is None:
                self._channel = self._relays.open(self._secret, self, is_passing=True)

        self._stop_closing()
        if not self.is_open:
            self.is_open = True
            self._relays.when_timed(dial)

    def close(self) -> None:
        def hang_up() -> None:
            if self._channel:
                self._channel.close()
            self._channel, self._reached, self._last = None, set(), None

        if self.is_open:
            self.is_open = False
            self._stop_closing = self._host.network.later(_LAST_WORD_MS, hang_up)

    def say(self, word: bytes, purpose: Purpose) -> None:
        self._spoken_at = [*self._spoken_at[1 - MOST_WORDS :], self._host.clock()]
        self._last, self._told = (word, purpose), set()
        self._tell(word, purpose)

    def say_goodbye(self, word: bytes, purpose: Purpose) -> None:
        """It takes back the last word, and so is never held up."""
        if self._last:
            self._last, self._told = None, set()
            self._tell(word, purpose)

    def start_afresh(self) -> None:
        """What was said has led to a game, and counts against no later wait."""
        self._spoken_at, self._last = [], None

    # For the channel.

    def since(self, _relay: str) -> int:
        return 0

    def received(self, _relay: str, message: bytes, time: int) -> None:
        if len(message) > 2 and message[0] == FORMAT:
            said_at = self._host.clock() - max(0, int(self._host.now()) - time) * 1_000
            lasts = min(message[1] * 1_000, RATIONED_REMINDER_MS) + _SLACK_MS
            self._hear(message[2:], said_at, said_at + lasts)

    def connecting(self, relay: str) -> None:
        self._reached.discard(relay)

    def caught_up(self, relay: str) -> None:
        self._reached.add(relay)
        if self._last and not self._is_quiet_for(_LATE_MS):
            self._tell(*self._last)
        self._changed()

    def reported(self) -> None:
        self._changed()

    @property
    def _working(self) -> list[str]:
        connected = (report.relay for report in self.reports if report.is_connected)
        return [relay for relay in connected if relay in self._reached]

    @property
    def _period(self) -> int:
        return RATIONED_REMINDER_MS if all(map(is_rationed, self._working)) else REMINDER_MS

    def _is_quiet_for(self, milliseconds: float, words: int = 1) -> bool:
        """It has said fewer than so many in that time."""
        now = self._host.clock()
        return sum(now - time < milliseconds for time in self._spoken_at) < words

    def _listeners(self, purpose: Purpose) -> list[str]:
        relays = self._working
        if purpose is Purpose.REMINDING:
            relays = [relay for relay in relays if not is_rationed(relay)] or relays
        return [relay for relay in relays if self._relays.allowance.covers(relay, purpose)]

    def _tell(self, word: bytes, purpose: Purpose) -> None:
        relays = [relay for relay in self._listeners(purpose) if relay not in self._told]
        for relay in relays:
            self._told.add(relay)
            self._relays.allowance.spend(relay, purpose)
        if self._channel and relays:
            self._channel.send(bytes([FORMAT, self._period // 1_000]) + word, relays)
