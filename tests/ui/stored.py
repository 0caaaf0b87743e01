"""Seeded games, and devices that have played them."""

from dataclasses import replace

from boneyard.core.deals import shuffled
from boneyard.core.match import Match
from boneyard.core.round import Round
from boneyard_web.backup.reading import read_backup
from boneyard_web.backup.writing import write_backup
from boneyard_web.belongings.merging import Merger
from boneyard_web.belongings.removal import remove_player
from boneyard_web.belongings.survey import survey_of
from boneyard_web.database.aside import ASIDES
from boneyard_web.database.pace import Pace
from boneyard_web.play.contest import GAMES, Contest, Seat, Terms, slug
from boneyard_web.play.events import Dealt, GivenUp
from boneyard_web.ports import Span
from boneyard_web.storage import history
from boneyard_web.storage.history import ROUNDS
from boneyard_web.storage.results import RESULTS
from boneyard_web.ui.names import GUEST, same
from tests.ui.fakes import FakeHost, played_out, started

AWKWARD = ["<b>Ann</b>", 'O\'Neil "Jo" \\ &amp;', "李雷", "مريم", "👩‍👩‍👧 Zoë", "a  b"]


def tab(storage=None):
    """A tab's saves, and its host."""
    app = started(FakeHost(storage))
    return app.saves, app.host


def run(saves, job):
    """The answer of a coroutine that uses these saves."""
    return saves._host.run(job)


def everything(saves, kind):
    """Every record of that kind, in order of key."""
    rows = run(saves, saves.store.read(span=Span(kind.key(""), by_key=True)))
    return saves.store.records(kind, rows)


def rounds_in(saves):
    """Everyone's finished rounds, newest first, with the names that the players have now."""
    rounds = sorted(everything(saves, ROUNDS), key=lambda each: -each.order)
    return [each._replace(seats=saves.roster.named(each.seats)) for each in rounds]


def results_in(saves, player=None):
    """Everyone's or one player's, oldest first, by name as `Contest.result` gives them."""
    results = (entry.result for entry in sorted(everything(saves, RESULTS)) if entry.result)
    named = [each._replace(player=saves.roster.name(each.player) or GUEST) for each in results]
    return [each for each in named if player is None or same(each.player, player)]


def set_aside_in(saves):
    return saves.store.all(ASIDES)


def backup(saves):
    [file] = run(saves, write_backup(saves._host, saves, Pace(saves._host.clock)))
    return bytes(file.content)


def surveyed(saves, data):
    """What Restore would ask and add. Raises BackupError."""
    pace = Pace(saves._host.clock)
    run(saves, saves.store.in_step())
    return run(saves, survey_of(saves, run(saves, read_backup(data, pace, 0.5)), pace, 1))


def restore(saves, data, **answers):
    """With the usual answer about each person who is not named. Gives the `Merger`."""
    merger = Merger(saves, survey := surveyed(saves, data))
    for person in survey.people:
        person.answer = answers.pop(person.player.name, person.answer)
    assert not answers
    run(saves, merger.merge(Pace(saves._host.clock)))
    return merger


def remove(saves, name):
    run(saves, remove_player(saves, name, Pace(saves._host.clock)))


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


def to_the_end(contest, seed=0):
    """The whole of its match, at random."""
    while not (contest := played_out(contest, seed)).is_over:
        contest = next_round(contest, seed := seed + 1)
    return contest


def at_round(number, game="block", **more):
    """A match that has come so far, a few moves into that round. Its earlier rounds are made up."""
    contest = played_out(dealt(1, game, **more), 1, moves=4)
    earlier = tuple((n % 7, 6 - n % 7) for n in range(number - 1))
    return altered(contest, match=replace(contest.match, target=2000, earlier=earlier))


def key_of(contest):
    return f"saved:{slug(contest.rules)}:{contest.id}"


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
    found = run(saves, history.find(saves.store, played, ""))
    return saves.roster.named(found.seats) if found else None
