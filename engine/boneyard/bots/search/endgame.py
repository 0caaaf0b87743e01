"""Solves a round exactly, with every hand open, once there is nothing left to draw."""

from collections.abc import Generator

from boneyard.bots.models.model import Option, Position, Weights
from boneyard.bots.search.aim import outlook_of, value
from boneyard.bots.search.playout import Choice, Playouts, Result, Situation
from boneyard.core.rules import AnyRules

Solving = Generator[None, None, Result]  # pauses at each new position

_TURNS_A_POSITION = 4  # of work


class Endgame:
    """Each seat takes what is best for its side. Positions are remembered from deal to deal."""

    def __init__(
        self, rules: AnyRules, playouts: Playouts, start: Situation, weights: Weights
    ) -> None:
        self._rules, self._playouts, self._start, self._weights = rules, playouts, start, weights
        self._known: dict[tuple[Position, tuple[int, ...], int, int], Result] = {}

    def solve(self, hands: tuple[int, ...], choice: Choice) -> Solving:
        start = self._start
        if isinstance(choice, tuple):
            return self._after_play(start.position, hands, start.seat, choice, start.passes)
        return self._after_pass(start.position, hands, start.seat, start.passes)

    def _best(self, position: Position, hands: tuple[int, ...], seat: int, passes: int) -> Solving:
        key = position, hands, seat, passes
        if key not in self._known:
            self._playouts.turns += _TURNS_A_POSITION
            yield None
            results = []
            for option in position.options(hands[seat], 0, 0, self._weights):
                result = yield from self._after_play(position, hands, seat, option, passes)
                results.append(result)
            if not results:
                results.append((yield from self._after_pass(position, hands, seat, passes)))
            side = self._rules.side(seat)
            self._known[key] = max(results, key=lambda r: value(self._rules, outlook_of(r, side)))
        return self._known[key]

    def _after_play(
        self, position: Position, hands: tuple[int, ...], seat: int, option: Option, passes: int
    ) -> Solving:
        _, bit, worth, place = option
        worth += self._playouts.squeezes.of_all if passes + 1 == len(hands) else 0
        side = self._rules.side(seat)
        hands = (*hands[:seat], hands[seat] ^ bit, *hands[seat + 1 :])
        if hands[seat]:
            result = yield from self._best(
                position.after(place), hands, self._rules.next_seat(seat), 0
            )
        else:
            result = self._settle(hands, seat, is_out=True)
        if not worth or (self._playouts.points_are_held and result.winner != side):
            return result
        points = list(result.points)
        points[side] += worth
        return result._replace(points=points)

    def _after_pass(
        self, position: Position, hands: tuple[int, ...], seat: int, passes: int
    ) -> Solving:
        if passes + 1 == len(hands):
            return self._settle(hands, seat, is_out=False)
        return (yield from self._best(position, hands, self._rules.next_seat(seat), passes + 1))

    def _settle(self, hands: tuple[int, ...], last: int, *, is_out: bool) -> Result:
        points = [0] * self._rules.sides
        return self._playouts.settle(hands, points, self._start.at_stake, last, is_out=is_out)
