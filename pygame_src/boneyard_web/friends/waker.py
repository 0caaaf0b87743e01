"""Wakes the friends that one table waits for, unless they seem to be there."""

from collections.abc import Callable
from functools import partial

from boneyard_web.friends.place import Place
from boneyard_web.friends.summons import Summons, friends_at, summonses
from boneyard_web.friends.table import Player
from boneyard_web.ports import Host
from boneyard_web.waking.post import Reason, wake

THERE_SECONDS = 120  # since they last sent anything, unless they have said that they are leaving
THINKING_MS = 90_000  # for someone who is there to act, before they are woken after all
ANSWERING_MS = 10_000  # or for their page to answer by itself
QUIET_MS = 600_000  # between two wakes for messages
_JUST_NOW = 10  # seconds
_MOST_DEVICES = 3
_MOST_SENDERS = 64

Noting = Callable[[Callable[[Place], Place]], None]


class Waker:
    def __init__(self, host: Host, note: Noting, changed: Callable[[], None]) -> None:
        self._host, self._note, self._changed = host, note, changed
        self._heard: dict[str, tuple[float, bool]] = {}  # when last, and if that was to leave
        self._written_to_at: dict[str, float] = {}
        self._put_off: dict[Summons, float] = {}  # until that time
        self._owed: dict[Player, Summons] = {}
        self._tried: dict[tuple[str, Summons], bool] = {}  # and whether that has come to nothing
        self.has_written = False  # a message that the others have yet to be told of

    @property
    def unwoken(self) -> list[Player]:
        """They are not there, and a wake has failed or they have asked for none."""
        owed = (each for each in self._owed.items() if each[1].reason is not Reason.OVER)
        return [friend for friend, summons in owed if self._tried.get((friend.holder, summons))]

    def hear(self, holder: str, time: float, *, is_leaving: bool) -> None:
        if holder in self._heard or len(self._heard) < _MOST_SENDERS:
            self._heard[holder] = max(self._heard.get(holder, (0, False)), (time, is_leaving))
        for friend, summons in self._owed.items():
            if friend.holder == holder:  # so it all starts afresh
                self._put_off.pop(summons, None)
                self._tried.pop((holder, summons), None)
                self._changed()

    def is_there(self, holder: str, seconds: int = THERE_SECONDS) -> bool:
        time, has_left = self._heard.get(holder, (0, True))
        return not has_left and abs(self._host.now() - time) < seconds

    def consider(self, place: Place | None, *, is_leaving: bool = False) -> None:
        """Give no place until the relays have had all that this device has made."""
        found = summonses(place).items() if place else ()
        self._owed = {p: s for p, s in found if place and place.woken.get(p.holder) != s.occasion}
        if place is None:
            return
        for player, summons in list(self._owed.items()):
            if (player.holder, summons) in self._tried:
                continue
            if summons.reason is Reason.OVER and self.is_there(player.holder, _JUST_NOW):
                self._answered(player, summons, True)  # they have seen it
            elif is_leaving or self._is_due(summons):
                self._answered(player, summons, True)  # now, since the page may not hear the answer
                self._wake(place, player, summons.reason, partial(self._answered, player, summons))
        if self.has_written:
            self.has_written = False
            self._tell_of_a_message(place)

    def told_otherwise(self) -> None:
        """Those who could not be woken have been sent a link."""
        if told := {friend.holder: self._owed.pop(friend).occasion for friend in self.unwoken}:
            self._note(lambda place: place._replace(woken={**place.woken, **told}))

    def _is_due(self, summons: Summons) -> bool:
        """Where any of several would do, none is woken while one is there."""
        if summons.reason is Reason.OVER:
            return True
        if not any(self.is_there(p.holder) for p, each in self._owed.items() if each == summons):
            return True
        if summons not in self._put_off:
            patience = ANSWERING_MS if summons.reason is Reason.DEVICE else THINKING_MS
            self._put_off[summons] = self._host.clock() + patience
            self._host.quietly_later(patience + 1, self._changed)
        return self._host.clock() >= self._put_off[summons]

    def _tell_of_a_message(self, place: Place) -> None:
        now = self._host.clock()
        for friend in friends_at(place):
            is_due = now - self._written_to_at.get(friend.holder, -QUIET_MS) >= QUIET_MS
            if is_due and not self.is_there(friend.holder):
                self._written_to_at[friend.holder] = now
                self._wake(place, friend, Reason.MESSAGE, lambda _is_sent: None)

    def _wake(
        self, place: Place, friend: Player, reason: Reason, then: Callable[[bool], object]
    ) -> None:
        addresses = place.table.roll.wake_addresses(friend.holder)[-_MOST_DEVICES:]
        for address in addresses:
            wake(self._host, address, place.table.terms.id, reason, then)
        if not addresses:
            then(False)

    def _answered(self, friend: Player, summons: Summons, is_sent: bool) -> None:
        self._tried[friend.holder, summons] = not is_sent
        told = summons.occasion if is_sent else ""
        self._note(lambda place: place._replace(woken={**place.woken, friend.holder: told}))
        self._changed()
