"""A player's results, summed up for each game and level."""

from collections.abc import Iterable
from typing import NamedTuple

from boneyard_web.play.contest import GAMES, Result


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0  # of wins, up to now
    longest_streak: int = 0
    best_score: int | None = None

    def after(self, result: Result) -> "Tally":
        won = result.verdict == "won"
        streak = self.streak + 1 if won else 0
        best, rules = self.best_score, GAMES.get(result.game)
        if rules is None or rules.goal.sign > 0:
            best = result.score if best is None else max(best, result.score)
        elif won:  # a match that is given up early has a low score too
            best = result.score if best is None else min(best, result.score)
        return Tally(
            self.played + 1, self.won + won, streak, max(self.longest_streak, streak), best
        )


def tallies(results: Iterable[Result]) -> dict[str, dict[str, Tally]]:
    """By game, then by level. The results come oldest first."""
    games: dict[str, dict[str, Tally]] = {}
    for result in results:
        levels = games.setdefault(result.game, {})
        levels[result.level] = levels.get(result.level, Tally()).after(result)
    return games
