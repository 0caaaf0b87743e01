"""The dialog in which a room is made."""

from boneyard_web.friends import joining
from boneyard_web.play.contest import GAMES
from boneyard_web.rooms.entries import MAX_TITLE, Game
from boneyard_web.rooms.links import room_route
from boneyard_web.screens.context import Context
from boneyard_web.screens.rooms.games import ask_for_rules
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.names import MAX_NAME, fault_in, tidy
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import field, select


class Making:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._title, self._name, self._game = "", joining.usual_name(context.saves), "dominoes"
        self._fault = ""

    def open(self) -> None:
        self._context.dialogs.open(_("Make a room"), self._render, "sheet.making")

    def _render(self) -> Node:
        title = el(
            "input",
            value=self._title,
            change=lambda text: self._change("_title", text),
            maxlength=MAX_TITLE,
            placeholder=_("Sunday dominoes"),
            dir="auto",
        )
        name = el(
            "input",
            value=self._name,
            change=lambda text: self._change("_name", text),
            maxlength=MAX_NAME,
            autocomplete="nickname",
            dir="auto",
        )
        games = ((game, say(rules.title)) for game, rules in GAMES.items())
        submit = _("Make the room") if GAMES[self._game].is_classic else _("Next")
        return el(
            "form.stack",
            field(_("The room’s name"), title),
            field(_("Your name"), name),
            field(
                _("Its usual game"), select(games, self._game, lambda g: self._change("_game", g))
            ),
            el("p.error", self._fault or None, role="alert"),
            el("div.buttons", el("button.primary", submit, type="submit")),
            submit=self._submit,
        )

    def _change(self, answer: str, text: str) -> None:
        setattr(self, answer, text)
        self._fault = ""

    def _submit(self) -> None:
        self._fault = fault_in_title(tidy(self._title)) or fault_in(tidy(self._name))
        if not self._fault:
            ask_for_rules(self._context, None, _("Make the room"), self._make, GAMES[self._game])

    def _make(self, game: Game) -> None:
        context, title, name = self._context, tidy(self._title), tidy(self._name)

        async def make() -> None:
            opened = await context.rooms.make(title, game, name)
            joining.remember_name(context.saves, name)
            context.host.keep_storage()
            context.host.go(room_route(opened.room))

        context.run_or_tell(make(), _("The room cannot be made"))


def fault_in_title(title: str) -> str:
    if len(title) > MAX_TITLE:
        return _(
            "A name is at most {most} characters, and this has {length}.",
            most=MAX_TITLE,
            length=len(title),
        )
    return "" if title else _("Give the room a name.")
