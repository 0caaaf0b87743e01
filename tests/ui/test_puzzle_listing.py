"""Choosing a puzzle: by game, by what is seen of it, and by the player's level."""

from dataclasses import replace
from math import exp
from random import Random
from statistics import fmean

import pytest

from boneyard.core.tiles import spell
from boneyard_web.games.sketch import sketch
from boneyard_web.play.contest import GAMES, Contest, Setup
from boneyard_web.play.events import GivenUp
from boneyard_web.screens.puzzles import level, sets
from boneyard_web.screens.puzzles.catalogue import GRADES, THEMES, by_game, catalogue
from boneyard_web.storage import history, solved
from tests.ui.player import dialog, make, open_tab, reload
from tests.ui.positions import storage_with
from tests.ui.puzzles import puzzle
from tests.ui.test_puzzles import miss, next_of
from tests.ui.tree import click, find, find_all, text_of


def choose(app, number, value):
    find_all(app, "select")[number].handlers["change"](value)


def shown(app):
    links = find_all(find(app, "ul.puzzles"), "a")
    return [catalogue()[link.attributes["href"].removeprefix("#puzzle=")] for link in links]


def begun(game):
    return replace(Contest.dealt(GAMES[game], Setup.usual(GAMES[game])), moved=True)


def after_a_round_of(game):
    app, contest = open_tab(None, ""), begun(game)
    played = contest.round
    while played.outcome is None:
        played = played.after(played.legal_moves[0])
    ended = replace(contest, match=contest.match.at(played))
    history.book_for(app.saves.store, app.saves.roster.id(""), ended, app.saves.now(), "")
    return app


def test_it_starts_at_the_game_that_the_player_plays():
    assert catalogue()[next_of(open_tab(None, "puzzles"))].game == "dominoes"
    app = open_tab(storage_with(begun("fives")), "puzzles")
    assert {entry.game for entry in shown(app)} == {catalogue()[next_of(app)].game} == {"fives"}


def test_a_game_that_was_played_at_any_kind_of_table_counts():
    app = after_a_round_of("dominican")
    app.arrive("puzzles")
    assert catalogue()[next_of(app)].game == "dominican"


def test_the_last_game_counts_even_if_it_was_resigned_in_its_first_round():
    app = after_a_round_of("dominican")
    app.host.epoch += 60
    app.saves.shelf.save(begun("fives").after(GivenUp(())))
    app.arrive("puzzles")
    assert catalogue()[next_of(app)].game == "fives"


@pytest.mark.parametrize("way_back", ["puzzles", "puzzles=dominoes"])
def test_the_list_is_as_it_was_left_after_a_puzzle(way_back):
    choose(app := open_tab(None, "puzzles"), 2, "2")
    click(app, "Show more")
    before = shown(app)
    app.arrive(f"puzzle={(name := before[9].name)}")
    make(app, puzzle(name).answers[0])
    app.arrive(way_back)
    assert shown(app) == before
    assert "Solved" in text_of(find(app, "li", data_puzzle=name))
    assert app.host.revealed[-1] == f'[data-puzzle="{name}"]'
    app.arrive("")
    app.arrive(way_back)
    assert len(shown(app)) == 6


def test_each_card_has_a_number_of_its_own():
    app, entries = open_tab(None, "puzzles=fives"), by_game()["fives"]
    assert [entry.number for entry in entries] == [*range(1, len(entries) + 1)]
    for entry in shown(app):
        assert text_of(find(app, "li", data_puzzle=entry.name)).startswith(f"{entry.number}. ")


def test_a_game_that_is_chosen_outlasts_a_reload_and_a_puzzle_leads_back_to_it():
    choose(app := open_tab(None, "puzzles"), 0, "cuban")
    name = next_of(reload(app))
    assert catalogue()[name].game == "cuban"
    app.arrive(f"puzzle={name}")
    assert find(app, "a", "All puzzles").attributes["href"] == "#puzzles=cuban"
    assert "There is no game 'chess'" in dialog(open_tab(None, "puzzles=chess"))


@pytest.mark.parametrize("game", GAMES)
def test_a_card_shows_the_theme_the_grade_the_board_and_the_hand_and_no_hidden_tile(game):
    app = open_tab(None, f"puzzles={game}")
    entry, card = catalogue()[next_of(app)], find(app, "div.puzzle")
    position = puzzle(entry.name).position
    view = position.view(position.turn)
    assert f"{THEMES[entry.theme]} {GRADES[entry.grade]}" in text_of(card)
    faces = find(card, "span.open-tiles").children
    assert [face.attributes["aria-label"] for face in faces] == list(map(spell, view.hand))
    assert find(card, "svg.sketch") == sketch(view)


def test_a_sketch_has_each_tile_of_the_board_with_its_numbers():
    def strokes(drawn, name):
        return find(drawn, f"path.{name}").attributes["d"].count("M")

    for game, marks, count in (("fives", "dots", sum), ("deltas", "digits", len)):
        position = puzzle(by_game()[game][0].name).position
        laid = set(position.deal) - {*position.stock}.union(*position.hands)
        drawn = sketch(position.view(0))
        assert (strokes(drawn, "ivory"), strokes(drawn, marks)) == (
            len(laid),
            sum(map(count, laid)),
        )


def test_every_puzzle_can_be_reached_and_no_choice_of_theme_and_grade_is_empty():
    app = open_tab(None, "puzzles=muggins")
    while find_all(app, "button", "Show more"):
        click(app, "Show more")
    assert sorted(shown(app)) == sorted(by_game()["muggins"])
    for theme in find_all(app, "select")[1].children[1:]:
        choose(app, 1, theme := theme.attributes["value"])
        assert {entry.theme for entry in shown(app)} == {theme}
        for grade in find_all(app, "select")[2].children[1:]:
            choose(app, 2, grade := grade.attributes["value"])
            assert {(entry.theme, entry.grade) for entry in shown(app)} == {(theme, grade)}


def test_the_next_is_harder_after_solves_and_easier_after_misses_in_that_game_alone():
    app = open_tab(None, "puzzles=fives")
    name, elsewhere, missed = next_of(app), next_of(open_tab(None, "puzzles=block")), []
    for is_found in [True] * 10 + [False] * 5:
        app.arrive(f"puzzle={name}")
        missed.append(catalogue()[name].missed)
        if is_found:
            make(app, puzzle(name).answers[0])
        else:
            miss(app, name, gives_up=True)
        name = find(app, "a", "Next puzzle").attributes["href"].removeprefix("#puzzle=")
    assert missed[0] < missed[5] < missed[10] > catalogue()[name].missed
    assert catalogue()[name] in by_game()["fives"]
    app.arrive("puzzles=block")
    assert next_of(app) == elsewhere


def test_a_miss_tells_on_the_level_for_good_but_that_of_a_mistake_is_forgotten():
    saves = (app := open_tab(None, "")).saves
    player, names = saves.roster.id(""), ["HiT6", "a:1:0:4"]
    solved.add(saves, solved.Solved(player, frozenset(), dict.fromkeys(names, saves.now())))
    app.host.epoch += 13 * 3600
    sets.note_missed(saves, puzzle("Hysm"))
    assert solved.missed_by(saves, "") == {"HiT6", "Hysm"}
    assert solved.resting_for(saves, "") == {"Hysm"}


@pytest.mark.parametrize("true_level", [-1, 0, 1])
def test_twenty_puzzles_find_a_known_players_level(true_level):
    entries, random, errors = by_game()["dominican"], Random(0), []
    for _ in range(100):
        found, missed = set(), set()
        for _ in range(20):
            due = [entry for entry in entries if entry.name not in found | missed]
            entry = level.nearest(due, level.level_of(entries, found, missed))
            is_found = random.random() < 1 / (1 + exp(level.difficulty(entry) - true_level))
            (found if is_found else missed).add(entry.name)
        errors.append(abs(level.level_of(entries, found, missed) - true_level))
    assert fmean(errors) < 0.5
