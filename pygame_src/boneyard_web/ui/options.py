"""The options of this device."""

from collections.abc import Iterable
from typing import NamedTuple

SPEEDS = {"slow": 1.7, "normal": 1.0, "fast": 0.45, "instant": 0.0}  # how long things take
THEMES = ("system", "light", "dark")
FELTS = ("green", "blue", "wine", "slate")
BONES = ("black", "coloured", "numerals")  # their pips, or numerals in place of them
TRIANGLES = ("black", "ivory")
DOOR, WINDOW = "door", "window"  # the looks of the two classics' own periods
AUTO_DRAW = "automatic drawing"  # among what has been learned, once it has been offered or found
LEAST_TEXT, LEAST_END = 18, 32  # pixels, when things are easy to see. The styles have the same.
_UNHURRIED = 2.5
_ONE_DIGIT, _TWO_DIGITS = 0.72, 0.56  # the size of a numeral, against its bone's width


class TileStyle(NamedTuple):
    bones: str = "black"
    triangles: str = "black"
    is_easy: bool = False  # to see
    period: str = ""

    def at_scale(self, scale: float, numbers: Iterable[int]) -> "TileStyle":
        """A bone that is too small for numerals that are easy to see has pips."""
        if not (self.is_easy and self.bones == "numerals"):
            return self
        size = _TWO_DIGITS if max(numbers, default=0) > 9 else _ONE_DIGIT
        return self if size * scale >= LEAST_TEXT else self._replace(bones="black")


class Options(NamedTuple):
    player: str = ""  # who sits down by default; empty for the guest
    sound: bool = True
    speaks: bool = False  # each move, aloud
    assist: bool = True  # marks what fits
    previews: bool = True  # what a play would score
    auto_draw: bool = False
    sort: bool = False
    speed: str = "normal"
    theme: str = "system"
    felt: str = "green"
    bones: str = "black"
    triangles: str = "black"
    door_look: bool = False  # for Dominoes
    window_look: bool = False  # for Delta-Ominos
    easy_to_see: bool = False
    learned: frozenset[str] = frozenset()  # guidance and warnings that need not be given again

    @property
    def patience(self) -> float:
        """How long the computer leaves each move to be looked at, against the usual."""
        return SPEEDS[self.speed] * (_UNHURRIED if self.easy_to_see else 1)

    @property
    def tile_style(self) -> TileStyle:
        return TileStyle(self.bones, self.triangles, self.easy_to_see)
