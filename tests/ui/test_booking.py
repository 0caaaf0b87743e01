"""A result reaches the Hi-Score exactly once."""

import random
from contextlib import suppress

import pytest

from boneyard_web.database.schema import dump
from boneyard_web.play.contest import Result
from boneyard_web.storage.results import RESULTS, SCORES, Entry, Tally
from tests.ui.database import PageClosedError
from tests.ui.fakes import FakeStorage, played_out, started
from tests.ui.stored import (
    backup,
    dealt,
    finished,
    play,
    restore,
    results_in,
    rounds_in,
    set_aside_in,
    tab,
    total,
)


def won(player):
    return Result(player, "dominoes", "easy", "won", 5, 1)


def test_a_result_is_booked_once_wherever_the_page_closes():
    saves, host = tab()
    earlier = play(saves, host, range(3))
    last = finished(7)
    saves.shelf.save(played_out(dealt(7), 7, len(last.round.moves) - 1))
    for steps in range(3):
        saves, _ = tab(storage := host.storage.copy())
        saves.shelf.load("dominoes")
        storage.steps_left = steps
        with suppress(PageClosedError):
            saves.shelf.save(last)
        storage.steps_left = float("inf")
        saves, _ = tab(storage)
        expected = [*earlier, last.result] if steps else earlier
        assert saves.household.hi_score("Guest") == total(expected)
        assert len(rounds_in(saves)) == len(expected)
        assert saves.shelf.load("dominoes").is_over == bool(steps)
        saves.shelf.save(last)
        assert tab(storage)[0].household.hi_score("Guest") == total([*earlier, last.result])
        assert len(rounds_in(saves)) == 4


def test_however_little_room_is_left_a_game_ends_whole_or_not_at_all():
    saves, host = tab()
    saves.shelf.save(dealt())
    outcomes = set()
    for room in range(0, 3000, 120):
        saves, _ = tab(storage := host.storage.copy())
        saves.shelf.load("dominoes")
        storage.quota = storage.size + room
        saves.shelf.save(finished())
        saves, _ = tab(storage)
        booked = results_in(saves), rounds_in(saves), saves.household.score("Guest").tallies
        outcomes.add((saves.shelf.load("dominoes").is_over, *map(len, booked)))
    assert outcomes == {(False, 0, 0, 0), (True, 1, 1, 1)}


def test_a_result_stands_when_the_game_is_ended_again_otherwise():
    saves, host = tab()
    first, second = played_out(dealt(), 1), played_out(dealt(), 2)
    assert first.result != second.result
    saves.shelf.save(first)
    host.advance(1000)
    saves.shelf.save(second)
    assert results_in(saves) == results_in(tab(host.storage)[0]) == [first.result]
    assert saves.household.hi_score("Guest") == total([first.result])


@pytest.mark.parametrize("seed", range(20))
def test_tabs_that_see_each_other_late_lose_nothing(seed):
    source, (first, host) = random.Random(seed), tab()
    ann = first.roster.id("Ann")
    tabs = [tab(host.storage)[0] for _ in range(3)]
    for number in range(60):
        store = source.choice(tabs).store
        if source.random() < 0.4:
            store.refresh()
        for each in number, source.randint(0, number):
            store.add(RESULTS, Entry(each, f"id{each}", won(ann)))
    assert tab(host.storage)[0].household.hi_score("Ann") == 60


@pytest.mark.parametrize("seed", range(5))
def test_rounds_and_results_keep_their_order_whatever_the_clock_says(seed):
    source, (saves, host) = random.Random(seed), tab()
    results, dates = [], []
    for number in range(12):
        host.epoch += source.uniform(-1e7, 1e6)
        if source.random() < 0.5:
            saves = started(host).saves
        results += play(saves, host, [number])
        dates.insert(0, (f"dominoes-{number}", saves.now()))
        assert [(r.id, r.when) for r in rounds_in(saves)] == dates
    other, _ = tab()
    restore(other, backup(saves))
    assert rounds_in(other) == rounds_in(saves)
    assert results_in(other, "Guest") == results_in(saves, "Guest") == results
    assert other.household.score("Guest")[1:] == saves.household.score("Guest")[1:]


@pytest.mark.parametrize("line", ['[1,5,"id5","Ann"', '[2,"of a later shape"]'])
def test_one_bad_line_spares_an_old_page_of_results(line):
    first, last = (dump([1, number, f"id{number}", *won("Ann")[:6]]) for number in (1, 2))
    page = f"{first}\n{line}\n{last}"
    saves, _ = tab(FakeStorage({"boneyard:results:a": page}))
    assert saves.household.hi_score("Ann") == 2
    assert [aside.text for aside in set_aside_in(saves)] == [page]


@pytest.mark.parametrize("is_played_first", [False, True])
def test_a_damaged_score_is_summed_afresh(is_played_first):
    saves, host = tab()
    results = play(saves, host, range(3))
    host.storage.spoil(SCORES.key(saves.roster.find("Guest")), "{")
    saves, host = tab(host.storage)
    results += play(saves, host, [3] * is_played_first)
    assert saves.household.hi_score("Guest") == total(results)
    assert (tab(host.storage)[0].household.hi_score("Guest"), set_aside_in(saves)) == (
        total(results),
        [],
    )


def test_statistics_are_by_game_and_level():
    verdicts = [("won", 20), ("won", 45), ("won", 5), ("drawn", 0), ("lost", 0), ("won", 12)]
    results = [Result("Ann", "dominoes", "easy", *verdict, 0) for verdict in verdicts]
    results.insert(1, Result("Ann", "dominoes", "expert", "lost", 0, -9))
    results.append(Result("Ann", "scored", "easy", "lost", -15, None))
    saves, _ = tab()
    ann = saves.roster.id("Ann")
    for number, result in random.Random(0).sample(list(enumerate(results)), len(results)):
        saves.store.add(RESULTS, Entry(number, f"id{number}", result._replace(player=ann)))
    assert saves.household.score("Ann").tallies == {
        "dominoes": {"easy": Tally(6, 4, 1, 3, 45), "expert": Tally(1, 0, 0, 0, 0)},
        "scored": {"easy": Tally(1, 0, 0, 0, -15)},
    }
