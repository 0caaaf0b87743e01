"""The two classic games at the table: what is offered, what is refused, and what it scores."""

import re
from urllib.parse import quote

import pytest

from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from boneyard.records.reader import read_round
from boneyard_web.games.commands import Attempt
from boneyard_web.ui import sounds
from tests.engine.tables import GAMES, REFUSED, after
from tests.ui.player import (
    choose,
    dialog,
    hand,
    held,
    hi_score,
    log,
    make,
    moves,
    offered,
    open_tab,
    play_on,
    press,
    reload,
    result,
    saved,
    score_lines,
    script_computer,
    sit,
    status,
    undrawn_tab,
)
from tests.ui.positions import (
    CLASSICS,
    fork,
    hi_score_owed,
    seated,
    starter,
    storage_with,
    stuck,
    worked,
)
from tests.ui.stored import results_in
from tests.ui.tree import click, control, draw, find, find_all, name_of, text_of


def master_tile(app):
    [master] = [node for node in find_all(app, role="img") if "Master Tile" in name_of(node)]
    return [int(half.attributes["data-pips"]) for half in find_all(master, data_pips=True)]


@pytest.mark.parametrize("name", GAMES)
def test_a_worked_game_is_played_at_the_table(name, monkeypatch):
    case, end = GAMES[name], worked(name)
    script_computer(monkeypatch, end)
    app = sit(seated(worked(name, 0)))
    app.host.settle()
    while app.screen.turn == "player":
        played, page = saved(app).round, draw(app)
        legal = case["legal"][len(played.steps)]
        fitting = {"-".join(sorted(re.findall(r"\d", m.partition("@")[0]))) for m in legal} - {""}
        marked = {node.attributes["data-tile"] for node in find_all(page, data_playable=True)}
        assert marked == fitting
        assert offered(page) == [move for move in legal if move in ("draw", "pass")]
        assert hand(page) == [spell(tile) for tile in played.hands[0]]
        assert len(log(page)) == len(played.steps)
        if end.rules.game == "dominoes":
            pins = sorted(app.screen.stage.scene.ends, key=lambda pin: pin.centre.real)
            assert master_tile(page) == [pin.number for pin in pins]
            assert sorted(master_tile(page)) == sorted(each.number for each in played.board.ends)
        make(app, end.moves[len(played.steps)])
        app.host.settle()

    assert saved(app).round == end
    for seat, tiles in enumerate(end.hands):
        shown = find_all(find(result(app), data_hand=str(seat)), role="img")
        assert sorted(map(name_of, shown)) == sorted(map(spell, tiles))
    if case["hi_score"] is not None:
        assert hi_score(app) == hi_score_owed(saved(app)) == case["hi_score"]
        assert int(score_lines(app)[-1][1]) == case["hi_score"]
        assert hi_score(reload(app)) == case["hi_score"]


@pytest.mark.parametrize("name", ["opening 5-5", "no double dealt", "one pass, then play goes on"])
def test_the_opening_is_played_with_no_input(name):
    app = sit(seated(worked(name, 0)))
    assert app.screen.turn == "computer"
    app.host.step()
    assert moves(app) == GAMES[name]["legal"][0]
    assert not saved(app).moved


def test_the_boneyard_marks_its_frozen_bones():
    assert re.search(r"14\D+2 frozen", text_of(sit(seated(fork()))))


def test_bonuses_at_stake_are_shown_apart_and_never_the_computers():
    app = sit(seated(worked("opening 5-5", 1)))
    assert "Bonus +35 if you win" in text_of(app)
    assert text_of(find(app, id="hi-score")) == "0"
    assert not re.search("stake|25", text_of(sit(seated(stuck()))))


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ("35", "3-5"),
        ("53", "5-3"),
        ("31", "3-1"),
        ("13", "3-1"),
        (["1", "Escape", "5", "3"], "5-3"),
        (["1", "Backspace", "3", "5"], "3-5"),
        ("6653", "5-3"),
        ("0553", "5-3"),
    ],
)
def test_two_digits_play_a_bone(keys, move):
    app = sit(seated(fork()))
    press(app, keys)
    assert moves(app)[4:] == [move]


def test_a_doubled_last_digit_starts_no_other_bone(monkeypatch):
    script_computer(monkeypatch, fork(moves="6-6 6-3 6-5 3-3 3-1 1-2"))
    app = sit(seated(fork(moves="6-6 6-3")))
    press(app, "655")
    app.host.advance(1000)
    press(app, "31")
    assert moves(app)[2:] == ["6-5", "3-3", "3-1"]


@pytest.mark.parametrize("gap", [50, 300, 700, 1000])
def test_a_bone_may_begin_with_the_last_ones_digit_at_any_steady_pace(monkeypatch, gap):
    script_computer(monkeypatch, fork(moves="6-6 6-3 6-5 3-3 5-3 3-2"))
    app = sit(seated(fork(moves="6-6 6-3")))
    for digit in "6553":
        press(app, digit)
        app.host.advance(gap)
    assert moves(app)[2:5] == ["6-5", "3-3", "5-3"]


def test_enter_after_too_few_digits_says_so_and_starts_afresh():
    app = sit(seated(fork()))
    press(app, ["5", "Enter"])
    assert ("5 is not enough" in status(app), len(moves(app))) == (True, 4)
    press(app, "31")
    assert moves(app)[4:] == ["3-1"]


def test_a_doubled_last_digit_does_not_put_a_triangle_back():
    app = sit(seated(starter()))
    press(app, "1222")
    assert held(app) == ["1-2-2"]


def test_the_end_is_asked_for_only_when_it_matters():
    app = sit(seated(fork()))
    click(app, data_tile="3-5")
    assert (sorted(offered(app)), len(moves(app))) == (["3-5", "5-3"], 4)
    assert len({name_of(node) for node in find_all(app, data_move=True)}) == 2
    click(app, data_tile="1-3")
    assert moves(app)[4:] == ["3-1"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [("00", "fit|match"), ("24", "not in your hand"), ("99", "9-9"), ("d", "fits"), ("p", "fits")],
)
def test_a_refusal_says_why_and_changes_nothing(keys, cause):
    app = sit(seated(fork()))
    stored, tiles = app.host.storage.texts, hand(app)
    press(app, keys)
    assert re.search(cause, status(app))
    assert (app.host.storage.texts, hand(app)) == (stored, tiles)
    assert app.host.sounds == [sounds.HORN]


@pytest.mark.parametrize("name", [name for name in REFUSED if "opening" not in name])
def test_each_refused_move_is_refused_at_the_table_with_the_engines_reason(name):
    played, move = read_round(REFUSED[name]["record"]), REFUSED[name]["move"]
    app = sit(before := seated(played, "Ann", "Bo"))
    click(app, "Show my hand")
    app.screen.perform(Attempt(played.parse(move)))
    with pytest.raises(ValueError, match=r"\w") as refusal:
        after(played, move)
    assert str(refusal.value).lower() in status(app).lower()
    assert saved(app) == before


@pytest.mark.parametrize("keys", ["d", "p", "31", "35"])
def test_nothing_can_be_played_out_of_turn(keys):
    app = sit(before := seated(fork(moves="6-6 6-3 6-5")), speed="normal")
    press(app, keys)
    assert saved(app) == before


def test_drawing_is_a_bone_at_a_time_unless_it_is_automatic():
    app = sit(seated(stuck()))
    press(app, "d")
    app.host.settle()
    assert hand(app)[7:] == ["2-2"]
    click(app, "Options")
    control(app, "Draw and pass for me").handlers["change"]("on")
    app.host.settle()
    assert (hand(app)[7:], app.screen.turn) == (["2-2", "0-4", "0-6"], "player")


def test_an_automatic_pick_is_never_made_while_a_tile_fits():
    app = sit(seated(starter()), auto_draw=True)
    app.host.settle()
    assert (moves(app), offered(app)) == ([], ["draw"])


def test_assist_lights_exactly_the_places_and_previews_points():
    app = sit(seated(fork()))
    click(app, data_tile="3-5")
    assert "10 points" in name_of(find(app, data_move="3-5"))
    assert "points" not in name_of(find(app, data_move="5-3"))
    for moves_made in range(0, 80, 8):
        played = worked("most tiles on the board", moves_made)
        app = sit(seated(played))
        for tile in played.hands[0]:
            click(app, data_tile=spell(tile))
            fits = [m for m in played.legal_moves if m is not Action.DRAW and m.tile == tile]
            assert sorted(offered(app)) == sorted([*map(str, fits), "draw"])
            names = [name_of(node) for node in find_all(app, data_move=True)]
            assert len(set(names)) == len(names)


def test_without_assist_nothing_shows_what_fits():
    app = sit(seated(starter()), assist=False)
    assert not find_all(app, data_playable=True)
    assert all(name_of(n) == n.attributes["data-tile"] for n in find_all(app, data_tile=True))
    click(app, data_tile="1-2-2")
    draw(app)
    assert (held(app), app.screen.stage.scene.places) == (["1-2-2"], ())


@pytest.mark.parametrize("item", ["New", "Exit"])
def test_giving_up_is_free_until_a_move_and_then_asks_and_is_a_loss(item):
    app = sit(seated(starter()))
    choose(app, item)
    assert (dialog(app), results_in(app.saves)) == ("", [])
    app = sit(seated(after(starter(), "draw draw")))
    choose(app, item)
    assert "loss" in dialog(app)
    click(app, {"New": "New game", "Exit": "Quit"}[item])
    assert [booked.verdict for booked in results_in(app.saves)] == ["lost"]


def test_with_sound_off_a_whole_game_is_silent():
    app = sit(seated(starter()), sound=False)
    click(app, data_tile="0-0-0")
    assert "0-0-0" in status(app)
    play_on(app)
    assert app.host.sounds == []


def test_the_hand_keeps_its_order_and_can_be_sorted():
    app = sit(seated(stuck()))
    dealt = hand(app)
    press(app, "dd")
    assert hand(app) == [*dealt, "2-2", "0-4"]
    click(app, "Sort")
    assert hand(app) == hand(reload(app)) == sorted([*dealt, "2-2", "0-4"])


def test_the_tiles_not_yet_seen_do_not_say_where_they_are():
    app = sit(seated(played := fork()))
    choose(app, "Tiles not yet seen")
    shown = [name_of(node) for node in find_all(find(app, "dialog"), role="img")]
    assert shown == sorted(map(spell, played.hands[1] + played.stock))


@pytest.mark.parametrize("game", CLASSICS)
def test_a_reload_at_any_moment_resumes_the_same_game(game):
    app = open_tab(storage_with(), game)
    assert not dialog(app)

    def check():
        again = undrawn_tab(app.host.storage, game, reloaded=True)
        before, after = draw(app), draw(again)
        assert (hand(after), log(after)) == (hand(before), log(before))
        assert again.screen.turn == app.screen.turn

    play_on(app, each=check)
    check()


def test_practice_touches_neither_the_hi_score_nor_the_saved_game():
    storage = storage_with(seated(fork()), learned=frozenset(CLASSICS))
    before = storage.texts
    record = GAMES["opening 5-5"]["record"].rstrip().removesuffix("1-2")
    app = open_tab(storage, "play=" + quote(record))
    press(app, "12")
    assert app.screen.turn == reload(app).screen.turn == "over"
    assert "Hi-Score" not in text_of(app)
    assert storage.texts == before
