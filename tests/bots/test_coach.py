"""Hints give true reasons, and reviews mark real mistakes only."""

import re
from collections import Counter
from functools import partial

import pytest

from boneyard.bots import Bot
from boneyard.bots.models.masks import bits_of
from boneyard.coach.hints import advise
from boneyard.coach.reasons import explain
from boneyard.coach.verdicts import judge
from boneyard.core.moves import Action
from boneyard.core.scoring import Why
from boneyard.games.chain.variants import CLASSIC
from boneyard.games.trains.runs import longest_run
from tests.bots.positions import choices, finish, last, prepared, rounds
from tests.engine.tables import TABLES, is_long, table, tiles

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
SUITS = ["blanks", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines"]


def checks(state, move):
    """Each kind of reason, and whether it is true, by the readable rules and the true hands."""
    rules, view, after = state.rules, state.view(state.turn), state.after(move)
    following = (view.seat + 1) % rules.players
    partner = (view.seat + 2) % rules.players
    name, awards = NAMES[following], after.steps[-1].awards

    def fitting(tiles):
        return len({play.tile for play in rules.plays(after.board, tiles, following)})

    def shows(suit, board=after.board):
        return SUITS.index(suit) in [end.number for end in board.ends]

    def covers(suit):
        return shows(suit, state.board) and not shows(suit)

    def holds(seat, suit):
        return sum(SUITS.index(suit) in bone for bone in after.hands[seat])

    def is_opponent(who):
        return rules.side(NAMES.index(who)) != rules.side(view.seat)

    def was_stuck(action, suit, who):
        steps = (s for s in state.steps if (s.seat, s.move) == (NAMES.index(who), action))
        is_lacked = is_opponent(who) and not holds(NAMES.index(who), suit)
        return shows(suit) and is_lacked and any(shows(suit, step.board) for step in steps)

    def opened(suit, seat):
        boards = [*(step.board for step in state.steps[1:]), state.board]
        laid = ((s, board) for s, board in zip(state.steps, boards, strict=True) if s.seat == seat)
        number = SUITS.index(suit)
        return any(number in getattr(s.move, "tile", ()) and shows(suit, b) for s, b in laid)

    def is_best(measure):
        others = [measure(state.after(rival)) for rival in state.legal_moves[:12] if rival != move]
        return min(others) < measure(after) >= max(others)

    def may_hold():
        return bits_of(rules.tiles).tiles(prepared(view).belief.hands[following].may_hold)

    def run():
        return len(longest_run(after.hands[view.seat], after.board.end(view.seat)))

    def earned(held):
        return sum(a.points for a in awards if a.held == held and a.why is not Why.DRAW)

    return {
        r"it is your last \w+": lambda: not after.hands[view.seat],
        r"no \w+ in your hand fits": lambda: not rules.plays(state.board, view.hand, view.seat),
        r"it is the only legal move": lambda: len(view.legal_moves) == 1,
        r"it scores (\d+)": lambda n: earned(held=False) == int(n) > 0,
        r"it earns (\d+) more if you win": lambda n: earned(held=True) == int(n) > 0,
        r"it shuts everyone else out": lambda: not fitting(view.unseen),
        rf"it blocks the round, and {name} must first draw": lambda: (
            not fitting([*view.unseen, *after.hands[view.seat]])
            and after.legal_moves == (Action.DRAW,)
        ),
        r"it blocks the round while you hold (\d+) pips?": lambda n: (
            not fitting([*view.unseen, *after.hands[view.seat]])
            and sum(map(sum, after.hands[view.seat])) == int(n)
        ),
        rf"{name} can then have nothing that fits": lambda: not fitting(state.hands[following]),
        r"it leaves (\w+), which (\w+) passed on": partial(was_stuck, Action.PASS),
        r"it leaves (\w+), which (\w+) had to draw on": partial(was_stuck, Action.DRAW),
        r"it keeps your partner’s (\w+) open": lambda suit: shows(suit) and opened(suit, partner),
        r"it covers the (\w+), which your partner lacks": lambda suit: (
            covers(suit) and not holds(partner, suit)
        ),
        r"it shuts off the (\w+) that (\w+) opened": lambda suit, who: (
            covers(suit) and is_opponent(who) and opened(suit, NAMES.index(who))
        ),
        r"only you can play on the (\w+)": lambda suit: (
            shows(suit)
            and holds(view.seat, suit)
            and not any(SUITS.index(suit) in bone for bone in view.unseen)
        ),
        r"it leaves (\w+), and you hold (\d+) more": lambda suit, n: (
            shows(suit) and holds(view.seat, suit) == int(n) > 1
        ),
        r"you can then follow at every end": lambda: all(
            holds(view.seat, SUITS[end.number]) for end in after.board.ends
        ),
        r"it keeps more suits in your hand": lambda: is_best(
            lambda then: len({n for bone in then.hands[view.seat] for n in bone})
        ),
        r"it takes the marker off your train": lambda: (
            view.seat in state.board.marked - after.board.marked
        ),
        r"you can cover this double yourself": lambda: (
            after.turn == view.seat and fitting(after.hands[view.seat])
        ),
        r"(\d+) more of your bones can follow it on your train": lambda n: (
            move.train == view.seat and run() == int(n) > 0
        ),
        r"it keeps (?:a run of )?(\d+) bones? for your own train": lambda n: (
            move.train != view.seat and run() == int(n) > 0
        ),
        r"it gets rid of a (?:double|triple), the hardest kind to \w+": lambda: (
            len(set(move.tile)) == 1
        ),
        r"it leaves a place for your ([\d-]+)": lambda tile: (
            tiles(tile)[0] in after.hands[view.seat] and fitting(tiles(tile))
        ),
        rf"it is harder for {name} to follow": lambda: is_best(
            lambda then: -len({p.tile for p in rules.plays(then.board, may_hold(), following)})
        ),
        r"it gets rid of (\d+) pips?": lambda n: sum(move.tile) == int(n),
        r"it opens no new place for anyone else": lambda: isinstance(move, Action),
        r"it does best in the long run": lambda: True,
    }


def test_every_reason_is_true():
    given = Counter()
    for rules in TABLES.values():
        for seed in [4] if is_long(rules) else range(1, 5):
            for state in list(rounds(rules, seed))[:: 3 if rules.game == "deltas" else 1]:
                ahead = prepared(state.view(state.turn))
                for move in state.legal_moves[-3:]:
                    reason = str(explain(ahead, move, state.legal_moves, NAMES))
                    known = checks(state, move)
                    [pattern] = [pattern for pattern in known if re.fullmatch(pattern, reason)]
                    assert known[pattern](*re.fullmatch(pattern, reason).groups()), reason
                    given[list(known).index(pattern)] += 1
    assert len(given) == len(known)


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
@pytest.mark.sampled(15)
def test_advice_and_verdicts_are_legal_and_repeat(rules):
    for state in list(rounds(rules, 1))[:: 25 if is_long(rules) else 5]:
        view = state.view(state.turn)
        steps = list(advise(view, NAMES))
        assert all(step.move in view.legal_moves and 0 <= step.chance <= 1 for step in steps)
        assert steps[-1] == last(advise(view, NAMES))
        assert steps[-1].move == Bot("expert", 0).choose(view)
        verdict = finish(judge(view, view.legal_moves[-1], NAMES))
        assert verdict == finish(judge(view, view.legal_moves[-1], NAMES))
        assert sorted(map(str, view.legal_moves)) == sorted(str(r.move) for r in verdict.ranking)
        assert not verdict.best.is_mistake
        assert all(0 <= rated.worth.chance <= 1 for rated in verdict.ranking)
        assert (verdict.reason is not None) == verdict.played.is_mistake
        assert verdict.levels is None or view.legal_moves[1:]


def test_a_thrown_away_win_is_a_mistake():
    # 5-0 blocks the game with the lighter hand. After 0-5, any unseen bone goes out.
    chain = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-6 6-5"
    hands = "0-0 1-2 0-3 0-4 5-6 5-5", "0-1 0-2 3-4 0-6 0-5 1-1"
    state = table("classic", *hands, stock="4-5 3-5", left=2, leader=0, moves=chain)
    view, (blunder, block) = state.view(1), state.legal_moves
    verdict = finish(judge(view, blunder, NAMES))
    assert [(r.move, r.is_mistake) for r in verdict.ranking] == [(block, False), (blunder, True)]
    assert (verdict.best.worth.chance, verdict.given_away.chance) == (1, pytest.approx(1, abs=0.01))
    assert verdict.given_away.points > 7
    assert str(verdict.reason) == "it blocks the round while you hold 2 pips"
    easy, _medium, expert = verdict.levels
    assert (easy.chance, expert) == (pytest.approx(0.5, abs=0.01), (0, 0))
    assert finish(judge(view, block, NAMES)).given_away == (0, 0)


def test_mirror_images_of_the_best_move_are_not_mistakes():
    # All three sides of a triple are alike, so only noise can part these placements.
    state = table("classic", "1-1-2 1-2-2 3-4-5", "0-0-0 4-4-4 5-5-5", stock="1-1-1")
    view = state.view(0)
    plays = [move for move in view.legal_moves if move is not Action.DRAW]
    assert len(plays) == 3
    assert [finish(judge(view, play, NAMES)).reason for play in plays] == [None] * 3


def test_a_move_that_is_not_legal_is_refused():
    state = choices(CLASSIC, 1)[0]
    with pytest.raises(ValueError, match="pass is not one of the legal moves"):
        finish(judge(state.view(state.turn), Action.PASS, NAMES))
