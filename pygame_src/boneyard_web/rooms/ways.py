"""One of a room's two channels, and what each relay is known to hold of it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from boneyard_web.database.schema import NewerError
from boneyard_web.friends.message import Parts, batches, parts_of
from boneyard_web.relays.channels import Relays, Report
from boneyard_web.rooms.books import Index
from boneyard_web.rooms.bundles import Bundle, read_bundle, write_bundle
from boneyard_web.rooms.entries import Entry

_MOST_ASKS, _MOST_TIMES, _MOST_HELD = 4, 100, 20_000


class Ask(NamedTuple):
    time: int
    books: Index
    number: int


class Supply:
    """Since the relay was last dialled."""

    def __init__(self) -> None:
        self.parts, self.is_caught_up = Parts(), False
        self.held: dict[str, int] = {}  # by the id of an entry, when it last came
        self.register_at = 0
        self.times: list[int] = []  # of the messages since then
        self.newest = 0, ""  # a time, and the state that was given then
        self.asks: list[Ask] = []
        self.posted: set[Entry] = set()

    def note(self, bundle: Bundle, time: int) -> None:
        if len(self.held) < _MOST_HELD:
            self.held |= {e.id: max(time, self.held.get(e.id, 0)) for e in bundle.entries}
        self.register_at = max(self.register_at, time * bundle.is_register)
        later = (each for each in (*self.times, time) if each > self.register_at)
        self.times = sorted(later)[-_MOST_TIMES:]
        if time >= self.newest[0]:
            self.newest = time, bundle.state
        if bundle.books is not None:
            asks = [*self.asks, Ask(time, bundle.books, bundle.number)]
            self.asks = sorted(asks, key=lambda ask: ask.time)[-_MOST_ASKS:]


class Way:
    def __init__(
        self,
        relays: Relays,
        secret: bytes,
        since: Callable[[str], int],
        receive: Callable[[Sequence[Entry]], object],
    ) -> None:
        """`receive` is also called with nothing, whenever a connection changes."""
        self.secret, self.since, self._receive = secret, since, receive
        self._channel = relays.open(secret, self)
        self._supplies = {report.relay: Supply() for report in self._channel.reports}
        self.has_met_newer = False

    @property
    def reports(self) -> tuple[Report, ...]:
        return self._channel.reports

    @property
    def supplies(self) -> dict[str, Supply]:
        """Of the relays that have given all that they hold."""
        connected = (report.relay for report in self.reports if report.is_connected)
        return {
            each: self._supplies[each] for each in connected if self._supplies[each].is_caught_up
        }

    def has_carried(self, entry: Entry) -> bool:
        return any(entry.id in supply.held for supply in self._supplies.values())

    def to_post(self, entries: Sequence[Entry]) -> dict[tuple[Entry, ...], list[str]]:
        """What of them each relay has yet to be sent, which it then counts as having been."""
        lots = defaultdict(list)
        for relay, supply in self.supplies.items():
            if lot := tuple(
                e for e in entries if e not in supply.posted and e.id not in supply.held
            ):
                supply.posted.update(lot)
                lots[lot].append(relay)
        return lots

    def hurry(self) -> None:
        """Something waits to be sent, so any relay that is down is dialled now."""
        for relay in self._supplies.keys() - self.supplies.keys():
            self._channel.hurry(relay)

    def send(self, bundle: Bundle, relays: Collection[str]) -> int:
        """Gives the number of messages that it took."""
        parts = []
        for number, batch in enumerate(batches(bundle.entries)):
            first = bundle if number == 0 else Bundle(bundle.state)
            parts += parts_of(write_bundle(first._replace(entries=batch)))
        for part in parts:
            self._channel.send(part, relays)
        return len(parts)

    def close(self) -> None:
        self._channel.close()

    # For the channel.

    def received(self, relay: str, part: bytes, time: int) -> None:
        supply = self._supplies[relay]
        try:
            if (whole := supply.parts.whole(part, time)) is None:
                return
            bundle = read_bundle(whole[0])
        except NewerError:
            self.has_met_newer = True
            self._receive(())
        except ValueError:
            return
        else:
            supply.note(bundle, whole[1])
            self._receive(bundle.entries)

    def connecting(self, relay: str) -> None:
        self._supplies[relay] = Supply()
        self._channel.drop_unsent(relay)  # the secret may have changed meanwhile

    def caught_up(self, relay: str) -> None:
        self._supplies[relay].is_caught_up = True
        self._receive(())

    def reported(self) -> None:
        self._receive(())
