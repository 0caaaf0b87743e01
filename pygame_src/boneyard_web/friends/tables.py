"""Every table with friends that this tab follows: those at hand, and the one in view."""

import os
from collections.abc import Callable

from boneyard.core.phrases import phrase
from boneyard.core.rules import AnyRules
from boneyard_web.friends import deeds, joining, shelving
from boneyard_web.friends.alerts import Alerts
from boneyard_web.friends.events import Invited, Paired, Sat, id_of
from boneyard_web.friends.identity import new_id, new_key, person_id
from boneyard_web.friends.links import TableLink, TableLinkError
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import secret_for
from boneyard_web.friends.standing import is_my_turn
from boneyard_web.friends.stored_places import HOSTS_VALUES, PLACES, HostsValue
from boneyard_web.friends.summons import Chore, chore_at
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import Terms, table_id
from boneyard_web.friends.wording import title_of
from boneyard_web.play.contest import Setup, slug
from boneyard_web.ports import Host
from boneyard_web.relays.channels import Relays
from boneyard_web.sealing.arithmetic import Arithmetic
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.names import GUEST
from boneyard_web.waking.subscription import Waking


class Tables:
    def __init__(self, host: Host, saves: Saves, dialogs: Dialogs, waking: Waking) -> None:
        self._host, self._saves, self._waking = host, saves, waking
        self.relays, self.alerts = Relays(host), Alerts(host, saves, dialogs)
        self._listeners: list[Callable[[], object]] = []
        self._open: dict[str, OpenTable] = {}
        self._watched: tuple[OpenTable, Callable[[], object]] | None = None
        self.awaited: list[OpenTable] = []  # kept open, though no seat is here yet
        self._is_update_due = False
        self.arithmetic: Arithmetic | None = None  # until the curve's code has been loaded
        host.tab.watch(self._woken, self._leading)
        host.tab.when_leaving(self._leaving)
        host.start(self._load_curve())
        waking.renew()

    @property
    def in_view(self) -> OpenTable | None:
        return self._watched[0] if self._watched else None

    @property
    def is_awaited(self) -> bool:
        """For the title: at the table in view, or at any once the page is out of sight."""
        tables = self._open.values() if self._host.tab.is_hidden else [self.in_view]
        return any(each and each.place and is_my_turn(each.place) for each in tables)

    @property
    def opened(self) -> list[OpenTable]:
        return list(self._open.values())

    def listen(self, changed: Callable[[], object]) -> None:
        """For a change at any table once it is saved, and for when this tab wakes or leads."""
        self._listeners.append(changed)

    def in_progress(self) -> list[Place]:
        has_messages = self._host.messages != "off"
        places = (p for p in self._places if shelving.is_in_progress(p, has_messages=has_messages))
        shown = (p for p in places if not p.is_removed or self.at(p.secret).is_overdue)
        return shelving.listed(self._saves, shown)

    async def latest(self, most: int) -> tuple[list[Place], bool]:
        """The unfinished ones and about so many more, and whether there are others still."""
        saves = self._saves
        owners = dict.fromkeys(map(saves.roster.find, (saves.options.player, GUEST)))
        pages = [await saves.store.page(PLACES, PLACES.list_of(each), most) for each in owners]
        finished = (each for page in pages for each in page.records if not PLACES.is_at_hand(each))
        places = shelving.listed(saves, [*saves.store.all(PLACES), *finished])
        return places, any(page.next for page in pages)

    def read_stored(self) -> None:
        for opened in list(self._open.values()):
            opened.read_stored()
        if any(_has_another_address(place, self._waking.address) for place in self._places):
            self._changed()

    def is_open(self, table: str) -> bool:
        return table in self._open

    def take_up(self, table: str) -> None:
        if place := self._saves.store.get(PLACES, table):
            self.at(place.secret)

    async def make_ready(self) -> Arithmetic:
        """Before anything is done at a table. Raises TableLinkError."""
        if arithmetic := self.arithmetic or await self._load_curve():
            return arithmetic
        raise TableLinkError(
            phrase("the code that seals its tiles could not be loaded: try again online")
        )

    async def fetch(self, secret: bytes) -> None:
        """Before a link is followed, since a finished table is not at hand."""
        await self._saves.store.fetch(PLACES, table_id(secret))

    async def stored(self, table: str) -> OpenTable:
        """By its id, which is all that a wake may say. Raises TableLinkError."""
        if (place := await self._saves.store.fetch(PLACES, table)) is None:
            raise TableLinkError(phrase("this browser has no seat at that table"))
        await self.make_ready()
        return self.at(place.secret)

    def at(self, secret: bytes) -> OpenTable:
        if (known := table_id(secret)) not in self._open:
            opened = OpenTable(self._host, self._saves, self.relays, secret, self._changed)
            self._open[known] = opened
            opened.clerk.arithmetic = self.arithmetic
            opened.read_stored()
            self._changed()
        return self._open[known]

    def watch(self, opened: OpenTable, changed: Callable[[], object]) -> None:
        self._watched = opened, changed
        self._changed()

    def stop_watching(self, changed: Callable[[], object]) -> None:
        if self._watched and self._watched[1] == changed:
            self._watched = None
            self._changed()

    async def invite(self, rules: AnyRules, setup: Setup) -> OpenTable:
        """With every other chair open."""
        curve, saves = (await self.make_ready()).curve, self._saves
        key, salt = new_key(), os.urandom(16).hex()
        secret = secret_for(own := curve.public_key(key), salt)
        size, chosen = len(setup.seats), setup.applied_to(rules).choices
        terms = Terms(table_id(secret), slug(rules), size, setup.target, chosen, id_of(own), salt)
        joining.make_room(saves)
        sat = Sat(1, person_id(saves.store), joining.usual_name(saves))
        return self.found(
            Place(secret, SharedTable(own=own), key, is_shared=False), Invited(terms), sat
        )

    def found(self, place: Place, first: Invited | Paired, sat: Sat) -> OpenTable:
        """A table of which this browser is the host."""
        self._saves.store.put(HOSTS_VALUES, HostsValue(first.terms.id, new_id()))
        opened = self.at(place.secret)
        opened.found(joining.owned(self._saves, place), [first, sat])
        opened.attend()
        return opened

    async def follow_link(self, link: TableLink) -> OpenTable:
        await self.make_ready()
        self.awaited.append(opened := self.at(link.secret))
        try:
            await joining.take_game(opened, link)
            joining.take_seat(self._saves, opened, link)
        finally:
            self.awaited.remove(opened)
        return opened

    @property
    def _places(self) -> list[Place]:
        return [each.place for each in self._open.values() if each.place and each.place.is_kept]

    def _woken(self) -> None:
        self.relays.wake()
        self._waking.renew()
        if self.arithmetic is None:
            self._host.start(self._load_curve())
        for opened in self._open.values():
            opened.courier.wake()
        self._changed()

    def _leaving(self) -> None:
        for opened in list(self._open.values()):
            opened.leave()
        self.relays.watch_over(False)

    def _leading(self) -> None:
        for opened in self._open.values():
            opened.clerk.wake()
        self._changed()

    async def _load_curve(self) -> Arithmetic | None:
        if (curve := await self._host.network.load_curve()) and self.arithmetic is None:
            self.arithmetic = Arithmetic(curve)
            for opened in self._open.values():
                opened.clerk.arithmetic = self.arithmetic
            self._leading()
        return self.arithmetic

    def _changed(self) -> None:
        if not self._is_update_due:
            self._is_update_due = True
            self._host.later(0, self._update)

    def _update(self) -> None:
        """Once for any number of changes, after which the page is brought up to date."""
        for opened in list(self._open.values()):
            joining.bring_seat(self._saves, opened)
            self._offer_waking(opened)
            opened.attend()
        self._stop_lingering()
        self._is_update_due = False
        self._saves.store.when_saved(self._show)

    def _show(self) -> None:
        if self._watched:
            self._watched[1]()
        for listener in self._listeners:
            listener()
        for opened in list(self._open.values()):
            is_watched = opened is self.in_view
            self.alerts.consider(opened, is_watched=is_watched)
            is_busy = opened.clerk.is_pressed or opened in self.awaited
            if not (is_watched or is_busy or (opened.place and PLACES.is_at_hand(opened.place))):
                self._open.pop(opened.id).close()
        self._watch_over_relays()
        titles = {place.table.terms.id: title_of(place) for place in self._places}
        awaited = [place.table.terms.id for place in self._places if _calls(place)]
        self._waking.keep_up(self, titles, awaited)

    def _watch_over_relays(self) -> None:
        places = [place for place in self._places if place.is_unfinished and not place.is_unoffered]
        places += (each.place for each in [self.in_view] if each and each.place)
        is_waiting = not all(map(is_my_turn, places))
        self.relays.watch_over(is_waiting and not self._host.tab.is_hidden)

    def _offer_waking(self, opened: OpenTable) -> None:
        place, address = opened.place, self._waking.address
        can_sign = self.arithmetic and self._host.tab.leads
        if can_sign and place and _has_another_address(place, address):
            opened.act(lambda table: deeds.offer_waking(table, address, place.wake_address))
            opened.note(lambda now: now._replace(wake_address=address))

    def _stop_lingering(self) -> None:
        for opened in self.opened if self.arithmetic and self._host.tab.leads else ():
            is_done = opened.place and shelving.is_done_with_stranger(opened.place)
            if is_done and opened is not self.in_view:
                joining.remove(opened)
        for place in shelving.stale(self._places, self._saves.now()):
            opened = self.at(place.secret)
            has_heard_all = opened.courier.has_caught_up and not opened.clerk.is_pressed
            if opened is not self.in_view and (has_heard_all or not self._host.relays):
                opened.note(shelving.let_go)


def _has_another_address(place: Place, address: str) -> bool:
    has_a_part = place.me is not None or place.is_claiming
    is_private = place.is_removed or place.table.roll.is_between_strangers
    return has_a_part and not is_private and place.wake_address != address


def _calls(place: Place) -> bool:
    """A move is unsent for a moment as a matter of course."""
    return chore_at(place) not in (None, Chore.SEND)
