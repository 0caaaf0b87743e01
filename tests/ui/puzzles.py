"""The puzzles that ship, for tests."""

from boneyard_web.screens.puzzles.catalogue import by_game, catalogue
from boneyard_web.screens.puzzles.sets import puzzle_of


def names_in(grade, game="dominoes"):
    return [entry.name for entry in by_game()[game] if entry.grade == grade]


def puzzle(name):
    return puzzle_of(catalogue()[name])
