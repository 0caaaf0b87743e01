"""Keeps every relay supplied with what somebody lacks of one table, in as few messages as do."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from boneyard_web.database.schema import NewerError
from boneyard_web.friends.events import Event, Played
from boneyard_web.friends.format_1.table import OldTable
from boneyard_web.friends.log import is_kept
from boneyard_web.friends.message import (
    Message,
    Parts,
    Progress,
    batches,
    parts_of,
    read_message,
    write_message,
)
from boneyard_web.friends.place import Place
from boneyard_web.ports import Cancel, Host
from boneyard_web.relays.allowance import is_rationed
from boneyard_web.relays.channels import Relays, Report

REFILL_MS = 10_000  # by then, what came through one relay should have come through them all
GAP_MS = 3_000  # for what is missing to turn up by itself, before it is asked for
ANSWER_MS = 1_000  # for each place in the queue of those who could answer that
_MOST_ASKERS = 8


class Sender(Protocol):
    @property
    def place(self) -> Place | None: ...

    @property
    def held_back(self) -> set[str]:
        """The ids of events that are to ride with the next message."""

    @property
    def gap(self) -> object:
        """What it knows that it lacks. It is false if there is nothing."""

    def take(self, theirs: Message | OldTable) -> None:
        """Raises ValueError, and changes nothing, if it does not belong."""

    def delivered(self, ids: set[str]) -> None:
        """A relay holds these events."""

    def heard_from(self, holder: str, time: float, *, is_leaving: bool) -> None: ...

    def repeated(self) -> None:
        """Somebody has asked for events, and been sent them."""


class _Heard(NamedTuple):
    time: int
    events: tuple[Event, ...]


class _Supply:
    """What is known of one relay, since it was last dialled."""

    def __init__(self) -> None:
        self.parts, self.is_caught_up = Parts(), False
        self.messages: list[_Heard] = []  # since the mark
        self.held: dict[str, int] = {}  # by the id of an event, when it last came
        self.posted: set[str] = set()
        self.askers: list[tuple[int, Progress]] = []


class Courier:
    def __init__(
        self, host: Host, relays: Relays, secret: bytes, sender: Sender, changed: Callable[[], None]
    ) -> None:
        self._host, self._relays, self._sender, self._changed = host, relays, sender, changed
        self.has_met_newer = False
        self._supplies = {relay: _Supply() for relay in host.relays}
        self._asked_for: object = None
        self._moved_on = 0  # the time that a relay gave the newest move
        self._moved_at: float | None = None  # the same by this page's clock, if it came live
        self._timers: dict[str, Cancel] = {}
        self._channel = relays.open(secret, self)

    @property
    def reports(self) -> tuple[Report, ...]:
        return self._channel.reports

    @property
    def has_caught_up(self) -> bool:
        return bool(self._caught_up())

    @property
    def can_hear(self) -> bool:
        connected = (report.relay for report in self.reports if report.is_connected)
        return any(self._supplies[relay].is_caught_up for relay in connected)

    @property
    def silence(self) -> float:
        """Milliseconds since the last move was sent, as far as a relay has said."""
        if self._moved_at is None:  # it was fetched, perhaps before the right time was known
            return 1_000 * (self._relays.now() - self._moved_on) if self._moved_on else 0
        return self._host.clock() - self._moved_at

    @property
    def is_forgotten(self) -> bool:
        """No relay has anything left from the others."""
        table = self._sender.place.table if self._sender.place else None
        theirs = {event.id for event in table.log if event.author != table.own} if table else set()
        return self.can_hear and all(theirs.isdisjoint(s.held) for s in self._supplies.values())

    def holds(self, relay: str) -> bool:
        """True if that relay has all that anybody needs."""
        supply = self._supplies[relay]
        return bool(supply.held) and all(event.id in supply.held for event in self._lacked())

    def send(self) -> None:
        """What has been made here."""
        own = self._sender.place.table.own if self._sender.place else b""
        self._refill([event for event in self._lacked() if event.author == own])

    def say_goodbye(self) -> None:
        """By a message with nothing in it, so that friends wake this device with no delay."""
        if place := self._sender.place:
            self._send(place.message(), self._caught_up())

    def make_sure(self) -> None:
        """That nothing has been missed, before it is held against anyone."""
        self._relays.wake()
        self._send_asking()

    def refill(self) -> None:
        self._refill(self._lacked())

    def take_stock(self) -> None:
        """There is news, which may show a gap, or be awaited by a friend on another relay."""
        self._soon("refill", REFILL_MS, self.refill)
        if self._sender.gap:
            self._soon("ask", GAP_MS, self._ask)

    def wake(self) -> None:
        self._asked_for = None
        if self._sender.gap:
            self._soon("ask", GAP_MS, self._ask)

    def marks(self, place: Place) -> dict[str, int]:
        """By relay, the time of the last message up to which everyone has everything."""
        marks = {relay: time for relay, time in place.marks.items() if relay in self._supplies}
        if self._sender.gap or not any(supply.messages for supply in self._supplies.values()):
            return marks
        table = place.table
        had = table.log.ids - {event.id for event in place.lacked()}
        for relay, supply in self._supplies.items():
            supply.messages.sort(key=lambda heard: heard.time, reverse=True)
            while supply.is_caught_up and supply.messages:
                time, events = supply.messages[-1]
                if any(each.id not in had and is_kept(each.book, table.floor) for each in events):
                    break
                marks[relay] = time
                supply.messages.pop()
        return marks

    def close(self) -> None:
        for cancel in self._timers.values():
            cancel()
        self._channel.close()

    def since(self, relay: str) -> int:
        return self._sender.place.marks.get(relay, 0) if self._sender.place else 0

    def received(self, relay: str, part: bytes, time: int) -> None:
        supply = self._supplies[relay]
        try:
            if (whole := supply.parts.whole(part, time)) is None:
                return
            theirs = read_message(whole[0])
            self._sender.take(theirs)
        except NewerError:
            if not self.has_met_newer:
                self.has_met_newer = True
                self._changed()
        except ValueError:
            return
        else:
            if isinstance(theirs, Message):
                self._note(relay, theirs, whole[1])

    def connecting(self, relay: str) -> None:
        self._supplies[relay] = _Supply()
        self._channel.drop_unsent(relay)  # once it has said what it holds, the rest is sent again

    def caught_up(self, relay: str) -> None:
        self._supplies[relay].is_caught_up = True
        self._soon("supply", 0, self.refill)
        self._answer_soon()
        self.wake()
        self._changed()

    def reported(self) -> None:
        self._changed()

    def _note(self, relay: str, message: Message, time: int) -> None:
        supply, ids = self._supplies[relay], {event.id for event in message.events}
        supply.held |= {each: max(time, supply.held.get(each, 0)) for each in ids}
        supply.messages.append(_Heard(time, message.events))
        if message.is_asking and message.progress != self._own_progress():
            supply.askers = [*supply.askers[1 - _MOST_ASKERS :], (time, message.progress)]
            self._answer_soon()
        self._sender.delivered(ids)
        if time > self._moved_on and any(isinstance(e.body, Played) for e in message.events):
            # On Nostr the sender gives the time. On ntfy, a stream that reopens brings old news.
            delay = max(0, self._relays.now() - time - 1) * is_rationed(relay)
            live_at = self._host.clock() - 1_000 * delay
            self._moved_on, self._moved_at = time, live_at if supply.is_caught_up else None
        age = 0 if supply.is_caught_up else self._relays.now() - time  # its clock may be wrong
        sent_at = self._host.now() - age
        self._sender.heard_from(message.sender, sent_at, is_leaving=not (ids or message.is_asking))

    def _caught_up(self) -> list[str]:
        return [relay for relay, supply in self._supplies.items() if supply.is_caught_up]

    def _own_progress(self) -> Progress | None:
        return self._sender.place.message().progress if self._sender.place else None

    def _lacked(self) -> list[Event]:
        place, held_back = self._sender.place, self._sender.held_back
        return (
            [e for e in place.lacked() if e.id not in held_back] if place and place.is_kept else []
        )

    def _refill(self, events: list[Event]) -> None:
        lots: dict[tuple[Event, ...], list[str]] = {}  # most often, every relay gets the same
        for relay, supply in self._supplies.items():
            lot = tuple(e for e in events if e.id not in supply.held and e.id not in supply.posted)
            if lot and supply.is_caught_up:
                lots.setdefault(lot, []).append(relay)
            elif lot:
                self._channel.hurry(relay)
        for lot, relays in lots.items():
            self._post(lot, relays)

    def _post(self, events: Iterable[Event], relays: list[str]) -> None:
        if (place := self._sender.place) is None:
            return
        for batch in batches(events):
            for relay in relays:
                self._supplies[relay].posted.update(event.id for event in batch)
            self._send(place.message(batch), relays)

    def _send(self, message: Message, relays: list[str]) -> None:
        place = self._sender.place
        is_brief = bool(place and place.table.roll.is_between_strangers)
        for part in parts_of(write_message(message)):
            self._channel.send(part, relays, is_brief=is_brief)

    def _ask(self) -> None:
        if (gap := self._sender.gap) and gap != self._asked_for and self.has_caught_up:
            self._asked_for = gap
            self._send_asking()

    def _send_asking(self) -> None:
        place = self._sender.place
        asking = (place.message() if place else Message())._replace(is_asking=True)
        self._send(asking, self._caught_up())

    def _answer_soon(self) -> None:
        place = self._sender.place
        if place and place.me and any(supply.askers for supply in self._supplies.values()):
            self._soon("answer", ANSWER_MS * place.table.players.index(place.me), self._answer)

    def _answer(self) -> None:
        """With what each lacked, unless that has come since they asked."""
        for relay, supply in self._supplies.items():
            if supply.is_caught_up and (place := self._sender.place):
                askers, supply.askers = supply.askers, []
                owed = {
                    event: None
                    for time, progress in askers
                    for event in place.lacked_by(progress)
                    if supply.held.get(event.id, -1) < time
                    and event.id not in self._sender.held_back
                }
                if owed:
                    self._post(owed, [relay])
                    self._sender.repeated()

    def _soon(self, name: str, milliseconds: float, task: Callable[[], None]) -> None:
        if self._supplies:
            self._timers.pop(name, tuple)()
            self._timers[name] = self._host.quietly_later(milliseconds, task)
