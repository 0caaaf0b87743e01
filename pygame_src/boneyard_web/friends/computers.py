"""Plays the computers that this device runs, whatever screen shows. A screen paces them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from boneyard.bots import Bot
from boneyard.core.moves import Move
from boneyard_web.friends.duties import seen_by
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import level_at
from boneyard_web.friends.waiting import Need, wait_at
from boneyard_web.play.autoplayer import Autoplayer
from boneyard_web.ports import Host
from boneyard_web.sealing.arithmetic import digest


class Computers:
    def __init__(self, host: Host, play: Callable[[str, int, Move], object]) -> None:
        self._autoplayer, self._play = Autoplayer(host), play
        self._position = ""  # that one is thinking about

    @property
    def is_thinking(self) -> bool:
        return bool(self._position)

    def consider(self, place: Place | None) -> None:
        if not (place and place.key and wait_at(place.table) == (Need.COMPUTER, (place.me,))):
            self._position = ""
            self._autoplayer.stop()
            return
        shared = place.table.latest.shared
        seat = shared.turn
        with suppress(ValueError):  # somebody has been false, and the round is being challenged
            view = seen_by(place.table, shared, seat).view(seat)
            if view.legal_moves and self._position != shared.tip.id:
                self._position = shared.tip.id
                # So that two devices of one seat make the same move, and nobody else can replay it.
                seed = int.from_bytes(digest("computer", place.key, shared.name)[:8])
                bot = Bot(level_at(shared.start, shared.chairs[seat]), seed)
                self._autoplayer.start(view, bot, partial(self._play, shared.tip.id, seat), 0)
