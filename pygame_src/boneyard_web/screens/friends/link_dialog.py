"""A link to copy, with its QR code."""

from itertools import groupby

from boneyard_web.screens.context import Context
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, field, icon

_MARGIN = 4  # squares, as the standard asks
_MOST_TO_SCAN = 1_100  # characters, which make 93 squares a side: three pixels each on a phone


def open_link(
    context: Context,
    title: str,
    note: str,
    links: tuple[str, str],
    copy_it: Click,
    more: tuple[Child, Child] = (None, None),
) -> None:
    """The second link is the one to scan. `more` goes beside Copy, and below it."""
    (link, scanned), (beside, below) = links, more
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
