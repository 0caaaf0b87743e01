"""What a play does for the suits of a chain, in the words that players have for it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from boneyard.bots.models.masks import bits_of
from boneyard.bots.reasons.clauses import Clause, excels
from boneyard.bots.reasons.holdings import Holdings
from boneyard.core.moves import Action, Occasion
from boneyard.core.phrases import counted, phrase
from boneyard.core.tiles import Tile
from boneyard.games.chain.board import Chain, Join
from boneyard.games.chain.rules import ChainRules, ChainView
from boneyard.games.chain.voids import voids

SUITS = (
    *(phrase("blanks"), phrase("ones"), phrase("twos"), phrase("threes"), phrase("fours")),
    *(phrase("fives"), phrase("sixes"), phrase("sevens"), phrase("eights"), phrase("nines")),
    *(phrase("tens"), phrase("elevens"), phrase("twelves")),
)
_STRONG = 2  # so many bones left in hand make a suit strong


def about_others(
    view: ChainView, holdings: Holdings, move: Join, rivals: Sequence[Join], names: Sequence[str]
) -> Iterator[Clause]:
    """Clauses about the suits that the move leaves open and some rival closes, or the reverse."""
    rules, after = view.rules, _ends_after(view, move)
    others = [_ends_after(view, rival) for rival in rivals]
    left = sorted(n for n in after if any(n not in ends for ends in others))
    covered = move.inner
    seats = [(view.seat + step) % rules.players for step in range(1, rules.players)]
    partners = [seat for seat in seats if rules.side(seat) == rules.side(view.seat)]
    opponents = [seat for seat in seats if seat not in partners]
    may_hold = {seat: bits_of(rules.tiles).tiles(holdings.may_hold(seat)) for seat in seats}

    def answers(seat: int, ends: set[int]) -> int:
        return _fitting(may_hold[seat], ends)

    def serves(seat: int, number: int) -> bool:
        """It helps a partner or hinders an opponent, beside a rival that differs in that suit."""
        sign = 1 if seat in partners else -1
        unlike = (ends for ends in others if (number in ends) != (number in after))
        return any(sign * (answers(seat, after) - answers(seat, ends)) > 0 for ends in unlike)

    def is_suit_of(seat: int, number: int) -> bool:
        return number in opened_by(view, seat) and answers(seat, {number}) > 0

    for seat in opponents:
        for number in filter(voids(view, seat).__contains__, left):
            words = phrase("it leaves {suit}, which {name} had to draw on")
            if _passed_on(view, seat, number):
                words = phrase("it leaves {suit}, which {name} passed on")
            yield serves(seat, number), words.given(suit=SUITS[number], name=names[seat])
    for seat in partners:
        for number in left:
            words = phrase("it leaves {suit}, which your partner opened and may still hold")
            yield is_suit_of(seat, number) and serves(seat, number), words.given(suit=SUITS[number])
        is_lacked = covered not in after and covered in voids(view, seat)
        words = phrase("it covers the {suit}, which your partner lacks", suit=SUITS[covered])
        yield is_lacked and serves(seat, covered), words
    for seat in opponents if partners else ():
        is_shut = covered not in after and is_suit_of(seat, covered) and serves(seat, covered)
        words = phrase("it shuts off the {suit}, which {name} opened and may still hold")
        yield is_shut, words.given(suit=SUITS[covered], name=names[seat])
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


def about_replies(
    view: ChainView, holdings: Holdings, move: Join, rivals: Sequence[Join], names: Sequence[str]
) -> Iterator[Clause]:
    """Clauses about what the next seat, and then a partner, could do with what they may hold."""
    rules, bits = view.rules, bits_of(view.rules.tiles)
    following = rules.next_seat(view.seat)
    theirs, name = bits.tiles(holdings.may_hold(following)), names[following]

    def replies(play: Join) -> list[tuple[Chain, Join]]:
        board = view.board.joined(play)
        return [(board, reply) for reply in rules.plays(board, theirs, following)]

    def is_safe(play: Join) -> bool:
        occasion = Occasion(following, view.hand_sizes[following], ())
        awards = (award for each in replies(play) for award in rules.awards(*each, occasion))
        return all(award.held for award in awards)

    def traps(play: Join) -> int:
        hand = [bone for bone in view.hand if bone != play.tile]
        boards = ((board.joined(reply), reply) for board, reply in replies(play))
        return len({reply.tile for then, reply in boards if not rules.plays(then, hand, view.seat)})

    def goes_on(play: Join) -> bool:
        held = (bone for bone in (*view.hand, *view.unseen) if bone != play.tile)
        return _fitting(held, _ends_after(view, play)) > 0

    words = phrase("no bone that {name} may hold then scores", name=name)
    yield bool(cast(ChainRules, rules).counting.sums) and excels(move, rivals, is_safe), words
    words = phrase("there are then fewer bones with which {name} could leave you stuck", name=name)
    yield rules.players == 2 and excels(move, rivals, lambda play: -traps(play)), words
    is_all_dealt = not view.stock_size  # or else what fits may be out of play
    yield is_all_dealt and excels(move, rivals, goes_on), phrase("it does not block the round")
    if rules.teams:
        bones = bits.tiles(holdings.may_hold(rules.next_seat(following)))

        def openings(play: Join) -> int:
            return _fitting(bones, _ends_after(view, play))

        words = phrase("more of the bones that your partner may hold then fit")
        yield excels(move, rivals, openings), words


def _fitting(bones: Iterable[Tile], ends: set[int]) -> int:
    return sum(not ends.isdisjoint(bone) for bone in bones)


def _ends_after(view: ChainView, play: Join) -> set[int]:
    return {end.number for end in view.board.joined(play).ends}


def _kept(view: ChainView, play: Join, number: int) -> int:
    """How many bones of that suit are still in hand after the play."""
    return sum(number in bone for bone in view.hand if bone != play.tile)


def opened_by(view: ChainView, seat: int) -> set[int]:
    """The suits that its plays have brought to an end of the chain. A later double brings none."""
    opened: set[int] = set()
    for step in view.steps:
        if step.seat == seat and isinstance(play := step.move, Join):
            opened |= set(play.tile) - ({play.inner} if step.board.first else set())
    return opened


def _passed_on(view: ChainView, seat: int, number: int) -> bool:
    passes = (step for step in view.steps if step.seat == seat and step.move is Action.PASS)
    return any(step.board.showing(number) for step in passes)
