"""What every game has in common. A variant is a value of one of its subclasses.

Rules never see a hidden tile: they are asked about a board and one hand at a time.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from boneyard.core.drawing import Drawing
from boneyard.core.moves import Play
from boneyard.core.notation import Written, excerpt
from boneyard.core.refusals import SetupError
from boneyard.core.scoring import Award, Block, GoingOut
from boneyard.core.tiles import Tile

B = TypeVar("B")  # the board
P = TypeVar("P", bound=Play)

# From a round's opener, winner and number of players: who leads the next with any tile.
NextLeader = Callable[[int, int | None, int], int | None]


def highest_tile_leads(_opener: int, _winner: int | None, _players: int) -> None:
    return None


def winner_leads(_opener: int, winner: int | None, _players: int) -> int | None:
    return winner


def lead_moves_on(opener: int, _winner: int | None, players: int) -> int:
    return (opener + 1) % players


def either(choices: Iterable[object]) -> str:
    *most, last = map(str, choices)
    return f"{', '.join(most)} or {last}" if most else last


@dataclass(frozen=True, kw_only=True)
class Rules(ABC, Generic[B, P]):
    game: ClassVar[str]
    tiles: ClassVar[tuple[Tile, ...]]
    noun: ClassVar[str]  # what a tile is called
    stock_noun: ClassVar[str]
    takes_leader: ClassVar[bool]

    name: str  # permanent: records and saves hold it
    title: str
    summary: str
    hand_sizes: tuple[tuple[int, int], ...]  # (players, tiles each)
    drawing: Drawing
    going_out: GoingOut
    blocks: tuple[tuple[str, Block], ...] = ()  # by house rule, the default first
    starters: int = 0  # tiles dealt to the board; with one, seat 0 moves first
    teams: int | None = None
    target: int | None = None  # None for a game of one round
    next_leader: NextLeader = highest_tile_leads
    has_hi_score: bool = False

    # The choices made for one table.
    players: int = 2
    blocked: str | None = None  # None for the default

    def at_table(self, players: int | None = None, blocked: str | None = None) -> Self:
        """Without `players` their number stays. Without `blocked` the default rule holds."""
        players = self.players if players is None else players
        if type(players) is not int or players not in self.player_counts:
            counts = either(self.player_counts)
            raise SetupError(f"{self.title} is for {counts} players, not {players!r}")
        if blocked is not None and blocked not in self.house_rules:
            known = f"it has {either(self.house_rules)}" if self.house_rules else "it has none"
            raise SetupError(f"{self.title} has no blocked rule {excerpt(str(blocked))}: {known}")
        is_default = blocked in self.house_rules[:1]
        return replace(self, players=players, blocked=None if is_default else blocked)

    @property
    def player_counts(self) -> tuple[int, ...]:
        return tuple(players for players, _ in self.hand_sizes)

    @property
    def house_rules(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.blocks)

    @property
    def hand_size(self) -> int:
        return dict(self.hand_sizes)[self.players]

    @property
    def block(self) -> Block:
        return dict(self.blocks)[self.blocked or self.house_rules[0]]

    @property
    def sides(self) -> int:
        return self.teams or self.players

    def side(self, seat: int) -> int:
        return seat % self.sides

    @abstractmethod
    def new_board(self, starters: Sequence[Tile]) -> B: ...

    @abstractmethod
    def plays(self, board: B, hand: Iterable[Tile]) -> list[P]:
        """Every different way to lay one of these tiles."""

    @abstractmethod
    def fit(self, board: B, written: Written) -> P:
        """The play that was meant, in its own notation. Raises the reason if it does not fit."""

    @abstractmethod
    def lay(self, board: B, play: P) -> B: ...

    @abstractmethod
    def awards(self, board: B, play: P, seat: int, *, forced: bool = False) -> list[Award]:
        """What the play earns on this board. `forced` marks the highest tile's opening."""


AnyRules = Rules[Any, Any]
