"""Keeps a room told of its tables at which this device has a seat, and wakes those invited."""

from collections.abc import Callable

from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.ports import Host
from boneyard_web.relays.allowance import Purpose
from boneyard_web.relays.channels import Relays
from boneyard_web.rooms import reports
from boneyard_web.rooms.books import RESULTS
from boneyard_web.rooms.entries import DAY_SECONDS, Notice, Phase, Report, day_at
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.rooms.room import WAKE_ID
from boneyard_web.waking.post import Reason, wake
from boneyard_web.waking.topics import is_address

TURN_MS = 4_000  # for each player before this one to tell the room, so that only one need
QUIET_MS = 3_600_000  # between two wakes of one member for open tables


class Steward:
    def __init__(
        self, host: Host, relays: Relays, opened: OpenRoom, changed: Callable[[], object]
    ) -> None:
        self._host, self._relays, self._opened, self._changed = host, relays, opened, changed
        self._due: dict[str, tuple[object, float]] = {}  # by table, what to post and when
        self._reported: set[Report] = set()
        self._to_wake: dict[str, str] = {}  # by table, whoever is challenged there
        self._woken_at: dict[str, float] = {}

    def has(self, table: OpenTable) -> bool:
        room = self._opened.room
        is_marked = table.place and reports.members_at(table.place.table, room.id)
        return table.id in room.register.notices or bool(is_marked)

    def announce(self, table: OpenTable, challenged: str) -> None:
        """One that has just been made here."""
        room = self._opened.room
        table.note(lambda place: place._replace(is_shared=True))
        table.act(lambda shared: reports.introduce(shared, room))
        if table.place:
            self._opened.post(reports.notice_of(table.place, room.id, challenged))
            self._opened.presence.stir()
            self._to_wake[table.id] = challenged

    def attend(self, tables: list[OpenTable]) -> None:
        room = self._opened.room
        if not (room.me and self._host.tab.leads):
            return
        for table in tables:
            if table.place and table.place.is_kept and self.has(table):
                table.act(lambda shared: reports.introduce(shared, room))
                table.act(lambda shared: reports.date_the_end(shared, self._today(), self._days))
                self._keep_notice(table.id, table.place)
                self._report(table.place)
        while self._to_wake and not self._opened.room.unsent:
            self._wake(self._to_wake.popitem()[1])

    @property
    def _days(self) -> reports.Days:
        charter = self._opened.room.register.charter
        first = day_at(charter.founded - DAY_SECONDS) if charter else ""
        return first, day_at(self._opened.after() + DAY_SECONDS)

    def _today(self) -> str:
        """The player's own, unless the device's clock is wrong."""
        now = self._opened.after()
        return self._host.today() if abs(now - self._host.now()) < DAY_SECONDS / 4 else day_at(now)

    def _keep_notice(self, table: str, place: Place) -> None:
        opened, now = self._opened, self._host.clock()
        known = opened.room.register.notices.get(table)
        notice = reports.notice_of(place, opened.room.id, known.challenged if known else "")
        if known:
            is_news = notice.progress > known.progress and _gist(notice) != _gist(known)
        else:  # it has been crowded out
            is_news = opened.porter.is_looked_at and notice.phase is not Phase.OVER
        players = [player.holder for player in place.table.players]
        if not (is_news and place.table.holder in players):
            return
        if self._due.get(table, (None,))[0] != _gist(notice):
            wait = TURN_MS * players.index(place.table.holder)
            self._due[table] = _gist(notice), now + wait
            self._host.quietly_later(wait + 1, self._changed)
        if now >= self._due[table][1] or place.is_removed:
            opened.post(notice)

    def _report(self, place: Place) -> None:
        opened = self._opened

        async def write(report: Report) -> None:
            book = await opened.ledger.book(f"{RESULTS}-{report.day[:7]}")
            own = (entry.body for entry in book.entries if entry.member == opened.room.member)
            known = (_outcome(each) for each in own if isinstance(each, Report))
            if opened.room.me and _outcome(report) not in known:
                opened.ledger.write(report._replace(time=opened.after()))

        report = reports.report_of(place.table, opened.room.id, opened.room.member, self._days)
        if report and _outcome(report) not in self._reported:
            self._reported.add(_outcome(report))
            self._host.quietly_start(write(report))

    def _wake(self, challenged: str) -> None:
        room, now, allowance = self._opened.room, self._host.clock(), self._relays.allowance
        away = room.register.members.keys() - self._opened.presence.here - {room.member}
        rested = (m for m in away if now - self._woken_at.get(m, -QUIET_MS) >= QUIET_MS)
        for member in sorted(away & {challenged} if challenged else rested):
            self._woken_at[member] = now
            for address in room.register.members[member].card.wake_addresses:
                relay = address.rpartition("/")[0]
                if is_address(self._host, address) and allowance.covers(relay, Purpose.WAKING):
                    allowance.spend(relay, Purpose.WAKING)
                    reason = Reason.INVITED if challenged else Reason.TABLE
                    wake(self._host, address, room.id[:WAKE_ID], reason, lambda _is_sent: None)


def _gist(notice: Notice) -> Notice:
    return notice._replace(time=0, step=0)


def _outcome(report: Report) -> Report:
    """A new name, or a total that a computer has since changed, is no new result."""
    scores = tuple(score._replace(name="", total=0) for score in report.scores)
    return report._replace(time=0, scores=scores)
