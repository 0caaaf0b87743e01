"""A table for a deal that was made beforehand: a daily deal, a puzzle or a lesson."""

from abc import abstractmethod

from boneyard.core.match import Match
from boneyard.core.round import AnyRound
from boneyard_web.play.contest import Contest, Seat
from boneyard_web.play.dealer import Change, Dealer
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.context import Context
from boneyard_web.screens.table.screen import Table
from boneyard_web.screens.table.state import OwnParts
from boneyard_web.ui.markup import Node, el


def against(level: str, played: AnyRound, seat: int, name: str = "") -> Contest:
    seats = (Seat(name) if n == seat else Seat(level=level) for n in range(played.rules.players))
    return Contest.of(Match(played), tuple(seats), practice=True)


class Unsaved:
    """The `TableKind` of a set piece. It stores nothing, and to leave costs nothing."""

    way_back = ""
    reseating = None

    def __init__(self, context: Context, contest: Contest, onward: str) -> None:
        """`onward` is the route that stands for a new game."""
        self.context, self.contest, self.onward = context, contest, onward

    def save(self, contest: Contest) -> bool:
        self.contest = contest
        return True

    def follow(self, _contest: Contest) -> Contest | None:
        return None

    def moved(self, game: Snapshot) -> None:
        pass

    def give_up(self, _dealer: Dealer, _game: Snapshot) -> Change:
        return Change.NONE

    def deal_again(self, _dealer: Dealer, _game: Snapshot) -> Change:
        self.context.host.go(self.onward)
        return Change.NONE


class SetPiece(Table):
    def __init__(self, context: Context, kind: Unsaved) -> None:
        super().__init__(context, Dealer(kind.contest, kind), kind)

    def refresh(self) -> None:
        self.state = self.state._replace(own_parts=self._own_parts())
        super().refresh()

    def _way_on(self, label: str, route: str) -> Node:
        return el("a.button.primary", label, href=f"#{route}", data_rest=True)

    @abstractmethod
    def _own_parts(self) -> OwnParts: ...
