"""The form for a saved game's players and rules, and what comes of saving it."""

from collections.abc import Callable
from enum import Enum, auto

from boneyard.core.phrases import phrase
from boneyard_web.app.resuming import about_waiting
from boneyard_web.play.contest import Contest, Setup, company, lone_player, slug
from boneyard_web.play.keeper import Keeper
from boneyard_web.play.reseating import keeps_deal, with_guest_named
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.first_name import FirstName, name_guest
from boneyard_web.screens.setup import form as setup_form
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.ui.names import fold
from boneyard_web.ui.text import _

PLAYERS = phrase("Players and rules")


class _Effect(Enum):
    """Of a change of setup at the table."""

    NAME_ONLY = auto()  # the guest gives their name, which holds at once
    NEXT_GAME = auto()
    SAME_DEAL = auto()
    NEW_DEAL = auto()  # in this one's place
    OTHER_PEOPLE = auto()  # they get a game of their own, and this one waits for its player


class SeatChanges:
    def __init__(self, kind: TableKind, keeper: Keeper, sit_down: Callable[[Setup], None]) -> None:
        self._kind, self._keeper, self._sit_down = kind, keeper, sit_down
        self._saves, self._rules = kind.context.saves, kind.game.view.rules
        self._planned = self._saves.plans.next_setup(self._rules)
        self._first_name = FirstName(self._saves, self._edited)

    def open(self) -> None:
        form = setup_form.SetupForm(
            self._kind.context, self._rules, self._edited, self._save, self._first_name
        )
        form.open_as_dialog(self._what_follows)

    @property
    def _edited(self) -> Setup:
        return self._kind.game.setup if _is_unplayed(self._kind.game) else self._planned

    def _what_follows(self, setup: Setup) -> str:
        return " ".join(filter(None, [self._first_name.in_words(setup), self._about_deal(setup)]))

    def _save(self, setup: Setup) -> None:
        context, dealer, game = self._kind.context, self._kind.dealer, self._kind.game
        context.dialogs.close()
        effect, opens_another = self._effect(setup), self._opens_another(setup)
        if name := self._guests_name(setup):
            name_guest(context, name)
            dealer.catch_up()
        self._saves.plans.plan(self._rules, setup)
        if effect is _Effect.NAME_ONLY:
            context.dialogs.notify(_("Now playing: {name}.", name=name))
        elif effect is _Effect.NEXT_GAME and game.setup.target:
            context.dialogs.notify(_("Saved for the next match."))
        elif effect is _Effect.NEXT_GAME:
            context.dialogs.notify(_("Saved for the next game."))
        elif effect is _Effect.SAME_DEAL:
            dealer.begin(self._keeper.contest.reseated(setup))
        elif effect is _Effect.OTHER_PEOPLE:
            self._sit_down(setup)
        elif opens_another:
            # Nobody has moved in it, and it costs nothing.
            self._kind.give_up(lambda: self._sit_down(setup))
        else:
            dealer.begin(Contest.dealt(self._rules, setup, game.id))

    def _guests_name(self, setup: Setup) -> str:
        return self._first_name.given_in(setup) or ""

    def _effect(self, setup: Setup) -> _Effect:
        game, before = self._kind.game, self._edited
        if name := self._guests_name(setup):
            before = before._replace(seats=with_guest_named(before.seats, name))
        if not _is_unplayed(game):
            return _Effect.NAME_ONLY if name and before == setup else _Effect.NEXT_GAME
        player = lone_player(before.seats)
        if player is not None and fold(player) not in company(setup.seats):
            return _Effect.OTHER_PEOPLE
        if keeps_deal(self._rules, before, setup, self._saves.household.players()):
            return _Effect.SAME_DEAL
        if not game.has_hi_score:
            return _Effect.NEW_DEAL
        # A new deal in its place would be a free way out of a poor hand.
        return _Effect.OTHER_PEOPLE if lone_player(setup.seats) is None else _Effect.NEXT_GAME

    def _about_deal(self, setup: Setup) -> str:
        game, effect = self._kind.game, self._effect(setup)
        if effect is _Effect.NAME_ONLY:
            return ""
        if effect is _Effect.NEXT_GAME and game.setup.target:
            return _("Changes apply to the next match.")
        if effect is _Effect.NEXT_GAME:
            return _("Changes apply to the next game.")
        if effect is _Effect.SAME_DEAL:
            return _("Changes apply to this deal.")
        if self._opens_another(setup):
            return about_waiting(self._rules, setup)
        if effect is _Effect.NEW_DEAL:
            return _("This deals again.")
        return _("This deals again, and this hand waits on the home screen.")

    def _opens_another(self, setup: Setup) -> bool:
        game = self._kind.game
        are_others = company(setup.seats) != company(game.setup.seats)
        waiting = self._saves.shelf.waiting_for(
            slug(self._rules), setup.seats, self._guests_name(setup)
        )
        return are_others and waiting not in (None, game.id)


def _is_unplayed(game: Snapshot) -> bool:
    """Until the player has moved, a change of setup applies at once."""
    return not (game.moved or game.is_over)
