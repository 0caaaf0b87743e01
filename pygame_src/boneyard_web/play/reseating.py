"""Changing who plays, and by which rules, at a table that has been dealt.

A hand stays with the player to whom it was dealt. Nobody else may see it, or pay for leaving it.
"""

from collections.abc import Sequence

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Seat, Setup, people_in
from boneyard_web.ui.names import GUEST, same


def keeps_deal(rules: AnyRules, before: Setup, after: Setup, known: Sequence[str]) -> bool:
    """`known` are the names of this device's players."""
    changed = dict(set(before.house_rules) ^ set(after.house_rules))
    moves_stand = all(rule.only_scores for rule in rules.house_rules if rule.key in changed)
    return moves_stand and _keep_their_hands(before.seats, after.seats, known)


def is_first_name(before: str, after: str, known: Sequence[str]) -> bool:
    """One who had no name takes one that is nobody's, and so is the same person still."""
    return same(before, GUEST) and not any(same(after, name) for name in (GUEST, *known))


def with_guest_named(seats: tuple[Seat, ...], name: str) -> tuple[Seat, ...]:
    """Of several with no name, the guest is the first, who was "You" until the others came."""
    first = next((seat for seat in people_in(seats) if same(seats[seat].name, GUEST)), None)
    if first is None:
        return seats
    return (*seats[:first], Seat(name), *seats[first + 1 :])


def _keep_their_hands(before: Sequence[Seat], after: Sequence[Seat], known: Sequence[str]) -> bool:
    if len(before) != len(after) or people_in(before) != people_in(after):
        return False
    names = ((before[seat].name, after[seat].name) for seat in people_in(before))
    return all(same(old, new) or is_first_name(old, new, known) for old, new in names)
