"""Rounds to a target, and who leads each."""

import random

import pytest

from boneyard.core.deals import shuffled
from boneyard.core.match import Match
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.round import Round
from boneyard.games.variants import VARIANTS
from tests.engine.tables import TABLES, after, table


def next_round(played):
    match = Match(played, 100)
    return match.next_round(shuffled(match.rules, 1)).round


def test_the_targets():
    targets = {rules.name: rules.target for rules in VARIANTS}
    assert targets.items() >= {
        ("classic", None),
        ("block", 100),
        ("draw", 100),
        ("muggins", 150),
        ("fives", 150),
        ("partners", 100),
        ("scored", 400),
    }


def test_a_match_ends_only_with_a_round():
    scoring = table("muggins", "5-5 0-1", "2-5 2-3", left=0, moves="5-5")
    match = Match(scoring, 10)
    assert (match.totals, match.is_over, match.winners) == ((10, 0), False, ())
    with pytest.raises(IllegalMoveError, match="round is not over"):
        match.next_round(scoring.deal)
    # Seat 1 wins the round, and seat 0 the match.
    match = match.at(after(scoring, "5-2 pass 2-3"))
    assert (match.is_over, match.winners) == (True, (0,))
    with pytest.raises(IllegalMoveError, match="match is over"):
        match.next_round(scoring.deal)


def test_a_tie_past_the_target_plays_on():
    first, second = (
        table("block", *hands, moves="6-6") for hands in (("6-6", "4-5"), ("4-5", "6-6"))
    )
    assert not Match(first, 10).is_over
    assert not Match(second, 5, (first.points,)).is_over
    assert Match(second, 5, (first.points, second.points)).winners == (1,)


def test_earlier_rounds_count_by_their_points_alone():
    won = table("block", "6-6", "4-5", moves="6-6")
    match = Match(won, 20, earlier=((12, 0), (0, 15)))
    assert match.points_by_round == ((12, 0), (0, 15), (9, 0))
    assert (match.totals, match.winners) == ((21, 15), (0,))


def test_partners_level_with_each_other_are_alone_in_the_lead():
    assert Match(table("partners", "0-1", "4-5", "1-2", "6-6", moves="6-6"), 4).winners == (1,)


def test_a_classic_game_is_a_match_of_one_round():
    drawn = table("classic", "6-6 1-2", "0-1 0-2", left=2, moves="6-6 pass pass")
    assert (Match(drawn).is_over, Match(drawn).winners) == (True, ())


@pytest.mark.parametrize("name", ["block", "draw", "muggins", "fives"])
def test_the_last_winner_leads_any_bone_or_else_the_highest_double_opens(name):
    led = next_round(table(name, "6-6 4-5", "0-1 0-2", left=0, moves="6-6 pass pass"))
    assert (led.turn, len(led.legal_moves)) == (1, 2)
    forced = next_round(table(name, "6-6 1-2", "0-1 0-2", left=0, moves="6-6 pass pass"))
    assert (forced.leader, len(forced.legal_moves)) == (None, 1)


def test_in_partners_the_lead_moves_on_one_seat():
    assert next_round(table("partners", "0-1", "4-5", "1-2", "6-6", moves="6-6")).leader == 0
    assert (
        next_round(table("partners", "0-1", "4-5", "1-2", "6-6", leader=1, moves="4-5")).leader == 2
    )


def test_scored_triangles_open_every_round_with_the_highest_tile():
    played = next_round(table("scored", "5-5-5", "0-1-2", moves="5-5-5@0,0"))
    assert (played.leader, len(played.legal_moves)) == (None, 1)


@pytest.mark.parametrize("name", [name for name in TABLES if TABLES[name].target])
def test_a_match_is_played_to_its_end(name):
    rules, source = TABLES[name], random.Random(name)
    match = Match(Round.dealt(rules, shuffled(rules, 0)), rules.target)
    while not match.is_over:
        if match.round.outcome:
            match = match.next_round(shuffled(match.next_rules, len(match.points_by_round)))
        moves = match.round.legal_moves
        move = source.choice([move for move in moves if hasattr(move, "tile")] or moves)
        match = match.at(match.round.after(move))
    if rules.goal.counts_rounds:
        assert len(match.points_by_round) == rules.target
        assert {match.totals[side] for side in match.winners} == {min(match.totals)}
    else:
        assert match.totals[match.winners[0]] == max(match.totals) >= rules.target
