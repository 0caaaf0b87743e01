"""The partner games at the table: their calls, their way round, and their score."""

import pytest

from boneyard.core.match import Match
from tests.ui.fakes import open_app
from tests.ui.player import choose, log, result, score_lines, sit
from tests.ui.positions import first, seated
from tests.ui.setups import chairs
from tests.ui.stored import altered
from tests.ui.tree import find, find_all, text_of

WON, LOST = (1, 0, 1, 0), (0, 1, 0, 1)


def calls(app):
    return [text_of(call) for call in find_all(app, "span.call")]


def just_earned(game, why):
    def wanted(played):
        return played.steps and [award.why for award in played.steps[-1].awards] == [why]

    return first(game, wanted)


def jamaican(*earlier, winner=0):
    end = first("jamaican", lambda p: p.outcome and p.outcome.winner == winner)
    return sit(altered(seated(end), match=Match(end, 6, earlier)))


@pytest.mark.parametrize(
    ("game", "why", "call", "told"),
    [
        ("dominican", "first pass", "¡Pase de salida! +25", " team)."),
        ("dominican", "pase corrido", "¡Pase corrido! +25", "(pase corrido, +25)."),
        ("dominican", "capicua", "¡Capicúa! +25", "(capicúa, +25)."),
        ("brazilian", "batida", "Bati!", "(+1)."),
        ("brazilian", "carroca", "Carroça! +2", "(carroça, +2)."),
        ("brazilian", "la-e-lo", "Lá-e-lô! +3", "(lá-e-lô, +3)."),
        ("brazilian", "cruzada", "Cruzada! +4", "(cruzada, +4)."),
    ],
)
def test_a_feat_is_called_out_and_logged(game, why, call, told):
    played = just_earned(game, why)
    app = sit(seated(played))
    assert set(calls(app)) == {call}
    assert log(app)[len(played.steps) - 1].endswith(told)


@pytest.mark.parametrize(("opener", "team"), [(0, "your"), (1, "their"), (2, "your"), (3, "their")])
def test_a_pase_de_salida_names_the_team_that_it_goes_to(opener, team):
    played = first("dominican", lambda p: len(p.steps) == 2 and p.awards and p.turn == opener ^ 2)
    assert log(sit(seated(played)))[1].endswith(f"(+25 to {team} team).")


def test_one_round_on_its_own_is_no_six_love():
    end = first("jamaican", lambda p: p.outcome and p.outcome.reason == "out")
    assert calls(sit(altered(seated(end), match=Match(end)))) == ["Domino!"]


def test_six_love_and_a_wiped_score_are_called():
    assert calls(jamaican(*[WON] * 5)) == ["Six-love!"]
    assert calls(jamaican(*[WON] * 5, winner=1)) == ["Back to love all!"]
    assert calls(jamaican(WON)) in (["Domino!"], ["Game blocked!"])


def test_a_jamaican_score_is_love_or_strokes_and_its_sheet_shows_each_wipe():
    app = jamaican(WON, WON, LOST, LOST, winner=1)
    us, them = find_all(app, "p.team-score")
    assert (text_of(us), text_of(them)) == ("Us: love", "Them: 2 points")
    assert (len(find_all(them, "i")), len(find_all(them, data_won=True))) == (6, 2)
    choose(app, "Score sheet")
    rows = [[*map(text_of, find_all(row, "td"))] for row in find_all(find(app, "dialog"), "tr")]
    assert rows[1:] == [
        ["(+1) 1", "0"],
        ["(+1) 2", "0"],
        ["0", "(wipes) 0"],
        ["0", "(+1) 1"],
        ["0", "(+1) 2"],
        ["0", "2"],
    ]


@pytest.mark.parametrize(
    ("game", "how", "line"),
    [
        ("cuban", "It goes to the lightest hand", "pips left in hand"),
        ("dominican", "The blocker counts against the next", "pips in all four hands"),
        ("brazilian", "It goes to the lightest hand", "The block"),
    ],
)
def test_a_block_says_what_decided_it(game, how, line):
    def wanted(played):
        return played.outcome and played.outcome.reason == "blocked" and any(played.points)

    app = sit(seated(first(game, wanted)))
    assert how in text_of(result(app))
    assert any(label.endswith(line) for label, _points in score_lines(app))


@pytest.mark.parametrize(
    ("game", "side", "place"), [("partners", "left", "2/1"), ("cuban", "right", "2/3")]
)
def test_the_next_seat_is_on_the_side_that_play_goes(game, side, place):
    app = sit(seated(first(game, lambda played: played.turn == 0 and played.steps)))
    assert find(find(app, f"div.seats.{side}"), "button").attributes["data-seat"] == "1"
    assert chairs(open_app(game))[1].attributes["style"] == f"--place:{place}"
