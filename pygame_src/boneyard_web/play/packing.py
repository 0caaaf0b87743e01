"""A round's deal and moves as one large number. Links already shared depend on all of it.

Moves are packed as they are written, so that needs no knowledge of the deal or of any hand.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations

from boneyard.core.moves import Action, Move
from boneyard.core.notation import read_move
from boneyard.core.round import AnyRound
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import Tile, spell

_MAX_MOVES = 1024
_ACTIONS = (Action.DRAW, Action.PASS, Action.STOP)


class Number:
    """A series of choices, each one among so many, held as a single whole number."""

    def __init__(self, value: int = 0) -> None:
        self.value = value
        self._scale = 1

    def put(self, choice: int, among: int) -> None:
        self.value += choice * self._scale
        self._scale *= among

    def take(self, among: int) -> int:
        self.value, choice = divmod(self.value, among)
        return choice


def put_deal(number: Number, played: AnyRound) -> None:
    left = sorted(played.rules.tiles)
    for tile in played.deal:
        number.put(left.index(tile), len(left))
        left.remove(tile)


def take_deal(number: Number, rules: AnyRules) -> list[Tile]:
    left = sorted(rules.tiles)
    return [left.pop(number.take(len(left))) for _ in rules.tiles]


def put_moves(number: Number, rules: AnyRules, moves: Sequence[Move]) -> None:
    has_places = any("@" in str(move) for move in moves)  # many rounds of bones name none
    number.put(len(moves), _MAX_MOVES)
    number.put(has_places, 2)
    left: list[Action | Tile] = [*_ACTIONS, *sorted(rules.tiles)]
    taken: list[str] = []
    for move in (read_move(str(move), rules.shape) for move in moves):
        if isinstance(move, Action):
            number.put(left.index(move), len(left))
            continue
        tile = tuple(sorted(move.numbers))
        orders, places = _orders(tile), rules.places(taken) if has_places else [""]
        number.put(left.index(tile), len(left))
        number.put(orders.index(move.numbers), len(orders))
        number.put(places.index(move.place), len(places))
        left.remove(tile)
        taken.append(move.place)


def take_moves(number: Number, rules: AnyRules) -> Iterator[str]:
    """Each in notation, for `Round.parse`."""
    count, has_places = number.take(_MAX_MOVES), number.take(2)
    left: list[Action | Tile] = [*_ACTIONS, *sorted(rules.tiles)]
    taken: list[str] = []
    for _ in range(count):
        chosen = left[number.take(len(left))]
        if isinstance(chosen, Action):
            yield chosen
            continue
        orders, places = _orders(chosen), rules.places(taken) if has_places else [""]
        numbers, place = orders[number.take(len(orders))], places[number.take(len(places))]
        left.remove(chosen)
        taken.append(place)
        yield f"{spell(numbers)}@{place}" if place else spell(numbers)


def _orders(tile: Tile) -> list[Tile]:
    return sorted(set(permutations(tile)))
