"""One test, or a few, for each rule of classic Dominoes."""

import pytest

from boneyard.core.deals import shuffled
from boneyard.core.match import cost_of_quitting, hi_score_change
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.round import Round
from boneyard.core.scoring import Outcome
from boneyard.games.variants import find_rules
from tests.engine.tables import after, earned, legal, table


def classic(*hands, **options):
    return table("classic", *hands, **options)


def blocked(mine, theirs, **options):
    """Seat 0 opens with 6-6, which nobody can follow."""
    return classic(f"6-6 {mine}", theirs, left=2, moves="6-6 pass pass", **options)


def test_seven_bones_each_and_fourteen_in_the_boneyard():
    rules = find_rules("dominoes")
    played = Round.dealt(rules, deal := shuffled(rules, 1))
    assert sorted(deal) == [(low, high) for low in range(7) for high in range(low, 7)]
    assert played.hands == (deal[:7], deal[7:14])
    assert played.stock == deal[14:]


@pytest.mark.parametrize(
    ("hands", "seat", "bone"),
    [
        (("5-6 2-2", "3-3 0-1"), 1, "3-3"),
        (("0-0 1-2", "5-6 4-6"), 0, "0-0"),
        (("0-6 1-2", "3-4 0-1"), 1, "3-4"),
        (("3-4 2-5", "1-6 0-1"), 1, "1-6"),
    ],
)
def test_the_highest_double_opens_or_else_the_heaviest_bone(hands, seat, bone):
    played = classic(*hands)
    assert (played.turn, legal(played)) == (seat, [bone])
    for other in (*set(hands[seat].split()) - {bone}, "draw", "pass"):
        with pytest.raises(IllegalMoveError, match=f"must open with .*{bone}"):
            after(played, other)


def test_a_leader_opens_with_any_bone_and_it_lies_lowest_to_the_west():
    played = classic("6-6 1-2", "3-5 0-1", leader=1)
    assert (played.turn, legal(played)) == (1, ["0-1", "3-5"])
    opened = after(played, "5-3")
    assert str(opened.moves[0]) == "3-5"
    assert [(end.arm, end.number) for end in opened.board.ends] == [("W", 3), ("E", 5)]


def test_turns_alternate_and_a_bone_joins_either_end():
    played = classic("6-6 3-4 1-6 0-1", "3-6 2-2 0-2 0-3", moves="6-6 6-3")
    assert [step.seat for step in played.steps] == [0, 1]
    assert (played.turn, legal(played)) == (0, ["3-4", "6-1"])
    with pytest.raises(IllegalMoveError, match="0-1 fits no end"):
        after(played, "0-1")


def test_the_first_number_joins_where_a_bone_fits_both_ends():
    played = classic("1-2 3-4", "0-1 5-6", leader=0, moves="1-2")
    assert str(after(played, "0-1").moves[-1]) == "1-0"
    played = classic("1-2 1-3 0-0", "2-3 5-6 4-4", leader=0, moves="1-2 2-3")
    assert [end.number for end in after(played, "1-3").board.ends] == [3, 3]
    assert [end.number for end in after(played, "3-1").board.ends] == [1, 1]


def test_a_stuck_side_draws_until_it_can_play_and_then_must():
    played = classic("6-6 0-1", "1-2 2-3", stock="3-4 4-6 5-6", moves="6-6")
    for _ in range(2):
        assert (played.turn, legal(played)) == (1, ["draw"])
        played = after(played, "draw")
    assert played.hands[1] == ((1, 2), (2, 3), (3, 4), (4, 6))
    assert (played.turn, legal(played)) == (1, ["6-4"])


def test_the_last_two_bones_are_frozen():
    played = classic("6-6 1-6", "1-2 2-3", stock="3-4 4-6 5-6", left=3, moves="6-6 draw")
    assert legal(played) == ["pass"]
    with pytest.raises(IllegalMoveError, match="frozen"):
        after(played, "draw")
    assert (after(played, "pass").turn, after(played, "pass").outcome) == (0, None)


def test_going_out_wins_the_pips_in_the_other_hand():
    played = classic("1-2 3-6", "2-3 5-6", leader=0, moves="1-2 2-3 3-6")
    assert played.outcome == Outcome("out", 0, (11, 0))
    with pytest.raises(IllegalMoveError, match="the game is over"):
        after(played, "6-5")


def test_a_block_goes_to_the_lighter_hand_for_the_difference():
    assert blocked("0-1", "1-2 2-3").outcome == Outcome("blocked", 0, (7 + 25, 0))
    assert blocked("4-5", "0-1 0-2").outcome == Outcome("blocked", 1, (0, 6))


@pytest.mark.parametrize("rule", [None, "highest"])
def test_equal_hands_have_no_winner_and_no_points(rule):
    assert blocked("1-2", "0-1 0-2", blocked=rule).outcome == Outcome("blocked", None, (0, 0))


def test_with_the_house_rule_the_heavier_hand_scores_and_no_bonus_is_paid():
    assert blocked("4-5", "0-1 0-2", blocked="highest").outcome == Outcome("blocked", None, (6, 0))
    assert blocked("0-1", "1-2 2-3", blocked="highest").outcome == Outcome("blocked", None, (0, 7))


def test_passes_with_a_play_between_them_do_not_block():
    played = classic("6-6 5-6 0-0", "1-2 2-3 1-3", left=2, moves="6-6 pass 6-5 pass")
    assert played.outcome is None
    assert after(played, "pass").outcome.reason == "blocked"


def test_the_high_double_earns_25_paid_only_with_a_win():
    opened = classic("6-6 1-3", "3-6 0-2", moves="6-6")
    assert (earned(opened), opened.points) == ({"opening": 25}, (0, 0))
    assert after(opened, "6-3 3-1").points == (25 + 2, 0)
    lost = classic("6-6 1-2", "3-6 3-4", left=2, moves="6-6 6-3 pass 3-4")
    assert lost.points == (0, 3 + 10)


def test_no_other_opening_earns_the_bonus():
    assert earned(classic("5-6 1-2", "3-4 0-1", moves="5-6")) == {}
    assert earned(classic("3-3 1-2", "6-6 0-1", leader=0, moves="3-3")) == {}


@pytest.mark.parametrize(
    ("hands", "moves", "awards"),
    [
        (("5-5 0-1", "1-2 0-2"), "5-5", {"opening": 25, "ends": 10}),
        (("2-3 0-1", "1-2 0-2"), "2-3", {"ends": 5}),
        (("6-6 0-1", "4-6 0-2"), "6-6 6-4", {"ends": 10}),  # the double counts once
        (("6-6 0-1", "3-6 0-2"), "6-6 6-3", {}),
        (("0-0 1-2", "0-5 1-3"), "0-0 0-5", {"ends": 5}),
        (("0-0 1-2", "0-5 1-3"), "0-0", {"opening": 25}),
    ],
)
def test_ends_of_five_or_ten_are_worth_their_sum_and_kept_apart(hands, moves, awards):
    played = classic(*hands, moves=moves)
    assert (earned(played), played.points) == (awards, (0, 0))


def test_the_last_bone_counts_and_only_the_winner_is_paid():
    played = classic("2-3 1-2", "3-4 0-6", leader=0, moves="2-3 3-4 2-1")
    assert played.points == (5 + 5 + 6, 0)
    played = classic("2-3 0-6", "3-4 4-5", leader=0, left=2, moves="2-3 3-4 pass 4-5")
    assert played.points == (0, 6)


def test_hi_score_gains_bonuses_and_never_loses_one():
    won = classic("6-6 1-3", "3-6 0-2", moves="6-6 6-3 3-1")
    assert (hi_score_change(won), hi_score_change(won, seat=1)) == (27, -2)
    lost = classic("3-6 0-2", "6-6 1-3", moves="6-6 6-3 3-1")
    assert (lost.points, hi_score_change(lost)) == ((0, 27), -2)
    assert hi_score_change(blocked("0-1", "1-2 2-3", blocked="highest")) == -7
    assert hi_score_change(won.rewound(2)) is None


def test_quitting_costs_the_pips_in_your_hand():
    played = classic("6-6 1-3", "3-6 0-2")
    assert cost_of_quitting(played) == 16
    assert cost_of_quitting(after(played, "6-6")) == 4
    assert cost_of_quitting(after(played, "6-6 6-3 3-1"), seat=1) == 0
    assert cost_of_quitting(table("draw", "6-6 1-3", "3-6 0-2")) == 0
