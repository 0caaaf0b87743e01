"""Thousands of rounds on the chain at once, compiled by Numba, for instinct.py to learn from.

The ends, the points and the payouts are tables that the engine fills in.
"""

from inspect import isfunction
from typing import NamedTuple

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload, overload_method, register_jitable

from boneyard.bots.instinct import facts
from boneyard.bots.instinct.facts import Outline, Sight, Tells
from boneyard.bots.instinct.outlines import outline_of
from boneyard.bots.models.chain import ChainModel
from boneyard.bots.search.aim import outlook_of, value
from boneyard.bots.search.playout import Result
from boneyard.core.scoring import lightest_hand

MOST_PLAYS = 48
TELLS = len(Tells._fields)

# A round is a row of numbers. WORTH is what side 0 has gained so far, on the scale of aim.value.
TURN, POSITION, LEFT, PASSES, DRAWN, WORTH, IS_OVER, WINNER, LEAD, IN_PLAY, HANDS = range(11)
SEATS = HANDS + 4
STOCK = SEATS + 4 * TELLS
WIDTH = STOCK + 55


@intrinsic
def _ones(_context, number):
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@overload_method(types.Integer, "bit_count")
def _bit_count(number):
    return lambda number: _ones(number)  # noqa: PLW0108


@overload(float)
def _float(truth):
    return (lambda truth: 1.0 * truth) if isinstance(truth, types.Boolean) else None


for each in vars(facts).values():
    if isfunction(each) and each.__module__ == facts.__name__:
        register_jitable(error_model="numpy", forceinline=True)(each)


class Game(NamedTuple):
    players: int
    hand_size: int
    drawable: int
    has_leaders: bool
    by_lightest_hand: bool
    point: int  # what one that is scored in play is worth, as the next two are
    win: int
    point_at_the_end: int
    suits: tuple
    doubles: tuple
    pips: np.ndarray  # by bone
    ranks: np.ndarray  # by bone: the highest opens
    outlines: np.ndarray  # by position
    joins: np.ndarray  # by position, bone and way: the next position or -1, points, inner, outer
    pays: np.ndarray  # by whether a hand went out, the winners' pips and the losers'


def tabulate(rules):
    model = ChainModel(rules)
    positions = [model.position(rules.new_board([]))]
    numbers, joins = {positions[0]: 0}, []
    for position in positions:
        joins.append(ways := np.full((len(rules.tiles), 5, 4), -1, np.int32))
        for bone, bit in enumerate(model.bones):
            found = position.joins(bit) if bit & position.fits else ()
            for way, (after, points, _, _, covered, _, opened, _) in enumerate(found):
                if after not in numbers:
                    numbers[after] = len(positions)
                    positions.append(after)
                suits = model.suits.index(covered), model.suits.index(opened)
                ways[bone, way] = numbers[after], points, *suits
    outlines = [(*o[:-1], *o.scoring) for o in (outline_of(model, each) for each in positions)]
    counts = range(sum(map(sum, rules.tiles)) + 1)
    pays = [
        [[how.pays((own, theirs), 0) for theirs in counts] for own in counts]
        for how in (rules.block, rules.going_out)
    ]

    def worth(winner, points):
        return value(rules, outlook_of(Result(winner, (points, 0)), 0))

    point, ranks = worth(None, 1) - worth(None, 0), sorted(rules.tiles, key=rules.opening_rank)
    stock = len(rules.tiles) - rules.players * rules.hand_size - rules.drawing.frozen
    return Game(
        rules.players,
        rules.hand_size,
        stock if len(rules.drawing.actions) > 1 else 0,
        rules.target is not None,
        rules.block.scorer is lightest_hand,
        0 if model.points_are_held else point,
        worth(0, 0) - worth(None, 0),
        point,
        tuple(model.suits),
        tuple(model.doubles),
        np.array([*map(sum, rules.tiles)]),
        np.array([*map(ranks.index, rules.tiles)]),
        np.array(outlines),
        np.array(joins),
        np.array(pays),
    )


compiled = njit(cache=True, error_model="numpy", _nrt=False)


@njit(cache=True)
def seed(number):
    np.random.seed(number)


@compiled
def outline_at(game, position):
    o = game.outlines[position]
    return Outline(o[0], o[1], o[2], o[3], o[4], o[5], o[6], (o[7], o[8], o[9], o[10]))


@compiled
def tells_of(state, seat):
    t = state[SEATS + seat * TELLS :]
    return Tells(t[0], t[1], t[2], t[3], t[4], t[5], t[6])


@compiled
def write(row, start, numbers):
    for index in range(len(numbers)):
        row[start + index] = numbers[index]
    return start + len(numbers)


@compiled
def deal(game, state):
    bones = len(game.pips)
    for index in range(STOCK):
        state[index] = 0
    for bone in range(bones):
        place = STOCK + np.random.randint(bone + 1)
        state[STOCK + bone] = state[place]
        state[place] = bone
    state[IN_PLAY], state[LEFT], state[WINNER] = (1 << bones) - 1, game.drawable, -1
    highest = state[STOCK + bones - 1]
    for index in range(game.players * game.hand_size):
        bone, seat = state[STOCK + bones - 1 - index], index % game.players
        state[HANDS + seat] |= 1 << bone
        if game.ranks[bone] > game.ranks[highest]:
            highest, state[TURN] = bone, seat
    is_led, possible = game.has_leaders and np.random.randint(5) > 0, 0
    for bone in range(bones):
        possible |= (is_led or game.ranks[bone] <= game.ranks[highest]) << bone
    for seat in range(game.players):
        write(state, SEATS + seat * TELLS, (game.hand_size, possible, 0, possible, 0, 0, 0))
    if is_led:
        state[TURN] = np.random.randint(game.players)
    else:
        lay(game, state, highest, 0)


@compiled
def deal_all(game, states):
    for state in states:
        deal(game, state)


@compiled
def pips_in(game, hand):
    pips = 0
    while hand:
        pips += game.pips[((hand & -hand) - 1).bit_count()]
        hand &= hand - 1
    return pips


@compiled
def settle(game, state, out):
    """`out` is the side that went out, or -1."""
    first = second = 0
    least_of_first = least_of_second = 1000
    for seat in range(0, game.players, 2):
        one, other = pips_in(game, state[HANDS + seat]), pips_in(game, state[HANDS + seat + 1])
        first, second = first + one, second + other
        least_of_first, least_of_second = min(least_of_first, one), min(least_of_second, other)
    gap = least_of_second - least_of_first if game.by_lightest_hand else second - first
    state[IS_OVER] = 1
    if out >= 0 or gap:
        winner = state[WINNER] = out if out >= 0 else int(gap < 0)
        own, theirs = (second, first) if winner else (first, second)
        points, sign = game.pays[int(out >= 0), own, theirs], 1 - 2 * winner
        state[WORTH] += sign * (game.win + game.point_at_the_end * points)
        state[LEAD] += sign * points


@compiled
def tells_after(game, state, bone, way):
    _, _, inner, outer = game.joins[state[POSITION], bone, way]
    bit, shown = 0 if state[DRAWN] else 1 << bone, game.outlines[state[POSITION], 1]
    return facts.after_playing(tells_of(state, state[TURN]), bit, inner, outer, shown)


@compiled
def lay(game, state, bone, way):
    seat, (after, points, _, _) = state[TURN], game.joins[state[POSITION], bone, way]
    write(state, SEATS + seat * TELLS, tells_after(game, state, bone, way))
    state[HANDS + seat] ^= 1 << bone
    state[IN_PLAY] ^= 1 << bone
    state[WORTH] += (1 - seat % 2 * 2) * game.point * points
    state[LEAD] += (1 - seat % 2 * 2) * (game.point > 0) * points
    state[POSITION], state[TURN] = after, (seat + 1) % game.players
    state[PASSES] = state[DRAWN] = 0
    if not state[HANDS + seat]:
        settle(game, state, seat % 2)


@compiled
def list_plays(game, state, plays):
    """Each is a bone and a way. Returns how many there are."""
    position, count = state[POSITION], 0
    playable = state[HANDS + state[TURN]] & game.outlines[position, 0]
    while playable:
        bone, way = ((playable & -playable) - 1).bit_count(), 0
        playable &= playable - 1
        while game.joins[position, bone, way, 0] >= 0:
            plays[count, 0], plays[count, 1] = bone, way
            count, way = count + 1, way + 1
    return count


@compiled
def draw_or_pass(game, state):
    seat, fits, drawn = state[TURN], game.outlines[state[POSITION], 0], 0
    while state[LEFT] and not state[HANDS + seat] & fits:
        state[LEFT] -= 1
        state[HANDS + seat] |= 1 << state[STOCK + state[LEFT]]
        drawn += 1
    state[DRAWN] = state[HANDS + seat] & fits != 0
    tells = facts.after_being_stuck(tells_of(state, seat), fits, drawn, drawn - state[DRAWN])
    write(state, SEATS + seat * TELLS, tells)
    if not state[DRAWN]:
        state[TURN], state[PASSES] = (seat + 1) % game.players, state[PASSES] + 1
        if state[PASSES] == game.players:
            settle(game, state, -1)


@compiled
def play_to_a_choice(game, state, plays):
    """Make the moves that need no thought. Returns how many plays there are then, or 0."""
    while not state[IS_OVER]:
        count = list_plays(game, state, plays)
        if not count:
            draw_or_pass(game, state)
        elif count > 1 and state[HANDS + state[TURN]].bit_count() > 1:
            return count
        else:
            joins, bone, best = game.joins[state[POSITION]], plays[0, 0], 0
            for way in range(count):
                best = way if joins[bone, way, 1] > joins[bone, best, 1] else best
            lay(game, state, bone, best)
    return 0


@compiled
def describe(game, state, bone, way, table, by_suit):
    """Write the facts about that play, in the order in which the engine has them."""
    seat, suits = state[TURN], game.suits
    hand, unseen = state[HANDS + seat] ^ 1 << bone, state[IN_PLAY] ^ state[HANDS + seat]
    outline = outline_at(game, game.joins[state[POSITION], bone, way, 0])
    sight = Sight(hand, unseen, state[LEFT], outline, facts.linked(hand, suits))
    width, start = write(table, 0, facts.of_the_table(sight, suits, game.doubles)), 0
    for n in range(len(suits)):
        start = write(by_suit[n], 0, facts.of_the_suit(sight, n, suits[n], game.doubles[n]))
    for later in range(game.players):
        tells, pool = tells_of(state, (seat + later) % game.players), unseen
        if not later:
            tells, pool = tells_after(game, state, bone, way), unseen | hand
        width, end = write(table, width, facts.of_a_seat(tells, pool, outline)), 0
        for n in range(len(suits)):
            end = write(by_suit[n], start, facts.of_a_seat_in_the_suit(tells, pool, n, suits[n]))
        start = end
    return width, start


@compiled
def offer(game, states, plays, counts, table, by_suit, points):
    """Bring each round to a choice, and describe its plays. Returns how many there are in all."""
    row = 0
    for index, state in enumerate(states):
        counts[index] = play_to_a_choice(game, state, plays[index])
        for bone, way in plays[index, : counts[index]]:
            describe(game, state, bone, way, table[row], by_suit[row])
            points[row] = game.point * game.joins[state[POSITION], bone, way, 1]
            row += 1
    return row


@compiled
def choose(game, states, plays, counts, worths, heat, made, best):
    """Lay each round's best play, but for some noise. Notes its row, and the worth of the best."""
    start = 0
    for index, state in enumerate(states):
        top = best[index] = -1e9
        for row in range(start, start + counts[index]):
            best[index] = max(best[index], worths[row])
            noisy = np.random.normal(worths[row], heat)
            if noisy > top:
                top, made[index] = noisy, row
        if counts[index]:
            bone, way = plays[index, made[index] - start]
            lay(game, state, bone, way)
        start += counts[index]
