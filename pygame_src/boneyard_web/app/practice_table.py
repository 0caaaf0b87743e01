"""A deal from a link or a review. It counts for nothing, and only the address keeps it."""

from typing import Self

from boneyard.core.match import Match
from boneyard.core.round import AnyRound
from boneyard_web.play.contest import Contest, Seat, Setup, slug
from boneyard_web.play.dealer import Change, Dealer
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.context import Context
from boneyard_web.screens.table.screen import Table
from boneyard_web.sharing.links import deal_route, read_route, seat_of
from boneyard_web.ui.text import _


def open_practice_table(context: Context, route: str) -> Table:
    played, seat = read_route(route), 0 if route.startswith("play") else seat_of(route)
    levels = (other.level for other in context.saves.plans.next_setup(played.rules).seats)
    computer = Seat(level=next(filter(None, levels), "medium"))
    seats = tuple(Seat() if n == seat else computer for n in range(played.rules.players))
    before = context.came_from or ""
    is_retry = before.startswith("review") and context.reviews.notes(before).is_being_retried
    kind = PracticeTable(context, played, way_back=before if is_retry else "")
    return Table(context, Dealer(Contest.of(Match(played), seats, practice=True), kind), kind)


class PracticeTable:
    has_fixed_size = True
    first_name = None

    def __init__(self, context: Context, played: AnyRound, way_back: str) -> None:
        self._context, self._saved, self.way_back = context, played, way_back

    @property
    def reseating(self) -> Self:
        return self

    def save(self, contest: Contest) -> bool:
        self._saved = contest.round
        return True

    def follow(self, _contest: Contest) -> None:
        return None

    def moved(self, game: Snapshot) -> None:
        self._context.rename(deal_route(self._saved, game.view.seat))

    def setup_to_edit(self, game: Snapshot) -> Setup:
        return game.setup

    def what_follows(self, _game: Snapshot, _setup: Setup) -> str:
        return _("Changes apply to this deal.")

    def reseat(self, dealer: Dealer, _game: Snapshot, setup: Setup) -> Change:
        """The deal is no secret, so it stays whoever sits where."""
        return dealer.change(lambda contest: contest.reseated(setup))

    def give_up(self, _dealer: Dealer, _game: Snapshot) -> Change:
        return Change.NONE

    def deal_again(self, _dealer: Dealer, game: Snapshot) -> Change:
        self._context.host.go(slug(game.view.rules))
        return Change.NONE
