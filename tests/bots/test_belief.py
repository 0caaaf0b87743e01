"""The deductions are sound, and the sampler deals as enumeration says it should."""

from collections import Counter
from contextlib import suppress
from dataclasses import fields
from itertools import permutations
from math import sqrt
from random import Random

import pytest

from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.belief import Belief, fillings
from boneyard.bots.search.sampler import Sampler
from boneyard.core.moves import Action
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.round import Round
from boneyard.core.tiles import full_set
from boneyard.games.chain.rules import ChainRules
from boneyard.games.chain.variants import BLOCK, CLASSIC, DRAW
from boneyard.games.triangles.variants import CLASSIC as DELTAS
from tests.bots.positions import finish, prepared, rounds
from tests.engine.tables import TABLES, is_long, table


def believed(view):
    belief = Belief(view)
    list(belief.deduce())
    return belief


def fits(story, hand):
    """Slots are nested, so a hand fits unless some first few have too few tiles between them."""
    enough = all((slot & hand).bit_count() > index for index, slot in enumerate(story))
    return enough and len(story) == hand.bit_count()


def samples(view, count):
    sampler, worlds = Sampler(view, believed(view), Random(1)), []
    while len(worlds) < count:
        worlds += filter(None, [sampler.attempt()])
    return worlds


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_the_true_deal_always_fits_and_so_does_every_sample(rules, seeds):
    bits = bits_of(rules.tiles)
    for seed in range(1) if is_long(rules) else seeds(3, 6):
        for state in list(rounds(rules, seed))[seed % 3 :: 3]:
            view = state.view(state.turn)
            belief, world = believed(view), finish(prepared(view).deal())
            for seat, hand in belief.hands.items():
                assert fits(hand.proven, bits.mask(state.hands[seat]))
                assert fits(hand.proven, world.hands[seat])
            assert bits.tiles(world.hands[view.seat]) == tuple(sorted(view.hand))
            dealt = [tile for mask in (*world.hands, *world.stock) for tile in bits.tiles(mask)]
            assert sorted(dealt) == sorted(view.hand + view.unseen)


def test_the_opening_rules_out_higher_doubles():
    state = next(
        s for seed in range(99) for s in rounds(CLASSIC, seed) if s.moves[:1] == ((3, 3, ""),)
    )
    view = state.view(state.turn)
    [hand] = believed(view).hands.values()
    ruled_out = set(view.unseen) - set(bits_of(CLASSIC.tiles).tiles(hand.may_hold))
    assert ruled_out == {(4, 4), (5, 5), (6, 6)}


def test_a_draw_tells_only_of_the_bones_held_then():
    hands, stock = ("6-6 4-4 2-2 2-3", "0-0 0-1 0-2 0-3"), "4-6 1-1 4-5"
    state = table("draw", *hands, stock=stock, moves="6-6 draw 6-4 4-4 draw draw 4-5")
    *old, new = believed(state.view(0)).hands[1].proven
    numbers = [{n for bone in bits_of(DRAW.tiles).tiles(slot) for n in bone} for slot in old]
    assert numbers == [{0, 1, 2, 3, 5}] * 4
    assert new == old[0]  # drawn while a six still showed

    hands, stock = ("6-6 4-6 2-2 2-3", "0-0 0-1 0-2 0-3"), "5-6 1-1 4-5"
    state = table("draw", *hands, stock=stock, moves="6-6 draw 6-5 6-4 draw draw 4-5")
    *old, new = believed(state.view(0)).hands[1].proven
    one_six = bits_of(DRAW.tiles)[1, 6]
    assert [bool(slot & one_six) for slot in (*old, new)] == [False] * 4 + [True]


def test_a_pick_is_evidence_and_not_proof():
    state = table(
        "classic", "0-0-0 1-1-1 2-2-2", "3-3-3 4-4-4 5-5-5", stock="0-1-2", moves="draw draw"
    )
    view = state.view(0)
    fitting = bits_of(DELTAS.tiles).mask(p.tile for p in DELTAS.plays(view.board, view.unseen, 0))
    assert believed(view).hands[1].proven[0] & fitting == fitting
    holding_two = sum((w.hands[1] & fitting).bit_count() >= 2 for w in samples(view, 3000))
    assert 0 < holding_two < 150  # about 800 with no evidence


def test_the_sampler_copes_with_a_seat_that_only_picks():
    state = list(rounds(DELTAS, 1, whims=0.9))[-1]
    view = state.view(state.turn)
    assert max(view.hand_sizes) > 20
    assert all(fillings(story) for story in believed(view).hands[1 - view.seat].stories)
    assert tuple(h.bit_count() for h in samples(view, 1)[0].hands) == view.hand_sizes


def enumerated(state):
    """How often each set of hands comes up, over all deals in which the same moves are legal."""
    view, bits = state.view(state.turn), bits_of(state.rules.tiles)
    own = {
        *view.hand,
        *(
            s.move.tile
            for s in view.steps
            if s.seat == view.seat and not s.drawn and s.move is not Action.PASS
        ),
    }
    places = [index for index, tile in enumerate(state.deal) if tile not in own]
    found = Counter()
    for tiles in permutations(state.deal[place] for place in places):
        deal = list(state.deal)
        for place, tile in zip(places, tiles, strict=True):
            deal[place] = tile
        with suppress(IllegalMoveError):
            other = Round.dealt(state.rules, deal, state.leader)
            if other.turn == state.steps[0].seat:
                found[tuple(map(bits.mask, other.after_all(state.moves).hands))] += 1
    return found


def with_few_bones(rules, players, hand):
    """The same rules with the ten bones up to 3-3, so that every deal can be tried."""
    small = type("Small", (ChainRules,), {"tiles": full_set(numbers=2, highest=3)})
    values = {field.name: getattr(rules, field.name) for field in fields(rules)}
    return small(**values | {"players": players, "hand_sizes": ((players, hand),)})


def telling_endgames(rules):
    """Positions with few tiles hidden, after another seat has drawn or passed."""
    for seed in range(500):
        for state in rounds(rules, seed):
            own = [step for step in state.steps if step.seat == state.turn]
            seen = rules.hand_size + sum(step.move is Action.DRAW for step in own)
            stuck = [s for s in state.steps if s.seat != state.turn and isinstance(s.move, Action)]
            if len(stuck) > 1 and len(rules.tiles) - seen <= 6 + (rules.players > 2):
                yield state


@pytest.mark.parametrize(
    ("rules", "players", "hand"), [(CLASSIC, 2, 3), (DRAW, 2, 3), (BLOCK, 3, 3), (DRAW, 3, 3)]
)
def test_the_sampler_agrees_with_enumeration(rules, players, hand):
    compared = 0
    for state in telling_endgames(with_few_bones(rules, players, hand)):
        view = state.view(state.turn)
        if len({world.hands for world in samples(view, 30)}) < 3:
            continue
        exact, sampled = enumerated(state), Counter(w.hands for w in samples(view, 4000))
        assert sampled.keys() == exact.keys()
        for hands, count in exact.items():
            expected = 4000 * count / exact.total()
            assert abs(sampled[hands] - expected) < 4 * sqrt(expected)
        if (compared := compared + 1) == 4 - rules.players:
            break
    assert compared == 4 - rules.players
