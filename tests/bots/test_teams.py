"""Partners: the playout agrees with the rules, and the others' plays tell of their hands."""

from dataclasses import replace

import pytest

from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.teams import TeamLookahead
from boneyard.core.deals import shuffled
from boneyard.core.round import Round
from boneyard.games.chain.variants import BLOCK, CUBAN, DOMINICAN, JAMAICAN, PARTNERS
from tests.bots.positions import choices, finish, prepared, rounds, true_world


def favourite(state):
    """The policy's move, worked out from the seat's View alone. Ties go as in a playout."""
    ahead = prepared(state.view(state.turn))
    pair, seat, in_play, suspected, led, _ = ahead.scene
    hand = bits_of(PARTNERS.tiles).mask(state.hands[seat])
    if not hand & pair.fits:
        return state.legal_moves[0]
    lays = pair[hand & pair.fits]
    merits = ahead._team.merits(lays, hand, in_play ^ hand, seat, suspected, led)
    by_move = {move: ahead._lay(state.board, move) for move in state.legal_moves}
    assert len(lays) == len(by_move)
    return next(move for move, lay in by_move.items() if lay is lays[merits.index(max(merits))])


@pytest.mark.parametrize("seed", range(20))
def test_a_playout_ends_as_the_same_moves_do_under_the_rules(seed):
    state = list(rounds(PARTNERS, seed))[seed // 2]
    ahead = prepared(state.view(state.turn))
    first = ahead.candidates()[-1]
    result = ahead._team.play(ahead.scene, true_world(state).hands, ahead._lays.get(first.choice))
    state = state.after(first.move)
    while state.turn is not None:
        state = state.after(favourite(state))
    assert result == (state.outcome.winner, list(state.points[:2]))


def test_it_goes_by_the_values_of_the_rules():
    def is_used(rules):
        state = choices(rules, 1)[0]
        return isinstance(prepared(state.view(state.turn)), TeamLookahead)

    assert is_used(replace(PARTNERS, name="another"))
    others = BLOCK.at_table(4), CUBAN, DOMINICAN, JAMAICAN
    assert not any(map(is_used, others))


def test_deals_that_heed_the_plays_are_nearer_the_truth():
    right = {"heeded": 0, "unheeded": 0}
    for seed in range(12):
        state = Round.dealt(PARTNERS, shuffled(PARTNERS, seed), 0)
        for _ in range(12):
            state = state.after(favourite(state))
        ahead, truth = prepared(state.view(state.turn)), true_world(state).hands
        for name in right:
            for _ in range(60):
                hands = finish(ahead.deal()).hands
                right[name] += sum((hands[s] & truth[s]).bit_count() for s in ahead.belief.hands)
            ahead._is_plausible = lambda _: True
    assert right["heeded"] > 1.05 * right["unheeded"]
