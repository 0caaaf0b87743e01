"""All that the table shows, as one value."""

from typing import NamedTuple

from boneyard.core.moves import Move, Play
from boneyard.core.view import AnyView
from boneyard_web.board.stage import Viewport
from boneyard_web.games.commands import Selection
from boneyard_web.games.handling import Handling, HandState
from boneyard_web.games.kinds import handling_of, look_of
from boneyard_web.games.look import Look
from boneyard_web.play.seat_names import Name
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.ui.markup import Node
from boneyard_web.ui.options import Options


class Remark(NamedTuple):
    """It stands in the status line until the position changes."""

    text: str = ""
    is_refusal: bool = False
    refusals: int = 0  # counted, so that each is seen and heard as new


class Hint(NamedTuple):
    move: Move
    text: str


class Device(NamedTuple):
    """What the table shows of things beyond the game."""

    window: tuple[float, float] = (0, 0)
    hi_score: int = 0
    has_messages: bool = False
    unread: int = 0
    trouble: str | None = None  # with saving
    may_erase: bool = False  # and the player is to be told so with this result


class TableState(NamedTuple):
    game: Snapshot
    names: tuple[Name, ...]
    log: tuple[Node, ...]
    options: Options
    viewport: Viewport
    way_back: str  # the route of the review that this is a retry from, if it is one
    device: Device = Device()
    selection: Selection = Selection()
    remark: Remark = Remark()
    hint: Hint | None = None

    @property
    def view(self) -> AnyView:
        return self.game.view

    @property
    def look(self) -> Look:
        return look_of(self.view.rules)

    @property
    def handling(self) -> Handling:
        advised, assist = self.hint.move if self.hint else None, self.options.assist
        hand = HandState(
            self.view, self.game.may_move, assist, advised, self.selection, self.viewport
        )
        return handling_of(self.view.rules)(hand)

    @property
    def is_match(self) -> bool:
        return self.game.setup.target is not None

    def points_for(self, play: Play) -> int:
        view = self.view
        awards = view.rules.awards(view.board, play, view.seat)
        return sum(award.points for award in awards if not (award.held and self.game.gains_nothing))
