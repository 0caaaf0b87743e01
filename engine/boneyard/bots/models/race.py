"""What medium makes of a play, in the race to be rid of one's triangles."""

from boneyard.bots.models.masks import bits_of
from boneyard.bots.models.triangles import TriangleModel
from boneyard.core.view import AnyView
from boneyard.games.triangles.board import Placement
from boneyard.games.triangles.rules import TriangleRules

_POINT = 8
# A tile's mates are those that can share an edge with it.
_MATE = -8  # of the tile: one with few has the fewest places to go
_CAN_WAIT = -11  # it has another gap
_IS_SAFE = -39  # it has a gap that no unseen tile fits
_STRANDED = -47  # for each of its mates in the hand that is left with no gap
_LONELY = -43  # for each own tile with no gap, and no mate in the hand
_TWO_GAPS = 15  # for each own tile that has them
_IN_REACH = 13  # for each own tile that fits now, or after one more
_FAR_OFF = -110  # for each with no gap, shared among its mates that fit
_UNSEEN_FIT = -15
_THREAT = -25  # for each unseen tile that fits, and again if it did not before


class Race:
    def __init__(self, view: AnyView, rules: TriangleRules) -> None:
        self._view, self._model, self._bits = view, TriangleModel(rules), bits_of(rules.tiles)
        self._now = self._model.position(view.board)
        self._hand, self._unseen = self._bits.mask(view.hand), self._bits.mask(view.unseen)

    def merit(self, play: Placement) -> float:
        view, now, unseen, mates = self._view, self._now, self._unseen, self._model.mates
        bit, after = self._bits[play.tile], now.after(self._model.place(view.board, play))
        rest, replies = self._hand ^ bit, unseen & after.fits
        stuck, reach = rest & ~after.fits, after.fits
        for *_, place in after.options(rest, 0, 0, self._model.weights) if stuck else ():
            reach |= after.after(place).fits
        lonely, far_off = 0, 0.0
        for tile in view.hand:
            if (own := self._bits[tile]) & stuck:
                lonely += not mates[own] & rest
                far_off += 1 / (1 + (mates[own] & after.fits & (rest | unseen)).bit_count())
        # Each counts for more as the hand that it concerns runs out.
        own_haste = 3 / len(view.hand) - 0.6
        their_haste = 3 / (1 + view.hand_sizes[view.rules.next_seat(view.seat)]) - 0.5
        return (
            _POINT * sum(award.points for award in view.awards_for(play))
            + _MATE * mates[bit].bit_count()
            + _CAN_WAIT * bool(bit & now.fits_twice)
            + _IS_SAFE * any(gap & bit and not gap & unseen for gap in now.gaps.values())
            + _STRANDED * (stuck & mates[bit]).bit_count()
            + _LONELY * lonely
            + _TWO_GAPS * (rest & after.fits_twice).bit_count()
            + _IN_REACH * (rest & reach).bit_count()
            + _FAR_OFF * far_off * own_haste
            + _UNSEEN_FIT * replies.bit_count()
            + _THREAT * (replies.bit_count() + (replies & ~now.fits).bit_count()) * their_haste
        )
