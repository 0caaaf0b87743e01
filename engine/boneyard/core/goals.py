"""How rounds add up to a match, who wins it, and who leads each round."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase

Points = tuple[int, ...]  # by seat


def plain_sums(rounds: Sequence[Points]) -> Points:
    return tuple(map(sum, zip(*rounds, strict=True)))


def alone_at_the_target(totals: Sequence[int], _rounds: int, target: int) -> tuple[int, ...]:
    best = max(totals)
    return (totals.index(best),) if best >= target and totals.count(best) == 1 else ()


class Goal(NamedTuple):
    """How a match is won."""

    # From the points of each round, the totals.
    add_up: Callable[[Sequence[Points]], Points] = plain_sums
    # From each side's total, the rounds played and the target: who has won. None, while it goes on.
    winners: Callable[[Sequence[int], int, int], tuple[int, ...]] = alone_at_the_target
    in_words: Phrase = phrase(
        "To win, be alone in the lead with {target} or more when a round ends."
    )


class LastRound(NamedTuple):
    """What the choice of the next leader may go by."""

    opener: int
    last_to_move: int
    winning_side: int | None
    totals: Points


# Who leads the next round, with any tile. None, if the highest tile dealt is to open.
NextLeader = Callable[[LastRound], int | None]


def highest_tile_leads(_last: LastRound) -> None:
    return None


def winner_leads(last: LastRound) -> int | None:
    return last.winning_side


def lead_moves_on(last: LastRound) -> int:
    return (last.opener + 1) % len(last.totals)
