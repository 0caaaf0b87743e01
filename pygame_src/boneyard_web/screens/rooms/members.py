"""A room's members: who is here, who is playing, and whom to challenge."""

from functools import partial

from boneyard_web.rooms import notices
from boneyard_web.rooms.entries import Game, Phase
from boneyard_web.rooms.open_room import OpenRoom
from boneyard_web.rooms.register import Member
from boneyard_web.screens.context import Context
from boneyard_web.screens.rooms.inviting import show_link
from boneyard_web.screens.rooms.tables import ask_to_challenge
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.names import fold
from boneyard_web.ui.text import _, ngettext
from boneyard_web.ui.widgets import button, icon, person

_AT_FIRST = 8


class Members:
    def __init__(self, context: Context, opened: OpenRoom) -> None:
        self._context, self._opened = context, opened
        self._shows_all = False

    def render(self, usual: Game) -> Node:
        room, here = self._opened.room, self._opened.presence.here | {self._opened.room.member}
        members = sorted(
            room.register.members.values(),
            key=lambda each: (
                each.id != room.member,
                each.id not in here,
                fold(each.name),
                each.id,
            ),
        )
        shown = members if self._shows_all else members[:_AT_FIRST]
        live = notices.live(room, self._context.rooms.now())
        playing = {
            s.member for notice in live if notice.phase is Phase.PLAYING for s in notice.sitters
        }
        rows = (self._row(each, usual, each.id in here, each.id in playing) for each in shown)
        invite = button(
            [icon("plus"), _("Invite")], partial(show_link, self._context, self._opened)
        )
        more = button(_("Show all"), self._show_all, style="quiet")
        return el(
            "section.card",
            el(
                "header",
                el("h2", ngettext("{count} member", "{count} members", len(members))),
                invite,
            ),
            el("ul.friends.members", rows),
            more if len(shown) < len(members) else None,
            key="members",
        )

    def _show_all(self) -> None:
        self._shows_all = True
        self._context.host.focus(f".members > :nth-child({_AT_FIRST + 1}) button")

    def _row(self, member: Member, usual: Game, is_here: bool, is_playing: bool) -> Node:
        room = self._opened.room
        is_me = member.id == room.member
        facts = [
            _("You") if is_me else _("Here now") if is_here else "",
            _("At a table") if is_playing else "",
            _("Made the room") if member.id == room.id else "",
        ]
        challenge = button(
            _("Challenge"),
            partial(ask_to_challenge, self._context, self._opened, usual, member),
            aria_label=_("Challenge {name}", name=member.name),
        )
        told = el(
            "div", el("b", person(member.name)), el("p.muted", " · ".join(filter(None, facts)))
        )
        return el("li", told, None if is_me else challenge, key=member.id, data_here=is_here)
