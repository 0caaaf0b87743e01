"""Which of the puzzles a player has solved."""

from typing import NamedTuple

from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.players import key_for
from boneyard_web.storage.saves import Saves

KIND = "solved:"


class Solved(NamedTuple):
    player: str  # an id
    puzzles: frozenset[str]


def read_solved(text: str) -> Solved:
    get = check.read_document(text).get
    puzzles = check.each(get("puzzles"), "the puzzles", check.token)
    return Solved(read_name(get("player")), frozenset(puzzles))


def solved_by(saves: Saves, player: str) -> frozenset[str]:
    stored = (saves.store.read(KIND + key_for(i), read_solved) for i in saves.roster.ids(player))
    return frozenset().union(*(each.puzzles for each in stored if each))


def add(saves: Saves, solved: Solved) -> None:
    key = KIND + key_for(solved.player)
    before = saves.store.read(key, read_solved) or solved
    puzzles = sorted(before.puzzles | solved.puzzles)
    saves.store.put(key, check.write_document(player=solved.player, puzzles=puzzles))
