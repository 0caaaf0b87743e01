"""The expert against OpenSpiel's information-set Monte Carlo tree search, in a classic game.

    .venv/bin/python tests/benchmarks/ismcts.py GAME GAMES [--exploration C] [--seed N]

ISMCTS gets the expert's own sampler and bit-mask boards, and random rollouts on those boards.
It searches each move for as much processor time as the expert takes over a move on average, or
more if it has had less time in all so far. Both totals are printed.
"""

import argparse
import sys
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import process_time
from types import SimpleNamespace

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.bots import Bot  # noqa: E402
from boneyard.bots.families import lookahead_for  # noqa: E402
from boneyard.bots.models import chain, triangles  # noqa: E402
from boneyard.bots.models.masks import bits_of  # noqa: E402
from boneyard.core.drawing import Moment  # noqa: E402
from boneyard.core.moves import Action  # noqa: E402
from boneyard.games.variants import find_rules  # noqa: E402
from boneyard_cli.arena import report  # noqa: E402
from boneyard_cli.arena_games import Pairing  # noqa: E402

EXPLORATION = 1.0  # for returns from -1 to 1
GAME_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
DRAW, PASS = 0, 1


def members(mask):
    while mask:
        yield mask & -mask
        mask &= mask - 1


class State:
    """A two-player round, with as much of OpenSpiel's interface as its search uses."""

    def __init__(self, search, world):
        start = search.ahead.start
        self.search, self.rules = search, search.ahead.view.rules
        self.position, self.seat, self.passes = start.position, start.seat, start.passes
        self.hands, self.stock = list(world.hands), list(world.stock)
        self.history, self.result = (), None

    def get_game(self):
        return self

    def get_type(self):
        return GAME_TYPE

    def is_chance_node(self):
        return False

    def is_terminal(self):
        return self.result is not None

    def returns(self):
        return self.result

    def current_player(self):
        return self.seat

    def information_state_string(self):
        return self.hands[self.seat], self.history

    def legal_actions(self):
        plays = self.plays()
        may_draw = self.may_draw(bool(plays))
        return [*map(self.search.number, plays), *[DRAW] * may_draw] or [PASS]

    def plays(self):
        """Each as its tile and place. The expert's own listing would spend time judging them."""
        position, hand = self.position, self.hands[self.seat]
        if isinstance(position, chain.Ends):
            return [
                (bit, join[0])
                for bit in members(hand & position.fits)
                for join in position._joins.get(bit) or position._work_out(bit)
            ]
        plays, blank = [], triangles._ANY
        for cell, mask in position.gaps.items():
            if hand & mask:
                x, y, z = [position._laid.get(point, blank) for point in triangles._corners(cell)]
                plays += [
                    (bit, (cell, (a, b, c)))
                    for bit in members(hand & mask)
                    for a, b, c in position._tables.facts[bit][0]
                    if x in (a, blank) and y in (b, blank) and z in (c, blank)
                ]
        return plays

    def may_draw(self, can_play):
        return not self.rules.drawing.why_not_draw(Moment(can_play, len(self.stock), 0))

    def apply_action(self, action):
        self.history += (action,)
        self.make(self.search.moves[action])

    def make(self, move):
        seat, drawing = self.seat, self.rules.drawing
        self.seat, self.passes = 1 - seat, self.passes + 1 if move is Action.PASS else 0
        if move is Action.DRAW:
            self.hands[seat] |= self.stock.pop()
            self.seat = self.seat if drawing.ends_turn else seat
            if drawing.last_tile_ends_round and not self.stock:
                self.end(None)
        elif move is not Action.PASS:
            self.hands[seat] ^= move[0]
            self.position = self.position.after(move[1])
            if not self.hands[seat]:
                self.end(seat)
        elif self.passes == 2:
            pips = [*map(bits_of(self.rules.tiles).pips, self.hands)]
            self.end(self.rules.settle(pips, self.seat, is_out=False).winner)

    def end(self, winner):
        self.result = [0 if winner is None else 1 if winner == seat else -1 for seat in (0, 1)]


class OutOfTimeError(Exception):
    pass


class Search:
    """One move's search. It is also the evaluator and the resampler that ISMCTS asks for."""

    def __init__(self, view, seed, seconds):
        self.deadline = process_time() + seconds
        self.random = Random(seed)
        self.ahead = lookahead_for(view, self.random)
        list(self.ahead.prepare())
        self.moves, self.numbers, self.simulations = [Action.DRAW, Action.PASS], {}, 0

    def number(self, play):
        if play not in self.numbers:
            self.numbers[play] = len(self.moves)
            self.moves.append(play)
        return self.numbers[play]

    def prior(self, state):
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]

    def evaluate(self, state):
        """A random rollout that draws only when it must, which is far better than by lot."""
        while state.result is None:
            if state.hands[state.seat] & state.position.fits:
                plays = state.plays()
                state.make(plays[int(self.random.random() * len(plays))])
            else:
                state.make(Action.DRAW if state.may_draw(False) else Action.PASS)
        return state.result

    def resample(self, _state=None, _player=None):
        self.simulations += 1
        if self.simulations > 20 and process_time() > self.deadline:
            raise OutOfTimeError
        dealing = self.ahead.deal()
        while True:
            try:
                next(dealing)
            except StopIteration as dealt:
                return State(self, dealt.value)

    def best(self, exploration):
        random = np.random.RandomState(self.random.getrandbits(32))
        bot = ismcts.ISMCTSBot(None, self, exploration, sys.maxsize, random_state=random)
        bot.set_resampler(self.resample)
        state = self.resample()
        try:
            policy = bot.run_search(state)
        except OutOfTimeError:
            policy = bot.get_final_policy(state, bot._root_node)
        chosen = self.moves[max(policy, key=lambda pair: pair[1])[0]]
        return next(
            trials.move
            for trials in self.ahead.candidates()
            if chosen == (trials.move if isinstance(trials.move, Action) else trials.choice[1::2])
        )


@dataclass(frozen=True)
class Duel(Pairing):
    exploration: float = EXPLORATION
    spent: dict = field(default_factory=lambda: {"expert": [], "ismcts": []})
    simulations: list = field(default_factory=list)

    def player(self, name, seed):
        def choose(view):
            if len(view.legal_moves) == 1:
                return view.legal_moves[0]
            began = process_time()
            move = Bot(name, seed).choose(view) if name == "expert" else self.search(view, seed)
            self.spent[name].append(process_time() - began)
            return move

        return choose

    def search(self, view, seed):
        expert, own = self.spent["expert"] or [0.1], self.spent["ismcts"]
        owed = max(0, sum(expert) - sum(own))
        search = Search(view, seed + len(view.steps), sum(expert) / len(expert) + owed / 50)
        move = search.best(self.exploration)
        self.simulations.append(search.simulations)
        return move


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=("dominoes", "deltas"))
    parser.add_argument("games", type=int)
    parser.add_argument("--exploration", type=float, default=EXPLORATION)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    duel = Duel(find_rules(args.game), "expert", "ismcts", args.seed, args.exploration)
    print(report(duel, [duel.play(deal) for deal in range(args.games // 2)]))
    for name, seconds in duel.spent.items():
        print(f"{name}: {sum(seconds):.0f} s for {len(seconds)} choices")
    print(f"ismcts: {sum(duel.simulations) / len(duel.simulations):.0f} simulations a choice")
