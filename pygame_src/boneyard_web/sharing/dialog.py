"""Sending a finished round to someone else."""

from boneyard.core.round import AnyRound, Round
from boneyard.records.writer import write_round
from boneyard_web.play.contest import slug
from boneyard_web.ports import Host
from boneyard_web.sharing.codes import write_code
from boneyard_web.sharing.links import deal_route, review_route
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, disclosure, field, icon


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
    game = say(played.rules.title)

    def way(title: str, note: str, text: str, link: str) -> Node:
        symbol, verb = ("share", _("Share")) if host.can_share else ("copy", _("Copy link"))
        send = button(
            [icon(symbol), verb],
            lambda: dialogs.share(_("{game} at Boneyard", game=game), text, link),
            style="primary",
            aria_label=_("{action}: {what}", action=verb, what=title),
        )
        return el("div.way", el("div", el("h3", title), el("p.muted", note)), send, key=title)

    def copier(text: str, label: str, notice: str) -> Node:
        return _action("copy", _("Copy"), label, lambda: dialogs.copy(text, notice))

    def link(address: str, name: str, label: str, notice: str) -> Node:
        shown = field(name, el("input", value=address, readonly=True))
        return el("div.row", shown, copier(address, label, notice))

    def download() -> None:
        made = host.new_file()
        made.write(record.encode())
        made.download(file)

    body = [
        way(
            _("Show how it went"),
            _("Every move, with all hands open."),
            _("See how this game of {game} went, move by move.", game=game),
            review,
        ),
        way(
            _("Challenge a friend"),
            _("The same tiles, against the computer."),
            _("Here is my deal of {game}. Can you play it better?", game=game),
            deal,
        ),
        disclosure(
            _("Links and notation"),
            link(review, _("Review link"), _("Copy review link"), _("Review link copied.")),
            link(deal, _("Deal link"), _("Copy deal link"), _("Deal link copied.")),
            field(_("Record"), el("textarea", value=record, readonly=True, rows=4)),
            el(
                "div.buttons",
                _action("download", _("Download"), _("Download record"), download),
                copier(record, _("Copy record"), _("Record copied.")),
            ),
        ),
    ]
    dialogs.open(_("Share this game"), lambda: body, "sheet.sharing")


def _action(symbol: str, text: str, label: str, click: Click) -> Node:
    return button([icon(symbol), text], click, aria_label=label)
