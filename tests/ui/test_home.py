"""The home screen: games in progress, games to play again, ratings, and a newcomer's way in."""

import re

import pytest

from boneyard_web.play.contest import GAMES, Contest, Seat, Setup
from boneyard_web.play.ladder import LADDER
from boneyard_web.storage.ratings import rating_in
from tests.sources import ROOT
from tests.ui import company
from tests.ui.fakes import played_out
from tests.ui.player import hand, open_tab, reload
from tests.ui.positions import first, fork, seated, storage_with
from tests.ui.stored import dealt, finished, key_of, next_round, remove, tab, to_the_end
from tests.ui.tree import click, find, find_all, inserts, text_of


def cards(app):
    return find_all(inserts(app)["home-waiting"], "button.game-card")


def words(app):
    return [text_of(card) for card in cards(app)]


def offers(app):
    return find_all(inserts(app)["home-again"], "a")


def offered(app):
    """Without the terms and the rating."""
    return [text_of(link.children[1].children[:2]) for link in offers(app)]


def follow(app, href):
    app.host.go(href.removeprefix("#"))
    app.host.advance(0)


def test_each_game_in_progress_says_who_against_and_how_it_stands_the_latest_first():
    saves, host = tab()
    scoring = first("muggins", lambda p: p.points[0] > p.points[1] > 0 and not p.outcome)
    teams = first("partners", lambda p: p.outcome and p.outcome.winner == 1)
    for contest in seated(scoring), seated(fork()), next_round(seated(teams, target=500)):
        host.advance(1000)
        assert saves.shelf.save(contest)
    assert words(open_tab(host.storage, "")) == [
        f"Partners Round 2, to 500 Us 0 Them {teams.points[1]} Resume",
        "Dominoes Tiles left You 5 Sol 5 Resume",
        "Muggins Round 1, to 150 You {} Sol {} Resume".format(*scoring.points),
    ]


@pytest.mark.parametrize(("whose", "leads"), [("Ann", True), ("Bo", False), (None, False)])
def test_play_again_stands_out_only_while_no_game_of_the_players_own_waits(whose, leads):
    waiting = [seated(fork(), whose)] if whose else []
    storage = storage_with(to_the_end(dealt(1, "fives", "Ann")), *waiting, player="Ann")
    shown = inserts(app := open_tab(storage, ""))
    assert len(offers(app)) == 1
    assert bool(find_all(shown["home-waiting"], data_leads=True)) == leads
    assert bool(find_all(shown["home-again"], data_quiet=True)) == leads


def test_a_classics_opponent_has_one_name_at_home_and_both_at_the_table():
    app = open_tab(storage_with(seated(fork(), level="strong")), "")
    assert words(app) == ["Dominoes Tiles left You 5 Vera 5 Resume"]
    follow(app, "#dominoes")
    who = find(find(app, "button.seat"), "span.who")
    assert [text_of(part) for part in who.children] == ["Computer", "Vera"]


def test_a_card_resumes_its_game():
    app = open_tab(storage_with(seated(fork())), "")
    cards(app)[0].handlers["click"]()
    app.host.settle()
    assert (app.host.route, len(hand(app))) == ("dominoes", 5)


def test_games_that_are_over_are_not_listed():
    assert inserts(open_tab(storage_with(finished(1, "deltas")), ""))["home-waiting"] == []


def test_other_players_games_come_after_ones_own_and_a_tap_opens_one_as_its_player():
    app = open_tab(storage_with(dealt(1, "deltas"), seated(fork(), "Ann"), player=""), "")
    assert words(app) == [
        "Delta-Ominos Tiles left You 9 Sol 9 Resume",
        "Ann Dominoes Tiles left Ann 5 Sol 5 Resume",
    ]
    click(inserts(app)["home-waiting"], "Others’ games: 1")
    assert app.host.focused == [".game-card[data-player]"]
    cards(app)[1].handlers["click"]()
    app.host.advance(0)
    assert (app.host.route, app.saves.options.player, len(hand(app))) == ("dominoes", "Ann", 5)
    assert "Now playing: Ann." in text_of(app)
    app.arrive("")
    assert words(app)[1] == "Guest Delta-Ominos Tiles left Guest 9 Sol 9 Resume"


def test_each_of_two_games_of_one_kind_has_its_card_and_stays_through_a_reload():
    games = seated(fork(), "Ann"), seated(fork(), "Ann", "Bo")
    opened = set()
    for number in range(2):
        app = open_tab(storage_with(*games), "")
        cards(app)[number].handlers["click"]()
        app.host.advance(0)
        assert reload(app).screen.state.game.id == app.screen.state.game.id
        opened.add(app.screen.state.game.id)
    assert opened == {game.id for game in games}


def test_going_back_to_a_cards_game_that_has_gone_deals_nothing():
    app = open_tab(storage_with(), "")
    app.arrive("dominoes=gone", again=True)
    assert (app.host.route, app.saves.shelf.in_progress()) == ("", [])


def test_the_list_follows_another_tab():
    app = open_tab(storage_with(), "")
    assert words(app) == []
    assert tab(app.host.storage)[0].shelf.save(played_out(dealt(1, "deltas"), moves=0))
    app.saves.store.refresh()
    assert words(app) == ["Delta-Ominos Tiles left You 9 Sol 9 Resume"]


def test_a_table_that_waits_for_the_player_comes_before_their_games_and_one_that_does_not_after():
    apps = company.company()
    for app in apps:
        assert app.saves.shelf.save(dealt(1, "deltas", app.saves.options.player))
    mover = company.to_move(apps)
    for app in apps:
        app.arrive("")
        titles = [text_of(find(card, "strong")) for card in cards(app)]
        assert titles == ["Dominoes", "Delta-Ominos"][:: 1 if app is mover else -1]


def test_the_row_can_be_spread_out_to_show_every_game():
    app = open_tab(storage_with(dealt(1, "deltas"), dealt(2, "fives")), "")
    for label, is_spread in ("Show all 2", True), ("Show fewer", False):
        click(inserts(app)["home-waiting"], label)
        assert bool(find_all(inserts(app)["home-waiting"], data_spread=True)) == is_spread


def test_the_last_three_games_can_be_played_again_the_latest_first():
    three = Seat(), Seat(level="easy"), Seat(level="strong")
    partner = Seat(), Seat(level="casual"), Seat(level="expert"), Seat(level="easy")
    games = dealt(1), dealt(2, "block", seats=three), dealt(3, "partners", seats=partner)
    app = open_tab(storage_with(*map(to_the_end, [*games, dealt(4, "fives")])), "")
    assert offered(app) == [
        "Play again: All Fives, against Sol",
        "Play again: Partners, against Bruno",
        "Play again: Block, against Vera",
    ]
    faces = [find(link.children[0], "use").attributes["href"] for link in offers(app)]
    assert faces == ["#portrait-medium", "#portrait-casual", "#portrait-strong"]


@pytest.mark.parametrize("game", GAMES)
def test_one_tap_deals_on_the_same_terms(game):
    rules = GAMES[game]
    choices = [(rule.key, rule.choices[-1].name) for rule in rules.house_rules[:1]]
    seats = Seat("Ann"), *[Seat(level="strong")] * (rules.players - 1)
    target = rules.target and (rules.target if game == "jamaican" else 2)
    last = to_the_end(Contest.dealt(rules, Setup(seats, target, tuple(choices))))
    app = open_tab(storage_with(last), "")
    follow(app, offers(app)[0].attributes["href"])
    new = app.saves.shelf.load(game)
    assert (app.host.route, app.screen.state.game.id) == (game, new.id)
    assert new.id != last.id
    assert new.setup == last.setup == app.saves.plans.next_setup(rules)


def test_a_game_that_is_under_way_again_is_resumed_and_never_dealt_over():
    app = open_tab(storage_with(to_the_end(dealt(1, "fives"))), "")
    follow(app, "#fives=again")
    begun = app.screen.state.game.id
    follow(app, "#")
    assert (offered(app), len(cards(app))) == ([], 1)
    follow(app, "#fives=again")
    assert (app.host.route, app.screen.state.game.id) == ("fives", begun)


@pytest.mark.parametrize("route", ["fives=again", "draw=first"])
def test_going_back_or_forward_to_a_way_in_deals_nothing(route):
    app = open_tab(storage_with(to_the_end(dealt(1, "fives"))), "")
    app.arrive(route, again=True)
    assert app.saves.shelf.in_progress() == []


def test_with_nothing_to_play_again_the_link_opens_the_form():
    app = open_tab(storage_with(), "fives=again")
    assert (app.host.route, app.screen.name) == ("fives", "newmatch")


def test_each_player_is_offered_their_own_games_and_none_with_someone_who_has_gone():
    pair, three = (Seat("Ann"), Seat("Bo")), (Seat("Ann"), Seat("Bo"), Seat())
    games = dealt(1, "fives", "Ann"), dealt(2, "block", seats=pair), dealt(3, "draw", seats=three)
    app = open_tab(storage_with(*map(to_the_end, games)), "")
    together = "Play again: Draw, for 3 people"
    alone = "Play again: All Fives, against Sol"
    assert offered(app) == [together, "Play again: Block, with Bo", alone]
    app.saves.plans.choose_player("Bo")
    assert offered(app) == [together, "Play again: Block, with Ann"]
    app.saves.plans.choose_player("Ann")
    remove(app.saves, "Bo")
    assert offered(app) == [alone]


def test_a_damaged_game_is_set_aside_and_not_offered():
    storage = storage_with(finished(1, "deltas"), last := finished(2))
    row = storage.rows[key_of(last)]
    storage.rows[row.key] = row._replace(text=row.text.replace("moves: ", "moves: 9-9 "))
    app = open_tab(storage, "")
    assert offered(app) == ["Play again: Delta-Ominos, against Sol"]
    assert "could not be read" in text_of(inserts(app)["home-warnings"])


def test_play_now_deals_against_the_opponent_that_it_shows():
    page = (ROOT / "web/home.html").read_text("utf-8")
    href, content = re.search(r'(?s)<a class="way-in" href="(.*?)"(.*?)</a>', page).groups()
    follow(app := open_tab(storage_with(player="Ann"), ""), href)
    lowest = LADDER[0]
    assert str(lowest.name) in content
    assert str(GAMES["draw"].title) in content
    assert f"#portrait-{lowest.level}" in content
    assert app.saves.shelf.load("draw").setup == Setup((Seat("Ann"), Seat("", lowest.level)), 100)
    assert (app.host.route, app.screen.name) == ("draw", "table")


def test_a_rating_shows_by_its_game_and_only_to_its_player():
    app = open_tab(storage_with(to_the_end(dealt(1, "fives", "Ann"))), "")
    words = f"Rating {rating_in(app.saves, 'fives', 'Ann').shown}?"
    assert words in text_of(offers(app))
    assert [name for name, shown in inserts(app).items() if words in text_of(shown)] == [
        "note-fives",
        "home-again",
    ]
    app.saves.plans.choose_player("Bo")
    assert "Rating" not in text_of([*inserts(app).values()])


@pytest.mark.parametrize(
    ("board", "has_tab"), [("local", False), ("off", False), ("https://ntfy.test/board", True)]
)
def test_only_a_board_that_all_visitors_share_has_a_tab(board, has_tab):
    app = company.device(messages=board)
    assert ("Messages" in text_of(inserts(app)["home-tools"])) == has_tab
