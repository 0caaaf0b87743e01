"""The expert against a released one, or against itself with no sight of the match's standing.

    .venv/bin/python tests/benchmarks/rivals.py RIVAL GAME RULES DEALS [--standing A B]

RIVAL is a commit, or `blind`. A commit is unpacked to a temporary folder, and asked for its moves
in another process, through the public API. Each deal is played from both sides, as one round or,
with a standing, as the rest of a match.
"""

import argparse
import json
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory
from time import process_time

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.bots import Bot  # noqa: E402
from boneyard.bots.models.chain import ChainModel  # noqa: E402
from boneyard.core.deals import shuffled  # noqa: E402
from boneyard.core.match import Match  # noqa: E402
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


def today(match, seed):
    """A player returns its move, and the processor time that it took."""
    view, began = match.view(match.round.turn), process_time()
    return Bot("expert", seed).choose(view), process_time() - began


def blind(match, seed):
    return today(replace(match, target=None), seed)


def released(commit, stack):
    folder = stack.enter_context(TemporaryDirectory())
    archive = subprocess.check_output(["git", "archive", commit, "engine"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    command = [sys.executable, "-I", "-S", "-c", SERVANT, str(Path(folder, "engine"))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    servant = stack.enter_context(subprocess.Popen(command, text=True, **pipes))

    def choose(match, seed):
        print(json.dumps([write_round(match.round), seed]), file=servant.stdin, flush=True)
        move, seconds = json.loads(servant.stdout.readline())
        return match.round.parse(move), seconds

    return choose


class Duel:
    def __init__(self, rules, rival, standing):
        self.rules, self.rival, self.standing = rules, rival, standing
        self.seconds = {today: [], rival: []}

    def play(self, deal, side):
        """Today's expert's share of the win, and its lead in the last round."""
        rules, dealer = self.rules, Random(f"rivals {deal}")
        # As in a match, most rounds have a leader.
        has_leader = rules.target and rules.takes_leader and (self.standing or deal % 5)
        leader = dealer.randrange(rules.players) if has_leader else None
        match = Match(Round.dealt(rules, shuffled(rules, dealer.getrandbits(64)), leader))
        if self.standing:
            totals = tuple(self.standing[rules.side(seat)] for seat in range(rules.players))
            match = Match(match.round, rules.target, (totals,))
        while not match.is_over:
            if match.round.turn is None:
                match = match.next_round(shuffled(rules, dealer.getrandbits(64)))
            move, *others = match.round.legal_moves
            if others:
                player = today if rules.side(match.round.turn) == side else self.rival
                move, seconds = player(match, deal)
                self.seconds[player].append(seconds)
            match = match.at(match.round.after(move))
        winners, points = match.winners or (0, 1), match.round.points
        return (side in winners) / len(winners), points[side] - points[1 - side]

    def report(self, shares, leads):
        lines = [
            "{} deals: scores {:.1%} ({:.1%} to {:.1%})".format(len(shares), *interval(shares))
        ]
        if not self.standing:
            lead, reach = fmean(leads), 1.96 * stdev(leads) / sqrt(len(leads))
            lines.append(f"{lead:+.2f} points a round ({lead - reach:+.2f} to {lead + reach:+.2f})")
        for name, seconds in zip(("expert", "rival"), self.seconds.values(), strict=True):
            times = median(seconds), fmean(seconds), max(seconds)
            lines.append("{}: median {:.3f} s, mean {:.3f}, longest {:.3f}".format(name, *times))
        return "; ".join(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("rival", "game", "rules"):
        parser.add_argument(name)
    parser.add_argument("deals", type=int)
    parser.add_argument("--first", type=int, default=0, help="the number of the first deal")
    parser.add_argument("--standing", type=int, nargs=2, help="the totals to start from")
    parser.add_argument("--budget", type=int, help="of today's experts, in games of one chain")
    args = parser.parse_args()
    ChainModel.budget = args.budget or ChainModel.budget
    with ExitStack() as stack:
        rival = blind if args.rival == "blind" else released(args.rival, stack)
        duel, scores = Duel(find_rules(args.game, args.rules), rival, args.standing), []
        for deal in range(args.first, args.first + args.deals):
            scores.append([*map(fmean, zip(duel.play(deal, 0), duel.play(deal, 1), strict=True))])
            if len(scores) % 100 == 0 or len(scores) == args.deals:
                print(duel.report(*zip(*scores, strict=True)), flush=True)


if __name__ == "__main__":
    main()
