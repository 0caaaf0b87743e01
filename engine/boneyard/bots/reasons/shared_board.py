"""What a move has that its rivals lack, where every seat has the same places to play."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from boneyard.bots.models.masks import bits_of
from boneyard.bots.reasons import chain
from boneyard.bots.reasons.clauses import TELLING_PIPS, Clause, excels, paid_at_once, sheds
from boneyard.bots.reasons.holdings import Holdings
from boneyard.bots.reasons.wording import WORDING
from boneyard.bots.search.shared_board import SharedBoardLookahead
from boneyard.core.drawing import Moment
from boneyard.core.moves import Action, Move
from boneyard.core.phrases import Phrase, counted, phrase
from boneyard.core.tiles import Tile, is_uniform, pips, spell
from boneyard.core.view import AnyView
from boneyard.games.chain.board import Join


class _Facts(NamedTuple):
    """What a move does. A draw or a pass leaves the board as it is."""

    points: int  # paid at once
    tile: Tile
    own: int  # the mask of the player's other tiles that then fit
    unseen: int  # and of the unseen ones


def why_stuck(view: AnyView) -> Phrase:
    return WORDING[view.rules.shape].nothing_fits


def clauses(
    ahead: SharedBoardLookahead,
    move: Any,
    rivals: Sequence[Any],
    names: Sequence[str],
    *,
    has_suits: bool = False,
) -> Iterator[Clause]:
    """The possible reasons for the move, the strongest first. Only a chain `has_suits`."""
    view, rules, words = ahead.view, ahead.view.rules, WORDING[ahead.view.rules.shape]
    bits, holdings = bits_of(rules.tiles), Holdings(view, ahead.belief)
    facts, others = _facts(ahead, move), [_facts(ahead, rival) for rival in rivals]
    if isinstance(move, Action):
        ends_turn = move is Action.PASS or rules.drawing.ends_turn
        may_hold = [holdings.may_hold(seat) & ~facts.unseen for seat in ahead.belief.hands]
        lets_in = all(any(other.unseen & tiles for tiles in may_hold) for other in others)
        yield ends_turn and lets_in, phrase("it opens no new place for anyone else")
        return
    best_by, following = partial(excels, facts, others), rules.next_seat(view.seat)
    yield best_by(lambda f: f.points), phrase("it scores {points}", points=facts.points)
    if len(view.hand) == 1:  # and so nothing else matters
        return
    name, theirs = names[following], holdings.may_hold(following)
    joins = [rival for rival in rivals if has_suits and not isinstance(rival, Action)]
    if not facts.unseen and any(other.unseen for other in others):
        yield bool(facts.own), phrase("it shuts everyone else out")
        yield bool(joins) and not facts.own, _block(view, move, name)
    hinders = best_by(lambda f: -(f.unseen & theirs).bit_count())
    stuck = phrase("{name} can then have nothing that fits", name=name)
    yield hinders and not facts.unseen & theirs, stuck
    if joins:
        yield from chain.about_others(view, holdings, move, joins, names)
    yield best_by(lambda f: bool(f.tile) and is_uniform(f.tile)), words.sheds_uniform
    if joins:
        yield from chain.about_the_hand(view, move, joins)
    # A tile that the rival lays has not lost its place by that.
    lost = (facts.own & ~other.own & ~bits.get(other.tile, 0) for other in others)
    if gained := next(filter(None, lost), 0):
        room = phrase("it leaves a place for your {tile}", tile=spell(min(bits.tiles(gained))))
        yield best_by(lambda f: f.own.bit_count()), room
    may_be_stuck = hinders and holdings.may_lack(following, facts.unseen)
    yield may_be_stuck, words.fewer_fit.given(name=name)
    if joins:
        yield from chain.about_replies(view, holdings, move, joins, names)
    is_heavier = any(sum(facts.tile) - sum(other.tile) >= TELLING_PIPS for other in others)
    pips_count = rules.block is not None and rules.block.has_winner
    yield pips_count and is_heavier and best_by(lambda f: sum(f.tile)), sheds(sum(facts.tile))


def _block(view: AnyView, move: Join, name: str) -> Phrase:
    if view.rules.drawing.why_not_pass(Moment(False, view.stock_size, 0)):
        return phrase("it blocks the round, and {name} must first draw", name=name)
    left = pips(view.hand) - sum(move.tile)
    return counted(
        "it blocks the round while you hold {count} pip",
        "it blocks the round while you hold {count} pips",
        count=left,
    )


def _facts(ahead: SharedBoardLookahead, move: Move) -> _Facts:
    view, bits = ahead.view, bits_of(ahead.view.rules.tiles)
    position, hand = ahead.start.position, bits.mask(view.hand)
    tile: Tile = ()
    if not isinstance(move, Action):
        tile = move.tile
        position, hand = position.after(ahead.model.place(view.board, move)), hand ^ bits[tile]
    own, unseen = hand & position.fits, ahead.belief.unseen & position.fits
    return _Facts(paid_at_once(view, move), tile, own, unseen)
