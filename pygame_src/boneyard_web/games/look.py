"""How a kind of board is shown and spoken of, at the table and in a review."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from boneyard.core.moves import AnyStep
from boneyard.core.phrases import Phrase
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import Tile
from boneyard.core.view import AnyView
from boneyard_web.board.shapes import FINGER, Piece, Scene
from boneyard_web.play.contest import slug
from boneyard_web.play.seat_names import Name
from boneyard_web.ui.emblems import Emblem
from boneyard_web.ui.markup import Node


class Vocabulary(NamedTuple):
    """Whatever is said differently of bones and of triangles."""

    a_tile: Phrase
    tiles: Phrase  # with a count
    your_hand: Phrase  # with a count
    lead_any: Phrase
    stock: Phrase
    unseen: Phrase  # with a count, while the stock holds some of them
    guidance: Phrase  # until a first tile has been laid
    exit: Phrase | None = None  # where the original has its own name for that button


class Proportions(NamedTuple):
    """Of a tile in the hand. Lengths are in pixels."""

    tallness: float  # its height over its width
    share: float  # of the window's height, that its width may grow to
    usual_width: int
    readable_width: int
    scrolling_width: int  # with its gap, in a hand too large to show at once
    least_row: int
    least_column: int = FINGER
    column_gap: int = 4
    row_gap: int = 9
    depth: float = 1  # of the hand, against the most that others may take from the board
    goes_beside: bool = False  # on a phone on its side, the hand is beside the board
    legible_width: int = 0  # the least at which its numbers are easy to see


class Vantage(NamedTuple):
    """The board that a scene is laid out for, and who sits before it."""

    aspect: float  # its width over its height, which stays as the hand grows and shrinks
    size: complex = 360 + 300j  # in pixels
    seat: int = 0
    is_easy: bool = False  # to see: open ends and all text are larger
    assist: bool = False


class Look(ABC):
    name: ClassVar[str]  # for styles, and for the stored list of what a player has learned
    words: ClassVar[Vocabulary]
    proportions: ClassVar[Proportions]
    has_seats_on_the_board: ClassVar[bool] = False  # in its underlay, and not round it
    warns_of_last_bone: ClassVar[bool] = False  # the table calls out a seat that is down to one
    turns_in_full: ClassVar[int] = 3  # that the status line has room for, as sentences

    @abstractmethod
    def face(self, numbers: Sequence[int], **attributes: Any) -> Node:
        """A picture of a tile. It needs a name from the element around it."""

    def in_hand(self, numbers: Sequence[int], **attributes: Any) -> Node:
        return self.face(numbers, **attributes)

    @abstractmethod
    def scene(self, view: AnyView, vantage: Vantage, emblems: Sequence[Emblem]) -> Scene:
        """The emblems are by seat."""

    @abstractmethod
    def piece_for(self, view: AnyView, vantage: Vantage, play: Any) -> Piece: ...

    def underlay(
        self,
        _view: AnyView,
        _vantage: Vantage,
        _names: Sequence[Name],
        _totals: Sequence[int],
        _chosen: Tile | None = None,
        _aimed: Any = None,  # the play that letting go of the chosen tile would make
    ) -> Node | None:
        """What is on the board under its tiles, if they do not lie on bare felt."""
        return None

    @abstractmethod
    def instrument(self, view: AnyView, vantage: Vantage) -> Node | None:
        """What stands beside the board: the Master Tile, the count, or the minimap."""

    @abstractmethod
    def describe_board(self, view: AnyView) -> str: ...

    @abstractmethod
    def whereabouts(self, view: AnyView, play: Any, names: Sequence[Name]) -> Phrase:
        """Where a tile would go."""

    def lesson(self, rules: AnyRules) -> str:
        """The name of the lesson that teaches this game."""
        return slug(rules)

    def is_out_of_the_way(self, _step: AnyStep) -> bool:
        """Whether the log should say where this play went."""
        return False

    def signpost(self, _step: AnyStep, _names: Sequence[Name]) -> Node | None:
        """Where such a play went, as a sign."""
        return None

    def urging(self, _view: AnyView) -> Phrase | None:
        """What the seat to move must do or know, if its turn is not as usual."""
        return None

    def voids(self, _view: AnyView, _seat: int) -> list[int]:
        """The numbers that a seat is known to lack."""
        return []

    def figures(self, _step: AnyStep) -> list[Phrase]:
        """What a play has made that scores."""
        return []
