"""Keeps every relay supplied with one table, at as few messages as will do."""

from collections.abc import Callable
from typing import Protocol

from boneyard_web.database.schema import NewerError
from boneyard_web.friends.message import covers, read_message, write_message
from boneyard_web.friends.table import SharedTable
from boneyard_web.ports import Cancel, Host
from boneyard_web.relays.channels import Relays, Report

REFILL_MS = 10_000  # by then, what came through one relay should have come through them all


class Sender(Protocol):
    def to_send(self) -> SharedTable | None:
        """Nothing, if this device only looks on, or is about to have more to say."""

    def take(self, theirs: SharedTable) -> None:
        """Raises ValueError, and changes nothing, if it does not belong."""

    def delivered(self, table: SharedTable) -> None:
        """A relay holds this much."""


class Courier:
    def __init__(
        self, host: Host, relays: Relays, secret: bytes, sender: Sender, changed: Callable[[], None]
    ) -> None:
        self._host, self._sender, self._changed = host, sender, changed
        self.has_met_newer = False
        self._held: dict[str, SharedTable] = {}  # by relay: the last up-to-date copy that it gave
        self._posted: dict[str, SharedTable] = {}
        self._caught_up: set[str] = set()
        self._cancel_refill: Cancel = lambda: None
        self._channel = relays.open(secret, self)

    @property
    def reports(self) -> tuple[Report, ...]:
        return self._channel.reports

    @property
    def has_caught_up(self) -> bool:
        return bool(self._caught_up)

    def holds(self, relay: str) -> bool:
        """True if that relay has the table as it now stands."""
        table, held = self._sender.to_send(), self._held.get(relay)
        return bool(table and held and covers(held, table))

    def send(self, table: SharedTable) -> None:
        self._cancel_refill()
        self._post(table, list(self._host.relays))

    def refill_soon(self) -> None:
        """There is news, which a friend who has only some other relay may be waiting for."""
        self._cancel_refill()
        self._cancel_refill = self._host.later(REFILL_MS, self.refill)

    def refill(self) -> None:
        if table := self._sender.to_send():
            lacking = (relay for relay in sorted(self._caught_up) if not self.holds(relay))
            self._post(table, [relay for relay in lacking if self._posted.get(relay) != table])

    def close(self) -> None:
        self._cancel_refill()
        self._channel.close()

    def received(self, relay: str, message: bytes) -> None:
        try:
            theirs = read_message(message)
            self._sender.take(theirs)
        except NewerError:
            if not self.has_met_newer:
                self.has_met_newer = True
                self._changed()
        except ValueError:
            return
        else:
            if not self.holds(relay):
                self._held[relay] = theirs
            self._sender.delivered(theirs)

    def connecting(self, relay: str) -> None:
        self._caught_up.discard(relay)
        self._held.pop(relay, None)
        if any(report.relay == relay and report.stored for report in self.reports):
            self._posted.pop(relay, None)  # it may have forgotten that since

    def caught_up(self, relay: str) -> None:
        self._caught_up.add(relay)
        table = self._sender.to_send()
        if table and not self.holds(relay) and self._posted.get(relay) != table:
            self._post(table, [relay])
        self._changed()

    def reported(self) -> None:
        self._changed()

    def _post(self, table: SharedTable, relays: list[str]) -> None:
        if relays:
            self._posted |= dict.fromkeys(relays, table)
            self._channel.send(write_message(table), relays)
