"""A throw-away family of games: a bone joins an end if their two numbers add up to seven."""

from dataclasses import dataclass, replace

from boneyard.core.phrases import phrase
from boneyard.core.refusals import IllegalMoveError
from boneyard.games.chain.board import Join
from boneyard.games.chain.rules import ChainRules
from boneyard.games.chain.variants import DRAW


@dataclass(frozen=True, kw_only=True)
class SevensRules(ChainRules):
    def plays(self, board, hand, seat):
        if board.first is None:
            return super().plays(board, hand, seat)
        needs = [(7 - end.number, end.arm) for end in board.ends]
        return [Join(n, sum(bone) - n, arm) for bone in hand for n, arm in needs if n in bone]

    def fit(self, board, play, seat):
        if board.first is None:
            return super().fit(board, play, seat)
        for each in self.plays(board, [play.tile], seat):
            if play.arm in ("", each.arm):
                return each
        raise IllegalMoveError(phrase("the two numbers must add up to seven"))


SEVENS = SevensRules(**vars(replace(DRAW, name="sevens", title=phrase("Sevens"))))
VARIANTS = (SEVENS,)
