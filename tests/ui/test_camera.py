"""The view of the triangles: what it shows by itself, its arrows, and the keys among places."""

import pytest

from boneyard.core.tiles import spell
from boneyard_web.board.edges import arrows
from boneyard_web.board.shapes import FINGER, Box
from boneyard_web.games.triangles.scene import piece_of
from boneyard_web.ui.keys import ARROWS, next_toward
from tests.ui.player import hand, make, moves, press, script_computer, sit
from tests.ui.positions import named, own_turns, plays, seated, starter, worked
from tests.ui.tree import click, draw, find_all

PORTRAIT, LANDSCAPE = Box(0, 0, 360, 300), Box(0, 0, 654, 190)
READABLE = 23  # a triangle's numbers are then 12 pixels high


def at(board, played):
    app = sit(seated(played, assisted=True))
    app.screen.stage.resize(board)
    return app, app.screen.stage


def in_sight(stage, pieces):
    return all(stage.camera.sight(stage.size).covers(piece.box) for piece in pieces)


def take_up(app, tile):
    click(app, data_tile=spell(tile))
    draw(app)


def far_apart():
    """A position, and a tile whose places no phone shows at once."""
    choices = [(p, m.tile) for p in own_turns("widest board") for m in plays(p)]

    def spread(choice):
        rows = [move.cell[1] for move in plays(choice[0]) if move.tile == choice[1]]
        return max(rows) - min(rows)

    return max(choices, key=spread)


@pytest.mark.parametrize("zoom", [None, 12, 70])
@pytest.mark.parametrize("board", [PORTRAIT, LANDSCAPE])
def test_the_view_follows_play_at_a_readable_size_or_at_the_players_own(board, zoom, monkeypatch):
    script_computer(monkeypatch, end := worked("widest board"))
    app, stage = at(board, worked("widest board", 0))
    if zoom:
        stage.zoom(zoom / stage.camera.scale)

    def check_size():
        draw(app)
        assert stage.camera.scale == pytest.approx(zoom) if zoom else stage.camera.scale >= READABLE

    for made, step in enumerate(end.steps[:-1]):  # the last brings the result, which is shown whole
        if zoom and made % 7 == 0:
            stage.pan(900)
        if step.seat == 0 and hasattr(step.move, "tile"):
            take_up(app, step.move.tile)
            assert in_sight(stage, stage.scene.places[:1])
            check_size()
            press(app, ["Escape"])
        make(app, step.move) if step.seat == 0 else app.host.settle()
        check_size()
        assert not hasattr(step.move, "tile") or in_sight(stage, stage.scene.pieces[-1:])
    click(app, "Fit")
    assert in_sight(stage, stage.scene.pieces)


@pytest.mark.parametrize("board", [PORTRAIT, LANDSCAPE])
def test_a_wide_board_is_resumed_at_a_readable_size_on_its_newest_tile(board):
    _, stage = at(board, named("wide-board"))
    assert stage.camera.scale >= READABLE
    assert in_sight(stage, stage.scene.pieces[-1:])


@pytest.mark.parametrize("choose_size", [lambda s: s.zoom(2), lambda s: s.fit()])
def test_the_players_zoom_outlasts_an_undo_a_hint_and_a_turn_of_the_phone(choose_size):
    app, stage = at(LANDSCAPE, named("wide-board"))
    choose_size(stage)
    scale = stage.camera.scale
    for key in "uh":
        press(app, key)
        app.host.settle()
        draw(app)
    stage.resize(PORTRAIT)
    assert stage.camera.scale == scale != READABLE
    press(app, "n")
    click(app, "New game")
    draw(app)
    assert stage.camera.scale == at(PORTRAIT, starter())[1].camera.scale


def test_the_focused_place_stays_in_sight():
    played, tile = far_apart()
    app, stage = at(LANDSCAPE, played)
    take_up(app, tile)
    assert not in_sight(stage, stage.scene.places)
    for target, place in zip(find_all(app, "button.target"), stage.scene.places, strict=True):
        target.handlers["focus"]()
        for change in (
            lambda: press(app, "+++"),
            lambda: stage.resize(PORTRAIT),
            lambda: press(app, "---"),
            lambda: stage.resize(LANDSCAPE),
        ):
            assert in_sight(stage, [place])
            change()


def test_the_arrows_lead_to_every_lit_place_and_play_nothing():
    played, tile = far_apart()
    app, stage = at(LANDSCAPE, played)
    take_up(app, tile)
    seen = set()
    for side in ("top", "bottom", "left", "right"):
        while any(
            a.side == side and a.to_a_place for a in arrows(stage.scene, stage.camera, stage.size)
        ):
            seen |= {place for place in stage.scene.places if in_sight(stage, [place])}
            click(app, selector=f"button.beyond.{side}")
        seen |= {place for place in stage.scene.places if in_sight(stage, [place])}
    assert (seen, len(moves(app))) == ({*stage.scene.places}, len(played.moves))


def test_an_arrow_pans_no_further_than_there_is_more_to_see():
    app, stage = at(PORTRAIT, named("wide-board"))
    click(app, selector="button.beyond.bottom")
    assert stage.camera.sight(stage.size).bottom == pytest.approx(stage.scene.room.bottom)


@pytest.mark.parametrize("board", [PORTRAIT, LANDSCAPE])
def test_no_arrow_covers_a_lit_place(board):
    played, tile = far_apart()
    app, stage = at(board, played)
    take_up(app, tile)
    shown = 0
    for x in range(-24, 25):
        for y in range(-18, 19):
            camera = stage.camera._replace(centre=complex(x, y) / 2)
            for arrow in arrows(stage.scene, camera, stage.size):
                shown += 1
                point = camera.to_board(arrow.centre, stage.size)
                assert board.covers(Box.about(arrow.centre, complex(FINGER, FINGER)))
                assert (
                    min(p.distance(point) for p in stage.scene.places) * camera.scale >= FINGER / 2
                )
    assert shown > 2000


def test_arrow_keys_go_their_own_way_and_reach_every_place():
    for played in own_turns("widest board") + own_turns("most tiles on the board"):
        for tile in played.hands[0]:
            places = [23 * piece_of(move).centre for move in plays(played) if move.tile == tile]
            leads = {}
            for n, here in enumerate(places):
                steps = {way: next_toward(way, here, places) for way in ARROWS.values()}
                steps = {way: there for way, there in steps.items() if there is not None}
                assert all(((places[to] - here) / way).real > 0 for way, to in steps.items())
                leads[n] = {n, *steps.values()}
            for reached in leads.values():
                for _ in places:
                    reached = {far for near in reached for far in leads[near]}  # noqa: PLW2901
                assert len(reached) == len(places)


@pytest.mark.parametrize("name", ["widest board", "longest chain"])
@pytest.mark.parametrize("board", [PORTRAIT, LANDSCAPE])
def test_the_result_shows_the_whole_board_whatever_the_zoom_was(board, name, monkeypatch):
    script_computer(monkeypatch, end := worked(name))
    app, stage = at(board, last := own_turns(name)[-1])
    press(app, "++++")
    assert not in_sight(stage, stage.scene.pieces)
    make(app, end.moves[len(last.moves)])
    app.host.settle()
    draw(app)
    stage.resize(board._replace(bottom=140))  # the result takes its room
    assert app.screen.turn == "over"
    assert in_sight(stage, stage.scene.pieces)


def test_a_hand_stays_scrolled_to_the_tile_that_was_picked():
    app, _ = at(PORTRAIT, starter())
    before = set(hand(app))
    press(app, "d")
    app.host.settle()
    (picked,) = set(hand(app)) - before
    assert app.screen.turn == "player"
    assert picked in app.host.revealed[-1]
