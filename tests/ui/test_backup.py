"""One file holds everything, and restoring it merges."""

import json

import pytest

from boneyard_web.storage import history
from boneyard_web.storage.aside import everything_aside
from boneyard_web.storage.backup import MAX_BYTES, BackupError, Restored, restore, write_backup
from tests.ui.fakes import played_out
from tests.ui.stored import dealt, finished, play, tab, total

UNDER_WAY = played_out(dealt(50), 50, moves=6)


def backup(saves):
    return write_backup(saves).encode()


@pytest.fixture
def device():
    saves, host = tab()
    results = play(saves, host, range(3), name="李雷")
    saves.change_settings(player="李雷", theme="dark")
    saves.save(UNDER_WAY)
    return saves, host, results


def test_everything_comes_back_and_twice_doubles_nothing(device):
    saves, host, results = device
    other, other_host = tab()
    assert restore(other, backup(saves)) == Restored(3, 3, ["dominoes"])
    assert other.hi_score("李雷") == total(results)
    assert (other.settings, other.load("dominoes")) == (saves.settings, UNDER_WAY)
    assert history.recall(other.shelf) == history.recall(saves.shelf)
    for again, storage in (other, other_host.storage), (saves, host.storage):
        before = dict(storage.items)
        assert restore(again, backup(saves)) == Restored()
        assert storage.items == before


def test_two_devices_that_swap_backups_agree(device):
    saves, _, results = device
    other, other_host = tab()
    results += play(other, other_host, range(10, 14), name="李雷")
    for _ in range(2):
        restore(other, backup(saves))
        restore(saves, backup(other))
    assert saves.hi_score("李雷") == other.hi_score("李雷") == total(results)
    assert saves.ledger.results() == other.ledger.results()


def test_a_finished_game_is_not_revived(device):
    saves, host, _ = device
    early = backup(saves)
    saves.save(finished(50))
    saves.save(dealt(51))
    restore(saves, early)
    assert saves.load("dominoes") == dealt(51)
    del host.storage.items["boneyard:game:dominoes"]
    restore(saves, early)
    assert saves.load("dominoes") is None
    assert saves.hi_score("Guest") == finished(50).result.hi_score_change


def test_a_game_that_was_finished_elsewhere_ends_here_too(device):
    saves, _, _ = device
    other, _ = tab()
    restore(other, backup(saves))
    other.load("dominoes")
    other.save(finished(50))
    restore(saves, backup(other))
    assert saves.load("dominoes") == finished(50)
    assert saves.hi_score("Guest") == finished(50).result.hi_score_change


def test_the_later_state_of_a_game_is_kept(device):
    saves, host, _ = device
    early, (other, _) = backup(saves), tab()
    host.advance(1000)
    saves.save(later := played_out(UNDER_WAY, moves=2))
    for file in early, backup(saves), early:
        restore(other, file)
    assert other.load("dominoes") == later


def test_a_game_in_progress_is_never_replaced(device):
    other, _ = tab()
    other.save(own := played_out(dealt(7), moves=3))
    assert restore(other, backup(device[0])).passed_over == ["dominoes"]
    assert other.load("dominoes") == own


def test_unreadable_items_are_set_aside_once_and_travel_on(device):
    document = json.loads(backup(device[0]))
    document["items"] |= {"game:dominoes": "{", "game:mexican": "{}", "trophies": "3"}
    other, _ = tab()
    for _ in range(2):
        assert restore(other, json.dumps(document).encode()).unreadable == 3
    third, _ = tab()
    restore(third, backup(other))
    assert sorted(aside.text for aside in everything_aside(third.shelf)) == ["3", "{", "{}"]
    assert third.hi_score("李雷") == total(device[2])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_backup_that_an_editor_saved_again(device, encoding):
    text = json.dumps(json.loads(backup(device[0])), indent=4).replace("\n", "\r\n")
    assert restore(tab()[0], text.encode(encoding)) == Restored(3, 3, ["dominoes"])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a Boneyard backup"),
        (lambda data: b'{"format": 1, "items": {}}', "not a Boneyard backup"),
        (lambda data: data[:900], r"damaged: it is cut off or altered at line \d+"),
        (lambda data: data.replace(b'"format": 1', b'"format": 2'), "newer release"),
        (lambda data: data.ljust(MAX_BYTES + 1), "at most 10 MB"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(device, spoil, cause):
    other, host = tab()
    with pytest.raises(BackupError, match=cause):
        restore(other, spoil(backup(device[0])))
    assert host.storage.items == {}


def test_a_backup_rescues_what_could_not_be_saved():
    saves, host = tab()
    host.storage.denied = True
    results = play(saves, host, range(2))
    other, _ = tab()
    restore(other, backup(saves))
    assert other.hi_score("Guest") == total(results)
