"""Restore says who is in a file and what it adds, and then gives each their own, whole."""

import functools
import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from boneyard_web.backup.format import MAX_BYTES, MAX_WRITTEN
from boneyard_web.database.kind import kind_name
from boneyard_web.database.schema import dump, write_document
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.messages.local import POSTS, Posted
from boneyard_web.messages.message import Message
from boneyard_web.play.contest import Result, Seat
from boneyard_web.storage.history import ROUNDS, Finished
from boneyard_web.storage.mistakes import MISTAKES, Mistake
from boneyard_web.storage.results import RESULTS, Entry
from boneyard_web.storage.rivals import rivals_of
from boneyard_web.storage.skill import SKILL
from boneyard_web.ui.names import GUEST
from boneyard_web.ui.text import catalogue, ngettext
from tests.ui import company
from tests.ui.database import PageClosedError
from tests.ui.fakes import FakeStorage, played_out
from tests.ui.party import dealt_party
from tests.ui.player import dialog, open_tab
from tests.ui.positions import judged
from tests.ui.setups import answered, answers
from tests.ui.stored import (
    backup,
    dealt,
    everything,
    finished,
    play,
    remove,
    restore,
    results_in,
    rounds_in,
    set_aside_in,
    surveyed,
    tab,
)
from tests.ui.test_stored_samples import SAMPLES, STORAGE_2, STORAGE_4, STORAGE_6
from tests.ui.tree import click, control, find, find_all, text_of, upload

SAME_ANN = "Is this the same Ann as on this device?"
WAS_REMOVED = "They were removed from this device."
START = 1_700_000_000_000


@functools.cache
def _round():
    return Finished.of(finished(), 0, 0)


class Device:
    """Its games are one round over and over, with whatever change in Hi-Score is asked for."""

    def __init__(self, label, start=START):
        self._label, self._time = label, start
        self.saves, self.host = tab()

    def _games(self, player, changes):
        for change in changes:
            self._time = time = self._time + 1000
            name, seats = f"{self._label}-{time}", (Seat(player), Seat(level="medium"))
            result = Result(player, "dominoes", "medium", "lost", 0, change)
            yield (
                Entry(time, name, result),
                _round()._replace(order=time, when=time, id=name, seats=seats),
            )

    def add(self, name, *changes):
        store, player = self.saves.store, self.saves.roster.id(name)
        with store.together():
            for entry, kept in self._games(player, changes):
                store.add(RESULTS, entry)
                store.add(ROUNDS, kept)
        return self

    def remove(self, name):
        self.saves.store.refresh()
        remove(self.saves, name)
        return self

    def backup(self):
        return backup(self.saves)


class OldDevice(Device):
    """As a release that wrote format 2 kept them: a player's id was their first name."""

    def __init__(self, label, start=START):
        self._label, self._time = label, start
        self._items, self._ids, self._removed = {}, {}, set()

    def add(self, name, *changes):
        player = self._ids[name] = f"{name}#5b2654" if name in self._removed else name
        if player != name:
            self._items[f"player:{player}"] = write_document(id=player, name=name, number=0)
        for entry, kept in self._games(player, changes):
            self._items[f"results:{entry.id}"] = dump([1, *entry[:2], *entry.result[:6]])
            fields = kept._asdict() | {"seats": [seat[:2] for seat in kept.seats]}
            del fields["order"], fields["house_rules"]
            self._items[f"history:{kept.order}:{kept.id}:0001"] = write_document(**fields)
        return self

    def remove(self, name):
        self._items[f"player:{name}"] = write_document(id=self._ids.pop(name), name=None, number=1)
        self._removed.add(name)
        return self

    def backup(self):
        items = self._items | {
            "players": write_document(names=list(filter(None, self._ids.values())))
        }
        head = {"kind": "Boneyard backup", "format": 2, "when": self._time}
        return json.dumps(head | {"items": items}, indent=1).encode()


@pytest.fixture(params=[Device, OldDevice], ids=["format 3", "format 2"])
def there(request):
    return request.param("there", START + 10**9)


@pytest.fixture
def here():
    return Device("here")


def offered(device, file):
    app = open_tab(device.host.storage, "history")
    upload(app, "Restore", file)
    app.host.settle()
    return app


def confirm(app):
    click(app, "Restore")
    app.host.settle()
    return dialog(app)


def answer(app, question, is_yes):
    yes, no = answers(app, question).values()
    if "checked" not in (radio := yes if is_yes else no).attributes:
        radio.handlers["click"]()


def restored(device, file, *replies):
    app = offered(device, file)
    for question, reply in replies:
        answer(app, question, reply)
    report = confirm(app)
    assert "Backup restored" in report
    return report


def holdings(device):
    """After a reload: by name, each one's Hi-Score and how many rounds they have."""
    saves, _ = tab(device.host.storage)
    rounds = Counter(each.seats[0].name for each in rounds_in(saves))
    assert not set_aside_in(saves)
    return {
        n: (saves.household.hi_score(n), rounds[n]) for n in {*saves.household.players(), *rounds}
    }


def listed(app):
    people = find_all(find(app, "dialog"), "li")
    return {text_of(find(each, "h3")): text_of(find(each, aria_live=True)) for each in people}


def test_a_namesake_of_a_removed_player_comes_with_her_whole_record(here, there):
    here.add("Ann", -5).remove("Ann")
    restored(here, there.add("Ann", -20, -3).backup())
    assert holdings(here) == {"Ann": (-23, 2)}


def test_a_removed_players_score_does_not_go_to_his_namesakes(here, there):
    there.add("Bob", -55).remove("Bob").add("Bob", -14)
    restored(here.add("Bob"), there.backup())
    assert holdings(here) == {"Bob": (-14, 1)}


def test_a_backup_goes_to_who_has_the_name_now_and_not_to_who_had_it_first(here, there):
    here.add("Ann", -1).saves.roster.rename("Ann", "Kid")
    restored(here.add("Ann"), there.add("Ann", -20).backup())
    assert holdings(here) == {"Kid": (-1, 1), "Ann": (-20, 1)}


def test_one_players_newer_rounds_push_out_none_of_anothers(here, there):
    report = restored(here.add("Ann", *[-1] * 300), there.add("Bob", *[-2] * 500).backup())
    assert "Added: 500 results, 500 finished rounds." in report
    assert holdings(here) == {"Ann": (-300, 300), "Bob": (-1000, 500)}


def test_a_backup_of_many_thousand_items_restores_whole(here, there):
    file = there.add("Ann", *[-1] * 2600).backup()
    assert len(json.loads(file)["items"]) > 5200
    restored(here, file)
    assert holdings(here) == {"Ann": (-2600, 2600)}


def test_no_kind_of_record_has_a_cap(here):
    saves, _ = tab()
    store, ann = saves.store, saves.roster.id("Ann")
    with store.together():
        for each in judged([0.1] * 1010, player_id=ann):
            store.add(SKILL, each)
        for n in range(210):
            store.add(POSTS, Posted(Message(when=n, id=f"m{n}", author="Ann", to="", text="Hi")))
            store.add(MISTAKES, Mistake(f"x:{n}:0:1", n, ann, "", ("6-6",), (0, 0), (0, 0)))
        for n in range(33):
            place = dealt_party(seed=n).play_out().people[0].place
            store.add(PLACES, place._replace(owner=ann, when=n, ended=1))
    restored(here, backup(saves))
    for each in saves, tab(here.host.storage)[0]:
        counts = [len(everything(each, kind)) for kind in (SKILL, POSTS, MISTAKES, PLACES)]
        assert counts == [1010, 210, 210, 33]


def test_an_old_backup_is_held_to_no_cap_either(here):
    document = json.loads((SAMPLES / "backup-2-practice.json").read_bytes())
    skill, mistake = (
        next(text for key, text in document["items"].items() if kind_name(key) == kind)
        for kind in ("skill", "mistake")
    )
    items = {f"skill:{n}:g{n}:0001:0": skill for n in range(1010)}
    for n in range(210):
        items[f"mistake:{n}:g{n}:0001:0:4"] = mistake
        items[f"message:{n}:m{n}"] = write_document(
            when=n, id=f"m{n}", author="Zoë", to="", text="Hi"
        )
    restored(here, json.dumps(document | {"items": items}).encode())
    saves, _ = tab(here.host.storage)
    assert [len(everything(saves, kind)) for kind in (SKILL, POSTS, MISTAKES)] == [1010, 210, 210]


def test_who_and_what_is_shown_first_and_cancel_changes_nothing(here, there):
    before = dict(here.add("Cy", -1).host.storage.rows)
    app = offered(here, there.add("Ann", -1, -2).add("Bob", -3).add("Di").backup())
    assert listed(app) == {
        "Ann": "Adds 2 results, 2 finished rounds.",
        "Bob": "Adds 1 result, 1 finished round.",
        "Di": "Adds nothing new.",
    }
    assert not find_all(find(app, "dialog"), "input")
    assert here.host.storage.rows == before
    click(app, "Cancel")
    app.host.settle()
    assert (dialog(app), here.host.storage.rows) == ("", before)


@pytest.mark.parametrize("is_unused", [True, False])
def test_options_that_would_be_taken_are_mentioned_first(here, is_unused):
    (theirs := tab()[0]).preferences.change(theme="dark")
    app = offered(here if is_unused else here.add("Cy", -1), backup(theirs))
    assert ("Its options, and who is playing, will apply" in dialog(app)) == is_unused
    confirm(app)
    assert (app.saves.options.theme == "dark") == is_unused


def test_a_large_count_is_written_as_the_language_writes_it(here, monkeypatch):
    grouping = here.host.language()._replace(number=lambda value: f"{value:_}")
    monkeypatch.setattr(catalogue, "language", grouping)
    assert ngettext("{count} result", "{count} results", 20_000) == "20_000 results"


def test_a_restore_whose_dialog_is_closed_says_that_it_goes_on(here, there):
    app = offered(here, there.add("Ann", -1, -2).backup())
    app.host.storage.lag = 300
    click(find(app, "dialog"), "Restore")
    while "Restoring…" not in dialog(app):
        app.host.step()
    click(app, "Close")
    assert text_of(find(app, "p.notice")) == "Restoring… Keep this page open."
    app.host.settle()
    assert "Added: 2 results" in dialog(app)


@pytest.mark.parametrize("is_same", [True, False])
def test_a_namesake_is_asked_about_once_and_twice_doubles_nothing(here, there, is_same):
    app = offered(here.add("Ann", -1), file := there.add("ann", -20, -300).backup())
    assert answered(app, SAME_ANN) == ["The same"]
    answer(app, SAME_ANN, is_same)
    assert listed(app)["ann"].endswith("goes to Ann." if is_same else "goes to ann (2).")
    confirm(app)
    expected = {"Ann": (-321, 3)} if is_same else {"Ann": (-1, 1), "ann (2)": (-320, 2)}
    assert holdings(here) == expected
    before = dict(here.host.storage.rows)
    app = offered(here, file)
    assert not find_all(find(app, "dialog"), "input")
    assert "It had no games or results to add." in confirm(app)
    assert here.host.storage.rows == before


@pytest.mark.parametrize("is_same", [True, False])
def test_a_later_backup_of_a_namesake_goes_where_the_first_went(here, there, is_same):
    restored(here.add("Ann", -1), there.add("Ann", -20).backup(), (SAME_ANN, is_same))
    restored(here, there.add("Ann", -300).backup())
    assert holdings(here) == (
        {"Ann": (-321, 3)} if is_same else {"Ann": (-1, 1), "Ann (2)": (-320, 2)}
    )


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_removed_player_is_left_out_unless_she_is_asked_back(here, there, comes_back):
    restored(here, file := there.add("Ann", -20).add("Bob", -3).backup())
    app = offered(here.remove("Ann"), file)
    assert answered(app, WAS_REMOVED) == ["Leave out"]
    assert listed(app)["Ann"] == "Their games in this file are left out."
    answer(app, WAS_REMOVED, comes_back)
    assert ("Added: 1 result, 1 finished round." in confirm(app)) == comes_back
    assert holdings(here) == {"Bob": (-3, 1)} | ({"Ann": (-20, 1)} if comes_back else {})


def test_one_who_comes_back_takes_nothing_from_who_has_her_name_now(here):
    file = here.add("Ann", -20).backup()
    restored(here.remove("Ann").add("Ann", -1), file, (WAS_REMOVED, True))
    assert holdings(here) == {"Ann": (-1, 1), "Ann (2)": (-20, 1)}


def test_a_files_guest_is_the_guest_of_a_device_where_no_guest_has_played(here, there):
    here.saves.shelf.save(dealt())
    app = offered(here, there.add("", -20).backup())
    assert not find_all(find(app, "dialog"), "input")
    confirm(app)
    assert holdings(here) == {"": (-20, 1)}


@pytest.mark.parametrize("is_same", [True, False])
def test_two_guests_who_have_both_played_are_asked_about(here, there, is_same):
    file = there.add("", -20).backup()
    restored(here.add("", -1), file, (SAME_ANN.replace("Ann", GUEST), is_same))
    for _ in range(2):
        assert holdings(here) == (
            {"": (-21, 2)} if is_same else {"": (-1, 1), "Guest (2)": (-20, 1)}
        )
        restored(here, file)


def test_a_guest_who_has_since_given_a_name_gets_the_rest_of_her_games(here):
    there = Device("there").add("", -20)
    restored(here, there.backup())
    there.saves.roster.rename(GUEST, "Ann")
    restored(here, there.add("Ann", -300).backup())
    assert holdings(here) == {"Ann": (-320, 2)}


def test_a_page_that_closes_during_a_restore_has_all_of_it_or_none(here, there):
    file, before = there.add("Bob", *[-1] * 250).backup(), here.add("Ann", -1).host.storage
    outcomes = []
    for steps in range(3):
        here.host.storage = storage = before.copy()
        app = offered(here, file)
        storage.steps_left = steps
        with suppress(PageClosedError):
            confirm(app)
        outcomes.append(storage.rows == before.rows or holdings(here))
    assert outcomes == [True, *[{"Ann": (-1, 1), "Bob": (-250, 250)}] * 2]


@pytest.mark.parametrize("fault", ["full", "denied"])
def test_a_restore_that_cannot_be_saved_changes_nothing_then_or_later(here, there, fault):
    storage = here.add("Ann", -1).host.storage
    app, before = offered(here, file := there.add("Bob", *[-1] * 20).backup()), dict(storage.rows)
    storage.quota, storage.denied = storage.size + 5000, fault == "denied"
    click(app, "Restore")
    assert "not restored" in dialog(app)
    assert "Nothing has changed." in dialog(app)
    storage.quota, storage.denied = None, False
    app.host.settle()
    assert (storage.rows, app.saves.household.players(), app.saves.trouble) == (
        before,
        ["Ann"],
        None,
    )
    restored(here, file)
    assert holdings(here) == {"Ann": (-1, 1), "Bob": (-20, 20)}


def test_what_another_tab_does_while_the_dialog_is_open_is_kept(here, there):
    app = offered(here.add("Ann", -1), there.add("Ann", -20).add("Bob", -3).backup())
    app.host.database.is_deaf = True
    here.add("Ann", -300).saves.roster.rename("Ann", "Anna")
    confirm(app)
    assert holdings(here) == {"Anna": (-321, 3), "Bob": (-3, 1)}


def test_a_player_who_is_removed_while_the_dialog_is_open_does_not_come_back_unasked(here, there):
    app = offered(here.add("Ann", -1), there.add("Ann", -20).backup())
    here.remove("Ann")
    app.host.settle()
    confirm(app)
    assert holdings(here) == {}


def counted(storage):
    saves, _ = tab(storage)
    counts = Counter(map(kind_name, storage.texts))
    kinds = "round", "daily", "table", "versus", "skill", "message"
    return Counter(
        {kind: counts[kind] for kind in kinds},
        result=len(results_in(saves)),
        saved=len(saves.shelf.unfinished()),
    )


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.usefixtures("seeded_secrets")
def test_the_counts_that_are_shown_are_what_is_added_whatever_the_answers(seed):
    source = random.Random(seed)
    # That sample carries on a game of another's, which counts as added and adds no record.
    files = [
        f.read_bytes() for f in sorted(SAMPLES.glob("backup-2*")) if "appearance" not in f.name
    ]
    files += [backup(tab(FakeStorage(items))[0]) for items in (STORAGE_2, STORAGE_4, STORAGE_6)]
    saves, host = tab()
    play(saves, host, [90], name=source.choice(["", "Zoë", "Sam"]))
    for file in source.choices(files, k=6):
        if (players := saves.household.players()) and source.random() < 0.3:
            remove(saves, source.choice(players))
        asked = [each.player.name for each in surveyed(saves, file).people if each.question]
        before = counted(host.storage)
        shown = restore(
            saves, file, **{name: source.random() < 0.5 for name in asked}
        ).survey.adds()
        after = counted(host.storage)
        assert {k: after[k] - before[k] for k in after} == {k: shown[k] for k in after}


def test_a_backup_too_large_for_one_file_is_several_that_each_restore(here, monkeypatch):
    monkeypatch.setattr("boneyard_web.backup.format.MAX_WRITTEN", 10_000)
    there = Device("there").add("Ann", *[-1] * 20).add("Bob", *[-2] * 20)
    there.saves.shelf.save(waiting := played_out(dealt(name="Ann"), moves=3))
    app = open_tab(there.host.storage, "history")
    click(app, "Back up")
    assert "This backup is in several files" in dialog(app)
    names, files = zip(*app.host.downloads, strict=True)
    assert len(set(names)) == len(files) > 2
    assert max(map(len, files)) <= 10_000
    for file in reversed(files):
        restored(here, file.encode())
    assert holdings(here) == {"Ann": (-20, 20), "Bob": (-40, 20)}
    assert tab(here.host.storage)[0].games.load("dominoes", "Ann") == waiting


def test_a_file_over_the_limit_is_refused_unread_and_none_that_is_written_is_so_large(here):
    app = open_tab(here.host.storage, "history")
    handler = control(app, "Restore").handlers["upload"]
    assert handler.limit == MAX_BYTES == 200 * 2**20 > 2 * MAX_WRITTEN
    handler.too_big()
    assert "A backup is at most 200 MB, and this file is larger. Nothing has changed." in dialog(
        app
    )


@pytest.mark.usefixtures("seeded_secrets")
def test_two_friends_backups_of_one_table_stay_each_their_own_on_one_device(here):
    apps, files = company.company(), []
    company.play_round(apps)
    for app, name in zip(apps, company.NAMES, strict=False):
        app.saves.roster.rename(GUEST, name)
        files.append(backup(app.saves))
    for file in files * 2:
        restored(here, file)
    saves, _ = tab(here.host.storage)
    rounds = everything(saves, ROUNDS)
    assert sorted(saves.roster.name(*ROUNDS.players(each)) for each in rounds) == ["Ann", "Bob"]
    for app, name in zip(apps, company.NAMES, strict=False):
        assert rivals_of(saves, name) == rivals_of(app.saves, name) != {}
    [place] = everything(saves, PLACES)
    assert (saves.roster.name(place.owner), place.me.name) == ("Ann", "Ann")


def test_two_people_of_one_game_are_never_made_one(here):
    """Here she was renamed, and there the name that she has here is somebody else's."""
    there = Device("there").add("Ann", -20)
    restored(here, there.backup())
    here.saves.store.refresh()
    here.saves.roster.rename("Ann", "Bo")
    there.saves.shelf.save(finished(seats=(Seat("Ann"), Seat("Bo"))))
    restored(here, there.backup())
    seats = [seat.name for seat in rounds_in(tab(here.host.storage)[0])[0].seats]
    assert seats == ["Bo", "Bo (2)"]
