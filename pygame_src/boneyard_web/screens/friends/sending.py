"""Sending a table's link: to invite, to nudge, or to carry a seat to another device."""

from functools import partial

from boneyard_web.friends.open_table import OpenTable
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.link_dialog import open_link
from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, icon


def label(context: Context) -> str:
    return _("Send as a link") if context.host.can_share else _("Copy link")


def sharer(context: Context, words: str, click: Click) -> Node:
    symbol = icon("share" if context.host.can_share else "copy")
    return button([symbol, words], click, style="primary")


def share(context: Context, opened: OpenTable, then: Click = tuple) -> None:
    """By the share sheet, or else the clipboard."""
    if (place := opened.place) is None:
        return
    table, game = place.table, place.table.terms.rules.title
    if table.is_over:
        title = _("Here is how our game of {game} stands.", game=game)
    elif table.is_dealt:
        title = _("Our game of {game} is waiting for you.", game=game)
    elif place.player == table.terms.host:
        title = _("Come and play {game} with me.", game=game)
    else:
        title = _("I am at your table for {game}. Open this to go on.", game=game)
    note_as_sent = opened.when_link_has_gone()

    def has_gone() -> None:
        note_as_sent()
        then()

    # With any text beside it, the Copy in an iPhone's share sheet may drop the link.
    context.dialogs.share(title, "", opened.link(), copied(), then=has_gone)


def copy(context: Context, opened: OpenTable) -> None:
    context.dialogs.copy(opened.link(), copied(), opened.when_link_has_gone())


def show_link(context: Context, opened: OpenTable) -> None:
    opened.note(lambda place: place._replace(is_shared=True))
    note = _("A friend can scan this with their camera.")
    links = opened.link(), _to_scan(opened, opened.link(), opened.links.address)
    title, copy_it = _("Link to this table"), partial(copy, context, opened)
    open_link(context, title, note, links, copy_it)


def show_private_link(context: Context, opened: OpenTable, forget: Click) -> None:
    link, title = opened.private_link(), _("Play on another device")
    note = _("Open this on your other device or browser. It shows your hand, so give it to nobody.")
    send = button(
        [icon("share"), _("Share")], lambda: context.dialogs.share(_("My seat"), "", link)
    )

    def copy_it() -> None:
        context.dialogs.copy(link, _("Private link copied."))

    links = link, _to_scan(opened, link, opened.private_link(with_game=False))
    last = el("div.buttons", button(_("Forget it here"), forget, style="quiet"))
    more = send if context.host.can_share else None, last
    open_link(context, title, note, links, copy_it, more)


def copied() -> str:
    return _("Link copied. Now send it in any chat or mail.")


def _to_scan(opened: OpenTable, link: str, short: str) -> str:
    """The short link has no game in it, which must then come from a relay."""
    start, mark, game = (link if opened.has_no_relay else short).partition("&game=")
    return start + mark + game.upper()  # capitals take a third less room in a code
