"""Chicken Foot at the table."""

import pytest

from boneyard.coach.verdicts import Rated, Verdict
from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard.core.tiles import spell
from boneyard_web.board.gestures import Aim
from boneyard_web.board.shapes import Tone
from boneyard_web.games.commands import Attempt
from boneyard_web.games.kinds import look_of
from boneyard_web.sharing.links import review_route
from tests.ui.player import moves, offered, open_tab, press, saved, sit, status
from tests.ui.positions import first, plays, seated, storage_with, torn_bone
from tests.ui.tree import click, draw, fill, find, find_all, name_of, submit, text_of


def own_turn(wanted, players=4):
    return first("chicken", lambda p: p.turn == 0 and wanted(p), players)


def choose(app, tile):
    click(app, data_tile=spell(tile))


def test_one_tap_plays_a_bone_that_fits_one_number_however_many_ends_show_it():
    played = own_turn(lambda p: plays(p) and not p.board.foot and like_ends(p) and not torn_bone(p))
    app, play = sit(seated(played)), like_ends(played)
    choose(app, play.tile)
    assert moves(app)[len(played.moves)] == str(play)


def like_ends(played):
    return next((play for play in plays(played) if played.board.showing(play.inner)[1:]), None)


def test_a_bone_that_fits_two_numbers_offers_each_once_and_any_like_end_takes_it():
    def is_wanted(played):
        return not played.board.foot and (p := like_ends(played)) and p.tile == torn_bone(played)

    played = own_turn(is_wanted)
    app, play = sit(seated(played)), like_ends(played)
    choose(app, play.tile)
    assert sorted(offered(app)) == sorted(str(p) for p in plays(played) if p.tile == play.tile)
    state = app.screen.state
    for end in played.board.showing(play.inner)[1:]:
        marked = play._replace(behind=end.inner)
        pin = state.look.piece_for(state.view, state.vantage, marked)
        assert state.handling.tap(Aim(pin.centre)) == [Attempt(marked)]


def test_a_foot_is_called_for_in_words_and_by_its_toes():
    played = own_turn(lambda p: plays(p) and p.board.foot and p.board.foot[1:] == (3, 2))
    app, number = sit(seated(played)), played.board.foot.number
    words = f"Chicken foot on the {number}: 2 toes to go."
    assert status(app).endswith(words)
    foot = find(draw(app), "p.foot-call")
    assert (name_of(find(foot, role="img")), text_of(find(foot, "b"))) == (words, str(number))
    assert ["data-filled" in toe.attributes for toe in find_all(foot, "i")] == [True, False, False]
    choose(app, next(bone for bone in played.hands[0] if number not in bone))
    assert f"must be filled first, with a {number}" in status(app)


def test_the_first_digit_typed_names_the_end():
    played = own_turn(torn_bone)
    for play in (play for play in plays(played) if play.tile == torn_bone(played)):
        app = sit(seated(played))
        press(app, f"{play.inner}{play.outer}")
        assert moves(app)[len(played.moves)] == str(play)


@pytest.mark.parametrize("players", range(2, 9))
def test_every_other_seat_has_a_plate_in_the_order_of_play(players):
    plates = find_all(draw(sit(seated(own_turn(plays, players)))), "button.seat")
    assert [plate.attributes["data-seat"] for plate in plates] == [*map(str, range(1, players))]


@pytest.mark.parametrize(
    ("game", "rounds", "fault"),
    [("chicken", "10", None), ("chicken", "11", "from 1 to 10 rounds"), ("train", "20", None)],
)
def test_a_match_has_as_many_rounds_as_are_asked_for(game, rounds, fault):
    app = open_tab(storage_with(), game)
    fill(app, "Rounds", rounds)
    submit(app)
    if fault:
        assert fault in text_of(find(draw(app), "p.trouble"))
    else:
        assert saved(app, game).match.target == int(rounds)


def test_a_round_in_which_ends_were_chosen_is_reviewed():
    played = first("chicken", lambda p: not p.steps, 4)
    while played.outcome is None:
        move = played.legal_moves[0]
        if plays(played) and not played.board.foot:
            move = move._replace(behind=played.board.showing(move.inner)[-1].inner)
        played = played.after(move)
    seat = next(s.seat for s in played.steps if "@" in str(s.move) and choices_at(played, s))
    app = open_tab(storage_with(), review_route(played, seat))
    app.host.advance(600_000)
    assert find_all(draw(app), data_judged=True)


def choices_at(played, step):
    return played.rewound(played.steps.index(step)).legal_moves[1:]


@pytest.mark.usefixtures("small_budget")
def test_a_review_marks_a_mistake_at_the_like_end_that_was_chosen(monkeypatch):
    then = own_turn(lambda p: not p.board.foot and like_ends(p) and plays(p)[1:], players=2)
    listed = like_ends(then)
    chosen = listed._replace(behind=then.board.showing(listed.inner)[-1].inner)
    end = then.after(chosen)
    while end.outcome is None:
        end = end.after(end.legal_moves[0])

    def judge(view, move, _names):
        yield None
        if len(view.steps) != len(then.steps):
            return Verdict(only := Rated(move, 0), (only,))
        made, best = Rated(move, -9, True), Rated(Action.DRAW, 0)  # which has no mark of its own
        return Verdict(made, (best, made), (1, 1, 0), phrase("it keeps a way out"))

    monkeypatch.setattr("boneyard_web.screens.analysis.judge", judge)
    (app := open_tab(storage_with(), review_route(end))).host.settle()
    draw(app)
    [mark] = (place for place in app.screen.stage.scene.places if place.tone is Tone.MISTAKE)
    oldest, newest = (
        look_of(then.rules).piece_for(then.view(0), app.screen._vantage, play).centre
        for play in (listed, chosen)
    )
    assert mark.centre == newest != oldest
