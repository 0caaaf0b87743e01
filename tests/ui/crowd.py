"""A crowd that comes and goes at the public queue, over relays that lose, repeat and delay."""

import random
from collections import Counter, defaultdict
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.tables import Tables
from boneyard_web.relays.hall import Hall
from boneyard_web.storage.saves import Saves
from boneyard_web.strangers.calls import TARGETS
from boneyard_web.strangers.habits import change_habits
from boneyard_web.strangers.search import Search
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.text import catalogue
from boneyard_web.waking.subscription import Waking
from tests.ui.fakes import FakeHost
from tests.ui.network import Internet

SECOND, MINUTE = 1_000, 60_000


class Weather(NamedTuple):
    relays: tuple[str, ...] = ("nostr", "nostr", "ntfy")
    loses: float = 0.2  # of deliveries. Half as many are repeated, and as many again are late
    loses_posts: float = 0.05


class Person:
    """One browser, with no screens."""

    is_looking = True

    def __init__(self, internet, source):
        self._internet, self._source = internet, source
        self.host = host = internet.join(FakeHost())
        host.epoch += source.choice([0] * 8 + [-3_600, 400 * 24 * 3_600])
        self.saves = Saves(host)
        host.run(self.saves.store.in_step())
        self.tables = Tables(host, self.saves, Dialogs(host), Waking(host, self.saves))
        self.search = Search(host, self.saves, self.tables, self)
        games = [*TARGETS] if source.random() < 0.5 else source.sample([*TARGETS], 1)
        change_habits(self.saves.store, games=tuple(games))
        self.came_at, self.words, self.begun_at = internet.milliseconds, [], {}
        self.left_at, self.most_at_once, self._asked = None, 0, None
        host.start(self.search.begin())
        internet.later(source.uniform(1, 6) * MINUTE, self._lose_patience)

    def changed(self):
        seats = (place for place in self.saves.store.all(PLACES) if place.me)
        self.most_at_once = max(self.most_at_once, sum(not p.is_removed for p in seats))
        meeting = self.search.meeting
        if meeting and not meeting.is_confirmed and meeting is not self._asked:
            self._asked = meeting
            if self._source.random() < 0.9:
                self._internet.later(self._source.uniform(1, 8) * SECOND, self.search.confirm)

    def begun(self, opened):
        self.begun_at[opened.id] = self._internet.milliseconds
        self._internet.later(20 * SECOND, self._go)

    def _lose_patience(self):
        """Half of them say so, and half just close the page."""
        if not self.begun_at:
            self.left_at = self._internet.milliseconds
            says_so = self._source.random() < 0.5
            if says_so:
                self.search.stop()
            self._internet.later(3 * SECOND * says_so, self._go)

    def _go(self):
        if self.host in self._internet.hosts:
            self._internet.leave(self.host)


class Outcome(NamedTuple):
    people: list[Person]
    posts: int  # to all relays, with the tables' own

    @property
    def tables(self):
        """By id, how many believe that they are playing there."""
        return Counter(table for person in self.people for table in person.begun_at)

    @property
    def waits(self):
        """In seconds, of those who have an opponent."""
        tables = self.tables
        return sorted(
            (time - person.came_at) / SECOND
            for person in self.people
            for table, time in person.begun_at.items()
            if tables[table] == 2
        )

    @property
    def most_in_a_minute(self):
        """Calls by one page."""
        spans = ((p.words, start) for p in self.people for start in p.words)
        return max(sum(start <= time < start + MINUTE for time in words) for words, start in spans)


@contextmanager
def _counting(internet, words):
    say = Hall.say

    def counted(hall, *arguments):
        words[hall].append(internet.milliseconds)
        say(hall, *arguments)

    with patch.object(Hall, "say", counted):
        yield


def gather(size, minutes, seed=0, weather=Weather()):  # noqa: B008
    """So many people, who come at random over so long."""
    source, internet, people, words = random.Random(seed), Internet(seed), [], defaultdict(list)
    catalogue.load(FakeHost().language())
    for kind in weather.relays:
        relay = getattr(internet, kind)()
        relay.loses, relay.loses_posts = weather.loses, weather.loses_posts
        relay.repeats = relay.delays = weather.loses / 2
        relay.batch_ms = 1_500
    with _counting(internet, words):
        for time in sorted(source.uniform(0, minutes * MINUTE) for _ in range(size)):
            internet.advance(time - internet.milliseconds)
            people.append(Person(internet, source))
        internet.advance(7 * MINUTE)
    for person in people:
        person.words = words[person.search.hall]
    return Outcome(people, internet.posts)
