"""Moves as formats 1 and 2 of links hold them, and format 1 of tables with friends.

Each tile goes by its place in the deal. Those formats are released, so nothing here may change,
and they have no room for another family of games.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from boneyard.core.moves import Action, Move
from boneyard.core.round import AnyRound
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import Tile
from boneyard.games.chain.board import Join
from boneyard.games.trains.board import MEXICAN, Car
from boneyard.games.triangles.board import Placement
from boneyard_web.play.packing import Number

_MAX_MOVES = 1024
_ACTIONS = (Action.DRAW, Action.PASS)
_ARMS = ("", "W", "E", "N", "S")
_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (0, 0))  # from a cell that is already filled


class _Packer(Protocol):
    """Packs what one kind of play holds besides its tile, such as where it goes."""

    actions: Sequence[Action]

    def put_start(self, plays: Sequence[Any]) -> None: ...
    def take_start(self) -> None: ...
    def put(self, play: Any) -> None: ...
    def take(self, tile: Tile) -> Move: ...


class _Joins:
    actions: Sequence[Action] = _ACTIONS

    def __init__(self, number: Number) -> None:
        self._number = number
        self._arms = 1  # most games name none, and then need no room for them

    def put_start(self, plays: Sequence[Join]) -> None:
        lettered = any(play.arm for play in plays)
        self._number.put(lettered, 2)
        self._arms = len(_ARMS) if lettered else 1

    def take_start(self) -> None:
        self._arms = len(_ARMS) if self._number.take(2) else 1

    def put(self, play: Join) -> None:
        self._number.put(play.inner > play.outer, 2)
        self._number.put(_ARMS.index(play.arm), self._arms)

    def take(self, tile: Tile) -> Join:
        inner, outer = _turns(tile)[self._number.take(2)]
        return Join(inner, outer, _ARMS[self._number.take(self._arms)])


class _Placements:
    actions: Sequence[Action] = _ACTIONS

    def __init__(self, number: Number) -> None:
        self._number = number
        self._near = list(_STEPS)  # the cells that a tile may go to, and many more

    def put_start(self, _plays: Sequence[Placement]) -> None:
        self._number.put(0, 2)  # unused, but part of the format

    def take_start(self) -> None:
        self._number.take(2)

    def put(self, play: Placement) -> None:
        self._number.put(_turns(play.tile).index(play.numbers), 3)
        self._number.put(self._near.index(play.cell), len(self._near))
        self._fill(*play.cell)

    def take(self, tile: Tile) -> Placement:
        numbers = _turns(tile)[self._number.take(3)]
        cell = self._near[self._number.take(len(self._near))]
        self._fill(*cell)
        return Placement(numbers, cell)

    def _fill(self, x: int, y: int) -> None:
        self._near += [(x + across, y + down) for across, down in _STEPS]


class _Cars:
    actions: Sequence[Action] = (*_ACTIONS, Action.STOP)

    def __init__(self, number: Number, players: int) -> None:
        self._number, self._trains = number, (*range(players), MEXICAN)

    def put_start(self, _plays: Sequence[Car]) -> None:
        pass

    def take_start(self) -> None:
        pass

    def put(self, play: Car) -> None:
        self._number.put(play.inner > play.outer, 2)
        self._number.put(self._trains.index(play.train), len(self._trains))

    def take(self, tile: Tile) -> Car:
        inner, outer = _turns(tile)[self._number.take(2)]
        return Car(inner, outer, self._trains[self._number.take(len(self._trains))])


def put_moves_by_deal(number: Number, played: AnyRound) -> None:
    packer = _packer(number, played.rules)
    number.put(len(played.moves), _MAX_MOVES)
    packer.put_start([move for move in played.moves if not isinstance(move, Action)])
    left: list[Action | Tile] = [*packer.actions, *played.deal]
    for move in played.moves:
        number.put(left.index(move if isinstance(move, Action) else move.tile), len(left))
        if not isinstance(move, Action):
            left.remove(move.tile)
            packer.put(move)


def take_moves_by_deal(number: Number, dealt: AnyRound) -> Iterator[Move]:
    packer, count = _packer(number, dealt.rules), number.take(_MAX_MOVES)
    packer.take_start()
    left: list[Action | Tile] = [*packer.actions, *dealt.deal]
    for _ in range(count):
        chosen = left[number.take(len(left))]
        if isinstance(chosen, Action):
            yield chosen
        else:
            left.remove(chosen)
            yield packer.take(chosen)


def _packer(number: Number, rules: AnyRules) -> _Packer:
    packers: dict[type, _Packer] = {
        Join: _Joins(number),
        Placement: _Placements(number),
        Car: _Cars(number, rules.players),
    }
    return packers[rules.play_type]


def _turns(tile: Tile) -> list[Tile]:
    return [tile[start:] + tile[:start] for start in range(len(tile))]
