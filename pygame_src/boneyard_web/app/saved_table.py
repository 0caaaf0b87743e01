"""The usual table: a game that is dealt and saved on this device, and counts."""

from collections.abc import Callable
from functools import partial

from boneyard.core.phrases import phrase
from boneyard_web.app.resuming import readdress, resume_for
from boneyard_web.app.seat_changes import PLAYERS, SeatChanges
from boneyard_web.play.contest import Contest, Setup
from boneyard_web.play.dealer import Change
from boneyard_web.play.events import GivenUp
from boneyard_web.play.keeper import Keeper
from boneyard_web.ports import Cancel
from boneyard_web.screens import rating_change, rematch
from boneyard_web.screens.context import Context
from boneyard_web.screens.summary import inquest
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts, WayBack
from boneyard_web.ui.markup import Click
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import button

SUMMARY = "summary-"  # in a route, before the id of a match
_CHEER_MS = 800  # the start of a result's show, which nothing should hold up
_FAIRNESS = phrase(
    "The tiles were shuffled and sealed before the first move. "
    "The computer sees only what a player in its seat would."
)


def has_summary(contest: Contest) -> bool:
    """It is a match, and has been played out."""
    return contest.match.target is not None and contest.match.is_over


def summary_route(contest: Contest) -> str:
    return f"{contest.terms.game}={SUMMARY}{contest.id}"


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

    def __init__(
        self, context: Context, contest: Contest, sum_up: Callable[[Contest], None]
    ) -> None:
        self._keeper, self._sum_up = _SavedKeeper(context, contest), sum_up
        self._stop_coach: Cancel = tuple
        super().__init__(context, self._keeper)

    def parts(self) -> Parts:
        lookout = self.context.posted_lookout
        waiting = lookout.banner() if lookout else None
        parts = Parts(banner=waiting, players=PLAYERS, fairness=_FAIRNESS, may_quit=True)
        contest = self._keeper.contest
        if not self.game.is_over:
            return parts
        if has_summary(contest):
            sum_up: Click = partial(self._sum_up, contest)
            if self.context.came_from == (route := summary_route(contest)):
                # In this entry's place, the summary would be in the tab's history twice running.
                sum_up = partial(self.context.host.go, route)
                parts = parts._replace(way_back=WayBack(route, phrase("Back")))
            onward = button(_("Summary"), sum_up, style="primary", data_rest=True)
            return parts._replace(onward=onward)
        saves = self.context.saves
        if contest.match.target:
            again = rematch.play_again_button(rematch.rematch_of(saves, contest), self._play_again)
            parts = parts._replace(onward=again)
        return parts._replace(rating=rating_change.rating_change(saves, contest))

    def give_up(self, then: Click) -> None:
        def tell_and_go_on() -> None:
            words = rating_change.change_in_words(self.context.saves, self._keeper.contest)
            then()
            if words:
                self.context.dialogs.notify(words)

        if self.game.is_over:
            then()
        else:
            self.dealer.take(GivenUp(), tell_and_go_on)

    def deal_again(self) -> None:
        if self.game.is_over:
            self._sit_down(self.context.saves.plans.next_setup(self.game.view.rules))
        else:
            self.dealer.take(self._keeper.contest.next_deal())

    def open_players(self) -> None:
        SeatChanges(self, self._keeper, self._sit_down).open()

    def changed(self, change: Change) -> None:
        """While a round's result is looked at, the coach gets ahead with the match's summary."""
        self._stop_coach()
        game = self.game
        has_ended = change is Change.MOVE and game.view.outcome
        if has_ended and game.setup.target and game.is_against_computers:
            self._stop_coach = self.context.host.later(_CHEER_MS, self._start_coach)

    def translate(self) -> None:
        self._stop_coach()

    def leave(self) -> None:
        super().leave()
        self._stop_coach()

    def _start_coach(self) -> None:
        self._stop_coach = inquest.Inquest(self.context, self._keeper.contest).stop

    def _play_again(self, setup: Setup) -> None:
        self.context.saves.plans.plan(self.game.view.rules, setup)
        self._sit_down(setup)

    def _sit_down(self, setup: Setup) -> None:
        rules = self.game.view.rules
        if theirs := resume_for(self.context, rules, setup):
            self._keeper.contest = theirs
            self.dealer.hear()
        else:
            self.dealer.begin(Contest.dealt(rules, setup))
