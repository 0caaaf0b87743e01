"""What a play does wrong by the suits of a chain."""

from collections.abc import Iterator, Sequence

from boneyard.bots.reasons.chain import SUITS, opened_by
from boneyard.bots.reasons.clauses import Clause
from boneyard.bots.reasons.faults.sequel import Sequel
from boneyard.core.drawing import Moment
from boneyard.core.phrases import counted, phrase
from boneyard.core.tiles import Tile, pips, spell


def about_suits(made: Sequel, better: Sequel, names: Sequence[str]) -> Iterator[Clause]:
    view, rules = made.view, made.view.rules
    blocks = counted(
        "it blocks the round while you hold {count} pip",
        "it blocks the round while you hold {count} pips",
    )
    is_block = _is_dead(made) and not _is_dead(better)
    must_draw = rules.drawing.why_not_pass(Moment(False, view.stock_size, 0))
    yield is_block and not must_draw, blocks.given(count=pips(made.hand))
    covered, left = made.move.inner, sorted(_ends(made) - _ends(better))
    is_closed = covered in _ends(better) - _ends(made)
    is_own = _holds(better, covered) and not any(covered in bone for bone in view.unseen)
    words = phrase("it closes the {suit}, where only you could play", suit=SUITS[covered])
    yield is_closed and is_own, words

    def may_hold(seat: int, number: int) -> bool:
        return any(number in bone for bone in made.may_hold(seat))

    def is_suit_of(seat: int, number: int) -> bool:
        return number in opened_by(view, seat) and may_hold(seat, number)

    for seat in ((view.seat + step) % rules.players for step in range(1, rules.players)):
        gain, name = len(made.fitting(seat)) - len(better.fitting(seat)), names[seat]
        if rules.side(seat) == rules.side(view.seat) and gain < 0:
            words = phrase("it closes the {suit}, which your partner opened and may still hold")
            yield is_closed and is_suit_of(seat, covered), words.given(suit=SUITS[covered])
            for number in left:
                words = phrase("it leaves {suit}, which your partner lacks", suit=SUITS[number])
                yield not may_hold(seat, number), words
        elif rules.side(seat) != rules.side(view.seat) and gain > 0:
            words = phrase("it closes the {suit}, which {name} lacks", suit=SUITS[covered])
            yield is_closed and not may_hold(seat, covered), words.given(name=name)
            for number in left:
                words = phrase("it leaves {suit}, which {name} opened and may still hold")
                yield is_suit_of(seat, number), words.given(suit=SUITS[number], name=name)


def about_the_hand(made: Sequel, better: Sequel, names: Sequence[str]) -> Iterator[Clause]:
    if made.view.rules.players == 2 and (traps := _traps(made)):
        words = phrase("{name} may hold {tile}, which could then leave you stuck")
        words = words.given(name=names[made.turn], tile=spell(min(traps)))
        yield len(traps) > len(_traps(better)), words
    unanswered, fewer = ({n for n in _ends(s) if not _holds(s, n)} for s in (made, better))
    for number in sorted(unanswered - fewer):
        words = phrase("it leaves {suit}, and you hold none", suit=SUITS[number])
        yield len(unanswered) > len(fewer), words
    kept, more = ({number for bone in each.hand for number in bone} for each in (made, better))
    for number in sorted(more - kept):
        yield len(kept) < len(more), phrase("it leaves you no {suit}", suit=SUITS[number])


def _ends(sequel: Sequel) -> set[int]:
    return {end.number for end in sequel.board.ends}


def _holds(sequel: Sequel, number: int) -> bool:
    return any(number in bone for bone in sequel.hand)


def _is_dead(sequel: Sequel) -> bool:
    return all(_ends(sequel).isdisjoint(bone) for bone in (*sequel.hand, *sequel.view.unseen))


def _traps(sequel: Sequel) -> set[Tile]:
    """The bones with which the next seat could leave the player nothing that fits."""
    boards = ((reply, sequel.board.joined(reply)) for reply in sequel.plays(sequel.turn))
    return {
        reply.tile for reply, then in boards if not any(_holds(sequel, e.number) for e in then.ends)
    }
