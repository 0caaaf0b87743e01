"""Whose device plays each computer, and so holds its hand."""

from collections import Counter

from boneyard_web.friends.terms import Terms


def runners_by_chair(terms: Terms, present: tuple[int, ...]) -> dict[int, int]:
    """Computers are spread evenly. Each goes to its partner, or else to whoever moves before it."""
    size, side = terms.size, terms.rules.side
    runners = {chair: person for person, chair in enumerate(present)}
    most = -(-size // max(len(present), 1))
    for chair in (each for each in range(size) if present and each not in present):
        loads = Counter(runners.values())
        free = [each for each in present if loads[runners[each]] < most]
        nearest = min((side(each) != side(chair), (chair - each) % size, each) for each in free)
        runners[chair] = runners[nearest[-1]]
    return runners
