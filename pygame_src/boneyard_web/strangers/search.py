"""This tab's wait for a stranger: from the player's asking until a table has begun."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from typing import Protocol

from boneyard_web.friends import joining
from boneyard_web.friends.identity import new_id, new_key
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.tables import Tables
from boneyard_web.ports import Cancel, Curve, Host
from boneyard_web.relays.allowance import Purpose
from boneyard_web.relays.hall import Hall
from boneyard_web.storage.saves import Saves
from boneyard_web.strangers.calls import SECRET, Call, game_for, read_call, write_call
from boneyard_web.strangers.habits import change_habits, habits
from boneyard_web.strangers.meeting import Meeting
from boneyard_web.strangers.queue import ANSWER_MS, Queue

LONG_MS = 20_000  # after which both confirm
LONGEST_MS = 30 * 60_000
MOST_LETDOWNS = 5  # in one wait. Each has cost the relays a few messages
_LETDOWN_MESSAGES = 3
_TICK_MS, _GATHER_MS = 1_000, 100


class Ending(Enum):
    """Of a wait that the player did not stop."""

    MISSED = auto()  # they did not confirm
    TOO_LONG = auto()
    LET_DOWN = auto()
    SPENT = auto()  # today's share of the only relays that work
    ELSEWHERE = auto()  # another tab is waiting


class Seeker(Protocol):
    @property
    def is_looking(self) -> bool:
        """At the queue, and so needs no warning of a game."""

    def changed(self) -> None:
        """There is something new to show. That is so every second."""

    def begun(self, opened: OpenTable) -> None: ...


class Search:
    def __init__(self, host: Host, saves: Saves, tables: Tables, seeker: Seeker) -> None:
        self._host, self._saves, self._tables, self._seeker = host, saves, tables, seeker
        self._queue, self._tab = Queue(host.clock), new_id()
        self.hall = Hall(host, tables.relays, SECRET, self._hear, self._soon)
        self.meeting: Meeting | None = None
        self.ending: Ending | None = None
        self._curve: Curve | None = None
        self._key = b""  # private
        self._own: Call | None = None  # while it waits. It has no number until it has been said
        self._number = self._letdowns = 0
        self._began_at = self._said_at = self._met_at = 0.0
        self._timer: tuple[float, Cancel] | None = None
        tables.listen(self._go_on_meeting)

    @property
    def is_waiting(self) -> bool:
        return self._own is not None

    @property
    def waited(self) -> float:
        return self._host.clock() - self._began_at

    @property
    def patience_left(self) -> float:
        """With the meeting that is under way."""
        return self._met_at + self.meeting.patience - self._host.clock() if self.meeting else 0

    @property
    def counts(self) -> Counter[str]:
        """Of the others who are waiting, by game."""
        return self._queue.counts(self._own) if self._own else Counter()

    @property
    def game_in_hand(self) -> OpenTable | None:
        """With a stranger. There is never a second."""
        return next(
            (each for each, t in self._with_strangers() if t.is_dealt and not t.is_over), None
        )

    async def begin(self, *, again: bool = False) -> None:
        """`again` after a game that was called off. Raises RefusalError."""
        self._curve = (await self._tables.make_ready()).curve
        joining.make_room(self._saves)
        if self.is_waiting:
            return
        store = self._saves.store
        ticket = habits(store).ticket or new_id()
        change_habits(store, ticket=ticket, tab=self._tab)
        for name in store.names(PLACES):  # just after a reload, some are not open yet
            self._tables.take_up(name)
        for opened, table in self._with_strangers():
            if not table.is_dealt:  # a reload has broken off its meeting
                opened.drop()
        self._own, self.ending = Call(bytes.fromhex(ticket), b"", 0), None
        self._began_at, self._letdowns = self._host.clock(), self._letdowns * again
        self.hall.open()
        self._start_afresh(is_let_down=again)

    def choose(self, games: Iterable[str]) -> None:
        """The others learn of it from the next call that there is."""
        change_habits(self._saves.store, games=tuple(games))
        if not habits(self._saves.store).games:
            self.stop()
        self._soon()

    def confirm(self) -> None:
        if self.meeting:
            self.meeting.is_confirmed = True
            self._go_on_meeting()

    def stop(self, ending: Ending | None = None) -> None:
        if self._own and ending is not Ending.ELSEWHERE:
            gone = Call(self._own.ticket, self._own.key, self._next_number())
            self.hall.say_goodbye(write_call(gone), Purpose.PAIRING)
        self._finish(ending)

    def _with_strangers(self) -> list[tuple[OpenTable, SharedTable]]:
        places = ((each, each.place) for each in self._tables.opened)
        seated = ((each, place.table) for each, place in places if place and place.me)
        return [(each, table) for each, table in seated if table.roll.is_between_strangers]

    def _finish(self, ending: Ending | None) -> None:
        if self._own is None:
            return
        self._end_meeting()
        self._own, self.ending = None, ending
        self.hall.close()
        if habits(self._saves.store).tab == self._tab:
            change_habits(self._saves.store, ticket="", tab="")

    def _start_afresh(self, *, is_let_down: bool) -> None:
        """With a new key, since the last has had its table."""
        if self._own and self._curve:
            self._key = new_key()
            self._own = Call(self._own.ticket, self._curve.public_key(self._key), 0)
        if is_let_down:
            self._letdowns += 1
            for relay in self._host.relays:
                self._tables.relays.allowance.spend(relay, Purpose.PAIRING, _LETDOWN_MESSAGES)
        self._soon()

    def _end_meeting(self) -> None:
        meeting, self.meeting = self.meeting, None
        if meeting:
            meeting.end()

    def _hear(self, word: bytes, said_at: float, until: float) -> None:
        if call := read_call(word):
            self._queue.hear(call, said_at, until)
            self._soon()

    def _soon(self, milliseconds: float = _GATHER_MS) -> None:
        """Once for any number of calls."""
        due = self._host.clock() + milliseconds
        if self._own and not (self._timer and self._timer[0] <= due):
            if self._timer:
                self._timer[1]()
            self._timer = due, self._host.quietly_later(milliseconds, self._consider)

    def _consider(self) -> None:
        self._timer = None
        if self._own and (ending := self._why_stop()):
            self.stop(ending)
        elif self.meeting:
            self._go_on_meeting()
        elif self._own and self.hall.is_ready:
            self._look(self._own)
        if self._is_owed_an_answer:  # which a relay may have stored, and not passed on
            self._tables.relays.wake()
        self._soon(_TICK_MS)
        self._seeker.changed()

    @property
    def _is_owed_an_answer(self) -> bool:
        now = self._host.clock()
        if self.meeting:
            return self.meeting.is_confirmed and now - self._met_at > ANSWER_MS / 2
        has_named = self._own and self._own.partner
        return bool(has_named) and ANSWER_MS / 2 < now - self._said_at <= ANSWER_MS / 2 + _TICK_MS

    def _why_stop(self) -> Ending | None:
        if habits(self._saves.store).tab != self._tab:
            return Ending.ELSEWHERE
        if self.meeting:
            is_missed = not self.meeting.is_confirmed and self.patience_left <= 0
            return Ending.MISSED if is_missed else None
        is_answered_for = self._host.clock() - self._said_at > ANSWER_MS
        reasons = {
            Ending.ELSEWHERE: bool(self.game_in_hand),
            Ending.LET_DOWN: self._letdowns >= MOST_LETDOWNS,
            Ending.SPENT: self.hall.is_spent and is_answered_for,
            Ending.TOO_LONG: self.waited > LONGEST_MS,
        }
        return next((ending for ending, holds in reasons.items() if holds), None)

    def _look(self, said: Call) -> None:
        hall, now = self.hall, self._host.clock()
        is_away = self.waited > LONG_MS or not self._seeker.is_looking
        games = frozenset(habits(self._saves.store).games)
        own = Call(said.ticket, said.key, said.number, games, is_away)
        suitors = [each for each in self._queue.naming(own.key) if game_for(own, each.call)]
        if chosen := next((each.call for each in suitors if each.call.key == said.partner), None):
            self._meet(said, chosen, is_away=is_away)
        elif said.partner and now - self._said_at < ANSWER_MS:
            return
        elif suitors and hall.may_answer:
            theirs, said_at = suitors[-1][:2]
            own = own._replace(must_confirm=is_away or now - said_at > LONG_MS / 2)
            self._meet(self._say(own, theirs), theirs, is_away=is_away)
        elif hall.may_answer and (match := self._queue.match_for(own)):
            self._say(own, match)
        elif hall.may_remind if said.number else hall.may_call:
            self._say(own, None)

    def _say(self, own: Call, partner: Call | None) -> Call:
        purpose = Purpose.REMINDING if own.number and not partner else Purpose.PAIRING
        named, answers = (partner.key, partner.number) if partner else (b"", 0)
        self._own = call = own._replace(number=self._next_number(), partner=named, answers=answers)
        self._said_at = now = self._host.clock()
        self._queue.hear(call, now, now)
        self.hall.say(write_call(call), purpose)
        return call

    def _next_number(self) -> int:
        """It goes up through a reload too."""
        self._number = max(self._number + 1, self._tables.relays.now()) % 2**32
        return self._number

    def _meet(self, own: Call, theirs: Call, *, is_away: bool) -> None:
        shared = self._curve and self._curve.multiply(theirs.key, int.from_bytes(self._key))
        if not (shared and game_for(own, theirs)) or own.key == theirs.key:
            self._start_afresh(is_let_down=True)
            return
        calls = own._replace(must_confirm=own.must_confirm or is_away), theirs
        self.meeting = Meeting(self._tables, self._saves, self._key, calls, shared)
        self._met_at = self._host.clock()
        self._go_on_meeting()

    def _go_on_meeting(self) -> None:
        if not (self._own and (meeting := self.meeting)):
            return
        meeting.go_on()
        theirs = self._queue.latest(meeting.theirs.ticket) or meeting.theirs
        is_late = meeting.is_confirmed and self.patience_left <= 0
        if meeting.has_begun:
            self.hall.start_afresh()
            self._finish(None)
            self._seeker.begun(meeting.opened)
        elif is_late or theirs.partner != self._own.key:
            self._end_meeting()
            self._start_afresh(is_let_down=True)
