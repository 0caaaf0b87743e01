"""The expert against that of an earlier commit.

    .venv/bin/python tests/benchmarks/rivals.py COMMIT GAME RULES DEALS

The commit is unpacked to a temporary folder, and asked for its moves in another process, through
the public API. Each deal is one round, played from both sides.
"""

import argparse
import json
import subprocess
import sys
from contextlib import ExitStack
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory
from time import process_time

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.bots import Bot  # noqa: E402
from boneyard.core.deals import shuffled  # noqa: E402
from boneyard.core.match import best_sides  # noqa: E402
from boneyard.core.round import Round  # noqa: E402
from boneyard.games.variants import find_rules  # noqa: E402
from boneyard.records.writer import write_round  # noqa: E402
from boneyard_cli.arena_games import interval  # noqa: E402

SERVANT = """
import json, sys, time
sys.path.insert(0, sys.argv[1])
import boneyard
for line in sys.stdin:
    record, seed = json.loads(line)
    game = boneyard.read_record(record)
    view, began = game.view(game.turn), time.process_time()
    move = boneyard.bot("expert", seed=seed).choose(view)
    print(json.dumps([str(move), time.process_time() - began]), flush=True)
"""


def today(state, seed):
    """A player returns its move, and the processor time that it took."""
    view, began = state.view(state.turn), process_time()
    return Bot("expert", seed).choose(view), process_time() - began


def released(commit, stack):
    folder = stack.enter_context(TemporaryDirectory())
    archive = subprocess.check_output(["git", "archive", commit, "engine"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    command = [sys.executable, "-I", "-S", "-c", SERVANT, str(Path(folder, "engine"))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    servant = stack.enter_context(subprocess.Popen(command, text=True, **pipes))

    def choose(state, seed):
        print(json.dumps([write_round(state), seed]), file=servant.stdin, flush=True)
        move, seconds = json.loads(servant.stdout.readline())
        return state.parse(move), seconds

    return choose


class Duel:
    def __init__(self, rules, rival):
        self.rules, self.rival = rules, rival
        self.seconds = {today: [], rival: []}

    def play(self, deal, side):
        """Today's expert's share of the win, and its lead."""
        rules, dealer = self.rules, Random(f"rivals {deal}")
        # As in a match, most rounds have a leader.
        has_leader = rules.target and rules.takes_leader and deal % 5
        leader = dealer.randrange(rules.players) if has_leader else None
        state = Round.dealt(rules, shuffled(rules, dealer.getrandbits(64)), leader)
        while state.turn is not None:
            move, *others = state.legal_moves
            if others:
                player = today if rules.side(state.turn) == side else self.rival
                move, seconds = player(state, deal)
                self.seconds[player].append(seconds)
            state = state.after(move)
        best = best_sides(rules, state.outcome.winner, state.points)  # by points, where they count
        return (side in best) / len(best) if best else 0.5, state.points[side] - state.points[
            1 - side
        ]

    def report(self, shares, leads):
        lead, reach = fmean(leads), 1.96 * stdev(leads) / sqrt(len(leads))
        lines = [
            "{} deals: scores {:.1%} ({:.1%} to {:.1%})".format(len(shares), *interval(shares)),
            f"{lead:+.2f} points a round ({lead - reach:+.2f} to {lead + reach:+.2f})",
        ]
        for name, seconds in zip(("expert", "rival"), self.seconds.values(), strict=True):
            times = median(seconds), fmean(seconds), max(seconds)
            lines.append("{}: median {:.3f} s, mean {:.3f}, longest {:.3f}".format(name, *times))
        return "; ".join(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("commit", "game", "rules"):
        parser.add_argument(name)
    parser.add_argument("deals", type=int)
    parser.add_argument("--first", type=int, default=0, help="the number of the first deal")
    args = parser.parse_args()
    with ExitStack() as stack:
        duel = Duel(find_rules(args.game, args.rules), released(args.commit, stack))
        scores = []
        for deal in range(args.first, args.first + args.deals):
            scores.append([*map(fmean, zip(duel.play(deal, 0), duel.play(deal, 1), strict=True))])
            if len(scores) % 100 == 0 or len(scores) == args.deals:
                print(duel.report(*zip(*scores, strict=True)), flush=True)


if __name__ == "__main__":
    main()
