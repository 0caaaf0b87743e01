"""Each player's games and scores are their own, under whatever name they go by."""

import json
import random

import pytest

from boneyard_web.database.schema import dump, write_document
from boneyard_web.play.contest import Result, Seat, Setup
from boneyard_web.storage.saved_game import SAVED
from boneyard_web.ui.names import REMOVED
from tests.ui.fakes import FakeStorage, played_out, started
from tests.ui.player import choose, hi_score, open_tab, press, reload, saved, sit
from tests.ui.positions import fork, seated, storage_with, stuck
from tests.ui.setups import set_up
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
    seats_of,
    tab,
    total,
)
from tests.ui.tree import click, fill, inserts, submit, text_of

TOGETHER = Seat("Ann"), Seat("Bo")


def become(storage, player):
    tab(storage)[0].preferences.change(player=player)


def shown_id(app):
    return app.screen.state.game.id


def resumes(storage, game="dominoes"):
    return "Resume" in text_of(inserts(open_tab(storage, ""))[f"note-{game}"])


def give_name(app, name):
    choose(app, "Players and rules")
    fill(app, "Name", name)
    submit(app)


def test_each_player_has_their_own_game_in_progress():
    storage = sit(anns := seated(fork(), "Ann")).host.storage
    become(storage, "Bo")
    assert not resumes(storage)
    app = open_tab(storage, "dominoes")
    assert saved(app).seats[0].name == "Bo"
    press(app, "n")
    click(app, "New game")
    assert hi_score(app, "Bo") < 0 == hi_score(app, "Ann")
    become(storage, "ANN")
    assert resumes(storage)
    assert saved(open_tab(storage, "dominoes")) == anns


def test_a_deal_that_nobody_has_moved_in_waits_through_a_change_of_player_too():
    saves, _ = tab()
    for player in "Ann", "Bo":
        saves.preferences.change(player=player)
        assert saves.shelf.load("dominoes") is None
        assert saves.shelf.save(dealt(len(player), name=player))
    saves.preferences.change(player="Ann")
    assert saves.shelf.load("dominoes") == dealt(3, name="Ann")


def test_a_new_deal_never_takes_the_place_of_one_that_is_waiting():
    saves, _ = tab()
    for seed in range(3):
        assert saves.shelf.save(dealt(seed))
    assert saves.games.waiting("dominoes", "") == ["dominoes-2", "dominoes-1", "dominoes-0"]


@pytest.mark.parametrize("has_moved", [False, True])
def test_the_name_of_a_player_with_a_game_waiting_opens_that_game(has_moved):
    anns, guests = seated(fork(), "Ann"), seated(fork() if has_moved else fork(moves="6-6 6-3"))
    storage = sit(anns).host.storage
    saves, _ = tab(storage)
    saves.preferences.change(player="")
    saves.shelf.save(guests)
    app = open_tab(storage, "dominoes")
    choose(app, "Players and rules")
    fill(app, "Name", "ann")
    assert ("has a game waiting" in text_of(app)) != has_moved
    submit(app)
    if has_moved:
        press(app, "n")
        click(app, "New game")
    assert (app.saves.options.player, saved(app), shown_id(app)) == ("Ann", anns, anns.id)
    press(app, "31")
    assert app.saves.games.waiting("dominoes", "Ann") == [anns.id]
    assert len(saved(reload(app)).round.moves) == 5
    become(storage, "")
    assert (resumes(storage), hi_score(app, "Ann")) == (not has_moved, 0)


@pytest.mark.parametrize(
    ("names", "words"),
    [(["Ann"], "Ann has a match"), (["Ann", "Cy"], "These players have a match")],
)
def test_set_up_says_when_those_it_names_have_a_match_waiting_and_opens_that(names, words):
    theirs = played_out(dealt(1, "fives", seats=(*map(Seat, names), Seat(level="easy"))), moves=4)
    storage = storage_with(theirs, player="Ann")
    become(storage, "Bob")
    app = open_tab(storage, "fives")
    set_up(app, **{f"seat_{n}": name.lower() for n, name in enumerate(reversed(names), 1)})
    assert f"{words} waiting, and this opens it." in text_of(app)
    submit(app)
    assert "This match was waiting for you." in text_of(app)
    assert shown_id(app) == shown_id(reload(app)) == theirs.id
    assert [waiting.contest.match for waiting in app.saves.shelf.in_progress()] == [theirs.match]


def test_a_reload_keeps_the_game_on_the_table_though_another_tab_has_changed_the_player():
    app = sit(anns := seated(fork(), "Ann"))
    become(app.host.storage, "Bo")
    open_tab(app.host.storage, "dominoes")
    app.saves.store.refresh()
    assert shown_id(reload(app)) == anns.id


def test_a_second_game_in_progress_opens_in_place_of_a_new_deal():
    app = sit(seated(fork(), "Ann"))
    restore(app.saves, backup(sit(other := seated(stuck(), "Ann")).saves))
    press(app, "n")
    click(app, "New game")
    assert (saved(app), shown_id(app)) == (other, other.id)


@pytest.mark.parametrize("chosen", [None, "Bo"])
def test_the_home_screen_names_whom_it_will_deal_to_and_the_latest_choice_stands(chosen):
    app = sit(seated(fork(), "Bo"))
    give_name(app, "Cy")
    press(app, "q")
    click(app, "Quit")
    if chosen:
        app.arrive("scores")
        click(app, chosen)
    app.arrive("")
    note = text_of(inserts(app)["note-dominoes"]).partition("Rating")[0]
    assert note == ("BoHi-Score −15" if chosen else "Cy")
    app.arrive("dominoes")
    assert saved(app, "dominoes").seats[0].name == (chosen or "Cy")


def test_one_who_is_named_for_the_next_game_becomes_the_player_as_it_is_dealt():
    app = sit(before := seated(fork()))
    app.saves.roster.id("Ann")
    give_name(app, "Ann")
    app = reload(app)
    assert (app.saves.options.player, saved(app)) == ("", before)
    press(app, "n")
    click(app, "New game")
    assert (app.saves.options.player, saved(app).seats[0].name) == ("Ann", "Ann")
    become(app.host.storage, "")
    assert saved(open_tab(app.host.storage, "dominoes")).seats[0].name == ""


def test_a_table_keeps_its_game_when_another_tab_changes_the_player():
    one, host = tab()
    one.preferences.change(player="Ann")
    one.shelf.save(anns := played_out(dealt(1, name="Ann"), moves=3))
    two, _ = tab(host.storage)
    two.preferences.change(player="Bo")
    assert two.shelf.load("dominoes") is None
    two.shelf.save(bos := dealt(2, name="Bo"))
    one.store.refresh()
    assert one.shelf.follow(anns) == anns
    assert one.shelf.save(ended := played_out(anns))
    assert (one.household.hi_score("Ann"), one.household.hi_score("Bo")) == (
        ended.result.hi_score_change,
        0,
    )
    assert two.shelf.follow(bos) == bos


def test_a_second_tab_follows_to_the_next_game_and_cannot_play_on_in_the_last():
    one, host = tab()
    one.shelf.save(first := dealt(1))
    two, _ = tab(host.storage)
    two.shelf.load("dominoes")
    one.shelf.save(played_out(first))
    one.shelf.save(second := dealt(2))
    two.store.refresh()
    assert not two.shelf.save(played_out(first, moves=1))
    assert two.shelf.follow(first) == second


def test_a_game_between_people_is_offered_to_those_in_it_and_whoever_set_it_up():
    saves, _ = tab()
    saves.plans.remember_setup("dominoes", Setup(TOGETHER))
    saves.shelf.save(game := played_out(dealt(seats=TOGETHER), moves=3))
    for player, is_theirs in ("", True), ("Ann", True), ("Bo", True), ("Cy", False):
        saves.preferences.change(player=player)
        assert saves.shelf.load("dominoes") == (game if is_theirs else None)
        assert saves.plans.setup("dominoes") == (Setup(TOGETHER) if is_theirs else None)


def test_spellings_that_were_stored_apart_are_one_player():
    names = ["ann", "Ann", "ANN", "guest", "Guest"]
    results = [Result(name, "dominoes", "easy", "won", 5, 10**n) for n, name in enumerate(names)]
    items = {
        "results:a": "\n".join(dump([1, n, f"id{n}", *r[:6]]) for n, r in enumerate(results)),
        "players": write_document(names=sorted(names[:4])),
        "settings": write_document(player="ann"),
    }
    saves, _ = tab(FakeStorage({f"boneyard:{key}": text for key, text in items.items()}))
    assert (saves.household.players(), saves.options.player) == (["Ann"], "Ann")
    assert (saves.household.hi_score("Ann"), saves.household.hi_score("Guest")) == (111, 11_000)
    assert results_in(saves, "Ann") == [each._replace(player="Ann") for each in results[:3]]


@pytest.fixture
def family():
    """Ann has results, a round with Bo and a game in progress. Gives her Hi-Score too."""
    saves, host = tab()
    saves.preferences.change(player="Ann")
    saves.plans.remember_setup("draw", Setup(TOGETHER, 50))
    saves.shelf.save(finished(9, seats=TOGETHER))
    owed = total(play(saves, host, [1, 2], name="Ann"))
    saves.shelf.save(played_out(dealt(3, name="Ann"), moves=3))
    return saves, owed


def people_in_history(saves):
    return [[seat.name for seat in each.seats if not seat.level] for each in rounds_in(saves)]


def test_a_renaming_holds_everywhere_and_against_an_older_backup(family):
    saves, owed = family
    old = backup(saves)
    saves.roster.rename("Ann", "Anna")
    other, _ = tab()
    for device, file in (saves, old), (other, old), (other, backup(saves)), (other, old):
        restore(device, file)
    for device in saves, other:
        assert (device.household.players(), device.options.player) == (["Anna", "Bo"], "Anna")
        assert (device.household.hi_score("Anna"), device.household.hi_score("Ann")) == (owed, 0)
        assert people_in_history(device) == [["Anna"], ["Anna"], ["Anna", "Bo"]]
        assert seats_of(device, finished(9).round) == (Seat("Anna"), Seat("Bo"))
        assert (
            device.shelf.load("dominoes").seats[0]
            == device.plans.setup("draw").seats[0]
            == Seat("Anna")
        )


def test_a_renaming_in_a_backup_never_merges_two_players_who_are_here(family):
    saves, anns = family
    other, host = tab()
    restore(other, backup(saves))
    owed = total(play(other, host, [7], name="Cy"))
    saves.roster.rename("Ann", "Cy")
    restore(other, backup(saves))
    scores = {name: other.household.hi_score(name) for name in other.household.players()}
    assert scores == {"Ann": anns, "Bo": 0, "Cy": owed}


def test_a_backup_with_two_spellings_restores_the_one_that_an_upgrade_shows():
    names = write_document(names=["ANN", "Ann", "ann"])
    old, _ = tab(FakeStorage({"boneyard:players": names}))
    file = {"kind": "Boneyard backup", "format": 2, "when": 1, "items": {"players": names}}
    restore(new := tab()[0], json.dumps(file).encode())
    assert new.household.players() == old.household.players() == ["Ann"]


def test_a_table_follows_a_renaming_in_another_tab(family):
    saves, owed = family
    contest = saves.shelf.load("dominoes")
    saves.roster.rename("Ann", "Anna")
    assert saves.shelf.save(ended := played_out(contest))  # still under the old name
    assert saves.shelf.follow(ended).seats[0].name == "Anna"
    assert saves.household.hi_score("Anna") == owed + ended.result.hi_score_change


def test_a_removal_holds_against_an_older_backup_and_frees_the_name(family):
    saves, _ = family
    old = backup(saves)
    remove(saves, "Ann")
    assert restore(saves, old).survey.adds()["result"] == 0
    assert (saves.household.players(), saves.options.player) == (["Bo"], "")
    assert people_in_history(saves) == [[REMOVED, "Bo"]]
    assert everything(saves, SAVED) == results_in(saves) == []
    saves.preferences.change(player="Ann")
    restore(saves, old)
    assert (saves.household.hi_score("Ann"), saves.shelf.is_waiting("dominoes")) == (0, False)


def test_a_backup_removes_nobody_who_is_here(family):
    saves, owed = family
    other, _ = tab()
    restore(other, backup(saves))
    remove(other, "Ann")
    restore(saves, backup(other))
    assert saves.household.hi_score("Ann") == owed
    new, _ = tab()
    restore(new, backup(other))
    assert new.household.players() == ["Bo"]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_players_do_each_keeps_exactly_their_own(seed):
    """Against a plain model: by name, each one's Hi-Score and the id of their waiting game."""
    source, (saves, host) = random.Random(seed), tab()
    model, files = {}, [backup(saves)]
    for step in range(50):
        name, new_name = source.sample(["Ann", "Bo", "Cy", "Zoë"], 2)
        act = source.choice(["play"] * 4 + ["rename"] * 2 + ["remove", "restore", "reload"])
        host.epoch += source.uniform(-1e5, 1e5)
        if act == "play":
            saves.preferences.change(player=source.choice([name, name.upper(), name.lower()]))
            contest = saves.shelf.load("dominoes")
            if contest is None or contest.is_over:
                contest = dealt(step, name=saves.options.player)
            contest = played_out(contest, step, moves=source.choice([2, 99]))
            assert saves.shelf.save(contest)
            change = contest.result.hi_score_change if contest.is_over else 0
            model[name] = model.get(name, [0])[0] + change, None if contest.is_over else contest.id
        elif act == "rename" and name in model and new_name not in model:
            saves.roster.rename(name, new_name)
            model[new_name] = model.pop(name)
        elif act == "remove" and model.pop(name, None):
            remove(saves, name)
        elif act == "restore":
            restore(saves, source.choice(files))
        elif act == "reload":
            saves = started(host).saves
        files.append(backup(saves))
        found = {}
        for player in saves.household.players():
            [waiting] = saves.games.waiting("dominoes", player) or [None]
            found[player.title()] = saves.household.hi_score(player), waiting
        assert found == model
