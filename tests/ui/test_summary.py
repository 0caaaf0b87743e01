"""The screen that sums up a match."""

from dataclasses import replace
from functools import cache

import pytest

from boneyard.coach.verdicts import Rated, Verdict
from boneyard.core.phrases import phrase
from boneyard_web.play.contest import Contest, Seat, Setup
from boneyard_web.play.ladder import OPPONENTS
from boneyard_web.storage.history import ROUNDS
from boneyard_web.storage.ratings import rating_in
from boneyard_web.storage.skill import SKILL
from tests.ui.climbs import book, ended, rounds_of_a_match, summary_route
from tests.ui.company import device, follow
from tests.ui.party import dealt_party
from tests.ui.player import open_tab, play_on, press, reload, result, saved, sit
from tests.ui.positions import storage_with
from tests.ui.stored import altered, everything, tab
from tests.ui.tree import click, draw, find, find_all, inserts, text_of

PROVISIONAL = "Provisional: it starts from 1500, and settles after some matches."


@cache
def won():
    return rounds_of_a_match("fives", "won", rounds=3, level="casual")


def summary_of(ends):
    return open_tab(storage_with(*ends), summary_route(ends[-1]), reloaded=True)


def cost_of(steps):
    return len(steps) + sum(len(str(step.move)) for step in steps) % 7


@pytest.fixture(autouse=True)
def judged(monkeypatch):
    """Every choice is a mistake, with a cost that follows from the moves before it."""
    views = []

    def judge(view, move, _names):
        yield None
        views.append(view)
        others = [Rated(each, 0) for each in view.legal_moves if each != move]
        made = Rated(move, -cost_of(view.steps), bool(others))
        levels = (0, 0, 0) if others else None
        return Verdict(made, (*others, made), levels, phrase("it keeps a way out"))

    monkeypatch.setattr("boneyard_web.screens.analysis.judge", judge)
    return views


def costliest_in(ends):
    """Each as its cost, round and move."""
    choices = [
        (-cost_of(end.round.steps[:n]), number, n + 1)
        for number, end in enumerate(ends, start=1)
        for n, step in enumerate(end.round.steps)
        if step.seat == 0 and end.round.rewound(n).legal_moves[1:]
    ]
    return sorted(choices)[:3]


def offered(app):
    return find_all(find(app, "section.costliest"), "button")


def test_the_last_round_comes_first_and_stays_at_hand():
    app = open_tab(storage_with(*won()), "fives", reloaded=True)
    scoring = text_of(result(app))
    click(app, "Summary")
    assert text_of(find(app, "h1")) == "You win the match"
    app = reload(app)
    assert app.screen.name == "summary"
    click(app, "Last round")
    app.host.advance(0)
    assert text_of(result(app)) == text_of(result(reload(app))) == scoring


@pytest.mark.parametrize("game", ["fives", "jamaican", "chicken", "scored"])
def test_the_race_is_drawn_and_tabled_round_by_round(game):
    ends = rounds_of_a_match(game, target=2 if game == "jamaican" else None, rounds=2)
    app, totals = summary_of(ends), [end.match.totals[:2] for end in ends]
    rows = find_all(find(app, "tbody"), "tr")
    cells = [[text_of(cell).replace("−", "-") for cell in find_all(row, "td")] for row in rows]
    assert [tuple(map(int, row)) for row in cells] == totals
    lines = [line.attributes["points"].split() for line in find_all(app, "polyline")]
    assert [len(line) for line in lines] == [len(ends) + 1] * 2
    assert all(0 <= float(spot.partition(",")[2]) <= 1 for line in lines for spot in line)


def test_the_change_in_rating_is_that_of_this_match():
    app = summary_of(won())
    now = rating_in(app.saves, "fives", "").shown
    assert text_of(find(app, "p.rated")) == f"Your first rating {now} {PROVISIONAL}"
    saves, host = tab()
    book(saves, [ended("lost")])
    before = rating_in(saves, "fives", "").shown
    for contest in won():
        saves.shelf.save(contest)
    app = open_tab(host.storage, summary_route(won()[-1]), reloaded=True)
    now = rating_in(app.saves, "fives", "").shown
    assert text_of(find(app, "p.rated")) == f"Provisional rating {now} +{now - before}{PROVISIONAL}"
    book(app.saves, [ended("lost")])
    assert not find_all(app, "b.change")
    assert text_of(find(app, "p.rated")).startswith("Your rating now")


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"assisted": True}, "Not rated, after a hint or an undo."),
        ({"target": 10}, "Not rated: under half the usual length."),
        ({"target": 405}, "Not rated: over four times the usual length."),
    ],
)
def test_an_unrated_match_says_why(terms, why):
    app = summary_of(rounds_of_a_match("block", **terms)[-1:])
    assert (text_of(find(app, "p.rated")), rating_in(app.saves, "block", "")) == (why, None)


def test_no_move_is_offered_until_all_are_known(judged):
    app = summary_of(won())
    assert not judged
    while not find_all(app, data_judged=True):
        assert (offered(app), text_of(find(app, "section.fortunes").children[0])) == (
            [],
            "The coach is looking…",
        )
        app.host.step()
    assert [" ".join(text_of(each).split()) for each in offered(app)] == [
        f"Round {number}, move {move} −{-cost} pts" for cost, number, move in costliest_in(won())
    ]
    grades = [int(mark.attributes["data-grade"]) for mark in find_all(app, data_grade=True)]
    assert grades == [each.fortune for each in everything(app.saves, SKILL)]
    assert len(grades) == len(won())


@pytest.mark.parametrize(
    ("grades", "words"),
    [
        ([1], "Luck helped"),
        ([-2], "Luck hurt a lot"),
        ([1, 0, 0], "Luck about even"),
        ([2, -1, -1], "Luck about even"),
        ([-1, -1, 0], "Luck hurt"),
        ([2, 1, 1], "Luck helped a lot"),
    ],
)
def test_luck_over_a_match_is_told_only_beyond_its_scatter(grades, words):
    app = summary_of(won())
    app.host.settle()
    app.screen._inquest.fortunes = dict(enumerate(grades, start=1))
    assert text_of(find(app, "section.fortunes").children[0]) == words


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_each_move_opens_its_review_there_and_back_returns(judged, is_reloaded):
    app = summary_of(won())
    app.host.settle()
    app, route = reload(app) if is_reloaded else app, app.host.route
    for n, (_cost, number, move) in enumerate(costliest_in(won())):
        judged.clear()
        offered(app)[n].handlers["click"]()
        app.host.settle()
        assert app.screen._analysis.played == won()[number - 1].round
        assert text_of(find(app, "p.verdict")).startswith(f"Move {move}: You")
        assert is_reloaded or not judged
        assert find(app, "a", "Back").attributes["href"] == f"#{route}"
        follow(app, route, again=True)
        assert find_all(app, "main.match-summary", data_judged=True)


def back(app):
    return find(app, "a", "Back").attributes["href"]


def test_a_review_keeps_its_move_and_its_way_back_through_a_reload():
    app = summary_of(won())
    app.host.settle()
    offered(app)[0].handlers["click"]()
    app.host.settle()
    click(app, "Previous move")
    move = text_of(find(app, "p.verdict"))
    app = reload(app)
    app.host.settle()
    assert (text_of(find(app, "p.verdict")), back(app)) == (move, f"#{summary_route(won()[-1])}")


def test_the_last_round_is_a_step_that_back_undoes(monkeypatch):
    app, visited = summary_of(won()), []
    go = app.host.go
    monkeypatch.setattr(app.host, "go", lambda route: (visited.append(route), go(route)))
    click(app, "Last round")
    app.host.settle()
    assert (app.screen.name, len(visited)) == ("table", 1)
    assert back(app) == f"#{summary_route(won()[-1])}"


def from_history(storage):
    app = open_tab(storage, "history")
    find_all(app, "button.past-game")[0].handlers["click"]()
    app.host.settle()
    return app


@pytest.mark.parametrize("game", ["fives", "jamaican", "train", "scored"])
def test_history_has_the_summary_after_another_match_is_dealt(game):
    ends = rounds_of_a_match(game, target={"jamaican": 2, "train": 2}.get(game), assisted=True)
    app = summary_of(ends)
    app.host.settle()
    account = text_of(find(app, "h1")), text_of(find(app, "div.account"))
    press(app, "n")
    app = reload(from_history(app.host.storage))
    app.host.settle()
    assert (text_of(find(app, "h1")), text_of(find(app, "div.account"))) == account
    assert (back(app), app.press("n")) == ("#history", False)
    click(app, "Review the last round")
    app.host.settle()
    assert (app.screen._analysis.played, back(app)) == (ends[-1].round, f"#match={ends[-1].id}")


def test_a_match_that_lacks_a_round_opens_as_a_review_and_an_unknown_one_says_so():
    app = from_history(storage_with(*won()[1:]))
    assert app.screen._analysis.played == won()[-1].round
    follow(app, "match=0123")
    assert "does not have that match" in text_of(find(app, "dialog"))


def test_the_coach_says_how_far_it_has_come():
    app, told, shares = summary_of(won()), {}, []
    while not find_all(app, data_judged=True):
        told[text_of(find(app, "p.judging").children[0])] = True
        shares.append(float(find(app, "progress").attributes["value"]))
        app.host.step()
    rounds = len(won())
    assert [*told] == [f"Judging round {n + 1} of {rounds}" for n in range(rounds)]
    assert shares == sorted(shares)
    assert len(set(shares)) > rounds + 1


@pytest.mark.parametrize("is_at_home", [False, True])
@pytest.mark.parametrize(("is_anothers", "name"), [(False, "Otto"), (True, "Bruno")])
def test_play_again_names_and_deals_what_was_saved_for_it(is_at_home, is_anothers, name):
    app, last = summary_of(won()), won()[-1]
    planned = Setup((Seat(), Seat(level="expert")), 100)
    app.saves.plans.plan(last.rules, planned)
    if is_anothers:
        app.host.advance(1000)
        other_tab, _host = tab(app.host.storage)
        other_tab.shelf.save(Contest.dealt(last.rules, planned.played_alone_by("Bo")))
        app = reload(app)
    if is_at_home:
        follow(app, "#")
        link = find(inserts(app)["home-again"], "a")
        assert f"against {name}" in text_of(link)
        follow(app, link.attributes["href"])
    else:
        click(app, f"Play again against {name}")
    assert app.screen.state.game.setup == (last.setup if is_anothers else planned)


def test_leaving_stops_the_coach_and_coming_back_carries_on(judged):
    app = summary_of(won())
    while len(judged) < 12:
        app.host.step()
    click(app, "Last round")
    app.host.advance(0)
    so_far = len(judged)
    app.host.settle()
    assert len(judged) == so_far < 15
    click(app, "Summary")
    app.host.settle()
    assert len(judged) == sum(step.seat == 0 for end in won() for step in end.round.steps)


@pytest.mark.parametrize("lingers", [False, True])
def test_the_coach_gets_ahead_only_while_a_result_is_showing(judged, lingers):
    end = won()[0]
    app = sit(altered(end, match=replace(end.match.at(end.round.rewound(4)), target=2000)))
    play_on(app, each=lambda: pytest.fail("judged in play") if judged else None)
    if lingers:
        app.host.settle()
    click(app, "Next round")
    app.host.settle()
    assert (len(everything(app.saves, SKILL)), bool(judged)) == (lingers, lingers)


def test_a_damaged_round_is_set_aside_and_the_rest_are_judged():
    app = open_tab(storage_with(*won()), "fives", reloaded=True)
    first, *rest = everything(app.saves, ROUNDS)
    app.host.storage.put(ROUNDS.row_of(first._replace(record="game: dominoes")))
    click(app, "Summary")
    app.host.settle()
    assert (len(find_all(app, data_grade=True)), len(offered(app))) == (len(rest), 3)


@pytest.mark.parametrize("by_key", [False, True])
def test_play_again_deals_for_the_same_table_and_the_old_address_leads_there(by_key):
    app = open_tab(storage_with(*won()), "fives", reloaded=True)
    app.saves.plans.plan(won()[-1].rules, won()[-1].setup)
    click(app, "Summary")
    route = app.host.route
    press(app, "n") if by_key else click(app, "Play again against Bruno")
    fresh = saved(app, "fives")
    assert (app.host.route, fresh.setup, fresh.is_over) == ("fives", won()[-1].setup, False)
    app = open_tab(app.host.storage, route, reloaded=True)
    assert (app.screen.name, app.host.route, saved(app).id) == ("table", "fives", fresh.id)


def test_a_match_that_another_tab_has_dealt_is_not_dealt_over():
    one = summary_of(won())
    two = reload(one)
    click(two, "Play again against Bruno")
    dealt = saved(two, "fives").id
    one.host.settle()
    draw(one)
    click(one, "Play again against Bruno")
    assert one.screen.state.game.id == dealt


@pytest.mark.parametrize(
    ("levels", "then"),
    [
        (("medium", "medium", "medium"), ("strong", "strong", "strong")),
        (("easy", "expert", "casual"), ("medium", "expert", "medium")),
    ],
)
def test_a_win_offers_the_next_opponent(levels, then):
    seats = (Seat(), *(Seat(level=level) for level in levels))
    app = summary_of(rounds_of_a_match("partners", "won", target=50, seats=seats))
    assert find(find(app, "button.step-up"), "use").attributes["href"] == f"#portrait-{then[0]}"
    click(app, f"Play {OPPONENTS[then[0]].name}")
    setup = saved(app, "partners").setup
    assert (tuple(seat.level for seat in setup.seats[1:]), setup.target) == (then, 50)
    assert app.saves.plans.setup("partners") == setup


@pytest.mark.parametrize(("verdict", "level"), [("lost", "easy"), ("won", "expert")])
def test_a_loss_or_the_top_of_the_ladder_offers_none(verdict, level):
    app = summary_of(rounds_of_a_match("block", verdict, target=10, level=level))
    assert not find_all(app, "button.step-up")


def test_people_at_one_device_get_the_race_alone(judged):
    app = summary_of(rounds_of_a_match("draw", seats=(Seat("Ann"), Seat("Bo"), Seat(level="easy"))))
    app.host.settle()
    assert len(find_all(app, "polyline")) == 3
    assert find_all(app, "p.rated") == find_all(app, "section.costliest") == judged == []


def test_a_match_that_is_unfinished_or_given_up_has_no_summary():
    for contest in won()[0], altered(won()[0], abandoned=True):
        app = summary_of([contest])
        assert (app.screen.name, app.host.route) == ("table", "fives")


def test_friends_have_the_race_in_the_score_sheet():
    app = device(dealt_party("block", seed=5, target=40).play_out().route(0))
    click(app, "Score sheet")
    assert len(find_all(find(app, "dialog"), "polyline")) == 2
    assert rating_in(app.saves, "block", "") is None
