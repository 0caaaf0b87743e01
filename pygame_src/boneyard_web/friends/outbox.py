"""When what has been made at a table is sent, and whether that is taking too long."""

from collections.abc import Callable

from boneyard_web.friends.events import Played
from boneyard_web.friends.place import Place
from boneyard_web.friends.waiting import wait_at
from boneyard_web.ports import Cancel, Host

SENDING_MS = 3_000  # for a relay to give a message back


class Outbox:
    def __init__(self, host: Host, changed: Callable[[], None]) -> None:
        self._host, self._changed = host, changed
        self.held_back: set[str] = set()  # the ids of events that are to ride with the next message
        self.is_due = False  # that message
        self.is_late = False
        self._stop_timing: Cancel | None = None

    def hold(self, place: Place, ids: set[str], *, is_urgent: bool) -> Place:
        self.held_back |= ids
        self.is_due |= is_urgent
        return place._replace(unsent=place.unsent | ids) if is_urgent else place

    def stranded(self, place: Place) -> set[str]:
        """Draws, or a deal made ahead, that are wanted now and that no move will carry."""
        if not place.table.is_dealt:
            return set()
        events, wait = place.table.latest.shared.book.events, wait_at(place.table)
        is_in_turn = wait is not None and place.me in wait.players
        held = (events[each] for each in (self.held_back - place.unsent) & events.keys())
        return {event.id for event in held if not (is_in_turn and isinstance(event.body, Played))}

    def keep_time(self, place: Place) -> None:
        if place.is_unsent:
            self._stop_timing = self._stop_timing or self._host.quietly_later(
                SENDING_MS, self._late
            )
        elif self._stop_timing:
            self._stop_timing()
            self._stop_timing, self.is_late = None, False

    def _late(self) -> None:
        self.is_late = True
        self._changed()
