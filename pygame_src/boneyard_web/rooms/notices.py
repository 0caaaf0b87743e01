"""Which of a room's tables are worth showing, and what each is to this member."""

from boneyard_web.rooms.entries import DAY_SECONDS, Notice, Phase
from boneyard_web.rooms.room import Room

# Since it last changed.
_SHOWN_FOR = {Phase.OPEN: 7 * DAY_SECONDS, Phase.PLAYING: 30 * DAY_SECONDS}


def live(room: Room, now: int) -> list[Notice]:
    """Those with a seat to take come first."""
    notices = room.register.notices.values()
    found = (each for each in notices if now - each.time < _SHOWN_FOR.get(each.phase, -DAY_SECONDS))
    return sorted(found, key=lambda notice: not may_join(room, notice))


def is_at(room: Room, notice: Notice) -> bool:
    return any(sitter.member == room.member for sitter in notice.sitters)


def may_join(room: Room, notice: Notice) -> bool:
    is_open = notice.phase is Phase.OPEN and notice.open_chairs > 0
    return is_open and notice.challenged in ("", room.member) and not is_at(room, notice)


def name_of(room: Room, member: str, otherwise: str = "") -> str:
    known = room.register.everyone.get(member)
    return known.name if known else otherwise
