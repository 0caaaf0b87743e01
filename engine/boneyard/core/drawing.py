"""When a seat may draw or pass, and what that costs."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from boneyard.core.moves import Action


class Moment(NamedTuple):
    """All that drawing and passing depend on."""

    can_play: bool
    stock: int  # tiles in the boneyard or sack
    drawn: int  # so far in this turn


class Drawing(ABC):
    actions: tuple[Action, ...] = tuple(Action)  # those that are ever legal
    frozen = 0  # tiles at the bottom of the stock that are never drawn
    ends_turn = False
    last_tile_ends_round = False

    @abstractmethod
    def why_not_draw(self, now: Moment) -> str | None: ...

    @abstractmethod
    def why_not_pass(self, now: Moment) -> str | None: ...

    def refusal(self, action: Action, now: Moment) -> str | None:
        return self.why_not_draw(now) if action is Action.DRAW else self.why_not_pass(now)

    def cost(self, action: Action, now: Moment) -> int:  # noqa: ARG002
        return 0


class NoDrawing(Drawing):
    actions = (Action.PASS,)

    def why_not_draw(self, _now: Moment) -> str | None:
        return "there is no drawing in this game"

    def why_not_pass(self, now: Moment) -> str | None:
        return "you cannot pass while a bone in your hand fits" if now.can_play else None


class UntilOneFits(Drawing):
    def __init__(self, frozen: int = 0) -> None:
        self.frozen = frozen

    def why_not_draw(self, now: Moment) -> str | None:
        if now.can_play:
            return "you cannot draw while a bone in your hand fits"
        if not now.stock:
            return "you cannot draw: the boneyard is empty"
        if now.stock <= self.frozen:
            return f"you cannot draw: the last {self.frozen} bones of the boneyard are frozen"
        return None

    def why_not_pass(self, now: Moment) -> str | None:
        if now.can_play:
            return "you cannot pass while a bone in your hand fits"
        if now.stock > self.frozen:
            return "you cannot pass while there are bones to draw from the boneyard"
        return None


class PickInstead(Drawing):
    """A pick is a whole turn, and is always allowed."""

    actions = (Action.DRAW,)
    ends_turn = True
    last_tile_ends_round = True

    def why_not_draw(self, _now: Moment) -> str | None:
        return None

    def why_not_pass(self, _now: Moment) -> str | None:
        return "there is no passing in this game: place a tile, or pick one from the sack"


class AtAPrice(Drawing):
    """A few draws before placing, by choice or not, each for a fee."""

    def __init__(self, limit: int, draw_cost: int, pass_cost: int) -> None:
        self.limit, self.draw_cost, self.pass_cost = limit, draw_cost, pass_cost

    def why_not_draw(self, now: Moment) -> str | None:
        if not now.stock:
            return "you cannot draw: the sack is empty"
        if now.drawn >= self.limit:
            return f"you cannot draw more than {self.limit} tiles in a turn"
        return None

    def why_not_pass(self, now: Moment) -> str | None:
        if now.drawn >= self.limit:
            return None
        if now.stock:
            return f"you cannot pass until you have drawn {self.limit} tiles"
        return "you cannot pass while a tile in your hand fits" if now.can_play else None

    def cost(self, action: Action, now: Moment) -> int:
        if action is Action.DRAW:
            return self.draw_cost
        return self.pass_cost if now.drawn >= self.limit else 0
