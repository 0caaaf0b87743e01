"""Plays out a round of two teams, two ends and no stock, with an eye on the partner.

A seat goes only by its own hand and by what the whole table has seen.
"""

from collections.abc import Sequence
from typing import NamedTuple

from boneyard.bots.models.masks import bits_of
from boneyard.bots.models.model import Weights
from boneyard.bots.search.playout import Result
from boneyard.core.tiles import Tile
from boneyard.games.chain.rules import ChainRules

# What the weights are for, in their order. A bone covers one number and leaves another open.
# A seat has led each number that it has left open.
FEATURES = (
    "pip shed",
    "double shed",
    "both ends alike",
    "own bone that then fits",
    "own bone of the number left open",
    "holds no more of the number covered",
    "holds the double of the number covered",
    "nobody else can play on the number covered",
    "feared bone that then fits",
    "the next seat must pass, and it can go on",
    "pip that a block should gain",
    "bone that then fits and the partner may hold",
    "the partner must pass",
    "opens a number that the partner led",
    "opens a number that the next seat led",
    "covers a number that the next seat led",
    "covers a number that it led",
)

# The bone's bit, the ends after it, what then fits, and the merit that no hand changes; the masks
# of the suits covered and left open, and of the double covered; the bit of the number left open,
# and those of the numbers that it takes from the ends and brings to them. Tuples unpack fast.
Lay = tuple[int, "Pair", int, int, int, int, int, int, int, int]


class Pair(dict[int, list[Lay]]):  # noqa: PLW1641
    """Two ends, or none before the lead. It maps the bones of a hand that fit to their plays."""

    __slots__ = ("_playouts", "ends", "fits")
    __eq__ = object.__eq__  # or else two plays would be compared by all that can follow them

    def __init__(self, playouts: "TeamPlayouts", ends: tuple[int, ...], fits: int) -> None:
        self._playouts, self.ends, self.fits = playouts, ends, fits

    def __missing__(self, playable: int) -> list[Lay]:
        bit = playable & -playable
        if bit == playable:
            lays = self._playouts.lays(self.ends, bit)
        else:
            lays = self[bit] + self[playable ^ bit]
        self[playable] = lays
        return lays


class Scene(NamedTuple):
    """What everybody at the table knows."""

    pair: Pair
    seat: int
    in_play: int
    suspected: Sequence[int]  # by seat: the bones that it has given no sign of lacking
    led: Sequence[int]  # by seat: a bit for each number
    passes: int = 0  # in a row


class TeamPlayouts:
    def __init__(self, rules: ChainRules, weights: Weights) -> None:
        self.turns = 0  # played so far: the measure of work
        self._rules, self._weights = rules, tuple(weights[3:])
        self._pip, self._double, self._alike = weights[:3]
        self._bits = bits = bits_of(rules.tiles)
        self._bones: dict[int, Tile] = {bit: bone for bone, bit in bits.items()}
        self._suits = [bits.mask(b for b in bits if n in b) for n in range(rules.highest + 1)]
        self._pairs: dict[tuple[int, ...], Pair] = {}

    def pair(self, ends: Sequence[int]) -> Pair:
        key = tuple(sorted(ends))
        if key not in self._pairs:
            fits = self._suits[key[0]] | self._suits[key[1]] if key else -1
            self._pairs[key] = Pair(self, key, fits)
        return self._pairs[key]

    def lays(self, ends: tuple[int, ...], bit: int) -> list[Lay]:
        bone, suits = self._bones[bit], self._suits
        sides = dict.fromkeys([ends, ends[::-1]] if ends else [(bone[0], bone[0])])
        lays = []
        for inner, other in sides:
            if inner in bone:
                outer = sum(bone) - inner
                after, turns = self.pair((outer, other)), inner != outer
                merit = self._pip * sum(bone) + self._alike * (outer == other)
                merit += 0 if turns else self._double
                masks = suits[inner], suits[outer], self._bits[inner, inner]
                numbers = 1 << outer | (not ends) << inner, turns << inner, turns << outer
                lays.append((bit, after, after.fits, merit, *masks, *numbers))
        return lays

    def merits(
        self,
        lays: list[Lay],
        hand: int,
        unseen: int,
        seat: int,
        suspected: Sequence[int],
        led: Sequence[int],
    ) -> list[int]:
        (own, follow, last, own_double, firm, fear, squeeze, block, helps, strands,
         opens_ours, opens_theirs, covers_theirs, covers_own) = self._weights  # fmt: skip
        feared, hoped = unseen & suspected[seat - 3], unseen & suspected[seat - 2]
        mine, theirs, ours = led[seat], led[seat - 3], led[seat - 2]
        merits = []
        for bit, _, fits, fixed, covered, opened, its_double, _, takes, brings in lays:
            rest = hand ^ bit
            merit = fixed + own * (rest & fits).bit_count() + follow * (rest & opened).bit_count()
            if not rest & covered:
                merit += last
            elif rest & its_double:
                merit += own_double
            if not unseen & covered:
                merit += firm
            if feared & fits:
                merit += fear * (feared & fits).bit_count()
            elif rest & fits:
                merit += squeeze
            elif not unseen & fits:  # two of the three unseen hands count against the third
                merit += block * (self._bits.pips(unseen) // 3 - self._bits.pips(rest))
            merit += helps * (hoped & fits).bit_count() if hoped & fits else strands
            if brings & ours:
                merit += opens_ours
            if brings & theirs:
                merit += opens_theirs
            if takes & theirs:
                merit += covers_theirs
            if takes & mine:
                merit += covers_own
            merits.append(merit)
        return merits

    def play(self, start: Scene, dealt: Sequence[int], lay: Lay | None) -> Result:
        """Make the play, if there is one, and then let each seat follow the policy."""
        pair, seat, in_play, _, _, passes = start
        hands, suspected, led = list(dealt), list(start.suspected), list(start.led)
        fits, turns = pair.fits, 0
        while True:
            turns += 1
            hand = hands[seat]
            if playable := hand & fits:
                if lay is None:
                    lays = pair[playable]
                    if len(lays) == 1:
                        lay = lays[0]
                    else:
                        merits = self.merits(lays, hand, in_play ^ hand, seat, suspected, led)
                        lay = lays[merits.index(max(merits))]
                bit, pair, fits, _, _, _, _, leads, _, _ = lay
                hands[seat] = hand ^ bit
                if hand == bit:
                    break
                in_play ^= bit
                led[seat] |= leads
                passes, lay = 0, None
            elif passes == 3:  # the turn has come round to the last to play
                break
            else:
                suspected[seat] &= ~fits
                passes += 1
            seat = seat + 1 & 3
        self.turns += turns
        pips = [*map(self._bits.pips, hands)]
        winner, awards, _ = self._rules.settle(pips, seat, is_out=not hands[seat])
        points = [0, 0]
        for award in awards:
            points[award.seat] += award.points
        return Result(winner, points)
