"""Which lookahead a game needs. Each is imported late, so the page loads only the one."""

from random import Random

from boneyard.bots.search.lookahead import Lookahead
from boneyard.core.view import AnyView
from boneyard.games.trains.rules import TrainRules


def lookahead_for(view: AnyView, random: Random) -> Lookahead:
    if isinstance(view.rules, TrainRules):
        from boneyard.bots.search.trains import TrainLookahead

        return TrainLookahead(view, random)
    from boneyard.bots.search.shared_board import SharedBoardLookahead

    return SharedBoardLookahead(view, random)
