"""Sending a table's link: to invite, to nudge, or to carry a seat to another device."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from boneyard_web.friends.open_table import OpenTable
from boneyard_web.screens.context import Context
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, field, icon

_MARGIN = 4  # squares, as the standard asks
_MOST_TO_SCAN = 1_100  # characters, which make 93 squares a side: three pixels each on a phone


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
    context.dialogs.share(title, "", opened.link(), _copied(), then=has_gone)


def copy(context: Context, opened: OpenTable) -> None:
    context.dialogs.copy(opened.link(), _copied(), opened.when_link_has_gone())


def show_link(context: Context, opened: OpenTable) -> None:
    opened.note(lambda place: place._replace(is_shared=True))
    note = _("A friend can scan this with their camera.")
    links = opened.link(), opened.links.address
    title, copy_it = _("Link to this table"), partial(copy, context, opened)
    _open_link(context, opened, title, note, links, copy_it)


def show_private_link(context: Context, opened: OpenTable, forget: Click) -> None:
    link, title = opened.private_link(), _("Play on another device")
    note = _("Open this on your other device or browser. It shows your hand, so give it to nobody.")
    send = button(
        [icon("share"), _("Share")], lambda: context.dialogs.share(_("My seat"), "", link)
    )

    def copy_it() -> None:
        context.dialogs.copy(link, _("Private link copied."))

    links = link, opened.private_link(with_game=False)
    last = el("div.buttons", button(_("Forget it here"), forget, style="quiet"))
    more = send if context.host.can_share else None, last
    _open_link(context, opened, title, note, links, copy_it, more)


def _copied() -> str:
    return _("Link copied. Now send it in any chat or mail.")


def _open_link(
    context: Context,
    opened: OpenTable,
    title: str,
    note: str,
    links: tuple[str, str],
    copy_it: Callable[[], None],
    more: tuple[Child, Child] = (None, None),
) -> None:
    """The second link has no game in it, which must then come from a relay."""
    (link, short), (beside, below) = links, more
    # Capitals take a third less room in a code.
    start, mark, game = (link if opened.has_no_relay else short).partition("&game=")
    scanned = start + mark + game.upper()
    code: Child = el("p.qr", aria_busy="true")

    async def make_code() -> None:
        nonlocal code
        rows = await context.host.tab.qr_code(scanned)
        code = _picture(rows) if rows else el("p.muted", _("No QR code could be made."))

    words = el(
        "div.stack",
        el("p", note),
        field(_("Link"), el("input", value=link, readonly=True)),
        el("div.buttons", beside, button([icon("copy"), _("Copy")], copy_it, style="primary")),
        below,
    )
    context.dialogs.open(title, lambda: [code, words], "sheet.sharing.table-link")
    if len(scanned) <= _MOST_TO_SCAN:
        context.host.start(make_code())
    else:
        code = el("p.muted", _("With no relay, this link is too long for a QR code."))


def _picture(rows: list[list[bool]]) -> Node:
    strokes = []
    for y, row in enumerate(rows):
        runs = ((is_dark, len(list(run))) for is_dark, run in groupby(row))
        strokes += [f"M0 {y}.5", *(f"h{n}" if is_dark else f"m{n} 0" for is_dark, n in runs)]
    side = len(rows) + 2 * _MARGIN
    box = f"{-_MARGIN} {-_MARGIN} {side} {side}"
    return el(
        "svg.qr", el("path", d="".join(strokes)), viewBox=box, role="img", aria_label=_("QR code")
    )
