"""Judges an unfinished round of triangles from its hands, by weights fitted to self-play.

A round of triangles is long, and luck drowns most of what one move does. A few turns and then
this estimate tell moves apart in far less time than playing to the end.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from operator import mul

from boneyard.bots.models import weights as tuned
from boneyard.bots.models.masks import bits_of
from boneyard.bots.models.model import CERTAIN, Outlook, Position
from boneyard.core.rules import AnyRules

UNIT = 1000  # weights are in thousandths
STAGES = (0, 0, 1, 2, 2, 3)  # which weights apply, by the size of the smallest hand

_TURNS = 6
_LOW_STOCK = 10  # the estimate knows nothing of the sack running out


class Prospects:
    def __init__(self, rules: AnyRules, mates: Mapping[int, int]) -> None:
        self._mates = mates
        self._pips = bits_of(rules.tiles).pips if rules.target else None
        self._turns = -(-_TURNS // rules.players) * rules.players
        self._chance = tuned.SCORED_CHANCE if rules.target else tuned.RACE_CHANCE

    def horizon(self, stock: int) -> int:
        return self._turns if stock > _LOW_STOCK else 0

    def estimate(
        self, position: Position, hands: Sequence[int], in_play: int, seat: int
    ) -> Outlook:
        stage, signs = self.signs(position, hands, in_play, seat)
        edge = sum(map(mul, self._chance[stage], signs)) / UNIT
        # An S-curve from a square root, which unlike exp is the same to the last bit everywhere.
        chance = round(CERTAIN * (1 + edge / sqrt(1 + edge * edge)) / 2)
        lead = sum(map(mul, tuned.SCORED_LEAD[stage], signs)) // UNIT if self._pips else 0
        return Outlook(chance, lead)

    def signs(
        self, position: Position, hands: Sequence[int], in_play: int, seat: int
    ) -> tuple[int, list[int]]:
        """The stage, and what the weights apply to: the mover's hand, then its nearest rival's."""
        fits = position.fits & in_play
        rival = min(*hands[seat + 1 :], *hands[:seat], in_play, key=int.bit_count)
        smallest = min(hands[seat].bit_count(), rival.bit_count(), len(STAGES) - 1)
        signs = [1, len(hands) - 2, *self._of_hand(hands[seat], fits), *self._of_hand(rival, fits)]
        return STAGES[smallest], signs

    def _of_hand(self, hand: int, fits: int) -> tuple[int, ...]:
        mates, stuck = self._mates, hand & ~fits
        next_up = far_off = lonely = 0
        rest = hand
        while rest:
            bit = rest & -rest
            rest ^= bit
            if bit & fits:
                next_up |= mates[bit]
            else:
                far_off += 12 // (1 + (mates[bit] & fits).bit_count())
                lonely += not mates[bit] & hand
        return (
            hand.bit_count(),
            stuck.bit_count(),
            (stuck & ~next_up).bit_count(),  # not even after one more of its own tiles
            far_off,  # the fewer mates that fit, the longer a tile will wait
            lonely,
            stuck == hand,
            not stuck,
            stuck.bit_count() == 1,
            self._pips(hand) if self._pips else 0,
        )
