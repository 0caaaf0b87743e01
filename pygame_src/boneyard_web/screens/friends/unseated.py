"""The lobby for someone whose seat is elsewhere: in another browser, or with a computer."""

from functools import partial

from boneyard_web.friends import deeds, joining
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.standing import can_be_watched
from boneyard_web.friends.table import Player
from boneyard_web.friends.terms import Kind, Presence
from boneyard_web.friends.wording import name_of
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import sending
from boneyard_web.screens.friends.lobby_page import Page
from boneyard_web.screens.friends.sheet import TableSheet, way_out
from boneyard_web.screens.friends.waking import lobby_switch
from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.names import same
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button


class Unseated:
    def __init__(self, context: Context, opened: OpenTable, sheet: TableSheet) -> None:
        self._context, self._opened, self._sheet = context, opened, sheet

    def claims(self, place: Place) -> Node:
        table = place.table
        seated = (player for player in table.players if player.id in table.chairs)
        question = _("Do you have a seat here already?")
        return el(
            "div.claims",
            el("p.muted", question, aria_hidden="true"),
            el("div", (self._claimer(place, player) for player in seated)),
            role="group",
            aria_label=question,
        )

    def namesake(self, place: Place, name: str) -> Node | None:
        """Someone who gives the name of a guest is most likely that guest."""
        guests = (p for p in place.table.players if p.id in place.table.chairs)
        found = next((guest for guest in guests if name and same(guest.name, name)), None)
        return self._claimer(place, found) if found else None

    def claiming(self, place: Place) -> Page:
        context, opened, table = self._context, self._opened, place.table
        heading = _("You have asked for your seat")
        if not table.own_requests:
            return Page(heading, _("You will play again from the next deal."))
        words = (
            _("An opponent at the table can allow it.")
            if table.is_dealt
            else _("{Name} can allow it.", **name_of(place, table.terms.host).arguments)
        )
        withdraw = button(_("Withdraw"), partial(opened.act, deeds.withdraw))
        nudge = sending.sharer(context, _("Nudge"), partial(sending.share, context, opened))
        return Page(heading, words, lobby_switch(context, opened), [withdraw, nudge])

    def no_room(self, place: Place, watch: Click) -> Page:
        table = place.table
        if table.is_dealt:
            heading, words = (
                _("This game is over") if table.is_over else _("This table is full"),
                "",
            )
        else:
            host = name_of(place, table.terms.host).phrase
            heading = _("This table is waiting for {name}", name=host)
            words = _("It is full, and the deal needs the host’s own browser.")
        watcher = button(_("Watch"), watch, style="primary") if can_be_watched(place) else None
        return Page(heading, why_unseated(place) or words, self.claims(place), watcher)

    def replaced(self, place: Place) -> Page:
        opened, table = self._opened, place.table
        let_go = button(_("Forget it here"), self._sheet.ask_to_forget)
        if table.has_lost_appeal:
            words = _(
                "The game has gone on there. To play here instead, forget this table, "
                "and then open its link and ask for your seat."
            )
            return Page(_("Another browser has your seat"), words, None, let_go)
        if place.me and table.has_resigned(place.me):
            remove = button(way_out(place), self._sheet.ask_to_remove)
            return Page(_("You resigned"), _("A computer plays on in your seat."), None, remove)
        back = button(_("Take it back"), partial(opened.act, deeds.take_back), style="primary")
        heading = _("A computer has your seat") if place.me else _("Another browser has your seat")
        if table.imposed_on_me:
            words = _("Take it back, and the game returns to the round that you left.")
            if not place.me:
                words += " " + _("If play has gone on since, an opponent must agree.")
            return Page(heading, words, None, [None if place.me else let_go, back])
        if not deeds.take_back(table):
            return Page(heading, _("You will play again from the next deal."))
        return Page(heading, _("The table has gone on without you."), None, back)

    def _claimer(self, place: Place, player: Player) -> Node:
        context, table = self._context, place.table
        claim = partial(
            context.if_room, partial(joining.claim, context.saves, self._opened, player)
        )
        is_the_host = player.id == table.terms.host and not table.is_dealt
        label = _("I am {name}", name=name_of(place, player.id).phrase)
        return button(label, self._send_the_host_home if is_the_host else claim, key=player.id)

    def _send_the_host_home(self) -> None:
        self._context.dialogs.ask(
            _("Use your own browser"),
            _("Only the browser in which you made this table can deal it. Open this link there."),
            _("Copy link"),
            lambda: self._context.dialogs.copy(self._opened.link(), _("Link copied.")),
        )


def why_unseated(place: Place) -> str:
    table, roll = place.table, place.table.roll
    if any(guest.replaces == table.holder for guest in roll.guests.values() if guest.replaces):
        return _("Another browser has your seat now.")
    claims = [note.id for note in roll.told(Kind.CLAIMED) if note.author == table.holder]
    for claim in claims[-1:]:
        refusers = {no.author for no in roll.told(Kind.REFUSED, claim)}
        if roll.told(Kind.RETURNED, claim) and roll.told(Kind.ALLOWED, claim):
            return _("The seat’s old browser has it back, and the game has returned to its round.")
        if roll.told(Kind.RETURNED, claim):
            return _("That seat is in use on another device. There, choose Play on another device.")
        if refusers and table.holder not in refusers:
            return _("The table would not give you that seat.")
    was_seated = any(p.id == table.holder and p.presence is Presence.GONE for p in table.players)
    return _("The host has taken your seat away.") if was_seated else ""
