"""Giving out a room's link, and a member's own."""

from functools import partial

from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import sending
from boneyard_web.screens.friends.link_dialog import open_link
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, icon


def first_invitation(context: Context, opened: OpenRoom) -> Node:
    """For a room with nobody else in it yet."""
    label = _("Send link") if context.host.can_share else _("Copy link")
    return el(
        "section.card",
        el("h2", _("Invite the others")),
        el("p", _("Send them the room’s link once. It lasts, so no game needs another.")),
        el(
            "div.buttons",
            button([icon("qr"), _("QR code")], partial(show_link, context, opened)),
            sending.sharer(context, label, partial(_share, context, opened)),
        ),
        key="invitation",
    )


def show_link(context: Context, opened: OpenRoom) -> None:
    link, note = opened.link(), _("Whoever has this link can read the room, and join it.")
    share = button([icon("share"), _("Share")], partial(_share, context, opened))
    copy_it = partial(context.dialogs.copy, link, sending.copied())
    more = share if context.host.can_share else None, None
    open_link(context, _("Link to this room"), note, (link, link), copy_it, more)


def show_private_link(context: Context, opened: OpenRoom) -> None:
    link = opened.link(is_private=True)
    note = _(
        "Open this on your other device or browser. It lets anyone be you, so give it to nobody."
    )
    copy_it = partial(context.dialogs.copy, link, _("Private link copied."))
    open_link(context, _("Use on another device"), note, (link, link), copy_it)


def _share(context: Context, opened: OpenRoom) -> None:
    title = _("Come and play dominoes in {room}.", room=opened.room.title)
    context.dialogs.share(title, "", opened.link(), sending.copied())
