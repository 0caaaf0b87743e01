"""Taps, drags, pans and pinches, and the rack for the hand."""

import itertools
import random

import pytest

from boneyard.core.tiles import spell
from boneyard_web.board.gestures import Pointer
from boneyard_web.board.shapes import Box, Tone
from boneyard_web.games.kinds import look_of
from boneyard_web.games.triangles.scene import cell_at, centre_of, piece_of
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.table.hand import rack_for
from boneyard_web.ui import sounds
from tests.ui.player import (
    BOARD,
    hand,
    held,
    make,
    moves,
    play_on,
    press,
    script_computer,
    sit,
    status,
)
from tests.ui.positions import WINDOWS, fork, named, own_turns, plays, random_play, seated, starter
from tests.ui.tree import click, draw, find_all

HAND = Box(0, 560, 600, 640)
IN_HAND = HAND.centre
PLACES = [IN_HAND + 44 * n for n in range(-4, 1)]  # of five tiles; presses begin on the last


def place_of(app, point):
    app.refresh()
    stage = app.screen.stage
    return complex(BOARD.left, BOARD.top) + stage.camera_now().to_screen(point, stage.size)


def finger(place, number=1):
    return Pointer(number, place, is_finger=True)


def stroke(app, start, *path, tile=None):
    gestures = app.screen.gestures
    if tile:
        gestures.press_tile(finger(start), tile, HAND, PLACES)
    else:
        gestures.press_board(finger(start))
    for place in path:
        gestures.move(finger(place))
        draw(app)
    gestures.release(finger([start, *path][-1]))
    draw(app)


def holding(**options):
    app = sit(seated(starter()), **options)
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
    app.screen.gestures.move(finger(place + 10 + 6j))
    app.screen.gestures.release(finger(place + 10 + 6j))
    assert moves(app) == ["2-1-2@1,0"]


def test_a_pan_from_a_legal_cell_never_places_even_if_it_comes_back():
    app, place = holding()
    stroke(app, place, place + 60, place)
    assert (moves(app), held(app)) == ([], ["1-2-2"])


@pytest.mark.parametrize("pixels", range(13, 45))
def test_a_short_drag_from_a_lit_place_pans_and_places_nothing(pixels):
    app, place = holding()
    stroke(app, place, place + pixels)
    assert (moves(app), held(app)) == ([], ["1-2-2"])
    assert place_of(app, centre_of((1, 0))) == pytest.approx(place + pixels)


def lit(app):
    app.refresh()
    return {str(t.move): place_of(app, t.piece.centre) for t in app.screen.state.handling.targets()}


def test_a_board_that_is_sliding_takes_no_tap():
    app, _ = holding(speed="normal")
    stage = app.screen.stage
    stage.pan(-900)
    click(app, data_tile="2-3-3")
    draw(app)
    app.host.advance(150)
    stroke(app, place_of(app, centre_of((0, 1))))
    assert (moves(app), held(app)) == ([], ["2-3-3"])
    app.host.advance(200)
    stroke(app, place_of(app, centre_of((0, 1))))
    assert moves(app) == ["3-3-2@0,1"]


def test_no_finger_of_a_pinch_places():
    app, place = holding()
    gestures = app.screen.gestures
    for order in itertools.permutations([finger(place), finger(place + 80, 2)]):
        for pointer in order:
            gestures.press_board(pointer)
        for pointer in order:
            gestures.release(pointer)
    assert moves(app) == []


def beside(app, cell, pixels):
    """So far outside the level edge of a cell."""
    way = 1j if sum(cell) % 2 == 0 else -1j
    return place_of(app, centre_of(cell) + way / 3**0.5) + way * pixels


@pytest.mark.parametrize(
    ("scale", "pixels", "is_finger", "counts"),
    [
        (23, 5, True, True),
        (23, 8, True, False),
        (23, 2, False, False),
        (46, 2, True, False),
        (9, 5, True, False),
    ],
)
def test_a_near_miss_counts_only_for_a_finger_just_outside_a_small_place(
    scale, pixels, is_finger, counts
):
    app, _ = holding()
    stage, gestures = app.screen.stage, app.screen.gestures
    stage.zoom(scale / stage.camera.scale)
    pointer = Pointer(1, beside(app, (1, 0), pixels), is_finger)
    gestures.press_board(pointer)
    gestures.release(pointer)
    assert moves(app) == ["2-1-2@1,0"][:counts]
    assert counts or app.host.sounds[-1] == sounds.HORN


def test_a_near_miss_never_counts_from_on_top_of_a_tile():
    app, _ = holding()
    stage = app.screen.stage
    stage.zoom(23 / stage.camera.scale)
    shared_edge = (centre_of((0, 0)) + centre_of((1, 0))) / 2
    stroke(app, place_of(app, shared_edge) - 2)
    assert (moves(app), app.host.sounds[-1]) == ([], sounds.HORN)


@pytest.mark.parametrize("scale", [9, 23, 40])
def test_a_tile_never_goes_to_another_cell_in_the_stead_of_the_one_tapped(scale):
    played = named("wide-board")
    app = sit(seated(played))
    stage = app.screen.stage
    click(app, data_tile="0-2-2")
    draw(app)
    stage.zoom(scale / stage.camera.scale)
    legal = {move.cell for move in plays(played) if move.tile == (0, 2, 2)}
    for cell in {*itertools.product(range(-9, 7), range(-5, 6))} - legal:
        stage.look_at(centre_of(cell))
        tap = finger(place_of(app, centre_of(cell)))
        app.screen.gestures.press_board(tap)
        app.screen.gestures.release(tap)
        assert (app.host.sounds.pop(), held(app)) == (sounds.HORN, ["0-2-2"]), cell
    assert len(moves(app)) == len(played.moves)


def test_the_distance_to_a_triangle_is_that_to_its_nearest_point():
    source = random.Random(1)
    for play in plays(starter()):
        piece = piece_of(play)
        corners = [piece.centre + piece.facing * 2 / 3**0.5 * 1j ** (4 * n / 3) for n in range(4)]
        rim = [a + (b - a) * n / 200 for a, b in itertools.pairwise(corners) for n in range(200)]
        for _ in range(200):
            point = piece.centre + complex(source.uniform(-2, 2), source.uniform(-2, 2))
            away = 0 if cell_at(point) == play.cell else min(abs(point - p) for p in rim)
            assert piece.distance(point) == pytest.approx(away, abs=0.01)


@pytest.mark.parametrize("slip", [-12j, -40j, 30, -30, 20 + 30j])
def test_a_touch_that_slips_on_a_bone_is_a_tap(slip):
    top = complex(IN_HAND.real, HAND.top + 2)
    app = sit(seated(played := named("both-ends")))
    stroke(app, top, top + slip, tile=(4, 6))
    assert (held(app), len(moves(app))) == (["4-6"], len(played.moves))
    stroke(app, top, top + slip, tile=(1, 6))
    assert moves(app)[4:] == ["6-1"]


@pytest.mark.parametrize("path", [[120], [-25j, -3j], [60, 20]])
def test_a_slide_off_the_end_of_the_hand_or_out_and_back_takes_a_bone_up_and_does_not_play_it(path):
    app = sit(seated(fork()))
    stroke(app, IN_HAND, *(IN_HAND + step for step in path), tile=(1, 3))
    assert (held(app), len(moves(app))) == (["1-3"], 4)


@pytest.mark.parametrize(
    ("path", "order"),
    [
        ([-34], "3-5 0-0 1-1 1-3 0-1"),
        ([-90, -300], "1-3 3-5 0-0 1-1 0-1"),
        ([-120j, -130], "3-5 1-3 0-0 1-1 0-1"),
        ([-90, -2], "3-5 0-0 1-1 0-1 1-3"),
    ],
)
def test_a_drag_that_ends_over_another_tile_arranges_the_hand_and_plays_nothing(path, order):
    app = sit(seated(fork()))
    stroke(app, IN_HAND, *(IN_HAND + step for step in path), tile=(1, 3))
    assert (hand(app), held(app), len(moves(app))) == (order.split(), [], 4)


def test_a_bone_that_does_not_fit_is_arranged_with_no_horn():
    app = sit(seated(fork()))
    stroke(app, PLACES[1], PLACES[3], tile=(0, 0))
    assert (hand(app).index("0-0"), app.host.sounds) == (3, [])


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_slide_outlasts_the_computers_move_unless_it_is_cancelled(monkeypatch, is_cancelled):
    script_computer(monkeypatch, fork())
    app = sit(seated(fork(moves="6-6 6-3 6-5")), speed="normal")
    gestures = app.screen.gestures
    gestures.press_tile(finger(PLACES[1]), (0, 0), HAND, PLACES)
    gestures.move(finger(PLACES[0]))
    app.host.settle()
    (gestures.cancel if is_cancelled else gestures.release)(finger(PLACES[0]))
    assert (hand(app).index("0-0"), find_all(app, data_sliding=True)) == (is_cancelled, [])


def test_a_finger_that_rests_on_a_tile_through_a_move_does_nothing_as_it_lifts():
    app = sit(seated(fork(), "Ann", "Bo"))
    press(app, "v")
    app.screen.gestures.press_tile(finger(IN_HAND), (3, 5), HAND, PLACES)
    press(app, "31v")
    assert app.screen.gestures.release(finger(IN_HAND))
    assert (app.screen.state.selection.chosen, "3-5" in status(app)) == (None, False)


def test_without_assist_a_tile_goes_only_where_it_was_put():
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
    app.screen.gestures.press_tile(finger(IN_HAND), (1, 3), HAND, PLACES)
    app.screen.gestures.move(finger(BOARD.centre))
    app.screen.gestures.cancel(finger(BOARD.centre))
    assert (len(moves(app)), held(app)) == (4, [])


def drop_at(app, tile, where):
    """`where` is given the places that light up, and says where the tile is to be."""
    gestures = app.screen.gestures
    gestures.press_tile(finger(IN_HAND), tile, HAND, PLACES)
    gestures.move(finger(BOARD.centre))
    gestures.move(finger(end := where(lit(app)) + 56j))
    gestures.release(finger(end))


@pytest.mark.parametrize("move", ["3-5@W", "5-3@E"])
def test_a_dragged_bone_joins_the_end_that_it_is_dropped_by(move):
    app = sit(seated(fork()))
    drop_at(app, (3, 5), lambda places: places[move] + 45j)
    assert moves(app)[4] == move.partition("@")[0]


@pytest.mark.parametrize("game", ["dominoes", "fives", "cuban", "deltas", "scored", "train"])
def test_a_dragged_tile_goes_where_it_is_shown_and_a_finger_on_a_lit_place_always_drops_it(
    game, effort
):
    source, players = random.Random(game), 6 if game == "train" else None
    turns = [p for p in random_play(game, 1, players) if p.turn == 0 and p.steps and plays(p)]
    for played in source.choices(turns, k=effort(12, 25)):
        app, tile = sit(seated(played), speed="slow"), source.choice(plays(played)).tile
        gestures, stage = app.screen.gestures, app.screen.stage
        gestures.press_tile(finger(IN_HAND), tile, HAND, PLACES)
        gestures.move(finger(BOARD.centre))
        draw(app)
        app.host.advance(1000)
        place = source.choice([at for at in lit(app).values() if BOARD.holds(at)])
        is_on_it = source.random() < 0.5
        end = place + (0 if is_on_it else complex(source.uniform(-60, 60), source.uniform(-30, 90)))
        gestures.move(finger(end))
        shown, outline, places = stage.to_board(stage.carried), stage.outline, stage.scene.places
        under = [each.centre for each in places if each.distance(shown) == 0]
        gestures.release(finger(end))
        draw(app)
        is_made = len(moves(app)) > len(played.moves)
        assert is_made or not (is_on_it or (under and BOARD.holds(end)))
        if is_made:
            assert outline.centre in (under or [each.centre for each in places])
            [laid] = (piece for piece in stage.scene.pieces if piece.tile == tile)
            assert stage.scene.fills or laid.centre == pytest.approx(outline.centre)


@pytest.mark.parametrize("tile", [(3, 5), (1, 3)])
def test_a_bone_dropped_far_from_an_end_is_not_played(tile):
    app = sit(seated(fork()))
    drop_at(app, tile, lambda _: complex(BOARD.centre.real, BOARD.bottom - 10))
    assert (held(app), len(moves(app)), "end" in status(app)) == ([spell(tile)], 4, True)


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


def test_only_each_sides_last_tile_has_a_colour():
    for played in own_turns("triangles, lost"):
        last = {s.seat: s.move.tile for s in played.steps if hasattr(s.move, "tile")}
        pieces = sit(seated(played)).screen.stage.scene.pieces
        coloured = {piece.tone: piece.tile for piece in pieces if piece.tone is not Tone.PLAIN}
        assert coloured == {[Tone.MINE, Tone.THEIRS][seat]: tile for seat, tile in last.items()}
        assert sum(piece.tone is not Tone.PLAIN for piece in pieces) == len(last)


@pytest.mark.parametrize(
    ("speed", "still"), [("normal", False), ("normal", True), ("instant", False)]
)
def test_a_tile_flies_in_unless_motion_is_unwanted(speed, still):
    app = sit(seated(played := starter()), speed=speed)
    app.host.still, app.host.locate = still, lambda _: IN_HAND
    make(app, plays(played)[0])
    draw(app)
    assert app.screen.stage.frame().moving == (speed == "normal" and not still)
    play_on(app)
    app.host.advance(2000)
    assert not app.screen.stage.frame().moving


@pytest.mark.parametrize("window", [*WINDOWS, (390, 844), (844, 390), (860, 501), (1280, 720)])
@pytest.mark.parametrize(("game", "most"), [("dominoes", 21), ("deltas", 47)])
def test_a_hand_of_any_size_can_be_pressed_and_leaves_room_for_the_board(window, game, most):
    for tiles in range(most + 1):
        rack = rack_for(tiles, look_of(GAMES[game]).proportions, window)
        rows = -(-tiles // rack.columns)
        assert min(rack.button_width, rack.button_height) >= 44
        assert 26 <= rack.tile_width <= rack.button_width
        assert rows * rack.button_height <= window[1] / 4
        assert rack.scrolls or rack.columns * rack.button_width <= window[0]
        assert not rack.scrolls or tiles > 7
