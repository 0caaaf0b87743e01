"""A table with friends as the dealer sees it for someone who has no seat there."""

from boneyard_web.friends.course import Stage
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import as_watched
from boneyard_web.friends.standing import can_be_watched
from boneyard_web.friends.tables import Tables
from boneyard_web.play.events import Event
from boneyard_web.play.keeper import Autoplay, Keeper


def look_on(opened: OpenTable) -> None:
    """From now on, the players are asked for whatever the relays lack."""
    opened.is_watched = True
    opened.courier.wake()


def look_away(tables: Tables, opened: OpenTable) -> None:
    """As a screen is left, unless the next is of the same table."""
    opened.is_watched &= tables.in_view is opened


def is_ready_to_watch(opened: OpenTable) -> bool:
    """Not until the earlier rounds have been read and checked, or each would flash by."""
    place = opened.place
    if not (opened.is_watched and place and can_be_watched(place)):
        return False
    latest = place.table.latest
    is_unchecked = latest.shared.is_finished and not (latest.verdict or latest.is_scored)
    has_heard = opened.courier.has_caught_up or opened.has_no_relay
    return has_heard and not (opened.clerk.is_pressed or is_unchecked)


class Onlooker(Keeper):
    """It follows the table's latest round, but stays at the result of one that it has watched."""

    autoplay = Autoplay.NOTHING

    def __init__(self, place: Place) -> None:
        self._watched = ""  # the name of the last deal that was seen in play
        self.follow(place)

    @property
    def is_behind(self) -> bool:
        """The table has gone on from this result."""
        return self.stage is not self.place.table.latest

    def add(self, _event: Event) -> bool:
        return False

    def follow(self, place: Place) -> None:
        # A browser that once had a seat here is nobody in particular now.
        self.place = place.as_onlooker() if place.is_kept else place
        self.stage = self._stage_to_show()
        self.contest = as_watched(self.place.table, self.stage)
        if not self.stage.shared.is_finished:
            self._watched = self.stage.shared.name

    def go_on(self) -> None:
        self._watched = self.place.table.latest.shared.name
        self.follow(self.place)

    def _stage_to_show(self) -> Stage:
        *earlier, latest = self.place.table.course.stages
        ended = (stage for stage in earlier[-1:] if stage.is_scored or stage.is_last)
        return next((stage for stage in ended if stage.shared.name == self._watched), latest)
