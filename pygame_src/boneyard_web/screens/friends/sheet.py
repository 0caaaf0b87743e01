"""The sheet for all that can be done at a table besides play, and the questions that it asks."""

from collections import Counter
from functools import partial

from boneyard_web.friends import deeds, joining
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.place import Place
from boneyard_web.friends.table import Player
from boneyard_web.friends.terms import Kind, Presence
from boneyard_web.friends.wording import name_of, note_in_words
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import sending
from boneyard_web.screens.friends.naming import NameField
from boneyard_web.screens.friends.relay_panel import relay_panel
from boneyard_web.screens.friends.waking import waking_switch
from boneyard_web.screens.friends.way_back import way_back
from boneyard_web.screens.scores.rivals_card import running_score
from boneyard_web.storage import rivals
from boneyard_web.ui.dialogs import Dialog
from boneyard_web.ui.emblems import badge
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, disclosure, icon, person


def privacy() -> str:
    return _(
        "Hands are sealed. The servers that pass on moves see your network address, but no name, "
        "move or message."
    )


class TableSheet:
    def __init__(self, context: Context, opened: OpenTable, name: NameField) -> None:
        self._context, self._opened, self._name = context, opened, name
        self._rivals: dict[str, rivals.Rival] = {}

    def open(self) -> None:
        context, place = self._context, self._opened.place
        self._rivals = rivals.rivals_of(
            context.saves, context.saves.roster.name(place.owner if place else "")
        )
        dialog = Dialog(_("This table"), self._render, "sheet.this-table", self._name.settle)
        context.dialogs.current = dialog

    def ask_to_resign(self) -> None:
        place = self._opened.place
        cost = (
            _("It counts as a loss.")
            if place and place.table.terms.size == 2
            else _("It counts as a loss. A computer takes your seat, and the round is dealt again.")
        )
        resign = partial(self._opened.act, deeds.resign)
        self._context.dialogs.ask(_("Resign?"), cost, _("Resign"), resign)

    def ask_to_remove(self) -> None:
        if (place := self._opened.place) is None:
            return
        question, cost = _("Remove this table?"), _("Its rounds stay in History.")
        if place.me and not place.table.is_dealt and place.player == place.table.terms.host:
            question, cost = _("Cancel this table?"), _("Its link will say that it is cancelled.")
        elif place.me and not place.table.is_dealt:
            question, cost = _("Leave this table?"), _("Your seat will be open again.")
        elif place.me and not (place.table.is_over or place.table.has_resigned(place.me)):
            cost = _("You resign by that, and it counts as a loss.")
        elif place.me is None:
            cost = _("Its link will still open it.")
        carried = (note.author for note in place.table.roll.told(Kind.CARRIED))
        is_elsewhere = place.table.holder in carried and not place.is_spent
        forget = button(_("Only from this device"), self.ask_to_forget) if is_elsewhere else None
        ask = self._context.dialogs.ask
        ask(question, cost, way_out(place), self._remove, forget, no=_("Keep it"))

    def ask_to_forget(self) -> None:
        self._context.dialogs.ask(
            _("Forget this table here?"),
            _("You do not resign, and nobody is told. First check it on your other device."),
            _("Forget it"),
            self._forget,
        )

    def _remove(self) -> None:
        """Where no relay can tell the others, the table stays in view until its link has gone."""
        context, opened = self._context, self._opened
        back = way_back(context, opened)
        joining.remove(opened)
        if not opened.is_overdue:
            context.host.go(back.route)
            return
        context.dialogs.ask(
            _("Tell your friends"),
            _("No relay can tell them that you have left. Without a link, they will wait."),
            sending.label(context),
            partial(sending.share, context, opened, then=partial(context.host.go, "")),
            button(_("Do not tell them"), self._forget),
            no=_("Later"),
        )

    def _forget(self) -> None:
        self._context.dialogs.close()
        joining.forget(self._opened)
        self._context.host.go("")

    def _render(self) -> Child:
        context, opened, place = self._context, self._opened, self._opened.place
        if place is None or place.me is None:
            return relay_panel(opened.courier)
        table = place.table
        friends = [each for each in table.players if each.id in table.chairs and each != place.me]
        told = [
            el("li", note_in_words(place, note)) for note in table.notes if not note.kind.is_said
        ]
        may_resign = table.is_dealt and table.is_playing(place.me) and not table.is_over
        return [
            el("ul.friends", (self._friend(place, each) for each in friends)) if friends else None,
            self._name.render() if table.is_dealt else None,
            waking_switch(context, opened),
            el(
                "div.items",
                _item("qr", _("Link to this table"), partial(sending.show_link, context, opened)),
                _item(
                    "phone",
                    _("Play on another device"),
                    partial(sending.show_private_link, context, opened, self.ask_to_forget),
                ),
                _item("flag", _("Resign"), self.ask_to_resign) if may_resign else None,
                _item("close", way_out(place), self.ask_to_remove),
            ),
            el(
                "div.folded",
                disclosure(_("What has happened"), el("ol", told)) if told else None,
                disclosure(_("Relays"), relay_panel(opened.courier), el("p.muted", privacy())),
            ),
        ]

    def _friend(self, place: Place, player: Player) -> Node:
        name, rival = name_of(place, player.id), self._rivals.get(player.person)
        facts = {
            Presence.HERE: running_score(rival.verdicts if rival else Counter()),
            Presence.AWAY: _("A computer has their seat"),
            Presence.GONE: _("Left the table"),
        }
        may_hand_over = deeds.may_hand_over(place.table, player)
        hand_over = button(_("Hand to a computer"), partial(self._ask_to_hand_over, place, player))
        return el(
            "li",
            badge(name.emblem),
            el("div", el("b", person(name.label)), el("p.muted", facts[player.presence])),
            hand_over if may_hand_over else None,
            key=player.id,
        )

    def _ask_to_hand_over(self, place: Place, absent: Player) -> None:
        self._context.dialogs.ask(
            _("Hand {name}’s seat to a computer?", name=name_of(place, absent.id).phrase),
            _("The round is dealt again if an opponent agrees, and they can take the seat back.")
            if deeds.needs_consent(place.table, absent)
            else _(
                "You play on with a new deal. If they come back, the game returns to this round."
            ),
            _("Hand it over"),
            lambda: self._opened.act(lambda table: deeds.hand_over(table, absent.id)),
        )


def way_out(place: Place) -> str:
    if place.table.is_dealt or place.me is None:
        return _("Remove table")
    return _("Cancel table") if place.player == place.table.terms.host else _("Leave table")


def _item(symbol: str, label: str, click: Click) -> Node:
    return button([icon(symbol), label], click)
