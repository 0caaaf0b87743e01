"""What each of the coach's reasons would make a player believe, by the plain rules alone.

A reason says that something is so, and that it speaks for the move: some rival lacks it. Nothing
here comes from the coach or from the search.
"""

from dataclasses import replace
from functools import cache, cached_property

from boneyard.core.moves import Action
from tests.bots.knowledge import Knowledge

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
SUITS = ["blanks", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines"]
MEANINGS = {}


class Position:
    """A round with a seat to move. Its methods tell how things stand after some move."""

    def __init__(self, played):
        self.played, self.rules, self.seat = played, played.rules, played.turn
        self.view = played.view(self.seat)
        self.following, self.partner = ((self.seat + n) % self.rules.players for n in (1, 2))
        self.others = [seat for seat in range(self.rules.players) if seat != self.seat]
        self.after, self.fitting, self.run = map(cache, (played.after, self._fitting, self._run))

    @cached_property
    def known(self):
        return Knowledge(self.view)

    def hand(self, move):
        return {tile for tile in self.view.hand if tile != getattr(move, "tile", None)}

    def ends(self, move):
        return {end.number for end in self.after(move).board.ends}

    def answers(self, move, seat):
        return self.fitting(move) & self.known.may_hold(seat)

    def held(self, move, suit):
        return sum(suit in bone for bone in self.hand(move))

    def may_hold(self, seat, suit):
        return any(suit in bone for bone in self.known.may_hold(seat))

    def is_opponent(self, seat):
        return self.rules.side(seat) != self.rules.side(self.seat)

    def opened(self, seat, suit):
        """One of its plays left more ends showing that suit."""

        def showing(board):
            return sum(end.number == suit for end in board.ends if end.halves)

        boards = [*(step.board for step in self.played.steps), self.played.board]
        steps = enumerate(self.played.steps)
        return any(s.seat == seat and showing(boards[n + 1]) > showing(s.board) for n, s in steps)

    def scored(self, move):
        return self.after(move).steps[-1].awards

    def covers(self, move):
        """The plays with which the seat can go on at once, after a double."""
        after = self.after(move)
        is_due = after.turn == self.seat and after.board.uncovered is not None
        return [play for play in after.legal_moves if is_due and not isinstance(play, Action)]

    def _fitting(self, move):
        tiles = [*self.view.unseen, *self.hand(move)]
        return {play.tile for play in self.rules.plays(self.after(move).board, tiles, self.seat)}

    def _run(self, move):
        """How many bones can follow on its own train, once a double elsewhere is covered."""
        hands = [self.hand(move)]
        if getattr(move, "train", None) != self.seat:
            hands = [self.hand(move) - {play.tile} for play in self.covers(move)] or hands
        return max(_trail(frozenset(hand), self.after(move).board.end(self.seat)) for hand in hands)


@cache
def _trail(bones, end):
    if (end, end) in bones:  # it is never wrong to lay a double at once
        return 1 + _trail(bones - {(end, end)}, end)
    return max((1 + _trail(bones - {b}, sum(b) - end) for b in bones if end in b), default=0)


def is_true(reason, position, move, rivals, meanings=MEANINGS):
    arguments = dict(reason.arguments)
    if "suit" in arguments:
        arguments["suit"] = SUITS.index(str(arguments["suit"]))
    if "name" in arguments:
        arguments["seat"] = NAMES.index(arguments.pop("name"))
    return bool(meanings[reason.code](position, move, rivals, **arguments))


def means(*sentences):
    def register(meaning):
        MEANINGS.update(dict.fromkeys(sentences, meaning))
        return meaning

    return register


def has_most(measure, move, rivals):
    return min(map(measure, rivals)) < measure(move) >= max(map(measure, rivals))


def hinders(at, move, rivals, seat):
    return any(len(at.answers(move, seat)) < len(at.answers(rival, seat)) for rival in rivals)


def helps(at, move, rivals, seat):
    return any(len(at.answers(move, seat)) > len(at.answers(rival, seat)) for rival in rivals)


def closing(at, move, rivals, suit):
    """The rivals that close a suit which the move leaves open."""
    return [rival for rival in rivals if suit in at.ends(move) - at.ends(rival)]


def leaving(at, move, rivals, suit):
    """The rivals that leave open a suit which the move covers."""
    was_open = any(end.number == suit for end in at.played.board.ends)
    return [rival for rival in rivals if was_open and suit in at.ends(rival) - at.ends(move)]


# Any game


@means("the rules allow it")
def is_legal(at, move, _rivals):
    return move in at.played.legal_moves


@means("it looks best in the long run")
def is_a_choice(at, move, _rivals):
    """That it looks best is the search's own opinion. There must be something to compare."""
    return set(at.played.legal_moves) > {move}


@means("it is the only legal move")
def is_forced(at, move, _rivals):
    return at.played.legal_moves == (move,)


@means("it is your last bone", "it is your last tile")
def goes_out(at, move, _rivals):
    outcome = at.after(move).outcome
    return outcome and (outcome.reason, outcome.winner) == ("out", at.rules.side(at.seat))


@means("it gets rid of {count} pip")
def sheds_pips(at, move, rivals, count):
    """And a lighter hand can change what the game is played for."""
    seats = range(at.rules.players)
    light, heavy = ([own if seat == at.seat else 20 for seat in seats] for own in (0, 99))
    winners = {at.rules.settle(pips, at.seat, is_out=False).winner for pips in (light, heavy)}
    is_heaviest = has_most(lambda m: -sum(map(sum, at.hand(m))), move, rivals)
    return sum(move.tile) == count and is_heaviest and len(winners) > 1


# A chain, or triangles


@means("no bone in your hand fits", "no tile in your hand fits")
def fits_nowhere(at, _move, _rivals):
    board, hand = at.played.board, at.view.hand
    if at.rules.name == "train":
        return not any(board.end(train) in bone for train in board.names for bone in hand)
    return not at.rules.plays(board, hand, at.seat)


@means("it scores {points}")
def scores(at, move, rivals, points):
    def paid(each):
        return sum(max(award.points, 0) for award in at.scored(each) if not award.held)

    return paid(move) == points and has_most(paid, move, rivals)


@means("it opens no new place for anyone else")
def opens_nothing(at, move, rivals):
    """The turn ends so, and each rival would let in a tile that another seat may hold."""
    after = at.after(move)
    is_the_same = after.board == at.played.board and after.turn != at.seat
    return is_the_same and all(
        any(at.answers(rival, seat) - at.fitting(move) for seat in at.others) for rival in rivals
    )


@means("it shuts everyone else out")
def shuts_out(at, move, rivals):
    own, unseen = at.fitting(move) & at.hand(move), set(at.view.unseen)
    return own and not at.fitting(move) & unseen and any(at.fitting(r) & unseen for r in rivals)


def until_blocked(at, move, rivals):
    """The seats and their moves from there on, if no tile can ever be laid again."""
    if at.fitting(move) or not any(map(at.fitting, rivals)):
        return []
    played = at.after(move)
    while played.outcome is None:
        [forced] = played.legal_moves
        played = played.after(forced)
    steps = played.steps[len(at.played.steps) + 1 :] if played.outcome.reason == "blocked" else []
    return [(step.seat, step.move) for step in steps]


@means("it blocks the round, and {name} must first draw")
def blocks_after_draws(at, move, rivals, seat):
    return until_blocked(at, move, rivals)[:1] == [(seat, Action.DRAW)]


@means("it blocks the round while you hold {count} pip")
def blocks(at, move, rivals, count):
    rest = {made for _seat, made in until_blocked(at, move, rivals)}
    return rest == {Action.PASS} and sum(map(sum, at.hand(move))) == count


@means("{name} can then have nothing that fits")
def leaves_stuck(at, move, rivals, seat):
    is_next = at.after(move).turn == seat
    return is_next and not at.answers(move, seat) and hinders(at, move, rivals, seat)


@means(
    "fewer of the bones that {name} may hold then fit",
    "fewer of the tiles that {name} may hold then fit",
)
def leaves_fewer(at, move, rivals, seat):
    """Which is no use, if one of them is sure to be in that hand."""
    is_fewest = has_most(lambda m: -len(at.answers(m, seat)), move, rivals)
    return at.after(move).turn == seat and is_fewest and at.known.may_lack(seat, at.fitting(move))


@means(
    "it gets rid of a double, the hardest kind to play",
    "it gets rid of a triple, the hardest kind to place",
)
def sheds_a_double(at, move, rivals):
    return has_most(lambda m: -sum(len(set(tile)) == 1 for tile in at.hand(m)), move, rivals)


@means("it leaves a place for your {tile}")
def leaves_a_place(at, move, rivals, tile):
    """After some rival, it would be in the hand with nowhere to go."""
    own = tuple(map(int, tile.split("-")))
    is_stranded = (own in at.hand(rival) - at.fitting(rival) for rival in rivals)
    return own in at.hand(move) & at.fitting(move) and any(is_stranded)


# A chain


def leaves_a_void(at, move, rivals, suit, seat, action):
    steps = (step for step in at.played.steps if (step.seat, step.move) == (seat, action))
    was_seen = any(end.number == suit for step in steps for end in step.board.ends)
    is_lacked = was_seen and at.is_opponent(seat) and not at.may_hold(seat, suit)
    return is_lacked and hinders(at, move, closing(at, move, rivals, suit), seat)


@means("it leaves {suit}, which {name} passed on")
def leaves_what_was_passed_on(at, move, rivals, suit, seat):
    return leaves_a_void(at, move, rivals, suit, seat, Action.PASS)


@means("it leaves {suit}, which {name} had to draw on")
def leaves_what_was_drawn_on(at, move, rivals, suit, seat):
    return leaves_a_void(at, move, rivals, suit, seat, Action.DRAW)


@means("it leaves {suit}, which your partner opened and may still hold")
def keeps_the_partners_suit(at, move, rivals, suit):
    is_theirs = at.opened(at.partner, suit) and at.may_hold(at.partner, suit)
    is_a_help = helps(at, move, closing(at, move, rivals, suit), at.partner)
    return not at.is_opponent(at.partner) and is_theirs and is_a_help


@means("it covers the {suit}, which your partner lacks")
def covers_the_partners_void(at, move, rivals, suit):
    is_a_help = helps(at, move, leaving(at, move, rivals, suit), at.partner)
    return not at.is_opponent(at.partner) and not at.may_hold(at.partner, suit) and is_a_help


@means("it shuts off the {suit}, which {name} opened and may still hold")
def shuts_off_an_opponents_suit(at, move, rivals, suit, seat):
    is_theirs = at.is_opponent(seat) and at.opened(seat, suit) and at.may_hold(seat, suit)
    return is_theirs and hinders(at, move, leaving(at, move, rivals, suit), seat)


@means("only you can play on the {suit}")
def leaves_a_private_end(at, move, rivals, suit):
    is_private = at.held(move, suit) and not any(suit in bone for bone in at.view.unseen)
    return is_private and closing(at, move, rivals, suit)


@means("it leaves {suit}, and you hold {count} more")
def leaves_a_strong_suit(at, move, rivals, suit, count):
    is_true = suit in at.ends(move) and at.held(move, suit) == count
    return is_true and any(at.held(rival, rival.outer) < count for rival in rivals)


@means("you can then follow at every end")
def answers_every_end(at, move, rivals):
    return has_most(lambda m: all(at.held(m, suit) for suit in at.ends(m)), move, rivals)


@means("it keeps more suits in your hand")
def keeps_suits(at, move, rivals):
    return has_most(lambda m: len(set().union(*at.hand(m))), move, rivals)


def after_each_reply(at, move, seat):
    """The round after each play that the next seat could make, with a bone that it may hold."""
    played = at.after(move)
    for bone in at.answers(move, seat):
        hands = list(played.hands)
        hands[seat] = hands[seat] if bone in hands[seat] else (bone, *hands[seat][1:])
        then = replace(played, hands=tuple(hands))
        plays = (play for play in then.legal_moves if getattr(play, "tile", None) == bone)
        yield from map(then.after, plays)


@means("no bone that {name} may hold then scores")
def leaves_no_score(at, move, rivals, seat):
    def is_safe(each):
        steps = (then.steps[-1] for then in after_each_reply(at, each, seat))
        return not any(award.points for step in steps for award in step.awards if not award.held)

    return at.after(move).turn == seat and has_most(is_safe, move, rivals)


@means("there are then fewer bones with which {name} could leave you stuck")
def leaves_fewer_traps(at, move, rivals, seat):
    def traps(each):
        return {
            then.moves[-1].tile
            for then in after_each_reply(at, each, seat)
            if not any(at.held(each, end.number) for end in then.board.ends)
        }

    return at.others == [seat] and has_most(lambda m: -len(traps(m)), move, rivals)


@means("it does not block the round")
def keeps_the_round_going(at, move, rivals):
    can_go_on = any(at.fitting(move).intersection(hand) for hand in at.after(move).hands)
    return can_go_on and not all(map(at.fitting, rivals))


@means("more of the bones that your partner may hold then fit")
def leaves_the_partner_more(at, move, rivals):
    is_most = has_most(lambda m: len(at.answers(m, at.partner)), move, rivals)
    return not at.is_opponent(at.partner) and is_most


# Chicken Foot


@means("it gets rid of the double blank, which counts {points}")
def sheds_the_blank(at, move, rivals, points):
    is_gone = has_most(lambda m: (0, 0) not in at.hand(m), move, rivals)
    return is_gone and at.rules.count([(0, 0)]) == points > 0


@means("no bone in your hand joins the double {number}")
def has_no_toe(at, _move, _rivals, number):
    plays = at.rules.plays(at.played.board, at.rules.tiles, at.seat)
    return {play.inner for play in plays} == {number} - set().union(*at.view.hand)


@means("you hold {count} toe for this double")
def holds_toes(at, move, rivals, count):
    def toes(each):
        return min(at.held(each, each.outer), 3) if each.inner == each.outer else 0

    return toes(move) == count and has_most(toes, move, rivals)


@means("{count} of your other bones then fits")
def leaves_most_to_play(at, move, rivals, count):
    def own(each):
        return len(at.fitting(each) & at.hand(each))

    return own(move) == count and has_most(own, move, rivals)


# Trains


@means("no bone in your hand covers the double")
def cannot_cover(at, _move, _rivals):
    double = next(s.move for s in at.played.steps[::-1] if not isinstance(s.move, Action))
    return double.inner == double.outer and not any(double.inner in bone for bone in at.view.hand)


@means("no bone in your hand fits a train that is open to you")
def fits_no_open_train(at, _move, _rivals):
    return not at.rules.plays(at.played.board, at.view.hand, at.seat)


@means("it takes the marker off your train")
def unmarks(at, move, rivals):
    """And the seat cannot be made to put it back within the same turn."""

    def is_off(each):
        after = at.after(each)
        is_at_risk = after.board.uncovered is not None and not at.covers(each)
        return at.seat not in after.board.marked and not is_at_risk

    return at.seat in at.played.board.marked and has_most(is_off, move, rivals)


@means("you can cover this double yourself")
def lays_two(at, move, rivals):
    return has_most(lambda m: bool(at.covers(m)), move, rivals)


def keeps_the_longest_train(at, move, rivals, count):
    def in_the_end(each):
        return len(at.after(each).board.trains[at.seat]) + at.run(each)

    return at.run(move) == count > 0 and has_most(in_the_end, move, rivals)


@means("{count} more of your bones can follow it on your train")
def starts_a_run(at, move, rivals, count):
    return move.train == at.seat and keeps_the_longest_train(at, move, rivals, count)


@means("it keeps {count} bone for your own train")
def keeps_a_run(at, move, rivals, count):
    return move.train != at.seat and keeps_the_longest_train(at, move, rivals, count)
