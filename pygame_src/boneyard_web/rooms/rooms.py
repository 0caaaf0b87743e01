"""Every room that this tab follows: those that it has joined, and the one in view."""

from collections.abc import Callable

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.friends.events import id_of
from boneyard_web.friends.identity import new_key
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.tables import Tables
from boneyard_web.ports import Host
from boneyard_web.rooms import locks, notices
from boneyard_web.rooms.entries import Game, Notice
from boneyard_web.rooms.links import RoomLink
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.rooms.room import ROOMS, WAKE_ID, Room
from boneyard_web.rooms.steward import Steward
from boneyard_web.storage.saves import Saves
from boneyard_web.waking.subscription import Waking

MOST_ROOMS = 8


class Rooms:
    def __init__(
        self,
        host: Host,
        saves: Saves,
        tables: Tables,
        waking: Waking,
        tell: Callable[[Room, Notice], object],
    ) -> None:
        """`tell` is for a table that has just been opened, at which the player could sit."""
        self._host, self._store, self._tables = host, saves.store, tables
        self._waking, self._tell = waking, tell
        self._open: dict[str, tuple[OpenRoom, Steward]] = {}
        self._in_view: OpenRoom | None = None
        self._announced: dict[str, set[str]] = {}  # by room, the ids of tables
        self._is_update_due = False
        self._shown: object = None
        self._screen: object = None
        tables.listen(self._attend_to_tables)
        host.tab.when_leaving(self._look)

    @property
    def joined(self) -> list[Room]:
        rooms = (room for room in self._store.all(ROOMS) if not room.is_leaving)
        return sorted(rooms, key=lambda room: room.title.casefold())

    def now(self) -> int:
        return self._tables.relays.now()

    def invitations(self, room: Room) -> list[Notice]:
        """The tables at which the player could sit, and has not."""
        seated = {each.id for each in self._tables.opened if each.place and each.place.me}
        found = notices.live(room, self.now()) if room.me else []
        return [each for each in found if notices.may_join(room, each) and each.table not in seated]

    def with_table(self, table: OpenTable) -> OpenRoom | None:
        return next(
            (o for o, steward in self._open.values() if o.room.me and steward.has(table)), None
        )

    def seats_in(self, opened: OpenRoom) -> dict[str, Place]:
        """By table, those of the room's at which this device has a seat."""
        tables = (each for each in self._tables.opened if self.with_table(each) is opened)
        return {each.id: each.place for each in tables if each.place and each.place.me}

    def woken_for(self, wake_id: str) -> Room | None:
        return next((room for room in self.joined if room.id[:WAKE_ID] == wake_id), None)

    def read_stored(self) -> None:
        """Take in what another tab or a backup has written."""
        self._changed()

    async def at(self, room: Room) -> OpenRoom:
        """Raises RefusalError."""
        await self._tables.make_ready()
        self._take_up(room)
        return self._open[room.id][0]

    async def make(self, title: str, game: Game, name: str) -> OpenRoom:
        """Raises RefusalError."""
        curve, key = (await self._tables.make_ready()).curve, new_key()
        self.check_room()
        maker = id_of(curve.public_key(key))
        opened = await self.at(Room(maker, locks.new_secret(), 0, key=key, member=maker))
        with self._store.together():
            opened.write_charter(title, game)
            opened.join(name)
        return opened

    async def follow_link(self, link: RoomLink) -> OpenRoom:
        """A member takes a link's secret only on the maker's word. Raises RefusalError."""
        visited = Room(link.room, link.secret, link.epoch)
        if (known := self._open.get(link.room)) and not known[0].room.key:
            self._open.pop(link.room)[0].close()
        opened = await self.at(self._store.get(ROOMS, link.room) or visited)
        room, lock = opened.room, opened.room.register.lock
        if room.is_shut_out and lock and lock.check == locks.check_of(link.secret):
            opened.ledger.change(
                lambda r: r._replace(secret=link.secret, epoch=lock.epoch, marks={})
            )
        if link.key and link.key != room.key:
            if room.me:
                raise RefusalError(phrase("it is another member’s, and you are in that room"))
            self.check_room(room.id)
            opened.take_key(link.key)
        return opened

    def check_room(self, room_id: str = "") -> None:
        """For one more. Raises RefusalError."""
        if sum(room.id != room_id for room in self.joined) >= MOST_ROOMS:
            reason = phrase("you are in {most} rooms already: leave one first")
            raise RefusalError(reason.given(most=MOST_ROOMS))

    async def open_table(self, opened: OpenRoom, game: Game, challenged: str = "") -> OpenTable:
        """Raises RefusalError."""
        table = await self._tables.invite(game.terms.rules, game.setup)
        self._open[opened.room.id][1].announce(table, challenged)
        return table

    def show(self, opened: OpenRoom, screen: object) -> None:
        self._in_view, self._screen = opened, screen
        self._changed()

    def hide(self, screen: object) -> None:
        """Unless the next screen has been made already."""
        if self._screen is screen:
            self._in_view = None
            self._changed()

    def _take_up(self, room: Room) -> None:
        if room.id not in self._open and (arithmetic := self._tables.arithmetic):
            host, relays = self._host, self._tables.relays
            opened = OpenRoom(host, self._store, relays, arithmetic.curve, room, self._changed)
            self._open[room.id] = opened, Steward(host, relays, opened, self._changed)

    def _attend_to_tables(self) -> None:
        """At once, since a table that has ended may be about to close."""
        for room in self._store.all(ROOMS):
            self._take_up(room)
        for _opened, steward in list(self._open.values()):
            steward.attend(self._tables.opened)
        if self._open:
            self._changed()

    def _look(self) -> None:
        """During play nothing need be said, since the room shows who is at a table."""
        is_seen, table = not self._host.tab.is_hidden, self._tables.in_view
        shared = table.place.table if table and table.place else None
        is_waiting = shared and (shared.is_over or not shared.is_dealt)
        for opened, steward in self._open.values():
            opened.look(
                is_looking=is_seen and opened is self._in_view,
                is_at_a_table=bool(is_seen and is_waiting and table and steward.has(table)),
            )

    def _changed(self) -> None:
        if not self._is_update_due:
            self._is_update_due = True
            self._host.quietly_later(0, lambda: self._store.when_saved(self._update))

    def _update(self) -> None:
        """Once for any number of changes, and only when they are stored."""
        self._is_update_due = False
        for room in self._store.all(ROOMS):
            self._take_up(room)
        self._look()
        for opened, steward in list(self._open.values()):
            opened.attend(self._waking.address)
            steward.attend(self._tables.opened)
            if opened.porter.is_current:
                self._announce(opened)
        titles = {room.id[:WAKE_ID]: room.title for room in self.joined}
        challenged = (
            r for r in self.joined if any(each.challenged for each in self.invitations(r))
        )
        self._waking.keep_up(self, titles, [room.id[:WAKE_ID] for room in challenged])
        if (shown := [each.standing for each, _steward in self._open.values()]) != self._shown:
            self._shown = shown
            self._host.redraw()
        for name, (opened, _steward) in list(self._open.items()):
            if not (opened.room.key or opened is self._in_view):
                self._open.pop(name)[0].close()

    def _announce(self, opened: OpenRoom) -> None:
        """What was there as the page opened is no news."""
        room, known = opened.room, self._announced.get(opened.room.id)
        self._announced[room.id] = set(room.register.notices)
        for notice in self.invitations(room):
            if known is not None and notice.table not in known:
                self._tell(room, notice)
