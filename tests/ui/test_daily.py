"""The daily deal."""

import re
from datetime import date, timedelta

import pytest

from boneyard.core.tiles import spell
from boneyard_web.backup.file import restore, write_backup
from boneyard_web.daily.attempts import attempt_at, streak
from boneyard_web.daily.deals import deal_of, ending_of, played_by_experts, seed_of
from boneyard_web.daily.seeds import SEEDS
from boneyard_web.daily.week import WEEK
from boneyard_web.play.contest import slug
from boneyard_web.sharing.links import deal_route
from boneyard_web.storage import history
from tests.bots.positions import finish
from tests.ui.fakes import click, draw, find, find_all, inserts, name_of, text_of
from tests.ui.player import dialog, hand, log, make, open_tab, play_on, press, result, status
from tests.ui.positions import first, storage_with
from tests.ui.stored import tab

pytestmark = pytest.mark.usefixtures("small_budget")

MONDAY = date(2027, 1, 18)


def on(day, storage=None, route="daily", **options):
    app = open_tab(storage or storage_with(**options), "scores")
    app.host.epoch = (day - date(1970, 1, 1)).days * 86400 + 3600
    app.arrive(route)
    draw(app)
    return app


def first_moves(app, many):
    """The player makes the first legal move each time."""
    for _ in range(many):
        app.host.settle()
        make(app, app.screen.state.view.legal_moves[0])
    app.host.settle()


def finished(day, storage=None, route="daily", seed=0):
    play_on(app := on(day, storage, route), seed)
    app.host.settle()
    return app


def test_the_week_has_both_classics_and_no_deal_comes_again_for_two_years():
    days = [MONDAY + timedelta(n) for n in range(735)]
    assert [slug(deal_of(day).rules) for day in days[:7]] == list(WEEK)
    assert {"dominoes", "deltas"} <= set(WEEK) == set(SEEDS)
    assert len({(day.weekday(), seed_of(day)) for day in days}) == len(days)


@pytest.mark.parametrize("days", range(7))
def test_it_deals_at_once_and_ends_beside_the_experts_own_result(days):
    app = on(day := MONDAY + timedelta(days))
    app.host.settle()
    assert dialog(app) == ""
    assert set(hand(app)) <= set(map(spell, deal_of(day).hands[0]))
    play_on(app)
    assert "Playing…" in text_of(result(app))
    app.host.settle()
    attempt = attempt_at(app.saves, day, "")
    assert attempt.experts == ending_of(finish(played_by_experts(deal_of(day), seed_of(day))))
    assert re.search("The expert, in your seat(Won|Lost|Drawn|Level)", text_of(app))
    assert "1 day in a row" in text_of(result(app))
    assert (len(history.recall(app.saves.store)), app.saves.results.in_order()) == (1, [])


@pytest.mark.parametrize(
    ("gap", "heading"), [(0, "Level on points"), (-1, "Sol wins"), (1, "You win")]
)
def test_a_round_for_points_on_its_own_goes_by_them_and_not_by_who_went_out(gap, heading):
    def is_wanted(played):
        own, theirs = played.points
        is_out = played.outcome and played.outcome.winner == (gap >= 0)
        return is_out and (own > theirs) - (own < theirs) == gap

    end = first("fives", is_wanted)
    app = open_tab(storage_with(), deal_route(end.rewound(len(end.moves) - 1)))
    if gap < 0:
        make(app, end.moves[-1])
    app.host.settle()
    assert text_of(find(result(app), "h2")) == heading
    assert ending_of(end).verdict == ["drawn", "won", "lost"][gap]


def test_a_slow_device_gets_the_same_answers_as_a_fast_one():
    fast, slow = on(MONDAY + timedelta(2)), on(MONDAY + timedelta(2), speed="slow")
    ticks = iter(range(0, 10**9, 500))
    slow.host.clock = lambda: next(ticks)
    for app in (fast, slow):
        first_moves(app, 5)
    assert log(fast) == log(slow)
    assert len(log(fast)) >= 10


def test_the_first_try_has_no_help_and_cannot_be_begun_again():
    first_moves(app := on(MONDAY), 2)
    before = log(app)
    assert not find_all(app, "button", "Hint")
    for key in "hu":
        press(app, key)
        assert status(app) == "There is no hint or undo here."
    press(app, "n")
    app.host.settle()
    assert (app.screen.name, log(on(MONDAY, app.host.storage))) == ("calendar", before)
    ended = finished(MONDAY, app.host.storage)
    assert text_of(result(on(MONDAY, app.host.storage))) == text_of(result(ended))


def test_a_second_tab_cannot_try_another_move():
    one = on(MONDAY + timedelta(2))
    other = on(MONDAY + timedelta(2), one.host.storage)
    first_moves(one, 1)
    press(other, "d")
    assert log(other) == log(one)


def test_a_streak_counts_only_days_played_on_the_day_and_each_player_has_their_own():
    storage = finished(MONDAY).host.storage
    finished(MONDAY + timedelta(2), storage, f"daily={MONDAY + timedelta(1)}")
    for days in (3, 4):
        saves = finished(MONDAY + timedelta(days), storage).saves
    assert [streak(saves, MONDAY + timedelta(n), "") for n in range(7)] == [1, 1, 0, 1, 2, 2, 0]
    assert streak(saves, MONDAY + timedelta(4), "Ann") == 0
    home = on(MONDAY + timedelta(4), storage, "")
    assert text_of(inserts(home)["note-daily"]) == "Streak 2"
    assert text_of(inserts(on(MONDAY + timedelta(5), storage, ""))["note-daily"]) == "Mexican Train"


def test_the_calendar_offers_each_day_that_has_come():
    storage = finished(MONDAY).host.storage
    app = on(MONDAY + timedelta(1), storage, "calendar")
    days = find_all(find(app, "div.month"), "a")
    assert [day.attributes["href"] for day in days] == [
        f"#daily=2027-01-{n:02}" for n in range(1, 20)
    ]
    assert re.match("2027-01-18, Dominoes: (Won|Lost|Drawn)", name_of(days[-2]))
    assert name_of(days[-1]) == "2027-01-19, All Fives: not played"
    click(app, "Next month")
    click(app, "Previous month")
    assert len(find_all(find(app, "div.month"), "a")) == 31


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("daily=2027-01-19", "has not come"),
        ("daily=soon", "not a date"),
        ("daily=2027-02-30", "not a date"),
    ],
)
def test_a_bad_day_names_its_cause(route, cause):
    assert cause in dialog(on(MONDAY, route=route))


def test_the_text_to_share_names_no_tile():
    app = finished(MONDAY)
    click(app, "Share")
    title, own, experts, link = app.host.copied[0].splitlines()
    assert title == "Boneyard daily, 2027-01-18: Dominoes"
    assert re.fullmatch(r"Me: \w+, \S+ points?The expert: \w+, \S+ points?", own + experts)
    assert link == f"{app.host.address}#daily=2027-01-18"


def test_a_backup_brings_a_try_over_and_never_replaces_a_finished_one():
    here, there = finished(MONDAY, seed=1).saves, finished(MONDAY, seed=2).saves
    own, fresh = attempt_at(here, MONDAY, ""), tab()[0]
    assert own != attempt_at(there, MONDAY, "")
    assert restore(here, write_backup(there).encode()).unreadable == 0
    restore(fresh, write_backup(here).encode())
    assert attempt_at(here, MONDAY, "") == attempt_at(fresh, MONDAY, "") == own


def test_damaged_moves_are_set_aside():
    first_moves(app := on(MONDAY), 1)
    [key] = (key for key in app.host.storage.items if "daily:" in key)
    items = app.host.storage.items
    items[key] = items[key].replace('"moves":"', '"moves":"9-9 ')
    again = on(MONDAY, app.host.storage)
    assert (len(hand(again)), again.saves.has_quarantined) == (7, True)


def test_it_says_what_it_is_until_the_player_has_moved():
    app = on(MONDAY)
    app.host.settle()
    assert "one deal for everyone" in text_of(draw(app))
    first_moves(app, 1)
    assert "one deal for everyone" not in text_of(draw(app))
