"""How a table stands for this device, which decides what it is shown."""

from enum import Enum, auto

from boneyard_web.friends.place import Place
from boneyard_web.friends.position import is_over, position_of
from boneyard_web.friends.seats import as_seen_by, chairs_by_seat, mover
from boneyard_web.play.contest import Contest


class Standing(Enum):
    UNKNOWN = auto()  # the link held only the secret, and no relay has answered
    INVITED = auto()
    NO_ROOM = auto()  # it is full, or finished
    CANCELLED = auto()
    SEATED = auto()  # and waiting for the deal
    PLAYING = auto()  # or looking at a result
    REPLACED = auto()  # by a computer


def standing_of(place: Place | None) -> Standing:
    if place is None:
        return Standing.UNKNOWN
    table, me = place.table, place.me
    if table.is_cancelled:
        return Standing.CANCELLED
    if me is None:
        return Standing.NO_ROOM if table.is_full else Standing.INVITED
    if not table.is_dealt:
        return Standing.SEATED
    return Standing.PLAYING if table.is_playing(me) or is_over(table) else Standing.REPLACED


def is_my_turn(place: Place) -> bool:
    return place.me is not None and mover(place.table) == place.me


def round_to_show(place: Place) -> Contest:
    """A result stays until the player goes on from it, here or on another device."""
    table, (latest, previous) = place.table, position_of(place.table)
    seat, played = chairs_by_seat(table).index(place.player), latest.round
    chosen = played.steps[1:] if played.view(seat).forced_opening else played.steps
    has_gone_on = place.shown >= (table.moves.match, table.moves.round_number)
    has_gone_on |= any(step.seat == seat for step in chosen)
    return as_seen_by(place.player, table, latest if has_gone_on else previous or latest)
