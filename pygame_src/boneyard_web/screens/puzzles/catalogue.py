"""The puzzles that ship: the game, the theme and the difficulty of each."""

from functools import cache
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard.core.rules import AnyRules
from boneyard_web.screens.puzzles.collection import LINES

GRADES = {"1": phrase("Warm-up"), "2": phrase("Club"), "3": phrase("Master")}
THEMES = {
    "points": phrase("Points at stake"),
    "passes": phrase("What they lack"),
    "partner": phrase("Your partner’s hand"),
    "suits": phrase("Count the suits"),
    "block": phrase("To block or not"),
    "reply": phrase("Mind the reply"),
    "hand": phrase("Plan your hand"),
    "ahead": phrase("Look far ahead"),
}
_CLUB_FROM, _MASTER_FROM = 22, 42  # misses in a hundred
_NAME = 4  # characters: its code's checksum


class Entry(NamedTuple):
    """A line of the collection."""

    game: str
    theme: str
    missed: int
    figures: str
    code: str

    @property
    def name(self) -> str:
        return self.code[-_NAME:]

    @property
    def number(self) -> int:
        """Among its game's, from 1."""
        return by_game()[self.game].index(self) + 1

    @property
    def grade(self) -> str:
        return grade_of(self.missed)


def grade_of(missed: float) -> str:
    return "1" if missed < _CLUB_FROM else "2" if missed < _MASTER_FROM else "3"


def scale(rules: AnyRules) -> int:
    """Of the collection's figures."""
    return 10 if rules.is_for_points else 100


@cache
def catalogue() -> dict[str, Entry]:
    """By name. Each game's come together, the easiest first."""
    rows = map(str.split, LINES.strip().splitlines())
    entries = (Entry(game, theme, int(missed), *rest) for game, theme, missed, *rest in rows)
    return {entry.name: entry for entry in entries}


@cache
def by_game() -> dict[str, list[Entry]]:
    games: dict[str, list[Entry]] = {}
    for entry in catalogue().values():
        games.setdefault(entry.game, []).append(entry)
    return games
