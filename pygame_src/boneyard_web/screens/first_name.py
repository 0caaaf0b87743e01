"""A guest who gives their name is the same person, and keeps all that they have done."""

from boneyard_web.belongings.guest import guest_has_played
from boneyard_web.play.contest import Setup, people_in
from boneyard_web.play.reseating import is_first_name
from boneyard_web.screens.context import Context
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, same, shown
from boneyard_web.ui.text import _


class FirstName:
    """Which of the names in a set-up form is the guest's. It is made as the form is opened."""

    def __init__(self, saves: Saves, before: Setup) -> None:
        self._saves, self._old = saves, before.seats[people_in(before.seats)[0]].name
        self._has_played = not saves.options.player and guest_has_played(saves)
        self._answer: str | None = None

    def asked_among(self, setup: Setup) -> list[str]:
        """The names that may be the guest's, if only the guest can say. It cannot be undone."""
        first, *others = names = [setup.seats[seat].name for seat in people_in(setup.seats)]
        if not (self._has_played and others) or same(first, GUEST):
            return []
        return list(filter(self._is_new, names))

    def answer(self, name: str) -> None:
        """Empty for none of them."""
        self._answer = name

    def given_in(self, setup: Setup) -> str | None:
        """Empty if the guest gives no name, and None until they have answered."""
        if names := self.asked_among(setup):
            return self._answer if self._answer in ("", *names) else None
        first = setup.seats[people_in(setup.seats)[0]].name
        return first if self._is_new(first) else ""

    def in_words(self, setup: Setup) -> str:
        if not (self._has_played and (name := self.given_in(setup))):
            return ""
        return _("You keep your games and scores, as {name}.", name=shown(name))

    def _is_new(self, name: str) -> bool:
        saves = self._saves
        return not saves.options.player and is_first_name(
            self._old, name, saves.household.players()
        )


def name_guest(context: Context, name: str) -> None:
    saves = context.saves
    with saves.store.together():
        saves.roster.rename(GUEST, name)
        saves.plans.choose_player(name)
        if context.has_messages:
            context.messages.part_from_guest()
