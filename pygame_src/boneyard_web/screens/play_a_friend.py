"""Where a player invites friends to a game, and finds all their tables."""

from functools import partial

from boneyard_web.database.reading import Reading
from boneyard_web.friends import KIND
from boneyard_web.friends.place import Place
from boneyard_web.friends.shelving import is_in_progress
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.again import PlayAgain
from boneyard_web.screens.friends.cards import table_card
from boneyard_web.screens.friends.game_choice import game_choice
from boneyard_web.screens.invited import invitations_to_answer
from boneyard_web.screens.rooms import cards as room_cards
from boneyard_web.screens.rooms import making
from boneyard_web.screens.screen import Screen
from boneyard_web.sharing.pasted import room_route_in, table_route_in
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button, field, page

_TABLES_AT_A_TIME = 12


class Friends(Screen):
    name = "friends"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tables = Reading[tuple[list[Place], bool]](context.host, ([], False))
        self._most = _TABLES_AT_A_TIME
        self._invitations: list[Node] = []
        self._rooms: list[Node] = []
        self._again = PlayAgain(context)
        self._link = self._problem = ""

    @property
    def title(self) -> str:
        return _("Play a friend")

    @property
    def is_busy(self) -> bool:
        return self._tables.is_awaited

    def refresh(self) -> None:
        saves = self.context.saves
        basis = saves.options.player, self._most, saves.store.version(KIND)
        self._tables.keep_up(basis, partial(self.context.tables.latest, self._most))
        self._invitations = invitations_to_answer(self.context)
        self._rooms = room_cards.room_cards(self.context) if self.context.has_rooms else []
        self._again.refresh()

    def render(self) -> Child:
        """What waits for the player comes first, and what is over comes after the games."""
        tables, has_more = self._tables.value
        has_messages = self.context.has_messages
        waiting = [each for each in tables if is_in_progress(each, has_messages=has_messages)]
        over = [each for each in tables if not is_in_progress(each, has_messages=has_messages)]
        more = button(_("Show more"), partial(self._show_more, len(over)), style="quiet")
        inviting = el(
            "section.card",
            el("h2", _("Choose a game, and invite")),
            el("p.muted", _("You get a link to send. Play live or over days, with no account.")),
            game_choice(self.context, self.context.invite),
            key="games",
        )
        return page(
            self.title,
            _section("invitations", _("Invitations"), self._invitations),
            _section("waiting", _("Your tables"), self._cards(waiting)),
            self._again.render(),
            self._rooms_card(),
            inviting,
            _section("over", _("Finished tables"), self._cards(over), more if has_more else None),
            self._opener(),
        )

    def _rooms_card(self) -> Child:
        def make() -> None:
            making.Making(self.context).open()

        if not self.context.host.relays:
            return None
        about = el("p.muted", _("For a family or a club: one link that lasts, with standings."))
        heading = el("h2", _("Your rooms") if self._rooms else _("A room of your own"))
        body = el("div.table-cards", self._rooms) if self._rooms else about
        return el("section.card", heading, body, button(_("Make a room"), make), key="rooms")

    def _cards(self, places: list[Place]) -> list[Node]:
        return [table_card(self.context, place) for place in places]

    def _show_more(self, shown: int) -> None:
        self.context.host.focus(f"[data-tables=over] > :nth-child({shown + 1}) > *")
        self._most += _TABLES_AT_A_TIME

    def _opener(self) -> Node:
        """An installed app has no address bar."""
        link = el(
            "input", value=self._link, change=self._type, inputmode="url", autocapitalize="off"
        )
        return el(
            "section.card",
            el("h2", _("Open a friend’s link")),
            el(
                "form.row.opener",
                field(_("Paste it here"), link),
                el("button", _("Open"), type="submit"),
                submit=self._open,
            ),
            el("p.error", self._problem or None, role="alert"),
            key="opener",
        )

    def _type(self, text: str) -> None:
        self._link, self._problem = text, ""

    def _open(self) -> None:
        if route := table_route_in(self._link) or room_route_in(self._link):
            self.context.host.go(route)
        else:
            self._problem = _(
                "That is not a link to a table or a room, which has #table= or #room= in it."
            )


def _section(name: str, heading: str, cards: list[Node], more: Child = None) -> Child:
    listed = el("div.table-cards", cards, data_tables=name)
    return el("section.card", el("h2", heading), listed, more, key=name) if cards or more else None
