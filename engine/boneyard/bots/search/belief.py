"""What a seat can deduce about the other hands.

A draw tells only of the tiles held at that time, so a hand is a row of tiles face down, oldest
first, each with the mask of what it may be. An older one has lived through all that a newer one
has, so each mask lies within the next.

Nobody sees which of them is played, nor whether a draw that the rules allow by choice was
forced. Each way in which these might have gone is a story, and has a weight.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from math import perm

from boneyard.bots.models.masks import bits_of
from boneyard.core.drawing import Moment
from boneyard.core.moves import Action
from boneyard.core.view import AnyView

Story = tuple[int, ...]

FORCED_TO_CHOSEN = 19  # a seat that could play is taken to draw by choice one time in twenty
_MOST_STORIES = 24


def fillings(story: Story) -> int:
    """In how many ways the face-down tiles can be chosen."""
    ways, filled = 1, 0
    for mask, run in groupby(story):
        count = len(list(run))
        ways *= perm(max(0, mask.bit_count() - filled), count)
        filled += count
    return ways


class ProvenHand:
    """One other seat's hand, by what is certain alone. That is quick, however large it is."""

    def __init__(self, pool: int, size: int, possible: int) -> None:
        self._pool = pool  # tiles that are unseen now, or that this seat has yet to be seen to play
        self.proven: Story = (pool & possible,) * size  # the true hand always fits this story

    @property
    def stories(self) -> dict[Story, int]:
        return {self.proven: 1}

    @property
    def may_hold(self) -> int:
        return self.proven[-1] if self.proven else 0

    def lacks(self, tiles: int, *, certainly: bool) -> None:
        if certainly:
            self.proven = without(self.proven, tiles)

    def draws(self) -> None:
        self.proven = (*self.proven, self._pool)

    def plays(self, tile: int) -> Iterator[None]:
        self._pool &= ~tile
        # Giving up the oldest that can be this tile rules out the least.
        self.proven = next(_after_playing(self.proven, tile))
        yield None


class HiddenHand(ProvenHand):
    """With its likeliest stories as well."""

    def __init__(self, pool: int, size: int, possible: int) -> None:
        super().__init__(pool, size, possible)
        self._stories = {self.proven: 1}

    @property
    def stories(self) -> dict[Story, int]:
        return self._stories

    def lacks(self, tiles: int, *, certainly: bool) -> None:
        stories: Counter[Story] = Counter() if certainly else Counter(self.stories)
        for story, weight in self.stories.items():
            stories[without(story, tiles)] += weight * (1 if certainly else FORCED_TO_CHOSEN)
        super().lacks(tiles, certainly=certainly)
        self._keep_likeliest(stories)

    def draws(self) -> None:
        super().draws()
        self._stories = {(*story, self._pool): weight for story, weight in self.stories.items()}

    def plays(self, tile: int) -> Iterator[None]:
        yield from super().plays(tile)
        stories: Counter[Story] = Counter()
        for story, weight in self.stories.items():
            for rest in _after_playing(story, tile):
                stories[rest] += weight
        likelihoods = {}
        for story, weight in stories.items():
            likelihoods[story] = weight * fillings(story)
            yield None
        self._keep(stories, likelihoods)

    def _keep_likeliest(self, stories: dict[Story, int]) -> None:
        self._keep(stories, {story: weight * fillings(story) for story, weight in stories.items()})

    def _keep(self, stories: dict[Story, int], likelihoods: dict[Story, int]) -> None:
        ranked = sorted(stories, key=likelihoods.__getitem__, reverse=True)[:_MOST_STORIES]
        self._stories = {s: stories[s] for s in ranked if likelihoods[s]} or {self.proven: 1}


def without(story: Story, tiles: int) -> Story:
    return tuple(mask & ~tiles for mask in story)


def _after_playing(story: Story, tile: int) -> Iterator[Story]:
    rest = without(story, tile)
    return (rest[:index] + rest[index + 1 :] for index, mask in enumerate(story) if mask & tile)


class Belief:
    """All that follows from a View. It is complete once `deduce` has been run through."""

    def __init__(self, view: AnyView, hand: type[ProvenHand] = HiddenHand) -> None:
        self._view = view
        self._bits = bits = bits_of(view.rules.tiles)
        self.unseen = bits.mask(view.unseen)
        self.hands: dict[int, ProvenHand] = {}
        for seat in range(view.rules.players):
            if seat != view.seat:
                moves = [step.move for step in view.steps if step.seat == seat]
                played = bits.mask(move.tile for move in moves if not isinstance(move, Action))
                pool = self.unseen | played
                self.hands[seat] = hand(pool, view.rules.hand_size, could_be_dealt(view))

    def deduce(self) -> Iterator[None]:
        """Go through the moves so far, pausing often."""
        view, rules = self._view, self._view.rules
        stock = view.stock_size + sum(step.move is Action.DRAW for step in view.steps)
        for step in view.steps:
            hand = self.hands.get(step.seat)
            if hand and isinstance(step.move, Action):
                plays = rules.plays(step.board, rules.tiles, step.seat)
                fitting = self._bits.mask(play.tile for play in plays)
                with_a_play = rules.refusal(step.board, step.move, Moment(True, stock, step.draws))
                hand.lacks(fitting, certainly=with_a_play is not None)
                if step.move is Action.DRAW:
                    hand.draws()
            elif hand and not isinstance(step.move, Action):
                yield from hand.plays(self._bits[step.move.tile])
            stock -= step.move is Action.DRAW
            yield None


def could_be_dealt(view: AnyView) -> int:
    """A forced opening shows that no hand was dealt a higher tile."""
    opening = view.steps[0].move if view.steps else next(iter(view.legal_moves), None)
    if not view.forced_opening or opening is None or isinstance(opening, Action):
        return -1
    rank, tiles = view.rules.opening_rank, view.rules.tiles
    highest = rank(opening.tile)
    return bits_of(tiles).mask(tile for tile in tiles if rank(tile) <= highest)
