"""The games in progress, on the home screen."""

from tests.ui.fakes import played_out
from tests.ui.player import hand, open_tab, reload
from tests.ui.positions import first, fork, seated, storage_with
from tests.ui.stored import dealt, finished, next_round, tab
from tests.ui.tree import click, find_all, inserts, text_of


def cards(app):
    return find_all(inserts(app)["home-waiting"], "button.game-card")


def words(app):
    return [text_of(card) for card in cards(app)]


def test_each_game_in_progress_says_who_against_and_how_it_stands_the_latest_first():
    saves, host = tab()
    scoring = first("muggins", lambda p: p.points[0] > p.points[1] > 0 and not p.outcome)
    teams = first("partners", lambda p: p.outcome and p.outcome.winner == 1)
    for contest in seated(scoring), seated(fork()), next_round(seated(teams, target=500)):
        host.advance(1000)
        assert saves.shelf.save(contest)
    assert words(open_tab(host.storage, "")) == [
        f"Partners Round 2, to 500 Us 0 Them {teams.points[1]}",
        "Dominoes Tiles left You 5 Computer 5",
        "Muggins Round 1, to 150 You {} Sol {}".format(*scoring.points),
    ]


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
        "Delta-Ominos Tiles left You 9 Computer 9",
        "Ann Dominoes Tiles left Ann 5 Computer 5",
    ]
    click(inserts(app)["home-waiting"], "Others’ games: 1")
    assert app.host.focused == [".game-card[data-player]"]
    cards(app)[1].handlers["click"]()
    app.host.advance(0)
    assert (app.host.route, app.saves.options.player, len(hand(app))) == ("dominoes", "Ann", 5)
    assert "Now playing: Ann." in text_of(app)
    app.arrive("")
    assert words(app)[1] == "Guest Delta-Ominos Tiles left Guest 9 Computer 9"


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
    assert words(app) == ["Delta-Ominos Tiles left You 9 Computer 9"]
