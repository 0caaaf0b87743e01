"""The review of a finished round."""

import re

import pytest

from boneyard.coach.verdicts import Rated, Verdict
from boneyard.core.phrases import phrase
from boneyard.core.tiles import spell
from boneyard_web.board.shapes import Tone
from boneyard_web.games.kinds import look_of
from boneyard_web.games.look import Vantage
from boneyard_web.play.contest import GAMES
from boneyard_web.play.seat_names import Name, you
from boneyard_web.screens import analysis
from boneyard_web.screens.review.retelling import OF_ANOTHER, told_of
from boneyard_web.screens.review.verdict import tags
from boneyard_web.sharing.links import review_route
from boneyard_web.storage.mistakes import MISTAKES
from boneyard_web.storage.skill import SKILL
from boneyard_web.ui.emblems import EMBLEMS
from tests.bots.meanings import MEANINGS
from tests.ui.coach import better_than, judged_of
from tests.ui.player import dialog, hand, hi_score, open_tab, press, reload, saved, sit, status
from tests.ui.positions import fork, own_turns, plays, random_play, seated, storage_with, worked
from tests.ui.stored import everything, tab
from tests.ui.tree import click, fill, find, find_all, name_of, text_of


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
    verdict = Verdict(Rated(made, 0, True), (Rated(better, 0),))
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
    app = open_tab(storage_with(seated(slips[0])), review_route(slips[0]))
    app.host.settle()
    overview = text_of(find(app, "button.overview"))
    assert re.fullmatch(
        r"2 mistakes Worst cost 40% Luck (helped|hurt|about even)( a lot)? ?", overview
    )
    click(app, selector="button.overview")
    assert re.search(
        r"You25.0%Random20.0%Medium10.0%Expert0.0%.* 2 real choices.*The deal", dialog(app)
    )


def test_only_a_players_own_rounds_are_kept_and_each_once(slips):
    stranger = open_tab(storage_with(), review_route(end := slips[0]))
    own = open_tab(storage_with(seated(end, "Ann")), review_route(end))
    computers = open_tab(storage_with(seated(end)), review_route(end, 1))
    for app in (stranger, own, again := reload(own), computers):
        app.host.settle()
    assert everything(stranger.saves, SKILL) == everything(computers.saves, SKILL) == []
    again.saves.store.refresh()
    [judged] = judged_of(again.saves, "Ann")
    assert (judged.choices, judged.given_away[0]) == (2, 0.5)
    mistakes = [(each.player, each.is_solved) for each in everything(again.saves, MISTAKES)]
    assert mistakes == [(again.saves.roster.find("Ann"), False)] * 2


@pytest.mark.usefixtures("small_budget")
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


@pytest.mark.usefixtures("small_budget")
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


@pytest.mark.usefixtures("small_budget")
def test_a_review_calls_nobody_a_computer_who_was_not_one():
    def holders(app):
        return [text_of(find(row, "span.who")) for row in find_all(app, data_hand=True)]

    end = worked("no double dealt")
    app = sit(seated(end, "Ann", "Bo"))
    click(app, "Review")
    app.host.settle()
    assert holders(app) == holders(reload(app)) == ["Ann", "Bo"]
    assert "Ann’s chance" in text_of(app)
    assert holders(open_tab(storage_with(), app.context.route)) == ["Player 1", "Player 2"]
    assert holders(open_tab(storage_with(seated(end)), app.context.route)) == ["You", "Computer"]


def test_leaving_a_review_stops_its_work():
    app = open_tab(storage_with(), review_route(worked("the sack empties")))
    app.arrive("")
    app.host.settle(most=2)
    assert not find_all(app, "progress")


def test_a_lag_that_is_no_clear_mistake_is_shown_and_kept_as_no_loss(slips, monkeypatch):
    def leniently(*arguments, judge=analysis.judge):
        verdict = yield from judge(*arguments)
        ranking = tuple(rated._replace(is_mistake=False) for rated in verdict.ranking)
        return verdict._replace(played=verdict.played._replace(is_mistake=False), ranking=ranking)

    monkeypatch.setattr(analysis, "judge", leniently)
    end, first_choice, _ = slips
    app = open_tab(storage_with(seated(end)), review_route(end))
    app.host.settle()
    assert re.fullmatch(r"No mistakes \D+", text_of(find(app, "button.overview")))
    said = (
        rf"Move {len(first_choice.steps) + 1}:[^%]* That is not clearly worse than the best move."
    )
    assert re.fullmatch(said, status(app))
    assert re.search("Best 80%.*Played not clearly worse", text_of(find(app, "ol.ranking")))
    assert "70%" not in text_of(app)
    assert judged_of(app.saves, "")[0].given_away == (0, 0)


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("game", ["dominoes", "dominican"])
def test_a_figure_that_is_told_of_a_move_is_the_one_in_its_own_row(game):
    *_, end = random_play(game, 2)
    app = open_tab(storage_with(), review_route(end))
    app.host.settle()
    compared = 0
    for number in range(1, len(end.steps) + 1):
        fill(app, "Move", str(number))
        told = re.search(r"(?:chance|lead): (.*)\.$", status(app))
        for row in find_all(app, data_played=True):
            assert not told or text_of(row).endswith(f" {told[1]}")
            compared += 1
    assert compared


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("is_reloaded", [False, True])
def test_people_who_shared_a_device_can_change_sides_and_each_keeps_their_figures(is_reloaded):
    app = sit(seated(end := worked("no double dealt"), "Ann", "Bo"))
    click(app, "Review")
    app.host.settle()
    app = reload(app) if is_reloaded else app
    way_back = find(app, "a", "Back").attributes["href"]
    for seat, name in ((1, "Bo"), (0, "Ann"), (1, "Bo")):
        click(app, selector="button.side")
        click(app, name)
        app.host.settle()
        assert app.context.route == review_route(end, seat)
        assert f"{name}’s chance" in text_of(find(app, "div.graph"))
        assert name_of(find(app, "button.side")) == f"{name}: change sides"
        assert find(app, "a", "Back").attributes["href"] == way_back
    assert [len(judged_of(app.saves, name)) for name in ("Ann", "Bo")] == [1, 1]


def test_one_person_has_no_other_side_to_change_to():
    end = worked("no double dealt")
    assert not find_all(open_tab(storage_with(seated(end)), review_route(end)), "button.side")


def every_word(app, moves):
    """All that a review shows or speaks, at each of so many moves and in its dialog."""
    said = []
    for number in range(1, moves + 1):
        fill(app, "Move", str(number))
        said.append(text_of(review := find(app, "main.review")))
        said += [node.attributes["aria-label"] for node in find_all(review, aria_label=True)]
    click(app, selector="button.overview")
    return " ".join([*said, dialog(app)])


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("game", GAMES)
def test_a_shared_review_has_one_measure_and_calls_nobody_you(game):
    *_, end = random_play(game, 1)
    app = open_tab(storage_with(), review_route(end, 1))
    app.host.settle()
    said = every_word(app, min(len(end.steps), 30))
    assert re.findall(r".{0,20}\b[Yy]our?\b.{0,20}", said) == []
    is_for_points = end.rules.is_for_points
    assert (" pts" in said, "%" in said) == (is_for_points, not is_for_points)
    assert ("lead" in said, "hance" in said) == (is_for_points, not is_for_points)
    assert all(float(figure) <= 100 for figure in re.findall(r"([\d.]+)%", said))


def test_each_reason_for_a_choice_can_be_told_of_somebody_else():
    of_choices = (each for each in MEANINGS if not re.match(r"no \w+ in your hand", each))
    assert {each for each in of_choices if re.search(r"\byour?\b", each)} == set(OF_ANOTHER)
    reason = phrase("only you can play on the {suit}", suit="sixes")
    assert str(told_of(Name("Ann", "Ann"), reason)) == "only Ann can play on the sixes"
    assert told_of(you(), reason) == reason


@pytest.mark.parametrize(
    ("player", "seat", "holders"),
    [
        ("Ann", 0, ["You", "Computer"]),
        ("Bo", 0, ["Ann", "Computer"]),
        ("Ann", 1, ["Computer", "Ann"]),
    ],
)
def test_a_seat_is_you_only_to_the_one_who_played_it(player, seat, holders):
    end = worked("no double dealt")
    saves, host = tab(storage_with(seated(end, "Ann")))
    saves.plans.choose_player(player)
    app = open_tab(host.storage, review_route(end, seat))
    assert [text_of(find(row, "span.who")) for row in find_all(app, data_hand=True)] == holders
