"""Puzzles: those that ship, and a player's own mistakes."""

from collections import Counter
from pathlib import Path

import pytest

from boneyard.coach.hints import reason_for
from boneyard.coach.reasons import NO_ONE_REASON
from boneyard_web.backup.file import restore, write_backup
from boneyard_web.play.contest import slug
from boneyard_web.screens.puzzles import collection
from boneyard_web.screens.puzzles.sets import GRADES, OWN, names_in, puzzle_named, unsolved_in
from boneyard_web.sharing.links import review_route
from tests.bots.second_search import second_search
from tests.ui.coach import better_than
from tests.ui.fakes import click, find, find_all, text_of
from tests.ui.player import dialog, log, make, open_tab, play_on, press, result, status
from tests.ui.positions import seated, storage_with
from tests.ui.stored import tab

NAMES = [name for grade in GRADES for name in names_in(grade)]


def puzzle(name):
    return puzzle_named(tab()[0], name)


def opened(name, storage=None):
    return open_tab(storage or storage_with(), f"puzzle={name}")


def banner(app):
    return text_of(find_all(app, "div.banner"))


def test_there_are_three_hundred_of_several_games_and_three_grades_within_30_kb():
    puzzles = list(map(puzzle, NAMES))
    assert len(collection.LINES.strip().splitlines()) == len(puzzles) >= 300
    assert len({slug(each.position.rules) for each in puzzles}) >= 5
    assert min(Counter(each.grade for each in puzzles).values()) >= 90
    assert Path(collection.__file__).stat().st_size <= 30_000
    assert len({each.position.deal for each in puzzles}) == len(puzzles)
    for each in puzzles:
        view, [answer] = each.position.view(each.position.turn), each.answers
        assert answer in view.legal_moves != (answer,)
        assert each.best > each.other
        assert reason_for(view, answer, "ABCD") != NO_ONE_REASON


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.long] * bool(i % 25)) for i, n in enumerate(NAMES)]
)
def test_a_second_search_finds_the_same_answer(name):
    assert (second_search(puzzle(name).position).move,) == puzzle(name).answers


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("name", NAMES[::30])
def test_the_answer_is_explained_and_can_be_played_out(name):
    app, asked = opened(name), puzzle(name)
    before = len(log(app))
    press(app, "h")
    assert "no hint" in status(app)
    make(app, asked.answers[0])
    app.host.settle()
    assert banner(app).startswith("Solved! P")
    assert (len(log(app)), name in unsolved_in(app.saves, asked.grade)) == (before + 1, False)
    click(app, "Play it out")
    play_on(app)
    assert find(result(app), "a", "Next puzzle")
    assert (app.saves.results.in_order(), app.saves.store.keys("history:")) == ([], [])


@pytest.mark.parametrize("gives_up", [False, True])
def test_a_miss_or_a_look_at_the_answer_leaves_it_to_come_round_again(gives_up):
    app, asked = opened(name := NAMES[0]), puzzle(NAMES[0])
    before = log(app)
    if gives_up:
        click(app, "Answer")
    else:
        make(app, better_than(asked.position, asked.answers[0]))
        assert (log(app), status(app)) == (before, "There is a better move: try again.")
        make(app, asked.answers[0])
    assert "Solved" not in banner(app)
    assert find(app, "a", "Next puzzle").attributes["href"] == f"#puzzle={NAMES[1]}"
    last = opened(names_in(asked.grade)[-1], app.host.storage)
    click(last, "Answer")
    assert find(last, "a", "Next puzzle").attributes["href"] == f"#puzzle={name}"


def test_a_players_own_mistakes_come_back_until_they_are_solved(slips):
    end, lesser, _worse = slips
    app = open_tab(storage := storage_with(seated(end)), review_route(end))
    app.host.settle()
    assert "2 from your reviews" in text_of(open_tab(storage, "puzzles"))
    first, second = unsolved_in(app.saves, OWN)
    made = end.moves[len(lesser.steps)]
    for tries, left in (([made], [first, second]), ([], [second])):
        table = opened(first, storage)
        for move in (*tries, better_than(lesser, made)):
            make(table, move)
        assert "It wins 80% of the time, and your move then 70%." in banner(table)
        assert unsolved_in(table.saves, OWN) == left
    backup = write_backup(table.saves).encode()
    open_tab(storage, review_route(end)).host.settle()
    assert restore(fresh := tab()[0], backup).unreadable == 0
    assert unsolved_in(tab(storage)[0], OWN) == unsolved_in(fresh, OWN) == [second]


def test_what_is_solved_is_a_players_own_and_a_backup_adds_to_it():
    apps = [opened(name, storage_with(player="Ann")) for name in NAMES[:2]]
    for app, name in zip(apps, NAMES, strict=False):
        make(app, puzzle(name).answers[0])
    restore(saves := apps[0].saves, write_backup(apps[1].saves).encode())
    assert f"2 of {len(names_in('1'))} solved" in text_of(open_tab(apps[0].host.storage, "puzzles"))
    saves.choose_player("Bo")
    assert unsolved_in(saves, "1") == names_in("1")


def test_a_puzzle_that_is_not_here_says_so():
    assert "no such puzzle" in dialog(opened("none"))
