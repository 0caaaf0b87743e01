"""What a room shows to someone who is not a member of it: yet, or any more."""

from boneyard.core.phrases import listed
from boneyard.core.refusals import RefusalError
from boneyard_web.friends import joining
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.rooms.register import MOST_MEMBERS
from boneyard_web.rooms.wording import fault_in_name, game_in_words, name_of
from boneyard_web.screens.context import Context
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.names import MAX_NAME, tidy
from boneyard_web.ui.text import _, ngettext, sentence
from boneyard_web.ui.widgets import button, field

_MOST_NAMED = 6


class Door:
    def __init__(self, context: Context, opened: OpenRoom) -> None:
        self._context, self._opened = context, opened
        self._name, self._fault = joining.usual_name(context.saves), ""

    def render(self) -> Node:
        room, porter = self._opened.room, self._opened.porter
        if room.is_shut_out:
            return self._shut_out()
        if room.register.charter and (porter.is_current or porter.has_no_relay):
            return self._invitation()
        if porter.has_no_relay:
            return _card(_("No relay can be reached"), _("Boneyard keeps trying while you wait."))
        if porter.is_current:
            words = _("Ask a member to open the room. This page goes on by itself when they do.")
            return _card(_("Nobody has been in this room lately"), words)
        return _card(_("Looking for the room…"), "")

    def _shut_out(self) -> Node:
        def ask() -> None:
            cost = _(
                "Its results and messages go from this device. Your own games stay in History."
            )
            self._context.dialogs.ask(_("Forget this room?"), cost, _("Forget it"), forget)

        def forget() -> None:
            self._opened.forget()
            self._context.host.go("")

        is_kept = self._opened.room.key
        words = (
            _("You are no longer in this room. To come back, ask a member for its new link.")
            if is_kept
            else _("Ask a member for the new one.")
        )
        forgetter = el("div.buttons", button(_("Forget this room"), ask)) if is_kept else None
        return _card(_("The room’s link has changed"), words, forgetter)

    def _invitation(self) -> Node:
        room = self._opened.room
        members, charter = room.register.members, room.register.charter
        if len(members) >= MOST_MEMBERS:
            return _card(
                _("This room is full"), _("A room takes {most} members.", most=MOST_MEMBERS)
            )
        names = sorted(name_of(room, member).label for member in members)
        who = _("Members: {names}", names=listed(names)) if 0 < len(names) <= _MOST_NAMED else ""
        name = el(
            "input",
            value=self._name,
            change=self._type,
            maxlength=MAX_NAME,
            autocomplete="nickname",
            dir="auto",
        )
        form = el(
            "form.stack",
            el("p.muted", game_in_words(charter.game)) if charter else None,
            field(_("Your name"), name),
            el("p.error", self._fault or None, role="alert"),
            el("button.primary", _("Join the room"), type="submit"),
            el("p.muted.small", privacy()),
            submit=self._join,
        )
        count = ngettext("{count} member", "{count} members", len(members))
        return _card(_("You are invited to {room}", room=room.title), who or count, form)

    def _type(self, name: str) -> None:
        self._name, self._fault = name, ""

    def _join(self) -> None:
        context, room, name = self._context, self._opened.room, tidy(self._name)
        try:
            context.rooms.check_room(room.id)
            self._fault = fault_in_name(room, name)
        except RefusalError as refusal:
            self._fault = sentence(refusal.reason)
        if not (self._fault or room.me):
            self._opened.join(name)
            joining.remember_name(context.saves, name)
            context.host.keep_storage()


def privacy() -> str:
    return _(
        "Whoever has the room’s link can read it. The servers that carry it see your network "
        "address, but no name, message or result."
    )


def _card(heading: str, words: str, more: Child = None) -> Node:
    told = el("div.stack", el("h2", heading), el("p", words or None), role="status")
    return el("section.card.door", told, more, key="door")
