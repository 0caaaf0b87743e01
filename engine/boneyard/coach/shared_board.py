"""What a move has that its rivals lack, where every seat has the same places to play."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.shared_board import SharedBoardLookahead
from boneyard.coach import chain
from boneyard.coach.clauses import Clause, excels, sheds
from boneyard.coach.wording import WORDING
from boneyard.core.drawing import Moment
from boneyard.core.moves import Action, Move
from boneyard.core.phrases import Phrase, counted, phrase
from boneyard.core.scoring import Award
from boneyard.core.tiles import Tile, is_uniform, pips, spell
from boneyard.core.view import AnyView
from boneyard.games.chain.board import Join

_TELLING_PIPS = 3


class _Facts(NamedTuple):
    """What a move does. A draw or a pass leaves the board as it is."""

    points: int  # paid at once
    held: int  # paid only with a win
    uniform: bool
    pips: int
    own: int  # the mask of the player's other tiles that then fit
    unseen: int  # how many unseen ones do
    replies: int  # how many of those the next seat may hold


def clauses(
    ahead: SharedBoardLookahead, move: Any, rivals: Sequence[Move], names: Sequence[str]
) -> Iterator[Clause]:
    """The possible reasons for the move, the strongest first."""
    view, words = ahead.view, WORDING[ahead.view.rules.shape]
    if isinstance(move, Action):
        yield True, phrase("it opens no new place for anyone else")
        return
    facts, others = _facts(ahead, move), [_facts(ahead, rival) for rival in rivals]
    best_by, name = partial(excels, facts, others), names[view.rules.next_seat(view.seat)]
    joins = [rival for rival in rivals if isinstance(rival, Join)]
    yield best_by(lambda f: f.points), phrase("it scores {points}", points=facts.points)
    if not facts.unseen and best_by(lambda f: -f.unseen):
        is_block = joins and not facts.own
        yield True, _block(view, move, name) if is_block else phrase("it shuts everyone else out")
    stuck = phrase("{name} can then have nothing that fits", name=name)
    yield not facts.replies and best_by(lambda f: -f.replies), stuck
    if joins:
        yield from chain.about_others(view, move, joins, names)
    yield best_by(lambda f: f.uniform), words.sheds_uniform
    if joins:
        yield from chain.about_the_hand(view, move, joins)
    if gained := next(filter(None, (facts.own & ~other.own for other in others)), 0):
        tile = spell(min(bits_of(view.rules.tiles).tiles(gained)))
        room = phrase("it leaves a place for your {tile}", tile=tile)
        yield best_by(lambda f: f.own.bit_count()), room
    yield best_by(lambda f: -f.replies), phrase("it is harder for {name} to follow", name=name)
    yield best_by(lambda f: f.held), phrase("it earns {points} more if you win", points=facts.held)
    is_heavier = any(facts.pips - other.pips >= _TELLING_PIPS for other in others)
    yield bool(view.rules.block) and is_heavier and best_by(lambda f: f.pips), sheds(facts.pips)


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
    awards: list[Award] = []
    tile: Tile = ()
    if not isinstance(move, Action):
        awards, tile = view.awards_for(move), move.tile
        position, hand = position.after(ahead.model.place(view.board, move)), hand ^ bits[tile]
    may_hold = ahead.belief.hands[view.rules.next_seat(view.seat)].may_hold
    return _Facts(
        points=sum(award.points for award in awards if not award.held),
        held=sum(award.points for award in awards if award.held),
        uniform=bool(tile) and is_uniform(tile),
        pips=sum(tile),
        own=hand & position.fits,
        unseen=(ahead.belief.unseen & position.fits).bit_count(),
        replies=(may_hold & position.fits).bit_count(),
    )
