"""How a table stands for this device, which decides what it is shown."""

from enum import Enum, auto

from boneyard_web.friends.course import Stage
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import as_seen_by
from boneyard_web.friends.waiting import Need, wait_at
from boneyard_web.play.contest import Contest


class Standing(Enum):
    UNKNOWN = auto()  # the link held only the secret, and no relay has answered
    INVITED = auto()
    NO_ROOM = auto()  # it is full, or finished
    CANCELLED = auto()
    SEATED = auto()  # and waiting for the deal
    PLAYING = auto()  # or looking at a result
    REPLACED = auto()  # by a computer, or by another browser


def standing_of(place: Place | None) -> Standing:
    if place is None:
        return Standing.UNKNOWN
    table, me = place.table, place.me
    if table.is_cancelled:
        return Standing.CANCELLED
    if table.imposed_on_me or table.has_lost_appeal:
        return Standing.REPLACED
    if me is None:
        return Standing.NO_ROOM if table.is_full else Standing.INVITED
    if not table.is_dealt:
        return Standing.SEATED
    return Standing.PLAYING if table.is_playing(me) or table.is_over else Standing.REPLACED


def can_be_watched(place: Place) -> bool:
    """From this device, which has no seat there, and has not asked for one."""
    table = place.table
    is_outside = standing_of(place) is Standing.NO_ROOM and not place.is_claiming
    return table.is_dealt and is_outside and not table.roll.is_between_strangers


def is_my_turn(place: Place) -> bool:
    return wait_at(place.table) == (Need.MOVE, (place.me,))


def stage_to_show(place: Place) -> Stage:
    """A result stays until the player goes on from it, here or on another device."""
    table, latest = place.table, place.table.latest
    shared, start = latest.shared, latest.start
    seat = shared.chairs.index(table.chairs.index(place.player))
    chosen = shared.played.steps[shared.rules.forces_opening(start.leader) :]
    if place.shown >= (start.match, start.number) or any(step.seat == seat for step in chosen):
        return latest
    scored = [s for s in table.course.stages if s.is_scored and s.start.match == start.match]
    has_played_it = scored and table.holder in scored[-1].shared.people
    return scored[-1] if has_played_it and not latest.is_last else latest


def round_to_show(place: Place) -> Contest:
    return as_seen_by(place.player, place.table, stage_to_show(place))
