"""The puzzles that ship, by grade, and those that a player's own mistakes make."""

from functools import cache
from typing import NamedTuple

from boneyard.core.moves import Move
from boneyard.core.phrases import phrase
from boneyard.core.refusals import SetupError
from boneyard.core.round import AnyRound
from boneyard.records.reader import read_round
from boneyard_web.ports import Span
from boneyard_web.screens.puzzles.collection import LINES
from boneyard_web.sharing.codes import read_code
from boneyard_web.storage import solved
from boneyard_web.storage.mistakes import MISTAKES, Mistake, unsolved_of
from boneyard_web.storage.saves import Saves

GRADES = {"1": phrase("Warm-up"), "2": phrase("Club"), "3": phrase("Master")}
OWN = "own"
MOST_OWN = 200  # that are read at once
_NAME = 4  # characters: its code's checksum


class Puzzle(NamedTuple):
    name: str
    grade: str
    position: AnyRound
    answers: tuple[Move, ...]  # the best, and any that is as good
    best: float  # its chance, or its lead in a game for points
    other: float  # that of the next best, or of the move that the player once made


@cache
def _lines() -> dict[str, list[str]]:
    return {line[-_NAME:]: line.split() for line in LINES.strip().splitlines()}


def names_in(grade: str) -> list[str]:
    return [name for name, line in _lines().items() if line[0] == grade]


async def unsolved_in(saves: Saves, grade: str) -> list[str]:
    """Of a player's own mistakes, the oldest."""
    player = saves.options.player
    if grade == OWN:
        most = MOST_OWN + len(solved.resting_for(saves, player))
        span = Span(unsolved_of(saves.roster.find(player)), most=most)
        return [row.key.partition(":")[2] for row in await saves.store.read(span=span)]
    done = solved.solved_by(saves, player)
    return [name for name in names_in(grade) if name not in done]


def due_among(saves: Saves, unsolved: list[str]) -> list[str]:
    """Those that can be solved now."""
    resting = solved.resting_for(saves, saves.options.player)
    return [name for name in unsolved if name not in resting]


def is_resting(saves: Saves, puzzle: Puzzle) -> bool:
    return puzzle.name in solved.resting_for(saves, saves.options.player)


async def puzzle_named(saves: Saves, name: str) -> Puzzle:
    if line := _lines().get(name):
        grade, best, other, code = line
        answered = read_code(code)
        scale = 10 if answered.rules.is_for_points else 100
        figures = int(best) / scale, int(other) / scale
        return Puzzle(name, grade, answered.rewound(-1), answered.moves[-1:], *figures)
    if mistake := await saves.store.fetch(MISTAKES, name):
        try:
            return _own(mistake)
        except ValueError as fault:
            saves.store.reject(MISTAKES, mistake, fault)
    raise SetupError(phrase("there is no such puzzle on this device"))


def note_solved(saves: Saves, puzzle: Puzzle) -> None:
    if puzzle.grade != OWN:
        player = saves.roster.id(saves.options.player)
        solved.add(saves, solved.Solved(player, frozenset([puzzle.name]), {}))
    elif mistake := saves.store.get(MISTAKES, puzzle.name):
        saves.store.put(MISTAKES, mistake._replace(is_solved=True))


def note_missed(saves: Saves, puzzle: Puzzle) -> None:
    player, mistake = saves.options.player, saves.store.get(MISTAKES, puzzle.name)
    if not (mistake.is_solved if mistake else puzzle.name in solved.solved_by(saves, player)):
        missed = {puzzle.name: saves.now()}
        solved.add(saves, solved.Solved(saves.roster.id(player), frozenset(), missed))


async def route_after(saves: Saves, puzzle: Puzzle) -> str:
    """To the next that is due, so that one which was missed comes round again."""
    unsolved = await unsolved_in(saves, puzzle.grade)
    left = [name for name in due_among(saves, unsolved) if name != puzzle.name]
    order = [*unsolved, puzzle.name] if puzzle.grade == OWN else names_in(puzzle.grade)
    ahead = [name for name in order[order.index(puzzle.name) :] if name in left] or left
    return f"puzzle={ahead[0]}" if ahead else "puzzles"


def _own(mistake: Mistake) -> Puzzle:
    position = read_round(mistake.record)
    answers = tuple(position.as_listed(position.parse(move)) for move in mistake.answers)
    which = position.rules.is_for_points  # indexes a Worth: chance, or points
    return Puzzle(mistake.name, OWN, position, answers, mistake.best[which], mistake.made[which])
