"""What a move has that its rivals lack, where every seat has the same places to play."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.shared_board import SharedBoardLookahead
from boneyard.coach.clauses import Clause, excels, sheds
from boneyard.coach.wording import WORDING, weak_suit
from boneyard.core.moves import Action, Move, Play
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.scoring import Award
from boneyard.core.tiles import Tile, is_uniform
from boneyard.games.chain.board import Chain


class _Facts(NamedTuple):
    """What a move does. A draw or a pass leaves the board as it is."""

    points: int  # paid at once
    held: int
    uniform: bool
    pips: int
    own: int  # how many of the player's other tiles then fit
    unseen: int  # how many unseen ones do
    replies: int  # how many of those the next seat may hold


def clauses(
    ahead: SharedBoardLookahead, move: Move, rivals: Sequence[Move], names: Sequence[str]
) -> list[Clause]:
    view, words = ahead.view, WORDING[ahead.view.rules.shape]
    if isinstance(move, Action):
        return [(True, phrase("it opens no new place for anyone else"))]
    facts = _facts(ahead, move)
    best_by = partial(excels, facts, [_facts(ahead, rival) for rival in rivals])
    following = view.rules.next_seat(view.seat)
    stuck = words.stops_the_next.given(name=names[following])
    return [
        (best_by(lambda f: f.points), phrase("it scores {points}", points=facts.points)),
        (not facts.unseen and best_by(lambda f: -f.unseen), words.stops_everyone),
        (not facts.replies and best_by(lambda f: -f.replies), stuck),
        (True, _weak_suit(ahead, move, rivals, following, names[following])),
        (best_by(lambda f: f.uniform), words.sheds_uniform),
        (best_by(lambda f: f.own), words.room_for_own.given(count=facts.own)),
        (best_by(lambda f: -f.unseen), words.room_for_unseen.given(count=facts.unseen)),
        (best_by(lambda f: f.held), phrase("it earns {points} more if you win", points=facts.held)),
        (bool(view.rules.block) and best_by(lambda f: f.pips), sheds(facts.pips)),
    ]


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
        own=(hand & position.fits).bit_count(),
        unseen=(ahead.belief.unseen & position.fits).bit_count(),
        replies=(may_hold & position.fits).bit_count(),
    )


def _weak_suit(
    ahead: SharedBoardLookahead, move: Play, rivals: Sequence[Move], seat: int, name: str
) -> Phrase | None:
    """An end that the move leaves and some rival does not, of a number that the seat lacks."""
    view = ahead.view
    if not isinstance(view.board, Chain):
        return None

    def ends(play: Play) -> set[int]:
        return {end.number for end in view.rules.lay(view.board, play, view.seat).ends}

    left_anyway = set.intersection(
        ends(move), *(ends(rival) for rival in rivals if not isinstance(rival, Action))
    )
    may_hold = bits_of(view.rules.tiles).tiles(ahead.belief.hands[seat].may_hold)
    for number in sorted(ends(move) - left_anyway):
        if not any(number in bone for bone in may_hold):
            return weak_suit(number, name)
    return None
