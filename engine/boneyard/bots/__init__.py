"""The computer players. Each is given a View, and nothing else."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from boneyard.bots import expert, families, simple
from boneyard.bots.limit import USUAL_LIMIT, Limit
from boneyard.core.levels import LEVELS
from boneyard.core.moves import Action, Move
from boneyard.core.phrases import either, excerpt, phrase
from boneyard.core.refusals import IllegalMoveError, SetupError
from boneyard.core.view import AnyView, View

_HABITS = {"easy": simple.beginner, "casual": simple.greedy}
# The tiles that strong lays by eye, times the number of seats. In these games, half of its hand
# would leave it too like the expert.
_OPENINGS = {
    ("dominoes", "muggins"): 10,
    ("dominoes", "cuban"): 24,
    ("dominoes", "chicken"): 22,
    ("deltas", "classic"): 24,
    ("deltas", "scored"): 24,
}


@dataclass(frozen=True)
class Bot:
    """A computer player. With a seed, the same View gets the same move on any device."""

    level: str
    seed: int | None = None
    limit: Limit = USUAL_LIMIT  # only the top two levels search

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            reason = phrase("there is no level {name}: choose {names}")
            raise SetupError(reason.given(name=excerpt(self.level), names=either(LEVELS)))
        if self.seed is not None and type(self.seed) is not int:
            raise SetupError(
                phrase("a seed is a whole number, not {seed}", seed=excerpt(self.seed))
            )

    def choose(self, view: AnyView) -> Move:
        """One of the View's legal moves."""
        return deque(think(self, view), maxlen=1)[0]


def think(bot: Bot, view: AnyView) -> Iterator[Move]:
    """The best move so far, after each millisecond or so of work. The last is the bot's choice."""
    require_turn(view)
    if len(view.legal_moves) == 1:
        return iter(view.legal_moves)
    random = randomness(bot.seed, view)
    if bot.level == "expert" or (bot.level == "strong" and not is_opening(view)):
        return expert.expert(view, random, bot.limit)
    judge = _HABITS.get(bot.level) or families.family_of(view.rules).judge
    return simple.best_looking(view, random, judge(view))


def pick_any(view: AnyView, seed: int) -> Move:
    """Any tile that fits. No opponent plays so, but others are measured against it."""
    return simple.shuffled_plays(view, randomness(seed, view))[0]


def is_opening(view: AnyView) -> bool:
    """While strong plays as medium does: in most games, for half as many tiles as it was dealt."""
    rules = view.rules
    opening = _OPENINGS.get((rules.game, rules.name), rules.hand_size * rules.players / 2)
    laid = sum(step.seat == view.seat and not isinstance(step.move, Action) for step in view.steps)
    return laid * rules.players < opening


def require_turn(view: AnyView) -> None:
    if not isinstance(view, View):
        raise TypeError(f"a bot needs game.view(seat), not a {type(view).__name__}")
    if not view.legal_moves:
        reason = phrase("seat {seat} has no move to make: it is seat {turn}'s turn")
        if view.turn is None:
            reason = phrase("seat {seat} has no move to make: the game is over")
        raise IllegalMoveError(reason.given(seat=view.seat, turn=view.turn))


def randomness(seed: int | None, view: AnyView) -> Random:
    """A stream of its own for each position, so that no choice depends on an earlier one."""
    if seed is None:
        return Random()
    position = bytes([1, len(view.steps) % 256, *(number for tile in view.hand for number in tile)])
    return Random(int.from_bytes(position + str(seed).encode()))
