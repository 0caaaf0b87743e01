"""The one thing about a table, besides its game, that most needs saying."""

from functools import partial

from boneyard.core.phrases import either
from boneyard_web.friends import deeds
from boneyard_web.friends.appeals import Appeal
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import Note
from boneyard_web.friends.summons import Chore, chore_at
from boneyard_web.friends.terms import Kind
from boneyard_web.friends.wording import name_of, names_of
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import sending
from boneyard_web.screens.friends.sheet import TableSheet
from boneyard_web.ui.markup import Node
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import banner, button


def urgent(context: Context, opened: OpenTable, sheet: TableSheet) -> Node | None:
    place = opened.place
    if opened.courier.has_met_newer:
        update = button(_("Update"), context.host.tab.update, style="primary")
        return banner(_("A friend has a newer Boneyard. Update to go on."), update)
    if opened.has_lost_move:
        words = _("Your last move was taken back: your seat was also played from elsewhere.")
        return banner(words, button(_("OK"), opened.excuse_lost_move))
    if not (place and place.is_kept):
        return None
    requests = place.table.requests
    if place.me and requests and not (place.table.own_requests and opened.is_overdue):
        return _request(opened, place, requests[-1])
    if appeal := place.table.appeal_to_judge:
        return _appeal(context, opened, place, appeal)
    if place.table.has_lost_appeal:  # nobody waits for this browser
        return None
    if (appeal := place.table.own_appeal) and not opened.is_overdue:
        return _own_appeal(place, appeal, sheet)
    return None if opened.is_in_mid_turn else _about_link(context, opened, place)


def about_waking(context: Context, opened: OpenTable) -> Node | None:
    """Of friends who will not know that the table waits for them."""
    place, friends = opened.place, opened.waker.unwoken
    if not (place and friends):
        return None
    if any(place.table.roll.wake_addresses(friend.holder) for friend in friends):
        words = _("The alert to {names} could not be sent.", names=names_of(place, friends))
    else:
        words = _("No alert is set up for {names}.", names=names_of(place, friends))
    return banner(words, button(_("Tell them"), partial(sending.share, context, opened)))


def _about_link(context: Context, opened: OpenTable, place: Place) -> Node | None:
    has_relays = bool(context.host.relays)
    send = button(sending.label(context), partial(sending.share, context, opened), style="primary")
    if opened.gap and opened.has_no_relay:
        words = _("Some moves are missing here. Send the link, and the answer will have them.")
        return banner(words, send)
    if chore_at(place) is Chore.START:  # the deal will carry everything
        return None
    if opened.is_overdue and has_relays:
        return banner(_("Not sent yet: no relay has taken it. A link will do as well."), send)
    if opened.is_overdue and not (place.table.is_dealt or opened.can_deal):
        return banner(_("This site has no relay. Send a link back with Nudge."))
    if opened.is_overdue:
        words = _("This site has no relay. Send the link, so that your friends can go on.")
        return banner(words, send if place.table.is_dealt else None)
    is_idle = chore_at(place) or place.is_spent or place.table.imposed_on_me
    if is_idle or not opened.has_no_relay:
        return None
    if has_relays:
        return banner(_("No relay can be reached. Friends can still answer with a link."))
    return banner(_("This site has no relay, so friends answer with links, which you open."))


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
        words = (
            _("A request for {name}’s seat waits for an opponent to allow it.", name=name.phrase)
            if place.table.is_dealt
            else _("A request for {name}’s seat waits for the host to allow it.", name=name.phrase)
        )
        withdraw = button(_("Withdraw"), partial(opened.act, deeds.withdraw))
        return banner(words, withdraw if request in place.table.own_requests else None)
    words = (
        _("Another browser asks for {name}’s seat. Is it really them?", name=name.phrase)
        if is_claim
        else _("Hand {name}’s seat to a computer?", name=name.phrase)
    )
    imposed = place.table.latest.imposed if place.table.is_dealt else ()
    if is_claim and any(each.is_away and each.note.about == request.about for each in imposed):
        words = words + " " + _("The game would return to the round that they left.")
    elif place.table.is_dealt and not place.table.is_over:
        words = words + " " + _("The round would be dealt again.")
    allow = button(_("Allow"), partial(answer, allowed=True), style="primary")
    return banner(words, button(_("Refuse"), refuse), allow)


def _appeal(context: Context, opened: OpenTable, place: Place, appeal: Appeal) -> Node:
    name = name_of(place, appeal.player)
    words = _("{Name}’s old browser asks to go back to the round that it left.", **name.arguments)
    allow, refuse = (
        partial(opened.act, partial(deeds.answer_appeal, allowed=each)) for each in (True, False)
    )
    cost = _("All that has been played since will be undone.")
    ask = partial(context.dialogs.ask, _("Go back to that round?"), cost, _("Go back"), allow)
    return banner(words, button(_("Go back"), ask), button(_("Play on"), refuse, style="primary"))


def _own_appeal(place: Place, appeal: Appeal, sheet: TableSheet) -> Node:
    judges = (player for player in place.table.players if player.holder in appeal.judges)
    words = _(
        "Another browser has played in your seat. To come back to this round, {names} must agree.",
        names=either(name_of(place, judge.id).phrase for judge in judges),
    )
    return banner(words, button(_("Forget it here"), sheet.ask_to_forget))
