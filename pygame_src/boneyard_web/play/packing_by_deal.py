"""Moves as formats 1 and 2 of links hold them, and format 1 of tables with friends.

Each tile goes by its place in the deal. Those formats are released, so nothing here may change,
and they have no room for another family of games.
"""

from collections.abc import Iterator
from typing import Any

from boneyard.core.moves import Action, Move
from boneyard.core.round import AnyRound
from boneyard.core.tiles import Tile
from boneyard.games.chain.board import Join
from boneyard.games.trains.board import MEXICAN, Car
from boneyard.games.triangles.board import Placement
from boneyard_web.play.packing import Number

_MAX_MOVES = 1024
_ARMS = ("", "W", "E", "N", "S")
_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (0, 0))  # from a cell that is already filled


def put_moves_by_deal(number: Number, played: AnyRound) -> None:
    has_arms = any(isinstance(move, Join) and move.arm for move in played.moves)
    number.put(len(played.moves), _MAX_MOVES)
    number.put(has_arms, _room_for_arms(played))
    left, places = _all_moves(played), _first_places(played, has_arms=has_arms)
    for move in played.moves:
        number.put(left.index(move if isinstance(move, Action) else move.tile), len(left))
        if not isinstance(move, Action):
            left.remove(move.tile)
            numbers, place = move if isinstance(move, Placement) else (move[:2], move[2])
            number.put(_turns(move.tile).index(numbers), len(numbers))
            number.put(places.index(place), len(places))
            places += _opened_by(move)


def take_moves_by_deal(number: Number, dealt: AnyRound) -> Iterator[Move]:
    count, has_arms = number.take(_MAX_MOVES), bool(number.take(_room_for_arms(dealt)))
    left, places = _all_moves(dealt), _first_places(dealt, has_arms=has_arms)
    kind = dealt.rules.play_type
    for _ in range(count):
        chosen = left[number.take(len(left))]
        if isinstance(chosen, Action):
            yield chosen
            continue
        left.remove(chosen)
        numbers, place = _turns(chosen)[number.take(len(chosen))], places[number.take(len(places))]
        move = Placement(numbers, place) if kind is Placement else kind(*numbers, place)
        places += _opened_by(move)
        yield move


def _room_for_arms(played: AnyRound) -> int:
    """For whether any play names an arm. Triangles never do, but have the room."""
    return 1 if played.rules.play_type is Car else 2


def _all_moves(played: AnyRound) -> list[Action | Tile]:
    stop = [Action.STOP] if played.rules.play_type is Car else []
    return [Action.DRAW, Action.PASS, *stop, *played.deal]


def _first_places(played: AnyRound, *, has_arms: bool) -> list[Any]:
    trains = (*range(played.rules.players), MEXICAN)
    by_kind = {Join: _ARMS if has_arms else _ARMS[:1], Placement: _STEPS, Car: trains}
    return [*by_kind[played.rules.play_type]]


def _opened_by(move: Move) -> list[tuple[int, int]]:
    """The cells that a triangle may then go to, and more."""
    if not isinstance(move, Placement):
        return []
    return [(move.cell[0] + across, move.cell[1] + down) for across, down in _STEPS]


def _turns(tile: Tile) -> list[Tile]:
    return [tile[start:] + tile[:start] for start in range(len(tile))]
