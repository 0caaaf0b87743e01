"""Luck is what the deal and the draws gave, and nothing on average."""

from statistics import fmean, stdev

import pytest

from boneyard.games.chain.variants import CLASSIC, PARTNERS
from boneyard.luck import Luck, Swing, luck_of
from tests.bots.positions import finish
from tests.engine.tables import TABLES, random_game, table


@pytest.mark.usefixtures("hasty_luck")
@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_it_is_found_for_every_game_and_repeats(rules):
    *_, end = random_game(rules, 2)
    found = finish(luck_of(end, 1))
    assert found == finish(luck_of(end, 1))
    assert rules.is_for_points or abs(found.deal.size) <= 1


@pytest.mark.usefixtures("hasty_luck")
def test_it_averages_nothing_and_goes_with_winning():
    ends = [[*random_game(CLASSIC, seed)][-1] for seed in range(250)]
    found = [finish(luck_of(end, 0)) for end in ends]
    for figures in ([each.deal.size for each in found], [each.draws.size for each in found]):
        assert abs(fmean(figures)) < 3 * stdev(figures) / len(figures) ** 0.5
    by_winner = {0: [], 1: [], None: []}
    for end, each in zip(ends, found, strict=True):
        by_winner[end.outcome.winner].append(each.in_all.size)
    assert fmean(by_winner[0]) > 0.1 > -0.1 > fmean(by_winner[1])


def test_the_one_bone_that_wins_is_good_luck_for_one_seat_and_as_bad_for_the_other():
    hands, moves = ("0-0 1-2", "0-3 3-4"), "0-0 0-3 draw 3-1 draw 0-6 1-2"
    end = table("classic", *hands, stock="1-3 0-6", leader=0, moves=moves)
    own, theirs = (finish(luck_of(end, seat)).draws.size for seat in (0, 1))
    assert own > 0.2
    assert theirs == pytest.approx(-own)


@pytest.mark.parametrize(
    ("size", "error", "grade"),
    [(-1.18, 0.05, -2), (-0.3, 0.05, -1), (-0.3, 0.2, 0), (0.1, 0, 0), (0.2, 0, 1), (0.5, 0, 2)],
)
def test_it_is_graded_only_where_it_is_large_and_clear_of_the_noise(size, error, grade):
    assert Luck(swing := Swing(size, error), Swing(), stake=0.5).grade(swing) == grade


def test_a_round_in_play_is_refused_and_one_with_no_draws_has_only_its_deal():
    start, *_, end = random_game(PARTNERS, 1)
    assert finish(luck_of(end, 0)).draws == (0, 0)
    with pytest.raises(ValueError, match="not over"):
        finish(luck_of(start, 0))
