"""A table's one way to its contest: the dealer gives a snapshot, takes events, and tells listeners.

What it shows may trail the keeper's log, so that moves which come together are seen one by one.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from boneyard import bots
from boneyard.core.round import AnyRound
from boneyard_web.play.audit import Audit, audit
from boneyard_web.play.autoplayer import Autoplayer, pause_before
from boneyard_web.play.contest import Contest
from boneyard_web.play.events import Checked, Event, Moved
from boneyard_web.play.keeper import Autoplay, Keeper
from boneyard_web.play.snapshot import Snapshot, snapshot_of
from boneyard_web.play.thinking import PATIENCE_MS
from boneyard_web.play.undo import last_choice
from boneyard_web.ports import Cancel, Host
from boneyard_web.ui.options import Options

_GRACE_MS = 2 * PATIENCE_MS  # after a move in another tab, which should answer it too


class Change(Enum):
    MOVE = auto()
    CHECKED = auto()  # play had ended, and only now is the result known
    OTHER = auto()
    OVERTAKEN = auto()  # the contest had moved on elsewhere, and that is on the table instead


_CHANGES: dict[type, Change] = {Moved: Change.MOVE, Checked: Change.CHECKED}


class Dealer:
    def __init__(self, keeper: Keeper, host: Host, options: Callable[[], Options]) -> None:
        self._keeper, self._options, self._autoplayer = keeper, options, Autoplayer(host)
        self._listeners: list[Callable[[Change], object]] = []
        self._shown = keeper.contest
        self._is_trailing = False
        self._uncovered: int | None = None  # where people share the device, whose hand shows
        self.is_keeping = False  # an event is on its way to storage
        self._has_missed_news = False  # from another tab, meanwhile
        self._stop_keeping: Cancel = tuple
        self.snapshot = self._snapshot()

    def listen(self, listener: Callable[[Change], object]) -> None:
        self._listeners.append(listener)

    def take(self, event: Event, then: Callable[[], object] = tuple) -> None:
        """Nothing is shown until it has been kept, and only then comes `then`.

        A refused move raises its reason.
        """
        if not self.is_keeping:
            change = Change.MOVE if isinstance(event, Moved) else Change.OTHER
            self._keep(lambda: self._unshown == () and self._keeper.add(event), change, then)

    def begin(self, contest: Contest) -> None:
        """In place of the one on the table."""
        self._keep(lambda: self._keeper.keep(contest), None, tuple)

    def undo(self) -> None:
        self.take(last_choice(self._shown))

    def hear(self) -> None:
        """The keeper has news. Moves that carry on the round are shown in turn."""
        latest, unshown = self._keeper.contest, self._unshown
        if self.is_keeping:
            return
        if unshown is None or (unshown and latest.abandoned):
            self._show(latest)
        elif latest.terms != self._shown.terms:
            self._show(replace(self._shown, terms=latest.terms))
        elif unshown and not self._is_trailing:
            self._await_move()

    def catch_up(self) -> None:
        """With another tab, at once, since the player has seen its moves there."""
        self._has_missed_news = self.is_keeping
        if self.is_keeping or not self._keeper.reread():
            return
        if self._keeper.contest == self._shown:
            self._shown = self._keeper.contest  # for its log, which may start elsewhere
        else:
            self._show(self._keeper.contest, grace=_GRACE_MS)

    def carry_on(self) -> None:
        """At the start, after a pause, or with new options."""
        if self._snapshot() == self.snapshot:
            self._await_move()
        else:
            self._show(self._shown)

    def pause(self) -> None:
        self._autoplayer.stop()
        self._stop_keeping()
        self.is_keeping = False

    def uncover(self) -> None:
        if (turn := self._shown.round.turn) in self._shown.people and turn != self._uncovered:
            self._uncovered = turn
            self._show(self._shown)

    def cover(self) -> None:
        if self._uncovered is not None:
            self._uncovered = None
            self._show(self._shown)

    def finished_round(self) -> AnyRound | None:
        """To share or review, once nothing in it is hidden any more."""
        return self._shown.round if self._shown.round.outcome else None

    def audit(self) -> Audit:
        return audit(self._shown)

    @property
    def is_up_to_date(self) -> bool:
        return not self._unshown

    @property
    def may_autoplay(self) -> bool:
        """Not where the player is to make every move, as in a lesson."""
        return self._keeper.autoplay in (Autoplay.DRAWS, Autoplay.ALL)

    @property
    def _unshown(self) -> tuple[Event, ...] | None:
        return self._keeper.contest.since(self._shown)

    def _keep(
        self, keep: Callable[[], bool], change: Change | None, then: Callable[[], object]
    ) -> None:
        """With no `change`, it is another contest."""

        def show(*, is_reread: bool = False) -> None:
            has_missed_news, self._has_missed_news = self._has_missed_news, False
            if has_missed_news and keeper.reread():  # which saves it afresh, if all was cleared
                self._stop_keeping = keeper.when_kept(lambda: show(is_reread=True))
                return
            self.is_keeping = False
            if is_reread and keeper.contest != ours:
                self._show(keeper.contest, Change.OVERTAKEN, _GRACE_MS)
                return
            if is_reread or change is None:
                self._show(keeper.contest, change or Change.OTHER)
            else:
                self._show_next()
            then()

        self._stop_keeping()
        self.is_keeping, is_kept, keeper = True, False, self._keeper
        try:
            is_kept = keep()
        finally:
            self.is_keeping = is_kept
        if is_kept:
            self._autoplayer.stop()
            ours = keeper.contest
            self._stop_keeping = keeper.when_kept(show)
        else:
            self._yield()

    def _show_next(self) -> None:
        event, *later = self._unshown or (None,)
        contest = self._shown.after(event) if event and later else self._keeper.contest
        self._show(contest, _CHANGES.get(type(event), Change.OTHER))

    def _yield(self) -> None:
        self._keeper.reread()
        self._show(self._keeper.contest, Change.OVERTAKEN, _GRACE_MS)

    def _show(self, contest: Contest, change: Change = Change.OTHER, grace: float = 0) -> None:
        before, self._shown = self._shown, contest
        is_same = (before.salt, before.seats) == (contest.salt, contest.seats)
        if not is_same or self._uncovered != contest.round.turn:
            self._uncovered = None
        self.snapshot = self._snapshot()
        for listener in self._listeners:
            listener(change)
        self._await_move(grace)

    def _await_move(self, grace: float = 0) -> None:
        game, keeper, contest = self.snapshot, self._keeper, self._shown
        wait = pause_before(game) * self._options().patience
        unshown = self._unshown
        was_trailing, self._is_trailing = self._is_trailing, bool(unshown)
        self._autoplayer.stop()
        if self.is_keeping:
            return
        if unshown:
            has_been_awaited = game.turn == "friend" and not was_trailing
            if has_been_awaited or not isinstance(unshown[0], Moved):
                self._show_next()
            else:
                self._autoplayer.after(wait, self._show_next)
        elif game.turn == "computer" and keeper.autoplay is not Autoplay.SCRIPTED:
            seat = contest.round.turn or 0
            level = contest.seats[seat].level
            if keeper.autoplay is Autoplay.ALL or seat in contest.people:
                view, bot = (
                    contest.round.view(seat),
                    bots.Bot(level, keeper.seed) if level and not game.is_dead_end else None,
                )
                self._autoplayer.start(view, bot, lambda move: self.take(Moved(move)), wait + grace)

    def _snapshot(self) -> Snapshot:
        shown, seat, auto_draw = self._shown, self._uncovered, self._options().auto_draw
        snapshot = snapshot_of(shown, seat, auto_draw=auto_draw, may_autoplay=self.may_autoplay)
        is_scripted = self._keeper.autoplay is Autoplay.SCRIPTED and snapshot.turn == "player"
        return snapshot._replace(turn="computer") if is_scripted else snapshot
