"""What the deal and the draws gave or took. It looks at every tile, so a round must be over.

As in backgammon analysis, the luck of an event is how a side stands after it, less how it would
stand on average over all that could have come. So its mean is zero, however rough the judging.
"""

from collections.abc import Generator, Iterator
from itertools import accumulate, groupby
from random import Random
from typing import NamedTuple

from boneyard.bots.models.masks import bits_of
from boneyard.bots.models.model import CERTAIN
from boneyard.bots.search.kinds import lookahead_for
from boneyard.bots.search.lookahead import Lookahead
from boneyard.bots.search.sampler import World
from boneyard.coach.trials import Worth, total
from boneyard.core.deals import shuffled
from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.round import AnyRound, Round

_WORK_FOR_THE_DEAL, _WORK_FOR_THE_DRAWS = 200_000, 1_000_000
_MOST_TRIALS, _FEWEST_TRIALS = 300, 8
_OTHER_DEALS, _TRIALS_OF_EACH = 60, 3


class Luck(NamedTuple):
    deal: Worth
    draws: Worth  # every seat's

    @property
    def in_all(self) -> Worth:
        return self.deal.plus(self.draws)


def luck_of(played: AnyRound, seat: int) -> Generator[None, None, Luck]:
    """It pauses after each small piece of work. The same round always gets the same answer."""
    if played.outcome is None:
        raise IllegalMoveError(phrase("the round is not over"))
    rules, side = played.rules, played.rules.side(seat)
    random = Random(int.from_bytes(bytes(number for tile in played.deal for number in tile)))
    positions = []
    for position in accumulate(played.moves, Round.after, initial=played.rewound(0)):
        positions.append(position)
        yield None
    dealt = yield from _worth_of_deal(positions[0], side, random, _MOST_TRIALS)
    others = []
    for _ in range(_OTHER_DEALS):
        other = Round.dealt(rules, shuffled(rules, random.getrandbits(64)), played.leader)
        others.append((yield from _worth_of_deal(other, side, random, _TRIALS_OF_EACH)))
    runs, draws = list(_runs_of_draws(played)), []
    for start, length in runs:
        work = _WORK_FOR_THE_DRAWS // len(runs)
        draws.append((yield from _luck_of_draws(positions[start], length, side, random, work)))
    return Luck(dealt.minus(total(others).over(len(others))), total(draws))


def _runs_of_draws(played: AnyRound) -> Iterator[tuple[int, int]]:
    """Where each begins, and its length. One seat's draws in a row are one event."""
    start = 0
    for (_seat, are_draws), run in groupby(played.steps, lambda s: (s.seat, s.move is Action.DRAW)):
        length = len(list(run))
        if are_draws:
            yield start, length
        start += length


def _worth_of_deal(
    dealt: AnyRound, side: int, random: Random, trials: int
) -> Generator[None, None, Worth]:
    """How the side stands with these hands, averaged over orders of the stock."""
    if dealt.view(0).forced_opening:
        dealt = dealt.after(dealt.legal_moves[0])
    ahead = yield from _prepared(dealt, random)
    worths: list[Worth] = []
    while len(worths) < trials and (ahead.work < _WORK_FOR_THE_DEAL or not worths):
        world = _world(dealt, random)
        worths.append((yield from _worth(ahead, world, side, draws=False)))
    paid, sides = dealt.points, range(dealt.rules.sides)
    so_far = paid[side] - sum(paid[other] for other in sides if other != side) / (len(sides) - 1)
    return total(worths).over(len(worths)).plus(Worth(0, so_far))


def _luck_of_draws(
    before: AnyRound, length: int, side: int, random: Random, work: int
) -> Generator[None, None, Worth]:
    ahead = yield from _prepared(before, random)
    bits = bits_of(before.rules.tiles)
    drawn = [bits[tile] for tile in reversed(before.stock[:length])]
    gains: list[Worth] = []
    while len(gains) < _FEWEST_TRIALS or (len(gains) < _MOST_TRIALS and ahead.work < work):
        at_random, styles = _world(before, random), random.getrandbits(32)
        as_drawn = at_random._replace(
            stock=[bit for bit in at_random.stock if bit not in drawn] + drawn
        )
        worths = []
        for world in (as_drawn, at_random):
            ahead.random.seed(styles)  # so that the two differ only in the draws
            worths.append((yield from _worth(ahead, world, side, draws=True)))
        gains.append(worths[0].minus(worths[1]))
    return total(gains).over(len(gains))


def _prepared(position: AnyRound, random: Random) -> Generator[None, None, Lookahead]:
    ahead = lookahead_for(position.view(position.turn or 0), Random(random.getrandbits(32)))
    yield from ahead.prepare()
    return ahead


def _world(position: AnyRound, random: Random) -> World:
    bits = bits_of(position.rules.tiles)
    stock = sorted((bits[tile] for tile in position.stock), key=lambda _: random.random())
    return World(tuple(map(bits.mask, position.hands)), stock)


def _worth(
    ahead: Lookahead, world: World, side: int, *, draws: bool
) -> Generator[None, None, Worth]:
    chance, lead = yield from ahead.in_hindsight(world, side, draws=draws)
    return Worth(chance / CERTAIN, lead)
