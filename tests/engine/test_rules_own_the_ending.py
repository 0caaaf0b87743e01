"""Who opens, when a round ends and how it is settled are all for the rules to say."""

from dataclasses import dataclass, replace

import pytest

from boneyard.core.deals import face_down
from boneyard.core.events import Shown
from boneyard.core.moves import Action
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.round import Round
from boneyard.core.scoring import Award, Outcome, Settlement, Why
from boneyard.games.chain.rules import ChainRules
from boneyard.games.chain.variants import BLOCK
from tests.engine.tables import after, tiles


@dataclass(frozen=True, kw_only=True)
class PlayedOut(ChainRules):
    """The lightest bone opens. Play goes on until a block, and 0-0 in hand counts 50."""

    def opening_rank(self, tile):
        return -sum(tile), tile

    def ending(self, _board, steps, _hand_sizes, _stock_size):
        return "blocked" if self.is_blocked(steps) else None

    def count(self, hand):
        return sum(sum(bone) or 50 for bone in hand)


@dataclass(frozen=True, kw_only=True)
class SuddenDeath(ChainRules):
    """The first to pass loses, and pays a point for each bone left."""

    def ending(self, board, steps, hand_sizes, stock_size):
        if steps[-1].move is Action.PASS:
            return "blocked"
        return super().ending(board, steps, hand_sizes, stock_size)

    def settlement(self, ending, steps, hands):
        if ending == "out":
            return super().settlement(ending, steps, hands)
        loser = steps[-1].seat
        return Settlement(1 - loser, (Award(1 - loser, len(hands[loser]), Why.BLOCK),), 1 - loser)


def dealt(family, hands, leader=None):
    first = tiles(hands)
    rules = family(**vars(replace(BLOCK, hand_sizes=((2, len(first) // 2),))))
    return Round.dealt(rules, [*first, *(t for t in rules.tiles if t not in first)], leader)


def test_the_rules_choose_the_opener():
    start = dealt(PlayedOut, "6-6 2-3  1-2 4-5")
    assert (start.turn, [*map(str, start.legal_moves)]) == (1, ["1-2"])


def test_a_round_may_go_on_past_an_empty_hand_and_count_its_tiles_otherwise():
    start = dealt(PlayedOut, "1-2 3-4  2-3 0-0", leader=0)
    played = after(start, "1-2 2-3 3-4")
    assert (played.hands[0], played.turn) == ((), 1)
    assert after(played, "pass pass").outcome == Outcome("blocked", 0, (50, 0))
    partial = after(Round.dealt(start.rules, face_down(start.rules), 0), "1-2 2-3 3-4 pass")
    with pytest.raises(IllegalMoveError, match="not in your hand"):
        after(partial, "4-5")


def test_a_round_may_end_early_and_be_settled_in_its_own_way():
    start = dealt(SuddenDeath, "6-6 2-3 0-1  1-2 4-5 3-3")
    end = after(start, "6-6 pass")
    assert end.outcome == Outcome("blocked", 0, (3, 0))
    partial = Round.dealt(start.rules, face_down(start.rules)).after(start.opening)
    assert partial.after_all([*end.moves, Shown(0, start.deal)]) == end
