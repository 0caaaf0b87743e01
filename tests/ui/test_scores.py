"""Named players, the Hi-Score table and statistics."""

import pytest

from boneyard_web.play.contest import Result
from boneyard_web.storage.results import RESULTS, Entry
from boneyard_web.ui.widgets import number
from tests.ui.fakes import open_app
from tests.ui.stored import AWKWARD, play, total
from tests.ui.tree import click, fill, find, find_all, submit, text_of


def add(app, name):
    fill(app, "New player's name", name)
    submit(app)


def book(saves, results):
    for n, result in enumerate(results):
        by_id = result._replace(player=saves.roster.id(result.player))
        saves.store.add(RESULTS, Entry(n, f"id{n}", by_id))


def table(app, card):
    rows = find_all(find_all(find(app, f"section.{card}"), "tbody"), "tr")
    return [[text_of(cell) for cell in row.children] for row in rows]


@pytest.mark.parametrize("name", AWKWARD)
def test_a_new_player_sits_down_and_is_remembered(name):
    app = open_app("scores")
    add(app, f" {name} ")
    assert app.saves.options.player == name
    click(app, "Guest")
    app = open_app("scores", app.host.storage)
    assert app.saves.options.player == ""
    assert not find_all(app, "section.hi-scores")  # until somebody has played for one
    book(app.saves, [Result(name, "dominoes", "easy", "drawn", 0, 0)])
    assert table(app, "hi-scores") == [["1", name, "0"], ["1", "Guest", "0"]]


def test_a_name_that_is_known_is_not_added_again():
    app = open_app("scores")
    for name, playing in ("Ann", "Ann"), ("GUEST", ""), ("ann", "Ann"):
        add(app, name)
        assert (app.saves.household.players(), app.saves.options.player) == (["Ann"], playing)
    click(app, "Remove Ann")
    click(app, "Remove")
    assert (app.saves.household.players(), app.saves.options.player) == ([], "")


@pytest.mark.parametrize(("name", "cause"), [(" \u200b", "Type a name"), ("n" * 25, "at most 24")])
def test_a_bad_name_is_refused(name, cause):
    app = open_app("scores")
    add(app, name)
    assert cause in text_of(find(app, "p.error"))
    assert app.saves.household.players() == []


def test_scores_show_the_table_and_each_players_statistics():
    other = open_app()
    app = open_app("scores", other.host.storage)
    assert table(app, "statistics") == []
    results = [
        Result("Ann", "dominoes", "expert", "won", 40, 40),
        Result("Ann", "dominoes", "expert", "lost", 0, -12),
        Result("Ann", "deltas", "easy", "won", 0, None),
        Result("Bo", "dominoes", "easy", "won", 61, 61),
        Result("Guest", "dominoes", "medium", "lost", 0, -7),
    ]
    book(other.saves, results)
    app.saves.store.refresh()
    assert table(app, "hi-scores") == [["1", "Bo", "61"], ["2", "Ann", "28"], ["3", "Guest", "−7"]]
    assert table(app, "statistics") == [["Dominoes"], ["Medium", "1", "0", "0 (0)", "–"]]
    fill(app, "Player", "Ann")
    assert table(app, "statistics") == [
        ["Dominoes"],
        ["Expert", "2", "1", "0 (1)", "40"],
        ["Delta-Ominos"],
        ["Easy", "1", "1", "1 (1)", "–"],
    ]


def test_equal_scores_share_a_rank():
    app = open_app("scores")
    scores = {"Ann": 5, "Bo": 9, "Cy": 5, "Di": -1}
    results = [Result(name, "dominoes", "easy", "won", 5, score) for name, score in scores.items()]
    book(app.saves, results)
    ranks = [" ".join(row[:2]) for row in table(app, "hi-scores")]
    assert ranks == ["1 Bo", "2 Ann", "2 Cy", "4 Guest", "5 Di"]


def test_a_player_is_renamed_with_all_their_scores():
    app = open_app("scores")
    for name in "Bo", "Ann":
        add(app, name)
    owed = number(total(play(app.saves, app.host, [1], name="Ann")))
    click(app, "Rename Ann")
    for name, cause in (" ", "Type a name"), ("BO", "called Bo"), ("guest", "called Guest"):
        fill(app, "New name", name)
        submit(app)
        assert cause in text_of(find(find(app, "dialog"), "p.error"))
    for name in "ANN", "Anna":
        fill(app, "New name", name)
        submit(app)
        assert (app.dialogs.current, app.saves.options.player) == (None, name)
        assert table(app, "hi-scores") == [["1", name, owed], ["2", "Bo", "0"]]
        assert table(app, "statistics")[1][:2] == ["Medium", "1"]
        click(app, f"Rename {name}")


def test_removing_a_player_first_says_what_goes_with_them():
    app = open_app("scores")
    add(app, "Ann")
    owed = total(play(app.saves, app.host, [1, 2], name="Ann"))
    click(app, "Remove Ann")
    assert f"2 results, a Hi-Score of {owed}" in text_of(find(app, "dialog"))
    click(app, "Cancel")
    assert app.saves.household.hi_score("Ann") == owed
    click(app, "Remove Ann")
    click(app, "Remove")
    assert app.saves.household.players() == find_all(app, "section.hi-scores") == []
