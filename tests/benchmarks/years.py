"""Backups of a keen player's years of play, made up at random."""

import json
import random
from datetime import date, timedelta

from boneyard_web.backup.format import FORMAT, MARK
from boneyard_web.backup.reading import read_backup
from boneyard_web.daily.attempts import ATTEMPTS, Attempt, Ending
from boneyard_web.database.pace import Pace
from boneyard_web.friends import deeds
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.play.contest import GAMES, Result
from boneyard_web.storage.history import ROUNDS, Finished
from boneyard_web.storage.mistakes import MISTAKES, Mistake
from boneyard_web.storage.options import OPTIONS, Option
from boneyard_web.storage.players import PLAYERS, Player
from boneyard_web.storage.results import RESULTS, Entry
from boneyard_web.storage.rivals import MATCHES, Meeting, Versus
from boneyard_web.storage.skill import SKILL, Judged
from tests.ui.fakes import FakeHost
from tests.ui.party import dealt_party
from tests.ui.stored import finished

ANN = "a" * 16
LAST_MS, LAST_DAY = 1_790_000_000_000, date(2026, 9, 21)
THREE_YEARS_MS = 3 * 365 * 86_400_000
LEVELS = ("easy", "medium", "expert")


def read(data):
    """The kind and the record of each item in a backup."""
    host = FakeHost()
    return list(host.run(read_backup(data, Pace(host.clock), 1)).items.values())


def write(items):
    texts = {kind.key_of(record): kind.text_of(record) for kind, record in items}
    document = {
        "kind": MARK,
        "format": FORMAT,
        "when": LAST_MS,
        "items": dict(sorted(texts.items())),
    }
    return json.dumps(document, indent=0).encode()


def newcomer():
    """Ann has given her name, and finished one game."""
    game = finished(0, name=ANN)
    return [
        (PLAYERS, Player(ANN, "Ann")),
        (OPTIONS, Option("player", ANN)),
        (RESULTS, Entry(LAST_MS, game.id, game.result)),
        (ROUNDS, Finished.of(game, LAST_MS, LAST_MS)),
    ]


def three_years():
    """20,000 results, 500 rounds, 1,249 daily deals, 1,000 reviews and 2,000 matches with friends.

    She also has 100 mistakes to try again, and 50 tables, of which 20 are unfinished.
    """
    source, items = random.Random(1), newcomer()

    def spread(many):
        return ((n, LAST_MS - (n + 1) * THREE_YEARS_MS // many) for n in range(many))

    for n, when in spread(20_000):
        game, verdict = source.choice(list(GAMES)), source.choice(["won", "lost"])
        change = source.randint(-40, 40) if GAMES[game].has_hi_score else None
        result = Result(ANN, game, source.choice(LEVELS), verdict, source.randrange(150), change)
        items.append((RESULTS, Entry(when, f"result-{n}", result)))
    for n, when in spread(500):
        contest = finished(n + 1, list(GAMES)[n % len(GAMES)], ANN, source.choice(LEVELS))
        items.append((ROUNDS, Finished.of(contest, when, when)))
    moves = " ".join(map(str, finished(0).round.moves))
    for n in range(1249):
        endings = Ending("won", 9), Ending("lost", -4)
        attempt = Attempt(ANN, LAST_DAY - timedelta(n), n, moves, source.random() < 0.9, *endings)
        items.append((ATTEMPTS, attempt))
    for n, when in spread(1000):
        figures = [(source.random() / 5, source.random() * 5) for _ in range(5)]
        own, luck, *levels = figures
        items.append((SKILL, Judged(f"r{n}:1:0", when, ANN, "dominoes", 5, own, levels, luck)))
    for n, when in spread(100):
        record, figures = items[3][1].record, (0.1, 4.0)
        items.append(
            (MISTAKES, Mistake(f"r{n}:1:0:6", when, ANN, record, ("0-1",), figures, figures))
        )
    for n, when in spread(2000):
        met = Meeting(f"{n % 6:016x}", f"Friend {n % 6}", source.choice(["won", "lost"]))
        items.append((MATCHES, Versus(f"table{n}-1", when, ANN, "dominoes", (met,))))
    items += [(PLACES, _table(source, is_ended=n >= 20)) for n in range(50)]
    return items


def repeated(items, times):
    """With all that piles up done so many times over, each in the three years before the last."""
    source, more = random.Random(2), []
    for lap in range(1, times):
        back = lap * THREE_YEARS_MS
        for kind, record in items:
            if kind is PLACES and not record.is_unfinished:
                more.append((kind, _table(source, is_ended=True)))
            elif kind is ATTEMPTS:
                more.append((kind, record._replace(day=record.day - timedelta(lap * 1300))))
            elif not kind.is_at_hand(record) and kind.name != "message":
                fields = record._asdict()
                names = {n: f"{lap}x{fields[n]}" for n in ("id", "name", "match") if n in fields}
                earlier = {n: fields[n] - back for n in ("order", "when") if n in fields}
                more.append((kind, record._replace(**names, **earlier)))
    return items + more


def _table(source, *, is_ended):
    """A few moves into its rematch. Signatures cover a table's id, so each has to be played."""
    party = dealt_party(seed=source.getrandbits(64)).play_out()
    for person in party.people:
        person.tell(deeds.ask_for_rematch)
    party.exchange()
    for _ in range(4):
        party.step()
    ann = party.people[0]
    if is_ended:
        ann.tell(deeds.resign)
    place = ann.place._replace(owner=ANN, when=LAST_MS, shown=(2, 1), ended=1)
    return place.with_end_seen() if is_ended else place
