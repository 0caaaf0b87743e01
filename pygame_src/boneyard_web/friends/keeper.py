"""A table with friends as the dealer sees it: the round that this player has come to."""

from collections.abc import Callable
from dataclasses import replace

from boneyard.core.events import Shown
from boneyard_web.database.store import Store
from boneyard_web.friends import deeds
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.standing import is_my_turn, round_to_show
from boneyard_web.play.contest import Contest
from boneyard_web.play.events import Event, Moved
from boneyard_web.play.keeper import Autoplay, Keeper
from boneyard_web.ports import Cancel


class SharedKeeper(Keeper):
    autoplay = Autoplay.DRAWS  # the `OpenTable` has the computers played, whatever screen shows

    def __init__(self, store: Store, opened: OpenTable, place: Place) -> None:
        self._store, self._opened, self.place = store, opened, place
        self._is_moving = False
        self._then: Callable[[], object] = tuple
        self._stop_waiting: Cancel = tuple
        self._told = round_to_show(place)  # as the table last had it
        super().__init__(self._told)

    def add(self, event: Event) -> bool:
        self._opened.read_stored()
        self.update()
        if not (
            isinstance(event, Moved) and is_my_turn(self.place) and self._opened.clerk.arithmetic
        ):
            return False
        shared, played = self.place.table.latest.shared, self.contest.round
        played.after(event.move)  # which raises the reason, if it is refused
        self._is_moving = True
        self._opened.note_moving()
        self._opened.play(shared.tip.id, played.turn or 0, event.move, self._moved)
        return True

    def when_kept(self, then: Callable[[], object]) -> Cancel:
        def cancel() -> None:
            self._then = tuple
            self._stop_waiting()

        self._then = then
        if not self._is_moving:
            self._moved()
        return cancel

    def go_on(self) -> None:
        """From a result: to the next round, which has been dealt, or by asking for a rematch."""
        if self.contest.is_over:
            self._opened.act(deeds.ask_for_rematch)
        else:
            self._opened.note(_at_latest_round)
        self.update()

    def update(self) -> None:
        """A player who has lost their seat is left with the table as it last was."""
        if (place := self._opened.place) and place.me and place is not self.place:
            self.place, told = place, round_to_show(place)
            self.contest, self._told = _carried_on(self.contest, self._told, told), told

    def _moved(self) -> None:
        def kept() -> None:
            self._opened.read_stored()  # another tab may have moved first
            self.update()
            then, self._then = self._then, tuple
            then()

        self._is_moving = False
        self._stop_waiting = self._store.when_saved(kept)


def _carried_on(shown: Contest, before: Contest, now: Contest) -> Contest:
    """With the log that has been shown so far, if that leads to it, so that moves are seen in turn.

    A drawn tile that is opened late is then an event of its own.
    """

    def bare(event: Event) -> Event:
        return event._replace(drawn=None) if isinstance(event, Moved) else event

    known = len(before.log)
    if [*map(bare, before.log)] != [*map(bare, now.log[:known])]:
        return now
    late: list[Shown] = [
        event.drawn
        for event, was in zip(now.log, before.log, strict=False)
        if isinstance(event, Moved) and event.drawn and event != was
    ]
    return replace(now, log=(*shown.log, *late, *now.log[known:]))


def _at_latest_round(place: Place) -> Place:
    start = place.table.latest.start
    return place._replace(shown=(start.match, start.number))
