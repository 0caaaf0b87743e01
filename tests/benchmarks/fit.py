"""Fits the estimates of unfinished rounds of triangles, and prints them for bots/weights.py.

    .venv/bin/python tests/benchmarks/fit.py

The playout policy plays itself. At the start of each of a seat's turns, the estimate is drawn
toward a blend of its later estimates and the outcome (TD(λ)), by least squares. The run is seeded.
"""

import sys
from math import isnan
from pathlib import Path
from random import Random

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.bots.models.model import CERTAIN  # noqa: E402
from boneyard.bots.models.prospects import STAGES, UNIT  # noqa: E402
from boneyard.bots.search.aim import lead_of, outlook_of  # noqa: E402
from boneyard.bots.search.playout import Unfinished  # noqa: E402
from boneyard.games.triangles.variants import CLASSIC, SCORED  # noqa: E402
from tests.benchmarks.tune import Table  # noqa: E402

LAMBDA = 0.8
SWEEPS = 12


def self_play(tables, games):
    """A row for each turn: stage, signs, lead gained by the seat's next turn, and the outcome."""
    random, rows = Random(1), []
    for game in range(games):
        table = tables[game % len(tables)]
        seats = range(table.rules.players)
        policies, points = [table.model.weights for _ in seats], [0 for _ in seats]
        turns, step = [[] for _ in seats], Unfinished(*table.deal(random), points)
        while isinstance(step, Unfinished):
            now, world, _ = step
            seen = table.model.estimator.signs(now.position, world.hands, now.in_play, now.seat)
            turns[now.seat].append((*seen, lead_of(points, now.seat)))
            step = table.playouts.play(now, world, None, policies, turns=2)
            points = [old + new for old, new in zip(points, step.points, strict=True)]
        for seat in seats:
            later, outcome = lead_of(points, seat), 2 * outlook_of(step, seat).chance / CERTAIN - 1
            for stage, signs, lead in reversed(turns[seat]):
                rows.append((stage, signs, later - lead, outcome))
                later, outcome = lead, np.nan  # only a seat's last turn has one
    return [np.array(column) for column in zip(*rows, strict=True)]


def fit(stages, signs, gains, outcomes, *, curved):
    """Weights by stage. Rows run backward in time, so each follows the one that it leads to."""
    weights = np.zeros((max(STAGES) + 1, signs.shape[1]))
    for sweep in range(SWEEPS):
        edge = (signs * weights[stages]).sum(axis=1)
        guess = edge / np.sqrt(1 + edge**2) if curved else edge
        slope = (1 + edge**2) ** -1.5 if curved else np.ones_like(edge)
        blend, ahead, targets = LAMBDA if sweep else 1, 0, []
        for gain, outcome, own in zip(
            gains.tolist(), outcomes.tolist(), guess.tolist(), strict=True
        ):
            targets.append(gain + (ahead if isnan(outcome) else outcome))
            ahead = blend * targets[-1] + (1 - blend) * own
        errors = np.array(targets) - guess
        for stage, stage_weights in enumerate(weights):
            rows = signs[stages == stage] * slope[stages == stage, None]
            ridge = 10 * np.eye(len(stage_weights))
            weights[stage] += np.linalg.solve(
                rows.T @ rows + ridge, rows.T @ errors[stages == stage] - ridge @ stage_weights
            )
    return tuple(tuple(round(UNIT * weight) for weight in row) for row in weights.tolist())


if __name__ == "__main__":
    stages, signs, gains, outcomes = self_play([Table(CLASSIC)], 12_000)
    print("RACE_CHANCE =", fit(stages, signs, gains, outcomes, curved=True), flush=True)
    tables = [Table(SCORED.at_table(players)) for players in (2, 2, 3, 4)]
    stages, signs, gains, outcomes = self_play(tables, 6_000)
    print("SCORED_CHANCE =", fit(stages, signs, 0 * gains, outcomes, curved=True))
    print("SCORED_LEAD =", fit(stages, signs, gains, 0 * outcomes, curved=False))
