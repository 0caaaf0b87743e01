"""Which game each day has."""

from datetime import date

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import GAMES

# From Monday. Stored attempts depend on it.
WEEK = ("dominoes", "fives", "deltas", "partners", "draw", "train", "dominican")


def game_of(day: date) -> AnyRules:
    return GAMES[WEEK[day.weekday()]]
