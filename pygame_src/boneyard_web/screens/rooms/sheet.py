"""The sheet for all that can be done with a room, and the questions that it asks."""

from functools import partial

from boneyard_web.rooms.entries import MAX_TITLE, Charter, Game
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.rooms.register import MOST_REMOVALS, Member
from boneyard_web.rooms.wording import fault_in_name
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends import waking
from boneyard_web.screens.friends.relay_panel import relay_rows
from boneyard_web.screens.rooms import inviting
from boneyard_web.screens.rooms.door import privacy
from boneyard_web.screens.rooms.games import game_buttons
from boneyard_web.screens.rooms.making import fault_in_title
from boneyard_web.ui.dialogs import Dialog
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.names import MAX_NAME, fold, tidy
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, disclosure, field, icon, person


def waking_switch(context: Context, opened: OpenRoom) -> Child:
    """Asking to be told of one's turn is not asking to be told of every table."""

    def toggle() -> None:
        opened.ledger.change(lambda room: room._replace(wants_waking=not is_on))
        if not waking.is_notified(context):
            first = _("Copy your private link. It lets anyone be you, so give it to nobody.")
            last = _("In the room, turn on Notify me of new tables.")
            link = partial(opened.link, is_private=True)
            waking.turn_on(context, waking.Carrying(link, first, last))

    is_on = opened.room.wants_waking and waking.is_notified(context)
    return waking.notifying_switch(context, _("Notify me of new tables"), is_on, toggle)


class RoomSheet:
    def __init__(self, context: Context, opened: OpenRoom) -> None:
        self._context, self._opened = context, opened
        self._typed: dict[str, str] = {}

    def open(self) -> None:
        self._typed = {}
        self._context.dialogs.current = Dialog(
            _("This room"), self._render, "sheet.this-table", self._settle
        )

    def _render(self) -> Child:
        context, opened, room = self._context, self._opened, self._opened.room
        if not (room.me and (charter := room.register.charter)):
            return None
        name = self._field("name", _("Your name"), room.me.name, MAX_NAME)
        title = self._field("title", _("The room’s name"), room.title, MAX_TITLE)
        makers = (
            self._item("options", _("Change the usual game"), partial(self._choose_game, charter)),
            self._item("people", _("Remove a member"), self._choose_member),
            self._item("history", _("Change the link"), self._ask_to_change_link),
        )
        return [
            name,
            title if room.is_maker else None,
            el("p.error", self._fault() or None, role="alert"),
            el(
                "div.items",
                self._item(
                    "qr", _("Link to this room"), partial(inviting.show_link, context, opened)
                ),
                self._item(
                    "phone",
                    _("Use on another device"),
                    partial(inviting.show_private_link, context, opened),
                ),
                makers if room.is_maker else None,
                self._item("close", _("Leave the room"), self._ask_to_leave),
            ),
            el("div.folded", disclosure(_("Relays"), self._relays(), el("p.muted", privacy()))),
        ]

    def _relays(self) -> Child:
        way = self._opened.porter.way
        return relay_rows(
            way.reports, lambda relay: bool(relay in way.supplies and way.supplies[relay].held)
        )

    def _field(self, answer: str, label: str, known: str, longest: int) -> Node:
        change = partial(self._typed.__setitem__, answer)
        text = self._typed.get(answer, known)
        return field(label, el("input", value=text, change=change, maxlength=longest, dir="auto"))

    def _item(self, symbol: str, label: str, then: Click) -> Node:
        def click() -> None:
            self._context.dialogs.close()
            then()

        return button([icon(symbol), label], click)

    def _fault(self) -> str:
        name, title = self._typed.get("name"), self._typed.get("title")
        faults = [
            "" if name is None else fault_in_name(self._opened.room, tidy(name)),
            "" if title is None else fault_in_title(tidy(title)),
        ]
        return " ".join(filter(None, faults))

    def _settle(self) -> None:
        """As the sheet closes, or every letter would be a message."""
        opened, charter = self._opened, self._opened.room.register.charter
        name, title = (tidy(self._typed.get(answer, "")) for answer in ("name", "title"))
        if not fault_in_name(opened.room, name):
            opened.rename(name)
        if charter and not fault_in_title(title) and title != charter.title:
            opened.write_charter(title, charter.game)

    def _choose_game(self, charter: Charter) -> None:
        def choose(game: Game) -> None:
            self._opened.write_charter(self._opened.room.title, game)

        games = game_buttons(self._context, charter.game, _("Save"), choose)
        self._context.dialogs.open(_("Its usual game"), lambda: games)

    def _choose_member(self) -> None:
        room = self._opened.room
        others = (each for each in room.register.members.values() if each.id != room.member)
        rows = [
            button(person(each.name), partial(self._ask_to_remove, each), key=each.id)
            for each in sorted(others, key=lambda each: fold(each.name))
        ]
        body = el("div.items", rows) if rows else el("p", _("Nobody else has joined yet."))
        if len(room.register.removed) >= MOST_REMOVALS:
            body = el(
                "p", _("A room can remove {most} members. Make a new one.", most=MOST_REMOVALS)
            )
        self._context.dialogs.open(_("Remove a member"), lambda: body)

    def _ask_to_remove(self, member: Member) -> None:
        self._context.dialogs.ask(
            _("Remove {name}?", name=member.name),
            _(
                "They will read nothing new, and they go from the standings. The link changes. "
                "The others stay in the room, and need no new one."
            ),
            _("Remove"),
            partial(self._change_link, member.id),
        )

    def _ask_to_change_link(self) -> None:
        cost = _("The old link will let nobody in. Members stay, and need no new one.")
        self._context.dialogs.ask(_("Change the link?"), cost, _("Change it"), self._change_link)

    def _change_link(self, *removed: str) -> None:
        if self._opened.change_link(*removed):
            self._context.dialogs.notify(_("The room has a new link."))
        else:
            words = _("That needs a relay, so that no new member is shut out. Try again online.")
            self._context.dialogs.tell(_("That cannot be done now"), words)

    def _ask_to_leave(self) -> None:
        def leave() -> None:
            self._opened.leave()
            self._context.host.go("")

        cost = _("Its results and messages go from this device. Your own games stay in History.")
        if self._opened.room.is_maker:
            cost += " " + _("Nobody will be able to remove a member, or change the link.")
        self._context.dialogs.ask(_("Leave the room?"), cost, _("Leave"), leave)
