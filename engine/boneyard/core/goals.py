"""How rounds add up to a match, who wins it, and who leads each round."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from boneyard.core.phrases import Phrase, counted, phrase

Points = tuple[int, ...]  # by seat


def _plain_sums(rounds: Sequence[Points]) -> Points:
    return tuple(map(sum, zip(*rounds, strict=True)))


def _wiped_by_a_loss(rounds: Sequence[Points]) -> Points:
    """Only one side can have points: a win by the other puts both back to nothing."""
    love = totals = (0,) * len(rounds[0])
    for points in rounds:
        totals = _plain_sums([totals, points])
        totals = love if all(totals) else totals
    return totals


def _alone_at_the_target(totals: Sequence[int], _rounds: int, target: int) -> tuple[int, ...]:
    best = max(totals)
    return (totals.index(best),) if best >= target and totals.count(best) == 1 else ()


def _lowest_at_the_end(totals: Sequence[int], rounds: int, target: int) -> tuple[int, ...]:
    lowest = (side for side, total in enumerate(totals) if total == min(totals))
    return tuple(lowest) if rounds >= target else ()


class Goal(NamedTuple):
    """How a match is won."""

    # From the points of each round, the totals.
    add_up: Callable[[Sequence[Points]], Points] = _plain_sums
    # From each side's total, the rounds played and the target: the winners. Empty until the end.
    winners: Callable[[Sequence[int], int, int], tuple[int, ...]] = _alone_at_the_target
    in_words: Phrase = counted(  # the count is the target
        "To win, be alone in the lead with {count} or more when a round ends.",
        "To win, be alone in the lead with {count} or more when a round ends.",
    )
    sign: int = 1  # -1 where points count against the side that gets them
    counts_rounds: bool = False  # the target is a number of rounds, and not of points
    # What is called out as the totals are wiped out, and as the match is won.
    when_wiped: Phrase | None = None
    when_won: Phrase | None = None


SIX_LOVE = Goal(
    add_up=_wiped_by_a_loss,
    in_words=counted(
        "To win, take {count} round while the other team takes none.",
        "To win, take {count} rounds while the other team takes none.",
    ),
    when_wiped=phrase("Back to love all!"),
    when_won=phrase("Six-love!"),
)
FEWEST_PIPS = Goal(
    winners=_lowest_at_the_end,
    in_words=counted(
        "The lowest total after {count} round wins.", "The lowest total after {count} rounds wins."
    ),
    sign=-1,
    counts_rounds=True,
)


class LastRound(NamedTuple):
    """What the choice of the next leader may go by."""

    opener: int
    winning_seat: int | None
    totals: Points


# Who leads the next round, with any tile. None, if the highest tile dealt is to open.
NextLeader = Callable[[LastRound], int | None]


def highest_tile_leads(_last: LastRound) -> None:
    return None


def winner_leads(last: LastRound) -> int | None:
    return last.winning_seat


def winner_leads_unless_wiped(last: LastRound) -> int | None:
    return last.winning_seat if any(last.totals) else None


def lead_moves_on(last: LastRound) -> int:
    return (last.opener + 1) % len(last.totals)
