"""Plays a round out, fast, on bit masks. Each seat goes only by what it could know."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from boneyard.bots.masks import bits_of
from boneyard.bots.model import Option, Position, Weights
from boneyard.bots.sampler import World
from boneyard.core.drawing import Moment
from boneyard.core.moves import Action
from boneyard.core.rules import AnyRules

Choice = Option | Action

merit = itemgetter(0)


class Situation(NamedTuple):
    """What everybody at the table knows."""

    position: Position
    seat: int
    in_play: int  # the tiles not yet laid
    suspected: Sequence[int]  # by seat: the tiles that it has given no sign of lacking
    at_stake: Sequence[int]  # by side: held points
    drawn: int = 0  # so far in this turn
    passes: int = 0  # in a row


class Result(NamedTuple):
    winner: int | None
    points: Sequence[int]  # by side, from here on


class Unfinished(NamedTuple):
    """A playout that was stopped at the start of a turn."""

    now: Situation
    world: World
    points: Sequence[int]


def suspect(suspected: int, fits: int, drawn: int) -> int:
    """After a draw or a pass. Drawn tiles that were kept make older signs out of date."""
    return ~fits if drawn else suspected & ~fits


class Playouts:
    def __init__(self, rules: AnyRules, *, points_are_held: bool) -> None:
        self.turns = 0  # played so far: the measure of work
        self._rules = rules
        self.points_are_held = points_are_held
        self._pips = bits_of(rules.tiles).pips
        self._sides = [rules.side(seat) for seat in range(rules.players)]
        self._next = [*range(1, rules.players), 0]
        self._stuck: dict[tuple[int, int], tuple[Action, int]] = {}

    def play(
        self,
        start: Situation,
        world: World,
        choice: Choice | None,
        policies: Sequence[Weights],
        turns: int = 0,
    ) -> Result | Unfinished:
        """Make the choice, if there is one, and then let each seat follow its policy.

        With `turns`, stop as so many more have begun, that of the choice not counted.
        """
        position, seat, in_play, _, _, drawn, passes = start
        hands, stock, left = list(world.hands), world.stock, len(world.stock)
        suspected, at_stake = list(start.suspected), list(start.at_stake)
        points = [0] * len(at_stake)
        earned = at_stake if self.points_are_held else points
        sides, following, drawing = self._sides, self._next, self._rules.drawing
        while True:
            self.turns += 1
            if not drawn and choice is None and not (turns := turns - 1):
                now = Situation(position, seat, in_play, suspected, at_stake, 0, passes)
                return Unfinished(now, World(tuple(hands), stock[:left]), points)
            hand = hands[seat]
            if choice is None and hand & position.fits:
                unseen = in_play ^ hand
                feared = unseen & suspected[following[seat]]
                options = position.options(hand, unseen, feared, policies[seat])
                choice = max(options, key=merit) if len(options) > 1 else options[0]
            if isinstance(choice, tuple):
                _, bit, worth, place = choice
                earned[sides[seat]] += worth
                hands[seat] = hand ^ bit
                if hand == bit:
                    return self.settle(hands, points, at_stake, sides[seat])
                in_play ^= bit
                position = position.after(place)
                seat, drawn, passes, choice = following[seat], 0, 0, None
                continue
            action, fee = self._without_playing(choice, left, drawn)
            choice = None
            points[sides[seat]] -= fee
            suspected[seat] = suspect(suspected[seat], position.fits, drawn)
            if action is Action.PASS:
                seat, drawn, passes = following[seat], 0, passes + 1
                if passes == len(hands):
                    return self.settle(hands, points, at_stake, None)
                continue
            left, passes = left - 1, 0
            hands[seat] = hand | stock[left]
            if not left and drawing.last_tile_ends_round:
                return Result(None, points)
            seat, drawn = (following[seat], 0) if drawing.ends_turn else (seat, drawn + 1)

    def settle(
        self, hands: Sequence[int], points: list[int], at_stake: Sequence[int], out: int | None
    ) -> Result:
        """End the round, with a side gone out or else blocked. Adds to `points`."""
        pips = [0] * len(points)
        for side, hand in zip(self._sides, hands, strict=True):
            pips[side] += self._pips(hand)
        if out is None:
            winner, awards = self._rules.block.settle(pips)
            for award in awards:
                points[award.seat] += award.points
        else:
            winner, going_out = out, self._rules.going_out
            points[out] += going_out.bonus + going_out.pays(pips, out)
        if winner is not None:
            points[winner] += at_stake[winner]
        return Result(winner, points)

    def _without_playing(self, action: Action | None, stock: int, drawn: int) -> tuple[Action, int]:
        """The action chosen, or else the one that a stuck seat takes, and its fee."""
        if action is None and (known := self._stuck.get((stock, drawn))):
            return known
        drawing, now = self._rules.drawing, Moment(False, stock, drawn)
        if action is not None:
            return action, drawing.cost(action, now)
        action = Action.PASS if drawing.why_not_draw(now) else Action.DRAW
        self._stuck[stock, drawn] = action, drawing.cost(action, now)
        return self._stuck[stock, drawn]
