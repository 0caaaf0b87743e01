"""Finds the puzzles, and prints boneyard_web/screens/puzzles/collection.py. It is seeded.

    .venv/bin/python tests/benchmarks/puzzles.py

The coach goes through rounds between two medium players, and offers each position in which one move
is well ahead of all the others. A second search, in tests/bots/second_search.py, must find the same
move, also well ahead. The grade is by who would miss it: easy alone; medium or the expert's first
guess; or both of those.
"""

import re
import sys
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.bots import Bot  # noqa: E402
from boneyard.coach.hints import reason_for  # noqa: E402
from boneyard.coach.reasons import NO_ONE_REASON  # noqa: E402
from boneyard.coach.trials import fill_up  # noqa: E402
from boneyard.coach.verdicts import judge  # noqa: E402
from boneyard.core.deals import shuffled  # noqa: E402
from boneyard.core.round import Round  # noqa: E402
from boneyard_web.play.contest import GAMES  # noqa: E402
from boneyard_web.sharing.codes import write_code  # noqa: E402
from tests.bots.positions import finish, prepared  # noqa: E402
from tests.bots.second_search import CLEAR, second_search  # noqa: E402

WANTED = {  # how many of each grade
    "dominoes": (26, 26, 26),
    "partners": (24, 24, 24),
    "dominican": (14, 14, 14),
    "fives": (14, 14, 14),
    "draw": (16, 16, 16),
    "block": (10, 10, 10),
    "deltas": (9, 3, 0),
}
GLANCE = 24  # deals, to pass over what is plainly no puzzle
MOST_MOVES = 6
WEAK_REASONS = rf"{NO_ONE_REASON}|it gets rid of \d+ pips?"
DEALS_FOR_EACH_GAME = 100_000  # games that share a set must not share positions
HEAD = '''"""The puzzles, as printed by tests/benchmarks/puzzles.py.

Each has its grade, the answer's figure and the next best's, and a code that ends in the answer.
A figure is a chance in hundredths, or in a game for points a lead in tenths.
"""

LINES = """'''


def is_promising(ahead, grade_is_wanted):
    """From a glance: whether some move is ahead, and is of a grade that is still wanted."""
    moves, which = ahead.candidates(), ahead.view.rules.is_for_points
    list(fill_up(ahead, moves, GLANCE))
    best, second, *_ = sorted(moves, key=lambda trials: -sum(trials.values))
    gap = (best.chance - second.chance, best.points - second.points)[which]
    return gap > 0.8 * CLEAR[which] and grade_is_wanted(best.move)


def puzzle_at(played, is_wanted):
    view, which = played.view(played.turn), played.rules.is_for_points
    ahead, names = prepared(view), [""] * played.rules.players
    guesses = Bot("medium", 0).choose(view), ahead.candidates()[0].move

    def grade(move):
        return 1 + sum(guess != move for guess in guesses)

    if not is_promising(ahead, lambda move: is_wanted(grade(move))):
        return None
    best, second, *_ = finish(judge(view, view.legal_moves[0], names)).ranking
    is_clear = second.is_mistake and best.worth - second.worth >= CLEAR[which]
    if not (is_clear and is_wanted(grade(best.move))) or played.after(best.move).outcome:
        return None
    if re.fullmatch(WEAK_REASONS, str(reason_for(view, best.move, names))):
        return None
    found = second_search(played)
    if found is None or found.move != best.move:
        return None
    figures = (round(each.worth * (10 if which else 100)) for each in (best, second))
    # A puzzle is named by the end of its code, and saves hold those names, so the format stays.
    code = write_code(played.after(best.move), version=1)
    return grade(best.move), *figures, code, found.is_exact


def puzzles_of(game, wanted):
    rules, found, first = GAMES[game], Counter(), DEALS_FOR_EACH_GAME * list(WANTED).index(game)
    for seed in count(first):
        played, bot = Round.dealt(rules, shuffled(rules, seed)), Bot("medium", seed)
        while played.turn is not None:
            is_candidate = len(played.steps) > 3 and 1 < len(played.legal_moves) <= MOST_MOVES
            if is_candidate and (
                puzzle := puzzle_at(played, lambda grade: found[grade] < wanted[grade - 1])
            ):
                found[puzzle[0]] += 1
                yield puzzle
                break  # one to a deal
            played = played.after(bot.choose(played.view(played.turn)))
        if found.total() == sum(wanted):
            print(f"{game}: {seed + 1 - first} deals", file=sys.stderr, flush=True)
            return


if __name__ == "__main__":
    puzzles = [each for game, wanted in WANTED.items() for each in puzzles_of(game, wanted)]
    Random(0).shuffle(puzzles)
    print(f"{sum(each[-1] for each in puzzles)} of {len(puzzles)} are exact", file=sys.stderr)
    print(HEAD)
    for puzzle in sorted(puzzles, key=lambda each: each[0]):
        print(*puzzle[:-1])
    print('"""')
