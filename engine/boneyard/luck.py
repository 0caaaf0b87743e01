"""What the deal and the draws gave or took. It looks at every tile, so a round must be over.

As in backgammon analysis, the luck of an event is how a side stands after it, less how it would
stand on average over all that could have come. So its mean is zero, however rough the judging.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import accumulate, groupby
from math import hypot, sqrt
from random import Random
from typing import NamedTuple

from boneyard.bots.families import lookahead_for
from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.lookahead import Lookahead
from boneyard.bots.search.sampler import World
from boneyard.coach.trials import lead_so_far, measure, unit
from boneyard.core.deals import shuffled
from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.round import AnyRound, Round

_WORK_FOR_THE_DEAL, _WORK_FOR_THE_DRAWS = 200_000, 1_000_000
_MOST_TRIALS, _FEWEST_TRIALS = 300, 8
_OTHER_DEALS, _TRIALS_OF_EACH = 60, 3
_TELLING = 0.25  # of the stake
_CONFIDENCE = 2  # standard errors


class Swing(NamedTuple):
    """A change of worth, in the coach's measure for the game, and its standard error."""

    size: float = 0.0
    error: float = 0.0

    def plus(self, other: "Swing") -> "Swing":
        return Swing(self.size + other.size, hypot(self.error, other.error))


class Luck(NamedTuple):
    deal: Swing
    draws: Swing  # every seat's
    stake: float  # how far a round of this game ends from the average, as a rule

    @property
    def in_all(self) -> Swing:
        return self.deal.plus(self.draws)

    def grade(self, swing: Swing) -> int:
        """From -2 for very bad to 2 for very good. It is 0 if small, or within the noise.

        Players are told only this. Swings add up to more than a whole chance, when play gives
        back between them what each brought.
        """
        if abs(swing.size) <= max(_TELLING * self.stake, _CONFIDENCE * swing.error):
            return 0
        return (1 if swing.size > 0 else -1) * (2 if abs(swing.size) >= self.stake else 1)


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
    dealt = yield from _worths_of_deal(positions[0], side, random, _MOST_TRIALS)
    others = []
    for _ in range(_OTHER_DEALS):
        other = Round.dealt(rules, shuffled(rules, random.getrandbits(64)), played.leader)
        others.append((yield from _worths_of_deal(other, side, random, _TRIALS_OF_EACH)))
    runs, draws = list(_runs_of_draws(played)), Swing()
    for start, length in runs:
        work = _WORK_FOR_THE_DRAWS // len(runs)
        swing = yield from _luck_of_draws(positions[start], length, side, random, work)
        draws = draws.plus(swing)
    usual = _mean([_mean(worths).size for worths in others])
    stake = _mean([abs(worth - usual.size) for worths in others for worth in worths]).size
    return Luck(_mean(dealt).plus(usual._replace(size=-usual.size)), draws, stake)


def _mean(figures: Sequence[float]) -> Swing:
    count = len(figures)
    mean = sum(figures) / count
    return Swing(mean, sqrt(sum((each - mean) ** 2 for each in figures)) / count)


def _runs_of_draws(played: AnyRound) -> Iterator[tuple[int, int]]:
    """Where each begins, and its length. One seat's draws in a row are one event."""
    start = 0
    for (_seat, are_draws), run in groupby(played.steps, lambda s: (s.seat, s.move is Action.DRAW)):
        length = len(list(run))
        if are_draws:
            yield start, length
        start += length


def _worths_of_deal(
    dealt: AnyRound, side: int, random: Random, trials: int
) -> Generator[None, None, list[float]]:
    """How the side does with these hands, in one order of the stock after another."""
    if dealt.view(0).forced_opening:
        dealt = dealt.after(dealt.legal_moves[0])
    ahead = yield from _prepared(dealt, random)
    worths: list[float] = []
    while len(worths) < trials and (ahead.work < _WORK_FOR_THE_DEAL or not worths):
        world = _world(dealt, random)
        worths.append((yield from _worth(ahead, world, side, draws=False)))
    so_far = lead_so_far(dealt.view(side)) if dealt.rules.is_for_points else 0
    return [worth + so_far for worth in worths]


def _luck_of_draws(
    before: AnyRound, length: int, side: int, random: Random, work: int
) -> Generator[None, None, Swing]:
    ahead = yield from _prepared(before, random)
    bits = bits_of(before.rules.tiles)
    drawn = [bits[tile] for tile in reversed(before.stock[:length])]
    gains: list[float] = []
    while len(gains) < _FEWEST_TRIALS or (len(gains) < _MOST_TRIALS and ahead.work < work):
        at_random, styles = _world(before, random), random.getrandbits(32)
        as_drawn = at_random._replace(
            stock=[bit for bit in at_random.stock if bit not in drawn] + drawn
        )
        worths = []
        for world in (as_drawn, at_random):
            ahead.random.seed(styles)  # so that the two differ only in the draws
            worths.append((yield from _worth(ahead, world, side, draws=True)))
        gains.append(worths[0] - worths[1])
    return _mean(gains)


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
) -> Generator[None, None, float]:
    rules = ahead.view.rules
    return measure(rules, (yield from ahead.in_hindsight(world, side, draws=draws))) / unit(rules)
