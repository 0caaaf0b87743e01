"""What a play does for the suits of a chain, in the words that players have for it."""

from collections.abc import Iterator, Sequence

from boneyard.coach.clauses import Clause, excels
from boneyard.core.moves import Action
from boneyard.core.phrases import counted, phrase
from boneyard.games.chain.board import Join
from boneyard.games.chain.rules import ChainView
from boneyard.games.chain.voids import voids

SUITS = (
    *(phrase("blanks"), phrase("ones"), phrase("twos"), phrase("threes"), phrase("fours")),
    *(phrase("fives"), phrase("sixes"), phrase("sevens"), phrase("eights"), phrase("nines")),
    *(phrase("tens"), phrase("elevens"), phrase("twelves")),
)
_STRONG = 2  # so many bones left in hand make a suit strong


def about_others(
    view: ChainView, move: Join, rivals: Sequence[Join], names: Sequence[str]
) -> Iterator[Clause]:
    """Clauses about the suits that the move leaves open and some rival closes, or the reverse."""
    rules, after = view.rules, _ends_after(view, move)
    others = [_ends_after(view, rival) for rival in rivals]
    left = sorted(n for n in after if any(n not in ends for ends in others))
    closed = move.inner not in after and any(move.inner in ends for ends in others)
    seats = [(view.seat + step) % rules.players for step in range(1, rules.players)]
    partners = [seat for seat in seats if rules.side(seat) == rules.side(view.seat)]
    opponents = [seat for seat in seats if seat not in partners]
    for seat in opponents:
        for number in filter(voids(view, seat).__contains__, left):
            words = phrase("it leaves {suit}, which {name} had to draw on")
            if _passed_on(view, seat, number):
                words = phrase("it leaves {suit}, which {name} passed on")
            yield True, words.given(suit=SUITS[number], name=names[seat])
    for seat in partners:
        lacking = voids(view, seat)
        for number in left:
            is_theirs = number in _opened_by(view, seat) and number not in lacking
            yield is_theirs, phrase("it keeps your partner’s {suit} open", suit=SUITS[number])
        words = phrase("it covers the {suit}, which your partner lacks", suit=SUITS[move.inner])
        yield closed and move.inner in lacking, words
    for seat in opponents if partners else ():
        is_theirs = move.inner in _opened_by(view, seat) and move.inner not in voids(view, seat)
        words = phrase("it shuts off the {suit} that {name} opened", name=names[seat])
        yield closed and is_theirs, words.given(suit=SUITS[move.inner])
    for number in left:
        is_own = _kept(view, move, number) and not any(number in bone for bone in view.unseen)
        yield bool(is_own), phrase("only you can play on the {suit}", suit=SUITS[number])


def about_the_hand(view: ChainView, move: Join, rivals: Sequence[Join]) -> Iterator[Clause]:
    def more(play: Join) -> int:
        return _kept(view, play, play.outer)

    def answers_every_end(play: Join) -> bool:
        return all(_kept(view, play, number) for number in _ends_after(view, play))

    def numbers_kept(play: Join) -> int:
        return len({number for bone in view.hand if bone != play.tile for number in bone})

    strong = counted(
        "it leaves {suit}, and you hold {count} more", "it leaves {suit}, and you hold {count} more"
    )
    is_strong = more(move) >= _STRONG and excels(move, rivals, more)
    yield is_strong, strong.given(suit=SUITS[move.outer], count=more(move))
    yield excels(move, rivals, answers_every_end), phrase("you can then follow at every end")
    yield excels(move, rivals, numbers_kept), phrase("it keeps more suits in your hand")


def _ends_after(view: ChainView, play: Join) -> set[int]:
    return {end.number for end in view.board.joined(play).ends}


def _kept(view: ChainView, play: Join, number: int) -> int:
    """How many bones of that suit are still in hand after the play."""
    return sum(number in bone for bone in view.hand if bone != play.tile)


def _opened_by(view: ChainView, seat: int) -> set[int]:
    """The suits that its plays have left showing."""
    plays = ((s.move, s is view.steps[0]) for s in view.steps if s.seat == seat)
    laid = ((play, is_first) for play, is_first in plays if isinstance(play, Join))
    return {
        number for play, is_first in laid for number in (play.tile if is_first else [play.outer])
    }


def _passed_on(view: ChainView, seat: int, number: int) -> bool:
    passes = (step for step in view.steps if step.seat == seat and step.move is Action.PASS)
    return any(step.board.showing(number) for step in passes)
