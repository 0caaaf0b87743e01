"""Which of the puzzles a player has solved, and which they have lately missed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.players import key_for
from boneyard_web.storage.saves import Saves

KIND = "solved:"
REST_HOURS = 12  # after a miss, before a try at that puzzle counts as a first try again


class Solved(NamedTuple):
    player: str  # an id
    puzzles: frozenset[str]
    missed: Mapping[str, int]  # when each had its last wrong try, or had its answer shown


def read_solved(text: str) -> Solved:
    get = check.read_document(text).get
    puzzles = check.each(get("puzzles"), "the puzzles", check.token)
    misses = check.mapping(get("missed", {}), "the misses")
    missed = {name: check.moment(when) for name, when in misses.items()}
    return Solved(read_name(get("player")), frozenset(puzzles), missed)


def solved_by(saves: Saves, player: str) -> frozenset[str]:
    return frozenset().union(*(each.puzzles for each in _stored(saves, player)))


def resting_for(saves: Saves, player: str) -> set[str]:
    """The puzzles whose miss is too fresh for them to be solved."""
    misses = (miss for each in _stored(saves, player) for miss in each.missed.items())
    return {name for name, when in misses if _is_fresh(saves, when)}


def add(saves: Saves, solved: Solved) -> None:
    key = KIND + key_for(solved.player)
    before = saves.store.read(key, read_solved) or solved
    puzzles = sorted(before.puzzles | solved.puzzles)
    misses = sorted([*before.missed.items(), *solved.missed.items()])  # so the later one stays
    missed = {name: when for name, when in misses if _is_fresh(saves, when)}
    saves.store.put(key, check.write_document(player=solved.player, puzzles=puzzles, missed=missed))


def _stored(saves: Saves, player: str) -> Iterator[Solved]:
    keys = (KIND + key_for(player_id) for player_id in saves.roster.ids(player))
    return filter(None, (saves.store.read(key, read_solved) for key in keys))


def _is_fresh(saves: Saves, when: int) -> bool:
    """Either way, so that a clock which was once far ahead locks nothing."""
    return abs(saves.now() - when) < REST_HOURS * 3_600_000
