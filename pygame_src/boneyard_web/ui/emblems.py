"""What tells one seat from another at a glance: a sign, a colour, and a name for its computer."""

from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.ui.markup import Node, el


class Emblem(NamedTuple):
    sign: str  # a symbol in web/icons.html
    name: Phrase  # of a further computer that sits here; short, so that it fits any seat
    bright: str  # shows on every felt
    deep: str  # white shows on it
    level: str = ""  # of the opponent who sits here, and whose portrait stands for the sign

    @property
    def symbol(self) -> str:
        return f"portrait-{self.level}" if self.level else f"sign-{self.sign}"


# Blue and red come first, as Delta-Ominos has them.
EMBLEMS = (
    Emblem("star", phrase("Nova"), "#74b4ff", "#1f5cc4"),
    Emblem("sun", phrase("Alba"), "#ff7a66", "#c42b24"),
    Emblem("moon", phrase("Luna"), "#d4a5ff", "#7638bd"),
    Emblem("leaf", phrase("Ivy"), "#b9ec5b", "#47730a"),
    Emblem("drop", phrase("Rio"), "#5fe8e4", "#08707c"),
    Emblem("gem", phrase("Ruby"), "#ff9ed2", "#b31f72"),
    Emblem("bolt", phrase("Ray"), "#ffb25c", "#a34f00"),
    Emblem("cloud", phrase("Skye"), "#dfe6ee", "#4e5b6b"),
)


def colours(emblem: Emblem) -> dict[str, str]:
    """For the `css` of whatever belongs to its seat."""
    return {"bright": emblem.bright, "deep": emblem.deep}


def badge(emblem: Emblem) -> Node:
    """It says nothing to a screen reader, so a name must stand with it."""
    sign = el("use", href=f"#{emblem.symbol}")
    return el("svg.emblem", sign, css=colours(emblem), aria_hidden="true")


def portrait(level: str) -> Node:
    """Of that level's opponent. As with a badge, a name must stand with it."""
    return el("svg.portrait", el("use", href=f"#portrait-{level}"), aria_hidden="true")
