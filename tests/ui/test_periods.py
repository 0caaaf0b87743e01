"""The classics at the table: their periods' looks, the pins, the Master Tile and the menu."""

import pytest

from boneyard_web.board.shapes import Box
from boneyard_web.screens.table.tips import Topic
from boneyard_web.ui.options import Options
from tests.sources import ROOT
from tests.ui.player import dialog, open_tab, reload, sit
from tests.ui.positions import first, fork, random_play, seated, starter
from tests.ui.stored import backup, restore, tab
from tests.ui.test_messages import write
from tests.ui.test_table import master_tile
from tests.ui.tree import click, control, draw, find, find_all, walk

BOTH = {"door_look": True, "window_look": True}
CLASSICS = [(fork(), "1996 look", "door"), (starter(), "1995 look", "window")]


@pytest.mark.parametrize(("played", "label", "period"), CLASSICS)
def test_a_look_is_off_until_it_is_chosen_in_the_games_menu(played, label, period):
    app = sit(seated(played))
    assert not app.screen.period
    click(app, "Game")
    for wanted in period, "", period:
        control(app, label).handlers["click"]()
        assert ("checked" in control(app, label).attributes) == bool(wanted)
        assert app.screen.period == reload(app).screen.period == wanted
    assert app.saves.options.door_look != app.saves.options.window_look


@pytest.mark.parametrize("game", ["draw", "scored"])
def test_no_other_game_has_one(game):
    app = sit(seated(first(game, lambda p: p.steps)), **BOTH)
    click(app, "Game")
    assert (app.screen.period, "look" in dialog(app)) == ("", False)
    assert not open_tab(app.host.storage, "").screen.period


@pytest.mark.parametrize("played", [fork(), starter()])
def test_it_is_the_same_table(played):
    def page(**options):
        return [(node.tag, node.attributes) for node in walk(sit(contest, **options))]

    contest = seated(played)
    assert page(**BOTH) == page()


@pytest.mark.parametrize(("played", "_label", "period"), CLASSICS)
def test_it_gives_way_to_easy_to_see_and_forced_colours_and_says_so(played, _label, period):
    app = sit(seated(played), easy_to_see=True, **BOTH)
    click(app, "Game")
    assert ("Not with Easy to see" in dialog(app), app.screen.period) == (True, "")
    app.saves.preferences.change(easy_to_see=False)
    assert ("Not with" in dialog(app), app.screen.period) == (False, period)
    app.host.forces_colours = True
    assert ("Not with forced colours" in dialog(app), app.screen.period) == (True, "")


def test_the_stored_sample_and_a_backup_of_it():
    saves, other = tab()[0], tab()[0]
    sample = (ROOT / "tests/stored/backup-3-periods.json").read_bytes()
    assert restore(saves, sample).survey.contents.unreadable == 0
    restore(other, backup(saves))
    assert saves.options == other.options == Options(learned=frozenset(Topic), **BOTH)


@pytest.mark.parametrize(("assist", "pins"), [(True, [3, 5]), (False, [])])
def test_assist_pins_the_ends_of_classic_dominoes(assist, pins):
    stage = sit(seated(fork()), assist=assist).screen.stage
    assert [end.number for end in stage.scene.ends] == pins


def test_the_master_tile_turns_round_when_the_arms_cross():
    crossed = 0
    for seed in range(12):
        played = [*random_play("dominoes", seed)][-2]
        app = sit(seated(played))
        app.screen.stage.resize(Box(0, 0, 320, 340))
        draw(app)
        west, east = app.screen.stage.scene.ends
        is_crossed = west.centre.real > east.centre.real
        assert master_tile(app) == [west.number, east.number][:: -1 if is_crossed else 1]
        crossed += is_crossed and west.number != east.number
    assert crossed


@pytest.mark.parametrize("played", [fork(), starter(), fork("fives")])
def test_the_message_board_is_in_the_games_menu_with_its_unread_count(played):
    app = sit(seated(played))
    write(app, "Hello", author="Ann")
    app.dialogs.close()
    app.saves.preferences.change(player="Bo")
    click(app, "Game")
    click(app, "Messages1 unread")
    assert "Hello" in dialog(app)


def test_the_keys_are_listed_only_for_a_keyboard():
    app = sit(seated(fork()))
    app.host.has_keyboard = False
    click(app, "Game")
    assert not find_all(app, "button", "Keys")
    app.host.has_keyboard = True
    assert find(app, "button", "Keys")
