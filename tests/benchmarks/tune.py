"""Tunes the playout policies by self-play, and prints the lines of boneyard/bots/weights.py.

    .venv/bin/python tests/benchmarks/tune.py [NAME ...]

It is an evolution strategy. From all zeros, the weights are nudged at random, and a policy with
the nudge plays one with the opposite nudge, from both seats of one deal. The weights then move
toward the winner. No other opponent takes part, and the run is seeded.
"""

import sys
from math import sqrt
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.bots.models import chain, triangles  # noqa: E402
from boneyard.bots.models.kinds import model_of  # noqa: E402
from boneyard.bots.models.masks import bits_of  # noqa: E402
from boneyard.bots.search.aim import outlook_of, value  # noqa: E402
from boneyard.bots.search.playout import Playouts, Situation  # noqa: E402
from boneyard.bots.search.sampler import World  # noqa: E402
from boneyard.games.variants import find_rules  # noqa: E402

POLICIES = {  # the game, the variants to learn from, and how many deals
    "CHAIN_FOR_THE_WIN": ("dominoes", "classic", 200_000),
    "CHAIN_FOR_POINTS": ("dominoes", "block draw muggins fives partners", 120_000),
    "CHAIN_OF_A_LARGE_SET": ("dominoes", "cuban", 200_000),
    "TRIANGLES_FOR_THE_WIN": ("deltas", "classic", 30_000),
    "TRIANGLES_FOR_POINTS": ("deltas", "scored", 12_000),
}
FEATURES = {"dominoes": chain.FEATURES, "deltas": triangles.FEATURES}
# Features that count many things get finer nudges.
NUDGES = {"pip shed": 10, "point scored": 10, "mate of the tile": 15}
NUDGES |= {"unseen tile that then fits": 25, "feared tile that then fits": 25}
NUDGE = 70
STEPS = 200


class Table:
    def __init__(self, rules):
        self.rules, self.model = rules, model_of(rules)
        self.playouts = Playouts(rules, self.model)

    def deal(self, random):
        rules, bits = self.rules, bits_of(self.rules.tiles)
        deal = random.sample(rules.tiles, len(rules.tiles))
        board = rules.new_board([deal.pop() for _ in range(rules.starters)])
        in_play, seats = bits.mask(deal), range(rules.players)
        hands = [bits.mask(deal.pop() for _ in range(rules.hand_size)) for _ in seats]
        world = World(tuple(hands), [bits[tile] for tile in deal])
        position = self.model.position(board)
        return Situation(position, 0, in_play, (-1,) * rules.players, (0,) * rules.sides), world

    def advantage(self, one, other, random):
        """How much better one policy does than the other, over both seats of a new deal."""
        rules, seats = self.rules, range(self.rules.players)
        start, world = self.deal(random)
        first, second = (
            self.playouts.play(start, world, None, [pair[rules.side(seat)] for seat in seats])
            for pair in ((one, other), (other, one))
        )
        return value(rules, outlook_of(first, 0)) - value(rules, outlook_of(second, 0))


def tune(game, variants, deals):
    tables = [Table(find_rules(game, name)) for name in variants.split()]
    nudges = [NUDGES.get(feature, NUDGE) for feature in FEATURES[game]]
    weights, random = [0.0] * len(nudges), Random(1)
    for step in range(STEPS):
        slope, spread = [0.0] * len(nudges), 1
        for deal in range(deals // STEPS):
            signs = [random.choice((-1, 1)) for _ in nudges]
            up, down = (
                [round(w + way * s * n) for w, s, n in zip(weights, signs, nudges, strict=True)]
                for way in (1, -1)
            )
            advantage = tables[deal % len(tables)].advantage(up, down, random)
            slope = [total + sign * advantage for total, sign in zip(slope, signs, strict=True)]
            spread += advantage * advantage
        rate = 0.12 * (1 - step / STEPS) / sqrt(spread)
        weights = [w + rate * s * n for w, s, n in zip(weights, slope, nudges, strict=True)]
    return tuple(map(round, weights))


if __name__ == "__main__":
    for name in sys.argv[1:] or POLICIES:
        print(f"{name} = {tune(*POLICIES[name])}", flush=True)
