"""Where a player invites friends to a game, and finds all their tables."""

from functools import partial

from boneyard.core.rules import AnyRules
from boneyard_web.database.reading import Reading
from boneyard_web.friends import KIND
from boneyard_web.friends.place import Place
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.context import Context
from boneyard_web.screens.friends.cards import table_card
from boneyard_web.screens.scores.rivals_card import rivals_card
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.setup.form import SetupForm
from boneyard_web.sharing.pasted import table_route_in
from boneyard_web.storage.rivals import Rival, rivals_of
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import button, field, page

_TABLES_AT_A_TIME = 12


class Friends(Screen):
    name = "friends"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tables = Reading[tuple[list[Place], bool]](context.host, ([], False))
        self._most = _TABLES_AT_A_TIME
        self._rivals: dict[str, Rival] = {}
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
        self._rivals = rivals_of(saves, saves.options.player)

    def render(self) -> Child:
        games = (button(say(rules.title), partial(self._choose, rules)) for rules in GAMES.values())
        inviting = el(
            "section.card",
            el("h2", _("Choose a game, and invite")),
            el("p.muted", _("You get a link to send. Play live or over days, with no account.")),
            el("div.game-choice", games),
        )
        return page(self.title, inviting, self._list(), rivals_card(self._rivals), self._opener())

    def _choose(self, rules: AnyRules) -> None:
        context, setup = self.context, self.context.saves.plans.next_setup(rules)
        if rules.is_classic:
            context.invite(rules, setup)
        else:
            form = SetupForm(
                context, rules, setup, partial(context.invite, rules), has_seating=False
            )
            context.dialogs.open(
                say(rules.title), lambda: form.render(_("Invite")), "wide.inviting"
            )

    def _list(self) -> Child:
        tables, has_more = self._tables.value
        if not tables:
            return None
        cards = (table_card(self.context, place) for place in tables)
        more = button(_("Show more"), self._show_more, style="quiet") if has_more else None
        return el("section.card", el("h2", _("Your tables")), el("div.table-cards", cards), more)

    def _show_more(self) -> None:
        self.context.host.focus(f".table-cards > :nth-child({len(self._tables.value[0]) + 1}) > *")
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
        )

    def _type(self, text: str) -> None:
        self._link, self._problem = text, ""

    def _open(self) -> None:
        if route := table_route_in(self._link):
            self.context.host.go(route)
        else:
            self._problem = _("That is not a link to a table, which has #table= in it.")
