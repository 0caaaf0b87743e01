"""When a seat may draw or pass, and what that costs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from boneyard.core.moves import Action
from boneyard.core.phrases import Phrase, counted, phrase

_A_BONE_FITS = phrase("you cannot pass while a bone in your hand fits")


class Moment(NamedTuple):
    """All that drawing and passing depend on."""

    can_play: bool  # only the mover knows, so this may forbid a move, but never allow or price one
    stock: int  # tiles in the boneyard or sack
    draws: int  # so far in this turn


@dataclass(frozen=True, slots=True)
class Drawing(ABC):
    """A way of drawing. Subclasses set `__slots__`, so that they are immutable too."""

    actions: ClassVar[tuple[Action, ...]] = (Action.DRAW, Action.PASS)  # those that are ever legal
    ends_turn: ClassVar[bool] = False
    last_tile_ends_round: ClassVar[bool] = False

    frozen: int = 0  # tiles at the bottom of the stock that are never drawn

    @abstractmethod
    def why_not_draw(self, now: Moment) -> Phrase | None: ...

    @abstractmethod
    def why_not_pass(self, now: Moment) -> Phrase | None: ...

    def refusal(self, action: Action, now: Moment) -> Phrase | None:
        if action is Action.STOP:
            return phrase("there is no run to stop")
        return self.why_not_draw(now) if action is Action.DRAW else self.why_not_pass(now)

    def cost(self, action: Action, draws: int) -> int:  # noqa: ARG002
        """After so many draws in this turn."""
        return 0


class NoDrawing(Drawing):
    __slots__ = ()
    actions = (Action.PASS,)

    def why_not_draw(self, _now: Moment) -> Phrase | None:
        return phrase("there is no drawing in this game")

    def why_not_pass(self, now: Moment) -> Phrase | None:
        return _A_BONE_FITS if now.can_play else None


class UntilOneFits(Drawing):
    __slots__ = ()

    def why_not_draw(self, now: Moment) -> Phrase | None:
        if now.can_play:
            return phrase("you cannot draw while a bone in your hand fits")
        if not now.stock:
            return phrase("you cannot draw: the boneyard is empty")
        if now.stock <= self.frozen:
            return counted(
                "you cannot draw: the last bone of the boneyard is frozen",
                "you cannot draw: the last {count} bones of the boneyard are frozen",
                count=self.frozen,
            )
        return None

    def why_not_pass(self, now: Moment) -> Phrase | None:
        if now.can_play:
            return _A_BONE_FITS
        if now.stock > self.frozen:
            return phrase("you cannot pass while there are bones to draw from the boneyard")
        return None


class OneAtMost(UntilOneFits):
    __slots__ = ()

    def why_not_draw(self, now: Moment) -> Phrase | None:
        again = phrase("you cannot draw more than one bone in a turn")
        return again if now.draws else super().why_not_draw(now)

    def why_not_pass(self, now: Moment) -> Phrase | None:
        return None if now.draws and not now.can_play else super().why_not_pass(now)


class PickInstead(Drawing):
    """A pick is a whole turn, and is always allowed."""

    __slots__ = ()
    actions = (Action.DRAW,)
    ends_turn = True
    last_tile_ends_round = True

    def why_not_draw(self, _now: Moment) -> Phrase | None:
        return None

    def why_not_pass(self, _now: Moment) -> Phrase | None:
        return phrase("there is no passing in this game: place a tile, or pick one from the sack")


@dataclass(frozen=True, kw_only=True)
class AtAPrice(Drawing):
    """A few draws before placing, by choice or not, each for a fee."""

    limit: int
    draw_cost: int
    pass_cost: int

    def why_not_draw(self, now: Moment) -> Phrase | None:
        if not now.stock:
            return phrase("you cannot draw: the sack is empty")
        if now.draws >= self.limit:
            return counted(
                "you cannot draw more than {count} tile in a turn",
                "you cannot draw more than {count} tiles in a turn",
                count=self.limit,
            )
        return None

    def why_not_pass(self, now: Moment) -> Phrase | None:
        if now.draws >= self.limit:
            return None
        if now.stock:
            return counted(
                "you cannot pass until you have drawn {count} tile",
                "you cannot pass until you have drawn {count} tiles",
                count=self.limit,
            )
        return phrase("you cannot pass while a tile in your hand fits") if now.can_play else None

    def cost(self, action: Action, draws: int) -> int:
        if action is Action.DRAW:
            return self.draw_cost
        return self.pass_cost if draws >= self.limit else 0
