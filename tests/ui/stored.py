"""Seeded games, and devices that have played them."""

from dataclasses import replace

from boneyard.core.deals import shuffled
from boneyard.core.match import Match
from boneyard.core.round import Round
from boneyard_web.play.contest import GAMES, Contest, Seat, Terms, slug
from boneyard_web.play.events import Dealt, GivenUp
from boneyard_web.storage import history
from boneyard_web.storage.saves import Saves
from tests.ui.fakes import FakeHost, played_out

AWKWARD = ["<b>Ann</b>", 'O\'Neil "Jo" \\ &amp;', "李雷", "مريم", "👩‍👩‍👧 Zoë", "a  b"]


def tab(storage=None):
    """A tab's saves, and its host."""
    host = FakeHost(storage)
    return Saves(host), host


def contest_at(match, seats, *, contest_id="", salt="", abandoned=False, **brought_forward):
    deal = Dealt.of(match, salt)._replace(**brought_forward)
    contest = Contest.of(Terms.of(match, seats, contest_id), deal, match.round)
    return contest.after(GivenUp()) if abandoned else contest


def altered(contest, **changes):
    """With a log made to fit. It takes `match`, `seats` and what `contest_at` does."""
    names = "match", "seats", "salt", "moved", "assisted", "abandoned"
    same = {name: getattr(contest, name) for name in names} | {"contest_id": contest.id}
    return contest_at(**same | changes)


def dealt(seed=0, game="dominoes", name="", level="medium", seats=None):
    rules = GAMES[game]
    seats = seats or (Seat(name), *[Seat(level=level)] * (rules.players - 1))
    rules = rules.at_table(len(seats))
    match = Match(Round.dealt(rules, shuffled(rules, seed)), rules.target)
    return contest_at(match, seats, contest_id=f"{game}-{seed}", salt=f"{seed:032x}")


def finished(seed=0, *how, **more):
    return played_out(dealt(seed, *how, **more), seed)


def next_round(contest, seed=0):
    match = contest.match.next_round(shuffled(contest.match.next_rules, seed))
    return altered(contest, match=match, salt=f"{seed:031x}f")


def at_round(number, game="block", **more):
    """A match that has come so far, a few moves into that round. Its earlier rounds are made up."""
    contest = played_out(dealt(1, game, **more), 1, moves=4)
    earlier = tuple((n % 7, 6 - n % 7) for n in range(number - 1))
    return altered(contest, match=replace(contest.match, target=2000, earlier=earlier))


def key_of(contest):
    return f"boneyard:saved:{slug(contest.rules)}:{contest.id}"


def play(saves, host, seeds, *how, **more):
    """Finish a game for each seed, a minute apart, and give their results."""
    results = []
    for seed in seeds:
        contest = finished(seed, *how, **more)
        host.advance(60_000)
        assert saves.shelf.save(contest)
        results.append(contest.result)
    return results


def total(results):
    return sum(result.hi_score_change for result in results)


def seats_of(saves, played):
    """Who last played this round, by their present names, as a review looks them up."""
    found = history.find(saves.store, played)
    return saves.roster.named(found[1].seats) if found else None
