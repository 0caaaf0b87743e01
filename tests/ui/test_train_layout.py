"""Trains on boards of every size."""

import itertools

import pytest

from boneyard_web.board.shapes import FINGER, Box
from boneyard_web.games.look import Vantage
from boneyard_web.games.trains.layout import plan_for
from boneyard_web.games.trains.scene import place_of, plan_of, trains_of, yard_scene
from boneyard_web.ui.emblems import EMBLEMS
from tests.ui.positions import plays, random_play

PHONES = [360 + 270j, 360 + 400j, 320 + 250j, 844 + 190j, 640 + 200j, 284 + 296j]
LARGE = [768 + 620j, 700 + 420j, 1122 + 700j, 2000 + 1100j]


def inside(box):
    return box.grown(-0.01)


@pytest.mark.parametrize("players", range(2, 9))
def test_nothing_overlaps_and_each_train_keeps_to_its_siding(players):
    positions = list(random_play("train", players, players))
    for size, played in itertools.product(PHONES + LARGE, positions[::7] + positions[-1:]):
        view, vantage = played.view(played.turn or 0), Vantage(1, size, players // 2)
        unit, trains = plan_of(view, vantage).unit, trains_of(view, vantage)
        scene = yard_scene(view, vantage, EMBLEMS)
        places = {play.train: place_of(view, vantage, play).box for play in plays(played)}
        boxes = [*(piece.box for piece in scene.pieces), *places.values()]
        assert not any(inside(box).meets(boxes[:n]) for n, box in enumerate(boxes))
        assert all(map(scene.room.covers, boxes))
        for train, (siding, pieces, _free) in trains.items():
            own = Box(*(edge / unit for edge in siding.box))
            assert all(own.covers(piece.box) for piece in pieces)
            assert train not in places or own.covers(places[train])
            cars = [car[:2] for car in view.board.trains[train]]
            assert len(pieces) >= min(len(cars), 2)
            assert [piece.numbers for piece in pieces] == cars[len(cars) - len(pieces) :]


@pytest.mark.parametrize("size", [PHONES[0], LARGE[2]])
def test_like_lies_against_like_and_the_open_end_against_its_place(size):
    def half(piece, which):
        is_crosswise = piece.numbers[0] == piece.numbers[1] and piece.facing == 1j
        return piece.centre + (0 if is_crosswise else piece.facing * (which - 0.5))

    for seed in range(4):
        view, vantage = [*random_play("train", seed, 2 + seed)][-1].view(0), Vantage(1, size)
        unit = plan_of(view, vantage).unit
        for _siding, pieces, free in trains_of(view, vantage).values():
            starts = [*(half(piece, 0) for piece in pieces[1:]), free[0] / unit]
            gaps = [abs(start - half(p, 1)) for p, start in zip(pieces, starts, strict=False)]
            assert all(0.99 < gap < 1.51 for gap in gaps)  # an upright double is half as near


@pytest.mark.parametrize("trains", range(3, 10))
@pytest.mark.parametrize("size", [320 + 146j, 320 + 190j, 369 + 190j])
def test_on_the_least_boards_a_train_shows_fewer_bones_rather_than_tiny_ones(trains, size):
    plan = plan_for(trains, size)
    assert plan.unit >= 20
    for siding in plan.sidings:
        assert min(siding.box.size.real, siding.box.size.imag) >= FINGER
        assert len(siding.squares) >= 4  # its last bone, and the place for another


@pytest.mark.parametrize("trains", range(3, 10))
def test_sidings_are_apart_and_large_enough_to_press_and_only_a_large_board_has_a_hub(trains):
    for size in PHONES + LARGE:
        plan = plan_for(trains, size)
        boxes = [siding.box for siding in plan.sidings]
        assert len(boxes) == trains
        assert not any(box.meets(boxes[:n]) for n, box in enumerate(boxes))
        assert min(min(box.size.real, box.size.imag) for box in boxes) >= FINGER
        assert (plan.hub is not None) == (size in LARGE)
        assert boxes[-1].bottom == pytest.approx(max(box.bottom for box in boxes))
    assert plan_for(trains, 360 + 300j).unit >= 25
