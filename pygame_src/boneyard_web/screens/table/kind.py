"""All that differs from one kind of table to another. The table itself is never subclassed."""

from abc import ABC, abstractmethod

from boneyard.core.moves import Move
from boneyard_web.play.dealer import Change, Dealer
from boneyard_web.play.events import Moved
from boneyard_web.play.keeper import Keeper
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.context import Context
from boneyard_web.screens.table.parts import Parts
from boneyard_web.ui.markup import Click, Command
from boneyard_web.ui.text import say


class TableKind(ABC):
    """Each kind gives a keeper, and changes only what is not as usual."""

    is_stored = False  # so that there is something to lose if the browser erases storage

    def __init__(self, context: Context, keeper: Keeper) -> None:
        self.context = context
        self.dealer = Dealer(keeper, context.host, lambda: context.saves.options)
        self.dealer.listen(self.changed)

    @property
    def game(self) -> Snapshot:
        return self.dealer.snapshot

    @property
    def title(self) -> str:
        return say(self.game.view.rules.title)

    @property
    def situation(self) -> object:
        """What else gives presses their meaning."""
        return None

    def parts(self) -> Parts:
        return Parts()

    def play(self, move: Move) -> list[Command]:
        """The player has chosen a move. What this gives is performed afterwards."""
        self.dealer.take(Moved(move, is_chosen=True))
        return []

    def give_up(self, then: Click) -> None:
        """And `then` leave the game, unless it has moved on, and the player should look again."""
        then()

    @abstractmethod
    def deal_again(self) -> None:
        """Go on to the next round, or the next game."""

    def open_messages(self) -> None:
        self.context.open_messages()

    def open_players(self) -> None:  # noqa: B027
        """Where its parts offer that."""

    def changed(self, change: Change) -> None:  # noqa: B027
        """The dealer shows something new."""

    def translate(self) -> None:  # noqa: B027
        """The language has changed."""

    def leave(self) -> None:
        self.dealer.pause()
