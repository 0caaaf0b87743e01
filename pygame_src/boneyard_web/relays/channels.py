"""A channel is all the devices that know one secret. It sends to every relay, and hears each."""

from collections.abc import Callable, Collection

from boneyard_web.ntfy import PATIENCE_MS
from boneyard_web.ports import Host, Network
from boneyard_web.relays.allowance import Allowance
from boneyard_web.relays.clock import Clock
from boneyard_web.relays.keys import MAX_MESSAGE, Keys
from boneyard_web.relays.line import Line, Reader, Report
from boneyard_web.relays.nostr import NostrRelay
from boneyard_web.relays.ntfy import NtfyRelay
from boneyard_web.relays.relay import Relay

__all__ = ["MAX_MESSAGE", "Channel", "Reader", "Relays", "Report"]


class Channel:
    def __init__(
        self,
        network: Network,
        secret: bytes,
        reader: Reader,
        relays: Collection[Relay],
        *,
        is_passing: bool,
    ) -> None:
        self._network, self._is_passing = network, is_passing
        self._keys = keys = Keys(secret, network, has_one_author=not is_passing)
        self._lines = {
            relay: Line(network, relay.url, keys, reader, is_passing=is_passing) for relay in relays
        }
        for relay, line in self._lines.items():
            relay.add(line)

    @property
    def reports(self) -> tuple[Report, ...]:
        return tuple(relay.report(line) for relay, line in self._lines.items())

    def send(
        self, message: bytes, relays: Collection[str] | None = None, *, is_brief: bool = False
    ) -> None:
        """It is tried until it is stored, unless it is a passing one. A brief one is kept a day."""
        if len(message) > MAX_MESSAGE:
            raise ValueError(f"a message of {len(message)} bytes is too long for a relay")
        letters = {}
        for relay, line in self._lines.items():
            if line.is_open and (relays is None or relay.url in relays):
                letters[relay] = line.new_letter(is_brief=is_brief)

        async def seal() -> None:
            text = await self._keys.seal(message)
            for relay, letter in letters.items():
                letter.text = text
                relay.hurry()

        def expire() -> None:
            for letter in letters.values():
                letter.is_due = False

        if letters:
            self._network.start(seal())
        if self._is_passing:
            self._network.later(PATIENCE_MS, expire)

    def drop_unsent(self, url: str) -> None:
        for relay, line in self._lines.items():
            if relay.url == url:
                line.letters = [letter for letter in line.letters if letter.returned]

    def hurry(self, url: str) -> None:
        """There is something for that relay, so dial it now if it is down."""
        for relay in self._lines:
            if relay.url == url:
                self._network.later(0, relay.hurry)

    def close(self) -> None:
        """The reader hears no more, and a message that has not yet gone is dropped."""
        for relay, line in self._lines.items():
            if line.is_open:
                line.is_open = False
                relay.remove(line)


class Relays:
    """One connection to each of the site's relays, for as long as any channel is open."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._clock = clock = Clock(host)
        self.allowance = Allowance(host, self.now)
        self._relays = [
            (NostrRelay if url.startswith("ws") else NtfyRelay)(url, host, clock)
            for url in host.relays
        ]

    def open(self, secret: bytes, reader: Reader, *, is_passing: bool = False) -> Channel:
        """A passing channel's messages matter only for a few minutes, and it may be public."""
        return Channel(self._host.network, secret, reader, self._relays, is_passing=is_passing)

    @property
    def is_timed(self) -> bool:
        return self._clock.is_settled

    def now(self) -> int:
        """In seconds, by the site's clock or a relay's once either is known."""
        return self._clock.now(0)

    def when_timed(self, then: Callable[[], object]) -> None:
        """Once the site has said what the time is, or has failed to."""
        self._clock.ask_site_once(then)

    def wake(self) -> None:
        """The page is back in view or online, and a connection may have died unnoticed."""
        self._clock.check()
        for relay in self._relays:
            relay.wake()

    def watch_over(self, is_waiting: bool) -> None:
        """While a player in view waits for a friend, a connection that dies is soon noticed."""
        for relay in self._relays:
            relay.watch_over(is_waiting)
