"""A search stops by the work that it has done, and never by the clock."""

from math import inf, nan

import pytest

from boneyard.bots import Bot, think
from boneyard.bots.limit import Limit
from boneyard.games.chain.variants import CLASSIC, PARTNERS
from boneyard.games.trains.variants import TRAIN
from boneyard.games.triangles.variants import SCORED
from tests.bots.positions import choices


@pytest.mark.parametrize("rules", [CLASSIC, PARTNERS, TRAIN, SCORED], ids=lambda rules: rules.name)
def test_a_limit_cuts_the_search_short_at_the_same_point_every_time(rules):
    state = choices(rules, 1)[0]

    def thoughts(share):
        return list(think(Bot("expert", 1, Limit(share)), state.view(state.turn)))

    assert thoughts(0.02) == thoughts(0.02)
    assert len(thoughts(1e-9)) < len(thoughts(0.02)) < len(thoughts(0.1))
    assert thoughts(1e-9)[-1] in state.legal_moves


def test_the_usual_limit_is_the_whole_budget():
    assert Bot("expert").limit.work(160_000) == 160_000


@pytest.mark.parametrize("share", [0, -1, inf, nan])
def test_a_limit_allows_some_work_and_not_endless_work(share):
    with pytest.raises(ValueError, match="above zero"):
        Limit(share)
