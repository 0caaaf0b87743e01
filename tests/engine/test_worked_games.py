"""Whole games and refusals, worked out apart from this engine."""

import pytest

import boneyard
from boneyard.core.match import hi_score_change
from boneyard.records.reader import read_round
from tests.engine.tables import GAMES, MORE_GAMES, REFUSED

CAUSES = {
    "opening with another bone": "must open with the highest double, 6-6",
    "a bone that fits neither end": "2-4 fits no end",
    "drawing while a bone fits": "cannot draw while a bone in your hand fits",
    "passing while a bone fits": "cannot pass while a bone in your hand fits",
    "a bone from the other hand": "1-3 is not in your hand",
    "passing while bones can be drawn": "cannot pass while there are bones to draw",
    "drawing a frozen bone": "frozen",
    "passing in the triangle game": "no passing",
    "a cell that is taken": "already taken",
    "touching at a corner only": "share a whole edge",
    "the edge matches, the far corner does not": "every corner must match",
    "a gap that needs the mirror image": "mirror image",
}


@pytest.mark.parametrize("name", GAMES | MORE_GAMES)
def test_a_worked_game_has_the_same_moves_and_outcome(name):
    case = (GAMES | MORE_GAMES)[name]
    setup, moves = case["record"].split("moves:")
    game = boneyard.read_record(setup + "moves:")
    for move, expected in zip(moves.split(), case["legal"], strict=True):
        assert game.outcome is None
        assert sorted(map(str, game.legal_moves())) == sorted(expected)
        game.play(move)
    outcome = game.outcome
    assert (game.turn, game.legal_moves()) == (None, [])
    assert vars(outcome) | {"points": list(outcome.points)} == case["outcome"]
    assert game.points == outcome.points
    assert game.record() == case["record"]
    assert hi_score_change(read_round(case["record"])) == case["hi_score"]


@pytest.mark.parametrize("name", REFUSED)
def test_a_refused_move_names_its_cause_and_changes_nothing(name):
    case = REFUSED[name]
    game = boneyard.read_record(case["record"])
    with pytest.raises(ValueError, match=CAUSES[name]):
        game.play(case["move"])
    assert game.record() == case["record"]

    count = len(case["record"].split("moves:")[1].split()) + 1
    with pytest.raises(ValueError, match=f"line 5, move {count}: .*{CAUSES[name]}"):
        boneyard.read_record(case["record"] + case["move"])
