"""Taps, drags, pans and pinches, the camera that follows play, and the rack for the hand."""

import itertools
import random

import pytest

from boneyard.tiles import spell
from boneyard_web import sounds
from boneyard_web.scenes.gestures import Pointer
from boneyard_web.scenes.mosaic import cell_at, centre_of
from boneyard_web.scenes.shapes import Box, Tone
from boneyard_web.table.hand import rack_for
from tests.ui.fakes import click
from tests.ui.player import BOARD, held, make, moves, play_on, press, script_computer, sit, status
from tests.ui.positions import WINDOWS, fork, own_turns, plays, seated, starter, worked

IN_HAND = 300 + 600j


def place_of(app, point):
    app.render()
    stage = app.screen.stage
    return complex(BOARD.left, BOARD.top) + stage.camera_now().to_screen(point, stage.size)


def finger(place, number=1):
    return Pointer(number, place, is_finger=True)


def stroke(app, start, *path, tile=None):
    gestures = app.screen.gestures
    gestures.press_tile(finger(start), tile) if tile else gestures.press_board(finger(start))
    for place in path:
        gestures.move(finger(place))
        app.render()
    gestures.release(finger([start, *path][-1]))
    app.render()


def holding(**settings):
    app = sit(seated(starter()), **settings)
    click(app, data_tile="1-2-2")
    return app, place_of(app, centre_of((1, 0)))


def test_a_point_belongs_to_the_cell_that_it_is_in():
    source = random.Random(0)
    for cell in itertools.product(range(-3, 4), repeat=2):
        tip = (-1j if sum(cell) % 2 == 0 else 1j) * 2 / 3**0.5
        corners = [tip * complex(-0.5, 3**0.5 / 2) ** turn for turn in range(3)]
        for _ in range(20):
            weights = [source.random() ** 3 + 0.001 for _ in corners]
            inside = sum(w * c for w, c in zip(weights, corners, strict=True)) / sum(weights)
            assert cell_at(centre_of(cell) + inside) == cell


def test_a_slow_and_shaky_tap_is_a_tap():
    app, place = holding()
    app.screen.gestures.press_board(finger(place))
    app.host.advance(5000)
    app.screen.gestures.move(finger(place + 6 + 4j))
    app.screen.gestures.release(finger(place + 6 + 4j))
    assert moves(app) == ["2-1-2@1,0"]


def test_a_pan_from_a_legal_cell_never_places_even_if_it_comes_back():
    app, place = holding()
    stroke(app, place, place + 60, place)
    assert (moves(app), held(app)) == ([], ["1-2-2"])


def test_no_finger_of_a_pinch_places():
    app, place = holding()
    gestures = app.screen.gestures
    for order in itertools.permutations([finger(place), finger(place + 80, 2)]):
        for pointer in order:
            gestures.press_board(pointer)
        for pointer in order:
            gestures.release(pointer)
    assert moves(app) == []


def test_where_cells_are_small_the_nearest_place_takes_the_tap():
    app, _ = holding()
    app.screen.stage.zoom(0.01)
    stroke(app, place_of(app, centre_of((1, 0))) + 20)
    assert moves(app) == ["2-1-2@1,0"]


def test_t11_without_assist_a_tile_goes_only_where_it_was_put():
    app, place = holding(assist=False)
    stroke(app, place)
    assert (moves(app), app.host.sounds[-1]) == ([], sounds.HORN)
    press(app, "r")
    for cell in [(0, 0), (-1, 0), (0, 1), (2, 0), (1, -1), (1, 1)]:
        stroke(app, place_of(app, centre_of(cell)))
        assert moves(app) == []
        assert app.host.sounds.pop() == sounds.HORN
    stroke(app, place)
    assert moves(app) == ["2-1-2@1,0"]


def test_a_drag_that_ends_off_the_board_or_is_cancelled_plays_nothing():
    app = sit(seated(fork()))
    stroke(app, IN_HAND, BOARD.centre, IN_HAND + 20, tile=(1, 3))
    assert held(app) == []
    app.screen.gestures.press_tile(finger(IN_HAND), (1, 3))
    app.screen.gestures.move(finger(BOARD.centre))
    app.screen.gestures.cancel(finger(BOARD.centre))
    assert (len(moves(app)), held(app)) == (4, [])


@pytest.mark.parametrize(("side", "move"), [(BOARD.left + 9, "3-5"), (BOARD.right - 9, "5-3")])
def test_a_dragged_bone_joins_the_end_that_it_is_dropped_by(side, move):
    app = sit(seated(fork()))
    stroke(app, IN_HAND, complex(side, BOARD.centre.imag), tile=(3, 5))
    assert moves(app)[4].partition("@")[0] == move


def test_dragging_a_tile_that_does_not_fit_says_so():
    app = sit(seated(starter()))
    stroke(app, IN_HAND, BOARD.centre, tile=(0, 0, 0))
    assert (moves(app), app.host.sounds) == ([], [sounds.HORN])
    assert "0-0-0" in status(app)


def test_a_tile_taken_up_while_the_computer_moves_is_not_lost(monkeypatch):
    script_computer(monkeypatch, fork())
    app = sit(seated(fork(moves="6-6 6-3 6-5")), speed="normal")
    click(app, data_tile="3-5")
    app.host.settle()
    assert held(app) == ["3-5"]


def test_a_first_digit_typed_while_the_computer_moves_is_not_lost(monkeypatch):
    script_computer(monkeypatch, fork())
    app = sit(seated(fork(moves="6-6 6-3 6-5")), speed="normal")
    press(app, "5")
    app.host.settle()
    press(app, "3")
    assert moves(app)[4:] == ["5-3"]


def test_t14_only_each_sides_last_tile_has_a_colour():
    for played in own_turns("triangles, lost"):
        last = {s.seat: s.move.tile for s in played.steps if hasattr(s.move, "tile")}
        pieces = sit(seated(played)).screen.stage.scene.pieces
        coloured = {piece.tone: piece.tile for piece in pieces if piece.tone is not Tone.PLAIN}
        assert coloured == {[Tone.MINE, Tone.THEIRS][seat]: tile for seat, tile in last.items()}
        assert sum(piece.tone is not Tone.PLAIN for piece in pieces) == len(last)


def test_the_view_follows_play_and_fit_shows_it_all(monkeypatch):
    end = worked("widest board")
    script_computer(monkeypatch, end)
    app = sit(seated(worked("widest board", 0)))
    stage = app.screen.stage
    stage.resize(Box(0, 0, 360, 300))

    def in_sight(pieces):
        return all(stage.camera.sight(stage.size).covers(piece.box) for piece in pieces)

    for made, step in enumerate(end.steps):
        if made % 7 == 0:
            stage.pan(900)
        if step.seat == 0 and hasattr(step.move, "tile"):
            click(app, data_tile=spell(step.move.tile))
            app.render()
            assert in_sight(stage.scene.places)
            press(app, ["Escape"])
        make(app, step.move) if step.seat == 0 else app.host.settle()
        app.render()
        assert not hasattr(step.move, "tile") or in_sight(stage.scene.pieces[-1:])
    click(app, "Fit")
    assert in_sight(stage.scene.pieces)


@pytest.mark.parametrize(
    ("speed", "still"), [("normal", False), ("normal", True), ("instant", False)]
)
def test_a_tile_flies_in_unless_motion_is_unwanted(speed, still):
    app = sit(seated(played := starter()), speed=speed)
    app.host.still, app.host.locate = still, lambda _: IN_HAND
    make(app, plays(played)[0])
    app.render()
    assert app.screen.stage.frame().moving == (speed == "normal" and not still)
    play_on(app)
    app.host.advance(2000)
    assert not app.screen.stage.frame().moving


@pytest.mark.parametrize("window", [*WINDOWS, (390, 844), (844, 390), (860, 501), (1280, 720)])
@pytest.mark.parametrize(("bones", "most"), [(True, 21), (False, 47)])
def test_a_hand_of_any_size_can_be_pressed_and_leaves_room_for_the_board(window, bones, most):
    for tiles in range(most + 1):
        rack = rack_for(tiles, bones=bones, window=window)
        rows = -(-tiles // rack.columns)
        assert min(rack.slot_width, rack.slot_height) >= 44
        assert 26 <= rack.tile_width <= rack.slot_width
        assert rows * rack.slot_height <= window[1] / 4
        assert rack.scrolls or rack.columns * rack.slot_width <= window[0]
        assert not rack.scrolls or tiles > 7
