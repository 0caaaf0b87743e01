"""Whether each relay works, for a player who is stuck or an owner who has set one up."""

from collections.abc import Callable, Iterable

from boneyard_web.friends.courier import Courier
from boneyard_web.relays.channels import Report
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import icon


def relay_panel(courier: Courier) -> Child:
    if not courier.reports:
        return el("p", _("This site has no relay, so every move is sent as a link."))
    return relay_rows(courier.reports, courier.holds)


def relay_rows(reports: Iterable[Report], is_up_to_date: Callable[[str], bool]) -> Child:
    rows = (_row(report, is_up_to_date(report.relay)) for report in reports)
    return [el("ul.relays", rows), el("p.muted", _("Any one relay is enough."))]


def _row(report: Report, is_up_to_date: bool) -> Node:
    is_sound = not report.trouble and (report.returned or is_up_to_date)
    if report.trouble:
        words = say(report.trouble)
    elif is_sound:
        words = _("It stored the last message, and returned it.")
    elif report.stored:
        words = _("It stored the last message, but has not returned it.")
    else:
        words = (
            _("It does not have the last message yet.") if report.is_connected else _("Connecting…")
        )
    return el(
        "li.error" if report.trouble else "li",
        icon("check" if is_sound else "close" if report.trouble else "history"),
        el("div", el("code", report.relay), el("p", words)),
        key=report.relay,
    )
