"""How things stand just after a move, as far as its seat can know."""

from typing import Any

from boneyard.bots.models.masks import bits_of
from boneyard.bots.reasons.holdings import Holdings
from boneyard.core.moves import Action, Occasion, Step
from boneyard.core.tiles import Tile
from boneyard.core.view import AnyView


class Sequel:
    def __init__(self, view: AnyView, holdings: Holdings, move: Any) -> None:
        self.view, self.move, self._holdings = view, move, holdings
        self._step = Step(view.seat, move, view.board, view.draws)
        self.board = view.rules.board_after(self._step)
        self.turn, _draws = view.rules.turn_after(self._step, self.board)
        self.hand = {tile for tile in view.hand if isinstance(move, Action) or tile != move.tile}

    def may_hold(self, seat: int) -> list[Tile]:
        return [*bits_of(self.view.rules.tiles).tiles(self._holdings.may_hold(seat))]

    def plays(self, seat: int) -> list[Any]:
        """With the player's own hand, or with all that another may hold."""
        tiles = sorted(self.hand) if seat == self.view.seat else self.may_hold(seat)
        return self.view.rules.plays(self.board, tiles, seat)

    def fitting(self, seat: int) -> set[Tile]:
        return {play.tile for play in self.plays(seat)}

    def may_be_stuck(self, seat: int) -> bool:
        return self._holdings.may_lack(
            seat, bits_of(self.view.rules.tiles).mask(self.fitting(seat))
        )

    def best_reply(self) -> tuple[int, Tile]:
        """The most that the next seat may score at once, and with what."""
        view = self.view
        occasion = Occasion(self.turn, view.hand_sizes[self.turn], (*view.steps, self._step))

        def paid(play: Any) -> int:
            awards = view.rules.awards(self.board, play, occasion)
            return sum(award.points for award in awards if not award.held)

        return max(((paid(play), play.tile) for play in self.plays(self.turn)), default=(0, ()))
