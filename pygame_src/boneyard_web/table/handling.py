"""Choosing a tile and laying it: all of that which bones and triangles share."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from boneyard.moves import Action, Move, Play
from boneyard.tiles import Tile, spell
from boneyard.view import AnyView
from boneyard_web.markup import Node
from boneyard_web.scenes.shapes import Piece, Tone
from boneyard_web.table.look import Look

if TYPE_CHECKING:
    from boneyard_web.screens.table import Table


class Target(NamedTuple):
    """Somewhere on the board that the chosen tile can be offered to."""

    piece: Piece
    move: Move
    label: str
    is_lit: bool = True  # otherwise it may not be legal, and nothing shows whether it is
    points: int = 0


class Handling(ABC):
    look: ClassVar[Look]
    guidance: ClassVar[str]
    keys: ClassVar[tuple[tuple[str, str], ...]]

    def __init__(self, table: "Table") -> None:
        self.table = table
        self.chosen: Tile | None = None
        self.typed: tuple[int, ...] = ()

    @abstractmethod
    def choose(self, tile: Tile) -> None: ...

    @abstractmethod
    def targets(self) -> list[Target]: ...

    @abstractmethod
    def prompt(self) -> str:
        """What to do with the chosen tile."""

    @abstractmethod
    def _miss(self, point: complex) -> None:
        """A tap on the board, at no target."""

    @abstractmethod
    def _typed_whole(self, numbers: tuple[int, ...]) -> None: ...

    @property
    def view(self) -> AnyView:
        return self.table.dealer.view

    @property
    def assist(self) -> bool:
        return self.table.app.saves.settings.assist

    def plays(self, tile: Tile | None) -> list[Any]:
        moves = self.view.legal_moves if self.table.dealer.may_move else ()
        return [move for move in moves if not isinstance(move, Action) and move.tile == tile]

    def points(self, play: Play) -> int:
        view = self.view
        return sum(award.points for award in view.rules.awards(view.board, play, view.seat))

    def held(self, tile: Tile) -> tuple[int, ...]:
        """A tile's numbers, the way up that it is in the hand."""
        return tile

    def buttons(self) -> list[Node]:
        return []

    def places(self) -> tuple[Piece, ...]:
        advised = self.table.coach.move
        return tuple(
            target.piece._replace(tone=Tone.ADVISED if target.move == advised else Tone.PLACE)
            for target in self.targets()
            if target.is_lit
        )

    def put_back(self) -> None:
        self.chosen, self.typed = None, ()
        self.table.say("")
        self.table.stage.outline = self.table.stage.carried = None

    def lift(self, tile: Tile) -> bool:
        """Begin to drag a tile. False if it stays in the hand."""
        self.put_back()
        if self.table.dealer.may_move and not self.plays(tile):
            self._refuse_tile(tile)
            return False
        self.chosen = tile
        return True

    def hover(self, point: complex | None) -> None:
        target = None if point is None else self._target_near(point)
        self.table.stage.outline = target.piece._replace(tone=Tone.OUTLINE) if target else None

    def tap(self, point: complex) -> None:
        if target := self._target_near(point):
            self.table.attempt(target.move)
        elif self.chosen and self.table.dealer.may_move:
            self._miss(point)

    def drop(self, point: complex | None) -> None:
        if point is None:
            self.put_back()
        else:
            self.tap(point)

    def turn(self) -> None:  # noqa: B027
        """Bones turn by themselves."""

    def press(self, key: str) -> bool:
        if key in ("Escape", "Backspace") and (self.chosen or self.typed):
            chosen = self.chosen
            self.put_back()
            if chosen:
                self.table.app.host.focus(f'[data-tile="{spell(chosen)}"]')
            return True
        if not (len(key) == 1 and key in "0123456789"):
            return False
        if self.table.dealer.is_covered or self.table.dealer.is_finished:
            self.table.explain_wait()
            return True
        numbers = (*self.typed, int(key))
        self.put_back()
        if len(numbers) < len(self.view.rules.tiles[0]):
            self.typed = numbers
        elif (tile := tuple(sorted(numbers))) in self.view.hand:
            self._typed_whole(numbers)
        elif tile in self.view.rules.tiles:
            self.table.refuse(f"{spell(tile)} is not in your hand")
        else:
            self.table.refuse(f"there is no {spell(tile)} in the set")
        return True

    def _offer(self, tile: Tile) -> None:
        self.chosen = tile
        self.table.app.host.focus("#targets button")

    @abstractmethod
    def _refuse_tile(self, tile: Tile) -> None: ...

    @property
    @abstractmethod
    def _reach(self) -> float:
        """In pixels: a tap this near to a target is meant for it."""

    def _target_near(self, point: complex) -> Target | None:
        nearest = min(self.targets(), key=lambda t: abs(t.piece.centre - point), default=None)
        reach = self._reach / self.table.stage.camera.scale
        if nearest and (abs(nearest.piece.centre - point) <= reach or self._is_on(nearest, point)):
            return nearest
        return None

    @abstractmethod
    def _is_on(self, target: Target, point: complex) -> bool: ...
