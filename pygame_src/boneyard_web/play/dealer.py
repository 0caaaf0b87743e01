"""Runs a contest: makes each move, saves it, and says whose hand may be shown.

Only the dealer holds the true state. The rest of the table sees `view`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, TypeVar

from boneyard.core.moves import Action, Move
from boneyard.core.round import AnyRound
from boneyard.core.view import AnyView
from boneyard_web.play.contest import Contest
from boneyard_web.ports import Cancel, Host
from boneyard_web.ui.options import SPEEDS

if TYPE_CHECKING:
    from boneyard_web.app.shell import App

T = TypeVar("T")

THINKING_LIMIT_MS = 1400
_UNTIL_SHOWN_MS = 60  # thinking waits until the last move has been painted
_AFTER_DEAL_MS, _AFTER_DRAW_MS, _AFTER_PLAY_MS = 750, 400, 700


def ponder(host: Host, thoughts: Iterator[T], then: Callable[[T], object]) -> Cancel:
    """Work through better and better answers between frames, up to the limit for slow devices."""
    deadline = host.clock() + THINKING_LIMIT_MS
    latest: list[T] = []

    def think_on() -> bool:
        for thought in thoughts:
            latest[:] = [thought]
            return host.clock() < deadline
        return False

    return host.in_slices(think_on, then=lambda: then(latest[0]))


class Dealer:
    def __init__(self, app: "App", contest: Contest, changed: Callable[[bool], None]) -> None:
        """`changed` is told whether the change was one move."""
        self._app = app
        self._changed = changed
        self._cancel: Cancel = lambda: None
        self._shown: int | None = None  # where people share the device, whose hand is uncovered
        self._has_chosen: bool | None = None  # worked out when first asked for
        self.contest = contest
        self._set(contest)

    @property
    def is_covered(self) -> bool:
        return len(self.contest.people) > 1 and self._shown is None and not self.is_finished

    @property
    def is_finished(self) -> bool:
        """The round, if not the match."""
        return self.contest.abandoned or self.view.outcome is not None

    @property
    def awaits_person(self) -> bool:
        played = self.contest.round
        return (
            not self.is_finished
            and played.turn in self.contest.people
            and not self._is_automatic(played)
        )

    @property
    def may_move(self) -> bool:
        return self.awaits_person and not self.is_covered

    @property
    def may_undo(self) -> bool:
        alone = self.contest.people == [self.view.seat]
        if self._has_chosen is None:
            self._has_chosen = alone and any(self._choices())
        return self._has_chosen and not self.is_finished

    @property
    def turn_began(self) -> tuple[str, int]:
        """The deal, and how many moves came before this turn."""
        view = self.view
        draws = takewhile(lambda step: step.seat == view.turn, reversed(view.steps))
        return self.contest.salt, len(view.steps) - len(list(draws))

    def uncover(self) -> None:
        if self.is_covered and self.awaits_person:
            self._show_to(self.view.turn)

    def cover(self) -> None:
        if self._shown is not None:
            self._show_to(None)

    def play(self, move: Move | str) -> None:
        """The person's move. One that is refused raises ValueError, and changes nothing."""
        if isinstance(move, str):
            move = self.contest.round.parse(move)
        self.change(self.contest.after(move, chosen=True), by_move=True)

    def undo(self) -> None:
        """Back to the person's last choice. A forced move would only have to be made again."""
        if choices := list(self._choices()):
            match = self.contest.match.at(choices[-1])
            self.change(replace(self.contest, match=match, assisted=True))

    def change(self, contest: Contest, *, by_move: bool = False) -> bool:
        """False if another tab got there first, and its game is now on the table instead."""
        if not contest.practice and not self._app.saves.save(contest):
            self.catch_up()
            self._app.notify("This game has moved on in another tab.")
            return False
        self._set(contest)
        self._changed(by_move)
        self.carry_on()
        return True

    def catch_up(self) -> None:
        stored = None if self.contest.practice else self._app.saves.follow(self.contest)
        if stored and stored != self.contest:
            # The tab in use should answer, not this one.
            self.take_over(stored, grace=2 * THINKING_LIMIT_MS)

    def take_over(self, stored: Contest, grace: float = 0) -> None:
        self._set(stored)
        self._changed(False)
        self.carry_on(grace)

    def carry_on(self, grace: float = 0) -> None:
        """Set going whatever move needs no person."""
        self.stop()
        if self.is_finished or self.awaits_person:
            return
        host, played = self._app.host, self.contest.round
        due = host.clock() + grace + self._pause()

        def move_when_due(move: Move) -> None:
            def make() -> None:
                self.change(self.contest.after(move, chosen=False), by_move=True)

            self._cancel = host.later(max(0, due - host.clock()), make)

        seat = played.turn or 0
        level = self.contest.seats[seat].level
        if level is None or len(played.legal_moves) == 1:
            move_when_due(played.legal_moves[0])
            return

        def choose() -> None:
            from boneyard.bots import Bot, think

            self._cancel = ponder(host, think(Bot(level), played.view(seat)), move_when_due)

        self._cancel = host.later(min(self._pause(), _UNTIL_SHOWN_MS), choose)

    def stop(self) -> None:
        self._cancel()

    def _show_to(self, seat: int | None) -> None:
        self._shown = seat
        self._set(self.contest)
        self._changed(False)

    def _set(self, contest: Contest) -> None:
        played, people = contest.round, contest.people
        is_same = (self.contest.salt, self.contest.seats) == (contest.salt, contest.seats)
        if not is_same or self._shown != played.turn:
            self._shown = None
        self.contest = contest
        self._has_chosen = None
        view = played.view(people[0] if self._shown is None else self._shown)
        if contest.abandoned:
            view = replace(view, turn=None, legal_moves=(), open_hands=played.hands)
        self.view: AnyView = view
        if len(people) > 1:  # the log is read aloud, and stays on the screen
            self.view = replace(view, steps=tuple(replace(s, drawn=None) for s in view.steps))
        if self.is_covered:
            unseen = tuple(sorted(view.unseen + view.hand))
            self.view = replace(self.view, hand=(), legal_moves=(), unseen=unseen)

    def _is_automatic(self, played: AnyRound) -> bool:
        if not played.steps and played.view(0).forced_opening:
            return True
        return self._app.saves.options.auto_draw and played.legal_moves == (Action.DRAW,)

    def _choices(self) -> Iterator[AnyRound]:
        """The earlier positions of this round in which the person had more than one move."""
        played = self.contest.round
        earlier = played.rewound(0)
        for move in played.moves:
            if earlier.turn == self.view.seat and len(earlier.legal_moves) > 1:
                yield earlier
            earlier = earlier.after(move)

    def _pause(self) -> float:
        steps = self.view.steps
        pause = _AFTER_DEAL_MS
        if steps:
            pause = _AFTER_DRAW_MS if steps[-1].move is Action.DRAW else _AFTER_PLAY_MS
        return pause * SPEEDS[self._app.saves.options.speed]
