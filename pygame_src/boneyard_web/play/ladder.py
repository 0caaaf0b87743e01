"""The five opponents: one for each of the computer's levels."""

from typing import NamedTuple

from boneyard.core.levels import LEVELS
from boneyard.core.phrases import Phrase, phrase


class Opponent(NamedTuple):
    level: str
    name: str  # the same in every language
    manner: Phrase


LADDER = (
    Opponent("easy", "Kiko", phrase("Still learning, and saves the doubles for last.")),
    Opponent("casual", "Bruno", phrase("Grabs a big score, and sheds heavy tiles.")),
    Opponent("medium", "Sol", phrase("Looks one move ahead, and keeps a way on.")),
    Opponent("strong", "Vera", phrase("Opens by eye, then counts every tile and pass.")),
    Opponent("expert", "Otto", phrase("Works out what you hold, and plays it through.")),
)
OPPONENTS = {opponent.level: opponent for opponent in LADDER}


def strength(game: str, level: str) -> int:  # noqa: ARG001
    """That level's rating in whole matches of the game, on the scale of the player's."""
    return 1500 + 120 * (LEVELS.index(level) - 2)
