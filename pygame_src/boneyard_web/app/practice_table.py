"""A deal from a link or a review. It counts for nothing, and only the address keeps it."""

from boneyard.core.phrases import phrase
from boneyard_web.app.seat_changes import PLAYERS
from boneyard_web.play.contest import Contest, Setup, slug
from boneyard_web.play.dealer import Change
from boneyard_web.play.keeper import Keeper
from boneyard_web.screens.context import Context
from boneyard_web.screens.setup.form import SetupForm
from boneyard_web.screens.table.kind import TableKind
from boneyard_web.screens.table.parts import Parts, WayBack
from boneyard_web.screens.table.screen import Table
from boneyard_web.sharing.links import deal_route, read_route, seat_of
from boneyard_web.ui.text import _


def open_practice_table(context: Context, route: str) -> Table:
    played, seat = read_route(route), 0 if route.startswith("play") else seat_of(route)
    levels = (other.level for other in context.saves.plans.next_setup(played.rules).seats)
    contest = Contest.for_practice(played, seat, next(filter(None, levels), "medium"))
    before = context.came_from or ""
    is_retry = before.startswith("review") and context.reviews.notes(before).is_being_retried
    way_back = WayBack(before, phrase("Back to the review")) if is_retry else WayBack()
    return Table(PracticeTable(context, contest, way_back))


class PracticeTable(TableKind):
    def __init__(self, context: Context, contest: Contest, way_back: WayBack) -> None:
        self._keeper, self._way_back = Keeper(contest), way_back
        super().__init__(context, self._keeper)

    def parts(self) -> Parts:
        return Parts(label=_("Practice"), way_back=self._way_back, players=PLAYERS, may_quit=True)

    def deal_again(self) -> None:
        self.context.host.go(slug(self.game.view.rules))

    def open_players(self) -> None:
        def reseat(setup: Setup) -> None:
            """The deal is no secret, so it stays whoever sits where."""
            self.context.dialogs.close()
            self.dealer.begin(self._keeper.contest.reseated(setup))

        rules, setup = self.game.view.rules, self.game.setup
        form = SetupForm(self.context, rules, setup, reseat, None, has_fixed_size=True)
        form.open_as_dialog(lambda _setup: _("Changes apply to this deal."))

    def changed(self, change: Change) -> None:
        if change is Change.MOVE:
            self.context.rename(deal_route(self._keeper.contest.round, self.game.view.seat))
