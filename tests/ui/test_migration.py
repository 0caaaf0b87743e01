"""What an earlier release left in localStorage moves into the database whole, and once."""

import json
import random
from contextlib import suppress
from itertools import count

import pytest

from boneyard_web.app.shell import App
from boneyard_web.database.saver import RETRY_MS
from boneyard_web.database.schema import dump
from tests.ui.database import PageClosedError
from tests.ui.fakes import FakeHost, FakeStorage, played_out
from tests.ui.stored import (
    backup,
    play,
    remove,
    restore,
    results_in,
    rounds_in,
    set_aside_in,
    tab,
    total,
)
from tests.ui.test_stored_samples import BACKUP_2, SAMPLES, STORAGE, STORAGE_2

OLD = {
    path.stem: {f"boneyard:{k}": text for k, text in json.loads(path.read_bytes())["items"].items()}
    for path in sorted(SAMPLES.glob("backup-[12]*"))
}
LATE_RESULT = {
    "boneyard:results:late": dump(
        [1, 1_800_000_900_000, "late", "Ann", "dominoes", "easy", "won", 5, 1000]
    )
}
each_sample = pytest.mark.parametrize("items", OLD.values(), ids=OLD)


def records(storage):
    """After a start, with names in place of ids, since those are random."""
    saves, _ = tab(storage)
    texts = [f"{key} {text}" for key, text in storage.texts.items()]
    for player in saves.store.names("player"):
        texts = [text.replace(player, f"<{saves.roster.name(player)}>") for text in texts]
    return sorted(texts)


def left_in(storage):
    return {key: text for key, text in storage.items.items() if key != "boneyard:seed"}


def scores(saves):
    return {name: saves.household.hi_score(name) for name in saves.household.players()}


@each_sample
def test_the_first_start_moves_everything_and_the_second_writes_nothing(items):
    others = {"boneyard:language": "de", "another-site": "1"}
    saves, _ = tab(storage := FakeStorage(items | others))
    assert (left_in(storage), saves.trouble) == (others, None)
    assert len(set_aside_in(saves)) == sum(":aside:" in key for key in items)
    before = dict(storage.rows)
    tab(storage)
    assert storage.rows == before != {}


@each_sample
def test_a_page_that_is_killed_at_any_step_ends_as_one_that_was_not(items):
    """A browser lists its keys in any order."""
    items = dict(random.Random(0).sample(list(items.items()), len(items)))
    expected = records(FakeStorage(items))
    for steps in count():
        storage = FakeStorage(items)
        storage.steps_left = steps
        with suppress(PageClosedError):
            tab(storage)
            break
        assert storage.rows or left_in(storage) == items
        assert (records(storage), left_in(storage)) == (expected, {}), steps
    assert steps > len(items)


@each_sample
@pytest.mark.parametrize("head_start", [0, 15, 35, 55])
def test_two_tabs_that_start_at_once_move_it_once(items, head_start):
    storage = FakeStorage(items)
    storage.lag = 10
    apps = [App(FakeHost(storage)) for _ in range(2)]
    for app, delay in zip(apps, (0, head_start), strict=True):
        app.host.later(delay, lambda app=app: app.host.start(app.open()))
    while any(app.host.tasks for app in apps):
        for app in apps:
            app.host.advance(5)
    assert left_in(storage) == {}
    assert records(storage) == records(FakeStorage(items))
    assert scores(apps[0].saves) == scores(apps[1].saves) == scores(tab(storage)[0])


@pytest.mark.parametrize("fault", [{"denied": True}, {"quota": 2000}])
@pytest.mark.parametrize("items", [STORAGE, STORAGE_2], ids=["format 1", "format 2"])
def test_a_database_that_refuses_leaves_the_old_keys_and_they_are_played_from(items, fault):
    vars(storage := FakeStorage(items)).update(fault)
    saves, sound = tab(storage)[0], tab(FakeStorage(items))[0]
    assert (left_in(storage), storage.rows) == (items, {})
    assert saves.trouble.startswith("Cannot save")
    assert (scores(saves), rounds_in(saves)) == (scores(sound), rounds_in(sound))
    assert saves.shelf.load("dominoes") == sound.shelf.load("dominoes")
    storage.denied, storage.quota = False, None
    assert (records(storage), left_in(storage)) == (records(FakeStorage(items)), {})


@pytest.mark.parametrize("fault", [{"denied": True}, {"quota": 2000}])
@pytest.mark.parametrize("tabs", [1, 2])
def test_what_is_played_while_it_refuses_is_saved_with_the_rest_and_doubles_nothing(fault, tabs):
    vars(storage := FakeStorage(STORAGE_2)).update(fault)
    opened = [tab(storage) for _ in range(tabs)]
    for saves, _host in opened:
        saves.shelf.load("dominoes")
    owed = total(each for n, one in enumerate(opened) for each in play(*one, [20 + n], name="Zoë"))
    storage.denied, storage.quota = False, None
    for _saves, host in opened:
        host.advance(RETRY_MS)
    saves, _ = tab(storage)
    assert (scores(saves), left_in(storage)) == ({"Sam": 46, "Zoë": 67 + owed, "李雷": 0}, {})


@pytest.mark.parametrize("items", [STORAGE, STORAGE_2], ids=["format 1", "format 2"])
def test_old_keys_that_appear_again_undo_nothing_that_was_done_since(items):
    saves, host = tab(storage := FakeStorage(items))
    saves.shelf.save(played_out(saves.shelf.load("dominoes")))
    saves.shelf.save(played_out(saves.shelf.load("fives"), moves=2))
    saves.preferences.change(speed="instant")
    saves.roster.rename("Zoë", "Zoey")
    remove(saves, "李雷")
    before = host.storage.texts
    storage.items |= items
    tab(storage)
    assert (storage.texts, left_in(storage)) == (before, {})


def test_a_result_that_an_old_tab_writes_later_goes_to_its_player_under_her_new_name():
    tab(storage := FakeStorage(STORAGE_2))
    for _ in range(2):
        storage.items |= LATE_RESULT
        assert scores(tab(storage)[0]) == {"Sam": 46, "Zoë": 1067, "李雷": 0}


def test_a_key_that_an_old_tab_changes_during_the_move_is_left_for_the_next_start():
    storage = FakeStorage(
        STORAGE_2 | {"boneyard:results:late": STORAGE_2["boneyard:results:84cb1ef062a23c92"]}
    )
    storage.lag = 10
    app = App(host := FakeHost(storage))
    host.later(15, lambda: storage.items.update(LATE_RESULT))
    host.run(app.open())
    assert left_in(storage) == LATE_RESULT
    assert scores(tab(storage)[0])["Zoë"] == 1067


@pytest.mark.parametrize("is_restored_first", [False, True])
def test_a_devices_own_old_backup_doubles_nothing(is_restored_first):
    saves, host = tab(FakeStorage({} if is_restored_first else STORAGE_2))
    restore(saves, BACKUP_2)
    host.storage.items |= STORAGE_2
    saves, sound = tab(host.storage)[0], tab(FakeStorage(STORAGE_2))[0]
    assert scores(saves) == scores(sound)
    assert (results_in(saves), rounds_in(saves)) == (results_in(sound), rounds_in(sound))


def test_two_devices_give_one_old_name_two_ids():
    one, two = (tab(FakeStorage(STORAGE_2))[0].roster.find("Zoë") for _ in range(2))
    assert one != two


@each_sample
def test_all_that_was_moved_is_in_a_new_backup(items):
    saves, host = tab(FakeStorage(items))
    other, other_host = tab()
    restore(other, backup(saves))
    opened = '"opened":true', '"opened":false'  # each browser decides that for itself
    assert records(other_host.storage) == [each.replace(*opened) for each in records(host.storage)]
