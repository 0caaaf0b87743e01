"""One room that this tab follows, and all that its member can do there."""

from collections.abc import Callable

from boneyard_web.database.pace import Pace
from boneyard_web.database.store import Store
from boneyard_web.friends.events import id_of
from boneyard_web.friends.identity import new_key
from boneyard_web.ports import Curve, Host
from boneyard_web.relays.channels import Relays
from boneyard_web.rooms import locks
from boneyard_web.rooms.books import BOOKS, TALK, Book, month_at, months_in
from boneyard_web.rooms.entries import (
    FIRST_SECOND,
    LAST_EPOCH,
    MOST_DEVICES,
    Card,
    Charter,
    Game,
    Lock,
    Notice,
    Phase,
    Removal,
    Said,
)
from boneyard_web.rooms.ledger import Ledger
from boneyard_web.rooms.links import room_route
from boneyard_web.rooms.porter import Porter
from boneyard_web.rooms.presence import Presence
from boneyard_web.rooms.room import ROOMS, Room
from boneyard_web.rooms.totals import TOTALS


class OpenRoom:
    def __init__(
        self,
        host: Host,
        store: Store,
        relays: Relays,
        curve: Curve,
        room: Room,
        changed: Callable[[], object],
    ) -> None:
        """`changed` may be called in the midst of a change, so it should only note that."""
        self._host, self._store, self._now = host, store, relays.now
        self.ledger = Ledger(host, store, relays, curve, room, changed)
        self.porter = Porter(host, relays, self.ledger, changed)
        self.presence = Presence(host, relays, self.ledger, self.porter, changed)
        self._is_changing_lock = False

    @property
    def room(self) -> Room:
        return self.ledger.room

    @property
    def standing(self) -> object:
        """All that a screen may show of it."""
        porter = self.porter
        connection = porter.is_current, porter.way.reports, porter.way.has_met_newer
        return self.room, self.presence.here, connection, porter.lacks_results

    def link(self, *, is_private: bool = False) -> str:
        return f"{self._host.address}#{room_route(self.room, is_private=is_private)}"

    def look(self, *, is_looking: bool, is_at_a_table: bool = False) -> None:
        """The player has the room in view, or waits at one of its tables, or neither."""
        if is_looking != self.porter.is_looked_at:
            self.porter.look(is_looking=is_looking)
            if is_looking and self.room.key:
                self._host.start(self._mend_index())
        self.presence.look(is_looking=is_looking or is_at_a_table)

    def attend(self, wake_address: str) -> None:
        self.ledger.unlock()
        self.ledger.redate()
        room = self.room
        if room.me and self._host.tab.leads:
            self._offer_waking(wake_address if room.wants_waking else "")
            shut_out = room.register.lock.removals if room.register.lock else 0
            if room.is_maker and len(room.register.removed) > shut_out:
                self.change_link()  # the maker's other device has removed someone too
        self.porter.attend()
        self.presence.attend()
        if room.is_leaving and (room.is_shut_out or not room.unsent):
            self.forget()

    def close(self) -> None:
        self.look(is_looking=False)
        self.porter.close()

    # Any member's.

    def join(self, name: str) -> None:
        """One who has been removed, and has the new link, is a new member."""
        room = self.room
        if not room.key or room.member in room.register.removed:
            self.take_key(new_key())
        self.ledger.change(lambda now: now._replace(read_at=self._now()))
        self._write_card(Card(0, name))

    def take_key(self, key: bytes) -> None:
        member = id_of(self.ledger.curve.public_key(key))
        self.ledger.change(lambda room: room._replace(key=key, member=member, marks={}, unsent=()))
        self.porter.fetch_afresh()  # a visitor has kept no books

    def rename(self, name: str) -> None:
        if (me := self.room.me) and me.name != name:
            self._write_card(me.card._replace(name=name))

    def leave(self) -> None:
        if me := self.room.me:
            self._write_card(Card(0, me.name, has_left=True))
        else:
            self.forget()

    def forget(self) -> None:
        """On this device alone."""
        room = self.room
        with self._store.together():
            self._store.discard(BOOKS.key(f"{room.id}:{name}") for name in room.books)
            self._store.discard([ROOMS.key(room.id), TOTALS.key(room.id)])

    async def say(self, text: str) -> bool:
        """False if this month's book has no room for it."""
        said = [e.body.time for book in await self.talk(1) for e in book.entries[-1:]]
        time = self.after(*said)
        book = await self.ledger.book(f"{TALK}-{month_at(time)}")
        if has_room := bool(self.room.me) and book.has_room_for(self.room.member):
            self.ledger.write(Said(time, text))
            self.presence.stir()
        return has_room

    async def talk(self, months: int) -> list[Book]:
        """The latest first."""
        latest = months_in(self.room.books, TALK)[:months]
        return [await self.ledger.book(f"{TALK}-{month}") for month in latest]

    def mark_read(self) -> None:
        self.ledger.change(lambda room: room._replace(read_at=max([room.read_at, *room.said_at])))

    def post(self, notice: Notice) -> None:
        self.ledger.write(notice._replace(time=self.after()))

    def decline(self, notice: Notice) -> None:
        if self.room.me:
            self.post(notice._replace(phase=Phase.DECLINED))

    def after(self, *times: int) -> int:
        """Now, unless a slow clock would put that before those, or before the room was made."""
        charter = self.room.register.charter
        founded = charter.founded if charter else FIRST_SECOND
        return max([self._now(), founded, *(time + 1 for time in times)])

    # The maker's.

    def write_charter(self, title: str, game: Game) -> None:
        old = self.room.register.charter
        time = self.after(old.time) if old else self.after()
        self.ledger.write(Charter(time, old.founded if old else time, title, game))

    def change_link(self, *removed: str) -> bool:
        """Only once it has heard all that there is, or a newcomer would be shut out."""
        if may := self.room.is_maker and self.porter.is_current and not self._is_changing_lock:
            self._is_changing_lock = True
            self._host.start(self._change_lock(removed))
        return may

    async def _change_lock(self, removed: tuple[str, ...]) -> None:
        room, pace, time = self.room, Pace(self._host.clock), self.after()
        secret, wrapped = locks.new_secret(), []
        for member in room.register.members.values():
            if member.id not in removed:
                wrapped.append(locks.wrapped(self.ledger.curve, room.key, member.key, secret))
                await pace.after()
        epoch, removals = min(room.epoch + 1, LAST_EPOCH), len(room.register.removed.union(removed))
        lock = Lock(time, epoch, removals, locks.check_of(secret), tuple(sorted(wrapped)))
        self._is_changing_lock = False
        if self.room.key:
            self.ledger.write(*(Removal(time, member) for member in removed), lock)

    def _write_card(self, card: Card) -> None:
        known = self.room.register.everyone.get(self.room.member)
        self.ledger.write(card._replace(time=self.after(*[known.card.time] if known else [])))

    def _offer_waking(self, address: str) -> None:
        room = self.room
        if room.me and address != room.wake_address:
            others = (each for each in room.me.card.wake_addresses if each != room.wake_address)
            addresses = tuple(filter(None, dict.fromkeys([*others, address])))[-MOST_DEVICES:]
            self._write_card(room.me.card._replace(wake_addresses=addresses))
            self.ledger.change(lambda now: now._replace(wake_address=address))

    async def _mend_index(self) -> None:
        """After a backup or another tab has added to a book."""
        for name, mark in self.room.books.items():
            if not mark.digest:
                await self.ledger.book(name)
