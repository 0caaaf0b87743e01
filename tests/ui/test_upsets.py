"""The side that goes out may not be the one that scores more. Every telling of a round says so."""

import pytest

from boneyard.core.match import Match
from boneyard_web.play.contest import GAMES
from boneyard_web.sharing.links import review_route
from boneyard_web.ui import sounds
from tests.ui.player import log, make, open_tab, press, result, script_computer, sit, status
from tests.ui.positions import first, random_play, seated, storage_with
from tests.ui.stored import altered
from tests.ui.tree import find, find_all, text_of

FOR_POINTS = [game for game, rules in GAMES.items() if rules.is_for_points]


def upset(game, winner, reason="out"):
    def wanted(played):
        outcome, points = played.outcome, played.points
        is_ended = outcome and (outcome.winner, outcome.reason) == (winner, reason)
        return is_ended and points[winner] < points[1 - winner]

    return first(game, wanted)


def finish(end, monkeypatch, **match):
    script_computer(monkeypatch, end)
    before = end.rewound(len(end.moves) - 1)
    app = sit(altered(seated(before), match=Match(before, **{"target": 2000} | match)))
    make(app, end.moves[-1]) if app.screen.turn == "player" else app.host.settle()
    return app


def cheers(app):
    """The sound, and whether there is confetti."""
    chimes = [sound for sound in app.host.sounds if sound in (sounds.FLOURISH, sounds.SIGH)]
    return chimes, bool(find_all(app, "div.confetti"))


def in_history(app):
    row = find(open_tab(app.host.storage, "history"), "button.past-game")
    return text_of(find(row, "span.outcome")), text_of(find(row, "span.summary"))


@pytest.mark.parametrize(
    ("game", "winner", "reason", "how", "heading"),
    [
        ("fives", 0, "out", "You went out.", "Sol scores more"),
        ("muggins", 1, "out", "Sol went out.", "You score more"),
        ("muggins", 0, "blocked", "You won the block.", "Sol scores more"),
        ("scored", 0, "out", "You went out.", "Sol scores more"),
        ("dominican", 0, "out", " went out.", "Their team scores more"),
    ],
)
def test_both_are_told_everywhere(game, winner, reason, how, heading, monkeypatch):
    end = upset(game, winner, reason)
    app, is_won = finish(end, monkeypatch), winner == 1
    assert text_of(find(result(app), "h2")) == heading
    assert status(app).endswith(f"{heading}.")
    assert how in text_of(find(result(app), "header"))
    assert cheers(app) == ([sounds.FLOURISH if is_won else sounds.SIGH], is_won)
    scores = f"scored more: {end.points[1 - winner]} against {end.points[winner]}."
    assert how in log(app)[-1]
    assert log(app)[-1].endswith(scores)
    verdict, summary = in_history(app)
    assert (verdict, how in summary) == ("Won" if is_won else "Lost", True)
    press(review := open_tab(storage_with(), review_route(end)), ["End"])
    assert scores in text_of(review)


@pytest.mark.parametrize("game", FOR_POINTS)
def test_the_heading_and_history_never_go_against_the_points(game, monkeypatch):
    rules = GAMES[game]
    for seed in range(8):
        *_, end = random_play(game, seed, rules.player_counts[seed % len(rules.player_counts)])
        own, *others = (points * rules.goal.sign for points in end.points[: end.rules.sides])
        app = finish(end, monkeypatch, target=4 if rules.goal.counts_rounds else 2000)
        is_ahead = own > max(others)
        assert text_of(find(result(app), "h2")).startswith("You") == is_ahead
        assert (in_history(app)[0] == "Won") == cheers(app)[1] == is_ahead


def test_level_points_are_no_win(monkeypatch):
    end = first("fives", lambda p: p.outcome and p.outcome.winner == 0 and len({*p.points}) == 1)
    app = finish(end, monkeypatch)
    assert (text_of(find(result(app), "h2")), cheers(app)) == ("Level on points", ([], False))
    assert in_history(app)[0] == "Drawn"


def test_a_tie_between_two_others_is_a_loss(monkeypatch):
    end = first("fives", lambda p: p.outcome and p.points[0] < p.points[1] == p.points[2], 3)
    app = finish(end, monkeypatch)
    assert text_of(find(result(app), "h2")) == "A tie for the best score"
    assert in_history(app)[0] == "Lost"


def test_a_match_that_is_lost_is_not_cheered_for_its_last_round(monkeypatch):
    end = first("fives", lambda p: p.outcome and p.outcome.winner == 0 and p.points[1])
    app = finish(end, monkeypatch, target=500, earlier=((0, 499),))
    assert text_of(find(result(app), "h2")) == "Sol wins the match"
    assert cheers(app) == ([sounds.SIGH], False)
