"""Rounds played to a target, and the Hi-Score of the classic game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from boneyard.core.refusals import IllegalMoveError
from boneyard.core.round import AnyRound, Round
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import Tile, pips


@dataclass(frozen=True)
class Match:
    """A classic game is a match with no target: it ends with its only round."""

    rounds: tuple[AnyRound, ...]  # the latest, move by move
    target: int | None = None
    earlier: tuple[tuple[int, ...], ...] = ()  # the points of each round before those, by seat

    @property
    def round(self) -> AnyRound:
        return self.rounds[-1]

    @property
    def rules(self) -> AnyRules:
        return self.round.rules

    @property
    def points_by_round(self) -> tuple[tuple[int, ...], ...]:
        return (*self.earlier, *(played.points for played in self.rounds))

    @cached_property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*self.points_by_round, strict=True)))

    @property
    def winner(self) -> int | None:
        if self.round.outcome is None:
            return None
        if self.target is None:
            return self.round.outcome.winner
        totals = self.totals[: self.rules.sides]
        best = max(totals)
        return totals.index(best) if best >= self.target and totals.count(best) == 1 else None

    @property
    def is_over(self) -> bool:
        return self.round.outcome is not None and (self.target is None or self.winner is not None)

    def at(self, current: AnyRound) -> Self:
        """The same match, with its current round moved on or back."""
        return replace(self, rounds=(*self.rounds[:-1], current))

    def next_round(self, deal: Sequence[Tile]) -> Self:
        last, rules = self.round, self.rules
        if last.outcome is None or self.is_over:
            raise IllegalMoveError(f"the {'match is' if self.is_over else 'round is not'} over")
        leader = rules.next_leader(last.steps[0].seat, last.outcome.winner, rules.players)
        return replace(
            self, rounds=(Round.dealt(rules, deal, leader),), earlier=self.points_by_round
        )


def hi_score_change(played: AnyRound, seat: int = 0) -> int | None:
    """What a finished game does to the Hi-Score of the person in `seat`, where it has one."""
    if played.outcome is None or not played.rules.has_hi_score:
        return None
    lost = sum(award.points for award in played.awards if award.seat != seat and not award.held)
    return played.points[seat] - lost


def cost_of_quitting(played: AnyRound, seat: int = 0) -> int:
    at_stake = played.rules.has_hi_score and played.outcome is None
    return pips(played.hands[seat]) if at_stake else 0
