"""The five opponents: one for each of the computer's levels."""

from typing import NamedTuple

from boneyard.core.levels import LEVELS
from boneyard.core.phrases import Phrase, phrase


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


def strength(game: str, level: str) -> int:  # noqa: ARG001
    """That level's rating in whole matches of the game, on the scale of the player's."""
    return 1500 + 120 * (LEVELS.index(level) - 2)
