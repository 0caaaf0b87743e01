"""`boneyard arena`: one computer player against another, with a confidence interval."""

import argparse
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from multiprocessing.pool import Pool
from statistics import median

from boneyard.core.refusals import SetupError
from boneyard.games.variants import find_rules
from boneyard_cli import interrupts
from boneyard_cli.arena_games import PLAYERS, DealScore, Pairing, interval
from boneyard_cli.errors import CommandError

_BAR = 30  # characters


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", choices=PLAYERS, help="the player whose score is shown")
    parser.add_argument("second", choices=PLAYERS, help="its opponent, in every other seat")
    parser.add_argument("--game", default="dominoes", help="dominoes (the default) or deltas")
    parser.add_argument("--rules", default="classic", help="the variant (default: classic)")
    parser.add_argument("--players", type=int, metavar="N", help="the number of seats")
    parser.add_argument(
        "--games",
        type=_positive,
        default=200,
        metavar="N",
        help="games, or whole matches where the rules have a target (default: 200)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="picks the deals")
    parser.add_argument(
        "--jobs", type=_positive, metavar="N", help="processes (default: one for each core)"
    )


def run(args: argparse.Namespace) -> int:
    try:
        rules = find_rules(args.game, args.rules).at_table(args.players)
    except SetupError as fault:
        raise CommandError(str(fault)) from fault
    pairing = Pairing(rules, args.first, args.second, args.seed)
    deals = -(-args.games // rules.sides)  # each is played from every side
    scores = []
    for dealt in _in_parallel(pairing.play, deals, args.jobs or os.cpu_count() or 1):
        scores.append(dealt)
        _show_progress(len(scores), deals)
    print(report(pairing, scores))
    return 0


def report(pairing: Pairing, scores: list[DealScore]) -> str:
    rules = pairing.rules
    score, low, high = interval([dealt.score for dealt in scores])
    games = f"matches to {rules.target}" if rules.target else "games"
    if rules.goal.counts_rounds:
        games = f"matches of {rules.target} rounds"
    par = f"; par is {1 / rules.sides:.1%}" if rules.sides > 2 else ""
    reach = f"95% interval: {low:.1%} to {high:.1%}"
    lines = [
        f"{rules.title}, {rules.players} players, {len(scores) * rules.sides} {games}",
        f"{pairing.first} scores {score:.1%} against {pairing.second} ({reach}{par})",
    ]
    if seconds := [taken for dealt in scores for taken in dealt.seconds]:
        lines.append(
            f"{pairing.first}'s processor time for a choice: median {median(seconds):.3f} s,"
            f" mean {sum(seconds) / len(seconds):.3f} s, longest {max(seconds):.3f} s"
        )
    return "\n".join(lines)


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1,000,000")
    return int(text)


def _in_parallel(play: Callable[[int], DealScore], deals: int, jobs: int) -> Iterator[DealScore]:
    jobs = min(jobs, deals, os.cpu_count() or 1)
    if jobs == 1:
        yield from map(play, range(deals))
        return
    # Ctrl-C is left to this process, which ends the others as it leaves the block.
    with ExitStack() as stack:
        with interrupts.postponed():
            pool = stack.enter_context(Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)))
        yield from pool.imap(play, range(deals))


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        bar = f"[{'#' * (_BAR * done // total):<{_BAR}}] {done / total:4.0%}"
        print("\r" + (bar if done < total else " " * len(bar) + "\r"), end="", file=sys.stderr)
