"""The review of a finished round."""

import re

import pytest

from boneyard.coach.trials import Worth
from boneyard.coach.verdicts import Rated, Verdict
from boneyard.core.tiles import spell
from boneyard_web.board.shapes import Tone
from boneyard_web.games.kinds import look_of
from boneyard_web.games.look import Vantage
from boneyard_web.screens import analysis
from boneyard_web.screens.review.verdict import tags
from boneyard_web.sharing.links import review_route
from boneyard_web.storage.mistakes import unsolved
from boneyard_web.storage.skill import judged_of
from boneyard_web.ui.emblems import EMBLEMS
from tests.ui.coach import better_than
from tests.ui.fakes import click, fill, find, find_all, name_of, text_of
from tests.ui.player import dialog, hand, hi_score, open_tab, press, reload, saved, sit, status
from tests.ui.positions import fork, own_turns, plays, seated, storage_with, worked


def test_a_review_fills_in_and_steps_through_with_all_hands_open():
    end = worked("no double dealt")
    app = open_tab(storage_with(), review_route(end))
    progress = []
    while not find_all(app, data_judged=True):
        progress.append(int(find(app, "progress").attributes["value"]))
        app.host.step()
    assert progress == list(range(8))
    press(app, ["Home"])
    for number in range(1, len(end.moves) + 1):
        made = number - bool(find_all(app, "span.tag"))  # a mistake is shown as it was faced
        for seat, tiles in enumerate(end.rewound(made).hands):
            shown = map(name_of, find_all(find(app, data_hand=str(seat)), role="img"))
            assert sorted(shown) == sorted(map(spell, tiles))
        assert len(app.screen.stage.scene.pieces) == made
        click(app, "Next move")
    assert "went out" in text_of(app)


def test_it_opens_on_the_worst_mistake_with_both_moves_marked_and_all_ranked(slips):
    end, lesser, worse = slips
    app = open_tab(storage_with(), review_route(end))
    app.host.settle()
    made = len(worse.steps)
    played, better = end.moves[made], better_than(worse, end.moves[made])
    assert "2 mistakes" in text_of(find(app, "button.overview"))
    assert re.search(
        rf"Move {made + 1}\b.*from 80% to 40%.*{spell(better.tile)}.*a way out", status(app)
    )
    own = find(app, data_hand="0")
    assert sorted(map(name_of, find_all(own, role="img"))) == sorted(map(spell, worse.hands[0]))
    marked = {name_of(bone): bone.attributes["data-mark"] for bone in find_all(own, data_mark=True)}
    assert "mistake" in marked[spell(played.tile)]
    assert "better" in marked[spell(better.tile)]
    assert [text_of(tag) for tag in find_all(app, "span.tag")] == ["Better: 1-3, not 3-5"]
    assert Tone.ADVISED in [place.tone for place in app.screen.stage.scene.places]
    rows = [text_of(row) for row in find_all(find(app, "ol.ranking"), "li")]
    assert len(rows) == len(worse.legal_moves)
    assert text_of(find(app, "small.ranked-by")) == "Chance of winning"
    assert (rows[0][-8:], rows[-1][-10:]) == ("Best 80%", "Played 40%")
    click(app, "Next mistake")
    assert f"Move {len(lesser.steps) + 1}:" in status(app)


def test_moves_that_would_lie_apart_have_a_tag_each():
    played = fork()
    view, vantage, moves = played.view(played.turn), Vantage(1), plays(played)
    better, made = moves[0], next(move for move in moves if move.inner != moves[0].inner)
    verdict = Verdict(Rated(made, Worth(), True), (Rated(better, Worth()),))
    scene = look_of(played.rules).scene(view, vantage, EMBLEMS)
    assert list(map(text_of, tags(scene, verdict, view, vantage))) == [
        f"Played: {spell(made.tile)}",
        f"Better: {spell(better.tile)}",
    ]


@pytest.mark.usefixtures("slips")
def test_a_player_who_has_begun_to_look_is_left_where_they_are():
    app = open_tab(storage_with(), review_route(worked("no double dealt")))
    click(app, "Next move")
    app.host.settle()
    assert status(app).startswith("Move 2:")


def test_it_says_what_was_given_away_and_what_luck_gave(slips):
    app = open_tab(storage_with(), review_route(slips[0]))
    app.host.settle()
    assert re.search(r"Gave away 50% Luck [+−]?\d+%", text_of(find(app, "button.overview")))
    click(app, selector="button.overview")
    assert re.search(r"You50%Easy40%Medium20%Expert0%.* 2 real choices.*The deal", dialog(app))


def test_only_a_players_own_rounds_are_kept_and_each_once(slips):
    stranger = open_tab(storage_with(), review_route(end := slips[0]))
    own = open_tab(storage_with(seated(end, "Ann")), review_route(end))
    computers = open_tab(storage_with(seated(end)), review_route(end, 1))
    for app in (stranger, own, again := reload(own), computers):
        app.host.settle()
    assert stranger.saves.store.keys("skill:") == computers.saves.store.keys("skill:") == []
    again.saves.refresh()
    [judged] = judged_of(again.saves, "Ann")
    assert (judged.choices, judged.given_away[0]) == (2, 0.5)
    assert (len(unsolved(again.saves, "Ann")), unsolved(again.saves, "")) == (2, {})


def test_trying_again_is_practice_and_the_result_stands():
    end = worked("one pass, then play goes on")
    app = sit(before := seated(end))
    click(app, "Review")
    app.host.step()
    again = own_turns("one pass, then play goes on")[2]
    fill(app, "Move", str(len(again.steps) + 1))
    click(app, "Try again from here")
    app.host.settle()
    assert hand(app) == [spell(bone) for bone in again.hands[0]]
    press(app, "q")
    app.host.settle()
    assert (saved(app, "dominoes"), hi_score(app)) == (before, -20)


def follow(app, label):
    app.host.go(find(app, "a", label).attributes["href"].removeprefix("#"))
    app.host.step()


@pytest.mark.parametrize("by_the_browser", [False, True])
def test_a_review_keeps_its_place_and_its_way_back_through_a_retry(by_the_browser):
    app = sit(seated(worked("one pass, then play goes on")))
    click(app, "Review")
    app.host.settle()
    review = app.context.route
    fill(app, "Move", "9")
    shown = status(app)
    click(app, "Try again from here")
    app.host.settle()
    app.arrive(review, again=True) if by_the_browser else follow(app, "Back to the review")
    assert (status(app), bool(find_all(app, data_judged=True))) == (shown, True)
    follow(app, "Back")
    assert (app.context.route, app.screen.turn) == ("dominoes", "over")


def test_a_review_calls_nobody_a_computer_who_was_not_one():
    def holders(app):
        return [text_of(find(row, "span.who")) for row in find_all(app, data_hand=True)]

    end = worked("no double dealt")
    app = sit(seated(end, "Ann", "Bo"))
    click(app, "Review")
    app.host.settle()
    assert holders(app) == holders(reload(app)) == ["Ann", "Bo"]
    assert "Ann’s chance" in text_of(app)
    assert holders(open_tab(storage_with(), app.context.route)) == ["You", "Opponent"]
    assert holders(open_tab(storage_with(seated(end)), app.context.route)) == ["You", "Computer"]


def test_leaving_a_review_stops_its_work():
    app = open_tab(storage_with(), review_route(worked("the sack empties")))
    app.arrive("")
    app.host.settle(most=2)
    assert not find_all(app, "progress")


def test_a_review_with_no_mistake_opens_on_the_costliest_choice(slips, monkeypatch):
    def leniently(*arguments, judge=analysis.judge):
        verdict = yield from judge(*arguments)
        return verdict._replace(played=verdict.played._replace(is_mistake=False))

    monkeypatch.setattr(analysis, "judge", leniently)
    app = open_tab(storage_with(), review_route(slips[0]))
    app.host.settle()
    assert status(app).startswith(f"Move {len(slips[2].steps) + 1}:")
