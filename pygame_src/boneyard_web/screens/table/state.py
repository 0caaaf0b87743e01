"""All that the table shows, as one value."""

from typing import NamedTuple

from boneyard.core.moves import Move, Play
from boneyard.core.tiles import Tile
from boneyard.core.view import AnyView
from boneyard_web.board.stage import Viewport
from boneyard_web.games.commands import Selection
from boneyard_web.games.handling import Handling, HandState
from boneyard_web.games.kinds import handling_of, look_of
from boneyard_web.games.look import Look, Vantage
from boneyard_web.play.seat_names import Name
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.table.parts import Parts
from boneyard_web.screens.table.tips import Tips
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
    has_keyboard: bool = True
    has_forced_colours: bool = False
    has_messages: bool = False
    unread: int = 0
    trouble: str | None = None  # with saving
    may_erase: bool = False  # warn, with this result, that the browser may erase storage


class TableState(NamedTuple):
    game: Snapshot
    parts: Parts
    options: Options
    viewport: Viewport
    names: tuple[Name, ...] = ()
    log: tuple[Node, ...] = ()
    vantage: Vantage = Vantage(1)
    device: Device = Device()
    selection: Selection = Selection()
    remark: Remark = Remark()
    hint: Hint | None = None
    tips: Tips = Tips()
    arrangement: tuple[Tile, ...] = ()  # the order that the player has put their tiles in, as held
    before_sorting: tuple[Tile, ...] = ()  # the arrangement that a second press of Sort brings back
    has_just_ended: bool = False  # the round ended while this screen was showing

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
            self.view,
            self.game.may_move,
            assist,
            advised,
            self.selection,
            self.viewport,
            self.vantage,
            self.names,
            self._as_held,
            bool(self.arrangement),
        )
        return handling_of(self.view.rules)(hand)

    @property
    def tiles(self) -> list[Tile]:
        """The hand, from left to right."""
        return [tuple(sorted(numbers)) for numbers in self._as_held]

    @property
    def _as_held(self) -> tuple[Tile, ...]:
        """What is drawn after the hand was arranged goes at the end."""
        hand = self.view.hand
        if not self.arrangement:
            return tuple(sorted(hand)) if self.options.sort else hand
        held = {tuple(sorted(numbers)): numbers for numbers in self.arrangement}
        return tuple(held.get(tile, tile) for tile in dict.fromkeys((*held, *hand)) if tile in hand)

    @property
    def is_sorted(self) -> bool:
        return self.options.sort and not self.arrangement

    @property
    def near_seat(self) -> int:
        """The one by the hand. Under the cover, it is that of the person who is to move next.

        At the end of a round it stays with the last to move, who is holding the device.
        """
        view = self.view
        if self.game.is_finished and self.game.can_cover:
            moved = (step.seat for step in reversed(view.steps) if step.seat in self.game.people)
            return next(moved, view.seat)
        seat = view.turn if self.game.is_covered and view.turn is not None else view.seat
        while self.game.people and seat not in self.game.people:
            seat = view.rules.next_seat(seat)
        return seat

    @property
    def offers_help(self) -> bool:
        return self.parts.buttons is None

    @property
    def is_match(self) -> bool:
        return self.game.setup.target is not None

    def points_for(self, play: Play) -> int:
        awards = self.view.awards_for(play)
        return sum(award.points for award in awards if not (award.held and self.game.gains_nothing))
