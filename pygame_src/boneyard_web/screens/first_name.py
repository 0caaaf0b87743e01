"""A guest who gives their name is the same person, and keeps all that they have done."""

from boneyard_web.daily import attempts
from boneyard_web.daily import handover as daily_handover
from boneyard_web.play.contest import GAMES, Setup, people_in
from boneyard_web.play.reseating import is_first_name
from boneyard_web.screens.context import Context
from boneyard_web.storage import handover, history, solved
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, same, shown
from boneyard_web.ui.text import _


class FirstName:
    """Which of the names in a set-up form is the guest's. It is made as the form is opened."""

    def __init__(self, saves: Saves, before: Setup) -> None:
        self._saves, self._old = saves, before.seats[people_in(before.seats)[0]].name
        self._has_played = not saves.options.player and _guest_has_played(saves)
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


def guest_has_anything(saves: Saves) -> bool:
    """A deal counts too. It reads storage, so it is not for rendering."""
    return any(saves.games.waiting(game, GUEST) for game in GAMES) or _guest_has_played(saves)


def _guest_has_played(saves: Saves) -> bool:
    moved = (stored.saved.moved for game in GAMES for stored in saves.games.of(game, GUEST))
    if GUEST in saves.results.players or any(moved):
        return True
    return bool(
        attempts.days_tried(saves, GUEST)
        or solved.solved_by(saves, GUEST)
        or any(each.seat_of(GUEST) is not None for each in history.recall(saves.store).values())
    )


def name_guest(context: Context, name: str) -> None:
    saves = context.saves
    player_id = saves.roster.id(name)
    saves.preferences.change(player=name)
    handover.hand_over(saves, player_id)
    daily_handover.hand_over_attempts(saves.store, player_id)
    if context.has_messages:
        context.messages.hand_over()
    if context.followed_tables:
        context.followed_tables.hand_over()
    saves.plans.choose_player(name)
