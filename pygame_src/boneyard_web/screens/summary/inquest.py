"""The coach's way through a match, for its one person. What it finds is stored round by round."""

from math import sqrt
from typing import NamedTuple, TypeVar

from boneyard.core.round import AnyRound
from boneyard_web.database.kind import Kind
from boneyard_web.database.reading import Reading
from boneyard_web.database.store import Store
from boneyard_web.play.contest import Contest
from boneyard_web.play.seat_names import names_at
from boneyard_web.ports import Cancel, Span
from boneyard_web.screens.analysis import Analysis
from boneyard_web.screens.context import Context
from boneyard_web.sharing.links import review_route
from boneyard_web.storage.history import ROUNDS, Finished
from boneyard_web.storage.mistakes import MISTAKES, Mistake
from boneyard_web.storage.skill import SKILL, seat_name

T = TypeVar("T")

COSTLIEST = 3
_TELLING, _GREAT = 0.75, 2  # sums of the rounds' grades, over the root of their number


class Slip(NamedTuple):
    """A mistake, in its round."""

    number: int  # the round's
    played: AnyRound
    mistake: Mistake


async def of_match(store: Store, kind: Kind[T], match_id: str) -> list[T]:
    return store.records(kind, await store.read(span=Span(kind.key(f"{match_id}:"), by_key=True)))


class Inquest:
    """A round that has been gone through before, here or in a review, is only read."""

    def __init__(self, context: Context, contest: Contest) -> None:
        self._context, self._id, self._seat = context, contest.id, contest.own_seat
        self._names = [name.phrase for name in names_at(contest.rules, contest.seats)]
        self._rounds: list[Finished] = []
        self._mistakes: dict[int, list[Mistake]] = {}  # by round
        self._cancel: Cancel = tuple
        self.fortunes: dict[int, int] = {}  # by round, as `Luck.grade` has it
        self.through_round = 0.0  # the share of the one in hand that is done
        self.costliest: list[Slip] | None = None  # until every round has been judged
        self._reading = Reading[None](context.host, None)
        self._reading.keep_up(contest.id, self._begin)

    @property
    def is_reading(self) -> bool:
        return self._reading.is_awaited

    @property
    def fortune(self) -> int:
        """Over the match, from -2 to 2. Luck that is no more than scatter counts as even."""
        lean = sum(self.fortunes.values()) / sqrt(len(self.fortunes) or 1)
        return sum((lean >= bar) - (lean <= -bar) for bar in (_TELLING, _GREAT))

    def stop(self) -> None:
        self._reading.stop()
        self._cancel()

    async def _begin(self) -> None:
        self._rounds = sorted(await self._stored(ROUNDS), key=lambda each: each.number)
        known = {each.name: each.fortune for each in await self._stored(SKILL)}
        mistakes = await self._stored(MISTAKES)
        for finished in self._rounds:
            if (fortune := known.get(name := seat_name(finished, self._seat))) is not None:
                own = [each for each in mistakes if each.name.startswith(f"{name}:")]
                self.fortunes[finished.number], self._mistakes[finished.number] = fortune, own
        self._go_on()

    async def _stored(self, kind: Kind[T]) -> list[T]:
        return await of_match(self._context.saves.store, kind, self._id)

    def _go_on(self) -> None:
        for finished in [each for each in self._rounds if each.number not in self.fortunes]:
            if played := self._replayed(finished):
                notes = self._context.reviews.notes(review_route(played, self._seat))
                notes.analysis = notes.analysis or Analysis(played, self._seat, self._names)
                self._work_on(notes.analysis, finished)
                return
        self.costliest = self._costliest()

    def _work_on(self, analysis: Analysis, finished: Finished) -> None:
        if analysis.luck is None:
            self.through_round = len(analysis.verdicts) / (len(analysis.turns) + 1)
            host = self._context.host
            self._cancel = analysis.work_on(host, lambda: self._work_on(analysis, finished))
            return
        self._mistakes[finished.number] = analysis.keep(self._context.saves, finished)
        self.fortunes[finished.number] = analysis.luck.grade(analysis.luck.in_all)
        self.through_round = 0
        self._cancel = self._context.host.later(0, self._go_on)

    def _costliest(self) -> list[Slip]:
        found = [(each, m) for each in self._rounds for m in self._mistakes.get(each.number, ())]
        found.sort(key=lambda pair: (-pair[1].cost, pair[0].number, pair[1].turn))
        return [
            Slip(finished.number, played, mistake)
            for finished, mistake in found[:COSTLIEST]
            if (played := self._replayed(finished)) and 0 < mistake.turn <= len(played.moves)
        ]

    def _replayed(self, finished: Finished) -> AnyRound | None:
        try:
            return finished.replayed()
        except ValueError as fault:
            self._context.saves.store.reject(ROUNDS, finished, fault)
            self._rounds = [each for each in self._rounds if each != finished]
            return None
