"""Makes the moves that need no person, at a pace that one can follow."""

from collections.abc import Callable
from math import inf

from boneyard.core.moves import Action, Move
from boneyard.core.view import AnyView
from boneyard_web.play.thinking import ponder, time_share
from boneyard_web.ports import Cancel, Host

_UNTIL_SHOWN_MS = 60  # thinking waits until the last move has been painted
_AFTER_DEAL_MS, _AFTER_DRAW_MS, _AFTER_PLAY_MS = 750, 400, 700


class Autoplayer:
    def __init__(self, host: Host, play: Callable[[Move], object]) -> None:
        self._host, self._play = host, play
        self._cancel: Cancel = lambda: None

    def start(
        self,
        view: AnyView,
        level: str | None,
        *,
        pace: float,
        grace: float,
        seed: int | None = None,
    ) -> None:
        """With no `level`, it makes a person's only legal move. `grace` adds to the pause, in ms.

        With a `seed`, it thinks to the end however long that takes, so that the move is the same.
        """
        host, pause = self._host, _pause(view) * pace
        due, share = host.clock() + grace + pause, time_share(view.rules.players)
        share = share if seed is None else inf

        def play_when_due(move: Move) -> None:
            self._cancel = host.later(max(0, due - host.clock()), lambda: self._play(move))

        def choose(level: str) -> None:
            from boneyard.bots import Bot, think  # late, so that the deal shows sooner

            self._cancel = ponder(host, think(Bot(level, seed), view), play_when_due, share)

        self.stop()
        if level is None or len(view.legal_moves) == 1:
            play_when_due(view.legal_moves[0])
        else:
            self._cancel = host.quietly_later(min(pause, _UNTIL_SHOWN_MS), lambda: choose(level))

    def show(self, view: AnyView, move: Move, pace: float) -> None:
        """After the usual pause, play a move that has been made already, here or elsewhere."""
        self.stop()
        self._cancel = self._host.later(_pause(view) * pace, lambda: self._play(move))

    def stop(self) -> None:
        self._cancel()


def _pause(view: AnyView) -> float:
    if not view.steps:
        return _AFTER_DEAL_MS
    usual = _AFTER_DRAW_MS if view.steps[-1].move is Action.DRAW else _AFTER_PLAY_MS
    return usual * time_share(view.rules.players)
