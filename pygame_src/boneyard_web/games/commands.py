"""The commands that a handling answers with. The table performs them."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from boneyard.core.moves import Move
from boneyard.core.phrases import Phrase
from boneyard.core.tiles import Tile
from boneyard.core.view import AnyView
from boneyard_web.board.gestures import Aim
from boneyard_web.ports import Sound
from boneyard_web.ui.markup import Child


class Arrange(NamedTuple):
    """Put a tile at another place in the hand."""

    tile: Tile
    place: int

    def applied_to(self, tiles: Sequence[Tile]) -> tuple[Tile, ...]:
        if self.tile not in tiles:
            return tuple(tiles)
        others = [tile for tile in tiles if tile != self.tile]
        return *others[: self.place], self.tile, *others[self.place :]


class LayOut(NamedTuple):
    """The whole hand, with each tile's numbers the way round that it is to be held."""

    tiles: tuple[Tile, ...]


class CloseUp(NamedTuple):
    """Open a sheet on some part of the board."""

    title: str
    body: Callable[[AnyView], Child]


class Selection(NamedTuple):
    """What the player is doing with their tiles."""

    chosen: Tile | None = None
    typed: tuple[int, ...] = ()  # of a tile's numbers, so far
    is_suggested: bool = False  # the hint took the chosen tile up, and not the player
    looking_at: complex = 0j  # as the chosen tile was taken up
    aim: Aim | None = None
    turns: int = 0  # of a triangle
    joining: int | None = None  # the end that a bone's first digit named
    sliding: Arrange | None = None  # what letting go of a tile that is being dragged would do


class Hand(Enum):
    PUT_BACK = auto()
    TURN = auto()
    LINE_UP = auto()


class Choose(NamedTuple):
    tile: Tile


class Hover(NamedTuple):
    aim: Aim | None


class Select(NamedTuple):
    selection: Selection


class Attempt(NamedTuple):
    move: Move


class Refuse(NamedTuple):
    reason: Phrase


class Say(NamedTuple):
    remark: str


class Focus(NamedTuple):
    selector: str


class PlaySound(NamedTuple):
    sound: Sound
    delay: float = 0  # in milliseconds, at the normal speed
