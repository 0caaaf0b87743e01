"""Hints and reviews, from the player's own View. The same View always gets the same answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boneyard.bots import randomness, require_turn
from boneyard.bots.expert import difference, race
from boneyard.bots.search.aim import point_worth
from boneyard.bots.search.kinds import lookahead_for
from boneyard.bots.search.lookahead import Lookahead, Trials
from boneyard.coach.reasons import explain
from boneyard.core.moves import Move
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.refusals import IllegalMoveError
from boneyard.core.view import AnyView

_SEED = 0
_DEALS_FOR_A_CHANCE = 200
_DEALS_FOR_A_VERDICT = 600

# A mistake gives away at least so much, and lags by so many standard errors.
_LEAST_CHANCE = 0.05  # in a game of one round
_LEAST_WORTH = 60  # of points in a match: 3, in most
_CONFIDENCE = 3


class Advice(NamedTuple):
    move: Move
    chance: float  # of winning the round; a tie counts half
    reason: Phrase  # a clause: lower case, with no full stop


class Verdict(NamedTuple):
    chance: float  # with best play, from what could be known
    better: Move | None = None  # only after a real mistake, as are the rest
    loss: float = 0.0  # the chance given away
    points_lost: float = 0.0
    reason: Phrase | None = None  # for the better move


def advise(view: AnyView, names: Sequence[str]) -> Iterator[Advice]:
    """The expert's move, better and better, in small steps. `names` has one for each seat."""
    require_turn(view)
    advice = Advice(view.legal_moves[0], 0.5, phrase("the rules allow it"))
    yield advice
    ahead = lookahead_for(view, randomness(_SEED, view))
    for _ in ahead.prepare():
        yield advice
    leader = None
    for best in race(ahead):
        if best is not leader:
            leader, reason = best, explain(ahead, best.move, view.legal_moves, names)
        yield Advice(best.move, best.chance, reason)
    for _ in _fill_up(ahead, [best], _DEALS_FOR_A_CHANCE):
        yield Advice(best.move, best.chance, reason)
    yield Advice(best.move, best.chance, reason)


def judge(view: AnyView, played: Move, names: Sequence[str]) -> Iterator[Verdict | None]:
    """None while it works, and last the verdict on the move made from this View."""
    require_turn(view)
    yield None
    ahead = lookahead_for(view, randomness(_SEED, view))
    yield from ahead.prepare()
    made = next((t for t in ahead.candidates() if t.move == played), None)
    if made is None:
        raise IllegalMoveError(phrase("{move} is not one of the legal moves", move=str(played)))
    for best in race(ahead):  # noqa: B007
        yield None
    if best.choice == made.choice:
        yield from _fill_up(ahead, [best], _DEALS_FOR_A_CHANCE)
        yield Verdict(best.chance)
        return
    # The race's winner owes something to luck, so the two meet again in fresh deals.
    best = Trials(best.move, best.choice)
    yield from _fill_up(ahead, [best, made], _DEALS_FOR_A_VERDICT)
    gap, error = difference(best, made)
    loss, points_lost = best.chance - made.chance, best.points - made.points
    worth = points_lost * point_worth(view.rules)
    matters = worth >= _LEAST_WORTH if view.rules.target else loss >= _LEAST_CHANCE
    if matters and gap > _CONFIDENCE * error:
        reason = explain(ahead, best.move, [played], names)
        yield Verdict(best.chance, best.move, max(0.0, loss), max(0.0, points_lost), reason)
    else:
        yield Verdict(max(best.chance, made.chance))


def _fill_up(ahead: Lookahead, moves: Sequence[Trials], deals: int) -> Iterator[None]:
    """Try the moves until they have had so many deals, or another budget is spent."""
    limit = ahead.work + ahead.budget
    while len(moves[0].values) < deals and ahead.work < limit:
        yield from ahead.try_out(moves)
