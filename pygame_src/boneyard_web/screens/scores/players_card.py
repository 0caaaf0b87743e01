"""Choosing who is playing, and adding, renaming or removing a player."""

from functools import partial

from boneyard_web.belongings import removal
from boneyard_web.belongings.guest import guest_has_anything
from boneyard_web.database.pace import Pace
from boneyard_web.play.reseating import is_first_name
from boneyard_web.screens.context import Context
from boneyard_web.screens.first_name import name_guest
from boneyard_web.screens.working import Working
from boneyard_web.ui.markup import Click, Node, aria, el
from boneyard_web.ui.names import GUEST, REMOVED, fault_in, same, shown, tidy
from boneyard_web.ui.text import _, ngettext, with_markup
from boneyard_web.ui.widgets import button, field, icon, number, person


def _readdress(context: Context, name: str, new_name: str) -> None:
    if context.has_messages:
        context.messages.readdress(name, new_name)


class PlayersCard:
    def __init__(self, context: Context, chosen: Click) -> None:
        self._context, self._chosen = context, chosen
        self._working = Working(context)
        self._new_name = ""
        self._problem = ""

    def render(self) -> Node:
        saves = self._context.saves
        playing = saves.options.player or GUEST

        def chip(name: str) -> Node:
            chosen = name == playing
            label = [icon("check") if chosen else None, person(name)]
            return button(label, lambda: self._choose(name), key=name, aria_pressed=aria(chosen))

        name = el(
            "input",
            value=self._new_name,
            change=self._type,
            aria_label=_("New player's name"),
            placeholder=_("New player"),
            autocomplete="off",
            dir="auto",
        )
        rename = RenameDialog(self._context, playing).open
        changes = (
            button(_("Rename"), rename, aria_label=_("Rename {name}", name=playing)),
            button(
                _("Remove"),
                lambda: self._ask_to_remove(playing),
                aria_label=_("Remove {name}", name=playing),
            ),
        )
        return el(
            "section.card.players",
            el("h2", _("Who is playing?")),
            el("div.chips", map(chip, [GUEST, *saves.household.players()])),
            None if playing == GUEST else el("div.buttons", changes),
            el(
                "form.row",
                name,
                el("button", icon("plus"), _("Add"), type="submit"),
                submit=self._add,
                key="add",
            ),
            el("p.error", self._problem or None, role="alert", key="problem"),
            el("p.muted", _("Each player has their own scores and games in progress."), key="note"),
        )

    def _type(self, name: str) -> None:
        self._new_name, self._problem = name, ""

    def _add(self) -> None:
        saves, name = self._context.saves, tidy(self._new_name)
        self._problem = fault_in(name)
        if self._problem:
            return
        if is_first_name(
            saves.options.player, name, saves.household.players()
        ) and guest_has_anything(saves):
            self._ask_if_guest(name)
        else:
            self._added(name)

    def _ask_if_guest(self, name: str) -> None:
        """Here the guest may be giving their own name, or adding someone else."""
        dialogs = self._context.dialogs

        def take_name() -> None:
            name_guest(self._context, name)
            self._added(name)

        def add_another() -> None:
            dialogs.close()
            self._added(name)

        dialogs.ask(
            _("Is {name} your name?", name=name),
            _("If it is, you keep the games and scores that you have as Guest."),
            _("Yes, it is"),
            take_name,
            button(_("Someone else"), add_another),
        )

    def _added(self, name: str) -> None:
        self._new_name = ""
        self._choose(name)

    def _choose(self, name: str) -> None:
        self._context.saves.plans.choose_player(name)
        self._chosen()

    def _ask_to_remove(self, name: str) -> None:
        saves = self._context.saves

        async def remove(pace: Pace) -> None:
            _readdress(self._context, name, REMOVED)
            await removal.remove_player(saves, name, pace)
            self._context.host.focus(".chips button")  # the button has gone

        removes = ngettext(
            "This removes {name}, with {count} result, a Hi-Score of {score} "
            "and their own games in progress.",
            "This removes {name}, with {count} results, a Hi-Score of {score} "
            "and their own games in progress.",
            saves.household.score(name).played,
            name=name,
            score=number(saves.household.hi_score(name)),
        )
        also = _("Their history, daily deals, practice and scores against friends go too.")
        warning = " ".join([removes, also, _("Games with other people stay.")])
        start = partial(self._working.start, _("Removing…"), remove, can_stop=False)
        self._context.dialogs.ask(_("Remove this player?"), warning, _("Remove"), start)


class RenameDialog:
    def __init__(self, context: Context, player: str) -> None:
        self._context, self._player = context, player
        self._typed = player
        self._problem = ""

    def open(self) -> None:
        self._context.dialogs.open(_("Rename player"), self._render)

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
            button(_("Cancel"), self._context.dialogs.close),
            el("button.primary", _("Rename"), type="submit"),
        )
        return el(
            "form.stack",
            field(with_markup(_("New name for {name}"), name=person(self._player)), name),
            el("p.error", self._problem, role="alert") if self._problem else None,
            el("div.buttons", answers, key="buttons"),
            submit=self._rename,
        )

    def _type(self, name: str) -> None:
        self._typed, self._problem = name, ""

    def _rename(self) -> None:
        saves, name = self._context.saves, tidy(self._typed)
        others = (
            other for other in (GUEST, *saves.household.players()) if not same(other, self._player)
        )
        taken = next((other for other in others if same(other, name)), "")
        self._problem = fault_in(name) or (
            taken and _("There is already a player called {name}.", name=shown(taken))
        )
        if not self._problem:
            _readdress(self._context, self._player, name)
            saves.roster.rename(self._player, name)
            self._context.dialogs.close()
