"""Who is in a room now. That is unsigned, so any member could say it of another."""

from collections.abc import Callable
from struct import Struct

from boneyard_web.ports import Cancel, Host
from boneyard_web.relays.allowance import Purpose
from boneyard_web.relays.channels import Relays
from boneyard_web.relays.hall import Hall
from boneyard_web.rooms.ledger import Ledger
from boneyard_web.rooms.porter import Porter
from boneyard_web.rooms.room import Room
from boneyard_web.sealing.arithmetic import digest

IDLE_MS = 30 * 60_000  # since the player last did anything there, after which nothing is sent
_TICK_MS, _MOST_HEARD = 5_000, 256
_WORD = Struct(">16sI?")  # a member, a number that goes up, and whether they are here


class Presence:
    def __init__(
        self,
        host: Host,
        relays: Relays,
        ledger: Ledger,
        porter: Porter,
        changed: Callable[[], object],
    ) -> None:
        self._host, self._relays, self._changed = host, relays, changed
        self._ledger, self._porter = ledger, porter
        self._hall: Hall | None = None
        self._secret = b""
        self._heard: dict[str, tuple[int, float]] = {}  # each one's number, and until when it holds
        self._is_looking = self._has_said_so = False
        self._active_at, self._number = 0.0, 0
        self._stop: Cancel = tuple
        self.here: frozenset[str] = frozenset()

    def look(self, *, is_looking: bool) -> None:
        if is_looking != self._is_looking:
            self._is_looking = is_looking
            self.stir()

    def stir(self) -> None:
        """The player has done something."""
        self._active_at = self._host.clock()
        self.attend()

    def attend(self) -> None:
        self._stop()
        room, now = self._ledger.room, self._host.clock()
        is_open = self._is_looking and room.me is not None
        is_here = is_open and now - self._active_at < IDLE_MS
        if self._hall and self._has_said_so and not is_here:
            self._has_said_so = False
            self._hall.say_goodbye(self._word(room, is_here=False), Purpose.REMINDING)
        if self._hall and not (is_open and room.secret == self._secret):
            self._hall.close()
        if is_open:
            hall = self._hall_of(room)
            hall.open()
            may_speak = hall.may_remind if self._has_said_so else hall.may_answer
            if is_here and may_speak and self._porter.is_current:
                self._has_said_so = True
                hall.say(self._word(room, is_here=True), Purpose.REMINDING)
            self._stop = self._host.quietly_later(_TICK_MS, self.attend)
        here = frozenset(member for member, (_n, until) in self._heard.items() if now < until)
        if here != self.here:
            self.here = here
            self._changed()

    def _hall_of(self, room: Room) -> Hall:
        if self._hall is None or room.secret != self._secret:
            self._secret, self._has_said_so = room.secret, False
            secret = digest("room hall", room.secret)
            self._hall = Hall(self._host, self._relays, secret, self._hear, self.attend)
        return self._hall

    def _word(self, room: Room, *, is_here: bool) -> bytes:
        self._number = max(self._number + 1, self._relays.now()) % 2**32
        return _WORD.pack(bytes.fromhex(room.member or room.id), self._number, is_here)

    def _hear(self, word: bytes, _said_at: float, until: float) -> None:
        if len(word) == _WORD.size:
            who, number, is_here = _WORD.unpack(word)
            member = who.hex()  # whose card may be yet to come
            if len(self._heard) < _MOST_HEARD or member in self._ledger.room.register.everyone:
                said = number, until if is_here else 0
                self._heard[member] = max(self._heard.get(member, said), said)
                self.attend()
