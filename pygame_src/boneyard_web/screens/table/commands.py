"""What the table can be asked to do, besides handling tiles and moving the board."""

from enum import Enum, auto
from typing import NamedTuple

from boneyard.core.moves import Move
from boneyard.core.tiles import Tile
from boneyard_web.ui.markup import Child, Command


class Intent(Enum):
    """What a player asks for. `intents.py` says what each comes to, as things stand."""

    HINT = auto()
    UNDO = auto()
    UNCOVER = auto()
    NEW_GAME = auto()
    EXIT = auto()


class Do(Enum):
    THINK = auto()
    UNDO = auto()
    UNCOVER = auto()
    COVER = auto()
    DEAL_AGAIN = auto()
    SORT = auto()
    LEARN = auto()
    SCROLL_HAND = auto()
    CLOSE_DIALOG = auto()
    LEAVE = auto()
    REVIEW = auto()
    INVITE = auto()
    CLOSE_TIP = auto()
    ACCEPT_OFFER = auto()
    DECLINE_OFFER = auto()
    SWITCH_LOOK = auto()


class Open(Enum):
    """A dialog."""

    GAME_MENU = auto()
    RULES = auto()
    KEYS = auto()
    SCORE_SHEET = auto()
    MOVES = auto()
    SEATS = auto()
    UNSEEN = auto()
    FAIR_DEAL = auto()
    OPTIONS = auto()
    PLAYERS = auto()
    MESSAGES = auto()
    SHARING = auto()
    KEEPING_GAMES = auto()


class InTurn(NamedTuple):
    first: Command
    second: Command


class Ask(NamedTuple):
    question: str
    cost: str
    yes: str
    then: Command
    other: Child = None  # a further button


class GiveUp(NamedTuple):
    then: Command


class Shift(NamedTuple):
    """Move a tile along the hand."""

    tile: Tile
    step: int


class Point(NamedTuple):
    """At a move, as a hint does."""

    move: Move
    text: str = ""


class Reveal(NamedTuple):
    selector: str


class ThrowFrom(NamedTuple):
    selector: str
