"""One table with friends, as this tab has it. Every change is stored before it is shown or sent."""

from collections.abc import Callable
from functools import partial

from boneyard.bots import Bot
from boneyard.core.moves import Move
from boneyard.core.phrases import phrase
from boneyard_web.friends import deeds
from boneyard_web.friends.booking import book
from boneyard_web.friends.courier import Courier
from boneyard_web.friends.deals import commitment_to
from boneyard_web.friends.identity import person_id
from boneyard_web.friends.links import table_id, table_route
from boneyard_web.friends.merging import ForeignError, merged, undone_seats
from boneyard_web.friends.message import covers
from boneyard_web.friends.place import HOSTS_VALUES, PLACES, Place
from boneyard_web.friends.position import after, position_of
from boneyard_web.friends.seats import chairs_by_seat, mover
from boneyard_web.friends.table import Moves, Player, SharedTable
from boneyard_web.play.autoplayer import Autoplayer
from boneyard_web.ports import Host
from boneyard_web.relays.channels import Relays
from boneyard_web.storage.saves import Saves

GRACE_MS = 8000  # for the device that should have played a computer's move, before another does

Deed = Callable[[SharedTable, Player], SharedTable]


class OpenTable:
    def __init__(
        self, host: Host, saves: Saves, relays: Relays, secret: bytes, changed: Callable[[], None]
    ) -> None:
        """`changed` may be called in the midst of a change, so it should only note that."""
        self._host, self._saves, self._changed = host, saves, changed
        self.secret, self.id, self.route = secret, table_id(secret), table_route(secret)
        self.place: Place | None = None  # until a link, a relay or storage has said what it is
        self.has_lost_move = False  # to a fork, and the player has yet to be told
        self.can_deal = False
        self._stored: Place | None = None
        self._is_message_due = False
        self._sending: tuple[SharedTable, int] | None = None  # and the changes that it holds
        self._autoplayer = Autoplayer(host)
        self._asked: Moves | None = None  # what a computer here is to answer
        self._is_thinking = False  # of an answer that is to go with this device's own move
        self.courier = Courier(host, relays, secret, self, changed)

    @property
    def is_in_mid_turn(self) -> bool:
        """A computer is thinking or the player is drawing, so nothing need be sent yet."""
        return self._is_thinking or self._is_drawing

    def read_stored(self) -> None:
        """Take in what another tab or a backup has written."""
        store, ours = self._saves.store, self.place
        if (stored := store.get(PLACES, self.id)) == self._stored:
            return
        self._stored = stored
        if stored:
            self._settle(stored, is_own=ours is None and stored.is_unsent, was_stored=True)
        elif ours:  # it has been removed
            self._settle(Place(self.secret, ours.table), is_own=False)

    def take(self, theirs: SharedTable) -> None:
        if theirs.terms.id != self.id:
            raise ForeignError(phrase("it is from another table"))
        self.read_stored()
        place = self.place or Place(self.secret, merged(None, theirs))
        self._settle(place.with_table(merged(place.table, theirs)), is_own=False)

    def note(self, how: Callable[[Place], Place]) -> None:
        """Change what is this device's alone."""
        self.read_stored()
        if self.place:
            self._settle(how(self.place), is_own=False)

    def change(self, how: Callable[[Place], Place], *, is_move: bool = False) -> None:
        """Change the table, and tell the others: of a turn, once it is complete."""
        self.read_stored()
        if self.place and (place := how(self.place)).table != self.place.table:
            self._settle(place._replace(made=place.made + 1), is_own=True)
            self._is_message_due |= not (is_move and self._is_drawing)
            self._send_if_due()

    def act(self, deed: Deed) -> None:
        """As this device's player."""
        self.change(lambda p: p.with_table(deed(p.table, p.me)) if p.me else p)

    def play(self, seen: SharedTable, move: Move) -> None:
        """Unless the game has moved on from what was `seen`."""

        def moved(place: Place) -> Place:
            table = place.table
            is_current = table.moves == seen.moves and type(mover(table)) is type(mover(seen))
            return place.with_table(after(table, move)) if is_current else place

        self.change(moved, is_move=True)

    def host_duties(self) -> None:
        """Seat guests and deal. Only the host's leading tab does, so no table is dealt twice."""
        self.read_stored()
        place, store = self.place, self._saves.store
        value = kept.value if (kept := store.get(HOSTS_VALUES, self.id)) else ""
        self.can_deal = bool(
            place and value and commitment_to(value) == place.table.terms.commitment
        )
        if value and self.can_deal and self._host.tab.leads:
            self.change(lambda p: p.with_table(deeds.seat_and_deal(p.table, value)))

    def link(self, player: str = "") -> str:
        """With the game so far. With a `player`, it is the private link to their seat."""
        table = self.place.table if self.place else None
        return f"{self._host.address}#{table_route(self.secret, table, player)}"

    def close(self) -> None:
        self._autoplayer.stop()
        self.courier.close()

    def to_send(self) -> SharedTable | None:
        place = self.place
        return place.table if place and place.is_kept and not self._is_thinking else None

    def delivered(self, table: SharedTable) -> None:
        if (place := self.place) is None or not place.is_unsent:
            return
        sent, made = self._sending or (place.table, place.made)
        if covers(table, place.table):
            self.note(lambda now: now._replace(sent=max(now.sent, place.made)))
        elif covers(table, sent):
            self.note(lambda now: now._replace(sent=max(now.sent, made)))

    @property
    def _is_drawing(self) -> bool:
        place = self.place
        if not (place and place.me and mover(place.table) == place.me):
            return False
        return position_of(place.table).latest.round.draws > 0

    def _send_if_due(self) -> None:
        def send() -> None:
            self.read_stored()  # another tab may have moved first
            if self._is_message_due and self.place and (table := self.to_send()):
                self._is_message_due, self._sending = False, (table, self.place.made)
                self.courier.send(table)

        if self._is_message_due:
            self._saves.store.when_saved(send)

    def _settle(self, place: Place, *, is_own: bool, was_stored: bool = False) -> None:
        """Adopt and store the place. One that `was_stored` has been booked already."""
        before = self.place
        if place == before and not was_stored:
            return
        if before and place.table.moves != before.table.moves:
            place = place if was_stored else place._replace(when=self._saves.now())
            self.has_lost_move |= _has_lost_move(before, place)
        with self._saves.store.together():
            if place.me and not (was_stored or (before and before.me)):
                person_id(self._saves.store, offered=place.me.person)
            if not was_stored:
                book(self._saves, before, place)
            self.place = place
            self._store(place)
        self._ask_computer(place, at_once=is_own)
        if before and not is_own and place.table != before.table:
            self.courier.refill_soon()
            self._send_if_due()
        self._changed()

    def _ask_computer(self, place: Place, *, at_once: bool) -> None:
        """The device that has just acted plays the computers. It is for a screen to pace them."""
        table, level = place.table, mover(place.table) if place.me else None
        if not (isinstance(level, str) and any(map(table.is_playing, table.players))):
            self._asked, self._is_thinking = None, False
            self._autoplayer.stop()
        elif self._asked != table.moves or (at_once and not self._is_thinking):
            self._asked, self._is_thinking = table.moves, at_once
            played = position_of(table).latest.round
            # Seeded, so that two devices which both play a computer's move make the same one.
            view, bot = played.view(played.turn or 0), Bot(level, int(self.id, 16))
            self._autoplayer.start(view, bot, partial(self.play, table), 0 if at_once else GRACE_MS)

    def _store(self, place: Place) -> None:
        store = self._saves.store
        is_done = place.is_removed and not (place.is_unsent and self._host.relays)
        stored = place if place.is_kept and not is_done else None
        if stored != self._stored:
            self._stored = stored
            if stored:
                store.put(PLACES, stored)
            else:
                store.delete(PLACES, self.id)
        if is_done:
            self.place = Place(self.secret, place.table)
        if place.table.is_dealt or place.table.is_cancelled:
            store.delete(HOSTS_VALUES, self.id)


def _has_lost_move(before: Place, place: Place) -> bool:
    chairs = chairs_by_seat(before.table)
    return any(chairs[seat] == place.player for seat in undone_seats(before.table, place.table))
