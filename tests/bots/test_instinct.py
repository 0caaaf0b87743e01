"""The instinct's facts are true, and its network foresees how rounds end."""

from statistics import correlation

import pytest

from boneyard.bots.instinct.lookahead import weights_for
from boneyard.bots.instinct.network import Network
from boneyard.bots.instinct.reading import Reading
from boneyard.bots.models.chain import GRADES, ChainModel
from boneyard.bots.models.masks import bits_of
from boneyard.core.deals import shuffled
from boneyard.core.round import Round
from boneyard.games.chain.variants import CLASSIC, CUBAN, DOMINICAN, FIVES, MUGGINS
from tests.bots.positions import choices, prepared, rounds

fitted = pytest.mark.parametrize("rules", [CLASSIC, FIVES, CUBAN], ids=lambda rules: rules.name)


def test_an_instinct_serves_only_the_round_that_it_was_fitted_to():
    assert len({weights_for(rules) for rules in (CLASSIC, FIVES, CUBAN)} - {None}) == 3
    assert weights_for(CUBAN.at_table(redeal="yes")) == weights_for(CUBAN)
    others = CLASSIC.at_table(blocked="highest"), FIVES.at_table(3), FIVES.at_table(hand="9")
    others += FIVES.at_table(drawing="one"), CUBAN.at_table(scoring="all"), MUGGINS, DOMINICAN
    assert not any(map(weights_for, others))


@fitted
def test_the_tells_of_each_seat_are_true_of_its_hand(rules, seeds):
    bits, model = bits_of(rules.tiles), ChainModel(rules)
    for state in (state for seed in seeds(10, 100) for state in choices(rules, seed)):
        told = Reading(state.view(state.turn), model)._tells
        for seat in set(range(rules.players)) - {state.turn}:
            hand, tells = bits.mask(state.hands[seat]), told[seat]
            assert tells.size == hand.bit_count()
            assert not hand & ~tells.may_hold
            assert (hand & ~tells.older_may_be).bit_count() <= tells.newer <= tells.size


@pytest.mark.parametrize("rules", [FIVES, MUGGINS], ids=lambda rules: rules.name)
def test_the_bones_marked_as_scoring_are_those_that_would(rules, seeds):
    bits, model = bits_of(rules.tiles), ChainModel(rules)
    for state in (state for seed in seeds(5, 50) for state in rounds(rules, seed) if state.steps):
        view, marked = state.view(0), 0
        in_play = (*view.hand, *view.unseen)
        for play in rules.plays(state.board, in_play, 0):
            points = sum(award.points for award in view.awards_for(play))
            for grade, least in enumerate(GRADES):
                marked |= bits[play.tile] * (points >= least) << grade * len(bits)
        assert model.position(state.board).scoring & bits.mask(in_play) * model.each_grade == marked


@fitted
def test_the_network_has_a_weight_for_each_fact_and_no_more(rules):
    state = choices(rules, 1)[0]
    table, suits = Reading(state.view(state.turn), ChainModel(rules)).facts_of(state.legal_moves[0])
    layers = vars(Network(weights_for(rules), len(table), len(suits[0]))).values()
    assert all(len({*map(len, layer)}) == 1 for layer in layers)
    assert sum(len(unit) for layer in layers for unit in layer) == len(weights_for(rules).split())


@fitted
def test_what_it_expects_late_in_a_round_goes_with_what_follows(rules):
    expected, found = [], []
    for seed in range(40):
        state = Round.dealt(rules, shuffled(rules, seed))
        while state.turn is not None:
            move, *others = state.legal_moves
            if others and state.hands[state.turn][1:]:
                ahead = prepared(state.view(state.turn))
                move, worth = ahead.candidates()[0].move, max(ahead._worths.values())
                before, side = state, rules.side(state.turn)
            state = state.after(move)
        gains = [now - then for now, then in zip(state.points, before.points, strict=True)]
        expected.append(worth)
        found.append(gains[side] - gains[1 - side])
    assert correlation(expected, found) > 0.5
