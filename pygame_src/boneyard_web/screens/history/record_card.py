"""Opening a record or a link that is pasted, or chosen as a file.

An installed app has no address bar, so this is its only way to open a link.
"""

from boneyard.records.reader import MAX_BYTES
from boneyard_web.ports import Host
from boneyard_web.sharing.links import deal_route, review_route
from boneyard_web.sharing.pasted import read_pasted, table_route_in
from boneyard_web.ui.markup import Node, Upload, el
from boneyard_web.ui.text import _, reason_for, sentence
from boneyard_web.ui.widgets import icon

_EXAMPLE = "game: dominoes\ndeal: 6-6 3-5 0-1 …\nmoves: 6-6 6-3 draw …"


def file_button(label: str, upload: Upload) -> Node:
    chooser = el("input.hidden", type="file", upload=upload)
    return el("label.button", icon("upload"), label, chooser)


class RecordCard:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._text = ""
        self._problem = ""

    def render(self) -> Node:
        record = el(
            "textarea",
            value=self._text,
            change=self._type,
            rows=3,
            placeholder=_EXAMPLE,
            aria_label=_("Record"),
            spellcheck="false",
            autocapitalize="off",
        )
        upload = Upload(MAX_BYTES, self._open, self._refuse_size)
        buttons = (
            file_button(_("Choose a file"), upload),
            el("button.primary", _("Open"), type="submit"),
        )
        return el(
            "section.card.record",
            el("h2", _("Open a record")),
            el("p.muted", _("A finished game opens for review, and any other as practice.")),
            el(
                "form",
                record,
                el("p.error", self._problem or None, role="alert"),
                el("div.buttons", buttons),
                submit=lambda: self._open(self._text),
            ),
        )

    def _type(self, text: str) -> None:
        self._text, self._problem = text, ""

    def _refuse_size(self) -> None:
        self._problem = _(
            "A record is at most {size} KB, and this file is larger. "
            "If it is a backup, choose it with Restore, below.",
            size=MAX_BYTES // 1024,
        )

    def _open(self, source: str | bytes) -> None:
        if source == self._text and not self._text.strip():
            self._problem = _("Paste a record or a link first, or choose a file.")
            return
        if isinstance(source, str) and (route := table_route_in(source)):
            self._host.go(route)
            return
        try:
            played, seat = read_pasted(source)
        except ValueError as fault:
            self._problem = sentence(reason_for(fault))
        else:
            self._host.go((review_route if played.outcome else deal_route)(played, seat))
