"""Choosing a tile and laying it: all of that which bones and triangles share."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from boneyard.core.moves import Action, Move, Play
from boneyard.core.tiles import Tile, spell
from boneyard.core.view import AnyView
from boneyard_web.board.gestures import Aim
from boneyard_web.board.shapes import FINGER, Piece, Tone
from boneyard_web.games.digits import Digits
from boneyard_web.games.look import Look
from boneyard_web.ui.markup import Node

if TYPE_CHECKING:
    from boneyard_web.screens.table.screen import Table

_NEAR_MISS = 6  # pixels
_NEAR_MISS_AT_MOST = 0.35  # of the board's unit, so never as far as the middle of the next cell
_PLAINLY_NEARER = 2  # times, than any other place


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
        self.digits = Digits(len(table.dealer.view.rules.tiles[0]))
        self._is_suggested = False  # the hint took the chosen tile up, and not the player
        self._looking_at = 0j  # as the chosen tile was taken up

    @abstractmethod
    def choose(self, tile: Tile) -> None:
        """A tap on a tile in the hand."""

    @abstractmethod
    def _targets(self) -> list[Target]: ...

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
        return self.table.app.saves.options.assist

    def targets(self) -> list[Target]:
        """The nearest first, so that the first is in sight."""
        return sorted(self._targets(), key=lambda t: abs(t.piece.centre - self._looking_at))

    def plays(self, tile: Tile | None) -> list[Any]:
        moves = self.view.legal_moves if self.table.dealer.may_move else ()
        return [move for move in moves if not isinstance(move, Action) and move.tile == tile]

    def points(self, play: Play) -> int:
        view = self.view
        awards, is_unpaid = view.rules.awards(view.board, play, view.seat), self.table.gains_nothing
        return sum(award.points for award in awards if not (award.held and is_unpaid))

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
        self.chosen, self.digits.so_far, self._is_suggested = None, (), False
        self.table.say("")
        self.table.stage.outline = self.table.stage.carried = None
        self.table.stage.keep_in_sight(None)

    def lift(self, tile: Tile) -> bool:
        """Begin to drag a tile. False if it stays in the hand."""
        self.put_back()
        if self.table.dealer.may_move and not self.plays(tile):
            self._refuse_tile(tile)
            return False
        self.chosen = tile
        return True

    def take_up(self, tile: Tile) -> None:
        """Without playing it, even if it has only one place."""
        if self.lift(tile):
            self._offer(tile)

    def suggest(self, tile: Tile) -> None:
        self._offer(tile)
        self._is_suggested = True

    def hover(self, aim: Aim | None) -> None:
        target = aim and self._target_of(aim)
        self.table.stage.outline = target.piece._replace(tone=Tone.OUTLINE) if target else None

    def tap(self, aim: Aim) -> None:
        if target := self._target_of(aim):
            self.table.attempt(target.move)
        elif self.chosen and self.table.dealer.may_move:
            self._miss(aim.point)

    def drop(self, aim: Aim | None) -> None:
        if aim is None:
            self.put_back()
        else:
            self.tap(aim)

    def turn(self) -> None:  # noqa: B027
        """Bones turn by themselves."""

    def press(self, key: str) -> bool:
        if key in ("Escape", "Backspace") and (self.chosen or self.digits.so_far):
            chosen = self.chosen
            self.put_back()
            if chosen:
                self.table.app.host.focus(f'[data-tile="{spell(chosen)}"]')
            return True
        if not (len(key) == 1 and key in "0123456789"):
            return False
        if self.table.dealer.is_covered or self.table.dealer.is_finished:
            self.table.explain_wait()
        elif numbers := self.digits.add(int(key), self.table.app.host.clock()):
            self._type(numbers)
        return True

    def _type(self, numbers: tuple[int, ...]) -> None:
        self.put_back()
        if len(numbers) < len(self.view.rules.tiles[0]):
            self.digits.so_far = numbers
        elif (tile := tuple(sorted(numbers))) in self.view.hand:
            self._typed_whole(numbers)
        elif tile in self.view.rules.tiles:
            self.table.refuse(f"{spell(tile)} is not in your hand")
        else:
            self.table.refuse(f"there is no {spell(tile)} in the set")

    def _was_taken_up(self, tile: Tile | None) -> bool:
        """By the player, so that a tap on it is their second."""
        return tile is not None and tile == self.chosen and not self._is_suggested

    def _offer(self, tile: Tile) -> None:
        """The focus goes to the place that a hint has named, and otherwise to the nearest."""
        stage = self.table.stage
        self.chosen, self._looking_at = tile, stage.camera.centre
        if targets := self.targets():
            first = next((t for t in targets if t.move == self.table.coach.move), targets[0])
            self.table.app.host.focus(f"#targets > :nth-child({targets.index(first) + 1})")
            stage.keep_in_sight(first.piece if first.is_lit else None)

    @abstractmethod
    def _refuse_tile(self, tile: Tile) -> None: ...

    def _target_of(self, aim: Aim) -> Target | None:
        """The place that was plainly meant, if there is one."""
        by_distance = sorted(self.targets(), key=lambda target: target.piece.distance(aim.point))
        if not by_distance:
            return None
        nearest, *others = (target.piece.distance(aim.point) for target in by_distance[:2])
        is_plain = all(other >= _PLAINLY_NEARER * nearest for other in others)
        return by_distance[0] if is_plain and nearest <= self._reach(by_distance[0], aim) else None

    def _reach(self, target: Target, aim: Aim) -> float:
        """How far outside a place, in the board's units, still counts as on it."""
        stage = self.table.stage
        scale = stage.camera.scale
        is_small = target.piece.breadth * scale < FINGER
        if not (aim.by_finger and target.is_lit and is_small):
            return 0
        if any(piece.distance(aim.point) == 0 for piece in stage.scene.pieces):
            return 0
        return min(_NEAR_MISS / scale, _NEAR_MISS_AT_MOST)
