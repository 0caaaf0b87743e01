"""Seeded games, and devices that have played them."""

from dataclasses import replace

from boneyard.match import Match
from boneyard.round import Round, shuffled
from boneyard_web.sitting import GAMES, Seat, Sitting, slug
from boneyard_web.storage.saves import Saves
from tests.ui.fakes import FakeHost, played_out

AWKWARD = ["<b>Ann</b>", 'O\'Neil "Jo" \\ &amp;', "李雷", "مريم", "👩‍👩‍👧 Zoë", "a  b"]


def tab(storage=None):
    """A tab's saves, and its host."""
    host = FakeHost(storage)
    return Saves(host), host


def dealt(seed=0, game="dominoes", name="", level="medium", seats=None):
    rules = GAMES[game]
    seats = seats or (Seat(name), *[Seat(level=level)] * (rules.players - 1))
    rules = rules.at_table(len(seats))
    match = Match((Round.dealt(rules, shuffled(rules, seed)),), rules.target)
    return replace(Sitting.of(match, seats), id=f"{game}-{seed}", salts=(f"{seed:032x}",))


def finished(seed=0, *how, **more):
    return played_out(dealt(seed, *how, **more), seed)


def next_round(sitting, seed):
    match = sitting.match.next_round(shuffled(sitting.rules, seed))
    return replace(sitting, match=match, salts=(f"{seed:032x}",))


def at_round(number, game="block", **more):
    """A match that has come so far, a few moves into that round. Its earlier rounds are made up."""
    sitting = played_out(dealt(1, game, **more), 1, moves=4)
    earlier = tuple((n % 7, 6 - n % 7) for n in range(number - 1))
    return replace(sitting, match=replace(sitting.match, target=2000, earlier=earlier))


def key_of(sitting):
    return f"boneyard:saved:{slug(sitting.rules)}:{sitting.id}"


def play(saves, host, seeds, *how, **more):
    """Finish a game for each seed, a minute apart, and give their results."""
    results = []
    for seed in seeds:
        sitting = finished(seed, *how, **more)
        host.advance(60_000)
        assert saves.save(sitting)
        results.append(sitting.result)
    return results


def total(results):
    return sum(result.hi_score_change for result in results)
