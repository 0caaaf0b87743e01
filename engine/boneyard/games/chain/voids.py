"""The numbers that a seat has been seen to lack."""

from boneyard.core.inference import lacking
from boneyard.games.chain.rules import ChainView


def voids(view: ChainView, seat: int) -> list[int]:
    """The numbers that are on no bone in its hand, as its forced passes and draws have proved."""
    rules, lacks = view.rules, lacking(view, seat)
    possible = {number for bone in rules.tiles if bone not in lacks for number in bone}
    return sorted(set(range(rules.highest + 1)) - possible)
