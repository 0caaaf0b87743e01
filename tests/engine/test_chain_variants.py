"""Block, Draw, Muggins, All Fives and Partners."""

import pytest

import boneyard
from boneyard.core.match import hi_score_change
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.scoring import Outcome, others_to_nearest_five
from tests.engine.tables import after, legal, table


def count(played):
    return played.rules.counting.total(played.board)


@pytest.mark.parametrize("name", ["block", "draw", "muggins", "fives"])
def test_hands_are_seven_for_two_and_otherwise_five(name):
    for players, size in ((2, 7), (3, 5), (4, 5)):
        view = boneyard.new_game("dominoes", name, players=players).view(0)
        assert view.hand_sizes == (size,) * players


def test_block_passes_and_never_draws():
    played = table("block", "6-6 0-1", "1-2 2-3", moves="6-6")
    assert legal(played) == ["pass"]
    with pytest.raises(IllegalMoveError, match="no drawing"):
        after(played, "draw")


@pytest.mark.parametrize("name", ["draw", "muggins", "fives"])
def test_no_bone_is_frozen(name):
    played = table(name, "6-6 0-1", "1-2 2-3", stock="3-4 4-5", left=2, moves="6-6 draw")
    assert legal(played) == ["draw"]
    assert legal(after(played, "draw")) == ["pass"]


@pytest.mark.parametrize("name", ["block", "draw"])
def test_going_out_scores_the_others_pips_with_no_bonus_or_hi_score(name):
    played = table(name, "5-5", "1-2", "3-4", moves="5-5")
    assert played.outcome == Outcome("out", 0, (10, 0, 0))
    assert hi_score_change(played) is None


def test_a_block_needs_every_seat_to_pass_and_goes_to_the_lightest_hand():
    played = table("block", "6-6 4-5", "0-1 0-2", "1-2 2-3", moves="6-6 pass pass")
    assert (played.turn, played.outcome) == (0, None)
    assert after(played, "pass").outcome == Outcome("blocked", 1, (0, 9 + 8 - 3, 0))


def test_a_block_goes_to_nobody_only_if_the_lightest_tie():
    moves = "6-6 pass pass pass"
    tied = table("block", "6-6 1-2", "0-1 0-2", "4-5 2-3", moves=moves)
    assert tied.outcome == Outcome("blocked", None, (0, 0, 0))
    assert table("block", "6-6 0-1", "0-2 0-3", "0-0 2-3", moves=moves).outcome.winner == 0


def test_all_fives_6_6_then_6_3_scores_15_at_once():
    played = table("fives", "6-6 0-1", "3-6 0-2", moves="6-6")
    assert (count(played), played.points) == (12, (0, 0))
    assert after(played, "6-3").points == (0, 15)


def test_muggins_3_5_then_5_5_counts_13_and_5_1_counts_4():
    played = table("muggins", "3-5 1-5 0-0", "5-5 0-2 0-1", leader=0, moves="3-5 5-5")
    assert (count(played), count(after(played, "5-1"))) == (13, 4)


@pytest.mark.parametrize(("bone", "points"), [("5-5", 10), ("4-6", 10), ("1-4", 5), ("0-0", 0)])
def test_a_lone_first_bone_counts_all_its_pips(bone, points):
    assert table("muggins", f"{bone} 0-1", "1-2 0-2", leader=0, moves=bone).points == (points, 0)


def test_points_made_in_play_are_kept_by_the_loser():
    played = table("muggins", "5-5 0-1", "2-5 2-3", left=0, moves="5-5 5-2 pass 2-3")
    assert played.outcome == Outcome("out", 1, (10, 0))


def test_the_others_pips_are_summed_and_then_rounded_once():
    assert [others_to_nearest_five([0, pips], 0) for pips in (2, 3, 27, 28)] == [0, 5, 25, 30]
    assert table("muggins", "6-6", "0-2", "1-1", moves="6-6").points == (5, 0, 0)
    blocked = table("fives", "6-6 1-2", "3-4 2-5", "4-5 0-5", left=0, moves="6-6 pass pass pass")
    assert blocked.outcome == Outcome("blocked", 0, (30, 0, 0))


def spinner(moves):
    return table("fives", "6-6 2-6 4-6 1-1 3-3 0-0", "1-6 3-6 1-2 0-2 4-4 5-6", moves=moves)


def test_the_spinner_counts_until_both_sides_are_covered_and_only_then_opens():
    half = spinner("6-6 6-1")
    assert (count(half), [end.arm for end in half.board.ends]) == (13, ["W", "E"])
    with pytest.raises(IllegalMoveError, match="north arm is not open"):
        after(half, "6-2@N")
    covered = after(half, "6-2")
    assert (count(covered), [end.arm for end in covered.board.ends]) == (3, list("WENS"))
    assert count(after(covered, "6-3")) == 6
    assert count(after(covered, "6-3 6-4")) == 10
    assert count(after(covered, "6-3 3-3")) == 9
    assert [len(arm) for arm in after(covered, "6-3@S").board.arms] == [1, 1, 0, 1]


def test_the_first_double_is_the_spinner_wherever_it_is_played():
    hands = "3-5 1-5 3-3 0-0", "5-5 2-5 0-3 0-1"
    played = table("fives", *hands, leader=0, moves="3-5 5-5")
    assert (count(played), len(played.board.ends)) == (13, 2)
    played = after(played, "5-1 5-2 3-3")
    assert (played.board.spinner, count(played)) == ((5, 5), 6 + 1 + 2)
    assert count(after(played, "3-0")) == 3


def test_muggins_has_no_spinner():
    played = table("muggins", "6-6 2-6 0-0", "1-6 3-6 0-4", left=0, moves="6-6 6-1 6-2")
    assert legal(played) == ["pass"]


@pytest.mark.parametrize(
    ("name", "offered"),
    [("classic", ["6-4"]), ("block", ["6-4"]), ("muggins", ["6-4@E", "6-4@W"])],
)
def test_arms_are_lettered_only_where_they_change_the_game(name, offered):
    played = table(name, "6-6 1-2 4-6", "1-6 2-6 0-0", moves="6-6 6-1 1-2 2-6")
    assert legal(played) == offered
    for arm, lengths in (("@W", [4, 0]), ("@E", [3, 1]), ("", [3, 1])):
        assert [len(each) for each in after(played, "6-4" + arm).board.arms] == lengths


def test_covering_a_blank_spinner_is_a_choice_though_it_scores_the_same():
    hands = "0-0 1-2 0-4", "0-1 0-2 3-3"
    moves = "0-0 0-1 1-2 2-0"
    assert legal(table("muggins", *hands, leader=0, moves=moves)) == ["0-4"]
    assert legal(table("fives", *hands, leader=0, moves=moves)) == ["0-4@E", "0-4@W"]


def test_an_arm_that_shows_another_number_is_refused():
    with pytest.raises(IllegalMoveError, match="west arm shows a 1, not a 6"):
        after(spinner("6-6 6-1"), "6-2@W")


def test_partners_share_the_losing_teams_pips_and_go_by_their_lower_seat():
    assert boneyard.new_game("dominoes", "partners").view(3).hand_sizes == (7, 7, 7, 7)
    played = table("partners", "0-1", "4-5", "1-2", "6-6", moves="6-6")
    assert played.outcome == Outcome("out", 1, (0, 4, 0, 4))


def test_a_partners_block_goes_to_the_lower_team_total():
    moves = "6-6 pass pass pass pass"
    played = table("partners", "6-6 0-0", "0-1 0-2", "4-5 5-5", "1-2 1-3", moves=moves)
    assert played.outcome == Outcome("blocked", 1, (0, 19, 0, 19))
    level = table("partners", "6-6 0-0", "0-1 0-2", "1-4 2-3", "1-2 1-3", moves=moves)
    assert level.outcome == Outcome("blocked", None, (0, 0, 0, 0))
