"""A match's View holds its standing."""

from dataclasses import replace

import pytest

from boneyard.bots import Bot
from boneyard.core.match import Match
from boneyard.core.view import Standing
from boneyard.games.chain.variants import CLASSIC, JAMAICAN, MUGGINS
from tests.bots.positions import choices, last, rounds
from tests.bots.test_playout import ALL


def test_a_match_shows_each_seat_the_totals_before_this_round():
    state = last(rounds(MUGGINS, 1))
    assert any(state.points)
    view = Match(state, 150, ((10, 5), (0, 20))).view(1)
    assert view == replace(state.view(1), standing=Standing((10, 25), 150))
    assert Match(state, 150).view(0).standing == Standing((0, 0), 150)


def test_the_totals_add_up_as_the_rules_say():
    match = Match(choices(JAMAICAN, 1)[0], 6, ((1, 0, 1, 0), (0, 1, 0, 1)))
    assert match.view(0).standing.totals == (0, 0, 0, 0)


def test_a_game_of_one_round_has_no_standing():
    assert Match(choices(CLASSIC, 1)[0]).view(0).standing is None


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("rules", ALL.values(), ids=ALL)
def test_every_table_is_played_at_any_standing(rules):
    state = choices(rules, 1)[-1]
    for target, totals in ((1, (0, 0)), (100, (99, 0)), (100, (500, 0)), (10_000, (0, 9_999))):
        earlier = tuple(totals[rules.side(seat) % 2] for seat in range(rules.players))
        view = Match(state, target, (earlier,)).view(state.turn)
        assert Bot("expert", 1).choose(view) in view.legal_moves
