"""Openings, bridges, hexagons, draws and passes."""

import pytest

import boneyard
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.scoring import Outcome
from tests.engine.tables import after, earned, legal, table

# In each, the last tile closes so many rings.
HEXAGONS = {
    1: "5-5-5@0,0 4-5-5@0,1 5-5-0@1,0 0-2-5@2,0 2-5-2@2,1 5-2-4@1,1",
    2: "5-5-5@0,0 3-5-5@0,1 5-5-0@1,0 0-0-5@2,0 2-5-0@2,1 0-1-2@3,1 1-2-1@3,2 2-1-2@2,2 "
    "2-3-2@1,2 5-2-3@1,1",
    3: "5-5-5@0,0 2-5-5@0,1 5-2-3@-1,1 3-3-2@-1,2 2-2-3@0,2 5-5-0@1,0 2-2-1@1,2 0-0-5@2,0 "
    "1-5-0@2,1 1-1-2@2,2 0-0-1@3,1 1-1-0@3,2 5-1-2@1,1",
}


def scored(*hands, **options):
    return table("scored", *hands, **options)


def laid_in_turn(moves):
    spare = ["0-0-0", "1-1-1", "3-3-3"]
    hands = [[*moves[0::2], spare[0]], [*moves[1::2], *spare[1 : 2 + len(moves) % 2]]]
    return scored(*map(" ".join, hands), moves=" ".join(moves))


def test_hands_are_nine_for_two_and_otherwise_seven_with_no_starter():
    for players, size in ((2, 9), (3, 7), (4, 7)):
        view = boneyard.new_game("deltas", "scored", players=players).view(0)
        assert (view.hand_sizes, view.stock_size) == ((size,) * players, 56 - size * players)


@pytest.mark.parametrize(
    ("hands", "seat", "tile", "points"),
    [
        (("4-4-4 0-0-1", "5-5-5 0-0-2"), 1, "5-5-5", 25),
        (("4-4-4 0-0-0", "4-5-5 3-3-3"), 0, "4-4-4", 22),
        (("4-5-5 0-0-1", "0-0-0 0-0-2"), 1, "0-0-0", 40),
        (("1-1-5 0-0-1", "3-3-4 0-0-2"), 1, "3-3-4", 10),
        (("3-4-4 0-0-1", "3-3-5 0-0-2"), 1, "3-3-5", 11),
        (("2-4-5 0-0-1", "3-3-5 0-0-2"), 0, "2-4-5", 11),
    ],
)
def test_the_opening_is_forced_and_scored(hands, seat, tile, points):
    played = scored(*hands)
    assert (played.turn, legal(played)) == (seat, [f"{tile}@0,0"])
    assert after(played, f"{tile}@0,0").points[seat] == points
    assert after(played, tile).moves == played.legal_moves


@pytest.mark.parametrize("move", ["4-5-2@0,0", "2-4-5@1,0", "0-0-1@0,0", "draw", "pass"])
def test_no_other_opening_is_allowed(move):
    with pytest.raises(IllegalMoveError, match="open"):
        after(scored("2-4-5 0-0-1", "3-3-5 0-0-2"), move)


def test_a_placement_scores_its_sum():
    assert earned(laid_in_turn(HEXAGONS[1].split()[:2])) == {"tile": 14}


def test_a_bridge_adds_40():
    assert earned(laid_in_turn(HEXAGONS[1].split()[:4])) == {"tile": 7}
    # The fifth tile of a ring touches the first only at the centre, on its own shared edge.
    assert earned(laid_in_turn(HEXAGONS[1].split()[:5])) == {"tile": 9}
    bridged = laid_in_turn(HEXAGONS[2].split()[:9])
    assert earned(bridged) == {"tile": 7, "bridge": 40}


@pytest.mark.parametrize(("rings", "tile", "bonus"), [(1, 11, 50), (2, 10, 60), (3, 8, 70)])
def test_closing_rings_adds_50_60_or_70(rings, tile, bonus):
    assert earned(laid_in_turn(HEXAGONS[rings].split())) == {"tile": tile, "hexagon": bonus}


def opened(**options):
    """Seat 1 is to move, and could place its 4-5-5."""
    return scored("5-5-5 0-0-1", "4-5-5 0-0-2", moves="5-5-5@0,0", **options)


def test_three_draws_and_a_pass_cost_25():
    played = opened()
    for _ in range(3):
        with pytest.raises(IllegalMoveError, match="until you have drawn 3"):
            after(played, "pass")
        played = after(played, "draw")
        assert (played.turn, earned(played)) == (1, {"draw": -5})
    with pytest.raises(IllegalMoveError, match="more than 3"):
        after(played, "draw")
    assert (after(played, "pass").points, after(played, "pass").turn) == ((25, -25), 0)


def test_any_tile_may_be_placed_after_drawing_and_the_next_turn_starts_afresh():
    played = after(opened(stock="0-5-5"), "draw " * 3)
    assert {"0-5-5@0,1", "4-5-5@0,1", "pass"} <= set(legal(played))
    assert legal(after(played, "4-5-5@0,1")) == ["draw"]


def test_with_an_empty_sack_a_pass_is_free_and_needs_no_placement():
    played = after(opened(left=1), "draw")
    with pytest.raises(IllegalMoveError, match="while a tile in your hand fits"):
        after(played, "pass")
    with pytest.raises(IllegalMoveError, match="sack is empty"):
        after(played, "draw")
    assert earned(after(played, "4-5-5@0,1 pass")) == {}


def test_going_out_scores_25_and_the_others_numbers():
    played = scored("5-5-5", "0-1-2", "1-2-3", moves="5-5-5@0,0")
    assert played.outcome == Outcome("out", 0, (25 + 25 + 9, 0, 0))


def test_passes_block_only_once_the_sack_is_empty():
    turn = " draw draw draw pass"
    played = scored("5-5-5 0-0-1", "0-1-1 0-0-2", moves="5-5-5@0,0" + turn * 2)
    assert played.outcome is None
    played = scored("5-5-5 0-0-1", "0-1-1 0-0-2", left=4, moves=f"5-5-5@0,0{turn} draw pass")
    assert played.outcome is None
    assert after(played, "pass").outcome.reason == "blocked"


def test_a_block_pays_the_lightest_hand_the_others_numbers_less_its_own():
    moves = "5-5-5@0,0 pass pass pass"
    played = scored("5-5-5 2-3-4", "0-0-1 0-0-2", "0-1-1 1-1-2", left=0, moves=moves)
    assert played.outcome == Outcome("blocked", 1, (25, 9 + 6 - 3, 0))
    tied = scored("5-5-5 0-1-2", "0-0-1 0-0-2", "0-1-1 1-1-2", left=0, moves=moves)
    assert tied.outcome == Outcome("blocked", None, (25, 0, 0))
