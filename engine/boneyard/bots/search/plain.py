"""The lookahead for any game. It has no model of the board, and asks the rules at every step."""

from collections.abc import Generator, Iterator
from random import Random
from typing import Any, NamedTuple

from boneyard.bots.models.masks import bits_of
from boneyard.bots.models.model import Outlook
from boneyard.bots.search.aim import outlook_of, value
from boneyard.bots.search.belief import Belief, ProvenHand
from boneyard.bots.search.lookahead import Lookahead, Trials
from boneyard.bots.search.playout import Result
from boneyard.bots.search.sampler import World
from boneyard.bots.simple import plain_judge
from boneyard.core.drawing import Moment
from boneyard.core.moves import Action, AnyStep, Move, Occasion, Step
from boneyard.core.scoring import Award, Reason
from boneyard.core.tiles import Tile
from boneyard.core.view import AnyView

_BUDGET_OF_A_LAP = 400_000  # shared among the seats, so that a full table is no slower
_TURN_WORK = 30
_SOLVABLE = 8  # the most tiles in all hands for which an endgame is solved
_WHIM = 12  # in a playout a seat lays its heaviest tile, give or take so many pips


class Line(NamedTuple):
    """A line of play from the View, in one supposed deal."""

    board: Any
    hands: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...]  # drawn from the end
    seat: int
    draws: int
    steps: tuple[AnyStep, ...]
    awards: tuple[Award, ...]
    ending: Reason | None = None


class PlainLookahead(Lookahead):
    def __init__(self, view: AnyView, random: Random) -> None:
        super().__init__(view, random, Belief(view, ProvenHand))
        self.budget = _BUDGET_OF_A_LAP // view.rules.players
        self._rules = view.rules
        self._turns = 0
        self._merits: dict[Any, float] = {}

    def prepare(self) -> Iterator[None]:
        yield from super().prepare()
        judge = plain_judge(self.view)
        for move in self.view.legal_moves:
            if not isinstance(move, Action):
                self._merits[move] = judge(move)
                yield None

    def candidates(self) -> list[Trials]:
        plays = sorted(self._merits, key=self._merits.__getitem__, reverse=True)
        actions = [move for move in self.view.legal_moves if isinstance(move, Action)]
        return [Trials(move, move) for move in (*plays, *actions)]

    def in_hindsight(
        self, world: World, side: int, *, draws: bool
    ) -> Generator[None, None, Outlook]:
        line = self.start(world)
        result = yield from self._follow_policy(self.after(line, Action.DRAW) if draws else line)
        return outlook_of(result, side)

    def start(self, world: World) -> Line:
        view, tiles = self.view, bits_of(self._rules.tiles).tiles
        hands = tuple(map(tiles, world.hands))
        stock = tuple(self._rules.tiles[bit.bit_length() - 1] for bit in world.stock)
        return Line(view.board, hands, stock, view.seat, view.draws, view.steps, view.awards)

    def after(self, line: Line, move: Move) -> Line:
        self._turns += 1
        rules, (board, hands, stock, seat, draws, steps, awards, _) = self._rules, line
        hand = hands[seat]
        occasion = Occasion(seat, len(hand), steps, self.view.forced_opening and not steps)
        step = Step(seat, move, board, draws, rules.earnings(board, move, occasion, draws))
        if move is Action.DRAW:
            hand, stock = (*hand, stock[-1]), stock[:-1]
        elif not isinstance(move, Action):
            laid = hand.index(move.tile)
            hand = hand[:laid] + hand[laid + 1 :]
        board, steps = rules.board_after(step), (*steps, step)
        hands = (*hands[:seat], hand, *hands[seat + 1 :])
        seat, draws = rules.turn_after(step, board)
        ending = rules.ending(board, steps, [*map(len, hands)], len(stock))
        return Line(board, hands, stock, seat, draws, steps, awards + step.awards, ending)

    def result(self, line: Line, ending: Reason) -> Result:
        """Its points are those since the View, and more is always better."""
        rules, before = self._rules, self.view.points
        winner, awards, _ = rules.settlement(ending, line.steps, line.hands)
        points = rules.paid(line.awards + awards, winner)
        gains = [points[side] - before[side] for side in range(rules.sides)]
        return Result(winner, [rules.goal.sign * gain for gain in gains])

    @property
    def _playout_work(self) -> int:
        return self._turns * _TURN_WORK

    def _play_out(self, world: World, choice: Move) -> Generator[None, None, Outlook]:
        view, line = self.view, self.after(self.start(world), choice)
        # With a large stock unseen, play with open hands would be a poor guide.
        is_dead = view.stock_size <= self._rules.drawing.frozen
        is_small = sum(view.hand_sizes) <= _SOLVABLE
        search = self._solve if is_dead and is_small else self._follow_policy
        return outlook_of((yield from search(line)), self._side)

    def _follow_policy(self, line: Line) -> Generator[None, None, Result]:
        """Each seat goes by its own hand alone."""
        count, random = self._rules.count, self.random.random
        while line.ending is None:
            plays = self._plays(line)
            if plays:
                move = max(plays, key=lambda play: count([play.tile]) + _WHIM * random())
            else:
                move = self._actions(line, can_play=False)[0]
            line = self.after(line, move)
            yield None
        return self.result(line, line.ending)

    def _solve(self, line: Line) -> Generator[None, None, Result]:
        """With every hand open, each seat takes what is best for its side."""
        if line.ending:
            return self.result(line, line.ending)
        yield None
        plays, results = self._plays(line), []
        for move in (*plays, *self._actions(line, can_play=bool(plays))):
            results.append((yield from self._solve(self.after(line, move))))  # noqa: PERF401
        side = self._rules.side(line.seat)
        return max(results, key=lambda result: value(self._rules, outlook_of(result, side)))

    def _plays(self, line: Line) -> list[Any]:
        """Sorted, so that every platform draws the same lot for each."""
        plays = self._rules.plays(line.board, line.hands[line.seat], line.seat)
        return sorted(plays, key=str) if len(plays) > 1 else plays

    def _actions(self, line: Line, *, can_play: bool) -> list[Action]:
        now = Moment(can_play, len(line.stock), line.draws)
        return [action for action in Action if not self._rules.refusal(line.board, action, now)]
