"""Skill over many rounds, under Scores."""

import re
from collections import Counter
from random import Random

import pytest

from boneyard_web.play.seat_names import Name
from boneyard_web.screens.scores.rivals_card import running_score
from boneyard_web.screens.scores.trend import ENOUGH, Trend
from boneyard_web.storage.skill import SKILL, judged_in
from tests.ui.coach import judged_of
from tests.ui.player import open_tab
from tests.ui.positions import judged, storage_with
from tests.ui.stored import play, run, tab
from tests.ui.tree import click, fill, find, find_all, text_of


def keep(saves, rounds, player=""):
    for n, each in enumerate(rounds):
        saves.store.add(
            SKILL, each._replace(name=f"x:{n}:0", order=n, player=saves.roster.id(player))
        )


def card(rounds):
    saves, host = tab()
    keep(saves, rounds)
    return find(open_tab(host.storage, "scores"), "section.skill")


def test_nothing_is_claimed_from_a_few_rounds_however_good():
    shown = card(judged([0.0] * (ENOUGH - 1)))
    assert re.search(r"over 19 rounds.*From 20 rounds on", text_of(shown))
    assert find_all(shown, "span.track") == []
    assert ("clearly" in text_of(shown), find_all(shown, "svg")) == (False, [])
    assert [text_of(bar) for bar in find_all(shown, "li")] == ["You0.0%"]
    assert [text_of(bar) for bar in find_all(card(judged([0.0] * ENOUGH)), "li")] == [
        "You0.0%",
        "Random6.0%",
        "Medium3.0%",
        "Expert0.4%",
    ]


@pytest.mark.parametrize(
    ("own", "claim"),
    [
        ([0.08, 0.1] * 10, "less than medium. You clearly give away more than expert."),
        ([0.4, 0.5] * 10, "You clearly give away more than random."),
        ([0.3, 0.2] * 10 + [0.1, 0.0] * 10, "You are improving."),
        ([0.1, 0.0] * 10 + [0.3, 0.2] * 10, "You have slipped lately."),
    ],
)
def test_a_clear_difference_is_told_and_drawn(own, claim):
    shown = card(judged(own))
    assert claim in text_of(shown)
    assert len(find(shown, "polyline").attributes["points"].split()) == len(own) - 9


def test_figures_that_counted_every_slip_are_shown_apart():
    earlier = [each._replace(has_slips=True) for each in judged([1.32] * 3)]
    shown = card([*earlier, *judged([0.1] * 2)])
    assert [text_of(bar) for bar in find_all(shown, "li")] == ["You2.0%", "You26.4%"]
    assert "over 3 rounds" in text_of(find(shown, "details"))
    assert "over 2 rounds" in text_of(shown)
    assert text_of(shown).count("From 20 rounds on") == 1


def test_a_round_that_is_judged_again_loses_its_slips_and_never_gets_them_back():
    saves, _host = tab()
    [now] = judged([0.1], player_id=saves.roster.id(""))
    earlier = now._replace(given_away=(0.5, 0), has_slips=True)
    for put, held in ((earlier, earlier), (now, now), (earlier, now)):
        keep(saves, [put])
        assert judged_of(saves, "") == [held]
        up_to_date = saves.store.page(SKILL, judged_in(now.player, now.game, has_slips=False), 9)
        assert run(saves, up_to_date).records == ([now] if held is now else [])


@pytest.mark.parametrize(
    ("luck", "told"), [([0.9, -0.8], "about evened out"), ([-0.5, -0.2], "has been bad")]
)
def test_luck_is_told_only_where_it_is_clear(luck, told):
    rounds = [each._replace(luck=(luck[n % 2], 0)) for n, each in enumerate(judged([0.1] * 20))]
    assert told in text_of(card(rounds))


def test_another_players_figures_are_under_their_name():
    saves, host = tab(storage_with(player="Ann"))
    own = [0.3, 0.2] * 10 + [0.1, 0.0] * 10
    keep(saves, judged(own), "Ann")
    saves.plans.choose_player("Bo")
    fill(app := open_tab(host.storage, "scores"), "Player", "Ann")
    said = text_of(find(app, "section.skill"))
    assert ("Ann3.0%" in said, "Ann is improving." in said) == (True, True)
    assert "you" not in said.lower()
    assert running_score(Counter(won=2), Name("Ann", "Ann")) == "Ann has won 2 and lost 0"


def test_a_player_who_has_not_changed_is_seldom_told_that_they_have():
    source = Random(1)
    runs = ([source.expovariate(6) for _ in range(60)] for _ in range(200))
    assert sum(bool(Trend.of("dominoes", judged(own)).change) for own in runs) <= 20


@pytest.mark.usefixtures("small_budget")
def test_the_coach_goes_through_rounds_that_were_never_reviewed_until_it_is_stopped():
    saves, host = tab(storage_with(player="Ann"))
    play(saves, host, [1, 2, 3], name="Ann")
    app = open_tab(host.storage, "scores")
    click(app, "Go through 3 rounds")
    while "Going through 2 rounds" not in text_of(app):
        app.host.step()
    click(app, "Stop")
    app.host.settle()
    click(app, "Go through 2 rounds")
    app.host.settle()
    assert "over 3 rounds" in text_of(find(app, "section.skill"))
    assert (len(judged_of(app.saves, "Ann")), judged_of(app.saves, "")) == (3, [])
