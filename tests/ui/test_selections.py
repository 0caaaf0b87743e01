"""History's filters, its pages and its zips, against a plain list of what was played."""

import io
import random
from functools import cache
from itertools import product
from typing import NamedTuple
from zipfile import ZipFile

import pytest

import boneyard
from boneyard.records.writer import write_round
from boneyard_web.play.contest import GAMES, Seat
from boneyard_web.storage import history
from boneyard_web.storage.order import take_order
from tests.ui.fakes import open_app, played_out
from tests.ui.stored import altered, finished, next_round, tab
from tests.ui.tree import click, control, fill, find, find_all, text_of

PLAYERS = "Guest", "Ann", "Bo"
FILTERS = "Game", "Opponent", "Result"
OTHERS = {
    "Kiko (easy)": Seat(level="easy"),
    "Otto (expert)": Seat(level="expert"),
    "Bo, by link": Seat("Bo", is_friend=True),
    "Cy, by link": Seat("Cy", is_friend=True),
}


class Played(NamedTuple):
    """A round, from one player's side."""

    player: str
    game: str
    opponents: set[str]
    result: str
    date: str
    record: str


@cache
def past():
    """A device, and what was played on it, newest first."""
    source, (saves, host), played = random.Random(0), tab(), []
    for seed in range(90):
        game = source.choice(["dominoes", "dominoes", "block", "partners"])
        rules, first = GAMES[game], source.choice([*PLAYERS, "Ann", "Ann"])
        rest = [name for name in (*PLAYERS, *OTHERS) if name != first]
        names = source.sample([first, *source.sample(rest, rules.players - 1)], rules.players)
        seats = tuple(OTHERS.get(name) or Seat(saves.roster.id(name)) for name in names)
        contest = finished(seed, game, seats=seats)
        host.advance(60_000)
        order = take_order(saves.store, saves.now())
        history.book(saves.store, history.Finished.of(contest, saves.now(), order))
        points, winner = contest.round.points, contest.round.outcome.winner
        for seat, name in enumerate(names):
            is_won = winner is not None and winner % 2 == seat % 2
            result = "Won" if is_won else "Drawn" if winner is None else "Lost"
            assert not (points[seat] and result == "Lost")
            facts = set(names[1 - seat % 2 :: 2]), result, host.date(host.now())
            played.insert(0, Played(name, str(rules.title), *facts, write_round(contest.round)))
    return host.storage, played


def expected(player, game="All games", opponent="Anyone", result="Any result"):
    return [
        each
        for each in past()[1]
        if each.player == player
        and game in ("All games", each.game)
        and opponent in ("Anyone", *each.opponents)
        and result in ("Any result", each.result)
    ]


def history_of(player):
    fill(app := open_app("history", past()[0].copy()), "Player", player)
    return app


def options(app, label):
    return {text_of(each): each.attributes["value"] for each in control(app, label).children}


def pick(app, *chosen):
    for label, words in zip(FILTERS, chosen, strict=False):
        fill(app, label, options(app, label)[words])


def listed(app):
    """Each round's result and date."""
    items = find_all(app, "button.past-game")
    return [(text_of(find(n, "span.outcome")), text_of(find_all(n, "small")[-1])) for n in items]


def rows(played):
    return [(each.result, each.date) for each in played]


def pages(app, turn):
    """From the one that is showing, to the end."""
    yield listed(app)
    while find_all(app, "button", turn, aria_disabled="false"):
        click(app, turn)
        yield listed(app)


def saved_zip(app):
    click(app, "Save as zip")
    name, content = app.host.downloads.pop()
    assert (name, app.host.downloads) == ("boneyard-records-2027-01-15.zip", [])
    with ZipFile(io.BytesIO(content)) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return [archive.read(each).decode() for each in sorted(archive.namelist())]


@pytest.mark.parametrize("player", PLAYERS)
def test_the_filters_offer_just_the_games_and_opponents_that_the_player_has_met(player):
    app, played = history_of(player), expected(player)
    assert {*options(app, "Game")} == {"All games", *(each.game for each in played)}
    assert {*options(app, "Opponent")} == {"Anyone"}.union(*(each.opponents for each in played))
    assert [*options(app, "Result")] == ["Any result", "Won", "Lost", "Drawn"]


@pytest.mark.parametrize("player", PLAYERS)
def test_every_combination_of_filters_lists_and_saves_just_its_rounds(player):
    app = history_of(player)
    for chosen in product(*(options(app, label) for label in FILTERS)):
        pick(app, *chosen)
        played = expected(player, *chosen)
        assert [row for page in pages(app, "Older games") for row in page] == rows(played)
        if played:
            assert saved_zip(app) == [each.record for each in reversed(played)]
        else:
            assert "No finished game matches these filters." in text_of(app)
            assert not find_all(app, "button", "Save as zip")


def test_each_file_in_a_zip_opens_as_a_finished_game():
    records = saved_zip(history_of("Ann"))
    assert len(records) == len(expected("Ann")) > 40
    assert all(boneyard.read_record(record).outcome for record in records)


def test_a_zip_has_every_round_of_a_long_history_though_all_ended_in_one_second():
    saves, host = tab()
    first = finished(1, "block")
    for number in range(225):
        match = altered(first, contest_id=f"match{number}")
        second = played_out(next_round(match))
        assert saves.shelf.save(match)
        assert saves.shelf.save(second)
        saves.store.discard([f"saved:block:match{number}"])
    records = [write_round(first.round), write_round(second.round)]
    assert saved_zip(open_app("history", host.storage)) == records * 225


def test_the_pages_turn_both_ways_and_stop_at_each_end():
    app, played = history_of("Ann"), rows(expected("Ann"))
    eights = [played[start : start + 8] for start in range(0, len(played), 8)]
    for turn, order, last in ("Older games", eights, len(eights)), ("Newer games", eights[::-1], 1):
        assert list(pages(app, turn)) == order
        click(app, turn)
        assert (listed(app), text_of(find(app, "div.pager"))) == (order[-1], f"Page {last}")


@pytest.mark.parametrize(("many", "sizes"), [(8, [8]), (9, [8, 1]), (16, [8, 8])])
def test_no_page_is_empty(many, sizes):
    saves, host = tab()
    for seed in range(many):
        saves.shelf.save(finished(seed))
    assert list(map(len, pages(open_app("history", host.storage), "Older games"))) == sizes


def test_another_filter_or_player_starts_from_the_first_page():
    click(app := history_of("Ann"), "Older games")
    pick(app, "Dominoes")
    assert listed(app) == rows(expected("Ann", "Dominoes"))[:8]
    click(app, "Older games")
    fill(app, "Player", "Bo")
    assert listed(app) == rows(expected("Bo"))[:8]


@pytest.mark.usefixtures("small_budget")
def test_back_from_a_review_finds_the_list_as_it_was_left():
    pick(app := history_of("Ann"), "Dominoes", "Anyone", "Lost")
    click(app, "Older games")
    left = find(app, "section.past-games")
    assert listed(app) == rows(expected("Ann", "Dominoes", result="Lost"))[8:16] != []
    find_all(app, "button.past-game")[-1].handlers["click"]()
    app.host.settle()
    assert app.screen.name == "review"
    app.arrive("history", again=True)
    assert text_of(find(app, "section.past-games")) == text_of(left)
    shown = [control(app, label).attributes["value"] for label in ("Player", *FILTERS)]
    assert shown == ["Ann", "dominoes", "", "lost"]
    app.arrive("")
    app.arrive("history")
    assert listed(app) == rows(expected("Guest"))[:8]


def test_a_page_stays_as_it_is_while_another_tab_finishes_a_game():
    click(app := history_of("Ann"), "Older games")
    before, (other, host) = listed(app), tab(app.host.storage)
    other.shelf.save(altered(finished(name="Ann"), contest_id="new"))
    app.host.advance(0)
    assert listed(app) == before
    click(app, "Newer games")
    assert listed(app)[0][1] == host.date(host.now())


def test_a_renamed_opponent_is_offered_by_their_new_name_with_the_same_rounds():
    app = history_of("Ann")
    app.saves.roster.rename("Bo", "Robert")
    assert {"Bo", "Robert", "Bo, by link"} & {*options(app, "Opponent")} == {
        "Robert",
        "Bo, by link",
    }
    pick(app, "All games", "Robert")
    assert listed(app) == rows(expected("Ann", opponent="Bo"))[:8]
