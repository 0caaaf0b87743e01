"""How a kind of tile is shown, at the table and in a review."""

from abc import ABC, abstractmethod
from typing import Any

from boneyard.core.view import AnyView
from boneyard_web.board.shapes import Piece, Scene
from boneyard_web.board.stage import Stage
from boneyard_web.ui.markup import Node


class Look(ABC):
    @abstractmethod
    def scene(self, view: AnyView, stage: Stage) -> Scene: ...

    @abstractmethod
    def instrument(self, view: AnyView, stage: Stage) -> Node:
        """What stands beside the board: the Master Tile, or the minimap."""

    @abstractmethod
    def describe_board(self, view: AnyView) -> str: ...

    @abstractmethod
    def piece_for(self, view: AnyView, stage: Stage, play: Any) -> Piece: ...

    @abstractmethod
    def whereabouts(self, view: AnyView, play: Any) -> str:
        """Where a tile would go, in words."""
