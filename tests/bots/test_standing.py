"""The expert plays for the match."""

from dataclasses import replace

import pytest

from boneyard.bots import Bot
from boneyard.bots.search.playout import Result
from boneyard.bots.search.stakes import MatchStakes
from boneyard.core.match import Match
from boneyard.core.view import Standing
from boneyard.games.chain.variants import BLOCK, CLASSIC, JAMAICAN, MUGGINS, PARTNERS
from tests.bots.positions import choices, last, rounds
from tests.bots.test_playout import ALL


def stakes(*totals):
    view = choices(BLOCK.at_table(len(totals)), 1)[0].view(0)
    return MatchStakes(view, Standing(totals, 100))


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


def test_any_win_that_ends_the_match_is_as_good_as_another():
    near = stakes(95, 60)
    assert near.chance(Result(0, [5, 0]), 0) == near.chance(Result(0, [50, 0]), 0) == 1
    assert near.chance(Result(1, [0, 40]), 0) == 0
    assert 0.5 < near.chance(Result(1, [0, 5]), 0) < near.chance(Result(0, [4, 0]), 0) < 1


def test_high_stakes_are_shunned_when_far_ahead_and_sought_when_far_behind():
    def gain(at):
        high, low = (
            at.value(Result(0, [stake, 0]), 0) + at.value(Result(1, [0, stake]), 0)
            for stake in (50, 10)
        )
        return high - low

    assert gain(stakes(95, 40)) < gain(stakes(40, 40)) == 0 < gain(stakes(40, 95))


def test_level_sides_have_equal_chances_even_past_the_target():
    for totals in ((0, 0), (120, 120), (50, 50, 50)):
        tie = Result(None, [0] * len(totals))
        assert stakes(*totals).chance(tie, 0) == pytest.approx(1 / len(totals))


@pytest.mark.usefixtures("small_budget")
def test_the_standing_changes_moves():
    views = [state.view(state.turn) for seed in range(4) for state in choices(PARTNERS, seed)]
    near, bot = Standing((99,) * 4, 100), Bot("expert", 1)
    assert any(bot.choose(view) != bot.choose(replace(view, standing=near)) for view in views)


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("rules", ALL.values(), ids=ALL)
def test_every_table_is_played_at_any_standing(rules):
    state = choices(rules, 1)[-1]
    for target, totals in ((1, (0, 0)), (100, (99, 0)), (100, (500, 0)), (10_000, (0, 9_999))):
        earlier = tuple(totals[rules.side(seat) % 2] for seat in range(rules.players))
        view = Match(state, target, (earlier,)).view(state.turn)
        assert Bot("expert", 1).choose(view) in view.legal_moves
