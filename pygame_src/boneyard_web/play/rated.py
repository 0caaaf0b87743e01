"""Which matches against the computer move a rating, and what each counts as."""

from enum import Enum, auto
from math import prod, sqrt

from boneyard.core.house_rules import Choices
from boneyard.core.levels import LEVELS
from boneyard.core.rules import AnyRules
from boneyard.rating import Encounter
from boneyard_web.play import ladder
from boneyard_web.play.contest import GAMES, Conditions, Contest, Result

# Against the usual target. Beyond these, the opponents' strengths no longer say who should win.
_SHORTEST, _LONGEST = 0.5, 4
# Skill tells less among more sides: by their number, less one, to this power. In the games not
# named, it is 1. tests/benchmarks/rating.py measures it.
_CROWDING = {"train": 0.0, "chicken": 0.5, "scored": 0.5, "muggins": 0.5, "fives": 0.7}
# House rules under which skill tells so much less: rough fits to matches of casual and medium.
LEVELLERS = {("love", "no"): 0.45, ("hand", "5"): 0.7}


class Unrated(Enum):
    HELPED = auto()
    TOO_SHORT = auto()
    TOO_LONG = auto()


def why_unrated(rules: AnyRules, target: int | None, *, assisted: bool) -> Unrated | None:
    """A low target takes a whole round all the same, but a count of rounds is a true length."""
    length = _length(rules, target)
    if length < _SHORTEST and not rules.goal.counts_rounds:
        return Unrated.TOO_SHORT
    if length > _LONGEST:
        return Unrated.TOO_LONG
    return Unrated.HELPED if assisted else None


def is_rated(contest: Contest) -> bool:
    """As things stand."""
    counts = contest.is_against_computers and not contest.terms.is_practice
    return counts and not why_unrated(
        contest.rules, contest.match.target, assisted=contest.assisted
    )


def conditions_of(result: Result) -> Conditions | None:
    """Earlier releases noted only the level, so theirs count as unassisted, at the usual table.

    None if it names a game or a level that this release has not.
    """
    if (rules := GAMES.get(result.game)) is None:
        return None
    side = (result.level,) * (rules.players // rules.sides)
    found = result.conditions or Conditions((side,) * (rules.sides - 1), side[1:], rules.target)
    return found if set(found.partners).union(*found.rivals).issubset(LEVELS) else None


def share_of(result: Result, conditions: Conditions) -> float:
    """Of the win. In a draw, every side has a share."""
    if result.verdict == "drawn":
        return 1 / (len(conditions.rivals) + 1)
    return 1 / conditions.sharers if result.verdict == "won" else 0


def encounter_of(result: Result, conditions: Conditions) -> Encounter:
    def strengths(levels: tuple[str, ...]) -> list[int]:
        return [ladder.strength(result.game, level) for level in levels]

    return Encounter.at_table(
        list(map(strengths, conditions.rivals)),
        strengths(conditions.partners),
        share_of(result, conditions),
        edge_in(result.game, conditions.target, len(conditions.rivals) + 1, conditions.house_rules),
    )


def edge_in(game: str, target: int | None, sides: int, house_rules: Choices = ()) -> float:
    """Skill adds up with the length of a match, and luck only with the root of that."""
    crowd: float = (sides - 1) ** _CROWDING.get(game, 1)
    levelled = prod(LEVELLERS.get(choice, 1) for choice in house_rules)
    return sqrt(_length(GAMES[game], target)) * levelled / crowd


def _length(rules: AnyRules, target: int | None) -> float:
    return target / rules.target if target and rules.target else 1
