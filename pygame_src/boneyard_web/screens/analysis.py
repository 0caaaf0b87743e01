"""The coach's work on one seat of a finished round, and what is kept of it."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from itertools import accumulate

from boneyard.coach.verdicts import Verdict, judge
from boneyard.core.levels import YARDSTICKS
from boneyard.core.round import AnyRound, Round
from boneyard.luck import Luck, luck_of
from boneyard.records.writer import write_round
from boneyard_web.play.thinking import work_out
from boneyard_web.ports import Cancel, Host
from boneyard_web.storage import skill
from boneyard_web.storage.history import Finished
from boneyard_web.storage.mistakes import MISTAKES, Mistake
from boneyard_web.storage.saves import Saves


class Analysis:
    """It fills in as it is worked on, and may be put down and taken up again."""

    def __init__(self, played: AnyRound, seat: int, names: Sequence[str]) -> None:
        self.played, self.seat = played, seat
        self.positions = list(accumulate(played.moves, Round.after, initial=played.rewound(0)))
        self.turns = [n for n, step in enumerate(played.steps, start=1) if step.seat == seat]
        self.verdicts: dict[int, Verdict] = {}  # by the number of the move, from 1
        self.luck: Luck | None = None
        self._names = names

    @property
    def is_done(self) -> bool:
        return self.luck is not None

    @property
    def mistakes(self) -> list[int]:
        """The worst first."""
        found = (turn for turn, verdict in self.verdicts.items() if verdict.played.is_mistake)
        return sorted(found, key=lambda turn: -self.verdicts[turn].given_away)

    @property
    def choices(self) -> list[int]:
        """The turns at which there was a real one."""
        return [turn for turn, verdict in self.verdicts.items() if verdict.levels]

    @property
    def given_away(self) -> float:
        return sum(verdict.given_away for verdict in self.verdicts.values())

    @property
    def levels(self) -> tuple[float, ...]:
        """What each level would have given away at the same choices."""
        each = [verdict.levels for verdict in self.verdicts.values() if verdict.levels]
        return tuple(sum(levels[n] for levels in each) for n in range(len(YARDSTICKS)))

    def work_on(self, host: Host, then: Callable[[], object]) -> Cancel:
        """Judge the next move, or else the luck, between frames. Then call `then`."""
        return work_out(host, self._next_piece(), lambda _nothing: then())

    def keep(self, saves: Saves, finished: Finished) -> list[Mistake]:
        """Store the figures for the skill trend, and the mistakes as puzzles. It gives those."""
        figures = partial(skill.as_figures, self.played.rules)
        judged = skill.Judged(
            skill.seat_name(finished, self.seat),
            finished.order,
            finished.seats[self.seat].name,
            finished.game,
            len(self.choices),
            figures(self.given_away),
            tuple(map(figures, self.levels)),
            figures(self.luck.in_all.size if self.luck else 0),
            fortune=self.luck.grade(self.luck.in_all) if self.luck else None,
        )
        mistakes = [self._mistake(turn, judged) for turn in self.mistakes]
        with saves.store.together():
            saves.store.add(skill.SKILL, judged)
            for mistake in mistakes:
                saves.store.add(MISTAKES, mistake)
        return mistakes

    def _mistake(self, turn: int, judged: skill.Judged) -> Mistake:
        verdict, rules = self.verdicts[turn], self.played.rules
        best, made = (skill.as_figures(rules, r.worth) for r in (verdict.best, verdict.played))
        sound = (rated for rated in verdict.ranking if not rated.is_mistake)
        answers = (rated for rated in sound if rated.worth > verdict.played.worth)
        record = write_round(self.positions[turn - 1])
        name, moves = f"{judged.name}:{turn}", tuple(str(rated.move) for rated in answers)
        return Mistake(name, judged.order, judged.player, record, moves, best, made)

    def _next_piece(self) -> Generator[None, None, None]:
        if len(self.verdicts) == len(self.turns):
            self.luck = yield from luck_of(self.played, self.seat)
            return
        turn = self.turns[len(self.verdicts)]
        then = self.positions[turn - 1]
        move = then.as_listed(self.played.moves[turn - 1])  # which of like ends does not matter
        self.verdicts[turn] = yield from judge(then.view(self.seat), move, self._names)
