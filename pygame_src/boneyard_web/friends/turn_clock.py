"""The clock at a table of strangers. Each device times the other itself, so no date matters."""

from collections.abc import Callable
from typing import NamedTuple

from boneyard_web.friends import deeds
from boneyard_web.friends.events import Body
from boneyard_web.friends.place import Place
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.waiting import wait_at
from boneyard_web.ports import Cancel, Host

FIRST_MOVE_MS = 30_000  # after which the game is called off
TURN_MS, GRACE_MS = 60_000, 30_000  # the second is for a dropped line to be mended
UNDEALT_MS = 50_000  # by then, whatever was to start the table has gone
DESERTED_MS, HEARING_MS = 3_600_000, 5_000  # since the last move, and for every relay to answer
_TICK_MS = 1_000
_DOUBT_MS = 10_000  # by which two honest devices may differ


class Reading(NamedTuple):
    is_mine: bool
    is_first: bool  # they have yet to make a move
    used: float  # milliseconds
    is_stopped: bool = False  # since this device cannot tell whether they have moved

    @property
    def is_in_grace(self) -> bool:
        return not self.is_first and self.used >= TURN_MS

    @property
    def seconds_left(self) -> int:
        """Of the turn, and then of its grace."""
        limit = FIRST_MOVE_MS if self.is_first else TURN_MS + GRACE_MS * self.is_in_grace
        return max(0, -int((self.used - limit) // 1_000))

    @property
    def may_claim(self) -> bool:
        return not (self.is_mine or self.is_stopped or self.seconds_left)


class _Moment(NamedTuple):
    """By both clocks, since one may be put back, and the other may stop while the device sleeps."""

    clock: float = float("-inf")
    date: float = 0

    def until(self, later: "_Moment") -> float:
        return max(later.clock - self.clock, (later.date - self.date) * 1_000)


class TurnClock:
    def __init__(self, host: Host, attend: Callable[[], object]) -> None:
        """`attend` is called every second while it runs."""
        self._host, self._attend = host, attend
        self.reading: Reading | None = None
        self.ticked: Callable[[], object] = tuple
        self._occasion: object = None
        self._used: dict[bool, float] = {}  # by whether it is this player's time
        self._read_at = 0.0
        self._stop: Cancel | None = None
        # The most that the other device can have counted against this one.
        self._owed_from, self._longest, self._is_owing = _Moment(), float("inf"), False
        self._has_missed_nothing = False  # since it last owed anything
        self._is_renewed = False

    @property
    def could_be_late(self) -> bool:
        """If not, a claim that it was is false."""
        longest = self._owed_from.until(self._now) if self._is_owing else self._longest
        return longest >= TURN_MS + GRACE_MS - _DOUBT_MS

    def keep(self, place: Place | None, *, can_hear: bool, silence: float) -> None:
        """`silence` is for how long nothing has been sent, which outlasts a reload."""
        table = place.table if place and place.me and not place.is_removed else None
        if not (place and table and table.roll.is_between_strangers) or table.is_over:
            self._note_debt(0, is_owing=False, can_hear=False)
            self.stop()
            return
        wait = wait_at(table)
        awaited = wait.players if wait else table.players
        is_owing = place.is_unsent or bool(wait and place.me in awaited)
        self._note_debt(silence, is_owing=is_owing, can_hear=can_hear)
        is_mine = not table.is_dealt or all(player == place.me for player in awaited)
        is_first = any(not table.has_moved(player) for player in awaited)
        is_stopped = not (is_mine or (can_hear and not place.is_unsent))
        self._count(_occasion(table, is_first=is_first), is_mine=is_mine, is_stopped=is_stopped)
        used = self._used.get(is_mine, 0)
        used = max(used, silence) if is_mine and table.is_dealt else used
        self.reading = Reading(is_mine, is_first, used, is_stopped)
        self._stop = self._stop or self._host.quietly_later(_TICK_MS, self._tick)

    def renew(self) -> None:
        """The other has only now been given the move, so their time starts again, once."""
        if self.reading and not (self.reading.is_first or self._is_renewed):
            self._used[False], self._is_renewed = 0, True

    def stop(self) -> None:
        if self._stop:
            self._stop()
        self._stop = self.reading = self._occasion = None

    @property
    def _now(self) -> _Moment:
        return _Moment(self._host.clock(), self._host.now())

    def _note_debt(self, silence: float, *, is_owing: bool, can_hear: bool) -> None:
        """A device that may have had a move late counts from its own last."""
        now = self._now
        was_frozen = now.clock - self._read_at > 2 * _TICK_MS
        self._has_missed_nothing &= can_hear and not was_frozen
        if self._is_owing and not is_owing:
            self._longest, self._owed_from = self._owed_from.until(now), now
            self._has_missed_nothing = can_hear
        elif not self._is_owing and self._has_missed_nothing:
            late = silence * is_owing
            self._owed_from = _Moment(now.clock - late, now.date - late / 1_000)
        self._is_owing = is_owing

    def _count(self, occasion: object, *, is_mine: bool, is_stopped: bool) -> None:
        """A page that was frozen heard nothing meanwhile, so that time is not counted."""
        now, last = self._host.clock(), self.reading
        if occasion != self._occasion:
            self._occasion, self._used, self._is_renewed = occasion, {}, False
        elif last and last.is_mine == is_mine and not (last.is_stopped or is_stopped):
            passed = min(now - self._read_at, 2 * _TICK_MS)
            self._used[is_mine] = self._used.get(is_mine, 0) + passed
        self._read_at = now

    def _tick(self) -> None:
        self._stop = None
        self._attend()
        self.ticked()


def _occasion(table: SharedTable, *, is_first: bool) -> object:
    """The clock starts afresh with each. Nothing that a player can sign twice makes another."""
    if is_first:
        return table.match
    shared = table.latest.shared
    return shared.name, len(shared.played.steps)


def due_at(table: SharedTable, clock: TurnClock) -> list[Body]:
    """What the device says by itself: that a game is off, or that a claim on it was false."""
    reading, me = clock.reading, table.me
    is_no_show = reading and reading.is_first and reading.may_claim
    is_wronged = me and table.late == me and not table.is_called_off and not clock.could_be_late
    return deeds.claim_the_win(table) if is_no_show or is_wronged else []
