"""Sending a finished round to someone else."""

from typing import TYPE_CHECKING

from boneyard.core.round import AnyRound, Round
from boneyard.records.writer import write_round
from boneyard_web.play.contest import slug
from boneyard_web.sharing.codes import write_code
from boneyard_web.sharing.links import deal_route, review_route
from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.widgets import button, icon

if TYPE_CHECKING:
    from boneyard_web.app.shell import App


def open_sharing(app: "App", played: AnyRound, seat: int = 0) -> None:
    if played.outcome is None:
        app.tell("Share this game", "A game can be shared once it is over: a link shows the deal.")
        return
    record = write_round(played)
    dealt = Round.dealt(played.rules, played.deal, played.leader)
    review = f"{app.host.address}#{review_route(played, seat)}"
    deal = f"{app.host.address}#{deal_route(dealt, seat)}"
    file = f"boneyard-{slug(played.rules)}-{write_code(played)[-4:].lower()}.txt"

    def copier(text: str, what: str) -> Node:
        return _action("copy", "Copy", f"Copy {what.lower()}", lambda: app.copy(text, what))

    def link(title: str, note: str, address: str, what: str) -> Node:
        shown = el("input", value=address, readonly=True, aria_label=what)
        return _way(title, note, el("div.row", shown, copier(address, what)))

    def download() -> None:
        app.host.download(file, record)

    body = [
        link("Review", "Every move, with all hands open.", review, "Review link"),
        link("Play this deal", "The same tiles, against the computer.", deal, "Deal link"),
        _way(
            "Record",
            "The deal and the moves, as plain text.",
            el("textarea", value=record, readonly=True, rows=4, aria_label="Record"),
            el(
                "div.buttons",
                _action("download", "Download", "Download record", download),
                copier(record, "Record"),
            ),
        ),
    ]
    app.open_dialog("Share this game", lambda: body, "sheet.sharing")


def _way(title: str, note: str, *controls: Node) -> Node:
    return el("div.way", el("h3", title), el("p.muted", note), controls, key=title)


def _action(symbol: str, text: str, label: str, click: Click) -> Node:
    return button([icon(symbol), text], click, aria_label=label)
