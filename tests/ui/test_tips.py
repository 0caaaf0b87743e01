"""What a table says only once: the classic rules, and the offer to draw."""

import pytest

from boneyard.core.moves import Action
from boneyard_web.screens.table.tips import Topic
from tests.ui.player import make, moves, open_tab, play_on, reload, saved, sit
from tests.ui.positions import arranged, first, fork, plays, seated, storage_with, stuck
from tests.ui.tree import click, control, find, find_all, text_of


def tip(app):
    return text_of(find(app, "div.tips", aria_live="polite"))


def offer(app):
    return text_of(find_all(find_all(app, "div.offer"), "p"))


def take_turn(app):
    while app.screen.turn == "player":
        make(app, saved(app).round.legal_moves[0])
    app.host.settle()


def opened(**options):
    app = sit(seated(fork(moves="")), **options)
    app.host.settle()
    return app


def test_the_opening_bonus_is_explained_once_as_it_is_earned():
    app = opened()
    assert "high double earns a bonus of 25" in tip(app)
    assert app.screen.state.game.may_move
    click(app, "Close")
    assert not tip(app)
    assert "high double" not in tip(opened(learned=app.saves.options.learned))


def test_a_tip_that_is_left_goes_after_two_turns():
    take_turn(app := opened())
    assert "high double" in tip(app)
    take_turn(app)
    assert "high double" not in tip(app)


@pytest.mark.parametrize("previews", [True, False])
def test_the_bonus_for_the_ends_is_explained_when_the_player_first_sees_one(previews):
    """The computer can only answer 6-2, and then 3-6 will leave ends of 2 and 3."""
    mine, theirs = "3-6 0-0 1-1 0-1 1-3 0-3 3-3", "6-6 2-5 4-4 4-5 5-5 2-4 2-2"
    played = arranged("dominoes", mine, theirs, moves="6-6 6-3", stock="2-6")
    app = sit(seated(played), previews=previews)
    app.host.settle()
    assert ("add up to 5 or 10" in tip(app)) == previews


def test_on_a_shared_device_no_tip_tells_of_a_bonus_that_a_hand_could_earn():
    mine, theirs = "3-6 0-0 1-1 0-1 1-3 0-3 3-3", "6-6 2-5 4-4 4-5 5-5 2-4 2-2"
    played = arranged("dominoes", mine, theirs, moves="6-6 6-3 draw 6-2", stock="2-6")
    click(app := sit(seated(played, "Ann", "Bo"), previews=True), "Show my hand")
    assert app.screen.state.game.may_move
    assert not tip(app)


def test_the_frozen_bones_are_explained_when_only_they_are_left():
    def is_the_last_draw(played):
        return (played.turn, len(played.stock), played.legal_moves) == (0, 3, (Action.DRAW,))

    app = sit(seated(first("dominoes", is_the_last_draw)), speaks=True)
    assert not tip(app)
    click(app, "Draw")
    assert "The last 2 bones are frozen" in tip(app)
    app.host.advance(5000)
    assert tip(app) in app.host.voice.said


@pytest.mark.parametrize("seed", range(4))
def test_over_many_games_no_tip_comes_twice_or_outlasts_its_game(seed):
    app, seen = sit(seated(fork(moves=""))), [""]

    def note():
        if (words := tip(app) or offer(app)) != seen[-1]:
            seen.append(words)

    for _ in range(5):
        play_on(app, seed, note)
        assert not tip(app)
        click(app, "New game")
    told = list(filter(None, seen))
    assert len(set(told)) == len(told) > 1


def drawn_three_times(**options):
    app = sit(seated(stuck()), **options)
    for _ in range(3):
        click(app, "Draw")
        assert not offer(app), "a thumb may still be tapping"
    click(app, data_tile="0-6")
    return app


def test_automatic_drawing_is_offered_after_three_draws_and_one_tap_accepts():
    app = drawn_three_times()
    assert offer(app) == "Draw and pass for you when nothing fits?"
    click(app, "Yes")
    assert (offer(app), reload(app).saves.options.auto_draw) == ("", True)
    app.host.settle()
    assert app.screen.turn == "over" or plays(saved(app).round)


def test_accepted_while_stuck_it_draws_at_once():
    app = drawn_three_times()
    app.host.settle()
    assert app.screen.state.view.legal_moves == (Action.DRAW,)
    before = len(moves(app))
    click(app, "Yes")
    app.host.settle()
    assert moves(app)[before] == "draw"


@pytest.mark.parametrize("answer", ["No thanks", None])
def test_declined_or_left_it_is_never_offered_again(answer):
    app = drawn_three_times()
    if answer:
        click(app, answer)
        assert not offer(app)
    options = reload(app).saves.options
    assert not options.auto_draw
    assert not offer(drawn_three_times(learned=options.learned))


def test_it_is_not_offered_to_one_who_has_found_it_and_switched_it_off():
    click(app := sit(seated(fork())), "Options")
    for _ in range(2):
        control(app, "Draw and pass for me").handlers["change"]("on")
    assert not offer(drawn_three_times(learned=app.saves.options.learned))


@pytest.mark.parametrize(
    ("game", "words"), [("deltas", "Pick a tile for you"), ("cuban", "Pass for you")]
)
def test_the_offer_is_in_the_words_of_the_game(game, words):
    app, seen = sit(seated(first(game, lambda _: True), level="easy", target=None)), set()
    for seed in range(12):
        play_on(app, seed, lambda: seen.add(offer(app)))
        if any(seen):
            break
        app.press("n")
    assert [each.startswith(words) for each in seen if each] == [True]


def test_a_lesson_gives_no_tips():
    app = open_tab(storage_with(), "lesson=dominoes")
    app.host.settle()
    play_on(app)
    assert app.saves.options.learned.isdisjoint(Topic)
