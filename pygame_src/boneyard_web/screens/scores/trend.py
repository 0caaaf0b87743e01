"""What can be claimed from the rounds that the coach has gone through."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from boneyard.core.levels import YARDSTICKS
from boneyard_web.play.contest import GAMES
from boneyard_web.storage.skill import Judged

ENOUGH = 20  # rounds, before anything is claimed
RECENT = 100
WINDOW = 10  # rounds to each point of the line
_CONFIDENCE = 2  # standard errors


class Trend(NamedTuple):
    """Of one game's rounds, oldest first, in chance or in points as the game is played for."""

    own: list[float]  # given away in each, over the average number of choices in a round
    levels: dict[str, list[float]]
    luck: list[float]

    @classmethod
    def of(cls, game: str, rounds: Sequence[Judged]) -> "Trend":
        which, recent = GAMES[game].is_for_points, rounds[-RECENT:]
        # By the choice, since the sum for a round may be more than a whole chance.
        choices = mean([r.choices for r in recent]) or 1
        own, luck = [r.given_away[which] / choices for r in recent], [r.luck[which] for r in recent]
        levels = {
            level: [r.levels[n][which] / choices for r in recent]
            for n, level in enumerate(YARDSTICKS)
        }
        return cls(own, levels, luck)

    @property
    def fortune(self) -> int:
        """1 if luck has clearly been good, -1 if clearly bad, or else 0."""
        return _sign(mean(self.luck), _error(self.luck)) if len(self.luck) >= ENOUGH else 0

    @property
    def line(self) -> list[float]:
        return [mean(self.own[end - WINDOW : end]) for end in range(WINDOW, len(self.own) + 1)]

    def against(self, level: str) -> int:
        """1 if the player is clearly better than that level, -1 if clearly worse, or else 0."""
        gaps = self._gaps(level)
        return _sign(mean(gaps), _error(gaps)) if len(gaps) >= ENOUGH else 0

    @property
    def change(self) -> int:
        """From the earlier half to the later. Random play shows how much each round risked."""
        gaps, half = self._gaps(YARDSTICKS[0]), len(self.own) // 2
        if half < ENOUGH:
            return 0
        earlier, later = gaps[:half], gaps[half:]
        return _sign(mean(later) - mean(earlier), sqrt(_error(earlier) ** 2 + _error(later) ** 2))

    def _gaps(self, level: str) -> list[float]:
        return [theirs - own for own, theirs in zip(self.own, self.levels[level], strict=True)]


def mean(figures: Sequence[float]) -> float:
    return sum(figures) / len(figures)


def _error(figures: Sequence[float]) -> float:
    middle, count = mean(figures), len(figures)
    return sqrt(sum((each - middle) ** 2 for each in figures) / (count - 1) / count)


def _sign(gap: float, error: float) -> int:
    return (gap > _CONFIDENCE * error) - (gap < -_CONFIDENCE * error)
