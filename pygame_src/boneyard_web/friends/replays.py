"""A table is worked out afresh whenever its log grows, so each step of a round is remembered."""

from dataclasses import dataclass
from functools import lru_cache

from boneyard.core.events import Opening, Shown
from boneyard.core.moves import Move
from boneyard.core.round import AnyRound, Round
from boneyard.core.tiles import Tile
from boneyard_web.friends.terms import Terms

_REMEMBERED = 4096


@dataclass(frozen=True, eq=False)
class Replay:
    """It goes by identity, since to hash a round would take as long as to replay it."""

    round: AnyRound

    def after(self, event: Move | Shown | Opening) -> "Replay":
        return _after(self, event)  # type: ignore[arg-type]  # every move is a tuple or a string

    def parse(self, notation: str) -> Move:
        return _parsed(self, notation)


@lru_cache(_REMEMBERED // 16)
def dealt(terms: Terms, number: int, deal: tuple[Tile, ...], leader: int | None) -> Replay:
    return Replay(Round.dealt(terms.rules.in_round(number), deal, leader))


@lru_cache(_REMEMBERED)
def _after(before: Replay, event: Move | Shown | Opening) -> Replay:
    return Replay(before.round.after(event))


@lru_cache(_REMEMBERED)
def _parsed(before: Replay, notation: str) -> Move:
    move: Move = before.round.parse(notation)
    return move
