"""The usual table: a game that is dealt and saved on this device, and counts."""

from collections.abc import Callable, Sequence
from typing import Self

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Contest, Seat, Setup, lone_player, slug
from boneyard_web.play.dealer import Change, Dealer
from boneyard_web.play.reseating import keeps_deal, reseated
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.context import Context
from boneyard_web.screens.home import Home
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table.screen import Table
from boneyard_web.ui.names import GUEST, shown
from boneyard_web.ui.text import _


def open_saved_table(
    context: Context, rules: AnyRules, show: Callable[[Screen], None], *, again: bool
) -> Screen:
    """Going back never deals: a game costs points to leave, so it must be asked for."""
    saves, kind = context.saves, SavedTable(context, rules)
    waiting = saves.load(slug(rules))
    returning = again or (context.came_from or "").startswith("review")
    if waiting and (returning or not waiting.is_over):
        return Table(context, Dealer(waiting, kind), kind)
    if again and context.came_from is not None and rules.target is None:
        context.rename("")
        return Home(context)

    def deal(setup: Setup) -> Table:
        dealer = Dealer(Contest.dealt(rules, setup), kind)
        # Saved at once, so that a reload is no way to a better hand.
        return Table(context, dealer, kind, dealer.change(lambda dealt: dealt))

    def start(setup: Setup) -> None:
        saves.plan(rules, setup)
        show(deal(setup))

    if rules.target is None:
        return deal(saves.next_setup(rules))

    from boneyard_web.screens.setup.screen import NewMatch  # late: the classic games need none

    return NewMatch(context, rules, saves.next_setup(rules), start)


class SavedTable:
    way_back = ""
    has_fixed_size = False

    def __init__(self, context: Context, rules: AnyRules) -> None:
        self._context, self._saves, self._rules = context, context.saves, rules

    @property
    def reseating(self) -> Self:
        return self

    def save(self, contest: Contest) -> bool:
        return self._saves.save(contest)

    def follow(self, contest: Contest) -> Contest | None:
        return self._saves.follow(contest)

    def moved(self, game: Snapshot) -> None:
        if game.view.outcome:
            self._context.persistence.round_ended(game.fingerprint)

    def setup_to_edit(self, game: Snapshot) -> Setup:
        return game.setup if _is_unplayed(game) else self._saves.next_setup(self._rules)

    def what_follows(self, game: Snapshot, setup: Setup) -> str:
        is_match, seats = game.setup.target is not None, setup.seats
        if not _is_unplayed(game) and is_match:
            return _("Changes apply to the next match.")
        if not _is_unplayed(game):
            return _("Changes apply to the next game.")
        if (name := self._who_resumes(game, seats)) is not None and is_match:
            return _("{name} has a match waiting, and this opens it.", name=shown(name or GUEST))
        if name is not None:
            return _("{name} has a game waiting, and this opens it.", name=shown(name or GUEST))
        if keeps_deal(self._rules, game.setup, setup):
            return _("Changes apply to this deal.")
        if self._rules.has_hi_score and lone_player(seats) is not None:
            return _("This deals again, and a win will add nothing to your Hi-Score.")
        return _("This deals again.")

    def reseat(self, dealer: Dealer, game: Snapshot, setup: Setup) -> Change:
        resumer = self._who_resumes(game, setup.seats)
        self._saves.plan(self._rules, setup)
        if not _is_unplayed(game):
            notice = (
                _("Saved for the next match.")
                if game.setup.target
                else _("Saved for the next game.")
            )
            self._context.dialogs.notify(notice)
            return Change.NONE
        if resumer is not None:
            return self._resume(dealer, resumer)
        return dealer.change(lambda contest: reseated(contest, setup))

    def give_up(self, dealer: Dealer, game: Snapshot) -> Change:
        return Change.NONE if game.is_over else dealer.change(Contest.given_up)

    def deal_again(self, dealer: Dealer, game: Snapshot) -> Change:
        if not game.is_over:
            return dealer.change(Contest.next_round)
        setup = self._saves.next_setup(self._rules)
        if (player := self._who_resumes(game, setup.seats)) is not None:
            return self._resume(dealer, player)
        return dealer.change(lambda _ended: Contest.dealt(self._rules, setup))

    def _who_resumes(self, game: Snapshot, seats: Sequence[Seat]) -> str | None:
        """The lone player in these seats, if they have another game to resume instead of a deal."""
        if (player := lone_player(seats)) is None:
            return None
        waiting = self._saves.waiting(slug(self._rules), player)
        return player if waiting and game.id not in waiting else None

    def _resume(self, dealer: Dealer, player: str) -> Change:
        self._saves.choose_player(player)
        if (waiting := self._saves.load(slug(self._rules))) is None:
            return Change.NONE
        is_match = waiting.match.target is not None
        notice = (
            _("This match was waiting for you.")
            if is_match
            else _("This game was waiting for you.")
        )
        self._context.dialogs.notify(notice)
        return dealer.take_over(waiting)


def _is_unplayed(game: Snapshot) -> bool:
    """Until the player has moved, a change of setup applies at once."""
    return not (game.moved or game.is_over)
