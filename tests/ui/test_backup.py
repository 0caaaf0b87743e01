"""One file holds everything, and restoring it merges."""

import json
import random
from dataclasses import replace

import pytest

from boneyard.records.writer import write_round
from boneyard_web.backup.reading import BackupError
from boneyard_web.play.contest import GAMES, Setup
from boneyard_web.ports import StorageError
from boneyard_web.storage.saved_game import SAVED
from boneyard_web.ui.options import Options
from tests.ui.fakes import played_out
from tests.ui.stored import (
    altered,
    backup,
    dealt,
    finished,
    next_round,
    play,
    restore,
    results_in,
    rounds_in,
    set_aside_in,
    tab,
    total,
)

UNDER_WAY = played_out(dealt(50, name="李雷"), 50, moves=6)
ENDED = finished(50, name="李雷")


def has_all_come(merger):
    added = merger.survey.adds()
    counts = added["result"], added["round"], added["saved"]
    return counts == (3, 3, 1) and merger.has_taken_options and not merger.behind


@pytest.fixture
def device():
    saves, host = tab()
    results = play(saves, host, range(3), name="李雷")
    saves.preferences.change(player="李雷", theme="dark")
    saves.shelf.save(UNDER_WAY)
    return saves, host, results


def test_everything_comes_back_and_twice_doubles_nothing(device):
    saves, host, results = device
    other, other_host = tab()
    assert has_all_come(restore(other, backup(saves)))
    assert other.household.hi_score("李雷") == total(results)
    assert (other.options, other.shelf.load("dominoes")) == (saves.options, UNDER_WAY)
    assert rounds_in(other) == rounds_in(saves)
    for again, storage in (other, other_host.storage), (saves, host.storage):
        before = dict(storage.rows)
        assert not restore(again, backup(saves)).survey.adds()
        assert storage.rows == before


def test_two_devices_that_swap_backups_agree(device):
    saves, _, results = device
    other, other_host = tab()
    results += play(other, other_host, range(10, 14), name="李雷")
    for _ in range(2):
        restore(other, backup(saves))
        restore(saves, backup(other))
    assert saves.household.hi_score("李雷") == other.household.hi_score("李雷") == total(results)
    assert results_in(saves) == results_in(other)


def test_a_finished_game_is_not_revived(device):
    saves, _, results = device
    early = backup(saves)
    saves.shelf.save(ENDED)
    saves.shelf.save(following := dealt(51, name="李雷"))
    restore(saves, early)
    assert saves.shelf.load("dominoes") == following
    saves.store.delete(SAVED, f"dominoes:{following.id}")
    restore(saves, early)
    assert saves.shelf.load("dominoes") is None
    assert saves.household.hi_score("李雷") == total([*results, ENDED.result])


def test_a_game_that_was_finished_elsewhere_ends_here_too(device):
    saves, _, results = device
    other, _ = tab()
    restore(other, backup(saves))
    other.shelf.load("dominoes")
    other.shelf.save(ENDED)
    restore(saves, backup(other))
    assert saves.shelf.load("dominoes") == ENDED
    assert saves.household.hi_score("李雷") == total([*results, ENDED.result])


@pytest.mark.parametrize("seed", range(10))
def test_the_later_state_of_a_game_is_kept_whatever_the_clock_says(seed):
    """Through moves, undos, hints and new rounds, with the backups restored in any order."""
    source, (saves, host) = random.Random(seed), tab()
    contest, files = dealt(seed, "draw"), []
    contest = altered(contest, match=replace(contest.match, target=2000))
    for _ in range(30):
        if contest.round.outcome:
            contest = next_round(contest, source.randrange(100))
        elif source.random() < 0.3:
            earlier = contest.round.rewound(source.randint(0, len(contest.round.moves)))
            contest = altered(contest, match=contest.match.at(earlier), assisted=True)
        else:
            contest = played_out(contest, source.random(), source.randint(1, 15))
        host.epoch += source.uniform(-1e6, 1e6)
        assert saves.shelf.save(contest)
        files.append(backup(saves))
    other, _ = tab()
    for file in source.sample([*source.sample(files, 5), files[-1]], 6):
        for each in saves, other:
            restore(each, file)
    assert saves.shelf.load("draw") == other.shelf.load("draw") == contest


def test_a_game_in_progress_stays_in_front_and_the_files_waits_behind_it(device):
    other, _ = tab()
    other.preferences.change(player="李雷")
    other.shelf.save(own := played_out(dealt(7, name="李雷"), moves=3))
    assert restore(other, backup(device[0])).behind == ["dominoes"]
    assert other.shelf.load("dominoes") == own
    other.shelf.save(played_out(own))
    assert other.shelf.load("dominoes") == UNDER_WAY


def test_the_files_game_comes_before_a_deal_that_nobody_has_moved_in(device):
    other, host = tab()
    host.advance(10**9)
    other.preferences.change(player="李雷")
    other.shelf.save(dealt(7, name="李雷"))
    restore(other, backup(device[0]))
    assert other.shelf.load("dominoes") == UNDER_WAY


@pytest.mark.parametrize(
    "use",
    [
        lambda saves: saves.preferences.change(sound=False),
        lambda saves: saves.preferences.change(player="Bo"),
        lambda saves: saves.roster.id("Bo"),
        lambda saves: saves.shelf.save(played_out(dealt(7), moves=3)),
        lambda saves: saves.shelf.save(finished(7)),
    ],
)
def test_a_device_that_has_been_used_keeps_its_player_and_options(device, use):
    device[0].plans.remember_setup("draw", Setup.usual(GAMES["draw"])._replace(target=50))
    other, _ = tab()
    use(other)
    other.plans.remember_setup("draw", own := Setup.usual(GAMES["draw"]))
    before = other.options
    assert not restore(other, backup(device[0])).has_taken_options
    assert (other.options, other.plans.setup("draw")) == (before, own)


def test_a_device_that_has_only_been_looked_at_takes_the_options(device):
    other, _ = tab()
    other.shelf.save(dealt(7))
    other.preferences.change(learned=frozenset({"hint"}))
    restore(other, backup(device[0]))
    assert other.options == Options("李雷", theme="dark", learned=frozenset({"hint"}))


@pytest.mark.parametrize("key", ["aside:0", "saved:draw:0", "result:0", "trophies"])
def test_a_huge_unreadable_item_costs_nothing_else(device, key):
    document = json.loads(backup(device[0]))
    document["items"] = {key: "x" * 6_000_000, "odd": [1]} | document["items"]
    other, host = tab()
    assert has_all_come(restore(other, json.dumps(document).encode()))
    assert other.shelf.save(later := played_out(other.shelf.load("dominoes"), moves=1))
    again, _ = tab(host.storage)
    assert again.shelf.load("dominoes") == later
    assert again.household.hi_score("李雷") == total(device[2])
    assert sorted(len(aside.text) for aside in set_aside_in(again)) == [3, 6_000_000]


def test_an_unreadable_item_that_finds_no_room_changes_nothing_and_holds_up_no_save(device):
    document = json.loads(backup(device[0]))
    document["items"]["trophies"] = "x" * 60_000
    other, host = tab()
    host.storage.quota = 50_000
    with pytest.raises(StorageError, match="full"):
        restore(other, json.dumps(document).encode())
    assert host.storage.rows == {}
    assert other.shelf.save(dealt())
    assert (other.trouble, tab(host.storage)[0].shelf.load("dominoes")) == (None, dealt())


def test_unreadable_items_are_set_aside_once_and_travel_on(device):
    document = json.loads(backup(device[0]))
    document["items"] |= {"saved:dominoes:a": "{", "saved:mexican:a": "{}", "trophies": "3"}
    other, _ = tab()
    for _ in range(2):
        assert restore(other, json.dumps(document).encode()).survey.contents.unreadable == 3
    third, _ = tab()
    restore(third, backup(other))
    assert sorted(aside.text for aside in set_aside_in(third)) == ["3", "{", "{}"]
    assert third.household.hi_score("李雷") == total(device[2])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_backup_that_an_editor_saved_again(device, encoding):
    text = json.dumps(json.loads(backup(device[0])), indent=4).replace("\n", "\r\n")
    assert has_all_come(restore(tab()[0], text.encode(encoding)))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a Boneyard backup"),
        (lambda data: b'{"format": 1, "items": {}}', "not a Boneyard backup"),
        (lambda data: write_round(ENDED.round).encode(), "a record, not a backup"),
        (lambda data: data[:900], r"damaged: it is cut off or altered at line \d+"),
        (lambda data: data.replace(b'"format": 3', b'"format": 4'), "newer release"),
        (lambda data: data.ljust(100_001), "at most 200 MB"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(device, spoil, cause, monkeypatch):
    monkeypatch.setattr("boneyard_web.backup.reading.MAX_BYTES", 100_000)
    other, host = tab()
    with pytest.raises(BackupError, match=cause):
        restore(other, spoil(backup(device[0])))
    assert host.storage.rows == {}


@pytest.mark.parametrize("fault", [{"denied": True}, {"quota": 0}])
def test_a_backup_rescues_what_could_not_be_saved(fault):
    saves, host = tab()
    vars(host.storage).update(fault)
    results = play(saves, host, range(2))
    other, _ = tab()
    restore(other, backup(saves))
    assert other.household.hi_score("Guest") == total(results)


def test_a_name_that_was_typed_into_a_backup_on_windows_is_restored():
    saves, fresh = tab()[0], tab()[0]
    saves.plans.choose_player("Zoe")
    restore(fresh, backup(saves).decode().replace("Zoe", "Zoë").encode("cp1252"))
    assert fresh.household.players() == ["Zoë"]
