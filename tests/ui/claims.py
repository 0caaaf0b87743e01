"""What each claim of a lesson in strategy would make a learner believe, by the plain rules alone.

Each is judged over every deal that fits what the learner has seen, and never by the deal itself.
"""

import re
from collections import defaultdict
from functools import cache

from boneyard.core.moves import Action
from boneyard.core.tiles import pips
from boneyard_web.screens.lessons.strategy import claims
from tests.bots.second_search import dealt, every_deal, solved

MEANINGS = {}
YOU, NEXT, PARTNER, LAST = range(4)


class Situation:
    """The learner is to move. Its methods give the round in each deal that fits."""

    def __init__(self, played, answer):
        self.view, self.rules, self.answer = played.view(YOU), played.rules, answer
        self.deals = [dealt(played, self.view, hands) for hands in every_deal(self.view)]
        self.moves = self.view.legal_moves
        self.after, self.lost = cache(self._after), cache(self._lost)

    def ends(self, move):
        return {end.number for end in self.view.board.joined(move).ends}

    def has(self, seat, number):
        """In each deal."""
        return [any(number in bone for bone in each.hands[seat]) for each in self.deals]

    def lacks(self, seat, numbers):
        return not any(any(self.has(seat, number)) for number in numbers)

    def passed_on(self, seat):
        steps = (s for s in self.view.steps if (s.seat, s.move) == (seat, Action.PASS))
        return {end.number for step in steps for end in step.board.ends}

    def only_the_answer(self, is_so):
        return [move for move in self.moves if is_so(move)] == [self.answer]

    def _after(self, move):
        return [each.after(move) for each in self.deals]

    def _lost(self, move):
        """Even if the learner's side could see every hand."""
        return sum(solved(each, YOU, 0, 1, victory) == 0 for each in self.after(move))


def victory(played, _seat=YOU):
    return 0.5 if played.outcome.winner is None else float(played.outcome.winner == YOU)


def is_sure_win(rounds):
    """With one plan for deals that look alike, whatever the others do, and even a partner."""
    first = rounds[0]
    if first.outcome:
        return all(victory(each) == 1 for each in rounds)
    if first.turn == YOU:
        return any(is_sure_win([each.after(move) for each in rounds]) for move in first.legal_moves)
    alike = defaultdict(list)
    for each in rounds:
        for move in each.legal_moves:
            alike[move].append(each.after(move))
    return all(map(is_sure_win, alike.values()))


def is_true(claim, at, move=None):
    """`move` is the one that was chosen, for a claim that is said after that."""
    arguments = dict(claim.arguments)
    for name in arguments.keys() & {"numbers", "tile"}:
        arguments[name] = tuple(map(int, re.findall(r"\d+", str(arguments[name]))))
    return bool(MEANINGS[claim.code](at, move, **arguments))


def means(claim):
    return lambda meaning: MEANINGS.setdefault(claim.code, meaning)


@means(claims.ON_YOUR_OWN)
def has_one_best(at, _move):
    """It alone cannot be beaten or, in All Fives, it alone does best by its score and the reply."""
    if not at.rules.counting.sums:
        return at.only_the_answer(lambda move: not at.lost(move))
    gains = {move: score_of(at, move) - max(scores_in_reply(at, move)) for move in at.moves}
    return at.only_the_answer(lambda move: gains[move] == max(gains.values()))


@means(claims.WINS)
def wins(at, move):
    return is_sure_win(at.after(move))


@means(claims.LOSES)
def loses(at, move):
    return at.lost(move) == len(at.deals)


@means(claims.MAY_LOSE)
def may_lose(at, move, **ways):
    return 0 < ways["lost"] == at.lost(move) < ways["all"] == len(at.deals)


# Counting a suit


@means(claims.SUIT)
def counts_a_suit(at, _move, number, laid):
    on_table = (step.move.tile for step in at.view.steps if not isinstance(step.move, Action))
    counts = [sum(number in bone for bone in bones) for bones in (at.rules.tiles, on_table)]
    return counts == [7, laid] and 0 < sum(number in bone for bone in at.view.hand) == 7 - laid


@means(claims.OWN_END)
def is_own_end(at, move, number):
    is_held = any(number in bone for bone in at.view.hand if bone != move.tile)
    is_theirs = any(number in bone for bone in at.view.unseen)
    return number in at.ends(move) and is_held and not is_theirs


@means(claims.NO_OWN_END)
def has_no_own_end(at, move):
    def is_alone(number):
        is_held = any(number in bone for bone in at.view.hand if bone != move.tile)
        return is_held and all(at.lacks(seat, [number]) for seat in range(1, at.rules.players))

    return not any(map(is_alone, at.ends(move)))


@means(claims.LEAVE_OWN_END)
def should_leave_an_own_end(at, _move):
    return at.only_the_answer(lambda move: not has_no_own_end(at, move))


# Reading a pass


@means(claims.PASSED)
def has_passed(at, _move, numbers, seat=NEXT):
    return set(numbers) <= at.passed_on(seat) and at.lacks(seat, numbers)


@means(claims.LEAVE_THEIR_LACK)
def should_leave_their_lack(at, _move):
    return at.only_the_answer(lambda move: at.lacks(NEXT, at.ends(move)))


@means(claims.MUST_PASS)
def must_pass(at, move, numbers):
    is_stuck = all((e.turn, e.legal_moves) == (NEXT, (Action.PASS,)) for e in at.after(move))
    return set(numbers) == at.ends(move) and has_passed(at, move, numbers) and is_stuck


@means(claims.MAY_PLAY)
def may_play(at, move, number, seat=NEXT):
    return number in at.ends(move) and any(at.has(seat, number))


# Helping a partner


@means(claims.PARTNER_PASSED)
def partner_has_passed(at, move, numbers):
    return at.rules.teams and has_passed(at, move, numbers, PARTNER)


@means(claims.PARTNER_LACKS_ALL)
def partner_lacks_all(at, move):
    return at.rules.teams and at.lacks(PARTNER, at.ends(move))


@means(claims.LEAVE_PARTNER_A_CHANCE)
def should_leave_the_partner_a_chance(at, _move):
    return at.only_the_answer(lambda move: not partner_lacks_all(at, move))


@means(claims.PARTNER_MAY_PLAY)
def partner_may_play(at, move, number):
    return at.rules.teams and may_play(at, move, number, PARTNER)


@means(claims.BOTH_PASSED)
def both_have_passed(at, move, number):
    hidden = {bone for bone in at.view.unseen if number in bone}
    is_theirs = hidden and all(hidden <= set(each.hands[PARTNER]) for each in at.deals)
    return is_theirs and all(has_passed(at, move, [number], seat) for seat in (NEXT, LAST))


@means(claims.LEAVE_PARTNERS_END)
def should_leave_the_partners_end(at, _move, number):
    return all(at.has(PARTNER, number)) and at.only_the_answer(lambda m: number in at.ends(m))


def partners_turns(at, move):
    return [each.after(reply) for each in at.after(move) for reply in each.legal_moves]


@means(claims.PARTNER_WILL_PLAY)
def partner_will_play(at, move, number):
    is_safe = number in at.ends(move) and at.lacks(NEXT, [number]) and at.lacks(LAST, [number])
    turns = partners_turns(at, move)
    return is_safe and all(e.turn == PARTNER and Action.PASS not in e.legal_moves for e in turns)


@means(claims.PARTNER_MAY_PASS)
def partner_may_pass(at, move, number):
    turns = partners_turns(at, move)
    return number not in at.ends(move) and any(Action.PASS in each.legal_moves for each in turns)


# When to block


@means(claims.BLOCKS)
def blocks(at, move):
    hands = (hand for each in at.after(move) for hand in each.hands)
    return all(hand and not at.rules.plays(at.after(move)[0].board, hand, YOU) for hand in hands)


@means(claims.GOES_ON)
def goes_on(at, move):
    """In every deal, some seat can play."""
    return all(any(at.rules.plays(e.board, h, YOU) for h in e.hands) for e in at.after(move))


def the_block(at):
    [move] = (move for move in at.moves if blocks(at, move))
    return move


def weights(at):
    """After the block: the learner's pips, and the next seat's in each deal."""
    rounds = at.after(the_block(at))
    return pips(rounds[0].hands[YOU]), [pips(each.hands[NEXT]) for each in rounds]


@means(claims.CAN_BLOCK)
def can_block(at, _move, number):
    left = (bone for bone in (*at.view.unseen, *at.view.hand) if bone != the_block(at).tile)
    return at.ends(the_block(at)) == {number} and not any(number in bone for bone in left)


@means(claims.LIGHTER)
def is_lighter(at, _move, count, least):
    own, theirs = weights(at)
    return own == count < least == min(theirs)


@means(claims.HEAVIER)
def is_heavier(at, _move, count, most):
    own, theirs = weights(at)
    return own == count > most == max(theirs)


@means(claims.BLOCK_IF_LIGHTER)
def should_block_if_lighter(at, _move):
    (own, theirs), block = weights(at), the_block(at)
    passes = [Action.PASS] * at.rules.players
    winners = [each.after_all(passes).outcome.winner for each in at.after(block)]
    goes_by_them = own not in theirs and winners == [YOU if own < n else NEXT for n in theirs]
    return goes_by_them and set(winners) == {YOU if at.answer == block else NEXT}


# Keeping the count


def score_of(at, move):
    return sum(award.points for award in at.after(move)[0].steps[-1].awards)


def scores_in_reply(at, move, tiles=None):
    """Of each hidden bone, whether it is in the hand or comes by a draw. None scores 0."""
    after = at.after(move)[0]
    replies = at.rules.plays(after.board, tiles or at.view.unseen, NEXT)
    theirs = after.view(NEXT)
    return [0, *(award.points for reply in replies for award in theirs.awards_for(reply))]


@means(claims.COUNT)
def is_the_count(at, _move, total):
    return sum(end.number * end.halves for end in at.view.board.ends) == total


def count_after(at, move):
    return sum(end.number * end.halves for end in at.view.board.joined(move).ends)


@means(claims.MAKE_FIVES)
def should_make_fives(at, _move):
    return at.only_the_answer(lambda move: count_after(at, move) % 5 == 0)


@means(claims.SCORES)
def scores(at, move, total):
    return count_after(at, move) == score_of(at, move) == total > 0


@means(claims.NO_SCORE)
def does_not_score(at, move, total):
    return count_after(at, move) == total and not score_of(at, move)


@means(claims.CANNOT_SCORE)
def cannot_score(at, _move):
    return not any(score_of(at, move) for move in at.moves)


@means(claims.SAFE)
def is_safe(at, move):
    return not any(scores_in_reply(at, move))


@means(claims.LEAVE_NO_SCORE)
def should_leave_no_score(at, _move):
    return at.only_the_answer(lambda move: is_safe(at, move))


@means(claims.THREAT)
def threatens(at, move, tile, points):
    may_hold = any(tile in each.hands[NEXT] for each in at.deals)
    return may_hold and max(scores_in_reply(at, move, [tile])) == points > 0
