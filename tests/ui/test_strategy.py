"""The lessons in strategy: all that they say is proved, and they show only what the seat knows."""

import re
from functools import cache
from pathlib import Path

import pytest

from boneyard.core.tiles import spell
from boneyard_web.games.commands import Attempt
from boneyard_web.play.contest import GAMES, slug, winners_alone
from boneyard_web.screens.lessons.strategy import claims
from boneyard_web.screens.lessons.strategy.courses import COURSES, STOPS, stops_of
from tests.bots.second_search import second_search, solved
from tests.bots.test_reasons import sentences
from tests.ui.claims import MEANINGS, Situation, is_true, victory
from tests.ui.player import hand, log, make, open_tab, status
from tests.ui.positions import storage_with
from tests.ui.puzzles import previews
from tests.ui.tree import click, find, find_all, text_of


@cache
def situation(name):
    position = (drill := STOPS[name].drill).position()
    return Situation(position, position.parse(drill.answer))


def claims_of(name):
    """Each with the move that it follows, if any."""
    drill, moves = STOPS[name].drill, {str(move): move for move in situation(name).moves}
    yield from ((claim, None) for claim in (claims.ON_YOUR_OWN, *drill.guidance))
    for move, choice in drill.choices.items():
        yield from ((claim, moves[move]) for claim in choice.verdict)


def played_out(drill, move):
    """The round after that choice, and after each move of its sequel."""
    played = drill.position()
    for written in (move, *drill.choices[move].sequel.split()):
        yield (played := played.after(played.parse(written)))


def said(app):
    return text_of(find_all(app, "p.moral") or find(find(app, "div.banner"), "p"))


def worded(app, told):
    return " ".join(str(claim.given(**app.screen.state.names[1].arguments)) for claim in told)


def asked(app, name, told):
    return f"{STOPS[name].course.title}. {worded(app, told)}"


def test_every_sentence_has_a_meaning_and_is_said_somewhere():
    written = sentences("claims.py", folder=Path(claims.__file__).parent)
    assert written == set(MEANINGS) == {claim.code for n in STOPS for claim, _ in claims_of(n)}


@pytest.mark.parametrize("name", STOPS)
def test_every_claim_holds_over_every_deal_that_fits(name):
    at, drill = situation(name), STOPS[name].drill
    position = drill.position()
    assert (position.turn, position.rules.hand_size) == (0, GAMES[drill.game].hand_size)
    assert sorted(drill.choices) == sorted(map(str, at.moves))
    assert all(choice.verdict for choice in drill.choices.values())
    assert [*map(sorted, position.hands)] in [[*map(sorted, each.hands)] for each in at.deals]
    assert len(at.deals) > 2
    assert [claim for claim, move in claims_of(name) if not is_true(claim, at, move)] == []


@pytest.mark.parametrize("name", [name for course in COURSES for name in stops_of(course)][::2])
def test_a_claim_that_is_altered_fails(name):
    """With any figure changed, or with what is said of the answer said of another move."""
    at = situation(name)
    for claim, move in claims_of(name):
        for key, value in claim.arguments:
            assert not (key != "number" and type(value) is int) or not is_true(
                claim.given(**{key: value + 1}), at, move
            )
    verdict = STOPS[name].drill.choices[str(at.answer)].verdict
    for move in set(at.moves) - {at.answer}:
        assert not all(is_true(claim, at, move) for claim in verdict)


@pytest.mark.parametrize("name", [name for name in STOPS if STOPS[name].drill.game != "fives"])
def test_a_sequel_is_best_play_by_all_and_only_the_answer_wins_it(name):
    drill = STOPS[name].drill
    for move in drill.choices:
        *_, end = rounds = list(played_out(drill, move))
        assert {solved(each, 0, worth=victory) for each in rounds} == {move == drill.answer}
        assert winners_alone(end) == (0 if move == drill.answer else 1,)


@pytest.mark.parametrize("name", stops_of("counting"))
def test_in_all_fives_a_search_agrees_and_a_threat_is_carried_out(name):
    drill = STOPS[name].drill
    assert str(second_search(drill.position()).move) == drill.answer
    for move, choice in drill.choices.items():
        reply = [*played_out(drill, move)][-1].steps[-1]
        for threat in (dict(c.arguments) for c in choice.verdict if c.code == claims.THREAT.code):
            assert threat == {"tile": spell(reply.move.tile), "points": reply.awards[0].points}


@pytest.mark.parametrize("name", STOPS)
def test_each_choice_is_played_out_and_explained_in_those_claims_alone(name):
    app, stop = open_tab(storage_with(auto_draw=True), f"lesson={name}"), STOPS[name]
    drill, position = stop.drill, stop.drill.position()
    assert slug(app.screen.state.view.rules) == drill.game
    assert said(app) == asked(app, name, drill.guidance if stop.is_guided else [claims.ON_YOUR_OWN])
    for move in reversed(drill.choices):
        assert f"lesson:{name}" not in app.saves.options.learned
        assert sorted(hand(app)) == sorted(map(spell, position.hands[0]))
        assert previews(app) == []
        named = set(re.findall(r"\d-\d", text_of(app)))
        assert named.isdisjoint(map(spell, position.view(0).unseen))
        make(app, position.parse(move))
        app.host.settle()
        mark = "Right!" if move == drill.answer else "Not the best."
        verdict, (chosen, *sequel) = drill.choices[move].verdict, played_out(drill, move)
        assert app.screen.state.view == chosen.view(0)
        assert said(app) == f"{mark} {worded(app, verdict)}"
        if sequel:
            click(app, "Play it out")
            lasting = [claim for claim in verdict if claim.code in claims.OF_THE_SEQUEL]
            assert said(app) == f"{mark} {worded(app, lasting)}".rstrip()
            app.host.settle()
            assert app.screen.state.view == sequel[-1].view(0)
            assert said(app) == f"{mark} {worded(app, lasting)}".rstrip()
        assert not find_all(app, "div.open-hands")
        if move != drill.answer:
            click(app, "Try again")
            assert said(app) == asked(app, name, drill.guidance)
    assert f"lesson:{name}" in app.saves.options.learned


def test_nothing_can_be_played_while_a_choice_is_played_out_and_it_can_be_cut_short():
    app, drill = open_tab(storage_with(), "lesson=suits"), STOPS["suits"].drill
    before, (*_, wrong) = log(app), drill.choices
    make(app, drill.position().parse(wrong))
    click(app, "Play it out")
    app.host.step()
    click(app, "Try again")
    app.host.settle()
    assert log(app) == before
    make(app, drill.position().parse(drill.answer))
    click(app, "Play it out")
    while app.screen.turn != "over":
        assert "Your turn" not in status(app)
        app.screen.perform(Attempt(drill.position().parse(wrong)))
        app.host.step()
    assert said(app).startswith("Right!")


def test_help_is_there_for_the_asking():
    app, drill = open_tab(storage_with(), "lesson=passes-3"), STOPS["passes-3"].drill
    click(app, "Hint")
    assert said(app) == asked(app, "passes-3", drill.guidance)
    click(app, "Show me")
    assert str(app.screen.state.hint.move) == drill.answer


def test_a_course_goes_on_from_where_it_was_left_and_is_ticked_off():
    app = open_tab(storage_with(), "lessons")
    for action in ("Begin", "Go on", "Go on", "Go on"):
        route = find(app, "a", f"{action}: When to block").attributes["href"][1:]
        app.arrive(route)
        drill = STOPS[route.removeprefix("lesson=")].drill
        make(app, drill.position().parse(drill.answer))
        onward = find(app, "a.primary")
        app.arrive("lessons")
    assert (text_of(onward), onward.attributes["href"]) == ("Next lesson", "#lesson=counting")
    assert find(find(app, "a", "Again: When to block"), "svg")
    assert "4 of 4 done" in text_of(app)


def test_a_lesson_says_when_it_is_done_and_leads_to_one_that_is_not():
    def finish(*left):
        learned = frozenset(f"lesson:{name}" for name in STOPS if name not in ("counting-4", *left))
        app, drill = (
            open_tab(storage_with(learned=learned), "lesson=counting-4"),
            STOPS["counting-4"].drill,
        )
        make(app, drill.position().parse(drill.answer))
        onward = find(app, "a.primary")
        return "the lesson is done" in said(app), text_of(onward), onward.attributes["href"]

    assert finish("counting-2") == (False, "Next", "#lesson=counting-2")
    assert finish("passes-3", "helping") == (True, "Next lesson", "#lesson=passes-3")
    assert finish() == (True, "Puzzles", "#puzzles=fives")
