"""Rooms as cards, for the home screen and for Play a friend."""

from functools import partial

from boneyard_web.friends.links import table_route
from boneyard_web.rooms.entries import Notice
from boneyard_web.rooms.links import room_route
from boneyard_web.rooms.room import Room
from boneyard_web.rooms.wording import name_of, notice_in_words
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.invitation_card import invitation_card
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import button, icon, unread_badge


def room_cards(context: Context) -> list[Node]:
    return [_room_card(context, room) for room in context.rooms.joined]


def challenge_cards(context: Context) -> list[Node]:
    rooms = context.rooms
    found = ((room, notice) for room in rooms.joined for notice in rooms.invitations(room))
    return [_challenge_card(context, room, notice) for room, notice in found if notice.challenged]


def decline(context: Context, room: Room, notice: Notice) -> None:
    async def send() -> None:
        (await context.rooms.at(room)).decline(notice)

    context.run_or_tell(send(), _("That cannot be done now"))
    name = name_of(room, *notice.sitters[0]).arguments
    context.dialogs.notify(_("{Name} will be told that you cannot play now.", **name))


def _challenge_card(context: Context, room: Room, notice: Notice) -> Node:
    return invitation_card(
        notice_in_words(room, notice),
        say(notice.game.terms.rules.title),
        partial(context.host.go, table_route(notice.secret)),
        partial(decline, context, room, notice),
        key=notice.table,
    )


def _room_card(context: Context, room: Room) -> Node:
    free = [each for each in context.rooms.invitations(room) if not each.challenged]
    state = el("small", ngettext("{count} member", "{count} members", len(room.register.members)))
    if room.is_shut_out:
        state = el("small", _("Its link has changed"))
    elif free:
        state = el("small.badge", ngettext("{count} open table", "{count} open tables", len(free)))
    unread = room.unread if context.has_messages else 0
    return button(
        [
            el("span", el("strong", el("bdi", room.title or _("A room")))),
            " ",
            el(
                "span",
                state,
                " ",
                el("span.unread", icon("message"), unread_badge(unread)) if unread else None,
            ),
        ],
        partial(context.host.go, room_route(room)),
        style="game-card.room-card",
        key=room.id,
    )
