"""The longest run that a hand can lay from a number.

Bones are the edges of a graph of numbers, and a run is a trail in it. Connected bones make one
trail if only the numbers at its two ends are on an odd number of them. So the search is for the
fewest bones to leave out, which stays quick however large the hand is.
"""

from collections.abc import Iterable
from itertools import pairwise

from boneyard.core.tiles import Tile

_BONE_WEIGHT = 1000  # outweighs all pips, which only settle a tie


def longest_run(hand: Iterable[Tile], start: int) -> list[Tile]:
    """Each bone is turned so that its first number joins the one before."""
    bones = _connected(sorted(hand), start)
    best: list[Tile] = []
    most = 0
    tried: set[tuple[frozenset[Tile], frozenset[int]]] = set()

    def search(kept: frozenset[Tile], odd: frozenset[int], weight: int) -> None:
        nonlocal best, most
        if weight - _BONE_WEIGHT * (len(odd) // 2) <= most or (kept, odd) in tried:
            return
        tried.add((kept, odd))
        if not odd:
            if (found := _weight(run := _connected(sorted(kept), start))) > most:
                best, most = run, found
            return
        choices = ([bone for bone in kept if n in bone and bone[0] != bone[1]] for n in sorted(odd))
        fewest = min(choices, key=len)
        for bone in sorted(fewest, key=lambda b: (len(odd ^ set(b)), sum(b), b)):
            search(kept - {bone}, odd ^ set(bone), weight - _weight([bone]))

    halves = [start, *(number for bone in bones for number in bone)]
    odd = frozenset(number for number in halves if halves.count(number) % 2)
    for end in sorted(set(halves), key=lambda number: (number not in odd, number)):
        search(frozenset(bones), odd ^ {end}, _weight(bones))
    return _in_order(best, start)


def _weight(bones: Iterable[Tile]) -> int:
    return sum(_BONE_WEIGHT + sum(bone) for bone in bones)


def _connected(bones: list[Tile], start: int) -> list[Tile]:
    reached, size = {start}, 0
    while len(reached) > size:
        size = len(reached)
        reached.update(*(bone for bone in bones if not reached.isdisjoint(bone)))
    return [bone for bone in bones if bone[0] in reached]


def _in_order(bones: list[Tile], start: int) -> list[Tile]:
    """By Hierholzer's method. Doubles come as soon as they can, and then the heavier bones."""
    left = sorted(bones, key=lambda bone: (bone[0] != bone[1], -sum(bone)))
    path, numbers = [start], []
    while path:
        if bone := next((bone for bone in left if path[-1] in bone), None):
            left.remove(bone)
            path.append(sum(bone) - path[-1])
        else:
            numbers.append(path.pop())
    return list(pairwise(reversed(numbers)))
