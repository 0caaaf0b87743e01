"""What each other hand can hold, once all the hands have to be filled from the same tiles."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import product
from operator import or_

from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.belief import Belief, Story, without
from boneyard.core.moves import Action
from boneyard.core.tiles import is_uniform
from boneyard.core.view import AnyView


class Holdings:
    """By Hall's theorem: face-down tiles that can be only as many as they are use all those up."""

    def __init__(self, view: AnyView, belief: Belief) -> None:
        self._hands = {
            seat: without(hand.proven, _doubles_too_many(view, seat))
            for seat, hand in belief.hands.items()
        }

    def may_hold(self, seat: int) -> int:
        """The mask of the tiles that are in that hand in some deal which fits the View."""
        masks = list(self._hands[seat])
        for counts, tiles in _groups(self._hands):
            if tiles.bit_count() == sum(counts.values()):
                masks[counts[seat] :] = [mask & ~tiles for mask in masks[counts[seat] :]]
        return _union(masks)

    def may_lack(self, seat: int, tiles: int) -> bool:
        """Whether there is such a deal in which it holds none of these."""
        hands = self._hands | {seat: without(self._hands[seat], tiles)}
        return all(mask.bit_count() >= sum(counts.values()) for counts, mask in _groups(hands))


def _groups(hands: Mapping[int, Story]) -> Iterator[tuple[dict[int, int], int]]:
    """So many of the oldest tiles of each hand, and the mask of all that they can be."""
    oldest = ({0: 0} | {mask: n for n, mask in enumerate(hand, 1)} for hand in hands.values())
    for group in product(*(each.items() for each in oldest)):
        masks, counts = zip(*group, strict=True)
        yield dict(zip(hands, counts, strict=True)), _union(masks)


def _doubles_too_many(view: AnyView, seat: int) -> int:
    """All the doubles, once it has laid as many as a hand may be dealt."""
    moves = (step.move for step in view.steps if step.seat == seat)
    laid = sum(not isinstance(move, Action) and is_uniform(move.tile) for move in moves)
    doubles = filter(is_uniform, view.unseen)
    return bits_of(view.rules.tiles).mask(doubles) if laid == view.rules.most_doubles else 0


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)
