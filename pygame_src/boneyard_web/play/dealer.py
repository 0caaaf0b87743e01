"""Only the dealer holds the true state of a table. All else sees its `snapshot`."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from boneyard.core.moves import Move
from boneyard.core.round import AnyRound
from boneyard.core.view import AnyView
from boneyard_web.play.contest import Contest
from boneyard_web.play.snapshot import Snapshot, snapshot_of

if TYPE_CHECKING:
    from boneyard_web.play.audit import Audit


class Change(Enum):
    """What has become of the contest."""

    NONE = auto()
    MOVE = auto()
    OTHER = auto()
    OVERTAKEN = auto()  # another tab got there first, and its game is on the table instead


class ContestStore(Protocol):
    """Where a contest is kept between moves."""

    def save(self, contest: Contest) -> bool:
        """False, with nothing written, if it has moved on elsewhere."""

    def follow(self, contest: Contest) -> Contest | None:
        """The contest as it has been left elsewhere, or what has replaced it."""


class Dealer:
    def __init__(self, contest: Contest, store: ContestStore) -> None:
        self._contest, self._store = contest, store
        self._uncovered: int | None = None  # where people share the device, whose hand shows

    def snapshot(self, *, auto_draw: bool) -> Snapshot:
        return snapshot_of(self._contest, self._uncovered, auto_draw=auto_draw)

    def movers_view(self) -> AnyView:
        """For whatever moves in place of a person. It is not for the screen."""
        return self._contest.round.view(self._contest.round.turn or 0)

    def finished_round(self) -> AnyRound | None:
        """To share or review, once nothing in it is hidden any more."""
        return self._contest.round if self._contest.round.outcome else None

    def audit(self) -> "Audit":
        from boneyard_web.play.audit import audit  # late, so that the table shows sooner

        return audit(self._contest)

    def play(self, move: Move, *, chosen: bool) -> Change:
        """`chosen` by a person. A move that is refused raises the reason, and changes nothing."""
        change = self.change(lambda contest: contest.after(move, chosen=chosen))
        return Change.MOVE if change is Change.OTHER else change

    def change(self, how: Callable[[Contest], Contest]) -> Change:
        """Nothing is on the table until it has been saved."""
        if self._store.save(contest := how(self._contest)):
            return self.take_over(contest)
        self.catch_up()
        return Change.OVERTAKEN

    def catch_up(self) -> Change:
        stored = self._store.follow(self._contest)
        return self.take_over(stored) if stored and stored != self._contest else Change.NONE

    def take_over(self, contest: Contest) -> Change:
        """Put a contest on the table that has been saved already."""
        before, self._contest = self._contest, contest
        is_same = (before.salt, before.seats) == (contest.salt, contest.seats)
        if not is_same or self._uncovered != contest.round.turn:
            self._uncovered = None
        return Change.OTHER

    def uncover(self) -> Change:
        turn = self._contest.round.turn
        return self._show(turn) if turn in self._contest.people else Change.NONE

    def cover(self) -> Change:
        return self._show(None)

    def _show(self, seat: int | None) -> Change:
        before, self._uncovered = self._uncovered, seat
        return Change.NONE if seat == before else Change.OTHER
