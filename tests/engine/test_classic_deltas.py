"""One test, or a few, for each rule of classic Delta-Ominos."""

import pytest

from boneyard.core.deals import shuffled
from boneyard.core.match import hi_score_change
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.round import Round
from boneyard.core.scoring import Outcome
from boneyard.games.triangles.board import Mosaic
from boneyard.games.triangles.grid import neighbours
from boneyard.games.variants import find_rules
from boneyard.records.reader import read_round
from tests.engine.tables import REFUSED, after, legal, table

RULES = find_rules("deltas")


def classic(*hands, stock="", **options):
    """The starter has 1 at its top, 2 at its right and 3 at its left."""
    return table("classic", *hands, stock=f"1-2-3 {stock}", **options)


def test_one_tile_for_each_choice_of_three_numbers():
    numbers = range(6)
    choices = {tuple(sorted((a, b, c))) for a in numbers for b in numbers for c in numbers}
    assert (len(RULES.tiles), set(RULES.tiles)) == (56, choices)


def test_tiles_turn_and_never_flip():
    played = classic("1-2-4 0-1-3", "5-5-5 4-4-4")
    with pytest.raises(IllegalMoveError, match="2-1-4 is the mirror image of 1-2-4"):
        after(played, "2-1-4@1,0")
    with pytest.raises(IllegalMoveError, match="only as a mirror image"):
        after(played, "2-4-1@1,0")
    assert legal(played) == ["3-0-1@-1,0", "draw"]


def test_nine_each_then_the_starter_and_you_move_first():
    played = Round.dealt(RULES, deal := shuffled(RULES, 1))
    assert (played.hands, played.stock, played.turn) == ((deal[:9], deal[9:18]), deal[19:], 0)
    assert played.board.placements == ((deal[18], (0, 0)),)


def test_a_turn_is_one_placement_or_one_pick():
    played = classic("1-1-2 0-0-0", "5-5-5 4-4-4", stock="2-2-3")
    assert after(played, "2-1-1@1,0").turn == 1
    picked = after(played, "draw")
    assert (picked.turn, picked.hands[0][-1]) == (1, (2, 2, 3))


@pytest.mark.parametrize("cell", ["0,-1", "2,0", "1,1", "-1,-1", "40,40"])
def test_a_tile_shares_a_whole_edge(cell):
    with pytest.raises(IllegalMoveError, match="share a whole edge"):
        after(classic("1-1-1 0-0-0", "5-5-5 4-4-4"), f"1-1-1@{cell}")


def test_the_corners_of_a_shared_edge_match():
    played = classic("1-1-2 2-2-3 1-3-3", "5-5-5 4-4-4 0-0-0")
    assert legal(played) == ["2-1-1@1,0", "2-3-2@0,1", "3-3-1@-1,0", "draw"]
    with pytest.raises(IllegalMoveError, match="turn the tile"):
        after(played, "1-1-2@1,0")


def test_a_corner_that_touches_only_at_a_point_must_match():
    case = read_round(REFUSED["the edge matches, the far corner does not"]["record"])
    shared = [cell for cell in neighbours((0, -2)) if cell in case.board.cells]
    assert len(shared) == 1
    alone = Mosaic(tuple(laid for laid in case.board.placements if laid.cell in shared))
    assert "2-5-5@0,-2" in map(str, RULES.plays(alone, [(2, 5, 5)], 0))
    assert "2-5-5@0,-2" not in legal(case)
    with pytest.raises(IllegalMoveError, match="every corner must match"):
        after(case, "2-5-5@0,-2")


def test_a_side_with_no_placement_must_pick_and_any_side_may():
    played = classic("1-1-2 0-0-0", "5-5-5 4-4-4")
    assert legal(played) == ["2-1-1@1,0", "draw"]
    assert legal(after(played, "draw")) == ["draw"]


def test_the_first_to_place_every_tile_wins_with_no_points():
    played = classic("5-5-5", "1-1-2", moves="draw 2-1-1@1,0")
    assert played.outcome == Outcome("out", 1, (0, 0))
    assert hi_score_change(played) is None


def test_the_game_is_drawn_as_the_last_tile_leaves_the_sack():
    played = after(Round.dealt(RULES, shuffled(RULES, 1)), "draw " * 36)
    assert (played.outcome, len(played.stock)) == (None, 1)
    assert after(played, "draw").outcome == Outcome("empty", None, (0, 0))
