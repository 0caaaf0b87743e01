"""Hints repeat, and reviews mark real mistakes only."""

import pytest

from boneyard.bots import Bot
from boneyard.coach.hints import advise
from boneyard.coach.trials import worth_at_the_end
from boneyard.coach.verdicts import judge
from boneyard.core.moves import Action
from boneyard.games.chain.variants import CLASSIC
from tests.bots.meanings import NAMES
from tests.bots.positions import choices, finish, last, rounds
from tests.engine.tables import TABLES, is_long, table


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_advice_and_verdicts_are_legal_and_repeat(rules, effort):
    stride = effort(10, 5) * (5 if is_long(rules) else 1)
    for state in list(rounds(rules, 1))[effort(5, 0) :: stride]:
        view = state.view(state.turn)
        steps = list(advise(view, NAMES))
        assert all(step.move in view.legal_moves for step in steps)
        assert steps[-1] == last(advise(view, NAMES))
        assert steps[-1].move == Bot("expert", 0).choose(view)
        verdict = finish(judge(view, view.legal_moves[-1], NAMES))
        assert verdict == finish(judge(view, view.legal_moves[-1], NAMES))
        assert sorted(map(str, view.legal_moves)) == sorted(str(r.move) for r in verdict.ranking)
        assert not verdict.best.is_mistake
        assert rules.is_for_points or all(0 <= r.worth <= 1 for r in (*steps, *verdict.ranking))
        assert all(rated.worth <= verdict.best.worth for rated in verdict.ranking)
        places = [(rated.is_mistake, -rated.worth) for rated in verdict.ranking]
        assert places == sorted(places)
        assert (verdict.given_away > 0) == verdict.played.is_mistake
        assert (verdict.reason is not None) == verdict.played.is_mistake
        assert verdict.levels is None or view.legal_moves[1:]


def test_a_thrown_away_win_is_a_mistake():
    # 5-0 blocks the game with the lighter hand. After 0-5, any unseen bone goes out.
    chain = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-6 6-5"
    hands = "0-0 1-2 0-3 0-4 5-6 5-5", "0-1 0-2 3-4 0-6 0-5 1-1"
    state = table("classic", *hands, stock="4-5 3-5", left=2, leader=0, moves=chain)
    view, (blunder, block) = state.view(1), state.legal_moves
    verdict = finish(judge(view, blunder, NAMES))
    assert [(r.move, r.is_mistake) for r in verdict.ranking] == [(block, False), (blunder, True)]
    assert (verdict.best.worth, verdict.given_away) == pytest.approx((1, 1), abs=0.01)
    assert str(verdict.reason) == "it blocks the round while you hold 2 pips"
    at_random, _medium, expert = verdict.levels
    assert (at_random, expert) == (pytest.approx(0.5, abs=0.01), 0)
    assert finish(judge(view, block, NAMES)).given_away == 0


def test_in_a_game_for_points_a_worth_is_the_lead_in_the_whole_round():
    # Seat 0 has scored 10 for 5-5, and its last bone takes the 7 pips of 3-4 as 5.
    state = table("muggins", "5-5 1-2", "5-1 3-4", leader=0, moves="5-5 5-1")
    view, [move] = state.view(0), state.legal_moves
    end = state.after(move)
    assert (view.points, end.points) == ((10, 0), (15, 0))
    assert worth_at_the_end(end.view(0)) == -worth_at_the_end(end.view(1)) == 15
    assert 10 < last(advise(view, NAMES)).worth == finish(judge(view, move, NAMES)).standing < 21


def test_mirror_images_of_the_best_move_are_not_mistakes():
    # All three sides of a triple are alike, so only noise can part these placements.
    state = table("classic", "1-1-2 1-2-2 3-4-5", "0-0-0 4-4-4 5-5-5", stock="1-1-1")
    view = state.view(0)
    plays = [move for move in view.legal_moves if move is not Action.DRAW]
    assert len(plays) == 3
    assert [finish(judge(view, play, NAMES)).given_away for play in plays] == [0] * 3


def test_a_move_that_is_not_legal_is_refused():
    state = choices(CLASSIC, 1)[0]
    with pytest.raises(ValueError, match="pass is not one of the legal moves"):
        finish(judge(state.view(state.turn), Action.PASS, NAMES))
