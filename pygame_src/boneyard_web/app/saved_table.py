"""The usual table: a game that is dealt and saved on this device, and counts."""

from boneyard.core.phrases import phrase
from boneyard_web.app.resuming import readdress, resume_for
from boneyard_web.app.seat_changes import PLAYERS, SeatChanges
from boneyard_web.play.contest import Contest, Setup
from boneyard_web.play.events import GivenUp
from boneyard_web.play.keeper import Keeper
from boneyard_web.ports import Cancel
from boneyard_web.screens.context import Context
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts
from boneyard_web.ui.markup import Click

_FAIRNESS = phrase(
    "The tiles were shuffled and sealed before the first move. "
    "The computer sees only what a player in its seat would."
)


class _SavedKeeper(Keeper):
    def __init__(self, context: Context, contest: Contest) -> None:
        super().__init__(contest)
        self._context = context

    def keep(self, contest: Contest) -> bool:
        if is_saved := self._context.saves.shelf.save(contest):
            self.contest = contest
            readdress(self._context, contest)
        return is_saved

    def when_kept(self, then: Click) -> Cancel:
        return self._context.saves.store.when_saved(then)

    def reread(self) -> bool:
        if followed := self._context.saves.shelf.follow(self.contest):
            self.contest = followed
            readdress(self._context, followed)
        return True


class SavedTable(TableKind):
    is_stored = True

    def __init__(self, context: Context, contest: Contest) -> None:
        self._keeper = _SavedKeeper(context, contest)
        super().__init__(context, self._keeper)

    def parts(self) -> Parts:
        lookout = self.context.posted_lookout
        waiting = lookout.banner() if lookout else None
        return Parts(banner=waiting, players=PLAYERS, fairness=_FAIRNESS, may_quit=True)

    def give_up(self, then: Click) -> None:
        if self.game.is_over:
            then()
        else:
            self.dealer.take(GivenUp(), then)

    def deal_again(self) -> None:
        if self.game.is_over:
            self._sit_down(self.context.saves.plans.next_setup(self.game.view.rules))
        else:
            self.dealer.take(self._keeper.contest.next_deal())

    def open_players(self) -> None:
        SeatChanges(self, self._keeper, self._sit_down).open()

    def _sit_down(self, setup: Setup) -> None:
        rules = self.game.view.rules
        if theirs := resume_for(self.context, rules, setup):
            self._keeper.contest = theirs
            self.dealer.hear()
        else:
            self.dealer.begin(Contest.dealt(rules, setup))
