"""Plays the computers' moves at a shared table, at once. It is for the screen to pace them."""

from collections.abc import Callable

from boneyard.core.moves import Move
from boneyard_web.friends.position import position_of
from boneyard_web.friends.seats import mover
from boneyard_web.friends.table import SharedTable
from boneyard_web.play.thinking import ponder, time_share
from boneyard_web.ports import Cancel, Host

GRACE_MS = 8000  # for the device that should have played them, before another does


class Computers:
    def __init__(self, host: Host, play: Callable[[SharedTable, Move], object]) -> None:
        self._host, self._play = host, play
        self._cancel: Cancel = lambda: None
        self._asked: object = None
        self.is_thinking = False

    def consider(self, table: SharedTable, *, at_once: bool) -> None:
        """The device that has just acted plays them, and sends their moves with its own."""
        level = mover(table)
        if not (isinstance(level, str) and any(map(table.is_playing, table.players))):
            self.stop()
            return
        is_same = self._asked == table.moves
        if is_same and (self.is_thinking or not at_once):
            return
        self.stop()
        self._asked = table.moves
        if at_once:
            self._think(table, level)
        else:
            self._cancel = self._host.later(GRACE_MS, lambda: self._think(table, level))

    def stop(self) -> None:
        self._cancel()
        self._asked, self.is_thinking = None, False

    def _think(self, table: SharedTable, level: str) -> None:
        from boneyard.bots import Bot, think  # late: many tables have no computer

        match = position_of(table).latest
        # Seeded, so that two devices which both play a computer's move make the same one.
        thoughts = think(
            Bot(level, int(table.terms.id, 16)), match.round.view(match.round.turn or 0)
        )
        self.is_thinking = True
        share = time_share(table.terms.size)
        self._cancel = ponder(self._host, thoughts, lambda move: self._play(table, move), share)
