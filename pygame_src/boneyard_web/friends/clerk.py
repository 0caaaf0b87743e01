"""Does one table's cryptography between frames, the most pressing first."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, Protocol

from boneyard.core.moves import Move
from boneyard_web.friends.duties import Deed, Duties, Outcome
from boneyard_web.friends.events import Event, is_genuine
from boneyard_web.friends.findings import Findings
from boneyard_web.friends.intake import belongs
from boneyard_web.friends.log import is_kept
from boneyard_web.friends.message import Message, Progress
from boneyard_web.friends.place import Place
from boneyard_web.friends.terms import table_id
from boneyard_web.ports import Cancel, Host
from boneyard_web.sealing.arithmetic import Arithmetic, Work

QUEUE_MS = 700  # for each place in the queue, where several devices could answer
MAX_WAITING = 6_000  # events that have come, and are not in the table


class Choice(NamedTuple):
    position: str
    seat: int
    move: Move
    then: Callable[[], object]


class News(NamedTuple):
    """All of it is signed, though it may not fit the table yet."""

    events: list[Event]
    offers: dict[str, bytes]
    progress: list[tuple[str, Progress]]


class Desk(Protocol):
    @property
    def place(self) -> Place | None: ...

    def take_in(self, news: News) -> None: ...
    def carry_out(self, outcome: Deed | Findings) -> None: ...

    def has_answered(self) -> None:
        """Nothing more that is quick remains to be done, so what has been made can go."""


class Clerk:
    def __init__(self, host: Host, secret: bytes, desk: Desk) -> None:
        self._host, self._secret, self._desk = host, secret, desk
        self.arithmetic: Arithmetic | None = None  # until the curve's code has been loaded
        self.is_pressed = False  # there may be something to take in, or to answer
        self._inbox: list[Message] = []
        self._verified: dict[str, Event] = {}
        self._choice: Choice | None = None
        self._queued: dict[str, bool] = {}  # by task, whether this device's turn has come
        self._work: Work[None] | None = None
        self._stop: Cancel | None = None
        self._is_at_work = False
        self._readers: list[Callable[[], object]] = []

    @property
    def waiting(self) -> list[Event]:
        """Those that are signed, and for which the table has no place yet."""
        return list(self._verified.values())

    @property
    def has_a_move(self) -> bool:
        """That has been chosen, and is not yet made."""
        return self._choice is not None

    def receive(self, message: Message) -> None:
        if sum(len(each.events) + 1 for each in self._inbox) < MAX_WAITING:
            self._inbox.append(message)
            self.wake()

    async def has_taken_in(self) -> None:
        """All that has been received so far."""
        while self._inbox and self.arithmetic:
            taken = asyncio.Event()
            self._readers.append(taken.set)
            await taken.wait()

    def choose(self, choice: Choice) -> None:
        dropped, self._choice = self._choice, choice
        self.wake()
        if dropped:
            dropped.then()

    def wake(self) -> None:
        """Something has changed. Work under way starts again, and its products are remembered."""
        if self._is_at_work or self.arithmetic is None:
            return
        self._work, self.is_pressed = self._all_work(self.arithmetic), True
        self._stop = self._stop or self._host.in_slices(self._step, then=tuple)

    def close(self) -> None:
        self.arithmetic = self._work = None
        self._tell_readers()
        if self._stop:
            self._stop()

    def _step(self) -> bool:
        self._is_at_work = True
        try:
            if self._work is None or next(self._work, True):
                self._work = self._stop = None
        finally:
            self._is_at_work = False
        return self._work is not None

    def _all_work(self, arithmetic: Arithmetic) -> Work[None]:
        while True:
            self.is_pressed = True
            yield from self._take_in(arithmetic)
            yield from self._play(arithmetic)
            if not (outcome := (yield from self._pressing(arithmetic))):
                self.is_pressed = False
                self._desk.has_answered()
                yield
                outcome = yield from self._spare(arithmetic)
            if outcome:
                self._desk.carry_out(outcome)
            elif not (self._inbox or self._choice):
                return
            yield

    def _take_in(self, arithmetic: Arithmetic) -> Work[None]:
        if not (messages := list(self._inbox)):
            return
        for event in (event for message in messages for event in message.events):
            if (
                event.id not in self._verified
                and self._is_new(event)
                and belongs(self._secret, event)
            ):
                if is_genuine(arithmetic.curve, table_id(self._secret), event):
                    self._verified[event.id] = event
                yield
        del self._inbox[: len(messages)]
        offers = {move: offer for each in messages for move, offer in each.offers.items()}
        self._desk.take_in(News(self.waiting, offers, [(m.sender, m.progress) for m in messages]))
        left = list(filter(self._is_new, self.waiting))
        self._verified = {event.id: event for event in left[-MAX_WAITING:]}
        self._tell_readers()

    def _tell_readers(self) -> None:
        while self._readers:
            self._readers.pop()()

    def _is_new(self, event: Event) -> bool:
        table = self._desk.place.table if self._desk.place else None
        return not table or (event.id not in table.log.ids and is_kept(event.book, table.floor))

    def _duties(self, arithmetic: Arithmetic, *, is_ahead: bool = False) -> Duties | None:
        place = self._desk.place
        if not (place and place.table.is_dealt) or place.table.is_over:
            return None
        table = place.table
        shared = table.course.ahead if is_ahead else table.latest.shared
        return Duties(arithmetic, place.key, table, shared)

    def _play(self, arithmetic: Arithmetic) -> Work[None]:
        """Unless the game has moved on since the move was chosen."""
        if (choice := self._choice) is None:
            return
        if (duties := self._duties(arithmetic)) and duties.may_play(choice.position, choice.seat):
            self._desk.carry_out((yield from duties.play(choice.seat, choice.move)))
            if (duties := self._duties(arithmetic)) and (drawn := (yield from duties.read())):
                self._desk.carry_out(drawn)
        self._choice = None
        choice.then()

    def _pressing(self, arithmetic: Arithmetic) -> Work[Outcome]:
        if (duties := self._duties(arithmetic)) is None:
            return None
        read = yield from duties.read()
        return read or ((yield from duties.answer(self._is_due)) if self._host.tab.leads else None)

    def _spare(self, arithmetic: Arithmetic) -> Work[Outcome]:
        duties, ahead = self._duties(arithmetic), self._duties(arithmetic, is_ahead=True)
        if not (duties and ahead):
            return None
        if verdict := (yield from duties.check()):
            return verdict
        yield from duties.prepare()
        if not (self._host.tab.leads and duties.has_begun):
            return None
        return (yield from ahead.read()) or (yield from ahead.deal_ahead())

    def _is_due(self, task: str, rank: int) -> bool:
        def come() -> None:
            self._queued[task] = True
            self.wake()

        if rank and task not in self._queued:
            self._queued[task] = False
            self._host.quietly_later(rank * QUEUE_MS, come)
        return not rank or self._queued[task]
