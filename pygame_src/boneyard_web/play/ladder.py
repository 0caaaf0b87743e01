"""The five opponents: one for each of the computer's levels."""

from functools import cache
from itertools import accumulate
from math import log10
from typing import NamedTuple

from boneyard.core.levels import LEVELS
from boneyard.core.phrases import Phrase, phrase
from boneyard_web.play.contest import Contest, Seat, Setup


class Opponent(NamedTuple):
    level: str
    name: Phrase
    manner: Phrase


LADDER = (
    Opponent("easy", phrase("Kiko"), phrase("Still learning, and saves the doubles for last.")),
    Opponent("casual", phrase("Bruno"), phrase("Grabs a big score, and sheds heavy tiles.")),
    Opponent("medium", phrase("Sol"), phrase("Looks one move ahead, and keeps a way on.")),
    Opponent("strong", phrase("Vera"), phrase("Opens by eye, then counts every tile and pass.")),
    Opponent("expert", phrase("Otto"), phrase("Works out what you hold, and plays it through.")),
)
OPPONENTS = {opponent.level: opponent for opponent in LADDER}

_MEDIUM = 1500
_USUAL_STEPS = 70, 70, 65, 60  # for a game that has not been measured

# The share of matches, in hundredths, that each level wins against the one below it.
# docs/computer.md has the arena's commands.
STEPS: dict[str, tuple[int, ...]] = {
    "dominoes": (56, 64, 57, 52),
    "block": (95, 86, 59, 68),
    "draw": (76, 93, 78, 60),
    "muggins": (74, 74, 69, 63),
    "fives": (75, 72, 59, 60),
    "partners": (91, 84, 66, 88),
    "cuban": (82, 65, 57, 58),
    "dominican": (78, 92, 66, 64),
    "jamaican": (94, 97, 77, 71),
    "brazilian": (72, 82, 71, 75),
    "train": (73, 79, 69, 68),
    "chicken": (98, 79, 64, 59),
    "deltas": (52, 65, 53, 60),
    "scored": (63, 65, 73, 65),
}


def steps_in(game: str) -> dict[str, int]:
    """By level, for all but the lowest."""
    return dict(zip(LEVELS[1:], STEPS.get(game, _USUAL_STEPS), strict=True))


@cache
def strength(game: str, level: str) -> int:
    """That level's rating in whole matches of the game, on the scale of the player's."""
    gaps = (400 * log10(share / (100 - share)) for share in steps_in(game).values())
    heights = dict(zip(LEVELS, accumulate(gaps, initial=0.0), strict=True))
    return _MEDIUM + round(heights[level] - heights["medium"])


def step_up(contest: Contest) -> tuple[str, Setup] | None:
    """After a win, the next level, and this table with the opponents at that level.

    A partner who was the opponents' equal goes up with them.
    """
    result = contest.result
    if result is None or result.verdict != "won" or result.level == LEVELS[-1]:
        return None
    level, side = LEVELS[LEVELS.index(result.level) + 1], contest.rules.side
    seats = (
        Seat(level=level)
        if side(n) != side(contest.own_seat) or seat.level == result.level
        else seat
        for n, seat in enumerate(contest.seats)
    )
    return level, contest.setup._replace(seats=tuple(seats))
