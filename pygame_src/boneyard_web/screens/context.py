"""What every screen may use: the browser, storage, dialogs and the address."""

from collections.abc import Awaitable, Callable
from functools import cached_property, partial

from boneyard.core.refusals import RefusalError
from boneyard.core.round import AnyRound
from boneyard.core.rules import AnyRules
from boneyard_web.contacts import INVITED
from boneyard_web.contacts import KIND as CONTACTS
from boneyard_web.contacts import contact as known
from boneyard_web.contacts import contacts as correspondence
from boneyard_web.database.pace import Pace
from boneyard_web.friends import KIND as TABLES
from boneyard_web.friends import tables as friends
from boneyard_web.messages import board as message_board
from boneyard_web.messages import dialog as message_dialog
from boneyard_web.play.contest import Seat, Setup
from boneyard_web.ports import Host, Sound
from boneyard_web.rooms import KIND as ROOMS
from boneyard_web.rooms import alerts as room_alerts
from boneyard_web.rooms import rooms as clubs
from boneyard_web.screens import history_view, options, puzzles_view, review_notes
from boneyard_web.screens import persistence as keeping
from boneyard_web.sharing import dialog as sharing
from boneyard_web.sharing import links
from boneyard_web.storage.saves import Saves
from boneyard_web.strangers import lookout as anyone
from boneyard_web.ui.announcer import Announcer
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.markup import Click
from boneyard_web.ui.options import SPEEDS
from boneyard_web.ui.text import _, sentence
from boneyard_web.waking import KIND as ALARMS
from boneyard_web.waking import subscription


class Context:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.saves = Saves(host)
        self.dialogs = Dialogs(host)
        self.announcer = Announcer(host)
        self.route: str | None = None
        self.came_from: str | None = None
        self.place_in_history: history_view.View | None = None  # to come back to, after a review
        self.place_in_puzzles: puzzles_view.View | None = None  # and after a puzzle
        self.reading_rules = False  # they are static, and the screen waits behind them
        self.has_messages = host.messages != "off"
        self.followed_tables: friends.Tables | None = None  # those with friends, once there is need
        self.is_taking_up_tables = False  # those that are stored
        self.posted_lookout: anyone.Lookout | None = None  # once a stranger has been thought of
        self.followed_rooms: clubs.Rooms | None = None
        self._is_inviting = self._follows_contacts = False
        self._rooms_version: int | None = None
        self._tables_version: int | None = None

    @property
    def tables(self) -> friends.Tables:
        if self.followed_tables is None:
            self.followed_tables = friends.Tables(self.host, self.saves, self.dialogs, self.waking)
        return self.followed_tables

    @cached_property
    def contacts(self) -> correspondence.Contacts:
        host, saves = self.host, self.saves
        return correspondence.Contacts(host, saves, self.dialogs, self.tables, self.waking)

    @property
    def lookout(self) -> anyone.Lookout:
        if self.posted_lookout is None:
            self.posted_lookout = anyone.Lookout(self.host, self.saves, self.dialogs, self.tables)
        return self.posted_lookout

    @property
    def rooms(self) -> clubs.Rooms:
        if self.followed_rooms is None:
            host, saves = self.host, self.saves
            tell = partial(room_alerts.tell_of_table, host, saves, self.dialogs)
            self.followed_rooms = clubs.Rooms(host, saves, self.tables, self.waking, tell)
        return self.followed_rooms

    @property
    def has_rooms(self) -> bool:
        return bool(self.host.relays and self.saves.store.names(ROOMS))

    @property
    def has_invitations(self) -> bool:
        return bool(self.saves.store.names(INVITED))

    @property
    def is_taking_up(self) -> bool:
        """The tables or the rooms that are stored."""
        return self.is_taking_up_tables or (self.has_rooms and not self.followed_rooms)

    @property
    def has_table_cards(self) -> bool | None:
        """For the home screen. None while that is being found out."""
        if self.is_taking_up:
            return None
        tables = self.followed_tables
        return self.has_invitations or self.has_rooms or bool(tables and tables.in_progress())

    def follow_tables(self) -> None:
        """From whichever screen, since friends wait for this page to answer."""
        if self._tables_version == (version := self.saves.store.version(TABLES, ALARMS)):
            return
        self._tables_version = version
        if self.followed_tables:
            self.followed_tables.read_stored()
        if not self.is_taking_up_tables and self._tables_to_take_up():
            self.is_taking_up_tables = True
            self.host.start(self._take_up_tables())

    def follow_rooms(self) -> None:
        """From whichever screen, to hear of new tables, and to report those that have ended."""

        async def follow() -> None:
            await self.host.until_painted()
            self.rooms.read_stored()

        if self._rooms_version != (version := self.saves.store.version(ROOMS, ALARMS)):
            self._rooms_version = version
            if self.followed_rooms:
                self.followed_rooms.read_stored()
            elif self.has_rooms:
                self.host.start(follow())

    def run_or_tell(self, job: Awaitable[object], failure: str) -> None:
        """`failure` heads the reason, if the job is refused."""

        async def run() -> None:
            try:
                await job
            except RefusalError as refusal:
                self.dialogs.tell(failure, sentence(refusal.reason))

        self.host.start(run())

    def follow_contacts(self) -> None:
        """From whichever screen, once there is a contact, or a table that may bring one."""

        async def follow() -> correspondence.Contacts:
            await self.host.until_painted()
            return self.contacts

        names = self.saves.store.names
        if not self._follows_contacts and (names(TABLES) or (self.host.relays and names(CONTACTS))):
            self._follows_contacts = True
            self.host.start(follow())

    def _tables_to_take_up(self) -> list[str]:
        followed, tables = self.followed_tables, self.saves.store.names(TABLES)
        return [name for name in tables if not (followed and followed.is_open(name))]

    async def _take_up_tables(self) -> None:
        """Each has to be replayed, and no first screen waits for that."""
        await self.host.until_painted()
        pace, tried = Pace(self.host.clock), set[str]()
        while name := next((each for each in self._tables_to_take_up() if each not in tried), ""):
            tried.add(name)
            self.tables.take_up(name)
            await pace.after()
        self.is_taking_up_tables = False

    def invite(self, rules: AnyRules, setup: Setup) -> None:
        async def route() -> str:
            return (await self.tables.invite(rules, setup)).route

        self.go_to_new_table(route)

    def play_again(
        self, contact: known.Contact, game: tuple[AnyRules, Setup] | None = None
    ) -> None:
        self.go_to_new_table(partial(self.contacts.invite, contact, game))

    def go_to_new_table(self, route: Callable[[], Awaitable[str]]) -> None:
        async def invite() -> None:
            try:
                self.host.go(await route())
            finally:
                self._is_inviting = False

        if not self._is_inviting:  # or a second tap would make a second table
            self._is_inviting = True
            self.run_or_tell(invite(), _("The table cannot be opened"))

    def if_room(self, add_table: Click) -> None:
        """Join a table with friends, or tell the player that they have too many."""
        try:
            add_table()
        except RefusalError as refusal:
            self.dialogs.tell(_("No room for another table"), sentence(refusal.reason))

    @cached_property
    def messages(self) -> message_board.MessageBoard:
        return message_board.MessageBoard(self.host, self.saves)

    @cached_property
    def reviews(self) -> review_notes.Reviews:
        return review_notes.Reviews()

    @cached_property
    def persistence(self) -> keeping.Persistence:
        return keeping.Persistence(self.host, self.saves, self.dialogs)

    @cached_property
    def waking(self) -> subscription.Waking:
        return subscription.Waking(self.host, self.saves)

    def rename(self, route: str) -> None:
        """Change the address, and stay on this screen."""
        self.route = route
        if not self.reading_rules:
            self.host.rename(route)

    def pace(self, milliseconds: float) -> float:
        """How long an animation is to take."""
        return 0 if self.host.wants_stillness() else milliseconds * SPEEDS[self.saves.options.speed]

    def sound(self, sound: Sound, delay: float = 0) -> None:
        if wait := delay and self.pace(delay):
            self.host.later(wait, lambda: self.sound(sound))
        elif self.saves.options.sound:
            self.host.play(sound)

    def unread(self) -> int:
        return self.messages.unread if self.has_messages else 0

    def open_messages(self) -> None:
        self._board_dialog.open()

    def open_options(self, changed: Click = lambda: None) -> None:
        options.open_options(self.host, self.saves, self.dialogs, self.announcer, changed)

    def share(self, played: AnyRound, seat: int) -> None:
        sharing.open_sharing(self.host, self.dialogs, played, seat)

    def review(
        self,
        played: AnyRound,
        seat: int,
        seats: tuple[Seat, ...],
        bookmark: links.Bookmark | None = None,
    ) -> None:
        notes = self.reviews.notes(route := links.review_route(played, seat))
        notes.seats = seats
        self.host.go(f"{route}{bookmark or ''}")

    @cached_property
    def _board_dialog(self) -> message_dialog.BoardDialog:
        return message_dialog.BoardDialog(self.messages, self.host, self.saves, self.dialogs)
