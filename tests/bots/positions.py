"""Positions for the bots' tests."""

from collections import deque
from random import Random

from boneyard.bots.families import lookahead_for
from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.sampler import World
from boneyard.core.deals import shuffled
from boneyard.core.moves import Action
from boneyard.core.round import Round


def rounds(rules, seed, whims=0.1):
    """Each position of a random round. `whims` is how often a seat draws by choice."""
    random = Random(seed)
    leader = seed % rules.players if rules.target and rules.takes_leader and seed % 2 else None
    state = Round.dealt(rules, shuffled(rules, seed), leader)
    while state.turn is not None:
        yield state
        plays = [move for move in state.legal_moves if not isinstance(move, Action)]
        on_a_whim = random.random() < whims or not plays
        state = state.after(state.legal_moves[-1] if on_a_whim else random.choice(plays))


def choices(rules, seed):
    return [state for state in rounds(rules, seed) if len(state.legal_moves) > 1]


def last(steps):
    return deque(steps, maxlen=1)[0]


def finish(generator):
    """What a pausing generator returns."""
    while True:
        try:
            next(generator)
        except StopIteration as stop:
            return stop.value


def prepared(view, seed=0):
    ahead = lookahead_for(view, Random(seed))
    list(ahead.prepare())
    return ahead


def model_of(rules):
    return lookahead_for(next(rounds(rules, 0)).view(0), Random(0)).model


def true_world(state):
    bits = bits_of(state.rules.tiles)
    return World(tuple(map(bits.mask, state.hands)), [bits[tile] for tile in state.stock[::-1]])


def dealt_otherwise(state, random):
    """The same moves from another deal, in which two tiles hidden from the mover change places."""
    deal, unseen = list(state.deal), state.view(state.turn).unseen
    one, other = (deal.index(tile) for tile in random.sample(unseen, 2))
    deal[one], deal[other] = deal[other], deal[one]
    try:
        return Round.dealt(state.rules, deal, state.leader).after_all(state.moves)
    except ValueError:
        return None
