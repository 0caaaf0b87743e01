"""Skill over many rounds, under Scores."""

from random import Random

import pytest

from boneyard_web.screens.scores.trend import ENOUGH, Trend
from boneyard_web.storage import skill
from tests.ui.fakes import click, find, find_all, text_of
from tests.ui.player import open_tab
from tests.ui.positions import judged, storage_with
from tests.ui.stored import play, tab


def card(rounds):
    saves, host = tab()
    skill.keep(saves, {f"skill:{n:013}:x:0001:0": each for n, each in enumerate(rounds)})
    return find(open_tab(host.storage, "scores"), "section.skill")


def test_nothing_is_claimed_from_a_few_rounds_however_good():
    shown = card(judged([0.0] * (ENOUGH - 1)))
    assert "1 more round is needed" in text_of(shown)
    assert ("clearly" in text_of(shown), find_all(shown, "svg")) == (False, [])
    assert [text_of(bar) for bar in find_all(shown, "li")] == ["You0%"]
    assert [text_of(bar) for bar in find_all(card(judged([0.0] * ENOUGH)), "li")] == [
        "You0%",
        "Easy30%",
        "Medium15%",
        "Expert2%",
    ]


@pytest.mark.parametrize(
    ("own", "claim"),
    [
        ([0.08, 0.1] * 10, "less than medium. You clearly give away more than expert."),
        ([0.4, 0.5] * 10, "You clearly give away more than easy."),
        ([0.3, 0.2] * 10 + [0.1, 0.0] * 10, "You are improving."),
        ([0.1, 0.0] * 10 + [0.3, 0.2] * 10, "You have slipped lately."),
    ],
)
def test_a_clear_difference_is_told_and_drawn(own, claim):
    shown = card(judged(own))
    assert claim in text_of(shown)
    assert len(find(shown, "polyline").attributes["points"].split()) == len(own) - 9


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
    while "2 rounds to go" not in text_of(app):
        app.host.step()
    click(app, "Stop")
    app.host.settle()
    click(app, "Go through 2 rounds")
    app.host.settle()
    assert "over 3 rounds" in text_of(find(app, "section.skill"))
    assert (len(skill.judged_of(app.saves, "Ann")), skill.judged_of(app.saves, "")) == (3, [])
