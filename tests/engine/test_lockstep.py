"""Random games beside two other libraries. Both skip a seat that cannot play; ours passes."""

import random

import dominoes
import pytest

import boneyard
from boneyard.core.deals import shuffled
from boneyard.core.tiles import spell
from boneyard.games.variants import find_rules


def dealt(name, deal, leader):
    tiles = " ".join(map(spell, deal))
    return boneyard.read_record(f"game: dominoes\nrules: {name}\nleader: {leader}\ndeal: {tiles}")


def offered(game):
    while list(map(str, game.legal_moves())) == ["pass"]:
        game.play("pass")
    return sorted(map(str, game.legal_moves()))


def notation(bone, end):
    return spell(sorted(bone) if end is None else (end, sum(bone) - end))


def test_block_agrees_with_open_spiel():
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this system")
    from open_spiel.python.games import block_dominoes  # noqa: PLC0415

    theirs_to_deal, reasons = pyspiel.load_game("python_block_dominoes"), set()
    for seed in range(200):
        source, deal = random.Random(seed), shuffled(find_rules("dominoes"), seed)
        ours, theirs = dealt("block", deal, 0), theirs_to_deal.new_initial_state()
        for bone in deal[:14]:
            theirs.apply_action(block_dominoes._DECK.index(bone))
        while not theirs.is_terminal():
            actions = {}
            for index in theirs.legal_actions():
                action = block_dominoes._ACTIONS[index]
                end = None if action.edge is None else int(action.edge)
                actions[notation([*map(int, action.tile)], end)] = index
            assert (offered(ours), ours.turn) == (sorted(actions), theirs.current_player())
            move = source.choice(sorted(actions))
            ours.play(move)
            theirs.apply_action(actions[move])
        assert offered(ours) == []
        reasons.add(ours.outcome.reason)
        if ours.outcome.reason == "blocked":
            winners = [seat for seat, worth in enumerate(theirs.returns()) if worth > 0]
            assert [ours.outcome.winner] == (winners or [None])
    assert reasons == {"out", "blocked"}


def test_partners_agrees_with_the_dominoes_package():
    reasons = set()
    for seed in range(200):
        source, deal, leader = random.Random(seed), shuffled(find_rules("dominoes"), seed), seed % 4
        bones = [dominoes.Domino(*bone) for bone in deal]
        hands = [dominoes.Hand(bones[start : start + 7]) for start in range(0, 28, 7)]
        openings = tuple((bone, True) for bone in hands[leader])
        theirs = dominoes.Game(dominoes.Board(), hands, [], leader, openings, leader, None)
        ours = dealt("partners", deal, leader)
        while theirs.result is None:
            board, moves = theirs.board, {}
            for bone, left in theirs.valid_moves:
                end = (board.left_end() if left else board.right_end()) if len(board) else None
                moves[notation(bone, end)] = bone, left
            assert (offered(ours), ours.turn) == (sorted(moves), theirs.turn)
            move = source.choice(sorted(moves))
            ours.play(move)
            theirs.make_move(*moves[move])
        assert offered(ours) == []
        result, outcome = theirs.result, ours.outcome
        reasons.add(outcome.reason)
        assert (outcome.reason == "out") == result.won
        by_points = None if result.points == 0 else int(result.points < 0)
        assert outcome.winner == (result.player % 2 if result.won else by_points)
    assert reasons == {"out", "blocked"}
