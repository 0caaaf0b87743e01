"""How this device comes to have a seat at a table, and how it gives one up."""

from dataclasses import replace

from boneyard.core.phrases import phrase
from boneyard_web.friends import deeds, shelving
from boneyard_web.friends.events import Body
from boneyard_web.friends.identity import change_identity, identity, new_key, person_id
from boneyard_web.friends.links import TableLink, TableLinkError
from boneyard_web.friends.message import Message
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.table import Player, SharedTable
from boneyard_web.friends.terms import Kind
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.text import reason_for


def usual_name(saves: Saves) -> str:
    """To suggest when the player sits down."""
    return saves.options.player or identity(saves.store).name


def remember_name(saves: Saves, name: str) -> None:
    if not saves.options.player and name != usual_name(saves):
        change_identity(saves.store, name=name)


def owned(saves: Saves, place: Place) -> Place:
    owner = saves.roster.id(saves.options.player)
    return place._replace(owner=owner, when=saves.now(), is_removed=False)


def make_room(saves: Saves, secret: bytes = b"") -> None:
    """For that table. Raises RefusalError."""
    shelving.check_room(place for place in saves.store.all(PLACES) if place.secret != secret)


async def take_game(opened: OpenTable, link: TableLink) -> None:
    opened.courier.has_met_newer |= link.is_newer
    if link.game:
        try:
            opened.take(link.game)
        except ValueError as fault:
            reason = phrase("the game in this link does not belong: {reason}")
            raise TableLinkError(reason.given(reason=reason_for(fault))) from fault
        await opened.clerk.has_taken_in()
        if isinstance(link.game, Message) and opened.place:
            opened.links.is_asked = link.game.is_asking
            opened.delivered(opened.place.table.log.past(link.game.progress.heads))
        opened.courier.refill()


def take_seat(saves: Saves, opened: OpenTable, link: TableLink) -> None:
    place = opened.place
    is_private = link.key or link.old_seat
    if is_private and place and place.me:
        if link.key != place.key if link.key else link.old_seat != place.player:
            raise TableLinkError(phrase("it is for another player’s seat, and you have your own"))
    elif is_private:
        make_room(saves, opened.secret)
        opened.brought_key = link.key
        if seat := link.old_seat:
            opened.note(lambda p: owned(saves, p)._replace(table=replace(p.table, old_seat=seat)))
            opened.act(_carried)
        bring_seat(saves, opened)


def bring_seat(saves: Saves, opened: OpenTable) -> None:
    """From a private link, once the table has been heard to have a seat for its key."""
    if (key := opened.brought_key) and opened.place and opened.with_key(opened.place, key).me:
        opened.brought_key = b""
        opened.note(lambda place: opened.with_key(owned(saves, place), key))
        opened.act(_carried)


def sit(saves: Saves, opened: OpenTable, name: str, chair: int | None) -> None:
    _come_to(saves, opened)
    remember_name(saves, name)
    opened.act(lambda table: deeds.sit(table, person_id(saves.store), name, chair))


def claim(saves: Saves, opened: OpenTable, player: Player) -> None:
    """Ask the table for that player's seat."""
    _come_to(saves, opened)
    opened.act(lambda table: deeds.claim(table, player.id))


def remove(opened: OpenTable) -> None:
    """It stays stored until the others have been told, if they need to be or easily can."""
    is_awaited = opened.place and opened.place.keeps_friends_waiting
    opened.act(deeds.leave)
    _let_go(opened, once_sent=bool(is_awaited) or not opened.has_no_relay)


def forget(opened: OpenTable) -> None:
    """On this device alone. The table learns only that it need wake this one no more."""
    can_send = not (opened.has_no_relay or opened.is_overdue)
    if can_send and (place := opened.place):
        opened.act(lambda table: deeds.offer_waking(table, "", place.wake_address))
    _let_go(opened, once_sent=can_send)


def _let_go(opened: OpenTable, *, once_sent: bool) -> None:
    if once_sent:
        opened.note(lambda place: place._replace(is_removed=True))
    else:
        opened.drop()


def _come_to(saves: Saves, opened: OpenTable) -> None:
    make_room(saves, opened.secret)
    opened.note(lambda p: opened.with_key(owned(saves, p)._replace(ended=-1), p.key or new_key()))


def _carried(table: SharedTable) -> list[Body]:
    return [*deeds.tell(table, Kind.CARRIED), *deeds.take_back(table)] if table.me else []
