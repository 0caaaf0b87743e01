"""Makes the moves that need no person, at every kind of table."""

from collections.abc import Callable
from math import inf

from boneyard import bots
from boneyard.core.moves import Action, Move
from boneyard.core.view import AnyView
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.play.thinking import PATIENCE_MS, ponder
from boneyard_web.ports import Cancel, Host
from boneyard_web.ui.announcer import LISTEN_MS

_UNTIL_SHOWN_MS = 60  # thinking waits until the last move has been painted
_AFTER_DEAL_MS, _AFTER_DRAW_MS, _AFTER_PLAY_MS = 750, 400, 700
_OTHERS_AT_FULL_TIME = 3


class Autoplayer:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._cancel: Cancel = lambda: None

    def start(
        self, view: AnyView, bot: bots.Bot | None, play: Callable[[Move], object], wait: float
    ) -> None:
        """Play after `wait` ms, or once it has thought. With no bot, there is one legal move.

        A bot with a seed is never hurried, so that it makes the same move on every device.
        """
        host, due = self._host, self._host.clock() + wait

        def play_when_due(move: Move) -> None:
            if wait and (due > host.clock() or host.voice.is_speaking):
                self.after(max(due - host.clock(), 1), lambda: play(move))
            else:
                play(move)

        def choose(bot: bots.Bot) -> None:
            patience = PATIENCE_MS * _time_share(view) if bot.seed is None else inf
            self._cancel = ponder(host, bots.think(bot, view), play_when_due, patience)

        self.stop()
        if bot is None or (wait and len(view.legal_moves) == 1):
            self.after(wait, lambda: play(view.legal_moves[0]))
        elif wait:
            self._cancel = host.quietly_later(min(wait, _UNTIL_SHOWN_MS), lambda: choose(bot))
        else:  # with no timer, which a hidden tab would hold back
            choose(bot)

    def after(self, wait: float, task: Callable[[], object]) -> None:
        """A pause, if there is one, also lasts until the last move has been said."""

        def when_quiet() -> None:
            if self._host.voice.is_speaking:
                self._cancel = self._host.quietly_later(LISTEN_MS, when_quiet)
            else:
                self._host.redrawing(task)()

        self.stop()
        later = self._host.quietly_later if wait else self._host.later
        self._cancel = later(wait, when_quiet if wait else task)

    def stop(self) -> None:
        self._cancel()


def pause_before(game: Snapshot) -> float:
    """The next move, in ms at the usual speed, so that a player can follow the last."""
    view = game.view
    if not view.steps:
        return _AFTER_DEAL_MS
    if game.is_dead_end and isinstance(view.steps[-1].move, Action):
        return 0
    usual = _AFTER_DRAW_MS if view.steps[-1].move is Action.DRAW else _AFTER_PLAY_MS
    return usual * _time_share(view)


def _time_share(view: AnyView) -> float:
    """Of a move's usual time. A larger table goes round no slower than one of four."""
    return min(_OTHERS_AT_FULL_TIME / (view.rules.players - 1), 1)
