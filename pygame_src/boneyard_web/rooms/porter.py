"""Decides what a room sends. Besides what is written here, that is only while someone looks."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from boneyard_web.ports import Cancel, Host
from boneyard_web.relays.allowance import Purpose, is_rationed
from boneyard_web.relays.channels import Relays
from boneyard_web.rooms.books import MOST_IN_A_BOOK, RESULTS, TALK, Mark, months_in, shared
from boneyard_web.rooms.bundles import Bundle
from boneyard_web.rooms.catching_up import MOST_IN_AN_ANSWER, owed
from boneyard_web.rooms.entries import Entry, Lock
from boneyard_web.rooms.ledger import Ledger
from boneyard_web.rooms.locks import door_of
from boneyard_web.rooms.ways import Supply, Way

MOST_SINCE_REGISTER = 40  # messages, which is all that a device then fetches besides it
FRESH_SECONDS, RATIONED_FRESH_SECONDS = 24 * 3600, 6 * 3600  # well within what relays keep
REFILL_MS, ASK_MS = 600_000, 30_000  # at least, between two
DOOR_MS = 2_000  # for every relay to show whether the secret has changed, once one has
_TURN_MS = 1_500, 4_000  # a wait between these, so that the members who are here do not all act
_LATELY_MS = 30_000
_MOST_REPEATS = 2 * MOST_IN_A_BOOK // MOST_IN_AN_ANSWER  # of an ask whose answer was of no use
_RECENT = 20  # entries of each newest book, for a relay that has forgotten everything


class Porter:
    def __init__(
        self, host: Host, relays: Relays, ledger: Ledger, stirred: Callable[[], object]
    ) -> None:
        self._host, self._relays, self._ledger, self._stirred = host, relays, ledger, stirred
        self.is_looked_at = False
        self.door = Way(relays, door_of(ledger.room.id), lambda _relay: 0, self._receive_lock)
        self.way = self._new_way()
        self._door_heard_at: float | None = None
        self._written: dict[Entry, float] = {}  # here, and when each was last unsent
        self._hurried_for: object = None
        self._refilled_at = defaultdict[tuple[bytes, str], float](lambda: float("-inf"))
        self._asked, self._asked_at = Counter[str](), float("-inf")  # by state, on this visit
        self._answered: set[str] = set()  # the asks, as text
        self._answers = random.choice([0, random.randrange(_MOST_REPEATS)])
        self._stop_waiting: Cancel | None = None
        relays.when_timed(stirred)

    @property
    def has_no_relay(self) -> bool:
        return all(report.trouble for report in self.way.reports)

    @property
    def is_current(self) -> bool:
        """It has heard all that there is, and so has the secret that is in force."""
        working = {report.relay for report in self.door.reports if not report.trouble}
        heard_at = self._door_heard_at
        has_waited = heard_at is not None and self._host.clock() - heard_at >= DOOR_MS
        has_heard_door = self.door.supplies and (has_waited or working <= {*self.door.supplies})
        is_in_step = self.way.secret == self._ledger.room.secret and not self._ledger.is_busy
        return bool(has_heard_door and self.way.supplies and is_in_step)

    @property
    def lacks_results(self) -> bool:
        """That another member is known to have."""
        return self._lacks(RESULTS)

    def look(self, *, is_looking: bool) -> None:
        self.is_looked_at, self._asked = is_looking, Counter()
        self.attend()

    def fetch_afresh(self) -> None:
        self.way.close()
        self.way = self._new_way()

    def attend(self) -> None:
        if self.way.secret != self._ledger.room.secret:
            self.fetch_afresh()
        if not self.door.supplies:
            self._door_heard_at = None
        elif self._door_heard_at is None:
            self._door_heard_at = self._host.clock()
            self._host.quietly_later(DOOR_MS + 1, self._stirred)
        if (unsent := self._ledger.room.unsent[-1:]) and unsent != self._hurried_for:
            self._hurried_for = unsent
            self.way.hurry()
        if not (self._ledger.room.key and self.is_current):
            return
        self._take_stock()
        if self._host.tab.leads and not self._ledger.room.is_shut_out:
            self._send_own()
            if self.is_looked_at:
                self._take_turn(random.uniform(*_TURN_MS))

    def close(self) -> None:
        self.is_looked_at = False
        self.door.close()
        self.way.close()

    def _new_way(self) -> Way:
        def since(relay: str) -> int:
            return self._ledger.room.marks.get(relay, 0)

        return Way(self._relays, self._ledger.room.secret, since, self._receive)

    def _receive(self, entries: Sequence[Entry]) -> None:
        self._ledger.receive(entries)
        self._stirred()

    def _receive_lock(self, entries: Sequence[Entry]) -> None:
        """Those who have been removed can write there too."""
        self._receive([entry for entry in entries[:1] if isinstance(entry.body, Lock)])

    def _take_stock(self) -> None:
        room = self._ledger.room
        marks = {relay: s.register_at for relay, s in self.way.supplies.items() if s.register_at}
        marks = {r: t for r, t in {**room.marks, **marks}.items() if r in self._host.relays}
        unsent = tuple(
            entry for entry in room.unsent if not self._way_for(entry).has_carried(entry)
        )
        self._ledger.change(lambda now: now._replace(marks=marks, unsent=unsent))

    def _way_for(self, entry: Entry) -> Way:
        return self.door if isinstance(entry.body, Lock) else self.way

    def _send_own(self) -> None:
        """Also to a relay that is reached only after another has taken it."""
        room = self._ledger.room
        now = self._host.clock()
        lately = {entry: at for entry, at in self._written.items() if now - at < _LATELY_MS}
        self._written = lately | dict.fromkeys(room.unsent, now)
        locks = [entry for entry in self._written if entry == room.register.signed_lock]
        for lot, relays in self.door.to_post(locks).items():
            self.door.send(Bundle(entries=lot), relays)
        for lot, relays in self.way.to_post([*self._written]).items():
            # With the register, where there is none, or a newcomer could make nothing of them.
            bare = (relay for relay in relays if not self.way.supplies[relay].register_at)
            filled = {relay for relay in bare if self._refill(relay, lot)}
            self.way.send(Bundle(room.state, lot), {*relays} - filled)

    def _take_turn(self, milliseconds: float) -> None:
        async def tend() -> None:
            if self.is_looked_at and self.is_current and self._ledger.room.me:
                await self._tend_relays()
            self._stop_waiting = None

        self._stop_waiting = self._stop_waiting or self._host.quietly_later(
            milliseconds, lambda: self._host.quietly_start(tend())
        )

    async def _tend_relays(self) -> None:
        ledger, has_refilled = self._ledger, False
        newest = (f"{s}-{m}" for s in (RESULTS, TALK) for m in months_in(ledger.room.books, s)[:1])
        books = [await ledger.book(name) for name in newest]
        recent = [entry for book in books for entry in book.entries[-_RECENT:]]
        for relay, supply in self.way.supplies.items():
            if self._needs_register(relay, supply):
                has_refilled |= self._refill(relay, () if supply.register_at else recent)
        for relay, supply in self.door.supplies.items():
            lock = ledger.room.register.signed_lock
            is_stale = lock and self._is_stale(relay, supply.held.get(lock.id, 0))
            if (
                lock
                and is_stale
                and lock not in ledger.room.unsent
                and self._is_due(self.door, relay)
            ):
                self._spend(self.door, Bundle(entries=(lock,)), relay)
        if not (await self._answer() or has_refilled):  # a refill asks as well
            self._ask()

    def _needs_register(self, relay: str, supply: Supply) -> bool:
        room = self._ledger.room
        lacks = any(e.id not in supply.held for e in room.register.entries - {*room.unsent})
        is_far_back = len(supply.times) > MOST_SINCE_REGISTER
        return lacks or is_far_back or self._is_stale(relay, supply.register_at)

    def _is_stale(self, relay: str, time: int) -> bool:
        fresh = RATIONED_FRESH_SECONDS if is_rationed(relay) else FRESH_SECONDS
        return self._relays.now() - time > fresh

    def _is_due(self, way: Way, relay: str) -> bool:
        """A relay that keeps nothing is not sent the same over and over."""
        now, key = self._host.clock(), (way.secret, relay)
        is_due = now - self._refilled_at[key] >= REFILL_MS and self._may_spend(relay)
        if is_due:
            self._refilled_at[key] = now
        return is_due

    def _refill(self, relay: str, besides: Sequence[Entry]) -> bool:
        room = self._ledger.room
        if is_due := self._is_due(self.way, relay):
            entries = tuple(dict.fromkeys([*room.register, *besides]))
            self._spend(self.way, Bundle(room.state, entries, shared(room.books), True), relay)
        return is_due

    def _ask(self) -> None:
        """Unless the last to write had just what this device has."""
        room, supplies = self._ledger.room, self.way.supplies
        _time, newest = max((supply.newest for supply in supplies.values()), default=(0, ""))
        most = _MOST_REPEATS if self._lacks("") else 1
        if room.unsent or room.state == newest or self._asked[room.state] >= most:
            return
        if (wait := self._asked_at + ASK_MS - self._host.clock()) > 0:
            self._host.quietly_later(wait, self.attend)
            return
        self._asked[room.state] += 1
        self._asked_at = self._host.clock()
        for relay in filter(self._may_spend, supplies):
            self._spend(
                self.way,
                Bundle(room.state, (), shared(room.books), number=self._asked[room.state]),
                relay,
            )

    async def _answer(self) -> bool:
        """The newest ask that is owed anything, by one relay that has carried it."""
        supplies = [each for each in self.way.supplies.items() if self._may_spend(each[0])]
        random.shuffle(supplies)
        heard = ((ask, relay) for relay, supply in supplies for ask in supply.asks)
        for ask, relay in sorted(heard, key=lambda each: (is_rationed(each[1]), -each[0].time)):
            if (asked := f"{ask.books} {ask.number}") in self._answered:
                continue
            self._answered.add(asked)
            sent = {e for _r, s in supplies for e, time in s.held.items() if time >= ask.time}
            ledger = self._ledger
            entries = await owed(ledger.room.books, ask.books, ledger.book, self._answers)
            self._answers += bool(entries)
            if unsent := tuple(entry for entry in entries if entry.id not in sent):
                # With its own books, so that the asker knows whether to ask again.
                room = ledger.room
                self._spend(self.way, Bundle(room.state, unsent, shared(room.books)), relay)
                return True
        return False

    def _lacks(self, shelf: str) -> bool:
        ours = shared(self._ledger.room.books)
        asks = (ask for supply in self.way.supplies.values() for ask in supply.asks)
        marks = [(n, mark) for ask in asks for n, mark in ask.books.items() if n.startswith(shelf)]
        wanted = shared({**dict(marks), **ours})
        return any(mark.size > ours.get(n, Mark()).size for n, mark in marks if n in wanted)

    def _may_spend(self, relay: str) -> bool:
        return self._relays.allowance.covers(relay, Purpose.REFILLING)

    def _spend(self, way: Way, bundle: Bundle, relay: str) -> None:
        self._relays.allowance.spend(relay, Purpose.REFILLING, way.send(bundle, [relay]))
