"""Fits the expert's instinct by self-play, and writes it to bots/instinct/fitted/.

    .venv/bin/pip install --group fitting
    .venv/bin/python tests/benchmarks/instinct.py RULES ROUNDS

One network plays every seat, from random weights. What it expects of each play is moved toward
what followed: a blend of the round's result and of its own later opinions, as in TD(λ).
"""

import argparse
import os
import sys
from pathlib import Path
from textwrap import fill

os.environ["OPENBLAS_NUM_THREADS"] = "1"
ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

import numpy as np  # noqa: E402

from boneyard.bots.instinct.network import ONE, UNIT, WIDTH  # noqa: E402
from boneyard.games.variants import find_rules  # noqa: E402
from tests.benchmarks import self_play  # noqa: E402
from tests.benchmarks.self_play import TURN, WORTH  # noqa: E402

AT_ONCE, BATCH = 256, 512  # rounds, and plays
TRUST_IN_THE_RESULT = 0.6
HEAT = 20.0  # the noise in a choice, on the scale of aim.value
RATE = 0.003


class Network:
    def __init__(self, table, suit, random):
        shapes = (suit, WIDTH), (table, WIDTH), (WIDTH, WIDTH), (table, WIDTH), (WIDTH, 1)
        scales = 0.15, 0.1, 0.05, 0.1, 0.05
        self.weights = [random.normal(0, s, n) for n, s in zip(shapes, scales, strict=True)]
        self.weights += [np.zeros(WIDTH), np.zeros(WIDTH), np.zeros(1)]
        self.weights = [each.astype(np.float32) for each in self.weights]
        self._moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self.weights]
        self._steps = 0

    def layers(self, table, by_suit):
        of_suit, of_table, of_pool, again, last, bias, next_bias, last_bias = self.weights
        suits = (by_suit.reshape(-1, len(of_suit)) @ of_suit).reshape(*by_suit.shape[:2], -1)
        pool = pooled(suits, table @ of_table + bias)
        whole = np.maximum(pool @ of_pool + table @ again + next_bias, 0)
        return suits, pool, whole, (whole @ last + last_bias)[:, 0]

    def learn(self, table, by_suit, targets, rate):
        """One step of Adam on the squared error."""
        suits, pool, whole, worths = self.layers(table, by_suit)
        error = ((worths - targets) / len(targets))[:, None]
        of_whole = error * self.weights[4].T * (whole > 0)
        of_table = unpooled(suits, of_whole @ self.weights[2].T)
        of_suits = by_suit.reshape(-1, by_suit.shape[2]).T @ suits.reshape(-1, suits.shape[2])
        slopes = [of_suits, table.T @ of_table, pool.T @ of_whole, table.T @ of_whole]
        slopes += [whole.T @ error, of_table.sum(0), of_whole.sum(0), error.sum(0)]
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5
        for weights, slope, (mean, square) in zip(self.weights, slopes, self._moments, strict=True):
            mean[:] += 0.1 * (slope - mean)
            square[:] += 0.001 * (slope * slope + 1e-14 - square)
            mean[abs(mean) < 1e-20] = 0  # or it dwindles to numbers that the processor is slow with
            weights[:] -= rate * (mean / np.sqrt(square) + 0.002 * weights)


@self_play.njit(cache=True, fastmath=True)
def pooled(suits, shared):
    """Finish each suit's layer in place, and add them up."""
    pool = np.zeros_like(shared)
    for row in range(len(suits)):
        for suit in range(suits.shape[1]):
            for unit in range(WIDTH):
                level = max(suits[row, suit, unit] + shared[row, unit], np.float32(0))
                suits[row, suit, unit] = level
                pool[row, unit] += level
    return pool


@self_play.njit(cache=True, fastmath=True)
def unpooled(suits, slopes):
    """Turn each suit's layer into its slopes in place, and add them up."""
    shared = np.zeros_like(slopes)
    for row in range(len(suits)):
        for suit in range(suits.shape[1]):
            for unit in range(WIDTH):
                slope = slopes[row, unit] * np.float32(suits[row, suit, unit] > 0)
                suits[row, suit, unit] = slope
                shared[row, unit] += slope
    return shared


class Tables:
    def __init__(self, game):
        self.game, self.states = game, np.zeros((AT_ONCE, self_play.WIDTH), np.int64)
        self.plays = np.zeros((AT_ONCE, self_play.MOST_PLAYS, 2), np.int64)
        self_play.deal(game, self.states[0])
        self_play.play_to_a_choice(game, self.states[0], self.plays[0])
        room = np.zeros(99, np.float32), np.zeros((len(game.suits), 99), np.float32)
        self.widths = table, suit = self_play.describe(
            game, self.states[0], *self.plays[0, 0], *room
        )
        rows = AT_ONCE * self_play.MOST_PLAYS
        self.table, self.points = np.zeros((rows, table), np.float32), np.zeros(rows, np.float32)
        self.by_suit = np.zeros((rows, len(game.suits), suit), np.float32)

    def play(self, network):
        """A round at each. Returns the facts of every play that was chosen, and what followed."""
        game, states, plays, turns = self.game, self.states, self.plays, []
        counts, made, best = np.zeros(AT_ONCE, int), np.zeros(AT_ONCE, int), np.zeros(AT_ONCE)
        self_play.deal_all(game, states)
        offered = game, states, plays, counts, self.table, self.by_suit, self.points
        while rows := self_play.offer(*offered):
            worths = network.layers(self.table[:rows], self.by_suit[:rows])[-1] * UNIT
            worths += self.points[:rows]
            at = np.flatnonzero(counts)
            seats = states[at, TURN]
            signs = 1 - seats % 2 * 2
            so_far = states[at, WORTH] * signs
            self_play.choose(game, states, plays, counts, worths, HEAT, made, best)
            row = made[at]
            opinions = so_far + self.points[row], so_far + worths[row], so_far + best[at]
            turns.append((at, seats, *opinions, self.table[row], self.by_suit[row]))
        ahead = np.outer(states[:, WORTH], [1.0, -1.0, 1.0, -1.0])
        targets = []
        for at, seats, gained, expected, of_the_best, _, _ in reversed(turns):
            targets.append((ahead[at, seats] - gained) / UNIT)
            ahead[at, seats] = of_the_best + TRUST_IN_THE_RESULT * (ahead[at, seats] - expected)
        table, by_suit = (np.concatenate([turn[n] for turn in turns]) for n in (-2, -1))
        return table, by_suit, np.concatenate(targets[::-1]).astype(np.float32)


def fit(game, rounds):
    self_play.seed(1)
    tables, random = Tables(game), np.random.default_rng(1)
    network, laps = Network(*tables.widths, random), rounds // AT_ONCE
    for lap in range(laps):
        table, by_suit, targets = tables.play(network)
        rate = RATE * min(lap / 20 + 0.05, (1 - lap / laps) ** 2 + 0.003)
        for rows in np.array_split(random.permutation(len(targets)), len(targets) // BATCH):
            network.learn(table[rows], by_suit[rows], targets[rows], rate)
    return network


def write(weights, name, rounds):
    of_suit, of_table, of_pool, again, last, bias, next_bias, last_bias = weights
    biased = (np.vstack(pair) for pair in ((of_table, bias), (again, next_bias), (last, last_bias)))
    layers = of_suit, next(biased), of_pool, *biased
    text = fill(" ".join(str(round(w * ONE)) for layer in layers for w in layer.T.flat), 100)
    about = f'"""Written by tests/benchmarks/instinct.py {name} {rounds}"""'
    path = ROOT / f"engine/boneyard/bots/instinct/fitted/{name}.py"
    path.write_text(f'{about}\n\nWEIGHTS = """\n{text}\n"""\n')


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules")
    parser.add_argument("rounds", type=int)
    args = parser.parse_args()
    fitted = fit(self_play.tabulate(find_rules("dominoes", args.rules)), args.rounds)
    write(fitted.weights, args.rules, args.rounds)
