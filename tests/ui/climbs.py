"""Whole matches, and players who have a record of them."""

from dataclasses import replace
from itertools import count

from boneyard_web.play.contest import GAMES, Conditions, Result
from boneyard_web.storage.order import take_order
from boneyard_web.storage.results import RESULTS, Entry
from boneyard_web.ui.names import GUEST
from tests.ui.fakes import played_out
from tests.ui.stored import altered, dealt, next_round


def rounds_of_a_match(game, verdict=None, *, target=None, rounds=1, assisted=False, **seating):
    """The end of each round of the first seeded match that ends so, and lasts that long."""
    for seed in count():
        contest = dealt(seed, game, **seating)
        match = replace(contest.match, target=target or contest.match.target)
        ends = [played_out(altered(contest, match=match, assisted=assisted), seed)]
        while not ends[-1].is_over:
            number = 100 * seed + len(ends)
            ends.append(played_out(next_round(ends[-1], number), number))
        result = ends[-1].result
        if len(ends) >= rounds and verdict in (None, result and result.verdict):
            return ends
    raise AssertionError


def summary_route(contest):
    return f"{contest.terms.game}=summary-{contest.id}"


def ended(verdict, level="medium", game="fives", **conditions):
    """A result at the usual table, but for the conditions that are given."""
    rules = GAMES[game]
    side = (level,) * (rules.players // rules.sides)
    usual = Conditions((side,), side[1:], rules.target)
    return Result("", game, level, verdict, 0, None, usual._replace(**conditions))


def book(saves, results, player=GUEST):
    with saves.store.together():
        for result in results:
            order, player_id = take_order(saves.store, saves.now()), saves.roster.id(player)
            saves.store.add(RESULTS, Entry(order, f"m{order}", result._replace(player=player_id)))
