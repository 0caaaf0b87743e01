"""Changing who plays, and by which rules, at a table that has been dealt."""

from collections.abc import Sequence
from dataclasses import replace

from boneyard_web.names import fold, tidy
from boneyard_web.sitting import GUEST, Seat, Setup, Sitting, slug
from boneyard_web.storage.saves import Saves


def is_free(sitting: Sitting) -> bool:
    """Whether a change applies at once."""
    return sitting.practice or not (sitting.moved or sitting.is_over)


def reseated(sitting: Sitting, setup: Setup) -> Sitting:
    if _keeps_deal(sitting, setup.seats):
        return sitting.reseated(setup)
    # Or else a change of seats would be a free way out of a poor hand.
    return replace(Sitting.dealt(sitting.rules, setup), id=sitting.id, assisted=True)


def who_resumes(saves: Saves, sitting: Sitting, seats: Sequence[Seat]) -> str | None:
    """One who is to play alone, and has another game waiting that a deal would only bury."""
    people = [seat.name for seat in seats if seat.level is None]
    if sitting.practice or len(people) != 1:
        return None
    waiting = saves.waiting(slug(sitting.rules), people[0])
    return people[0] if waiting and sitting.id not in waiting else None


def what_follows(saves: Saves, sitting: Sitting, seats: Sequence[Seat], noun: str) -> str:
    """From saving these seats. `noun` is "game" or "match"."""
    if not is_free(sitting):
        return f"Changes apply to the next {noun}."
    if (name := who_resumes(saves, sitting, seats)) is not None:
        return f"{tidy(name) or GUEST} has a {noun} waiting, and this opens it."
    if _keeps_deal(sitting, seats):
        return "Changes apply to this deal."
    if sitting.rules.has_hi_score and len(_people(seats)) == 1:
        return "This deals again, and a win will add nothing to your Hi-Score."
    return "This deals again."


def _keeps_deal(sitting: Sitting, seats: Sequence[Seat]) -> bool:
    """Unless somebody might come to have seen two hands. In practice the deal is no secret."""
    before, after = _people(sitting.seats), _people(seats)
    moved = any(
        name and name != before.get(n) and name in before.values() for n, name in after.items()
    )
    same_seats = len(seats) == len(sitting.seats) and before.keys() == after.keys()
    return sitting.practice or (same_seats and not moved)


def _people(seats: Sequence[Seat]) -> dict[int, str]:
    return {n: seat.name and fold(seat.name) for n, seat in enumerate(seats) if seat.level is None}
