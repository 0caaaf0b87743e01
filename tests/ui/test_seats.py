"""The company at the table: where they sit, what they show, and what they have done."""

import random

import pytest

from boneyard.core.inference import is_dead_end
from boneyard.core.moves import Action
from boneyard_web.ui.names import fold, short_name
from tests.ui.player import choose, dialog, moves, offered, press, sit, status
from tests.ui.positions import arranged, first, fork, plays, seated, starter, stuck
from tests.ui.stored import next_round
from tests.ui.tree import click, find, find_all, name_of, text_of

FOUR = "6-6 5-6 4-6 3-6 2-6", "0-0 0-1 0-2 0-3 1-1", "1-6 1-2 1-3 1-4 1-5", "2-2 2-3 2-4 2-5 0-4"


def seats(app, side):
    return [int(s.attributes["data-seat"]) for s in find_all(find(app, f"div.{side}"), "button")]


def buttons(app):
    return [name_of(button) for button in find_all(find(app, "div.moves"), "button")]


@pytest.mark.parametrize(
    ("players", "places"), [(2, [[], [1], []]), (3, [[], [1, 2], []]), (4, [[1], [2], [3]])]
)
def test_seats_go_round_the_board_in_the_order_of_play(players, places):
    app = sit(seated(first("block", lambda p: p.steps, players)))
    assert [seats(app, side) for side in ("left", "across", "right")] == places
    assert len({seat.attributes["style"] for seat in find_all(app, data_seat=True)}) == players - 1


def test_on_a_shared_device_the_table_turns_once_for_each_person():
    app = sit(seated(arranged("block", *FOUR, moves="6-6 pass"), "Ann", "Bo", "Cy"))
    assert (seats(app, "left"), "Cy" in text_of(find(app, "p.standing"))) == ([3], True)
    press(app, "v")
    assert seats(app, "left") == [3]
    press(app, "61")
    assert (seats(app, "left"), "Ann" in text_of(find(app, "p.standing"))) == ([1], True)


def test_a_seat_shows_what_its_passes_have_proved():
    app = sit(seated(arranged("block", *FOUR, moves="6-6 pass 6-1 pass")))
    shown = [text_of(find_all(seat, "small.voids")) for seat in find_all(app, data_seat=True)]
    assert shown == ["no 6s", "", "no 1s, 6s"]


def test_all_that_has_happened_since_the_players_turn_is_told():
    app = sit(seated(arranged("draw", *FOUR, stock="3-3 0-6", moves="6-6 draw draw 6-0 6-1 0-4")))
    told = "Sol drew 2 bones and played 0-6. Luna played 1-6. Ivy played 0-4. "
    assert text_of(find(app, "span.recap")) == told
    press(app, "46")
    assert text_of(find(app, "span.recap")) == "You played 4-6. "


def test_whoever_is_handed_the_device_is_told_what_came_before_their_own_draws():
    played = arranged("draw", *FOUR, stock="3-3 0-6", moves="6-6 draw draw")
    app = sit(seated(played, "Ann", "Bo"))
    assert text_of(find(app, "span.recap")) == "Ann opened with 6-6. Bo drew 2 bones. "


def test_teams_have_one_score_each():
    end = first("partners", lambda p: p.outcome and p.outcome.winner == 1)
    app = sit(next_round(seated(end)))
    scores = [text_of(score) for score in find_all(app, "p.team-score")]
    assert scores == ["Us: 0 points", f"Them: {end.points[1]} points"]
    assert not find_all(app, "b.total")


def test_a_whole_name_is_a_tap_away():
    app = sit(seated(fork("draw"), "Ann", "Wolfgang Amadeus"))
    click(app, data_seat="1")
    assert "Wolfgang Amadeus" in dialog(app)


@pytest.mark.parametrize(
    "table",
    [
        {"Grandma": "Gra", "mary ann Lee": "MA", "(Removed player)": "RP", "🎲": "🎲"},
        {"Bob (seat 1)": "B1", "Bob (seat 3)": "B3", "Jo": "Jo"},
        {"Christopher": "Chr", "Charlotte": "Cha"},
        {"Christopher": "C’r", "Christina": "C’a"},
        {"Mary Ann": "M1", "Mark Allen": "M2", "Mia Adams": "Mia"},
        {"Max": "M’x", "Maximiliane": "M’e"},
        {"E\u0301lodie": "E\u0301lo", "山田太郎": "山’郎", "山本花子": "山’子"},
        {"": ""},
    ],
)
def test_short_names(table):
    assert {name: short_name(name, tuple(table)) for name in table} == table


def test_no_short_name_can_be_taken_for_another_seat():
    source = random.Random(0)
    for _ in range(2000):
        typed = ("".join(source.choices("Aab12 ", k=source.randint(1, 6))) for _ in range(8))
        table = tuple({fold(name): name.strip() for name in typed if name.strip()}.values())
        assert len({fold(short_name(name, table)) for name in table}) == len(table), table


@pytest.mark.parametrize("game", ["fives", "scored", "train"])
@pytest.mark.parametrize("is_over", [False, True])
def test_every_short_name_at_a_table_tells_its_seat_from_the_others(game, is_over):
    people = {"Christopher": "C’r", "Charlotte": "Cha", "Christina": "C’a"}
    played = first(game, lambda p: p.outcome if is_over else p.steps[9:], 3)
    app = sit(seated(played, *people))
    choose(app, "Score sheet")
    tags = {(text_of(tag), tag.attributes["data-short"]) for tag in find_all(app, "span.name")}
    assert {tag for tag in tags if tag[0] in people} == {*people.items()}


def test_only_classic_dominoes_has_a_master_tile():
    found = [
        bool(find_all(sit(seated(fork(game))), "span.master")) for game in ("dominoes", "draw")
    ]
    assert found == [True, False]


def test_the_classics_keep_their_buttons_and_the_rest_have_one_with_its_cost():
    assert buttons(sit(seated(fork()))) == ["Draw", "Pass"]
    assert buttons(sit(seated(starter()))) == ["Turn", "Pick Tile"]
    assert buttons(sit(seated(fork("block")))) == ["Pass"]
    assert buttons(sit(seated(fork("draw")))) == ["Draw"]
    app = sit(seated(first("scored", lambda p: p.turn == 0 and p.steps and not p.view(0).draws)))
    for _ in range(3):
        assert (buttons(app), offered(app)) == (["Turn", "Draw −5"], ["draw"])
        click(app, data_move="draw")
    assert (buttons(app), offered(app)) == (["Turn", "Pass −10"], ["pass"])
    assert "data-aside" in find(app, data_move="pass").attributes


def test_a_block_between_teams_says_what_decided_it():
    end = first("partners", lambda p: p.outcome and all(p.hands) and p.outcome.winner == 1)
    ours, theirs = (sum(map(sum, end.hands[side] + end.hands[side + 2])) for side in (0, 1))
    assert f"It goes to the lighter team: {theirs} against {ours}." in text_of(sit(seated(end)))


def test_the_boneyard_draws_when_tapped_and_never_passes():
    app = sit(seated(stuck()))
    click(app, selector="button.stock")
    assert moves(app) == ["6-6", "draw"]

    def must_pass(played):
        is_stuck = played.turn == 0 and played.legal_moves == (Action.PASS,)
        return is_stuck and not is_dead_end(played.view(0))

    click(app := sit(seated(played := first("draw", must_pass))), selector="button.stock")
    assert (len(moves(app)), "empty" in status(app)) == (len(played.moves), True)


@pytest.mark.parametrize("game", ["dominoes", "block", "scored"])
def test_automatic_drawing_passes_as_well(game):
    played = first(game, lambda p: p.turn == 0 and p.legal_moves == (Action.PASS,))
    app = sit(seated(played), auto_draw=True)
    app.host.step()
    assert moves(app)[len(played.moves) :] == ["pass"]


def test_automatic_drawing_never_passes_over_a_tile_that_fits():
    played = first("scored", lambda p: p.turn == 0 and p.steps and plays(p))
    app = sit(seated(played), auto_draw=True)
    press(app, "ddd")
    app.host.settle()
    assert offered(app) == ["pass"]
