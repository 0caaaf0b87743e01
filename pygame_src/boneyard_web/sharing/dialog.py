"""Sending a finished round to someone else."""

from boneyard.core.round import AnyRound, Round
from boneyard.records.writer import write_round
from boneyard_web.play.contest import slug
from boneyard_web.ports import Host
from boneyard_web.sharing.codes import write_code
from boneyard_web.sharing.links import deal_route, review_route
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, icon


def open_sharing(host: Host, dialogs: Dialogs, played: AnyRound, seat: int) -> None:
    if played.outcome is None:
        dialogs.tell(
            _("Share this game"), _("A game can be shared once it is over: a link shows the deal.")
        )
        return
    record = write_round(played)
    dealt = Round.dealt(played.rules, played.deal, played.leader)
    review = f"{host.address}#{review_route(played, seat)}"
    deal = f"{host.address}#{deal_route(dealt, seat)}"
    file = f"boneyard-{slug(played.rules)}-{write_code(played)[-4:].lower()}.txt"

    def copier(text: str, label: str, notice: str) -> Node:
        return _action("copy", _("Copy"), label, lambda: dialogs.copy(text, notice))

    def link(address: str, name: str, label: str, notice: str) -> Node:
        shown = el("input", value=address, readonly=True, aria_label=name)
        return el("div.row", shown, copier(address, label, notice))

    def download() -> None:
        host.download(file, record)

    body = [
        _way(
            _("Review"),
            _("Every move, with all hands open."),
            link(review, _("Review link"), _("Copy review link"), _("Review link copied.")),
        ),
        _way(
            _("Play this deal"),
            _("The same tiles, against the computer."),
            link(deal, _("Deal link"), _("Copy deal link"), _("Deal link copied.")),
        ),
        _way(
            _("Record"),
            _("The deal and the moves, as plain text."),
            el("textarea", value=record, readonly=True, rows=4, aria_label=_("Record")),
            el(
                "div.buttons",
                _action("download", _("Download"), _("Download record"), download),
                copier(record, _("Copy record"), _("Record copied.")),
            ),
        ),
    ]
    dialogs.open(_("Share this game"), lambda: body, "sheet.sharing")


def _way(title: str, note: str, *controls: Node) -> Node:
    return el("div.way", el("h3", title), el("p.muted", note), controls, key=title)


def _action(symbol: str, text: str, label: str, click: Click) -> Node:
    return button([icon(symbol), text], click, aria_label=label)
