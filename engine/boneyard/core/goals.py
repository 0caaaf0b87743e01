"""How rounds add up to a match, who wins it, and who leads each round."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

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


# From a round's opener, its winner and the number of players: who leads the next with any tile.
NextLeader = Callable[[int, int | None, int], int | None]


def highest_tile_leads(_opener: int, _winner: int | None, _players: int) -> None:
    return None


def winner_leads(_opener: int, winner: int | None, _players: int) -> int | None:
    return winner


def lead_moves_on(opener: int, _winner: int | None, players: int) -> int:
    return (opener + 1) % players
