"""Puts into words what a move has that its rivals lack. Every clause is a fact of the View."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from boneyard.bots.lookahead import Lookahead
from boneyard.bots.masks import bits_of
from boneyard.core.moves import Action, Move, Play
from boneyard.core.scoring import Award
from boneyard.core.tiles import Tile, is_uniform
from boneyard.games.chain.board import Chain

_SUITS = ("blank", "one", "two", "three", "four", "five", "six")
_SUIT_PLURALS = ("blanks", "ones", "twos", "threes", "fours", "fives", "sixes")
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


def explain(ahead: Lookahead, move: Move, rivals: Sequence[Move], names: Sequence[str]) -> str:
    view, noun = ahead.view, ahead.view.rules.noun
    if not isinstance(move, Action) and len(view.hand) == 1:
        return f"it is your last {noun}"
    if all(isinstance(legal, Action) for legal in view.legal_moves):
        return f"no {noun} in your hand fits"
    if len(view.legal_moves) == 1:
        return "it is the only legal move"
    facts = _facts(ahead, move)
    others = [_facts(ahead, rival) for rival in rivals[:_MOST_RIVALS] if rival != move]

    def excels(measure: Callable[[_Facts], int]) -> bool:
        measures = list(map(measure, others))
        return bool(measures) and min(measures) < measure(facts) >= max(measures)

    following = (view.seat + 1) % view.rules.players
    stuck = f"the play so far shows that {names[following]} then has no {noun} that fits"
    nobody = f"nobody else can then have a {noun} that fits"
    uniform = "double" if len(view.hand[0]) == 2 else "triple"
    fewest = f"{_count(facts.unseen, noun)} that you have not seen"
    clauses = [
        (excels(lambda f: f.points), f"it scores {facts.points}"),
        (not facts.unseen and excels(lambda f: -f.unseen), nobody),
        (not facts.replies and excels(lambda f: -f.replies), stuck),
        (True, _weak_suit(ahead, move, rivals, following, names[following])),
        (excels(lambda f: f.uniform), f"it sheds a {uniform}, which matches only one number"),
        (excels(lambda f: f.own), f"it leaves room for {facts.own} of your {noun}s"),
        (excels(lambda f: -f.unseen), f"it leaves room for only {fewest}"),
        (excels(lambda f: f.held), f"it earns {facts.held} more if you win"),
        (
            bool(view.rules.blocks) and excels(lambda f: f.pips),
            f"it sheds {_count(facts.pips, 'pip')}",
        ),
    ]
    if isinstance(move, Action):
        clauses = [(True, "it opens no new place for anyone else")]
    fallback = "it did best when played out in deals that fit what you have seen"
    return next((clause for holds, clause in clauses if holds and clause), fallback)


def _facts(ahead: Lookahead, move: Move) -> _Facts:
    view, bits = ahead.view, bits_of(ahead.view.rules.tiles)
    position, hand = ahead.start.position, bits.mask(view.hand)
    awards: list[Award] = []
    tile: Tile = ()
    if not isinstance(move, Action):
        awards, tile = view.rules.awards(view.board, move, view.seat), move.tile
        position, hand = position.after(ahead.model.place(view.board, move)), hand ^ bits[tile]
    may_hold = ahead.belief.hands[(view.seat + 1) % view.rules.players].may_hold
    return _Facts(
        points=sum(award.points for award in awards if not award.held),
        held=sum(award.points for award in awards if award.held),
        uniform=bool(tile) and is_uniform(tile),
        pips=sum(tile),
        own=(hand & position.fits).bit_count(),
        unseen=(ahead.belief.unseen & position.fits).bit_count(),
        replies=(may_hold & position.fits).bit_count(),
    )


def _weak_suit(ahead: Lookahead, move: Move, rivals: Sequence[Move], seat: int, name: str) -> str:
    """An end that the move leaves and some rival does not, of a number that the seat lacks."""
    view = ahead.view
    if not isinstance(view.board, Chain) or isinstance(move, Action):
        return ""

    def ends(play: Play) -> set[int]:
        return {end.number for end in view.rules.lay(view.board, play).ends}

    left_anyway = set.intersection(
        ends(move), *(ends(rival) for rival in rivals if not isinstance(rival, Action))
    )
    may_hold = bits_of(view.rules.tiles).tiles(ahead.belief.hands[seat].may_hold)
    for number in sorted(ends(move) - left_anyway):
        if not any(number in bone for bone in may_hold):
            lacks = f"the play so far shows that {name} holds no {_SUIT_PLURALS[number]}"
            return f"it leaves a {_SUITS[number]}, and {lacks}"
    return ""


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
