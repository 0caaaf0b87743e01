"""The time. Nostr relays refuse or drop what has the wrong one, and a device's may be years out."""

from collections.abc import Callable

from boneyard_web.ports import Host

NEAR_SECONDS = 60  # clocks that differ by less are as good as each other


class Clock:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._site_lead: float | None = None  # in seconds, over this device
        self._relay_lead: float | None = None
        self._waiting: list[Callable[[], object]] = []
        self._has_asked = False
        self._set_at = 0.0  # what the device's date was when its steady clock began

    def now(self, refusals: int) -> int:
        """By the site's clock, a relay's or this device's: each refusal moves on to the next."""
        leads = [lead for lead in (self._site_lead, self._relay_lead, 0) if lead is not None]
        return int(self._host.now() + leads[refusals % len(leads)])

    def note_relay_time(self, seconds: int) -> None:
        self._relay_lead = seconds - self._host.now()

    def by_device(self, relay_time: int) -> int:
        """A time that an ntfy server gave."""
        return round(relay_time - (self._relay_lead or 0))

    def ask_site_once(self, then: Callable[[], object] = tuple) -> None:
        if self.is_settled:
            self._host.network.later(0, then)
        else:
            self.ask_site(then)

    @property
    def is_settled(self) -> bool:
        """The site has said what the time is, or has failed to."""
        return self._has_asked and not self._waiting

    def check(self) -> None:
        """The site may be back in reach, or the device's date may have been changed."""
        has_moved = abs(self._date_at_start() - self._set_at) > NEAR_SECONDS
        if self.is_settled and (has_moved or self._site_lead is None):
            self.ask_site(tuple)

    def ask_site(self, then: Callable[[], object]) -> None:
        self._has_asked, self._set_at = True, self._date_at_start()
        self._waiting.append(then)
        if len(self._waiting) == 1:
            self._host.network.start(self._ask())

    def _date_at_start(self) -> float:
        return self._host.now() - self._host.clock() / 1_000

    async def _ask(self) -> None:
        if (seconds := await self._host.network.site_time()) is not None:
            self._site_lead = seconds - self._host.now()
        waiting, self._waiting = self._waiting, []
        for then in waiting:
            then()
