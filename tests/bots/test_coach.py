"""Hints give true reasons, and reviews mark real mistakes only."""

import re
from collections import Counter

import pytest

from boneyard.bots import Bot
from boneyard.coach import advise, judge
from boneyard.coach.reasons import explain
from boneyard.core.moves import Action
from boneyard.core.scoring import Why
from boneyard.games.chain.variants import CLASSIC
from boneyard.games.trains.runs import longest_run
from tests.bots.positions import choices, last, prepared, rounds
from tests.engine.tables import TABLES, is_long, table

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
SUITS = ("blank", "one", "two", "three", "four", "five", "six")


def checks(state, move):
    """Each kind of reason, and whether it is true, by the readable rules and the true hands."""
    rules, view, after = state.rules, state.view(state.turn), state.after(move)
    following = (view.seat + 1) % rules.players
    name, awards = NAMES[following], after.steps[-1].awards

    def fitting(tiles):
        return len({play.tile for play in rules.plays(after.board, tiles, following)})

    def lacks(suit):
        number = SUITS.index(suit) if suit in SUITS else int(suit)
        shown = number in [end.number for end in after.board.ends]
        return shown and not any(number in bone for bone in state.hands[following])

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
        r"nobody else can then have a \w+ that fits": lambda: not fitting(view.unseen),
        rf"the play so far shows that {name} then has no \w+ that fits": lambda: (
            not fitting(state.hands[following])
        ),
        rf"it leaves a (\w+), and the play so far shows that {name} holds no \1e?s": lacks,
        rf"it leaves an end of (\d+), and the play so far shows that {name} has none": lacks,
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
        r"it sheds a (?:double|triple), which matches only one number": lambda: (
            len(set(move.tile)) == 1
        ),
        r"it leaves room for (\d+) of your \w+s": lambda n: (
            fitting(after.hands[view.seat]) == int(n) > 0
        ),
        r"it leaves room for only (\d+) \w+ that you have not seen": lambda n: (
            fitting(view.unseen) == int(n)
        ),
        r"it sheds (\d+) pips?": lambda n: sum(move.tile) == int(n),
        r"it opens no new place for anyone else": lambda: isinstance(move, Action),
        r"it did best when played out in deals that fit what you have seen": lambda: True,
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
def test_advice_and_verdicts_are_legal_and_repeat(rules):
    for state in list(rounds(rules, 1))[:: 25 if is_long(rules) else 5]:
        view = state.view(state.turn)
        steps = list(advise(view, NAMES))
        assert all(step.move in view.legal_moves and 0 <= step.chance <= 1 for step in steps)
        assert steps[-1] == last(advise(view, NAMES))
        assert steps[-1].move == Bot("expert", 0).choose(view)
        *working, verdict = judge(view, view.legal_moves[-1], NAMES)
        assert set(working) == {None}
        assert verdict == last(judge(view, view.legal_moves[-1], NAMES))
        assert last(judge(view, steps[-1].move, NAMES)).better is None


def test_a_thrown_away_win_is_a_mistake():
    # 5-0 blocks the game with the lighter hand. After 0-5, any unseen bone goes out.
    chain = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-6 6-5"
    hands = "0-0 1-2 0-3 0-4 5-6 5-5", "0-1 0-2 3-4 0-6 0-5 1-1"
    state = table("classic", *hands, stock="4-5 3-5", left=2, leader=0, moves=chain)
    view, (blunder, block) = state.view(1), state.legal_moves
    verdict = last(judge(view, blunder, NAMES))
    assert (verdict.chance, verdict.better, verdict.loss) == (1, block, 1)
    assert verdict.points_lost > 7
    assert str(verdict.reason) == "nobody else can then have a bone that fits"
    assert last(judge(view, block, NAMES)) == (1, None, 0, 0, None)


def test_mirror_images_of_the_best_move_are_not_mistakes():
    # All three sides of a triple are alike, so only noise can part these placements.
    state = table("classic", "1-1-2 1-2-2 3-4-5", "0-0-0 4-4-4 5-5-5", stock="1-1-1")
    view = state.view(0)
    plays = [move for move in view.legal_moves if move is not Action.DRAW]
    assert len(plays) == 3
    assert [last(judge(view, play, NAMES)).better for play in plays] == [None] * 3


def test_a_move_that_is_not_legal_is_refused():
    state = choices(CLASSIC, 1)[0]
    with pytest.raises(ValueError, match="pass is not one of the legal moves"):
        last(judge(state.view(state.turn), Action.PASS, NAMES))
