"""A guest who gives their name keeps all that they have done."""

import pytest

from boneyard_web.daily.attempts import fetch_attempt, streak
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.play.contest import Seat
from boneyard_web.screens.first_name import name_guest
from boneyard_web.screens.puzzles.sets import unsolved_mistakes
from boneyard_web.storage import rivals, solved
from boneyard_web.storage.mistakes import MISTAKES, Mistake
from boneyard_web.storage.skill import SKILL
from boneyard_web.ui.names import GUEST, same
from tests.ui import company, test_daily
from tests.ui.fakes import played_out
from tests.ui.player import choose, dialog, open_tab, reload, saved
from tests.ui.positions import judged
from tests.ui.setups import WHICH_IS_YOU, answer, answered, answers, set_up
from tests.ui.stored import (
    backup,
    dealt,
    everything,
    play,
    remove,
    restore,
    results_in,
    rounds_in,
    run,
    tab,
    total,
)
from tests.ui.tree import click, control, fill, find_all, inserts, submit, text_of

NOTHING = 0, 0, 0, []
MET = rivals.Meeting("b", "Bo", "won")


def guest(first_seed=1):
    """With results and two matches waiting. Gives the Hi-Score too."""
    saves, host = tab()
    owed = total(play(saves, host, [first_seed, first_seed + 1]))
    assert owed
    for game in "block", "fives":
        assert saves.shelf.save(played_out(dealt(first_seed, game), moves=4))
    return open_tab(host.storage, ""), owed


def in_set_up(app, name):
    app.arrive("draw")
    set_up(app, seat_1=name)
    assert f"You keep your games and scores, as {name}." in text_of(app)
    submit(app)


def with_company(app, name):
    app.arrive("draw")
    set_up(app, seat_1=name, seat_2="Bo")
    answer(app, WHICH_IS_YOU, name)
    assert f"You keep your games and scores, as {name}." in text_of(app)
    submit(app)


def before_inviting(app, name):
    app.arrive("draw")
    set_up(app, seat_1=name)
    click(app, "Invite")


def at_the_table(app, name, game="block"):
    app.arrive(game)
    choose(app, "Players and rules")
    set_up(app, seat_1=name)
    assert f"You keep your games and scores, as {name}." in dialog(app)
    submit(app)
    assert app.screen.state.game.setup.seats[0].name == name


def before_the_first_move(app, name):
    at_the_table(app, name, "dominoes")


def under_scores(app, name, reply="Yes, it is"):
    app.arrive("scores")
    fill(app, "New player's name", name)
    submit(app, "form.row")
    click(app, reply)


def holdings(saves, player):
    rounds = [each for each in rounds_in(saves) if same(each.seats[0].name, player)]
    games = [game for game in ("block", "fives") if saves.games.waiting(game, player)]
    score = saves.household.score(player)
    assert score.played == len(results_in(saves, player))
    return score.hi_score, score.played, len(rounds), games


@pytest.mark.parametrize(
    "give",
    [in_set_up, with_company, before_inviting, at_the_table, before_the_first_move, under_scores],
)
def test_wherever_the_name_is_given_the_games_and_scores_go_with_it(give):
    app, owed = guest()
    give(app, "Zoë")
    for page in app, reload(app):
        page.arrive("")
        assert page.saves.options.player == "Zoë"
        assert holdings(page.saves, "Zoë") == (owed, 2, 2, ["block", "fives"])
        assert holdings(page.saves, GUEST) == NOTHING
        assert {result.player for result in results_in(page.saves)} == {"Zoë"}
        assert "Hi-Score" in text_of(inserts(page)["note-dominoes"])
        assert not find_all(inserts(page)["home-waiting"], data_player=True)


def form_at(app, route):
    app.arrive(route)
    if app.screen.name == "table":
        choose(app, "Players and rules")


@pytest.mark.parametrize("you", ["Kid", "Dad", ""])
@pytest.mark.parametrize("way", ["draw", "draw Invite", "block", "dominoes"])
def test_of_several_people_the_guest_must_say_which_they_are(way, you):
    (app, owed), (route, *buttons) = guest(), way.split()
    form_at(app, route)
    set_up(app, seat_1="Kid", seat_2="Dad")
    assert list(answers(app, WHICH_IS_YOU)) == ["Kid", "Dad", "None of these"]
    click(app, *buttons) if buttons else submit(app)
    assert "Say which player is you." in text_of(app)
    assert (answered(app, WHICH_IS_YOU), app.saves.household.players()) == ([], [])
    answer(app, WHICH_IS_YOU, you)
    click(app, *buttons) if buttons else submit(app)
    app.host.advance(0)
    assert WHICH_IS_YOU not in text_of(app)
    saves = reload(app).saves
    assert saves.options.player == you
    for name in "Kid", "Dad", "":
        kept = owed, 2, 2, ["block", "fives"]
        assert holdings(saves, name or GUEST) == (kept if name == you else NOTHING)


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [
        ("Kid", "easy", []),
        ("", "Dad", []),
        ("Kid", "", ["Kid"]),
        ("Kid", "Bo", ["Kid"]),
        ("Bo", "Dad", ["Dad"]),
    ],
)
def test_only_new_names_are_offered_and_only_if_there_is_doubt(first, second, asked):
    app, _ = guest()
    app.saves.roster.id("Bo")
    app.arrive("draw")
    set_up(app, seat_1=first, seat_2=second)
    assert (list(answers(app, WHICH_IS_YOU))[:-1] if WHICH_IS_YOU in text_of(app) else []) == asked


def test_an_answer_lapses_when_its_name_leaves_the_table():
    app, _ = guest()
    app.arrive("draw")
    set_up(app, seat_1="Kid", seat_2="Dad")
    answer(app, WHICH_IS_YOU, "Dad")
    set_up(app, seat_2="Mum")
    assert answered(app, WHICH_IS_YOU) == []


@pytest.mark.parametrize("route", ["draw", "dominoes"])
def test_a_guest_who_has_not_played_is_not_asked(route):
    form_at(app := open_tab(None, ""), route)
    set_up(app, seat_1="Kid", seat_2="Dad")
    submit(app)
    assert app.saves.options.player == "Kid"


def test_someone_else_who_is_added_starts_afresh():
    app, owed = guest()
    under_scores(app, "Bo", "Someone else")
    assert (app.saves.options.player, holdings(app.saves, "Bo")) == ("Bo", NOTHING)
    assert app.saves.household.hi_score(GUEST) == owed


def test_a_guest_who_has_only_solved_a_puzzle_is_asked_too():
    app = open_tab(None, "")
    solved.add(app.saves, solved.Solved(app.saves.roster.id(GUEST), frozenset({"HiT6"}), {}))
    under_scores(app, "Zoë")
    assert solved.solved_by(app.saves, "Zoë") == {"HiT6"}


def test_a_name_that_is_anothers_takes_nothing():
    app, owed = guest()
    app.saves.roster.id("Bo")
    app.arrive("draw")
    set_up(app, seat_1="bo")
    assert "You keep" not in text_of(app)
    submit(app)
    assert (holdings(app.saves, "Bo"), app.saves.household.hi_score(GUEST)) == (NOTHING, owed)


def test_a_name_that_was_given_up_is_a_new_one():
    app, owed = guest()
    app.saves.roster.id("Zoë")
    remove(app.saves, "Zoë")
    in_set_up(app, "Zoë")
    assert holdings(reload(app).saves, "Zoë") == (owed, 2, 2, ["block", "fives"])


def test_an_older_backup_gives_nothing_back_and_another_devices_guest_stays_apart():
    (app, owed), (other, others) = guest(), guest(5)
    old = backup(app.saves)
    under_scores(app, "Zoë")
    under_scores(other, "Bo")
    for file in old, backup(other.saves):
        restore(app.saves, file)
    assert holdings(app.saves, "Zoë") == (owed, 2, 2, ["block", "fives"])
    assert holdings(app.saves, "Bo") == (others, 2, 2, ["block", "fives"])
    assert holdings(app.saves, GUEST) == NOTHING


def test_a_table_in_another_tab_plays_on_under_the_name():
    app, _ = guest()
    table = open_tab(app.host.storage, "block")
    before = saved(table)
    under_scores(app, "Zoë")
    table.saves.store.refresh()
    game = table.screen.state.game
    assert (game.id, game.setup.seats[0]) == (before.id, Seat("Zoë"))


@pytest.mark.usefixtures("small_budget")
def test_so_do_the_streak_puzzles_skill_and_a_draft():
    app = test_daily.finished(day := test_daily.MONDAY)
    app.arrive("")
    saves = app.saves
    own = saves.roster.id(GUEST)
    solved.add(saves, solved.Solved(own, frozenset({"HiT6"}), {}))
    saves.store.add(SKILL, judged([0.1], player_id=own)[0])
    saves.store.add(MISTAKES, Mistake("a:1:0:1", 1, own, "", ("6-6",), (0, 0), (0, 0)))
    saves.store.add(rivals.MATCHES, rivals.Versus("a-1", 1, own, "block", (MET,)))
    app.context.messages.write(text="Half a thought")
    name_guest(app.context, "Zoë")
    for player, count in ("Zoë", 1), (GUEST, 0):
        saves.preferences.change(player=player)
        found = (
            solved.solved_by(saves, player),
            [each for each in everything(saves, SKILL) if each.player == saves.roster.find(player)],
            run(saves, unsolved_mistakes(saves)),
            rivals.rivals_of(saves, player),
        )
        assert list(map(len, found)) == [count] * 4
        attempt = run(saves, fetch_attempt(saves, day, player))
        assert streak(saves, day, player) == bool(attempt) == count
    saves.preferences.change(player="Zoë")
    app.context.open_messages()
    assert control(app, "Message").attributes["value"] == "Half a thought"


def test_a_table_with_friends_goes_on_to_score_for_the_name():
    ann, _bob = company.company()
    company.follow(ann, "")
    name_guest(ann.context, "Ann")
    saves = company.reloaded(ann).saves
    assert [saves.roster.name(place.owner) for place in everything(saves, PLACES)] == ["Ann"]
