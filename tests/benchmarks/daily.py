"""Chooses the daily deals, and shows that the play matters more in them than in any deal.

    .venv/bin/python tests/benchmarks/daily.py choose   prints boneyard_web/daily/seeds.py
    .venv/bin/python tests/benchmarks/daily.py check N  the expert and random play, in N of each

A deal is chosen if good play from the player's seat wins it, and careless play mostly loses it. To
be quick, the expert's first thought stands for good play there, and for the other seats.
The seeds that are shipped stay when that changes, since past days have had those deals.
"""

import sys
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from textwrap import wrap

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.bots import Bot  # noqa: E402
from boneyard.bots.families import lookahead_for  # noqa: E402
from boneyard_cli.arena_games import player  # noqa: E402
from boneyard_web.daily.deals import SEAT, dealt  # noqa: E402
from boneyard_web.daily.seeds import SEEDS  # noqa: E402
from boneyard_web.daily.week import WEEK  # noqa: E402
from boneyard_web.play.contest import GAMES  # noqa: E402

WEEKS = 105
CARELESS_TRIES, MOST_CARELESS_WINS = 10, 3
LEAST_CHOICES = 4


def policy(view):
    ahead = lookahead_for(view, Random(0))
    list(ahead.prepare())
    return ahead.candidates()[0].move


def play(start, own, others):
    """Whether the player's side won, and how many choices the player had."""
    played, choices = start, 0
    while played.turn is not None:
        move, *more = played.legal_moves
        if more:
            choices += played.turn == SEAT
            move = (own if played.turn == SEAT else others)(played.view(played.turn))
        played = played.after(move)
    return played.outcome.winner == SEAT, choices


def matters(start):
    won, choices = play(start, policy, policy)
    if not won or choices < LEAST_CHOICES:
        return False
    wins = (n for n in range(CARELESS_TRIES) if play(start, player("random", n), policy)[0])
    return len(list(islice(wins, MOST_CARELESS_WINS + 1))) <= MOST_CARELESS_WINS


def choose():
    print('"""Deals in which the play matters, as printed by tests/benchmarks/daily.py."""\n')
    print("SEEDS = {")
    for game in WEEK:
        seeds = islice((seed for seed in count() if matters(dealt(GAMES[game], seed))), WEEKS)
        lines = "".join(f'        "{line} "\n' for line in wrap(" ".join(map(str, seeds)), 88))
        print(f'    "{game}": (\n{lines}    ),', flush=True)
    print("}")


def check(deals):
    def wins(game, seed):
        expert = Bot("expert", seed).choose
        start = dealt(GAMES[game], seed)
        return [play(start, own, expert)[0] for own in (expert, player("random", seed + 99))]

    chosen = [(game, int(seed)) for game in WEEK for seed in SEEDS[game].split()[:deals]]
    for name, shift in (("chosen", 0), ("any", 10**5)):
        experts, careless = zip(*(wins(game, seed + shift) for game, seed in chosen), strict=True)
        gaps = [one - other for one, other in zip(experts, careless, strict=True)]
        reach = 1.96 * stdev(gaps) / len(gaps) ** 0.5
        shares = f"the expert wins {fmean(experts):.0%} and random play {fmean(careless):.0%}"
        print(f"{len(gaps)} {name} deals: {shares}, a gap of {fmean(gaps):.0%} ± {reach:.0%}")


if __name__ == "__main__":
    choose() if sys.argv[1] == "choose" else check(int(sys.argv[2]))
