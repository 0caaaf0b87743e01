"""Changing who plays, and by which rules, at a table that has been dealt."""

from collections.abc import Sequence
from dataclasses import replace

from boneyard_web.play.contest import GUEST, Contest, Seat, Setup, slug
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import fold, tidy


def is_free(contest: Contest) -> bool:
    """Whether a change applies at once."""
    return contest.practice or not (contest.moved or contest.is_over)


def reseated(contest: Contest, setup: Setup) -> Contest:
    if _keeps_deal(contest, setup.seats):
        return contest.reseated(setup)
    # Or else a change of seats would be a free way out of a poor hand.
    return replace(Contest.dealt(contest.rules, setup), id=contest.id, assisted=True)


def who_resumes(saves: Saves, contest: Contest, seats: Sequence[Seat]) -> str | None:
    """One who is to play alone, and has another game waiting that a deal would only bury."""
    people = [seat.name for seat in seats if seat.level is None]
    if contest.practice or len(people) != 1:
        return None
    waiting = saves.waiting(slug(contest.rules), people[0])
    return people[0] if waiting and contest.id not in waiting else None


def what_follows(saves: Saves, contest: Contest, seats: Sequence[Seat], noun: str) -> str:
    """From saving these seats. `noun` is "game" or "match"."""
    if not is_free(contest):
        return f"Changes apply to the next {noun}."
    if (name := who_resumes(saves, contest, seats)) is not None:
        return f"{tidy(name) or GUEST} has a {noun} waiting, and this opens it."
    if _keeps_deal(contest, seats):
        return "Changes apply to this deal."
    if contest.rules.has_hi_score and len(_people(seats)) == 1:
        return "This deals again, and a win will add nothing to your Hi-Score."
    return "This deals again."


def _keeps_deal(contest: Contest, seats: Sequence[Seat]) -> bool:
    """Unless somebody might come to have seen two hands. In practice the deal is no secret."""
    before, after = _people(contest.seats), _people(seats)
    moved = any(
        name and name != before.get(n) and name in before.values() for n, name in after.items()
    )
    same_seats = len(seats) == len(contest.seats) and before.keys() == after.keys()
    return contest.practice or (same_seats and not moved)


def _people(seats: Sequence[Seat]) -> dict[int, str]:
    return {n: seat.name and fold(seat.name) for n, seat in enumerate(seats) if seat.level is None}
