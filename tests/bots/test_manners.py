"""Each of the lower levels plays by the habits that the ladder says it has."""

import pytest

from boneyard.bots import Bot
from boneyard.core.tiles import is_uniform
from boneyard.games.chain.variants import BLOCK, CUBAN, FIVES
from tests.bots.positions import choices
from tests.engine.tables import table


def views(rules):
    return [state.view(state.turn) for seed in range(12) for state in choices(rules, seed)]


def scored(view, play):
    return sum(award.points for award in view.awards_for(play))


@pytest.mark.parametrize("rules", [BLOCK, CUBAN, FIVES], ids=lambda rules: rules.name)
def test_the_beginner_picks_its_tile_by_habit_and_not_by_lot(rules):
    for view in views(rules):
        assert len({Bot("easy", seed).choose(view).tile for seed in range(4)}) == 1


def test_the_beginner_lays_a_double_only_when_nothing_else_fits():
    for view in views(BLOCK):
        only_doubles = all(is_uniform(move.tile) for move in view.legal_moves)
        assert is_uniform(Bot("easy", 1).choose(view).tile) == only_doubles


def test_the_beginner_keeps_a_tile_that_it_can_play_next():
    state = table("block", "1-2 0-0 0-3", "1-3 2-4 4-5", leader=0, moves="1-2")
    assert Bot("easy", 1).choose(state.view(1)).tile == (1, 3)  # 2-4 then fits
    state = table("block", "1-2 0-0 0-3", "1-3 1-4 4-5", leader=0, moves="1-2")
    assert Bot("easy", 1).choose(state.view(1)).tile == (1, 4)


def test_the_casual_player_sheds_its_heaviest_tile():
    for view in views(CUBAN):
        heaviest = max(sum(move.tile) for move in view.legal_moves)
        assert sum(Bot("casual", 1).choose(view).tile) == heaviest


@pytest.mark.parametrize(("level", "least"), [("easy", 15), ("casual", 10)])
def test_a_score_that_is_big_enough_is_never_missed_and_a_lesser_one_may_be(level, least):
    missed = {
        best
        for view in views(FIVES)
        if (best := max(scored(view, move) for move in view.legal_moves))
        > scored(view, Bot(level, 1).choose(view))
    }
    assert max(missed) == least - 5


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize(("rules", "by_eye"), [(BLOCK, 4), (CUBAN, 6)], ids=["block", "cuban"])
def test_the_strong_player_opens_as_medium_and_goes_on_as_the_expert(rules, by_eye):
    for view in views(rules):
        like = "medium" if rules.hand_size - len(view.hand) < by_eye else "expert"
        assert Bot("strong", 1).choose(view) == Bot(like, 1).choose(view)
