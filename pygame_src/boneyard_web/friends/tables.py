"""Every table with friends that this tab follows: the unfinished ones, and the one in view."""

import os
from collections.abc import Callable

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard.core.rules import AnyRules
from boneyard_web.friends import deeds
from boneyard_web.friends.alerts import Alerts
from boneyard_web.friends.deals import commitment_to
from boneyard_web.friends.identity import change_identity, identity, new_id, person_id
from boneyard_web.friends.links import SECRET_BYTES, TableLink, TableLinkError, table_id
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import HOSTS_VALUES, PLACES, HostsValue, Place
from boneyard_web.friends.standing import is_my_turn
from boneyard_web.friends.table import OPEN, Kind, Player, Seating, SharedTable, Terms
from boneyard_web.play.contest import Setup, slug
from boneyard_web.ports import Host
from boneyard_web.relays.channels import Relays
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.names import GUEST, REMOVED, same
from boneyard_web.ui.text import reason_for

MAX_UNFINISHED = 20


class Tables:
    def __init__(self, host: Host, saves: Saves, dialogs: Dialogs) -> None:
        self._host, self._saves = host, saves
        self._relays, self._alerts = Relays(host), Alerts(host, saves, dialogs)
        self._open: dict[str, OpenTable] = {}
        self._watched: tuple[OpenTable, Callable[[], object]] | None = None
        self._is_update_due = False
        host.tab.watch(self._woken, self._changed)

    @property
    def in_view(self) -> OpenTable | None:
        return self._watched[0] if self._watched else None

    @property
    def is_awaited(self) -> bool:
        """For the title: at the table in view, or at any once the page is out of sight."""
        tables = self._open.values() if self._host.tab.is_hidden else [self.in_view]
        return any(each and each.place and is_my_turn(each.place) for each in tables)

    @property
    def name(self) -> str:
        """The name to suggest when the player sits down."""
        return self._saves.options.player or identity(self._saves.store).name

    def unfinished(self) -> list[Place]:
        places = (each.place for each in self._open.values())
        return self._listed([place for place in places if place and place.is_unfinished])

    async def latest(self, most: int) -> tuple[list[Place], bool]:
        """The unfinished ones and about so many more, and whether there are others still."""
        saves = self._saves
        owners = dict.fromkeys(map(saves.roster.find, (saves.options.player, GUEST)))
        pages = [await saves.store.page(PLACES, PLACES.list_of(each), most) for each in owners]
        finished = (each for page in pages for each in page.records if not each.is_unfinished)
        return self._listed([*saves.store.all(PLACES), *finished]), any(p.next for p in pages)

    def read_stored(self) -> None:
        for opened in list(self._open.values()):
            opened.read_stored()

    def is_open(self, table: str) -> bool:
        return table in self._open

    def take_up(self, table: str) -> None:
        if place := self._saves.store.get(PLACES, table):
            self.at(place.secret)

    async def fetch(self, secret: bytes) -> None:
        """Before a link is followed, since a finished table is not at hand."""
        await self._saves.store.fetch(PLACES, table_id(secret))

    def at(self, secret: bytes) -> OpenTable:
        if (known := table_id(secret)) not in self._open:
            opened = OpenTable(self._host, self._saves, self._relays, secret, self._changed)
            self._open[known] = opened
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

    def invite(self, rules: AnyRules, setup: Setup) -> OpenTable:
        """With every other chair open."""
        self._make_room()
        secret, value = os.urandom(SECRET_BYTES), os.urandom(16).hex()
        me = self._newcomer(self.name)
        size, chosen = len(setup.seats), setup.applied_to(rules).choices
        terms = Terms(
            table_id(secret), slug(rules), size, setup.target, chosen, me.id, commitment_to(value)
        )
        self._saves.store.put(HOSTS_VALUES, HostsValue(terms.id, value))
        opened = self.at(secret)
        opened.take(SharedTable(terms, (me,), Seating(0, (me.id, *[OPEN] * (size - 1)))))
        opened.note(lambda place: self._owned(place)._replace(player=me.id))
        opened.host_duties()
        return opened

    def follow_link(self, link: TableLink) -> OpenTable:
        opened = self.at(link.secret)
        opened.courier.has_met_newer |= link.is_newer
        if link.table:
            try:
                opened.take(link.table)
            except ValueError as fault:
                reason = phrase("the game in this link does not belong: {reason}")
                raise TableLinkError(reason.given(reason=reason_for(fault))) from fault
            opened.delivered(link.table)
            opened.courier.refill()
        if link.player and opened.place and opened.place.player != link.player:
            self._carry_here(opened, opened.place, link.player)
        return opened

    def sit(self, opened: OpenTable, name: str) -> None:
        def seated(place: Place) -> Place:
            me = self._newcomer(name)
            me = me._replace(id=place.player or me.id)
            return self._owned(place)._replace(player=me.id).with_table(deeds.sit(place.table, me))

        self._make_room(opened)
        self.remember_name(name)
        opened.change(seated)

    def claim(self, opened: OpenTable, player: Player) -> None:
        """Ask the table for that player's seat."""

        def claimed(place: Place) -> Place:
            table = deeds.tell(place.table, player, Kind.CLAIMED, claim := new_id())
            return self._owned(place)._replace(claim=claim, ended=-1).with_table(table)

        self._make_room(opened)
        opened.change(claimed)

    def remove(self, opened: OpenTable) -> None:
        """It stays stored until the others have been told."""
        opened.act(deeds.leave)
        opened.note(lambda place: place._replace(is_removed=True))

    def remember_name(self, name: str) -> None:
        if not self._saves.options.player and name != self.name:
            change_identity(self._saves.store, name=name)

    def _carry_here(self, opened: OpenTable, place: Place, player_id: str) -> None:
        if place.me:
            raise TableLinkError(phrase("it is for another player’s seat, and you have your own"))
        self._make_room(opened)
        opened.note(lambda now: self._owned(now)._replace(player=player_id, claim=""))
        opened.act(lambda table, me: deeds.take_back(deeds.tell(table, me, Kind.CARRIED), me))

    def _newcomer(self, name: str) -> Player:
        return Player(new_id(), person_id(self._saves.store), name)

    def _owned(self, place: Place) -> Place:
        saves = self._saves
        owner = saves.roster.id(saves.options.player)
        return place._replace(owner=owner, when=saves.now(), is_removed=False)

    def _listed(self, places: list[Place]) -> list[Place]:
        """Friends may be waiting at a table that was the guest's, so everyone here is shown it."""
        saves = self._saves

        def is_theirs(place: Place) -> bool:
            owner = saves.roster.name(place.owner)
            return any(same(owner, name) for name in (saves.options.player, GUEST, REMOVED))

        theirs = (place for place in places if is_theirs(place) and not place.is_removed)
        return sorted(theirs, key=lambda p: (not is_my_turn(p), not p.is_unfinished, -p.when))

    def _make_room(self, wanted: OpenTable | None = None) -> None:
        stored = self._saves.store.all(PLACES)
        others = (place for place in stored if not (wanted and wanted.secret == place.secret))
        if sum(not place.is_removed for place in others) >= MAX_UNFINISHED:
            reason = phrase("you have {most} tables already: finish or remove one first")
            raise RefusalError(reason.given(most=MAX_UNFINISHED))

    def _woken(self) -> None:
        self._relays.wake()
        self._changed()

    def _changed(self) -> None:
        if not self._is_update_due:
            self._is_update_due = True
            self._host.later(0, self._update)

    def _update(self) -> None:
        """Once for any number of changes, after which the page is brought up to date."""
        for opened in list(self._open.values()):
            opened.host_duties()
        self._is_update_due = False
        self._saves.store.when_saved(self._show)

    def _show(self) -> None:
        if self._watched:
            self._watched[1]()
        for opened in list(self._open.values()):
            is_watched = opened is self.in_view
            self._alerts.consider(opened, is_watched=is_watched)
            if not (is_watched or (opened.place and opened.place.is_unfinished)):
                self._open.pop(opened.id).close()
