"""Finds and measures the puzzles, and rewrites boneyard_web/screens/puzzles/collection.py.

    .venv/bin/python tests/benchmarks/puzzles.py find GAME COUNT FIRST_SEED [SECONDS]
    .venv/bin/python tests/benchmarks/puzzles.py measure
    .venv/bin/python tests/benchmarks/puzzles.py check

`find` adds to a game until it has so many, or has had so many seconds of processor time. `measure`
renews every theme and figure. It names any whose answer is in doubt, to be moved to RETIRED.
`check` sets the grades against computer players that had no part in measuring them.
"""

import sys
from collections import Counter
from itertools import count
from math import inf
from pathlib import Path
from statistics import fmean
from time import process_time

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from boneyard.bots import Bot  # noqa: E402
from boneyard.bots.expert import difference  # noqa: E402
from boneyard.bots.limit import Limit  # noqa: E402
from boneyard.coach import trials as coach  # noqa: E402
from boneyard.core.deals import shuffled  # noqa: E402
from boneyard.core.round import Round  # noqa: E402
from boneyard.core.tiles import BONE, TRIANGLE  # noqa: E402
from boneyard_web.play.contest import GAMES, slug  # noqa: E402
from boneyard_web.screens.puzzles import collection  # noqa: E402
from boneyard_web.screens.puzzles.catalogue import GRADES, catalogue, grade_of, scale  # noqa: E402
from boneyard_web.sharing.codes import read_code, write_code  # noqa: E402
from tests.bots.positions import prepared  # noqa: E402
from tests.bots.second_search import clear_lead, second_search  # noqa: E402
from tests.bots.themes import theme_of  # noqa: E402

MARGIN = 1.25  # clear leads, so that an answer outlasts a change in the expert
SIEVES = (8, 0.9), (32, 1), (96, 1.1)  # after so many deals, so many clear leads
DEALS = 320
GLANCES = 1, 4, 16  # the deals that each of three hasty solvers tries
MOST_MOVES = 6
MOST_IN_HAND = {BONE: 6, TRIANGLE: 3}  # late in a round, playouts are short and margins wide
PATIENCE = 20_000  # of the second search, for deals that fit
LARGEST_SHARE = 0.4  # of a game's puzzles, that one grade may be brought to


class Survey:
    """Every legal move, tried by the expert's playouts in the same deals."""

    def __init__(self, played):
        self.played, self.view = played, played.view(played.turn)
        self._ahead = prepared(self.view)
        self.trials = self._ahead.candidates()
        self._guesses = Bot("medium", 0).choose(self.view), self.trials[0].move

    def widen(self, deals):
        list(coach.fill_up(self._ahead, self.trials, deals, inf, coach.measure))

    def leader(self):
        return max(self.trials, key=lambda trials: sum(trials.values))

    def lead(self, errors=0):
        """Of the leader over the next best, in clear leads, less so many standard errors."""
        best, rules = self.leader(), self.view.rules
        gaps = (difference(best, other) for other in self.trials if other is not best)
        least = min(gap - errors * error for gap, error in gaps)
        return least / coach.unit(rules) / clear_lead(rules)

    def missed(self, answer):
        """How often in 100 six solvers miss it: at random, by two rules of thumb, and hastily."""
        found = [1 / len(self.trials), *(guess == answer for guess in self._guesses)]
        tried = len(self.trials[0].values)
        for deals in (deals for deals in GLANCES if deals <= tried):
            starts = range(0, tried - deals + 1, deals)
            found.append(fmean(self._finds(answer, slice(n, n + deals)) for n in starts))
        return round(100 * (1 - fmean(found)))

    def line(self, answer, code):
        worths = {trials.move: coach.worth_of(self.view, trials) for trials in self.trials}
        rules, moves = self.view.rules, self.view.legal_moves
        figures = ",".join(str(round(worths[move] * scale(rules))) for move in moves)
        game = slug(rules)
        return f"{game} {theme_of(self.view, answer)} {self.missed(answer)} {figures} {code}"

    def _finds(self, answer, deals):
        totals = {trials.move: sum(trials.values[deals]) for trials in self.trials}
        tied = [move for move, total in totals.items() if total == max(totals.values())]
        return (answer in tied) / len(tied)


def puzzle_at(played, is_wanted):
    """Its line. The cheapest tests come first."""
    survey = Survey(played)
    for deals, lead in (*SIEVES, (DEALS, MARGIN)):
        survey.widen(deals)
        answer = survey.leader().move
        if survey.lead() < lead or played.after(answer).outcome:
            return None
        if deals > max(GLANCES) and not is_wanted(grade_of(survey.missed(answer))):
            return None
        if theme_of(survey.view, answer) == "ahead":
            return None
    found = survey.lead(errors=3) > 0.5 and second_search(played, PATIENCE)
    if not found or found.move != answer:
        return None
    # The first format is the shortest, but has no Chicken Foot.
    code = write_code(played.after(answer), version=3 if played.rules.name == "chicken" else 1)
    return None if code[-4:] in catalogue() else survey.line(answer, code)


def find(game, wanted, first_seed, seconds=inf):
    rules, lines, wanted = GAMES[game], collection.LINES.strip().splitlines(), int(wanted)
    grades = Counter(entry.grade for entry in catalogue().values() if entry.game == game)
    deals = {read_code(e.code).deal for e in catalogue().values() if e.game == game}
    for seed in count(int(first_seed)):
        if grades.total() >= wanted or process_time() > float(seconds):
            break
        played, bot = Round.dealt(rules, shuffled(rules, seed)), Bot("medium", seed)
        while played.turn is not None and played.deal not in deals:
            hand = played.hands[played.turn]
            is_late = len(played.steps) > 3 and len(hand) <= MOST_IN_HAND[rules.shape]
            if (is_late and 1 < len(played.legal_moves) <= MOST_MOVES) and (
                line := puzzle_at(played, lambda grade: grades[grade] < LARGEST_SHARE * wanted)
            ):
                grades[grade_of(int(line.split()[2]))] += 1
                lines.append(line)
                deals.add(played.deal)
            played = played.after(bot.choose(played.view(played.turn)))
    print(f"{game}: {dict(grades)} by seed {seed}, in {process_time():.0f} s")
    write(lines)


def measure():
    lines = []
    for code in (line.split()[-1] for line in collection.LINES.strip().splitlines()):
        answered = read_code(code)
        survey, answer = Survey(answered.rewound(-1)), answered.moves[-1]
        survey.widen(DEALS)
        if survey.leader().move != answer or survey.lead() < 1:
            survey.widen(8 * DEALS)
        if survey.leader().move != answer or survey.lead() < 0.5:
            print(f"{code[-4:]}: the expert no longer finds its answer clearly best")
        lines.append(survey.line(answer, code))
    write(lines)


def check():
    bots = {"casual": Bot("casual", 1), "strong": Bot("strong", 1)}
    bots["expert, with 1/50 of its work"] = Bot("expert", 1, Limit(0.02))
    for grade, title in GRADES.items():
        codes = (entry.code for entry in catalogue().values() if entry.grade == grade)
        asked = [(each.rewound(-1), each.moves[-1]) for each in map(read_code, codes)]
        for name, bot in bots.items():
            found = fmean(bot.choose(at.view(at.turn)) == answer for at, answer in asked)
            print(f"{title}, {len(asked)} puzzles: {name} solves {found:.0%}")


def write(lines):
    path = Path(collection.__file__)
    head = path.read_text("utf-8").partition("LINES = ")[0]
    lines.sort(key=lambda line: (list(GAMES).index(line.split()[0]), int(line.split()[2]), line))
    path.write_text("\n".join([f'{head}LINES = """', *lines, '"""\n']), "utf-8")


if __name__ == "__main__":
    {"find": find, "measure": measure, "check": check}[sys.argv[1]](*sys.argv[2:])
