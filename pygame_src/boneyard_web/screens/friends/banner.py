"""The one thing about a table, besides its game, that most needs saying."""

from functools import partial

from boneyard_web.friends import deeds
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import Note
from boneyard_web.friends.standing import is_my_turn
from boneyard_web.friends.terms import Kind
from boneyard_web.friends.wording import name_of
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import sending
from boneyard_web.ui.markup import Node
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import banner, button


def urgent(context: Context, opened: OpenTable) -> Node | None:
    place = opened.place
    if opened.courier.has_met_newer:
        update = button(_("Update"), context.host.tab.update, style="primary")
        return banner(_("A friend has a newer Boneyard. Update to go on."), update)
    if place and place.me and place.table.requests:
        return _request(opened, place, place.table.requests[-1])
    if not (place and place.is_kept and has_no_relay(opened)) or opened.is_in_mid_turn:
        return None
    label = _("Send as a link") if context.host.can_share else _("Copy link")
    send = button(label, partial(sending.share, context, opened), style="primary")
    if opened.gap:
        return banner(
            _("Some moves are missing here. Send the link, and the answer will have them."), send
        )
    if words := _about_relays(place, has_relays=bool(context.host.relays)):
        return banner(words, send if place.is_unsent and place.table.is_dealt else None)
    return None


def has_no_relay(opened: OpenTable) -> bool:
    """Either the site has none, or none of them works."""
    return all(report.trouble for report in opened.courier.reports)


def _request(opened: OpenTable, place: Place, request: Note) -> Node:
    def answer(*, allowed: bool) -> None:
        opened.act(lambda table: deeds.answer(table, request, allowed=allowed))

    name, is_claim = name_of(place, request.about), request.kind is Kind.CLAIMED
    refuse = partial(answer, allowed=False)
    if name.is_you:
        words = (
            _("Another browser asks for your seat. If that is you, use Play on another device.")
            if is_claim
            else _("The table is about to hand your seat to a computer.")
        )
        return banner(words, button(_("Keep my seat"), refuse, style="primary"))
    if not deeds.may_answer(place.table, request):
        return banner(
            _("A request for {name}’s seat waits for an opponent to allow it.", name=name.phrase)
        )
    words = (
        _("Another browser asks for {name}’s seat. Is it really them?", name=name.phrase)
        if is_claim
        else _("Hand {name}’s seat to a computer?", name=name.phrase)
    )
    if not place.table.is_over:
        words = words + " " + _("The round would be dealt again.")
    allow = button(_("Allow"), partial(answer, allowed=True), style="primary")
    return banner(words, button(_("Refuse"), refuse), allow)


def _about_relays(place: Place, *, has_relays: bool) -> str:
    if place.is_unsent and has_relays:
        if place.table.is_dealt and place.me:
            return _("No relay can be reached. Your move is kept, and will be sent later.")
        if place.player == place.table.terms.host:
            return _("No relay can be reached. The link still works: your friend sends one back.")
        return _("No relay can be reached. To go on now, send a link back with Nudge.")
    if place.is_unsent:
        return _("This site has no relay. Send the link, so that your friends can go on.")
    if is_my_turn(place) or place.is_spent or place.table.imposed_on_me:
        return ""
    if has_relays:
        return _("No relay can be reached. Friends can still answer with a link.")
    return _("This site has no relay, so friends answer with a link. Open it here.")
