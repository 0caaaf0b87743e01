"""Puts into words what a move has that its rivals lack. Every clause is a fact of the View."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.lookahead import Lookahead
from boneyard.coach.wording import WORDING, weak_suit
from boneyard.core.moves import Action, Move, Play
from boneyard.core.phrases import Phrase, counted, phrase
from boneyard.core.scoring import Award
from boneyard.core.tiles import Tile, is_uniform
from boneyard.games.chain.board import Chain

_MOST_RIVALS = 12


class _Facts(NamedTuple):
    """What a move does. A draw or a pass leaves the board as it is."""

    points: int  # paid at once
    held: int
    uniform: bool
    pips: int
    own: int  # how many of the player's other tiles then fit
    unseen: int  # how many unseen ones do
    replies: int  # how many of those the next seat may hold


def explain(ahead: Lookahead, move: Move, rivals: Sequence[Move], names: Sequence[str]) -> Phrase:
    view, words = ahead.view, WORDING[ahead.view.rules.shape]
    if not isinstance(move, Action) and len(view.hand) == 1:
        return words.last_tile
    if all(isinstance(legal, Action) for legal in view.legal_moves):
        return words.nothing_fits
    if len(view.legal_moves) == 1:
        return phrase("it is the only legal move")
    if isinstance(move, Action):
        return phrase("it opens no new place for anyone else")
    facts = _facts(ahead, move)
    others = [_facts(ahead, rival) for rival in rivals[:_MOST_RIVALS] if rival != move]

    def excels(measure: Callable[[_Facts], int]) -> bool:
        measures = list(map(measure, others))
        return bool(measures) and min(measures) < measure(facts) >= max(measures)

    following = view.rules.next_seat(view.seat)
    stuck = words.stops_the_next.given(name=names[following])
    sheds = counted("it sheds {count} pip", "it sheds {count} pips", count=facts.pips)
    clauses = [
        (excels(lambda f: f.points), phrase("it scores {points}", points=facts.points)),
        (not facts.unseen and excels(lambda f: -f.unseen), words.stops_everyone),
        (not facts.replies and excels(lambda f: -f.replies), stuck),
        (True, _weak_suit(ahead, move, rivals, following, names[following])),
        (excels(lambda f: f.uniform), words.sheds_uniform),
        (excels(lambda f: f.own), words.room_for_own.given(count=facts.own)),
        (excels(lambda f: -f.unseen), words.room_for_unseen.given(count=facts.unseen)),
        (excels(lambda f: f.held), phrase("it earns {points} more if you win", points=facts.held)),
        (bool(view.rules.block) and excels(lambda f: f.pips), sheds),
    ]
    fallback = phrase("it did best when played out in deals that fit what you have seen")
    return next((clause for holds, clause in clauses if holds and clause), fallback)


def _facts(ahead: Lookahead, move: Move) -> _Facts:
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
    ahead: Lookahead, move: Play, rivals: Sequence[Move], seat: int, name: str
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
