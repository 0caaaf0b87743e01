"""The faults that a move can have in any game, found by asking its rules."""

from collections.abc import Iterator, Sequence

from boneyard.bots.reasons.clauses import TELLING_PIPS, Clause, paid_at_once
from boneyard.bots.reasons.faults.sequel import Sequel
from boneyard.core.moves import Action
from boneyard.core.phrases import counted, phrase
from boneyard.core.tiles import is_uniform, pips, spell


def plain_losses(made: Sequel, better: Sequel, names: Sequence[str]) -> Iterator[Clause]:
    """What a player would see at once."""
    view, name = made.view, names[made.turn]
    yield isinstance(made.move, Action), phrase("it lays nothing, though you have a play")
    points = paid_at_once(view, made.move)
    words = phrase("it scores only {points}", points=points)
    yield points < paid_at_once(view, better.move), words if points else phrase("it misses a score")
    if _same_seat_follows(made, better):
        is_let_in = bool(made.plays(made.turn)) and not better.plays(made.turn)
        is_last = view.hand_sizes[made.turn] == 1
        yield is_let_in and is_last, phrase("{name} may then go out", name=name)
        points, tile = made.best_reply()
        words = phrase("{name} may hold {tile}, which then scores {points}", name=name)
        yield points > better.best_reply()[0], words.given(tile=spell(tile), points=points)


def lesser_losses(made: Sequel, better: Sequel, names: Sequence[str]) -> Iterator[Clause]:
    view, rules, name = made.view, made.view.rules, names[made.turn]
    is_followed = _same_seat_follows(made, better)
    theirs, fewer = made.fitting(made.turn), better.fitting(made.turn)
    words = phrase("it misses a chance to leave {name} stuck", name=name)
    yield is_followed and bool(theirs) and not fewer, words
    own, more = made.fitting(view.seat), better.fitting(view.seat)
    yield bool(more) and not own, phrase("nothing else in your hand then fits")
    if stranded := (more & made.hand) - own:
        words = phrase("it leaves no place for your {tile}", tile=spell(min(stranded)))
        yield len(own) < len(more), words
    is_easier = is_followed and len(theirs) > len(fewer) and better.may_be_stuck(made.turn)
    yield is_easier, phrase("it makes it easier for {name} to follow", name=name)
    if rules.teams:
        partner = rules.next_seat(made.turn)
        is_harder = len(made.fitting(partner)) < len(better.fitting(partner))
        yield is_harder, phrase("it leaves your partner less to follow with")
    is_awkward = sum(map(is_uniform, made.hand)) > sum(map(is_uniform, better.hand))
    yield is_awkward, phrase("it keeps what will be harder to play later")
    is_heavier = pips(made.hand) - pips(better.hand) >= TELLING_PIPS
    heavy = counted(
        "it leaves you holding {count} pip, which is more than need be",
        "it leaves you holding {count} pips, which is more than need be",
    )
    pips_count = rules.block is not None and rules.block.has_winner
    yield pips_count and is_heavier, heavy.given(count=pips(made.hand))


def _same_seat_follows(made: Sequel, better: Sequel) -> bool:
    """Nobody follows a move that goes out."""
    return bool(made.hand) and made.turn == better.turn != made.view.seat
