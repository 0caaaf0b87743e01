"""Changing who plays, and by which rules, at a table that has been dealt."""

from collections.abc import Sequence
from dataclasses import replace

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Contest, Seat, Setup, people_in
from boneyard_web.ui.names import fold


def reseated(contest: Contest, setup: Setup) -> Contest:
    if keeps_deal(contest.rules, contest.setup, setup):
        return contest.reseated(setup)
    # Counted as help, or else a change of seats would be a free way out of a poor hand.
    return replace(Contest.dealt(contest.rules, setup), id=contest.id).helped()


def keeps_deal(rules: AnyRules, before: Setup, after: Setup) -> bool:
    changed = dict(set(before.house_rules) ^ set(after.house_rules))
    moves_stand = all(rule.only_scores for rule in rules.house_rules if rule.key in changed)
    return moves_stand and _keep_their_hands(before.seats, after.seats)


def _keep_their_hands(seats: Sequence[Seat], new_seats: Sequence[Seat]) -> bool:
    """True if no person changes seat, which would let them see two hands."""
    before, after = _names(seats), _names(new_seats)
    moved = any(
        name and name != before.get(n) and name in before.values() for n, name in after.items()
    )
    return len(seats) == len(new_seats) and before.keys() == after.keys() and not moved


def _names(seats: Sequence[Seat]) -> dict[int, str]:
    return {n: seats[n].name and fold(seats[n].name) for n in people_in(seats)}
