"""Shows that a review's two measures are sound.

    .venv/bin/python tests/benchmarks/skill.py skill GAME TRIALS
    .venv/bin/python tests/benchmarks/skill.py luck GAME ROUNDS

For skill, each level plays 20 rounds of its own against medium, and the coach goes through them. A
trial is right if random play gave away most and the expert least. Luck must average nothing.
"""

import sys
from pathlib import Path
from random import Random
from statistics import correlation, fmean, stdev

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.coach.verdicts import judge  # noqa: E402
from boneyard.core.deals import shuffled  # noqa: E402
from boneyard.core.levels import YARDSTICKS  # noqa: E402
from boneyard.core.round import Round  # noqa: E402
from boneyard.luck import luck_of  # noqa: E402
from boneyard_cli.arena_games import player  # noqa: E402
from boneyard_web.play.contest import GAMES  # noqa: E402
from tests.bots.positions import finish  # noqa: E402

ROUNDS = 20


def positions(rules, level, name):
    """Of a round with that level in seat 0."""
    source = Random(name)
    played = Round.dealt(rules, shuffled(rules, source.getrandbits(64)))
    own, other = (player(each, source.getrandbits(64)) for each in (level, "medium"))
    yield played
    while played.turn is not None:
        played = played.after((other if played.turn else own)(played.view(played.turn)))
        yield played


def given_away(rules, level, name):
    *earlier, end = positions(rules, level, name)
    made = zip(earlier, end.moves, strict=True)
    choices = ((p.view(0), move) for p, move in made if p.turn == 0 and p.legal_moves[1:])
    verdicts = (finish(judge(view, move, [""] * rules.players)) for view, move in choices)
    return sum(verdict.given_away for verdict in verdicts)


def skill(rules, trials):
    right = 0
    for trial in range(trials):
        means = [
            fmean(given_away(rules, level, f"{trial} {level} {n}") for n in range(ROUNDS))
            for level in YARDSTICKS
        ]
        right += means[0] > means[1] > means[2]
        print(
            *(f"{level} {mean:.3f}" for level, mean in zip(YARDSTICKS, means, strict=True)),
            flush=True,
        )
    print(f"{rules.title}: in the right order {right} times in {trials}")


def luck(rules, rounds):
    ends = [[*positions(rules, "medium", f"luck {n}")][-1] for n in range(rounds)]
    lucks = [finish(luck_of(end, 0)) for end in ends]
    sizes = [each.in_all.size for each in lucks]
    print(f"{rules.title}: {fmean(sizes):+.3f} ± {1.96 * stdev(sizes) / rounds**0.5:.3f}")
    wins = [float(end.outcome.winner == 0) for end in ends]
    print(f"its correlation with winning: {correlation(sizes, wins):.2f}")
    grades = [each.grade(each.in_all) for each in lucks]
    for grade in sorted(set(grades)):
        graded = [won for won, each in zip(wins, grades, strict=True) if each == grade]
        print(f"grade {grade:+}: {sum(graded):.0f} won of {len(graded)}")


if __name__ == "__main__":
    {"skill": skill, "luck": luck}[sys.argv[1]](GAMES[sys.argv[2]], int(sys.argv[3]))
