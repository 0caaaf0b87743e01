"""A table with friends: its lobby, and then its game, to play or to watch."""

from collections.abc import Callable

from boneyard.core.phrases import either, excerpt, phrase
from boneyard_web.friends.links import (
    TableLink,
    TableLinkError,
    cut_off,
    read_table_route,
    read_watch_route,
    watch_route,
)
from boneyard_web.friends.onlooker import is_ready_to_watch, look_on
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.standing import Standing, standing_of
from boneyard_web.play.contest import GAMES, Setup
from boneyard_web.screens.anyone import table as anyone
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.fittings import Fittings
from boneyard_web.screens.friends.lobby import Lobby
from boneyard_web.screens.friends.table import FriendsTable
from boneyard_web.screens.friends.watching import WatchedTable
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table.screen import Table
from boneyard_web.ui.text import _


async def open_friends_table(
    context: Context, route: str, show: Callable[[Screen], None]
) -> Screen:
    name, _equals, value = route.partition("=")
    if name == "table":
        if (link := read_table_route(route)).is_cut_off:
            if not context.host.relays:
                raise cut_off()
            context.dialogs.notify(_("That link is cut off, so the game must come from a relay."))
        await context.tables.fetch(link.secret)
        opened = await context.tables.follow_link(link)
    elif name == "watch":
        await context.tables.fetch(secret := read_watch_route(route))
        opened = await context.tables.follow_link(TableLink(secret))
    elif name == "open":
        opened = await context.tables.stored(value)
    elif value in GAMES:
        opened = await context.tables.invite(GAMES[value], Setup.usual(GAMES[value]))
    else:
        reason = phrase("there is no game {name}: choose {names}")
        raise TableLinkError(reason.given(name=excerpt(value), names=either(GAMES)))
    if name == "watch" and not (opened.place and opened.place.me):
        look_on(opened)
    else:
        opened.is_watched = False
        # So that a reload invites nobody afresh, and the address holds no private link.
        context.rename(opened.route)
    return _screen(context, opened, Fittings(context, opened), show)


def _screen(
    context: Context, opened: OpenTable, fittings: Fittings, show: Callable[[Screen], None]
) -> Screen:
    def move_on() -> None:
        show(_screen(context, opened, fittings, show))

    if opened.place and standing_of(opened.place) is Standing.PLAYING:
        if context.route == watch_route(opened.secret):  # they came to watch, and sat down
            context.rename(opened.route)
        is_with_stranger = opened.place.table.roll.is_between_strangers
        kind = anyone.StrangersTable if is_with_stranger else FriendsTable
        return Table(kind(context, opened, opened.place, fittings, move_on))
    if opened.place and is_ready_to_watch(opened):
        return Table(WatchedTable(context, opened, opened.place, fittings, move_on))
    return Lobby(context, opened, fittings, move_on)
