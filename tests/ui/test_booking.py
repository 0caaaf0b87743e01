"""A result reaches the Hi-Score exactly once."""

import random
from contextlib import suppress

import pytest

from boneyard_web.backup.file import restore, write_backup
from boneyard_web.play.contest import Result
from boneyard_web.storage import history, results
from boneyard_web.storage.quarantine import everything_quarantined
from boneyard_web.storage.results import Entry, Results
from boneyard_web.storage.saves import Saves
from boneyard_web.storage.statistics import Tally, tallies
from boneyard_web.storage.store import Store
from tests.ui.fakes import FakeStorage, played_out
from tests.ui.stored import dealt, finished, play, tab, total


class PageClosedError(Exception):
    pass


class Closing(FakeStorage):
    """The page closes after so many writes."""

    writes = float("inf")

    def set(self, key, text):
        self._spend()
        super().set(key, text)

    def remove(self, key):
        self._spend()
        super().remove(key)

    def _spend(self):
        self.writes -= 1
        if self.writes < 0:
            self.writes = float("inf")
            raise PageClosedError


def entry(number, change=1):
    return Entry(number, f"id{number}", Result("Ann", "dominoes", "easy", "won", 5, change))


def test_a_result_is_booked_once_wherever_the_page_closes(monkeypatch):
    monkeypatch.setattr(results, "MAX_SMALL_PAGES", 3)  # so the last game also binds the pages
    saves, host = tab()
    earlier = play(saves, host, range(3))
    last = finished(7)
    saves.shelf.save(played_out(dealt(7), 7, len(last.round.moves) - 1))
    for writes in range(10):
        storage = Closing(host.storage.items)
        saves, _ = tab(storage)
        saves.shelf.load("dominoes")
        storage.writes = writes
        with suppress(PageClosedError):
            saves.shelf.save(last)
        storage.writes = float("inf")
        expected = total([*earlier, last.result] if writes else earlier)
        assert (
            tab(storage)[0].household.hi_score("Guest") == expected
        )  # even before the game is opened
        saves, _ = tab(storage)
        saves.shelf.load("dominoes")
        saves.shelf.save(last)
        assert tab(storage)[0].household.hi_score("Guest") == total([*earlier, last.result])
        assert len(history.recall(saves.store)) == 4


def test_a_game_whose_result_alone_found_room_is_not_played_again():
    saves, host = tab()
    saves.shelf.save(dealt())
    host.storage.quota = host.storage.size + 120
    saves.shelf.save(finished())
    saves.shelf.save(dealt(1))
    saves, _ = tab(host.storage)
    assert [stored.saved.ending for stored in saves.games.of("dominoes")] == [None]
    assert saves.results.in_order() == [finished().result]
    assert (saves.shelf.is_waiting("dominoes"), saves.shelf.load("dominoes")) == (False, None)
    assert saves.shelf.save(dealt(2))


def test_a_result_stands_when_the_game_is_ended_again_otherwise():
    saves, host = tab()
    first, second = played_out(dealt(), 1), played_out(dealt(), 2)
    assert first.result != second.result
    saves.shelf.save(first)
    host.advance(1000)
    saves.shelf.save(second)
    assert saves.results.in_order() == tab(host.storage)[0].results.in_order() == [first.result]


@pytest.mark.parametrize("seed", range(20))
def test_tabs_that_see_each_other_late_lose_nothing(seed, monkeypatch):
    """As in a real browser, each tab works on its own copy, and hears of changes afterwards."""
    monkeypatch.setattr(results, "MAX_SMALL_PAGES", 3)
    monkeypatch.setattr(results, "FULL_PAGE", 8)
    source, disk = random.Random(seed), {}
    copies = [FakeStorage() for _ in range(3)]
    tabs = [Results(Store(copy)) for copy in copies]
    for number in range(60):
        which = source.randrange(3)
        copy = copies[which]
        if source.random() < 0.4:
            copy.items = dict(disk)
        before = dict(copy.items)
        tabs[which].book([entry(number), entry(source.randint(0, number))])
        disk |= {key: text for key, text in copy.items.items() if key not in before}
        disk = {key: text for key, text in disk.items() if key in copy.items or key not in before}
    assert tab(FakeStorage(disk))[0].household.hi_score("Ann") == 60


def test_scores_outlive_the_history_and_the_keys_stay_few(monkeypatch):
    monkeypatch.setattr(history, "MAX_HISTORY", 10)
    saves, host = tab()
    played = play(saves, host, range(50))
    saves, _ = tab(host.storage)
    assert saves.results.in_order() == played
    assert [r.id for r in history.recall(saves.store).values()] == [
        f"dominoes-{seed}" for seed in range(49, 39, -1)
    ]
    assert len(saves.store.keys(results.KIND)) <= results.MAX_SMALL_PAGES


@pytest.mark.parametrize("seed", range(5))
def test_rounds_and_results_keep_their_order_whatever_the_clock_says(seed, monkeypatch):
    monkeypatch.setattr(history, "MAX_HISTORY", 5)
    source, (saves, host) = random.Random(seed), tab()
    results, dates = [], []
    for number in range(12):
        host.epoch += source.uniform(-1e7, 1e6)
        if source.random() < 0.5:
            saves = Saves(host)
        results += play(saves, host, [number])
        dates.insert(0, (f"dominoes-{number}", saves.now()))
        assert [(r.id, r.when) for r in history.recall(saves.store).values()] == dates[:5]
    other, _ = tab()
    restore(other, write_backup(saves).encode())
    assert history.recall(other.store) == history.recall(saves.store)
    assert other.household.results_of("Guest") == saves.household.results_of("Guest") == results


@pytest.mark.parametrize("line", ['[1,5,"id5","Ann"', '[2,"of a later shape"]'])
def test_one_bad_line_spares_the_page(line):
    page = "\n".join([results.write_page([entry(1)]), line, results.write_page([entry(2)])])
    storage = FakeStorage({"boneyard:results:a": page})
    saves, _ = tab(storage)
    for number in range(3, 40):
        saves.results.book([entry(number)])
    assert tab(storage)[0].household.hi_score("Ann") == 39
    assert [aside.text for aside in everything_quarantined(saves.store)] == [page]
    assert (storage.items.get("boneyard:results:a") == page) == line.startswith("[2")


def test_statistics_are_by_game_and_level():
    verdicts = [("won", 20), ("won", 45), ("won", 5), ("drawn", 0), ("lost", 0), ("won", 12)]
    results = [Result("Ann", "dominoes", "easy", *verdict, 0) for verdict in verdicts]
    results.insert(1, Result("Ann", "dominoes", "expert", "lost", 0, -9))
    results.append(Result("Ann", "scored", "easy", "lost", -15, None))
    assert tallies(results) == {
        "dominoes": {"easy": Tally(6, 4, 1, 3, 45), "expert": Tally(1, 0, 0, 0, 0)},
        "scored": {"easy": Tally(1, 0, 0, 0, -15)},
    }
