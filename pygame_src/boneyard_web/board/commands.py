"""The ways in which a button or a key may move the view of the board."""

from enum import Enum, auto
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.board.shapes import Piece
from boneyard_web.board.stage import Stage
from boneyard_web.ui.keys import ARROWS
from boneyard_web.ui.markup import Command


class Board(Enum):
    FIT = auto()


class Pan(NamedTuple):
    pixels: complex


class PanToward(NamedTuple):
    side: str


class Zoom(NamedTuple):
    factor: float


class KeepInSight(NamedTuple):
    place: Piece | None


BOARD_KEYS: dict[str, Command] = {
    **{f"Shift+{key}": Pan(direction * -60) for key, direction in ARROWS.items()},
    "+": Zoom(1.25),
    "=": Zoom(1.25),
    "-": Zoom(0.8),
    "f": Board.FIT,
}
BOARD_KEYS_LISTED = (
    (phrase("Shift + arrows"), phrase("Move the board")),
    ("+ −", phrase("Zoom")),
    ("F", phrase("Fit the whole board")),
)


def steer(stage: Stage, command: Command) -> None:
    match command:
        case Board.FIT:
            stage.fit()
        case Pan(pixels):
            stage.pan(pixels)
        case PanToward(side):
            stage.pan_toward(side)
        case Zoom(factor):
            stage.zoom(factor)
        case KeepInSight(place):
            stage.keep_in_sight(place)
        case _:
            raise TypeError(f"nothing performs {command!r}")
