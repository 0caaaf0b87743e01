"""Deals the unseen tiles at random, in the ways that a Belief allows."""

from bisect import bisect
from itertools import accumulate, groupby
from math import comb
from random import Random
from typing import NamedTuple

from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.belief import Belief, Story, fillings
from boneyard.core.view import AnyView

_PATIENCE = 300  # dead ends in a row, before the likeliest stories are given up for the proven


class World(NamedTuple):
    """One way in which the hidden tiles might lie."""

    hands: tuple[int, ...]
    stock: list[int]  # drawn from the end


class _Group(NamedTuple):
    """Tiles of one hand that may each be any of the same ones."""

    seat: int
    mask: int
    size: int
    ways: int  # to choose them, if no other hand took any tile


class _Stories:
    """One hand's stories, to draw by lot."""

    def __init__(self, seat: int, stories: dict[Story, int]) -> None:
        totals = list(accumulate(weight * fillings(story) for story, weight in stories.items()))
        self.bounds = [total / totals[-1] for total in totals]
        self.groups = [_groups(seat, story) for story in stories]


def _groups(seat: int, story: Story) -> list[_Group]:
    groups, filled = [], 0
    for mask, run in groupby(story):
        size = len(list(run))
        groups.append(_Group(seat, mask, size, comb(mask.bit_count() - filled, size)))
        filled += size
    return groups


class Sampler:
    """With one hidden hand, each attempt succeeds, and deals exactly as the stories say.

    Several hands compete for tiles. A deal that left a later hand few choices would then come up
    too often, so each is kept in proportion to the choices that there were.
    """

    def __init__(self, view: AnyView, belief: Belief, random: Random) -> None:
        bits = bits_of(view.rules.tiles)
        self._random = random.random
        self._unseen = [bits[tile] for tile in view.unseen]
        self._unseen_mask = belief.unseen
        self._known = [0] * view.rules.players
        self._known[view.seat] = bits.mask(view.hand)
        self._stock_takes = belief.unseen if view.stock_size else 0
        hands = sorted(belief.hands.items(), key=lambda item: item[1].may_hold.bit_count())
        self._stories = [_Stories(seat, hand.stories) for seat, hand in hands]
        self._proven = [_Stories(seat, {hand.proven: 1}) for seat, hand in hands]
        self._most_choice = 0.0
        self._dead_ends = 0

    def attempt(self) -> World | None:
        """A deal, or None if this try came to nothing."""
        random = self._random
        groups = [g for hand in self._stories for g in hand.groups[bisect(hand.bounds, random())]]
        hands = self._known.copy()
        choice = self._fill(groups, hands)
        if not choice:
            self._dead_ends += 1
            if self._dead_ends == _PATIENCE:
                self._stories, self._most_choice = self._proven, 0.0
            return None
        self._dead_ends = 0
        self._most_choice = max(self._most_choice, choice)
        if random() * self._most_choice > choice:
            return None
        if not self._stock_takes:
            return World(tuple(hands), [])
        held = sum(hands)
        stock = [bit for bit in self._unseen if not bit & held]
        stock.sort(key=lambda _: random())
        return World(tuple(hands), stock)

    def _fill(self, groups: list[_Group], hands: list[int]) -> float:
        """Deal into `hands`. Returns the share of its choices that each group had, multiplied."""
        random, pool, choice = self._random, self._unseen_mask, 1.0
        takers = [self._stock_takes]
        for group in groups[:0:-1]:
            takers.append(takers[-1] | group.mask)
        for seat, mask, size, ways in groups:
            taken = pool & ~takers.pop()  # tiles with nowhere else to go
            free = pool & mask & ~taken
            wanted = size - taken.bit_count()
            if taken & ~mask or not 0 <= wanted <= free.bit_count():
                return 0.0
            tiles = [bit for bit in self._unseen if bit & free] if wanted else []
            choice *= comb(len(tiles), wanted) / ways
            for _ in range(wanted):
                taken |= tiles.pop(int(random() * len(tiles)))
            hands[seat] |= taken
            pool ^= taken
        return choice
