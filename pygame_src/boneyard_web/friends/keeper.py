"""A table with friends as the dealer sees it: the round that this player has come to."""

from collections.abc import Callable

from boneyard_web.database.store import Store
from boneyard_web.friends import deeds
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.standing import is_my_turn, round_to_show
from boneyard_web.play.events import Event, Moved
from boneyard_web.play.keeper import Autoplay, Keeper
from boneyard_web.ports import Cancel


class SharedKeeper(Keeper):
    autoplay = Autoplay.DRAWS  # the `OpenTable` has the computers played, whatever screen shows

    def __init__(self, store: Store, opened: OpenTable, place: Place) -> None:
        self._store, self._opened, self.place = store, opened, place
        super().__init__(round_to_show(place))

    def add(self, event: Event) -> bool:
        before = self.contest
        if isinstance(event, Moved) and is_my_turn(self.place):
            self._opened.play(self.place.table, event.move)
        self.update()
        return bool(self.contest.since(before))

    def when_kept(self, then: Callable[[], object]) -> Cancel:
        return self._store.when_saved(then)

    def go_on(self) -> None:
        """From a result: to the next round, which has been dealt, or by asking for a rematch."""
        if self.contest.is_over:
            self._opened.act(deeds.ask_for_rematch)
        else:
            self._opened.note(_at_latest_round)
        self.update()

    def update(self) -> None:
        """A player who has lost their seat is left with the table as it last was."""
        if (place := self._opened.place) and place.me:
            self.place, self.contest = place, round_to_show(place)


def _at_latest_round(place: Place) -> Place:
    return place._replace(shown=(place.table.moves.match, place.table.moves.round_number))
