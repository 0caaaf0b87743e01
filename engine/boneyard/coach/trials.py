"""How the coach tries moves out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from boneyard.bots import randomness, require_turn
from boneyard.bots.search.kinds import lookahead_for
from boneyard.bots.search.lookahead import Lookahead, Trials
from boneyard.core.view import AnyView

SEED = 0
DEALS_FOR_A_CHANCE = 200


class Worth(NamedTuple):
    """What a move or a position is worth to one side, or the difference between two."""

    chance: float = 0.0  # of winning the round; a tie counts half
    points: float = 0.0  # the side's expected lead

    def plus(self, other: Self) -> "Worth":
        return Worth(self.chance + other.chance, self.points + other.points)

    def minus(self, other: Self) -> "Worth":
        return Worth(self.chance - other.chance, self.points - other.points)

    def over(self, count: int) -> "Worth":
        return Worth(self.chance / count, self.points / count)


def total(worths: Sequence[Worth]) -> Worth:
    return Worth(sum(each.chance for each in worths), sum(each.points for each in worths))


def lookahead(view: AnyView) -> Lookahead:
    """The caller must `prepare` it."""
    require_turn(view)
    return lookahead_for(view, randomness(SEED, view))


def fill_up(
    ahead: Lookahead, moves: Sequence[Trials], deals: int, budgets: float = 1
) -> Iterator[None]:
    """Try the moves until they have had so many deals, or so many more budgets are spent."""
    limit = ahead.work + budgets * ahead.budget
    while len(moves[0].values) < deals and ahead.work < limit:
        yield from ahead.try_out(moves)
