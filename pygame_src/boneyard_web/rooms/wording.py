"""A room's people and tables in words."""

from boneyard.core.phrases import listed
from boneyard_web.friends.wording import terms_in_words
from boneyard_web.play.seat_names import Name, friend, you
from boneyard_web.rooms import notices
from boneyard_web.rooms.entries import Game, Notice, Phase
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.rooms.room import Room
from boneyard_web.ui.names import fault_in, same
from boneyard_web.ui.text import _, say


def name_of(room: Room, member: str, otherwise: str = "") -> Name:
    return you() if member == room.member else friend(notices.name_of(room, member, otherwise))


def game_in_words(game: Game) -> str:
    return " · ".join([say(game.terms.rules.title), *terms_in_words(game.terms)])


def notice_in_words(room: Room, notice: Notice) -> str:
    names = [name_of(room, *sitter) for sitter in notice.sitters]
    if notice.phase is Phase.PLAYING or names[1:]:
        first, *others = names
        return _("{names}", names=listed([first.label, *(name.phrase for name in others)]))
    host, challenged = names[0], name_of(room, notice.challenged)
    if not notice.challenged:
        return (
            _("Your table is open")
            if host.is_you
            else _("{Name} has opened a table", **host.arguments)
        )
    if challenged.is_you:
        return _("{Name} challenges you", **host.arguments)
    if host.is_you:
        return _("You have challenged {name}", name=challenged.phrase)
    return _("{Name} has challenged {other}", other=challenged.phrase, **host.arguments)


def fault_in_name(room: Room, name: str) -> str:
    """Why a member cannot have it, or nothing."""
    others = (each for each in room.register.members.values() if each.id != room.member)
    if name and any(same(name, other.name) for other in others):
        return _(
            "Someone here has that name. If it is you, open the room on your other device, "
            "and choose Use on another device."
        )
    return fault_in(name)


def needs_link(opened: OpenRoom, table: str) -> bool:
    notice = opened.room.register.notices.get(table)
    return not notice or notice.phase is Phase.DECLINED or opened.porter.has_no_relay


def about_table(opened: OpenRoom, table: str) -> tuple[str, str] | None:
    """A heading and some words for its host's lobby."""
    if not (notice := opened.room.register.notices.get(table)):
        return None
    room, challenged = opened.room, name_of(opened.room, notice.challenged).arguments
    if notice.phase is Phase.DECLINED:
        words = _("Send the link to someone else, or cancel the table.")
        return _("{Name} cannot play now", **challenged), words
    if room.unsent and opened.porter.has_no_relay:
        return _("Not sent yet"), _("The room is told once a relay can be reached.")
    words = _("It shows in {room}, so no link is needed.", room=room.title)
    is_open = not notice.challenged
    return _("Your table is open") if is_open else _(
        "You have challenged {name}", **challenged
    ), words
