"""The lines of a result, and what else the end of a round brings."""

import re
from urllib.parse import quote

import pytest

from boneyard.records.writer import write_round
from boneyard_web.play.contest import GAMES
from tests.engine import tables
from tests.ui.player import (
    choose,
    dialog,
    make,
    open_tab,
    play_on,
    reload,
    result,
    score_lines,
    script_computer,
    sit,
    status,
)
from tests.ui.positions import RACES, first, fork, named, random_play, seated, storage_with, worked
from tests.ui.stored import altered, next_round
from tests.ui.tree import click, find, find_all, text_of

CLASSIC = [name for name, case in tables.GAMES.items() if case["hi_score"] is not None]


def practice(played):
    return open_tab(storage_with(), "play=" + quote(write_round(played)))


def checked_totals(app):
    """The last line, once each column is seen to add up to it."""
    rows = [find_all(row, "td") for row in find_all(find(result(app), "tbody"), "tr")]
    *lines, totals = ([int(text_of(cell).replace("−", "-")) for cell in row] for row in rows)
    if lines or find_all(result(app), "tr.sum"):  # a single line needs no sum
        assert [sum(line[column] for line in lines) for column in range(len(totals))] == totals
    return totals


@pytest.mark.parametrize("name", CLASSIC)
def test_a_classic_result_adds_up_at_every_kind_of_table(name):
    end, change = worked(name), tables.GAMES[name]["hi_score"]
    app = sit(seated(end))
    assert checked_totals(app) == checked_totals(practice(end)) == [change]
    assert not [line for line, _ in score_lines(app) if re.match("(?i).*(bonus|ends).*comp", line)]
    assert checked_totals(sit(seated(end, assisted=True))) == [min(change, 0)]
    if end.awards:
        assert checked_totals(sit(seated(end, "Ann", "Bo"))) == list(end.points)


def test_a_practice_loss_is_shown_as_a_loss():
    app = practice(named("forced-pass"))
    play_on(app)
    assert checked_totals(app) == [-5]


def test_a_game_that_was_given_up_shows_what_that_cost():
    app = sit(seated(fork(), abandoned=True))
    assert checked_totals(app) == [-15]
    assert ("Your pips, for quitting", "-15") in score_lines(app)


@pytest.mark.parametrize("game", RACES)
def test_a_round_of_a_match_adds_up_from_the_earlier_ones(game, effort):
    for seed, players in enumerate(GAMES[game].player_counts * effort(1, 3)):
        *_, earlier = random_play(game, seed, players)
        *unfinished, end = random_play(game, seed + 100, players)
        for played, abandoned in ((end, False), (unfinished[-1], True)):
            contest = next_round(seated(earlier, target=2000))
            contest = altered(contest, match=contest.match.at(played), abandoned=abandoned)
            totals = [a + b for a, b in zip(earlier.points, played.points, strict=True)]
            app, sides = sit(contest), played.rules.sides
            assert checked_totals(app) == list(played.points[:sides])
            race = find_all(find(result(app), "div.race"), "b.counted")
            assert [figure.attributes["style"] for figure in race] == [
                f"--from:{earlier.points[side]};--to:{totals[side]}" for side in range(sides)
            ]
            assert [int(text_of(figure).replace("−", "-")) for figure in race] == totals[:sides]


@pytest.mark.parametrize("game", ["dominoes", "partners"])
def test_a_round_is_staged_only_as_it_ends_and_only_a_win_is_celebrated(game, monkeypatch):
    wins = set()
    for seed in range(12):
        *_, before, end = random_play(game, seed)
        script_computer(monkeypatch, end)
        app = sit(seated(before))
        make(app, end.moves[-1]) if app.screen.turn == "player" else app.host.settle()
        wins.add(is_won := end.outcome.winner == 0)
        assert "data-skippable" in result(app).attributes
        assert bool(find_all(app, "div.confetti")) == is_won
        app = reload(app)
        assert not find_all(app, data_skippable=True) + find_all(app, "div.confetti")
    assert wins == {False, True}


@pytest.mark.parametrize(("pips", "points"), [(27, 25), (13, 15), (2, 0)])
def test_rounding_is_shown(pips, points):
    end = first(
        "muggins", lambda p: p.outcome and sorted(sum(map(sum, h)) for h in p.hands) == [0, pips]
    )
    assert f"{pips} pips, counted as {points}" in text_of(result(sit(seated(end))))


def test_the_score_sheet_does_not_say_that_the_first_to_the_target_wins():
    app = sit(seated(first("muggins", lambda p: p.outcome), target=20))
    choose(app, "Score sheet")
    assert "20 or more when a round ends" in dialog(app)


def test_the_browser_is_asked_to_keep_storage_once_there_is_a_result_and_once_a_visit():
    app = sit(seated(fork()))
    play_on(app, each=lambda: pytest.fail("asked in play") if app.host.asked_to_keep else None)
    assert (app.host.asked_to_keep, find_all(app, "div.erasure")) == (1, [])
    click(app, "New game")
    play_on(app)
    assert app.host.asked_to_keep == 1
    play_on(app := practice(fork()))
    assert app.host.asked_to_keep == 0


def test_where_storage_is_erased_the_first_result_and_no_other_says_how_to_keep_it():
    app, warned = sit(seated(fork())), []
    for fresh_visit in (False, True, False):
        app.host.erases_unused_storage = True
        play_on(app)
        warned.append(bool(find_all(result(app), "button", "Keep them")))
        if warned[-1]:
            click(app, "Keep them")
            assert re.search("Back up.*Add to Home Screen.*Restore", dialog(app))
            click(app, "Close")
        click(app := reload(app) if fresh_visit else app, "New game")
    assert warned == [True, False, False]


def test_the_bonuses_that_a_loser_held_make_one_line():
    def held(played):
        return [award for award in played.awards if award.held and award.seat == 0]

    def loses_both(played):
        is_lost = played.outcome and played.outcome.winner == 1
        return is_lost and len({award.why for award in held(played)}) == 2

    end = first("dominoes", loses_both)
    unpaid = [label for label, _ in score_lines(sit(seated(end))) if "not paid" in label]
    assert unpaid == [f"Bonus: {sum(award.points for award in held(end))} not paid"]


@pytest.mark.parametrize(("left", "is_warned"), [(5, False), (4, True)])
def test_a_draw_is_foretold_as_the_sack_runs_out(left, is_warned):
    played = first("deltas", lambda p: p.turn == 0 and len(p.stock) == left and p.legal_moves[1:])
    assert ("is a draw" in status(sit(seated(played)))) == is_warned
