"""The arena's games, and the arithmetic of their scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist, fmean
from time import process_time
from typing import NamedTuple

from boneyard.bots import Bot, pick_any, randomness
from boneyard.core.deals import shuffled
from boneyard.core.levels import LEVELS
from boneyard.core.match import Match
from boneyard.core.moves import Action, Move, Play
from boneyard.core.round import Round
from boneyard.core.rules import AnyRules
from boneyard.core.view import AnyView

PLAYERS = (*LEVELS, "heaviest", "random")

Player = Callable[[AnyView], Move]


class DealScore(NamedTuple):
    """One deal, played from every side."""

    score: float  # the first player's share of the wins; a tie is shared by all sides
    seconds: list[float]  # of processor time, for each move in which it had a choice


def player(name: str, seed: int) -> Player:
    if name == "random":
        return lambda view: pick_any(view, seed)
    if name == "heaviest":
        return lambda view: heaviest(view, randomness(seed, view))
    return Bot(name, seed).choose


@dataclass(frozen=True)
class Pairing:
    rules: AnyRules
    first: str
    second: str
    seed: int

    def play(self, deal: int) -> DealScore:
        seconds: list[float] = []
        sides = range(self.rules.sides)
        return DealScore(fmean(self._play_from(side, deal, seconds) for side in sides), seconds)

    def player(self, name: str, seed: int) -> Player:
        """A benchmark overrides it, to seat a player of its own."""
        return player(name, seed)

    def _play_from(self, side: int, deal: int, seconds: list[float]) -> float:
        rules = self.rules
        dealer, seeds = (Random(f"{use} {self.seed} {deal}") for use in ("deals", "players"))
        first, second = (self.player(n, seeds.getrandbits(64)) for n in (self.first, self.second))
        match = Match(Round.dealt(rules, shuffled(rules, dealer.getrandbits(64))), rules.target)
        while not match.is_over:
            seat = match.round.turn
            if seat is None:
                match = match.next_round(shuffled(match.next_rules, dealer.getrandbits(64)))
                continue
            view, began = match.round.view(seat), process_time()
            move = (first if rules.side(seat) == side else second)(view)
            if rules.side(seat) == side and len(view.legal_moves) > 1:
                seconds.append(process_time() - began)
            match = match.at(match.round.after(move))
        winners = match.winners or range(rules.sides)
        return (side in winners) / len(winners)


def heaviest(view: AnyView, random: Random) -> Move:
    """The usual baseline: the heaviest tile that fits, in any place."""
    plays: list[Play] = [move for move in view.legal_moves if not isinstance(move, Action)]
    if not plays:
        return view.legal_moves[-1]
    return max(plays, key=lambda play: sum(play.tile) + random.random() / 2)


def interval(scores: Sequence[float]) -> tuple[float, float, float]:
    """The mean of scores from 0 to 1, and its 95% interval.

    The games of one deal are not independent, so a score is for a whole deal. As in the
    Agresti-Coull interval, a won and a lost deal are added, so that a short run is never certain.
    """
    padded = [*scores, 0.0, 1.0]
    centre = fmean(padded)
    variance = sum((score - centre) ** 2 for score in padded) / (len(padded) - 1)
    reach = NormalDist().inv_cdf(0.975) * sqrt(variance / len(padded))
    return fmean(scores), max(0.0, centre - reach), min(1.0, centre + reach)
