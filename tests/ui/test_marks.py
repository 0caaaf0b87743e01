"""What lies on the board besides its tiles: open ends, the spinner, last tiles and badges."""

import itertools

import pytest

from boneyard.core.tiles import spell
from boneyard_web.board.shapes import Box, Tone
from boneyard_web.games.kinds import look_of
from boneyard_web.games.look import Vantage
from boneyard_web.games.triangles.art import THIRD
from boneyard_web.ui.emblems import EMBLEMS
from tests.ui.player import make, sit, undrawn_tab
from tests.ui.positions import (
    arranged,
    first,
    fork,
    plays,
    random_play,
    seated,
    starter,
    storage_with,
)
from tests.ui.tree import draw, find_all

PIP = 0.096


def scene_of(played, aspect=1.0):
    return look_of(played.rules).scene(played.view(0), Vantage(aspect), EMBLEMS)


def positions(game, players, rounds=12):
    return (played for seed in range(rounds) for played in random_play(game, seed, players))


def numbers_on(piece):
    """Boxes that hold a triangle's numerals, or any pips of a bone's."""
    if len(piece.numbers) == 3:
        middles = (piece.centre + piece.facing * THIRD**n * 0.48 for n in range(3))
        return [Box.about(middle, 0.3 + 0.38j) for middle in middles]
    middles = (piece.centre + piece.facing * half for half in (-0.49, 0.49))
    return [Box.about(middle, (0.49 + 2 * PIP) * (1 + 1j)) for middle in middles]


def clearance(point, pieces):
    return min(abs(box.nearest(point) - point) for piece in pieces for box in numbers_on(piece))


def spinner(moves):
    hands = "5-5 3-5 0-5 0-0 1-1 0-1 1-3", "5-6 3-3 1-5 2-3 2-4 4-4 1-2"
    return arranged("fives", *hands, moves=moves)


@pytest.mark.parametrize(
    ("moves", "ends"),
    [
        ("5-5", [(5, True), (5, True)]),
        ("5-5 5-6", [(6, True), (5, True)]),
        ("5-5 5-6 5-3", [(6, True), (3, True), (5, False), (5, False)]),
        ("5-5 5-6 5-3 5-1", [(6, True), (3, True), (1, True), (5, False)]),
    ],
)
def test_each_open_end_is_marked_and_an_unstarted_arm_differently(moves, ends):
    scene = scene_of(spinner(moves))
    assert [(end.number, end.is_started) for end in scene.ends] == ends
    assert scene.hub == scene.pieces[0].centre


def test_classic_dominoes_has_no_markers_unassisted_and_only_a_spinner_has_a_hub():
    assert (scene_of(fork()).ends, scene_of(fork()).hub) == ((), None)
    assert ([end.number for end in scene_of(fork("draw")).ends], scene_of(fork("draw")).hub) == (
        [3, 5],
        None,
    )


@pytest.mark.parametrize("aspect", [0.8, 2.1])
def test_a_marker_points_at_its_number_covers_nothing_and_goes_with_the_round(aspect):
    for played in positions("fives", 2):
        scene = scene_of(played, aspect)
        assert len(scene.ends) == (0 if played.outcome else len(played.board.ends))
        for end in scene.ends:
            assert min(piece.distance(end.centre) for piece in scene.pieces) == 0.5
            [bone] = [p for p in scene.pieces if p.distance(end.centre + end.facing) == 0]
            is_second = ((end.centre + end.facing - bone.centre) / bone.facing).real > 0
            assert bone.numbers[is_second] == end.number


@pytest.mark.parametrize(("game", "players"), [("dominoes", 2), ("fives", 4), ("scored", 4)])
def test_each_seats_last_tile_has_its_sign_which_covers_no_number(game, players):
    for played in positions(game, players, rounds=4):
        last = {EMBLEMS[s.seat]: s.move.tile for s in played.steps if hasattr(s.move, "tile")}
        scene = scene_of(played)
        assert {sign.emblem: sign.tile for sign in scene.signs} == last
        for sign in scene.signs:
            # A pip is round, and so further from a bone's edge than the corner of its box.
            assert clearance(sign.centre, scene.pieces) >= sign.radius - PIP * (game != "scored")


def test_a_seats_last_triangle_has_its_colour():
    played = first("scored", lambda p: len(p.board.placements) > 12, 4)
    last = {EMBLEMS[s.seat].deep: s.move.tile for s in played.steps if hasattr(s.move, "tile")}
    coloured = [piece for piece in scene_of(played).pieces if piece.tone is not Tone.PLAIN]
    assert {piece.colour: piece.tile for piece in coloured} == last


def test_classic_triangles_have_only_their_own_marks():
    scene = scene_of(starter().after(plays(starter())[0]))
    assert [(piece.tone, piece.colour) for piece in scene.pieces] == [
        (Tone.PLAIN, ""),
        (Tone.MINE, ""),
    ]
    assert scene.signs == ()


def test_a_sign_waits_for_its_bone_to_land():
    app = sit(seated(fork()), speed="slow")
    app.host.locate = lambda _: 300 + 600j
    make(app, next(play for play in plays(fork()) if play.tile == (1, 3)))
    draw(app)
    assert {sign.tile for sign in app.screen.stage.scene.signs} == {(3, 3), (1, 3)}
    assert [sign.tile for sign in app.screen.stage.frame().signs] == [(3, 3)]


@pytest.mark.parametrize("board", [Box(0, 0, 264, 340), Box(0, 0, 850, 600)])
@pytest.mark.parametrize(("game", "rounds"), [("fives", 12), ("scored", 2)])
def test_no_badge_covers_a_number(game, rounds, board):
    shown = cut = 0
    for played in (p for p in positions(game, 2, rounds) if p.turn == 0 and p.steps and plays(p)):
        app = undrawn_tab(storage_with(seated(played)), game, reloaded=True)
        stage = app.screen.stage
        stage.resize(board)
        for tile in {play.tile for play in plays(played)}:
            app.refresh()
            app.screen.perform(*app.screen.state.handling.take_up(tile))
            tree, badges = draw(app), app.screen.state.handling.badges.values()
            scoring = [
                p for p in plays(played) if p.tile == tile and app.screen.state.points_for(p)
            ]
            assert len(find_all(find_all(tree, id="targets"), "span.points")) == len(scoring)
            for badge in badges:
                box, pieces = badge.box, [*stage.scene.pieces, *stage.scene.places]
                radius = box.size.imag / 2
                for along in (-1, 0, 1):  # its ends are round
                    point = box.centre + along * (box.size.real / 2 - radius)
                    assert clearance(point, pieces) >= radius - 0.03, spell(tile)
            assert not any(a.box.meets([b.box]) for a, b in itertools.combinations(badges, 2))
            sight = stage.viewport.sight
            for place, badge in zip(stage.scene.places, badges, strict=True):
                shown += 1
                cut += sight.covers(place.box) and not sight.covers(badge.box)
    assert shown > 50
    assert cut == 0
