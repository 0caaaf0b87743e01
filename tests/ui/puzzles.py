"""The puzzles that ship, for tests."""

from boneyard_web.screens.puzzles.catalogue import by_game, catalogue
from boneyard_web.screens.puzzles.sets import puzzle_of
from tests.ui.tree import find_all


def names_in(grade, game="dominoes"):
    return [entry.name for entry in by_game()[game] if entry.grade == grade]


def puzzle(name):
    return puzzle_of(catalogue()[name])


def previews(app):
    """The scores that the table shows, or reads out, before a play is made."""
    labels = (each.attributes.get("aria-label", "") for each in find_all(app, "button"))
    return [*find_all(app, "span.points"), *(label for label in labels if " point" in label)]
