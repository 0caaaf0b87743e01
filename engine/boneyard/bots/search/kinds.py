"""Which lookahead a game needs. Each is imported late, so the page loads only the one."""

from random import Random

from boneyard.bots.search.lookahead import Lookahead
from boneyard.core.rules import AnyRules
from boneyard.core.scoring import lightest_side
from boneyard.core.view import AnyView
from boneyard.games.chain.feats import Feats
from boneyard.games.chain.rules import ChainRules
from boneyard.games.trains.rules import TrainRules


def lookahead_for(view: AnyView, random: Random) -> Lookahead:
    if isinstance(view.rules, TrainRules):
        from boneyard.bots.search.trains import TrainLookahead

        return TrainLookahead(view, random)
    if _is_plain_partners(view.rules):
        from boneyard.bots.search.teams import TeamLookahead

        return TeamLookahead(view, random)
    from boneyard.bots.search.shared_board import SharedBoardLookahead

    return SharedBoardLookahead(view, random)


def _is_plain_partners(rules: AnyRules) -> bool:
    """Two teams hold every bone, and play on two ends for nothing but the pips that are left."""
    return (
        isinstance(rules, ChainRules)
        and (rules.players, rules.sides, rules.arms) == (4, 2, 2)
        and rules.players * rules.hand_size == len(rules.tiles)
        and rules.is_for_points
        and not rules.counting.sums
        and rules.feats == Feats()
        and rules.block is not None
        and rules.block.scorer is lightest_side
    )
