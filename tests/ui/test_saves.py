"""Saved games and settings: across reloads, tabs, damage, and storage that fails."""

import json

import pytest

from boneyard.core.match import cost_of_quitting
from boneyard.records.writer import write_round
from boneyard_web.belongings.set_aside import discard_all, what_is
from boneyard_web.database.saver import RETRY_MS
from boneyard_web.play.contest import GAMES, Seat, Setup
from boneyard_web.storage.history import ROUNDS
from boneyard_web.ui.options import Options
from tests.ui.fakes import FakeStorage, open_app, played_out
from tests.ui.stored import (
    AWKWARD,
    altered,
    at_round,
    dealt,
    everything,
    finished,
    key_of,
    next_round,
    play,
    remove,
    results_in,
    rounds_in,
    run,
    set_aside_in,
    tab,
    total,
)
from tests.ui.tree import draw

SLOT = key_of(dealt(2))


def reloaded(host):
    return tab(host.storage)[0]


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_save_of_its_own(game):
    saves, host = tab()
    contest = altered(played_out(dealt(1, game), moves=7), assisted=True)
    assert saves.shelf.save(contest)
    again = reloaded(host)
    assert [slug for slug in GAMES if again.shelf.is_waiting(slug)] == [game]
    assert again.shelf.load(game) == contest


def test_a_finished_game_loads_but_is_not_waiting():
    saves, host = tab()
    saves.shelf.save(finished())
    assert not reloaded(host).shelf.is_waiting("dominoes")
    assert reloaded(host).shelf.load("dominoes") == finished()


def test_a_match_keeps_every_round_and_books_only_its_end():
    saves, host = tab()
    contest = finished(0, "muggins")
    played = [contest.round]
    while saves.shelf.save(contest) and not contest.is_over:
        assert results_in(saves) == []
        contest = played_out(next_round(contest, len(played)))
        played.append(contest.round)
    again = reloaded(host)
    assert again.shelf.load("muggins") == contest
    assert results_in(again) == [contest.result]
    rounds = rounds_in(again)
    assert [r.replayed() for r in reversed(rounds)] == played
    assert contest.match.points_by_round == tuple(each.points for each in played)
    assert [r.last for r in rounds] == [True] + [False] * (len(rounds) - 1)


def test_quitting_is_booked_and_leaves_no_record_of_the_deal():
    saves, host = tab()
    contest = played_out(dealt(), moves=4)
    saves.shelf.save(altered(contest, abandoned=True))
    saves.shelf.save(dealt(1))
    assert reloaded(host).household.hi_score("Guest") == -cost_of_quitting(contest.round) < 0
    assert rounds_in(saves) == []


def test_a_game_between_people_is_in_history_but_not_in_the_scores():
    saves, _ = tab()
    saves.shelf.save(finished(seats=(Seat("Ann"), Seat("Bo"))))
    [kept] = everything(saves, ROUNDS)
    assert ROUNDS.players(kept) == (saves.roster.find("Ann"), saves.roster.find("Bo"))
    assert results_in(saves) == []


def test_keys_are_our_own_and_every_value_has_a_version():
    saves, host = tab(FakeStorage({"settings": "another site's", "game:dominoes": "{"}))
    play(saves, host, [1], name="Ann")
    saves.preferences.change(player="Ann")
    saves.plans.remember_setup("draw", Setup.usual(GAMES["draw"]))
    draw(open_app("", host.storage))
    items = host.storage.items
    assert (items.pop("settings"), items.pop("game:dominoes")) == ("another site's", "{")
    assert sorted(items) == ["boneyard:first-paint", "boneyard:seed"]
    assert all(text.startswith('{"format":1,') for text in host.storage.texts.values())


@pytest.mark.parametrize("name", [*AWKWARD, "\ud83d alone"])
def test_names_are_kept_as_typed(name):
    saves, host = tab()
    results = play(saves, host, [1], name=name)
    assert reloaded(host).household.players() == [name]
    assert reloaded(host).household.hi_score(name) == total(results)


def test_settings_and_setups_are_kept_and_the_loader_is_told_the_theme():
    saves, host = tab()
    setup = Setup((Seat("Ann"), Seat(level="expert")), None, (("blocked", "highest"),))
    saves.preferences.change(theme="dark", learned=frozenset({"hint"}))
    saves.plans.remember_setup("dominoes", setup)
    assert reloaded(host).options == Options(theme="dark", learned=frozenset({"hint"}))
    assert reloaded(host).plans.setup("dominoes") == setup
    for theme, told in ("dark", "dark"), ("system", None):
        saves.preferences.change(theme=theme)
        draw(open_app("", host.storage))
        assert json.loads(host.storage.items["boneyard:first-paint"])["theme"] == told


def test_two_tabs_change_different_settings():
    one, host = tab()
    two = reloaded(host)
    assert one.options == two.options
    one.preferences.change(sound=False)
    two.preferences.change(speed="fast")
    assert reloaded(host).options == Options(sound=False, speed="fast")


def test_a_tab_that_is_behind_cannot_overwrite_a_move():
    one, host = tab()
    one.shelf.save(dealt())
    two = reloaded(host)
    stale = two.shelf.load("dominoes")
    one.shelf.save(ahead := played_out(dealt(), moves=5))
    two.store.refresh()  # hearing of the change is not the same as loading it
    assert not two.shelf.save(played_out(stale, moves=1))
    assert not reloaded(host).shelf.save(dealt(9))
    assert two.shelf.load("dominoes") == ahead
    assert two.shelf.save(played_out(ahead, moves=1))
    one.shelf.save(ahead)  # it has not heard, and finds out as it writes
    further = played_out(ahead, moves=1)
    assert one.shelf.follow(ahead) == reloaded(host).shelf.load("dominoes") == further


@pytest.mark.parametrize("has_heard", [False, True])
def test_a_game_goes_on_after_the_player_clears_the_site_data(has_heard):
    saves, host = tab()
    saves.shelf.save(dealt())
    host.storage.clear()
    if has_heard:
        saves.store.refresh()
    assert saves.shelf.save(later := played_out(dealt(), moves=2))
    assert saves.shelf.follow(later) == later
    assert reloaded(host).shelf.load("dominoes") == later


@pytest.mark.parametrize("fault", [{"denied": True}, {"quota": 0}])
@pytest.mark.parametrize("from_the_start", [True, False])
def test_without_storage_play_goes_on_and_catches_up_by_itself(fault, from_the_start):
    saves, host = tab()
    if not from_the_start:
        saves.shelf.save(dealt(1))
    vars(host.storage).update(fault)
    results = play(saves, host, [1, 2])
    assert saves.shelf.save(dealt(3))
    saves.store.refresh()
    assert saves.trouble.startswith("Cannot save: the browser")
    assert (saves.shelf.load("dominoes"), saves.household.hi_score("Guest")) == (
        dealt(3),
        total(results),
    )
    vars(host.storage).update(denied=False, quota=None)
    host.advance(RETRY_MS)
    assert saves.trouble is None
    assert reloaded(host).household.hi_score("Guest") == total(results)
    assert len(rounds_in(reloaded(host))) == 2
    assert reloaded(host).shelf.load("dominoes") == dealt(3)


def test_removing_a_player_frees_room_for_a_result_that_is_waiting():
    saves, host = tab()
    play(saves, host, range(10), name="Bob")
    saves.preferences.change(player="Ann")
    host.storage.quota = host.storage.size
    results = play(saves, host, [11], name="Ann")
    assert saves.trouble == "Cannot save: the browser's storage is full."
    remove(saves, "Bob")
    assert saves.trouble is None
    again = reloaded(host)
    assert (again.household.players(), results_in(again)) == (["Ann"], results)
    assert (again.household.hi_score("Ann"), len(rounds_in(again))) == (total(results), 1)


def test_a_move_that_could_not_be_saved_does_not_overwrite_another_tab_later():
    one, host = tab()
    one.shelf.save(dealt())
    two = reloaded(host)
    two.shelf.load("dominoes")
    host.storage.quota = 0
    one.shelf.save(played_out(dealt(), moves=1))
    host.storage.quota = None
    two.shelf.save(ahead := played_out(dealt(), moves=6))
    one.preferences.change(sound=False)
    assert reloaded(host).shelf.load("dominoes") == ahead


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:100], "cut off or altered at line 1"),
        (lambda text: text.replace("moves: ", "moves: pass "), "move 1"),
        (lambda text: text.replace('"medium"', "7"), "a level is missing or wrong"),
        (lambda text: text.replace('"format":1', '"format":2'), "format 2"),
        (lambda text: "[" * 100_000, "nested too deeply"),
    ],
)
def test_what_cannot_be_read_is_set_aside_and_the_rest_loads(spoil, cause):
    saves, host = tab()
    results = play(saves, host, [1])
    saves.shelf.save(dealt(2))
    saves.shelf.save(dealt(2, "deltas"))
    host.storage.spoil(SLOT, spoilt := spoil(host.storage.texts[SLOT]))
    for _ in range(2):
        saves = reloaded(host)
        assert saves.shelf.load("dominoes") is None
    assert saves.shelf.save(dealt(3))
    [aside] = set_aside_in(reloaded(host))
    assert (aside.text, str(what_is(aside))) == (spoilt, "A saved game of Dominoes")
    assert cause in aside.cause
    assert (saves.shelf.load("deltas"), saves.household.hi_score("Guest")) == (
        dealt(2, "deltas"),
        total(results),
    )


def tab_with(key, text):
    (storage := FakeStorage()).spoil(key, text)
    return tab(storage)


def test_damaged_data_stays_where_it_is_until_there_is_room_to_set_it_aside():
    saves, host = tab_with(SLOT, "x" * 5000)
    host.storage.quota = 6000
    assert saves.shelf.load("dominoes") is None
    assert saves.shelf.save(dealt(2))
    assert saves.trouble
    assert host.storage.texts == {SLOT: "x" * 5000}
    run(saves, discard_all(saves.store))
    assert not saves.trouble
    assert reloaded(host).shelf.load("dominoes") == dealt(2)


def test_newer_data_is_left_for_the_newer_release_until_it_is_discarded():
    saves, host = tab_with(SLOT, '{"format":2}')
    assert not saves.shelf.is_waiting("dominoes")
    assert set_aside_in(saves)
    assert host.storage.texts[SLOT] == '{"format":2}'
    run(saves, discard_all(saves.store))
    assert host.storage.texts == {}


def test_one_damaged_setting_of_an_old_release_spares_the_others():
    stored = json.dumps({"format": 1, "speed": "warp", "sound": False})
    saves, host = tab(FakeStorage({"boneyard:settings": stored}))
    assert saves.options == reloaded(host).options == Options(sound=False)
    assert [aside.text for aside in set_aside_in(saves)] == [stored]


def test_one_damaged_setting_spares_the_others():
    saves, host = tab()
    saves.preferences.change(speed="fast", sound=False)
    host.storage.spoil(
        "option:speed", text := host.storage.texts["option:speed"].replace("fast", "warp")
    )
    assert reloaded(host).options == Options(sound=False)
    assert [aside.text for aside in set_aside_in(reloaded(host))] == [text]


def test_a_move_reads_nothing_and_writes_only_its_own_slot():
    saves, host = tab()
    play(saves, host, range(5))
    saves.shelf.save(played_out(dealt(9), moves=3))
    storage, before = host.storage, host.storage.texts
    storage.rows_read = storage.rows_written = 0
    saves.shelf.save(played_out(dealt(9), moves=4))
    saves.household.hi_score("Guest"), saves.trouble
    assert dict(storage.texts.items() - before.items()).keys() == {key_of(dealt(9))}
    assert (storage.rows_read, storage.rows_written) == (0, 2)  # with the stamp


def test_a_long_match_is_opened_without_replaying_its_earlier_rounds(monkeypatch):
    saves, host = tab()
    saves.shelf.save(contest := at_round(256))
    replayed = []
    monkeypatch.setattr(
        "boneyard_web.storage.saved_game.read_round",
        lambda text: replayed.append(text) or contest.round,
    )
    assert reloaded(host).shelf.load("block") == contest
    assert replayed == [write_round(contest.round)]
    assert len(host.storage.texts[key_of(contest)]) < 2000
