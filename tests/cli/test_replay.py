"""`boneyard replay`, through the command line's own entry point."""

import io
import json
import sys
from types import SimpleNamespace

import pytest

from boneyard.records.reader import MAX_BYTES
from boneyard.records.writer import write_round
from boneyard_cli.main import main
from tests.engine.tables import GAMES, TABLES, random_game
from tests.ui.positions import first

LOSS = GAMES["a loss costs no bonus of either side"]["record"]
OPENED = LOSS.split("moves:")[0] + "moves: 6-6"


@pytest.fixture
def replay(tmp_path, capsys):
    def run(text, *options):
        path = tmp_path / "game.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        assert main(["replay", str(path), *options]) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("name", GAMES)
def test_json_of_a_finished_game(replay, name):
    case = GAMES[name]
    assert json.loads(replay(case["record"], "--json")) == {
        "turn": None,
        "legal_moves": [],
        "outcome": case["outcome"],
        "hi_score": case["hi_score"],
    }


def test_json_of_an_unfinished_game_saved_as_utf_16(replay):
    assert json.loads(replay(OPENED.encode("utf-16"), "--json")) == {
        "turn": 1,
        "legal_moves": ["6-1", "6-3"],
        "outcome": None,
        "hi_score": None,
    }


def test_the_side_that_went_out_is_not_said_to_have_won_with_fewer_points(replay):
    end = first("fives", lambda p: not p.hands[0] and p.points[0] < p.points[1])
    assert "Seat 0 went out. The best score is by seat 1." in replay(write_round(end))


def test_the_score_is_shown_line_by_line(replay):
    assert replay(LOSS).splitlines() == [
        "Dominoes, 2 players, 23 moves",
        "Seat 1 went out. Won by seat 1.",
        "",
        "Hands",
        "  Seat 0: 0-3 0-6 3-4 3-5 4-4 4-5 4-6 5-5 5-6 (72)",
        "  Seat 1: empty",
        "",
        "Score",
        "  Seat 0  +25  opening bonus (move 1, 6-6): not paid",
        "  Seat 1   +5  the ends (move 8, 4-0)",
        "  Seat 1   +5  the ends (move 21, 1-2)",
        "  Seat 0   +5  the ends (move 22, 2-2): not paid",
        "  Seat 1  +72  what the others hold",
        "",
        "Points for seat 0: 0",
        "Points for seat 1: 82",
        "Hi-Score of seat 0: -72",
    ]


def test_an_unfinished_game_shows_who_is_to_move_and_what_is_at_stake(replay):
    shown = replay(OPENED)
    assert "Seat 1 to move: 6-1 6-3\n" in shown
    assert "paid only with a win" in shown
    assert "Hi-Score" not in shown


@pytest.mark.parametrize("name", TABLES)
def test_the_paid_lines_add_up_in_every_variant(replay, name):
    *_, played = random_game(TABLES[name], 1)
    totals = [0] * played.rules.sides
    for line in replay(write_round(played)).partition("\nScore\n")[2].splitlines():
        if line.startswith("  Seat") and not line.endswith("not paid"):
            totals[played.rules.side(int(line.split()[1]))] += int(line.split()[2])
    assert tuple(totals) == played.points[: len(totals)]


def test_a_dash_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(LOSS.encode())))
    assert main(["replay", "-", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["hi_score"] == -72


def test_a_huge_input_is_refused_unread(monkeypatch, refusal, tmp_path):
    stream = io.BytesIO(b"#" * 10 * MAX_BYTES)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=stream))
    assert "standard input: a record is at most 64 KB" in refusal("replay", "-")
    assert stream.tell() == MAX_BYTES + 1
    (tmp_path / "huge").write_bytes(stream.getvalue())
    assert "at most 64 KB" in refusal("replay", tmp_path / "huge")


def test_a_file_that_cannot_be_read_is_named(refusal, tmp_path):
    assert "none.txt': No such file" in refusal("replay", tmp_path / "none.txt")
    assert "it is a folder" in refusal("replay", tmp_path)
    assert "cannot read" in refusal("replay", tmp_path / ("x" * 5000))


def test_a_bad_record_is_placed(refusal, tmp_path):
    (tmp_path / "bad.txt").write_text(OPENED + " pass")
    assert "bad.txt': line 4, move 2: you cannot pass" in refusal("replay", tmp_path / "bad.txt")
