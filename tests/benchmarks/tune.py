"""Tunes the playout policies by self-play, and prints the lines of bots/models/weights.py.

    .venv/bin/python tests/benchmarks/tune.py [NAME ...]

It is an evolution strategy. From all zeros, the weights are nudged at random, and a policy with
the nudge plays one with the opposite nudge, from both seats of one deal. The weights then move
toward the winner. No other opponent takes part, and the run is seeded.

The weights for teams also say how likely each play is, so their scale matters. They are found by
policy gradient: at each choice in self-play every play is tried, and the better grow likelier.
"""

import sys
from math import exp, log, sqrt
from operator import mul
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.bots.models import chain, triangles  # noqa: E402
from boneyard.bots.models.masks import bits_of  # noqa: E402
from boneyard.bots.search import team_playout  # noqa: E402
from boneyard.bots.search.aim import outlook_of, value  # noqa: E402
from boneyard.bots.search.playout import Playouts, Situation  # noqa: E402
from boneyard.bots.search.sampler import World  # noqa: E402
from boneyard.games.variants import find_rules  # noqa: E402
from tests.bots.positions import model_of  # noqa: E402

POLICIES = {  # the game, the variants to learn from, and how many deals
    "CHAIN_FOR_THE_WIN": ("dominoes", "classic", 200_000),
    "CHAIN_FOR_POINTS": ("dominoes", "block draw muggins fives partners", 120_000),
    "CHAIN_FOR_THE_COUNT": ("dominoes", "muggins fives", 200_000),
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

TEAM_DEALS = 50_000
TEAM_UNIT = 100  # of merit, which makes a play e times as likely
TEAM_VARIETY = 15  # what a less certain choice is worth, in the units of aim.value
TEAM_STRIDES = {"pip shed": 4, "nobody else can play on the number covered": 24}
TEAM_STRIDE = 14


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
    counts = all(getattr(table.model, "ends_score", False) for table in tables)
    features = FEATURES[game] + chain.COUNTING_FEATURES * counts
    nudges = [NUDGES.get(feature, NUDGE) for feature in features]
    unused = [0] * (len(tables[0].model.weights) - len(features))
    weights, random = [0.0] * len(nudges), Random(1)
    for step in range(STEPS):
        slope, spread = [0.0] * len(nudges), 1
        for deal in range(deals // STEPS):
            signs = [random.choice((-1, 1)) for _ in nudges]
            up, down = (
                [round(w + way * s * n) for w, s, n in zip(weights, signs, nudges, strict=True)]
                for way in (1, -1)
            )
            advantage = tables[deal % len(tables)].advantage(up + unused, down + unused, random)
            slope = [total + sign * advantage for total, sign in zip(slope, signs, strict=True)]
            spread += advantage * advantage
        rate = 0.12 * (1 - step / STEPS) / sqrt(spread)
        weights = [w + rate * s * n for w, s, n in zip(weights, slope, nudges, strict=True)]
    return tuple(map(round, weights + unused))


def team_slopes(table, policy, units, random):
    """For each choice in a new deal, how its expected value grows with each weight."""
    start, world = table.deal(random)
    hands, in_play, suspected, led = list(world.hands), start.in_play, [-1] * 4, [0] * 4
    pair, seat, passes = policy.pair(()), 0, 0
    while all(hands) and passes < 4:
        hand = hands[seat]
        if playable := hand & pair.fits:
            lays, odds = pair[playable], [1]
            if len(lays) > 1:
                known = hand, in_play ^ hand, seat, suspected, led
                odds = [exp(merit / TEAM_UNIT) for merit in policy.merits(lays, *known)]
                chances = [each / sum(odds) for each in odds]
                scene = team_playout.Scene(pair, seat, in_play, suspected, led)
                ends = [outlook_of(policy.play(scene, hands, lay), seat % 2) for lay in lays]
                values = [
                    value(table.rules, end) - TEAM_VARIETY * log(chance)
                    for end, chance in zip(ends, chances, strict=True)
                ]
                mean = sum(map(mul, chances, values))
                pulls = [c * (v - mean) for c, v in zip(chances, values, strict=True)]
                features = (unit.merits(unit.pair(pair.ends)[playable], *known) for unit in units)
                yield [sum(map(mul, pulls, feature)) for feature in features]
            [(bit, pair, *_, leads, _, _)] = random.choices(lays, odds)
            hands[seat], in_play, led[seat] = hand ^ bit, in_play ^ bit, led[seat] | leads
        else:
            suspected[seat] &= ~pair.fits
        seat, passes = (seat + 1) % 4, 0 if playable else passes + 1


def tune_teams():
    table, random, names = (
        Table(find_rules("dominoes", "partners")),
        Random(1),
        team_playout.FEATURES,
    )
    # A policy with a single weight of 1 gives that feature as its merit.
    units = [team_playout.TeamPlayouts(table.rules, [n == one for n in names]) for one in names]
    weights, squares = [0.0] * len(names), [0.0] * len(names)
    for step in range(STEPS):
        policy = team_playout.TeamPlayouts(table.rules, [*map(round, weights)])
        deals = (team_slopes(table, policy, units, random) for _ in range(TEAM_DEALS // STEPS))
        slopes = map(sum, zip(*(row for deal in deals for row in deal), strict=True))
        for index, slope in enumerate(slopes):
            squares[index] += (slope * slope - squares[index]) / min(step + 1, 20)
            stride = TEAM_STRIDES.get(names[index], TEAM_STRIDE) * (1 - step / STEPS)
            weights[index] += stride * slope / sqrt(squares[index] + 1)
    return tuple(map(round, weights))


if __name__ == "__main__":
    for name in sys.argv[1:] or [*POLICIES, "CHAIN_IN_TEAMS"]:
        weights = tune(*POLICIES[name]) if name in POLICIES else tune_teams()
        print(f"{name} = {weights}", flush=True)
