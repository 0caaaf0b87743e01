"""Choosing who is playing, and adding, renaming or removing a player."""

from typing import TYPE_CHECKING

from boneyard_web.play.contest import GUEST
from boneyard_web.ui.markup import Click, Node, aria, el
from boneyard_web.ui.names import fault_in, same, tidy
from boneyard_web.ui.widgets import button, count, field, icon, number, person

if TYPE_CHECKING:
    from boneyard_web.app.shell import App


def _readdress(app: "App", name: str, new_name: str) -> None:
    if app.messages:
        app.messages.readdress(name, new_name)


class PlayersCard:
    def __init__(self, app: "App", chosen: Click) -> None:
        self._app, self._chosen = app, chosen
        self._new_name = ""
        self._problem = ""

    def render(self) -> Node:
        saves = self._app.saves
        playing = saves.options.player or GUEST

        def chip(name: str) -> Node:
            chosen = name == playing
            label = [icon("check") if chosen else None, person(name)]
            return button(label, lambda: self._choose(name), key=name, aria_pressed=aria(chosen))

        name = el(
            "input",
            value=self._new_name,
            change=self._type,
            aria_label="New player's name",
            placeholder="New player’s name",
            autocomplete="off",
            dir="auto",
        )
        rename = RenameDialog(self._app, playing).open
        changes = (
            button("Rename", rename, aria_label=f"Rename {playing}"),
            button("Remove", lambda: self._ask_to_remove(playing), aria_label=f"Remove {playing}"),
        )
        return el(
            "section.card.players",
            el("h2", "Who is playing?"),
            el("div.chips", map(chip, [GUEST, *saves.players()])),
            None if playing == GUEST else el("div.buttons", changes),
            el(
                "form.row",
                name,
                el("button", icon("plus"), "Add", type="submit"),
                submit=self._add,
                key="add",
            ),
            el("p.error", self._problem or None, role="alert", key="problem"),
            el("p.muted", "Each player has their own scores and games in progress.", key="note"),
        )

    def _type(self, name: str) -> None:
        self._new_name, self._problem = name, ""

    def _add(self) -> None:
        name = tidy(self._new_name)
        self._problem = fault_in(name)
        if not self._problem:
            self._choose(name)
            self._new_name = ""

    def _choose(self, name: str) -> None:
        self._app.saves.choose_player(name)
        self._chosen()

    def _ask_to_remove(self, name: str) -> None:
        saves = self._app.saves

        def remove() -> None:
            _readdress(self._app, name, "")
            saves.remove_player(name)
            self._app.host.focus(".chips button")  # the button has gone

        results = count(len(saves.results(name)), "result")
        warning = (
            f"This removes {name}, with {results}, a Hi-Score of {number(saves.hi_score(name))} "
            "and their own games in progress. Games with other people stay. "
            "Restoring a backup here will not bring them back."
        )
        self._app.ask("Remove this player?", warning, "Remove", remove)


class RenameDialog:
    def __init__(self, app: "App", player: str) -> None:
        self._app, self._player = app, player
        self._typed = player
        self._problem = ""

    def open(self) -> None:
        self._app.open_dialog("Rename player", self._render)

    def _render(self) -> Node:
        name = el(
            "input",
            value=self._typed,
            change=self._type,
            autocomplete="off",
            dir="auto",
            autofocus=True,
        )
        answers = (
            button("Cancel", self._app.close_dialog),
            el("button.primary", "Rename", type="submit"),
        )
        return el(
            "form.stack",
            field(["New name for ", person(self._player)], name),
            el("p.error", self._problem, role="alert") if self._problem else None,
            el("div.buttons", answers, key="buttons"),
            submit=self._rename,
        )

    def _type(self, name: str) -> None:
        self._typed, self._problem = name, ""

    def _rename(self) -> None:
        saves, name = self._app.saves, tidy(self._typed)
        others = (other for other in (GUEST, *saves.players()) if not same(other, self._player))
        taken = next((other for other in others if same(other, name)), "")
        self._problem = fault_in(name) or (taken and f"There is already a player called {taken}.")
        if not self._problem:
            _readdress(self._app, self._player, name)
            saves.rename_player(self._player, name)
            self._app.close_dialog()
