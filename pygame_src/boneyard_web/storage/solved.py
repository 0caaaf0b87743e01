"""Which of the puzzles a player has solved, and which they have missed."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Owned
from boneyard_web.database.schema import Document
from boneyard_web.storage.players import read_id
from boneyard_web.storage.saves import Saves

REST_HOURS = 12  # after a miss, before a try at that puzzle counts as a first try again


class Solved(NamedTuple):
    player: str  # an id
    puzzles: frozenset[str]
    missed: Mapping[str, int]  # when each had its last wrong try, or had its answer shown


class _Solved(Owned[Solved]):
    name, title = "solved", phrase("The list of solved puzzles")

    def name_of(self, solved: Solved) -> str:
        return solved.player

    def write(self, solved: Solved) -> Document:
        return solved._asdict() | {"puzzles": sorted(solved.puzzles)}

    def read(self, document: Document) -> Solved:
        puzzles = check.each(document.get("puzzles"), "the puzzles", check.token)
        misses = check.mapping(document.get("missed"), "the misses")
        missed = {name: check.moment(when) for name, when in misses.items()}
        return Solved(read_id(document.get("player")), frozenset(puzzles), missed)

    def merged(self, ours: Solved, theirs: Solved) -> Solved:
        misses = sorted([*ours.missed.items(), *theirs.missed.items()])  # so the later one stays
        return Solved(ours.player, ours.puzzles | theirs.puzzles, dict(misses))


SOLVED = _Solved()


def solved_by(saves: Saves, player: str) -> frozenset[str]:
    return _of(saves, saves.roster.find(player)).puzzles


def resting_for(saves: Saves, player: str) -> set[str]:
    """The puzzles whose miss is too fresh for them to be solved."""
    missed = _of(saves, saves.roster.find(player)).missed
    return {name for name, when in missed.items() if _is_fresh(saves, when)}


def missed_by(saves: Saves, player: str) -> set[str]:
    return set(_of(saves, saves.roster.find(player)).missed)


def add(saves: Saves, solved: Solved) -> None:
    stored = _of(saves, solved.player)
    missed = {**stored.missed, **solved.missed}
    saves.store.put(SOLVED, Solved(solved.player, stored.puzzles | solved.puzzles, missed))


def forget_stale_misses(saves: Saves, player_id: str, but: Container[str]) -> None:
    stored = _of(saves, player_id)
    kept = {n: when for n, when in stored.missed.items() if n in but or _is_fresh(saves, when)}
    saves.store.put(SOLVED, stored._replace(missed=kept))


def _of(saves: Saves, player_id: str) -> Solved:
    return saves.store.get(SOLVED, player_id) or Solved(player_id, frozenset(), {})


def _is_fresh(saves: Saves, missed_at: int) -> bool:
    """Either side of now, so that a clock which was far ahead locks nothing."""
    return abs(saves.now() - missed_at) < REST_HOURS * 3_600_000
