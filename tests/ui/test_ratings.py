"""A player's rating: what moves it, how it is stored, and how Scores shows it."""

from itertools import permutations
from pathlib import Path
from random import Random
from statistics import fmean, median

import pytest

from boneyard.core.levels import LEVELS
from boneyard.rating import Encounter, Rating
from boneyard_web.database.schema import dump
from boneyard_web.play import ladder
from boneyard_web.play.contest import GAMES, Conditions, Seat
from boneyard_web.play.rated import conditions_of, encounter_of
from boneyard_web.screens.rating_marks import rating_in_words
from boneyard_web.storage import climb as climbs
from boneyard_web.storage.climb import RECENT, Climb
from boneyard_web.storage.ratings import climb_in, rating_in
from boneyard_web.storage.results import RESULTS, SCORES
from boneyard_web.storage.skill import SKILL
from boneyard_web.ui.widgets import signed
from tests.benchmarks.rating import careers
from tests.ui.climbs import book, ended, rounds_of_a_match
from tests.ui.fakes import FakeStorage, open_app
from tests.ui.player import choose, dialog, play_on, result, saved, sit
from tests.ui.positions import first, fork, plays, seated
from tests.ui.stored import backup, dealt, everything, finished, restore, set_aside_in, tab
from tests.ui.tree import click, fill, find, find_all, text_of

SAMPLES = Path(__file__).parents[1] / "stored"
SETTLED = Climb(Rating(1500.0, 80.0))


@pytest.fixture(autouse=True)
def strengths(monkeypatch):
    """The arena's figures change from release to release, so these stand in for them."""
    figures = {level: 1300 + 100 * n for n, level in enumerate(LEVELS)}
    monkeypatch.setattr(ladder, "strength", lambda _game, level: figures[level])
    climbs.scale.cache_clear()
    yield figures
    climbs.scale.cache_clear()


def change(outcome):
    return SETTLED.after(outcome, "id").rating.value - SETTLED.rating.value


def test_the_first_match_gives_a_provisional_rating_in_that_game_alone():
    saves, _ = tab()
    assert rating_in(saves, "fives", "") is None
    book(saves, [ended("won", "strong")])
    assert (rating := rating_in(saves, "fives", "")) == pytest.approx(
        Rating().after(Encounter(1600, 1))
    )
    assert rating_in_words(rating) == f"{rating.shown}, provisional"
    assert rating_in(saves, "block", "") is rating_in(saves, "fives", "Ann") is None
    book(saves, [ended("lost"), ended("won")] * 4)
    assert rating_in_words(rating := rating_in(saves, "fives", "Guest")) == str(rating.shown)


def test_it_finds_a_known_strength():
    found = careers("fives", 2, 60, 40)
    early, late = ([ratings[n].value - true for true, ratings in found] for n in (0, -1))
    assert median(map(abs, late)) < 50 < median(map(abs, early))
    assert abs(fmean(late)) < 20


def test_a_result_notes_the_whole_table():
    levels = "easy", None, "expert", "strong"
    contest = rounds_of_a_match("partners", seats=tuple(Seat(level=n) for n in levels))[-1]
    assert contest.result.conditions == Conditions((("easy", "expert"),), ("strong",), 100)
    contest = rounds_of_a_match("draw", target=60, seats=tuple(Seat(level=n) for n in levels))[-1]
    assert contest.result.conditions == Conditions((("easy",), ("expert",), ("strong",)), (), 60)


def test_a_draw_or_a_shared_win_among_equals_moves_nothing_and_beats_nobody():
    assert change(ended("drawn", game="deltas")) == pytest.approx(0)
    assert change(shared := ended("won", game="train", sharers=2)) == pytest.approx(0)
    assert Climb().after(shared, "id").beaten == ()


def test_among_four_one_win_makes_up_for_three_losses():
    won, lost = (change(ended(v, rivals=(("medium",),) * 3)) for v in ("won", "lost"))
    assert won == pytest.approx(-3 * lost, rel=0.01)


def test_one_expert_among_easy_opponents_is_worth_more_than_none_and_less_than_three():
    tables = ("easy",) * 3, ("easy", "easy", "expert"), ("expert",) * 3
    gains = [change(ended("won", rivals=tuple(zip(table)))) for table in tables]
    assert 0 < gains[0] < gains[1] < gains[2]


def test_an_expert_partner_against_easy_opponents_is_no_way_to_farm_points():
    """A player of 1500 makes a team of 1600, against 1300."""
    chance, source, climb, ratings = 1 / (1 + 10 ** (-300 / 400)), Random(1), Climb(), []
    for _ in range(3000):
        verdict = "won" if source.random() < chance else "lost"
        climb = climb.after(ended(verdict, "easy", "partners", partners=("expert",)), "id")
        ratings.append(climb.rating.value)
    assert fmean(ratings) == pytest.approx(1500, abs=50)


@pytest.mark.parametrize("game", GAMES)
def test_every_length_that_is_offered_is_rated_and_a_longer_counts_for_more(game):
    lengths = GAMES[game].lengths or [None]
    gains = [change(ended("won", game=game, target=length)) for length in lengths]
    assert [0, *gains] == sorted({0, *gains})


@pytest.mark.parametrize("target", [1, 74, 601, 2000])
def test_a_target_far_from_the_usual_is_not_rated(target):
    assert SETTLED.after(ended("won", target=target), "id") == SETTLED._replace(beaten=("medium",))


def test_only_an_unassisted_win_beats_an_opponent():
    saves, _ = tab()
    mixed = ended("won", "expert", "cuban", rivals=(("expert", "casual"),))
    book(saves, [ended("won", "easy"), ended("lost"), ended("won", "expert", assisted=True), mixed])
    for game, beaten in ("fives", ["easy"]), ("cuban", ["casual"]), ("block", []):
        assert [level for level in LEVELS if level in climb_in(saves, game, "").beaten] == beaten


def test_a_game_or_a_level_of_a_later_release_is_kept_and_not_rated():
    saves, _ = tab()
    book(saves, [ended("won", "genius"), ended("won")._replace(game="matador")])
    assert (saves.household.score("Guest").played, set_aside_in(saves)) == (2, [])
    assert rating_in(saves, "fives", "") is None
    assert not find_all(open_app("scores", saves._host.storage), "section.ratings")


def test_a_result_of_an_earlier_release_counts_as_unassisted_at_the_usual_table():
    line = dump([1, 5, "old", "Ann", "cuban", "expert", "won", 100, None])
    saves, _ = tab(FakeStorage({"boneyard:results:a": line}))
    usual = ended("won", "expert", "cuban")
    assert rating_in(saves, "cuban", "Ann") == Rating().after(
        encounter_of(usual, conditions_of(usual))
    )
    assert "expert" in climb_in(saves, "cuban", "Ann").beaten


def test_neither_the_order_of_restoring_nor_doing_it_twice_changes_a_rating():
    devices, whole, source = [tab() for _ in range(3)], tab(), Random(3)
    for _ in range(30):
        outcome = ended(source.choice(["won", "lost"]), source.choice(LEVELS))
        for _saves, host in (*devices, whole):
            host.advance(60_000)
        for saves, _host in source.choice(devices), whole:
            book(saves, [outcome], "Ann")
    for files in permutations([backup(saves) for saves, _host in devices]):
        saves, _ = tab()
        for file in (*files, files[0]):
            restore(saves, file)
        assert climb_in(saves, "fives", "Ann") == climb_in(whole[0], "fives", "Ann")


@pytest.mark.parametrize("is_played_first", [False, True])
def test_new_strengths_are_applied_to_every_result(strengths, is_played_first):
    saves, host = tab()
    book(saves, results := [ended("won"), ended("lost", "expert"), ended("won", "easy")])
    before = rating_in(saves, "fives", "")
    strengths["medium"] += 90
    climbs.scale.cache_clear()
    (saves, host), (afresh, _) = tab(host.storage), tab()
    book(saves, more := [ended("lost")] * is_played_first)
    book(afresh, results + more)
    assert saves.household.score("Guest").played >= 3  # nothing goes missing meanwhile
    host.settle()
    assert rating_in(saves, "fives", "") == rating_in(afresh, "fives", "") != before
    assert not SCORES.is_outdated(tab(host.storage)[0].store.all(SCORES)[0])


def test_what_a_start_reads_stops_growing():
    saves, _ = tab()
    book(saves, [ended("won"), ended("lost")] * 200)
    assert len(climb_in(saves, "fives", "").trail) == RECENT + 1
    assert len(SCORES.text_of(saves.household.score("Guest"))) < 700


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [('[["medium"]]', "[]"), ('[["medium"]]', "[[]]"), ("false,1,", "false,0,"), ("150", "0")],
)
def test_damaged_conditions_are_refused(sound, damaged):
    saves, _ = tab()
    book(saves, [ended("won")])
    [entry] = everything(saves, RESULTS)
    head, _, conditions = RESULTS.text_of(entry).partition("null")
    assert RESULTS.parse(RESULTS.key_of(entry), f"{head}null{conditions}") == entry
    with pytest.raises(ValueError, match="missing or wrong"):
        RESULTS.parse(RESULTS.key_of(entry), f"{head}null{conditions.replace(sound, damaged)}")


def test_the_sample():
    saves, _ = tab()
    restore(saves, (SAMPLES / "backup-3-ratings.json").read_bytes())
    assert [entry.result.conditions for entry in sorted(everything(saves, RESULTS))] == [
        Conditions((("medium",),), (), 50),
        Conditions((("easy", "casual"),), ("expert",), 200, True),
        Conditions((("easy",), ("strong",)), (), 4, False, 2),
    ]
    assert [each.fortune is None for each in everything(saves, SKILL)] == [False, False]
    assert [climb.rated for climb in saves.household.score("Ann").climbs.values()] == [1, 0, 1]


def test_a_result_under_house_rules_that_level_the_play_says_less_of_a_gap():
    saves, _ = tab()
    restore(saves, (SAMPLES / "backup-3-ratings-house-rules.json").read_bytes())
    [entry] = everything(saves, RESULTS)
    assert entry.result.conditions.house_rules == (("love", "no"),)
    usual = entry.result.conditions._replace(house_rules=())
    bearings = [encounter_of(entry.result, c).bearing for c in (entry.result.conditions, usual)]
    assert bearings[0] == pytest.approx(0.45 * bearings[1])


def in_a_match(**more):
    played = first("fives", lambda p: p.turn == 0 and p.steps[4:] and plays(p)[1:])
    return sit(seated(played, **more))


def test_a_player_is_asked_once_before_help_that_leaves_a_match_unrated():
    click(app := in_a_match(), "Hint")
    assert "this match is not rated" in dialog(app)
    click(app, "Cancel")
    assert not saved(app).assisted
    click(app, "Hint")
    click(app, "Show the hint")
    click(app, "Hint")
    assert (dialog(app), saved(app).assisted) == ("", True)
    click(app := in_a_match(target=20), "Hint")
    assert (dialog(app), saved(app).assisted) == ("", True)


@pytest.mark.parametrize("assisted", [False, True])
def test_a_new_match_in_place_of_one_is_a_loss_which_a_hint_does_not_hide(assisted):
    choose(app := in_a_match(assisted=assisted), "New")
    assert ("It lowers your rating." in dialog(app)) != assisted
    assert ("This match is not rated" in dialog(app)) == assisted
    click(app, "New match")
    card = text_of(find(open_app("scores", app.host.storage), "section.ratings"))
    if assisted:
        assert rating_in(app.saves, "fives", "") is None
        assert "Not rated, after a hint or an undo: 1 match (1 lost)." in card
    else:
        assert "From 1500 to 1325, in 1 match." in card


def test_a_change_of_level_waits_for_the_next_match():
    app = in_a_match(level="easy")
    app.saves.plans.plan(GAMES["fives"], dealt(game="fives", level="expert").setup)
    choose(app, "New")
    click(app, "New match")
    assert [entry.result.conditions.rivals for entry in everything(app.saves, RESULTS)] == [
        (("easy",),)
    ]


def test_a_resignation_tells_of_the_rating_that_it_leaves():
    app = in_a_match(moved=True)
    click(app, "Resign")
    click(find(app, "dialog"), "Resign")
    assert "All Fives: your rating is now 1325, provisional." in text_of(app)


def test_a_resigned_match_says_so_once_and_offers_to_play_again():
    click(app := in_a_match(moved=True), "Resign")
    click(find(app, "dialog"), "Resign")
    assert text_of(result(app)).count("resigned") == 1
    click(app, "Play again against Sol")
    assert not saved(app, "fives").is_over


def test_a_classic_result_has_the_change():
    play_on(app := sit(seated(fork())))
    figure = {"won": 1675, "lost": 1325}[saved(app).result.verdict]
    assert text_of(find(result(app), "p.rated")) == f"Your first rating {figure} "
    click(app, "New game")
    play_on(app)
    now = rating_in(app.saves, "dominoes", "").shown
    assert text_of(find(result(app), "p.rated")).split() == (
        f"Provisional rating {now} {signed(now - figure)}".split()
    )
    play_on(app := sit(seated(fork(), assisted=True)))
    assert text_of(find(result(app), "p.rated")) == "Not rated, after a hint or an undo."
    assert not find_all(sit(finished(seats=(Seat("Ann"), Seat("Bo")))), "p.rated")


def rungs(app):
    return [" ".join(text_of(row).split()) for row in find(app, "ol.rungs").children]


def test_scores_shows_the_last_game_played_among_the_opponents():
    saves, host = tab()
    book(saves, [ended("lost", game="block"), ended("won"), ended("lost", "expert")])
    book(saves, [ended("won", game="cuban")], "Ann")
    app = open_app("scores", host.storage)
    _start, after_one, now = climb_in(saves, "fives", "").trail
    names = [str(opponent.name) for opponent in ladder.LADDER]
    assert rungs(app) == [
        f"{names[4]} 1700",
        f"{names[3]} 1600",
        f"You {now}?{now}, provisional",
        f"{names[2]} beaten 1500",
        f"{names[1]} 1400",
        f"{names[0]} 1300",
    ]
    assert f"Match by match: {after_one}, {now}." in text_of(find(app, "figcaption"))
    assert not find_all(app, "section.hi-scores")
    fill(find(app, "p.figure"), "Game", "block")
    assert text_of(find(app, "p.figure").children[0]) == "1325?1325, provisional"
    assert "Provisional: it starts from 1500" in text_of(find(app, "section.ratings"))
    fill(app, "Player", "Ann")
    assert text_of(find(app, "section.ratings")).startswith("Ann’s rating")
    assert text_of(find(app, "p.figure")).endswith("Cuban")
