"""Sending a table's link: to invite, to nudge, or to carry a seat to another device."""

from collections.abc import Callable
from itertools import groupby

from boneyard_web.friends.open_table import OpenTable
from boneyard_web.screens.context import Context
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, field, icon

_MARGIN = 4  # squares, as the standard asks
_MOST_TO_SCAN = 1_000  # characters


def share(context: Context, opened: OpenTable) -> None:
    """By the share sheet, or else the clipboard."""
    if (place := opened.place) is None:
        return
    table, game = place.table, place.table.terms.rules.title
    if table.is_over:
        text = _("Here is how our game of {game} stands.", game=game)
    elif table.is_dealt:
        text = _("Our game of {game} is waiting for you.", game=game)
    elif place.player == table.terms.host:
        text = _("Come and play {game} with me.", game=game)
    else:
        text = _("I am at your table for {game}. Open this to go on.", game=game)
    context.dialogs.share(_("{game} at Boneyard", game=game), text, opened.link(), _copied())
    _sent(context, opened)


def copy(context: Context, opened: OpenTable) -> None:
    context.dialogs.copy(opened.link(), _copied())
    _sent(context, opened)


def show_link(context: Context, opened: OpenTable) -> None:
    note = _("A friend can scan this with their camera.")
    links = opened.link(), opened.address
    _open_link(context, _("Link to this table"), note, links, lambda: copy(context, opened))


def show_private_link(context: Context, opened: OpenTable) -> None:
    if (place := opened.place) is None:
        return
    link, title = opened.private_link(), _("Play on another device")
    note = _("Open this on your other device or browser. It shows your hand, so give it to nobody.")
    sharer = button(
        [icon("share"), _("Share")],
        lambda: context.dialogs.share(say(place.table.terms.rules.title), _("My seat"), link),
    )

    def copy_it() -> None:
        context.dialogs.copy(link, _("Private link copied."))

    links = link, opened.private_link(with_game=False)
    _open_link(context, title, note, links, copy_it, sharer if context.host.can_share else None)


def _copied() -> str:
    return _("Link copied. Now send it in any chat or mail.")


def _sent(context: Context, opened: OpenTable) -> None:
    if not context.host.relays:  # a link is then the only way that there is
        opened.note(lambda place: place._replace(unsent=frozenset()))


def _open_link(
    context: Context,
    title: str,
    note: str,
    links: tuple[str, str],
    copy_it: Callable[[], None],
    more: Child = None,
) -> None:
    """The second link has no game in it, which must then come from a relay."""
    link, short = links
    scanned = short if len(link) > _MOST_TO_SCAN and context.host.relays else link
    code: Child = el("p.qr", aria_busy="true")

    async def make_code() -> None:
        nonlocal code
        rows = await context.host.tab.qr_code(scanned)
        code = _picture(rows) if rows else el("p.muted", _("No QR code could be made."))

    words = el(
        "div.stack",
        el("p", note),
        field(_("Link"), el("input", value=link, readonly=True)),
        el("div.buttons", more, button([icon("copy"), _("Copy")], copy_it, style="primary")),
    )
    context.dialogs.open(title, lambda: [code, words], "sheet.sharing.table-link")
    context.host.start(make_code())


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
