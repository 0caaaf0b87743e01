"""One table with friends, as this tab has it. Every change is stored before it is shown or sent."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from boneyard.core.moves import Move
from boneyard_web.friends import deeds, intake, links
from boneyard_web.friends.booking import book
from boneyard_web.friends.clerk import Choice, Clerk, News
from boneyard_web.friends.computers import Computers
from boneyard_web.friends.courier import Courier
from boneyard_web.friends.duties import Deed
from boneyard_web.friends.events import ROLL, TALK, Body, Told
from boneyard_web.friends.findings import Findings
from boneyard_web.friends.format_1.table import OldTable
from boneyard_web.friends.identity import new_key, person_id
from boneyard_web.friends.link_writer import LinkWriter
from boneyard_web.friends.log import signed_into
from boneyard_web.friends.message import Message
from boneyard_web.friends.outbox import Outbox
from boneyard_web.friends.place import OLD_NEWS, Place
from boneyard_web.friends.stored_places import HOSTS_VALUES, PLACES
from boneyard_web.friends.summons import needs_this_device
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import table_id
from boneyard_web.friends.turn_clock import (
    DESERTED_MS,
    HEARING_MS,
    UNDEALT_MS,
    Reading,
    TurnClock,
    due_at,
)
from boneyard_web.friends.waker import Waker
from boneyard_web.ports import Host
from boneyard_web.relays.channels import Relays
from boneyard_web.storage.saves import Saves
from boneyard_web.waking.post import Reason, wake

MOVING_MS = 120_000  # a player who has moved so lately is at the table, and keeps their seat

Telling = Callable[[SharedTable], Sequence[Body]]


class OpenTable:
    def __init__(
        self, host: Host, saves: Saves, relays: Relays, secret: bytes, changed: Callable[[], None]
    ) -> None:
        """`changed` may be called in the midst of a change, so it should only note that."""
        self._host, self._saves, self._changed = host, saves, changed
        self.secret, self.id, self.route = secret, table_id(secret), links.table_route(secret)
        self.place: Place | None = None  # until a link, a relay or storage has said what it is
        self.brought_key = b""  # by a seat's private link, until the table has been heard
        self.has_lost_move = False  # to a fork, and the player has yet to be told
        self.can_deal = False
        self.is_watched = False  # by someone with no seat, who may then ask for what is missing
        self._stored: Place | None = None
        self._rumoured: set[str] = set()  # the ids of events that others have
        self._moved_at = float("-inf")
        self._left_at: object = None
        self._outbox = Outbox(host, changed)
        self.links, self.waker = LinkWriter(host.address, secret), Waker(host, self.note, changed)
        self.clerk = Clerk(host, secret, self)
        self._computers = Computers(host, self.play)
        self.courier = Courier(host, relays, secret, self, changed)
        self.clock = TurnClock(host, self._keep_time)

    @property
    def is_in_mid_turn(self) -> bool:
        """More is about to be made here, so nothing need be sent yet."""
        return self.clerk.is_pressed or self._computers.is_thinking

    @property
    def has_no_relay(self) -> bool:
        """Either the site has none, or none of them works."""
        return all(report.trouble for report in self.courier.reports)

    @property
    def is_overdue(self) -> bool:
        """What was made here should have come back from a relay by now."""
        is_unsent = self.place is not None and self.place.is_unsent
        return is_unsent and (self._outbox.is_late or self.has_no_relay)

    @property
    def gap(self) -> frozenset[str]:
        if (place := self.place) is None or not (place.is_kept or self.is_watched):
            return frozenset([self.id] if self.brought_key or self.is_watched else [])
        log = place.table.log
        missing = (book.missing for book in log.books.values())
        return frozenset(self._rumoured - log.ids).union(*missing)

    def read_stored(self) -> None:
        """Take in what another tab or a backup has written."""
        store, ours = self._saves.store, self.place
        if (stored := store.get(PLACES, self.id)) == self._stored:
            return
        self._stored = stored
        if stored:
            self._settle(stored, was_stored=True)
        elif ours:  # it has been removed
            self._settle(ours.as_onlooker())

    def take(self, theirs: Message | OldTable) -> None:
        if isinstance(theirs, Message):
            self.clerk.receive(theirs)
            return
        self.read_stored()
        place = self.place or Place(self.secret, SharedTable())
        self._settle(place._replace(table=intake.with_old(place.table, self.secret, theirs)))

    def note(self, how: Callable[[Place], Place]) -> None:
        """Change what is this device's alone."""
        self.read_stored()
        if self.place:
            self._settle(how(self.place))

    def found(self, place: Place, bodies: Sequence[Body]) -> None:
        """A new table."""
        for body in bodies:
            place = self._with(place, Deed(ROLL, body, is_urgent=False))
        self._outbox.held_back.clear()
        self._settle(place)

    def act(self, telling: Telling) -> None:
        """As this device's player."""
        self.read_stored()
        if not (self.place and self.place.is_kept and self.clerk.arithmetic):
            return
        place = self.place
        if not (bodies := telling(place.table)):
            return
        if not place.key:
            place = self.with_key(place, new_key())
        announced = [] if telling is deeds.announce else deeds.announce(place.table)
        for body in (*announced, *bodies):
            is_said = isinstance(body, Told) and body.kind.is_said
            place = self._with(place, Deed(TALK if is_said else ROLL, body))
            self.waker.has_written |= is_said
        self._settle(place._replace(unsent=place.unsent - {OLD_NEWS}))

    def with_key(self, place: Place, key: bytes) -> Place:
        if (arithmetic := self.clerk.arithmetic) is None:
            return place
        own = arithmetic.curve.public_key(key)
        return place._replace(key=key, table=replace(place.table, own=own))

    def play(
        self, position: str, seat: int, move: Move, then: Callable[[], object] = tuple
    ) -> None:
        self.read_stored()
        self.clerk.choose(Choice(position, seat, move, then))

    def excuse_lost_move(self) -> None:
        self.has_lost_move = False

    def note_moving(self) -> None:
        self._moved_at, self.has_lost_move = self._host.clock(), False

    def attend(self) -> None:
        """To what needs no slow work. Only the leading tab does, so that nothing is done twice."""
        self.read_stored()
        place, leads = self.place, self._host.tab.leads
        is_host = place and place.table.holder == place.table.terms.host
        self.can_deal = bool(is_host and self._saves.store.get(HOSTS_VALUES, self.id))
        if place and place.is_kept and leads:
            if place.key or place.is_unfinished:
                self.act(deeds.announce)
            if self.can_deal:
                self.act(deeds.seat_or_start)
        if self._host.clock() - self._moved_at < MOVING_MS:
            self.act(deeds.keep_seat)
        self._keep_time()
        self._computers.consider(self.place if leads else None)
        self.waker.consider(self.place if self._is_all_sent and not self.is_in_mid_turn else None)

    def leave(self) -> None:
        """The page may never run again, so if it is still needed, it calls its player back."""
        place = self.place
        if self._is_all_sent:
            self.waker.consider(place, is_leaving=True)
        if not (place and place.wake_address) or place.table.log.ids == self._left_at:
            return
        self._left_at = place.table.log.ids  # a page that closes is hidden first
        if place.is_unsent or self.clerk.has_a_move or needs_this_device(place):
            wake(self._host, place.wake_address, self.id, Reason.DEVICE, lambda _is_sent: None)
        if self.waker.is_there(place.table.holder):
            self.waker.hear(place.table.holder, self._host.now(), is_leaving=True)
            self.courier.say_goodbye()

    def link(self) -> str:
        return self.links.link(self.place, is_asking=bool(self.gap))

    def private_link(self, *, with_game: bool = True) -> str:
        place = self.place
        return self.links.private_link(place, with_game=with_game) if place else self.links.address

    def when_link_has_gone(self) -> Callable[[], None]:
        """For the link as it is now, since more may happen while a share sheet is open."""
        carried = self.place.unsent if self.place else frozenset()

        def has_gone() -> None:
            self.note(lambda place: place._replace(unsent=place.unsent - carried, is_shared=True))
            self.waker.told_otherwise()

        return has_gone

    def drop(self) -> None:
        """From this device, with nothing more sent."""
        self.note(lambda place: place._replace(is_removed=True, unsent=frozenset()))

    def close(self) -> None:
        self._computers.consider(None)
        self.clock.stop()
        self.clerk.close()
        self.courier.close()

    # For the clerk and the courier.

    @property
    def held_back(self) -> set[str]:
        return self._outbox.held_back

    def take_in(self, news: News) -> None:
        self.read_stored()
        place = self.place or Place(self.secret, SharedTable())
        table = intake.with_events(place.table, news.events)
        if not table.roll.is_known:
            return
        if (log := table.log.plus((), news.offers)) is not table.log:
            table = replace(table, log=log)
        place = place._replace(table=table)
        for sender, progress in news.progress:
            place = place.with_progress(sender, progress)
        if news.progress:  # the latest word is enough, since later events cite the earlier
            _sender, latest = news.progress[-1]
            self._rumoured = set(latest.heads if latest.floor >= table.floor else ())
        self._settle(place)
        self.courier.take_stock()

    def carry_out(self, outcome: Deed | Findings) -> None:
        self.read_stored()
        if (place := self.place) and isinstance(outcome, Findings):
            table = replace(place.table, findings=place.table.findings.plus(outcome))
            self._settle(place._replace(table=table))
        elif place and place.key and isinstance(outcome, Deed):
            self._settle(self._with(place, outcome))

    def has_answered(self) -> None:
        outbox = self._outbox
        if self.place and (stranded := outbox.stranded(self.place)):
            self._settle(outbox.hold(self.place, stranded, is_urgent=True))
        due = set(outbox.held_back)

        def send() -> None:
            self.read_stored()  # another tab may have moved first
            outbox.held_back -= due
            self.courier.send()

        self._changed()
        if outbox.is_due:
            outbox.is_due = False
            self._saves.store.when_saved(send)

    def delivered(self, ids: set[str]) -> None:
        if self.place and not self.place.unsent.isdisjoint(ids):
            self.note(lambda place: place._replace(unsent=place.unsent - ids))

    def heard_from(self, holder: str, time: float, *, is_leaving: bool) -> None:
        self.waker.hear(holder, time, is_leaving=is_leaving)

    def repeated(self) -> None:
        self.clock.renew()

    @property
    def _is_all_sent(self) -> bool:
        place, is_current = self.place, self._host.tab.leads and self.courier.has_caught_up
        is_sent = place and place.is_kept and not place.is_unsent
        return bool(is_current and is_sent)

    def _keep_time(self) -> None:
        clock, before = self.clock, self.clock.reading
        clock.keep(self.place, can_hear=self.courier.can_hear, silence=self.courier.silence)
        if not (self.place and self.place.table.roll.is_between_strangers and self._host.tab.leads):
            return
        now = clock.reading
        if before and now and now.is_in_grace and not (now.is_mine or before.is_in_grace):
            self.courier.make_sure()
        if now and self._is_deserted(self.place, now):
            self.drop()
        self.act(lambda table: due_at(table, clock))

    def _is_deserted(self, place: Place, reading: Reading) -> bool:
        """How it ended can no longer be heard, so it has no result."""
        if not place.table.is_dealt:
            return reading.used >= UNDEALT_MS
        is_old = self._saves.now() - place.when > DESERTED_MS
        return is_old and reading.used >= HEARING_MS and self.courier.is_forgotten

    def _with(self, place: Place, deed: Deed) -> Place:
        if (arithmetic := self.clerk.arithmetic) is None:
            return place
        log = place.table.log
        *joints, event = signed_into(
            log, arithmetic.curve, place.key, self.id, deed.book, deed.body
        )
        log = log.plus([*joints, event], {event.id: deed.offer} if deed.offer else {})
        place = place._replace(table=replace(place.table, log=log))
        return self._outbox.hold(place, {event.id}, is_urgent=deed.is_urgent)

    def _settle(self, place: Place, *, was_stored: bool = False) -> None:
        """Adopt and store the place. One that `was_stored` has been booked already."""
        before, store = self.place, self._saves.store
        if place == before and not was_stored:
            return
        is_changed = before is None or place.table != before.table
        if before and is_changed and place.position != before.position:
            place = place if was_stored else place._replace(when=self._saves.now())
            self.has_lost_move |= place.has_lost_move_of(before)
        with store.together():
            is_new = not (was_stored or (before and before.me))
            if place.me and is_new and not place.table.roll.is_between_strangers:
                person_id(store, offered=place.me.person)
            if is_changed and not was_stored:
                book(self._saves, before, place)
                self.place = place = place.settled()
                place = place._replace(marks=self.courier.marks(place))
            self.place = place
            self._store(place)
        self._outbox.keep_time(place)
        if is_changed:
            self.clerk.wake()
        self._changed()

    def _store(self, place: Place) -> None:
        store = self._saves.store
        is_done = place.is_removed and not place.is_unsent
        stored = place if place.is_kept and not is_done else None
        if stored != self._stored:
            self._stored = stored
            if stored:
                store.put(PLACES, stored)
            else:
                store.delete(PLACES, self.id)
        if is_done:
            if self.courier.has_caught_up:  # it is the last chance
                self.waker.consider(place, is_leaving=True)
            self.place = place.as_onlooker()
        if place.table.is_dealt or place.table.is_cancelled:
            store.delete(HOSTS_VALUES, self.id)
