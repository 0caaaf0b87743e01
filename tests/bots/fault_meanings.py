"""What each fault that the coach finds would make a player believe, by the plain rules alone.

A fault says that something is so after the move, and that it need not have been.
"""

from dataclasses import replace

from boneyard.core.moves import Action
from boneyard.core.tiles import pips
from tests.bots import meanings
from tests.bots.meanings import closing, helps, hinders, leaving

FAULTS = {}


def means(sentence):
    return lambda meaning: FAULTS.setdefault(sentence, meaning)


def tile_of(text):
    return tuple(map(int, text.split("-")))


def paid(played):
    return sum(max(award.points, 0) for award in played.steps[-1].awards if not award.held)


def replies(at, move, seat):
    """The round after each play that the seat, whose turn it is, may then be able to make."""
    played = at.after(move)
    if played.turn is None:  # the move ended the round
        return
    assert played.turn == seat
    for tile in at.known.may_hold(seat):
        hands = list(played.hands)
        hands[seat] = (tile, *hands[seat][1:])
        then = replace(played, hands=tuple(hands))
        plays = {play for play in then.legal_moves if getattr(play, "tile", None) == tile}
        yield from map(then.after, plays)


def answers(at, move, seat):
    return {then.moves[-1].tile for then in replies(at, move, seat)}


def own_fitting(at, move):
    return at.fitting(move) & at.hand(move)


# Any game


@means("it lays nothing, though you have a play")
def lays_nothing(at, move, _better):
    return isinstance(move, Action) and not all(isinstance(m, Action) for m in at.view.legal_moves)


@means("it misses a score")
def scores_nothing(at, move, better):
    return 0 == paid(at.after(move)) < paid(at.after(better))


@means("it scores only {points}")
def scores_less(at, move, better, points):
    return 0 < points == paid(at.after(move)) < paid(at.after(better))


@means("{name} may then go out")
def lets_out(at, move, better, seat):
    def may_go_out(each):
        return any(then.ending == "out" for then in replies(at, each, seat))

    return may_go_out(move) and not may_go_out(better)


@means("{name} may hold {tile}, which then scores {points}")
def lets_score(at, move, better, seat, tile, points):
    scores = {(then.moves[-1].tile, paid(then)) for then in replies(at, move, seat)}
    is_needless = all(paid(then) < points for then in replies(at, better, seat))
    return (tile_of(tile), points) in scores and points > 0 and is_needless


@means("it misses a chance to leave {name} stuck")
def lets_in(at, move, better, seat):
    return answers(at, move, seat) and not answers(at, better, seat)


@means("nothing else in your hand then fits")
def leaves_nothing(at, move, better):
    return at.hand(move) and not own_fitting(at, move) and own_fitting(at, better)


@means("it leaves no place for your {tile}")
def strands(at, move, better, tile):
    return tile_of(tile) in (at.hand(move) - at.fitting(move)) & own_fitting(at, better)


@means("it makes it easier for {name} to follow")
def eases(at, move, better, seat):
    fewer = answers(at, better, seat)
    return len(answers(at, move, seat)) > len(fewer) and at.known.may_lack(seat, fewer)


@means("it leaves your partner less to follow with")
def leaves_the_partner_less(at, move, better):
    return not at.is_opponent(at.partner) and hinders(at, move, [better], at.partner)


@means("it keeps what will be harder to play later")
def keeps_a_double(at, move, better):
    return meanings.sheds_a_double(at, better, [move])


@means("it leaves you holding {count} pip, which is more than need be")
def keeps_pips(at, move, better, count):
    return pips(at.hand(move)) == count and meanings.sheds_pips(
        at, better, [move], sum(better.tile)
    )


# A chain


@means("it blocks the round while you hold {count} pip")
def blocks(at, move, better, count):
    return meanings.blocks(at, move, [better], count)


@means("it closes the {suit}, where only you could play")
def closes_a_private_end(at, move, better, suit):
    is_private = meanings.leaves_a_private_end(at, better, [move], suit)
    return is_private and leaving(at, move, [better], suit)


@means("it closes the {suit}, which your partner opened and may still hold")
def closes_the_partners_suit(at, move, better, suit):
    is_theirs = meanings.keeps_the_partners_suit(at, better, [move], suit)
    return is_theirs and leaving(at, move, [better], suit)


@means("it leaves {suit}, which your partner lacks")
def leaves_the_partners_void(at, move, better, suit):
    is_lacked = not at.is_opponent(at.partner) and not at.may_hold(at.partner, suit)
    return is_lacked and hinders(at, move, closing(at, move, [better], suit), at.partner)


@means("it closes the {suit}, which {name} lacks")
def closes_an_opponents_void(at, move, better, suit, seat):
    is_lacked = at.is_opponent(seat) and not at.may_hold(seat, suit)
    return is_lacked and helps(at, move, leaving(at, move, [better], suit), seat)


@means("it leaves {suit}, which {name} opened and may still hold")
def leaves_an_opponents_suit(at, move, better, suit, seat):
    is_theirs = at.is_opponent(seat) and at.opened(seat, suit) and at.may_hold(seat, suit)
    return is_theirs and helps(at, move, closing(at, move, [better], suit), seat)


@means("{name} may hold {tile}, which could then leave you stuck")
def sets_a_trap(at, move, better, seat, tile):
    def traps(each):
        return {
            then.moves[-1].tile
            for then in replies(at, each, seat)
            if not at.rules.plays(then.board, at.hand(each), at.seat)
        }

    is_needless = len(traps(move)) > len(traps(better))
    return at.others == [seat] and tile_of(tile) in traps(move) and is_needless


@means("it leaves {suit}, and you hold none")
def leaves_an_own_void(at, move, better, suit):
    is_needless = suit not in at.ends(better) or at.held(better, suit)
    return suit in at.ends(move) and not at.held(move, suit) and is_needless


@means("it leaves you no {suit}")
def spends_a_suit(at, move, better, suit):
    return at.held(better, suit) and not at.held(move, suit)


# Trains


@means("it leaves the marker on your train")
def stays_marked(at, move, better):
    return at.seat in at.after(move).board.marked and meanings.unmarks(at, better, [move])


@means("fewer of your bones can then go on your own train")
def shortens_the_train(at, move, better):
    def in_the_end(each):
        return len(at.after(each).board.trains[at.seat]) + at.run(each)

    return in_the_end(move) < in_the_end(better)
