"""A second opinion on a position, which shares no code with the expert: only the plain rules.

It lists the ways in which the hidden tiles may lie, going by the draws and passes alone. If they
are few, and nothing is left to draw, each is solved exactly with all hands open. Otherwise a
sample of them is played out by a simple rule of thumb.
"""

from dataclasses import replace
from itertools import combinations, islice
from math import inf
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from boneyard.core.drawing import Moment
from boneyard.core.moves import Action
from boneyard.core.tiles import is_uniform, opening_rank

MOST_DEALS, MOST_TILES = 400, 11  # to be exact
SAMPLES = 60, 150, 300
PATIENCE = 200_000


class Opinion(NamedTuple):
    move: object
    is_exact: bool


def clear_lead(rules):
    """Of a puzzle's answer: in chance, or in points, which some games have few of."""
    if not rules.is_for_points:
        return 0.15
    return 6 if rules.goal.counts_rounds or rules.target > 12 else 0.4


def second_search(played, patience=PATIENCE):
    """The move that is ahead by half of a clear lead, and beyond doubt, if there is one."""
    view, least = played.view(played.turn), clear_lead(played.rules) / 2
    is_ending = (
        view.stock_size <= view.rules.drawing.frozen
        or Action.DRAW not in view.rules.drawing.actions
    )
    deals = (
        list(islice(every_deal(view), MOST_DEALS + 1))
        if is_ending and sum(view.hand_sizes) <= MOST_TILES
        else []
    )
    if 0 < len(deals) <= MOST_DEALS:
        rows = [
            [solved(dealt(played, view, hands).after(m), view.seat) for m in view.legal_moves]
            for hands in deals
        ]
        move, gaps = _leader(view, rows)
        return Opinion(move, True) if min(map(fmean, gaps)) >= least else None
    random, rows = Random(0), []
    deals = random_deals(view, random, patience)
    for samples in SAMPLES:
        for hands in islice(deals, samples - len(rows)):
            start = dealt(played, view, hands, random)
            rows.append([played_out(start.after(m), view.seat) for m in view.legal_moves])
        if len(rows) < samples:
            return None
        move, gaps = _leader(view, rows)
        if min(map(fmean, gaps)) < least / 2:
            return None
        if all(fmean(gap) >= max(least, 3 * stdev(gap) / samples**0.5) for gap in gaps):
            return Opinion(move, False)
    return None


def _leader(view, rows):
    """The best move, and by how much it beat each other in each deal."""
    columns = dict(zip(view.legal_moves, zip(*rows, strict=True), strict=True))
    best = columns.pop(move := max(columns, key=lambda move: sum(columns[move])))
    return move, [[a - b for a, b in zip(best, other, strict=True)] for other in columns.values()]


def worth(played, seat):
    rules, outcome = played.rules, played.outcome
    if rules.is_for_points:
        return rules.goal.sign * (outcome.points[seat] - outcome.points[rules.next_seat(seat)])
    return 0.5 if outcome.winner is None else float(outcome.winner == rules.side(seat))


def solved(played, seat, least=-inf, most=inf, worth=worth):
    """By alpha-beta."""
    if played.outcome:
        return worth(played, seat)
    is_ours = played.rules.side(played.turn) == played.rules.side(seat)
    for move in played.legal_moves:
        found = solved(played.after(move), seat, least, most, worth)
        least, most = (max(least, found), most) if is_ours else (least, min(most, found))
        if least >= most:
            break
    return least if is_ours else most


def played_out(played, seat):
    """Points first, then doubles, then the heaviest tile that leaves the seat another to play."""

    def merit(play):
        rules, hand = played.rules, played.hands[played.turn]
        board = rules.lay(played.board, play, played.turn)
        follows = rules.plays(board, [tile for tile in hand if tile != play.tile], played.turn)
        counting = getattr(rules, "counting", None)
        count = counting.total(board) if counting and not counting.held else 0
        points = count * (count % 5 == 0)
        if rules.name == "scored":
            points = sum(award.points for award in played.after(play).steps[-1].awards)
        return points, is_uniform(play.tile), bool(follows), sum(play.tile)

    while played.outcome is None:
        plays = [move for move in played.legal_moves if not isinstance(move, Action)]
        played = played.after(max(plays, key=merit) if plays[1:] else played.legal_moves[0])
    return worth(played, seat)


def dealt(played, view, hands, random=None):
    stock = [tile for tile in view.unseen if not any(tile in hand for hand in hands)]
    if random:
        random.shuffle(stock)
    return replace(played, hands=hands, stock=tuple(stock))


def slots(view, seat):
    """For each tile that the seat holds, those that it may be.

    A tile is known not to have fitted at any forced draw or pass while it was held. A tile that
    was laid is taken for the oldest that it may have been.
    """
    rules, first = view.rules, view.steps[0]
    pool = set(rules.tiles)
    if view.forced_opening:
        pool = {tile for tile in pool if opening_rank(tile) <= opening_rank(first.move.tile)}
    held = [set(pool) for _ in range(rules.hand_size)]
    for step in (step for step in view.steps if step.seat == seat):
        if not isinstance(step.move, Action):
            held.remove(min((may for may in held if step.move.tile in may), key=len))
            continue
        if rules.drawing.refusal(step.move, Moment(True, len(rules.tiles), step.draws)):
            fitting = {play.tile for play in rules.plays(step.board, rules.tiles, seat)}
            held = [may - fitting for may in held]
        held += [set(rules.tiles)] * (step.move is Action.DRAW)
    return sorted((may & set(view.unseen) for may in held), key=len)


def every_deal(view, seat=0, left=None):
    """Each as the hands, by seat."""
    left = view.unseen if left is None else left
    if seat == view.rules.players:
        yield ()
        return
    hands = [view.hand]
    if seat != view.seat:
        may = slots(view, seat)
        hands = (hand for hand in combinations(left, len(may)) if _fills(hand, may))
    for hand in hands:
        for rest in every_deal(view, seat + 1, [tile for tile in left if tile not in hand]):
            yield hand, *rest


def _fills(hand, may):
    """Each slot allows all that the one before does, so it is enough to count."""
    return all(sum(tile in slot for tile in hand) > n for n, slot in enumerate(may))


def random_deals(view, random, patience=PATIENCE):
    others = {seat: slots(view, seat) for seat in range(view.rules.players) if seat != view.seat}
    for _ in range(patience):
        tiles, hands = random.sample(view.unseen, len(view.unseen)), {view.seat: view.hand}
        if len(others) == 1:  # with one hand, no choice narrows another's
            [(seat, may)] = others.items()
            hands[seat] = tuple(
                tiles.pop(next(n for n, t in enumerate(tiles) if t in slot)) for slot in may
            )
        else:
            hands |= {seat: tuple(tiles.pop() for _ in may) for seat, may in others.items()}
        if all(_fills(hands[seat], may) for seat, may in others.items()):
            yield tuple(hands[seat] for seat in range(view.rules.players))
