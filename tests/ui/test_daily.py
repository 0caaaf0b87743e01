"""The daily deal."""

import random
import re
from datetime import date, timedelta

import pytest

from boneyard.core.tiles import spell
from boneyard_web.daily.attempts import ATTEMPTS, Attempt, Ending, fetch_attempt, streak, streak_on
from boneyard_web.daily.deals import deal_of, ending_of, played_by_experts, seed_of
from boneyard_web.daily.seeds import SEEDS
from boneyard_web.daily.week import WEEK
from boneyard_web.play.contest import slug
from boneyard_web.sharing.links import deal_route
from tests.bots.positions import finish
from tests.ui.player import dialog, hand, log, make, open_tab, play_on, press, result, status
from tests.ui.positions import first, storage_with
from tests.ui.stored import backup, restore, results_in, rounds_in, run, set_aside_in, tab
from tests.ui.tree import click, draw, find, find_all, inserts, name_of, text_of

pytestmark = pytest.mark.usefixtures("small_budget")

SUNDAY, MONDAY, TUESDAY, WEDNESDAY = (date(2027, 1, day) for day in range(17, 21))


def on(day, storage=None, route="daily", hour=1, **options):
    app = open_tab(storage or storage_with(**options), "scores")
    app.host.epoch = (day - date(1970, 1, 1)).days * 86400 + hour * 3600
    app.arrive(route)
    draw(app)
    return app


def attempt_at(saves, day, player):
    return run(saves, fetch_attempt(saves, day, player))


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
    assert (len(rounds_in(app.saves)), results_in(app.saves)) == (1, [])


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
    storage, streaks = storage_with(), []
    plays = {0: "daily", 2: f"daily={TUESDAY}", 3: "daily", 4: "daily"}
    for days in range(7):
        if days in plays:
            saves = finished(MONDAY + timedelta(days), storage, plays[days]).saves
        streaks.append(streak(saves, MONDAY + timedelta(days), ""))
    assert streaks == [1, 1, 0, 1, 2, 2, 0]
    assert streak(saves, MONDAY + timedelta(4), "Ann") == 0
    home = on(MONDAY + timedelta(4), storage, "")
    assert text_of(inserts(home)["note-daily"]) == "Streak 2"
    assert text_of(inserts(on(MONDAY + timedelta(5), storage, ""))["note-daily"]) == (
        "Streak 2 Mexican Train"
    )
    assert "Streak" not in text_of(inserts(on(MONDAY + timedelta(6), storage, ""))["note-daily"])


@pytest.mark.parametrize("seed", range(12))
def test_a_streak_is_the_days_in_a_row_in_whatever_order_they_were_finished(seed):
    """Some come from a backup, and some are stored twice, as the expert's ending is added."""
    source, days = random.Random(seed), [MONDAY + timedelta(n) for n in range(-3, 17)]
    saves, host = tab(storage_with(player="Ann"))
    ann, counted, begun = saves.roster.id("Ann"), set(), set()
    in_time = {day for day in days[3:-3] if source.random() < 0.85}

    def run_to(day):
        return 1 + run_to(day - timedelta(1)) if day in counted else 0

    for day in source.choices(days[3:-3], k=40):
        is_ended = day in begun or source.random() < 0.6
        ending = Ending("won", 1) if is_ended else None
        attempt = Attempt(ann, day, 0, "", day in in_time, ending, source.choice([None, ending]))
        if source.random() < 0.3:
            there, _ = tab(host.storage.copy())
            there.store.add(ATTEMPTS, attempt)
            restore(saves, backup(there))
        else:
            attempt_at(saves, day, "Ann")
            saves.store.put(ATTEMPTS, attempt)
        begun.add(day)
        counted |= {day} & in_time if is_ended else set()
        saves = source.choice([saves, tab(host.storage)[0]])
        assert [streak_on(saves, each, "Ann") for each in days] == list(map(run_to, days))
        for today in days:
            may_count = today - timedelta(1) in (begun & in_time) - counted
            ends = (today + timedelta(n) for n in range(-1 - may_count, 3))
            assert streak(saves, today, "Ann") == max(map(run_to, ends))


def calendar_days(app):
    return [day.attributes["href"][-10:] for day in find_all(find(app, "div.month"), "a")]


def shared(app):
    click(app, "Share")
    return app.host.copied[-1]


@pytest.mark.parametrize("moves", [0, 2])
def test_a_deal_begun_before_midnight_goes_on_after_a_reload_and_keeps_the_streak(moves):
    storage = finished(SUNDAY).host.storage
    late = on(MONDAY, storage, hour=23.95)
    if moves:
        first_moves(late, moves)
    early = on(TUESDAY, storage, late.host.route, hour=0.02)
    assert (log(early), hand(early)) == (log(late), hand(late))
    calendar = on(TUESDAY, storage, "calendar")
    assert "1 day in a row" in text_of(calendar)
    assert find(calendar, "a", "Finish yesterday’s deal").attributes["href"] == f"#daily={MONDAY}"
    play_on(early)
    assert "2 days in a row" in text_of(result(early))
    assert find(result(early), "a", "Today’s deal").attributes["href"] == f"#daily={TUESDAY}"


def cards(home):
    return find_all(inserts(home)["home-waiting"], "button.game-card")


def test_the_home_screen_offers_an_overtaken_deal_and_says_while_it_counts():
    first_moves(app := on(MONDAY), 1)
    assert text_of(inserts(on(MONDAY, app.host.storage, ""))["note-daily"]) == "Resume"
    shown = inserts(home := on(TUESDAY, app.host.storage, ""))
    assert text_of(shown["note-daily"]) == "All Fives"
    click(shown["home-waiting"], selector="button.game-card")
    home.host.settle()
    assert log(home) == log(app)
    assert "still counts" in text_of(shown["home-waiting"])
    [later] = cards(on(WEDNESDAY, app.host.storage, ""))
    assert "still counts" not in text_of(later)


@pytest.mark.parametrize("days_ago", range(2, 9))
def test_an_earlier_deal_has_a_card_only_from_the_players_first_move(days_ago):
    app = on(MONDAY, route=f"daily={MONDAY - timedelta(days_ago)}")
    app.host.settle()
    assert cards(on(MONDAY, app.host.storage, "")) == []
    first_moves(app, 2)
    [card] = cards(home := on(MONDAY, app.host.storage, ""))
    card.handlers["click"]()
    home.host.settle()
    assert log(home) == log(app)


def test_only_the_latest_two_unfinished_deals_have_cards():
    storage = storage_with()
    for day in SUNDAY, MONDAY, TUESDAY:
        first_moves(on(day, storage), 2)
    finished(WEDNESDAY, storage)
    shown = [card.key for card in cards(on(WEDNESDAY + timedelta(5), storage, ""))]
    assert shown == [f"daily {TUESDAY} ", f"daily {MONDAY} "]


def test_another_players_deal_has_a_card_that_makes_them_the_player():
    first_moves(app := on(MONDAY, player="Ann"), 2)
    assert cards(on(MONDAY, app.host.storage, "")) == []
    app.saves.plans.choose_player("Bo")
    [card] = cards(home := on(MONDAY, app.host.storage, ""))
    assert card.attributes["data-player"] == "Ann"
    card.handlers["click"]()
    home.host.settle()
    assert (home.saves.options.player, hand(home)) == ("Ann", hand(app))


def test_a_streak_that_is_past_is_not_worded_as_live():
    first_moves(app := on(MONDAY), 1)
    late = finished(WEDNESDAY, app.host.storage, f"daily={MONDAY}")
    assert "in a row" not in text_of(result(late))
    storage = finished(MONDAY, finished(SUNDAY).host.storage).host.storage
    for today, is_past in (TUESDAY, False), (WEDNESDAY, True):
        app = on(today, storage, f"daily={MONDAY}")
        for words in text_of(result(app)), shared(app):
            assert "2 days in a row" in words
            assert ("in a row, up to" in words) == is_past


def test_todays_result_leads_to_a_deal_that_the_streak_still_waits_for():
    first_moves(app := on(MONDAY), 1)
    today = finished(TUESDAY, app.host.storage)
    assert find(result(today), "a", "Yesterday’s deal").attributes["href"] == f"#daily={MONDAY}"
    late = finished(TUESDAY, app.host.storage, f"daily={MONDAY}")
    assert find(result(late), "a", "Calendar")
    assert streak(late.saves, TUESDAY, "") == 2


def test_a_day_opens_once_it_has_begun_anywhere_and_then_counts_for_the_streak():
    storage = finished(MONDAY).host.storage
    assert "has not come" in dialog(on(MONDAY, storage, f"daily={TUESDAY}", hour=9.99))
    play_on(app := on(MONDAY, storage, f"daily={TUESDAY}", hour=10))
    assert "2 days in a row" in text_of(result(app))
    assert [streak(app.saves, day, "") for day in (MONDAY, TUESDAY, WEDNESDAY)] == [2, 2, 2]


@pytest.mark.parametrize(
    ("played", "turn"), [(date(2027, 2, 1), "Next"), (date(2025, 12, 29), "Previous")]
)
def test_a_day_that_was_played_opens_whatever_the_clock_says_now(played, turn):
    before = finished(played)
    storage = before.host.storage
    assert log(on(MONDAY, storage, f"daily={played}")) == log(before)
    calendar = on(MONDAY, storage, "calendar")
    for _ in range(20):
        click(calendar, f"{turn} month")
    assert calendar_days(calendar) == [str(played)]


def test_the_calendar_begins_with_the_first_daily_deal():
    app = on(MONDAY, route="calendar")
    for _ in range(20):
        click(app, "Previous month")
    assert calendar_days(app)[0] == "2026-01-01"
    assert find(app, "button", "Previous month").attributes["aria-disabled"] == "true"
    assert dialog(on(MONDAY, route="daily=2026-01-01")) == ""


def test_a_calendar_left_open_turns_to_the_new_month():
    app = on(date(2027, 1, 31), route="calendar", hour=23)
    app.host.advance(2 * 3_600_000)
    assert calendar_days(app) == ["2027-02-01"]


def test_a_result_shared_late_has_the_streak_of_its_own_day():
    storage = storage_with()
    for day in (SUNDAY, MONDAY, TUESDAY):
        finished(day, storage)
    for today in (TUESDAY, TUESDAY + timedelta(9)):
        assert "2 days in a row" in shared(on(today, storage, f"daily={MONDAY}"))
        assert "in a row" not in shared(on(today, storage, f"daily={SUNDAY}"))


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
        ("daily=2025-12-31", "first daily deal was on 2026-01-01"),
        ("daily=0001-01-01", "first daily deal"),
        ("daily=9999-12-31", "has not come"),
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
    restore(here, backup(there))
    assert set_aside_in(here) == []
    restore(fresh, backup(here))
    assert attempt_at(here, MONDAY, "") == attempt_at(fresh, MONDAY, "") == own


def test_damaged_moves_are_set_aside():
    first_moves(app := on(MONDAY), 1)
    [(key, text)] = (item for item in app.host.storage.texts.items() if "daily:" in item[0])
    app.host.storage.spoil(key, text.replace('"moves":"', '"moves":"9-9 '))
    again = on(MONDAY, app.host.storage)
    assert (len(hand(again)), len(set_aside_in(again.saves))) == (7, 1)


def test_it_says_what_it_is_until_the_player_has_moved():
    app = on(MONDAY)
    app.host.settle()
    assert "one deal for everyone" in text_of(draw(app))
    first_moves(app, 1)
    assert "one deal for everyone" not in text_of(draw(app))
